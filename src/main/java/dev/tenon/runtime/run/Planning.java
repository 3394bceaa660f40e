package dev.tenon.runtime.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.files.DataFiles;
import dev.tenon.run.SessionOptions;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.files.DataFile;
import dev.tenon.runtime.files.Respellings;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans one join over loaded files and the engine's tables, and remembers what it reads. */
public final class Planning implements Resolver {
  private record Request(Path path, FileOptions options) {}

  private static final Set<ErrorCode> CURED_BY_TYPES =
      EnumSet.of(
          ErrorCode.NEEDS_SCHEMA,
          ErrorCode.TYPE_MISMATCH,
          ErrorCode.UNSUPPORTED,
          ErrorCode.INVALID_QUERY,
          ErrorCode.INVALID_SPEC);

  private final Engine engine;
  private final FileStore store;
  private final SessionOptions options;
  private final Map<Request, DataFile> files = new LinkedHashMap<>();
  private final Map<Name, DataFile> byTable = new HashMap<>();
  private final Map<List<Name>, Columns> tables = new LinkedHashMap<>();
  private final Map<Path, JoinSpec> upstream = new LinkedHashMap<>();
  private final Map<Request, Set<Name>> mergedKeys = new HashMap<>();
  private Tenon compiler;
  private boolean missingTablesAllowed;

  /** Whether the plan is made only to see what it reads, so that the engine needs no rows yet. */
  private boolean isSketch;

  /** The origins of the columns that {@code compare} takes as text so far, by their names. */
  private final Map<String, Set<String>> comparedAsText = new HashMap<>();

  private Set<String> usedOrigins = Set.of();
  private Predicate<String> needsType = origin -> true;

  public Planning(Engine engine, FileStore store, SessionOptions options, Tenon compiler) {
    this.engine = engine;
    this.store = store;
    this.options = options;
    this.compiler = compiler.withResolver(this);
  }

  public Planning allowingMissingTables() {
    missingTablesAllowed = true;
    return this;
  }

  public JoinPlan withAllTypes(Function<Tenon, JoinPlan> planner) {
    needsType = origin -> true;
    comparedAsText.clear();
    isSketch = false;
    return finished(withMergedKeys(planner));
  }

  /** Plans first with no types, to learn which columns are worth a pass over their cells. */
  public JoinPlan withNeededTypes(Function<Tenon, JoinPlan> planner) {
    needsType = origin -> false;
    isSketch = true;
    Set<String> used;
    try {
      JoinPlan sketch = withMergedKeys(planner);
      used = UsedColumns.origins(result(sketch));
      compareAsText(sketch);
      comparedAsText.values().forEach(used::removeAll);
      for (JoinPlan checked : upstreamWithExpectations()) {
        used.addAll(UsedColumns.origins(result(checked)));
      }
    } catch (TenonException e) {
      if (!CURED_BY_TYPES.contains(e.code())) {
        throw e;
      }
      return withAllTypes(planner);
    }
    needsType = used::contains;
    isSketch = false;
    return finished(planner.apply(compiler));
  }

  /** Typing every column of two files takes far longer than comparing them, and seldom matters. */
  private void compareAsText(JoinPlan sketch) {
    JoinSpec spec = sketch.spec();
    if (spec == null
        || spec.compare() == null
        || !(engine instanceof DuckDbEngine)
        || !fileOptions().stream().allMatch(Respellings::covers)) {
      return;
    }
    Set<String> needed = UsedColumns.origins(CompiledJoin.of(sketch).portPlan(Port.OUT).query());
    for (Changes.Cell cell : CompiledJoin.of(sketch).changes().cells()) {
      Set<String> origins = new HashSet<>();
      boolean untyped = !cell.hasTolerance();
      for (Column column : List.of(cell.left().column(), cell.right().column())) {
        untyped &= column.form() != null && column.type().isUnknown();
        origins.addAll(TextForm.formOf(column).origins());
      }
      if (untyped && Collections.disjoint(origins, needed)) {
        comparedAsText.put(cell.left().column().name().text(), origins);
      }
    }
  }

