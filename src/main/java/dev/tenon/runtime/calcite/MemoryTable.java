package dev.tenon.runtime.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.calcite.InternalValues;
import dev.tenon.compiler.calcite.RelTypes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** Rows in memory, in Calcite's form. */
public final class MemoryTable extends AbstractTable implements ScannableTable {
  private final List<Column> columns;
  private final List<RelDataType> types = new ArrayList<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  /** Takes values as an engine does. A file's column holds its text. */
  public MemoryTable(List<Column> given, Iterator<List<@Nullable Object>> values) {
    this.columns =
        given.stream()
            .map(
                column ->
                    column.form() == null ? column : new Column(column.name(), SqlType.VARCHAR))
            .toList();
    values.forEachRemaining(row -> rows.add(row.toArray()));
    for (Column column : columns) {
      int place = types.size();
      // A time with digits past the millisecond stays an object.
      boolean fits = rows.stream().allMatch(row -> InternalValues.fits(row[place]));
      RelDataType type = RelTypes.OWN.held(fits ? column.type() : asObjects(column.type()));
      rows.forEach(row -> row[place] = InternalValues.fromJava(row[place], type));
      types.add(type);
    }
  }

  private static SqlType asObjects(SqlType type) {
    return type.kind() == SqlType.Kind.ARRAY
        ? SqlType.array(asObjects(type.element()))
        : SqlType.UNKNOWN;
  }

  Columns columns() {
    return Columns.of(columns);
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return factory.copyType(RelTypes.OWN.row(types, columns().names()));
  }

  @Override
  public Statistic getStatistic() {
    // With no rows, rules would count on the table's being empty.
    return Statistics.of(Math.max(1, rows.size()), List.of());
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
    return Linq4j.asEnumerable(rows).takeWhile(row -> cancelled == null || !cancelled.get());
  }
}
