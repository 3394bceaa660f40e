package dev.tenon.runtime.run;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.ClusterEngine;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.SessionOptions;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.files.DataFile;
import dev.tenon.runtime.files.FileLoader;
import dev.tenon.runtime.files.TableWriter;
import dev.tenon.spec.FileOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DuckDB reads and writes every file. For another engine, this carries the rows across. */
public final class FileStore implements AutoCloseable {
  private static final Name FETCHED = Name.plain("tenon_fetched");

  private final Engine engine;
  private final SessionOptions options;
  private final Map<Name, Integer> carried = new HashMap<>();
  private final Set<List<Name>> indexed = new HashSet<>();
  private volatile @Nullable DuckDbEngine duckDb;
  private @Nullable FileLoader files;
  private int fetches;
  private volatile boolean cancelled;

  public FileStore(Engine engine, SessionOptions options) {
    this.engine = engine;
    this.options = options;
    this.duckDb = engine instanceof DuckDbEngine same ? same : null;
  }

  private boolean isSameEngine() {
    return engine instanceof DuckDbEngine;
  }

  private DuckDbEngine duckDb() {
    DuckDbEngine started = duckDb;
    if (started == null) {
      started = DuckDbEngine.open(options.duckDb());
      duckDb = started;
    }
    return started;
  }

  DataFile load(Path pattern, FileOptions how, Set<Name> keys) {
    options.fileGuard().accept(pattern);
    if (files == null) {
      files =
          new FileLoader(
              duckDb(),
              engine instanceof ClusterEngine,
              file -> {
                options.fileGuard().accept(file);
                options.steps().accept("Reading " + file.getFileName());
              },
              this::checkNotCancelled);
    }
    return files.load(pattern, how, keys);
  }

  /**
   * Makes one of DuckDB's tables a table of the engine, and gives its columns as they are there.
   */
  Columns onEngine(DataFile file, Name table, Columns columns) {
    if (isSameEngine()) {
      return columns;
    }
    if (!Objects.equals(carried.get(table), file.version())) {
      indexed.removeIf(key -> key.get(0).equals(table));
      options.steps().accept("Loading a file into " + engine.dialect());
      carry(table, table.equals(file.table()) ? file.parquetFiles() : List.of());
      carried.put(table, file.version());
    }
    return Columns.of(columns.known().stream().map(this::asEngineReadsIt).toList());
  }

  /** The rows of one of the file's tables, with their order; null where a cluster holds them. */
  InputOrder.@Nullable Numbered numbered(DataFile file, Name table) {
    if (engine instanceof ClusterEngine) {
      return null;
    }
    Name rowId = file.rowId();
    if (isSameEngine() && rowId != null && table.equals(file.table())) {
      return new InputOrder.Numbered(table, rowId);
    }
    Name numbered = file.numberedTable();
    onEngine(file, numbered, Columns.UNKNOWN);
    List.copyOf(indexed).stream()
        .filter(key -> key.get(0).equals(table))
        .forEach(key -> index(numbered, key.get(1)));
    return new InputOrder.Numbered(numbered, file.rowNumber());
  }

  private void carry(Name table, List<Path> parquet) {
    String all = "FROM " + DuckDbEngine.name(table);
    if (engine instanceof ClusterEngine cluster) {
      List<Column> columns = duckDb().query(all + " LIMIT 0").columns();
      Path copy = cluster.scratch().resolve(table + ".parquet");
      if (parquet.isEmpty()) {
        new TableWriter(duckDb(), all, columns).write(OutputFormat.PARQUET, copy);
      }
      cluster.attachParquet(
          table, parquet.isEmpty() ? List.of(copy) : parquet, Columns.of(columns));
      return;
    }
    try (Cursor rows = duckDb().open(all)) {
      engine.createTemporaryTable(table, Columns.of(rows.columns()), rows);
    }
  }