  /**
   * The plan again, with types for the columns in which some change of text may be no change of
   * value; null if there are none.
   */
  public @Nullable JoinPlan withTypesOfChanges(JoinPlan plan, Function<Tenon, JoinPlan> planner) {
    Set<String> origins = new HashSet<>();
    if (!comparedAsText.isEmpty() && engine instanceof DuckDbEngine duckDb) {
      Respellings.among(plan.sql(engine.dialect(), Port.CHANGES), duckDb)
          .forEach(name -> origins.addAll(comparedAsText.getOrDefault(name, Set.of())));
      // A column that shares a file's cells with one of those must not be typed on one side alone.
      if (comparedAsText.values().stream()
          .anyMatch(own -> !origins.containsAll(own) && !Collections.disjoint(own, origins))) {
        comparedAsText.values().forEach(origins::addAll);
      }
    }
    comparedAsText.clear();
    needsType = needsType.or(origins::contains);
    return origins.isEmpty() ? null : finished(planner.apply(compiler));
  }

  private static Query result(JoinPlan plan) {
    Query out = CompiledJoin.of(plan).portPlan(Port.OUT).query();
    JoinSpec spec = plan.spec();
    return spec == null || spec.compare() == null
        ? out
        : Query.SetOperation.unionAll(
            List.of(out, CompiledJoin.of(plan).portPlan(Port.CHANGES).query()));
  }

  /** A workbook's merged numbers are read again once the plan has shown which are keys. */
  private JoinPlan withMergedKeys(Function<Tenon, JoinPlan> planner) {
    JoinPlan plan = withTables(planner);
    Set<String> keys = UsedColumns.matchedOrigins(result(plan));
    boolean again = false;
    for (Map.Entry<Request, DataFile> file : List.copyOf(files.entrySet())) {
      Set<Name> merged = file.getValue().mergedNumbersAmong(keys);
      if (!merged.isEmpty()) {
        mergedKeys.put(file.getKey(), merged);
        files.remove(file.getKey());
        again = true;
      }
    }
    return again ? planner.apply(compiler) : plan;
  }

  /** The port's SQL, with its rows in the order of the files that it reads. */
  public String orderedSql(JoinPlan plan, Port port) {
    return new PortSql(engine, plan, this::inInputOrder).ordered(port);
  }

  /** The query, with its rows in the order of the files that it reads. */
  Query inInputOrder(Query query) {
    return InputOrder.apply(
        query,
        table -> byTable.containsKey(table) ? store.numbered(byTable.get(table), table) : null);
  }

  /** SQL text names its tables only as it is bound, so it is bound again once they are known. */
  private JoinPlan withTables(Function<Tenon, JoinPlan> planner) {
    JoinPlan plan = planner.apply(compiler);
    Catalog.Builder catalog = Catalog.builder();
    compiler.catalog().tables().forEach(catalog::table);
    Map<List<Name>, Span> named = new LinkedHashMap<>();
    for (From.Source source : Walks.sources(result(plan))) {
      List<Name> path = source.relation() instanceof Relation.TableRef ref ? ref.path() : null;
      if (source.relation() instanceof Verbatim
          && DataFiles.isDataFileName(source.range().table())) {
        path = List.of(Name.plain(source.range().table()));
      }
      if (path != null && !byTable.containsKey(path.get(0)) && !tables.containsKey(path)) {
        named.putIfAbsent(path, source.range().at());
      }
    }
    named.forEach(
        (path, at) -> {
          String name = dotted(path);
          if (path.size() == 1 && DataFiles.isDataFileName(name)) {
            compiler = compiler.withInput(name, new Source.File(name, FileOptions.NONE));
          } else {
            Columns columns = table(path, at);
            if (columns != null && compiler.catalog().find(path) == null) {
              catalog.table(new Table(path, columns));
            }
          }
        });
    if (named.isEmpty()) {
      return plan;
    }
    compiler = compiler.withCatalog(catalog.build());
    return planner.apply(compiler);
  }

  private @Nullable Columns table(List<Name> path, Span at) {
    Columns columns = tables.containsKey(path) ? tables.get(path) : engine.describe(path);
    if (columns == null && missingTablesAllowed) {
      return null;
    }
    if (columns == null) {
      String name = dotted(path);
      throw new TenonException(
              ErrorCode.UNKNOWN_TABLE,
              "%s has no table %s; supply it as a file, or name its database"
                  .formatted(engine.dialect(), name),
              at)
          .fixedBy(Setting.INPUT.to(name + "=FILE"), Setting.ENGINE.any());
    }
    tables.put(path, columns);
    return columns;
  }

