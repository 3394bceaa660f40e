package dev.tenon.runtime.calcite;

import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.DeepStack;
import dev.tenon.compiler.calcite.CalciteDialect;
import dev.tenon.compiler.calcite.CalcitePlans;
import dev.tenon.compiler.calcite.InternalValues;
import dev.tenon.compiler.plan.Query;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableInterpretable;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.linq4j.QueryProvider;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Runs each query as the Calcite plan that {@code JoinPlan.rel} gives, over tables in memory. */
public final class CalciteEngine implements Engine {
  private final Map<Name, MemoryTable> tables = new LinkedHashMap<>();
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private long started;
  private boolean inSnapshot;

  @Override
  public Dialect dialect() {
    return CalciteDialect.MODEL;
  }

  @Override
  public Cursor open(String sql) {
    cancelled.set(false);
    started = inSnapshot ? started : System.currentTimeMillis();
    CalciteSchema schema = CalciteSchema.createRootSchema(false, false);
    Catalog.Builder catalog = Catalog.builder();
    tables.forEach(
        (name, table) -> {
          schema.add(name.text(), table);
          catalog.table(new Table(List.of(name), table.columns()));
        });
    return guarded(
        () -> DeepStack.call(() -> start(CalciteDialect.read(sql, catalog.build()), schema)));
  }

  private Cursor start(Query query, CalciteSchema schema) {
    RelBuilder builder = CalcitePlans.builderOver(schema);
    EnumerableRel rel = Optimizer.optimise(CalcitePlans.toRel(query, builder), builder);
    Map<String, Object> variables = new HashMap<>();
    variables.put(DataContext.Variable.CANCEL_FLAG.camelName, cancelled);
    variables.put(DataContext.Variable.TIME_ZONE.camelName, TimeZone.getTimeZone(ZoneOffset.UTC));
    variables.put(DataContext.Variable.CURRENT_TIMESTAMP.camelName, started);
    variables.put(DataContext.Variable.LOCAL_TIMESTAMP.camelName, started);
    Bindable<?> code =
        EnumerableInterpretable.toBindable(variables, null, rel, EnumerableRel.Prefer.ARRAY);
    Context context =
        new Context(schema.plus(), (JavaTypeFactory) builder.getTypeFactory(), variables);
    return new Result(
        query.columns().known(),
        RelOptUtil.getFieldTypeList(rel.getRowType()),
        code.bind(context).enumerator());
  }

  private <T> T guarded(Supplier<T> work) {
    try {
      T result = work.get();
      // A cancelled scan just ends, so what came of it is not the result.
      if (cancelled.get()) {
        throw new TenonException(ErrorCode.CANCELLED, "the query was cancelled");
      }
      return result;
    } catch (RuntimeException | AssertionError | ExceptionInInitializerError e) {
      Throwable cause = Throwables.getRootCause(e);
      for (Throwable each : Throwables.getCausalChain(e)) {
        if (each instanceof TenonException refusal) {
          throw refusal;
        }
      }
      throw new TenonException(
          ErrorCode.ENGINE_FAILED,
          "calcite: "
              + Objects.toString(cause.getMessage(), cause.toString())
                  .lines()
                  .findFirst()
                  .orElse(""),
          e);
    } catch (OutOfMemoryError e) {
      throw new TenonException(
          ErrorCode.ENGINE_FAILED,
          "calcite holds all rows in memory, and these do not fit; use duckdb, which spills to disk");
    }
  }

  @Override
  public void execute(String statement) {
    throw noStatements();
  }

  @Override
  public void createTable(List<Name> path, String query) {
    throw noStatements();
  }

  private static TenonException noStatements() {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "calcite runs only queries, and keeps no table past its session; write files, or use a database");
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    try (Cursor rows = open(query)) {
      createTemporaryTable(name, Columns.of(rows.columns()), rows);
    }
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    MemoryTable table = guarded(() -> new MemoryTable(columns.known(), rows));
    dropTable(List.of(name));
    tables.put(name, table);
  }

  @Override
  public void dropTable(List<Name> path) {
    tables.keySet().removeIf(name -> isNamed(name, path));
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    return tables.entrySet().stream()
        .filter(table -> isNamed(table.getKey(), path))
        .map(table -> table.getValue().columns())
        .findFirst()
        .orElse(null);
  }

  private static boolean isNamed(Name table, List<Name> path) {
    return path.size() == 1 && table.matches(path.get(0));
  }

  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    // The tables cannot change meanwhile, but the time could.
    started = System.currentTimeMillis();
    inSnapshot = true;
    try {
      return work.get();
    } finally {
      inSnapshot = false;
    }
  }

  @Override
  public void cancel() {
    cancelled.set(true);
  }

  @Override
  public void close() {
    tables.clear();
  }

  private record Context(
      SchemaPlus getRootSchema, JavaTypeFactory getTypeFactory, Map<String, Object> variables)
      implements DataContext {
    @Override
    public QueryProvider getQueryProvider() {
      return Linq4j.DEFAULT_PROVIDER;
    }

    @Override
    public @Nullable Object get(String name) {
      return variables.get(name);
    }
  }

  private final class Result extends AbstractIterator<List<@Nullable Object>> implements Cursor {
    private final List<Column> columns;
    private final List<RelDataType> types;
    private final Enumerator<?> rows;

    Result(List<Column> columns, List<RelDataType> types, Enumerator<?> rows) {
      this.columns = columns;
      this.types = types;
      this.rows = rows;
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    protected @Nullable List<@Nullable Object> computeNext() {
      return guarded(rows::moveNext) ? guarded(this::current) : endOfData();
    }

    private List<@Nullable Object> current() {
      Object row = rows.current();
      List<@Nullable Object> values = new ArrayList<>();
      for (Column column : columns) {
        int place = values.size();
        // Calcite gives a row of one column as that column's value.
        Object value =
            InternalValues.toJava(row instanceof Object[] all ? all[place] : row, types.get(place));
        values.add(
            value instanceof BigDecimal exact
                ? exact.setScale(
                    Math.max(
                        Math.max(0, column.type().scale()), exact.stripTrailingZeros().scale()))
                : value);
      }
      return values;
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