  /** Marks the stored text that only DuckDB can make sense of, so that using it is refused. */
  private Column asEngineReadsIt(Column column) {
    TextForm form = column.form();
    if (form == null || form.doubt() != null) {
      return column;
    }
    Kind kind = column.type().kind();
    if (kind != Kind.STRUCT && kind != Kind.ARRAY && !column.type().isSpatial()) {
      return column;
    }
    String doubt =
        "%s cannot read the %s in column %s of a file; run on duckdb, or use Parquet or a table"
            .formatted(
                engine.dialect(), column.type().isSpatial() ? "shapes" : "records", column.name());
    return new Column(
        column.name(),
        column.type(),
        form.withDoubt(new Diagnostic(ErrorCode.AMBIGUOUS_DATA, doubt, Span.NONE)));
  }

  /** Helps an engine that would otherwise try every pair of rows. */
  void index(Name table, Name column) {
    if (carried.containsKey(table) && indexed.add(List.of(table, column))) {
      engine.index(table, column);
    }
  }

  /**
   * A writer for the rows of one of the engine's queries.
   *
   * @param planned the query's columns, as far as the plan knows them
   */
  TableWriter writer(String query, Columns planned) {
    if (isSameEngine()) {
      return new TableWriter(duckDb(), query, described(duckDb().columnsOf(query), planned));
    }
    Name table = Name.plain(FETCHED.text() + ++fetches);
    if (engine instanceof ClusterEngine cluster) {
      Path file = cluster.scratch().resolve(table + ".parquet");
      cluster.writeParquet(query, file);
      String all = "FROM read_parquet(" + DuckDbEngine.text(file.toString()) + ")";
      return new TableWriter(duckDb(), all, described(duckDb().columnsOf(all), planned));
    }
    try (Cursor rows = engine.open(query)) {
      List<Column> columns = described(rows.columns(), planned);
      List<Column> stored = new ArrayList<>();
      for (Column column : columns) {
        stored.add(
            new Column(Name.plain("c" + stored.size()), lossless(column.type()), column.form()));
      }
      duckDb().createTemporaryTable(table, Columns.of(stored), rows);
      return new TableWriter(duckDb(), "FROM " + DuckDbEngine.name(table), columns);
    }
  }

  private static boolean isDescribed(Column column) {
    return column.form() != null;
  }

  /** The engine's own columns, but for stored text, which only the plan knows about. */
  static List<Column> described(List<Column> actual, Columns planned) {
    if (planned.isOpen() || planned.known().size() != actual.size()) {
      return actual;
    }
    List<Column> columns = new ArrayList<>();
    for (Column column : planned.known()) {
      Column found = actual.get(columns.size());
      boolean unnamed = column.name().equals(SelectItem.Item.UNNAMED);
      columns.add(
          (isDescribed(column) ? column : found).named(unnamed ? found.name() : column.name()));
    }
    return columns;
  }

  private static SqlType lossless(SqlType type) {
    boolean unsized =
        type.kind() == Kind.DECIMAL && (type.precision() < 1 || type.precision() > 38);
    return unsized ? SqlType.VARCHAR : type.isInteger() ? SqlType.BIGINT : type;
  }

  public double progress() {
    DuckDbEngine started = duckDb;
    return started == null ? -1 : started.progress();
  }

  /** Forgets an earlier {@link #cancel}, before new work starts. */
  public void resume() {
    cancelled = false;
  }

  /** An engine stops only the statement that is running, so work between statements asks here. */
  public void checkNotCancelled() {
    if (cancelled) {
      throw new TenonException(ErrorCode.CANCELLED, "the run was cancelled");
    }
  }

  public void cancel() {
    cancelled = true;
    DuckDbEngine started = duckDb;
    if (started != null && !isSameEngine()) {
      started.cancel();
    }
  }

  @Override
  public void close() {
    DuckDbEngine started = duckDb;
    if (started != null && !isSameEngine()) {
      started.close();
    }
  }
}