  /** Text that goes to the engine as it is would miss the files' tables, and their types. */
  private void refuseUnreadFiles(Query whole) {
    new Rewriter() {
      @Override
      public Query query(Query query) {
        if (query instanceof Verbatim text
            && text.reading() != null
            && Walks.sources(text.reading()).stream()
                .anyMatch(source -> source.range().columns().hasTextForm())) {
          throw new TenonException(
              ErrorCode.UNREADABLE_TEXT,
              text.why()
                  + " cannot run on data files; rewrite it in plain SQL, or load the files into tables",
              text.at());
        }
        return super.query(query);
      }
    }.query(whole);
  }

  private JoinPlan finished(JoinPlan plan) {
    refuseUnreadFiles(result(plan));
    usedOrigins = UsedColumns.origins(result(plan));
    UsedColumns.keys(result(plan)).forEach(key -> store.index(key.table(), key.column()));
    return plan;
  }

  @Override
  public JoinSpec spec(String path, JoinSpec holder) {
    Path file = holder.resolve(path);
    options.fileGuard().accept(file);
    return upstream.computeIfAbsent(file, JoinSpec::read);
  }

  @Override
  public @Nullable Description describe(Input input, JoinSpec holder, boolean numbered) {
    List<Column> declared = input.columns().stream().map(Planning::column).toList();
    if (input.source() instanceof Source.File source) {
      DataFile file =
          files.computeIfAbsent(
              new Request(holder.resolve(source.path()), source.options()),
              request ->
                  store.load(
                      request.path(),
                      request.options(),
                      mergedKeys.getOrDefault(request, Set.of())));
      options.steps().accept("Finding the types in " + file.pattern().getFileName());
      Columns typed = file.columns(declared, needsType);
      Name table = numbered ? file.numberedTable() : file.table();
      byTable.put(table, file);
      Columns columns = isSketch ? typed : store.onEngine(file, table, typed);
      return new Description(
          new Table(List.of(table), columns), numbered ? file.rowNumber() : null);
    }
    String name = input.source().tableName();
    if (name == null) {
      return null;
    }
    List<Name> path = path(name);
    Columns found = table(path, Span.NONE);
    if (found == null) {
      return null;
    }
    // The database knows the types, but not which text columns hold shapes.
    Columns marked = Columns.of(declared.stream().filter(each -> each.type().isSpatial()).toList());
    List<Column> columns = new ArrayList<>();
    for (Column column : found.known()) {
      Column shape = marked.find(column.name());
      columns.add(shape == null ? column : new Column(column.name(), shape.type()));
    }
    return new Description(new Table(path, Columns.of(columns)));
  }

  private static Column column(Input.Declared declared) {
    String type = declared.type();
    return Column.of(
        declared.name(), type == null ? SqlType.UNKNOWN : TypeNames.parse(type, Span.NONE));
  }

  /** A table's name, split at the dots that stand outside double quotes. */
  static List<Name> path(String name) {
    return Arrays.stream(name.split("\\.(?=([^\"]*\"[^\"]*\")*[^\"]*$)", -1))
        .map(Name::of)
        .toList();
  }

  static String dotted(List<Name> path) {
    return path.stream().map(Name::text).collect(Collectors.joining("."));
  }

  /** The plans of the specs that were reached through {@code from} and have an {@code expect}. */
  List<JoinPlan> upstreamWithExpectations() {
    return List.copyOf(upstream.values()).stream()
        .filter(spec -> !spec.expect().isEmpty())
        .map(compiler::plan)
        .toList();
  }

  List<FileOptions> fileOptions() {
    return files.keySet().stream().map(Request::options).toList();
  }

  Collection<DataFile> files() {
    return files.values();
  }

  /** The engine's own tables that the plan reads. */
  Set<List<Name>> tables() {
    return tables.keySet();
  }

  public boolean readsOnlyFiles() {
    return tables.isEmpty();
  }

  /** What the user calls a table of the plan. */
  String nameOf(List<Name> table) {
    DataFile file = byTable.get(table.get(0));
    return file == null ? dotted(table) : String.valueOf(file.pattern().getFileName());
  }

  public List<String> notes() {
    return files.values().stream()
        .flatMap(file -> file.notes(usedOrigins).stream())
        .distinct()
        .toList();
  }
}
