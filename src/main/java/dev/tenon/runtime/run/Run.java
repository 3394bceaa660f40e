package dev.tenon.runtime.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.doctor.ResultSize;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.run.RunResult.InputCounts;
import dev.tenon.run.RunResult.PortRows;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.files.DataFile;
import dev.tenon.spec.JoinSpec;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One run of a plan: its checks, then each port, then the output. */
public final class Run {
  private static final long USUAL_MOST_ROWS = 100_000_000;

  private static final int MOST_REORDERED = 16;

  private final Engine engine;
  private final FileStore store;
  private final Planning planning;
  private final JoinPlan plan;
  private final RunOptions options;
  private final Consumer<String> steps;
  private final PortSql queries;
  private final Map<Port, String> ports = new LinkedHashMap<>();
  private final List<Name> held = new ArrayList<>();

  public Run(
      Engine engine,
      FileStore store,
      Planning planning,
      JoinPlan plan,
      RunOptions options,
      Consumer<String> steps) {
    this.engine = engine;
    this.store = store;
    this.planning = planning;
    this.plan = plan;
    this.options = options;
    this.steps = steps;
    this.queries =
        new PortSql(
            engine, plan, options.anyOrder() ? UnaryOperator.identity() : planning::inInputOrder);
    for (Port port : options.ports().isEmpty() ? plan.rowPorts() : options.ports()) {
      ports.put(port, sql(port));
    }
  }

  private String sql(Port port) {
    try {
      return plan.sql(engine.dialect(), port);
    } catch (TenonException e) {
      if (port.isResult() || !options.ports().isEmpty()) {
        throw e;
      }
      // If the result is refused too, that is the error to give.
      plan.sql(engine.dialect(), Port.OUT);
      Diagnostic first = e.diagnostics().get(0);
      throw new TenonException(
              List.of(first.withMessage(first.message() + "; the result can run alone")))
          .fixedBy(Setting.PORT.to("out"));
    }
  }

  /** {@code stated} is the plan before any pairs were stored, which tells this join from others. */
  public RunResult perform(JoinPlan stated) {
    List<Port> names = List.copyOf(ports.keySet());
    if (options.writesFiles() || options.previewRows() > 0) {
      // This loads the numbered files. H2 keeps no subquery's rows over a table newer than the
      // snapshot.
      names.forEach(queries::ordered);
    }
    String prefix = options.into();
    PortTables tables =
        prefix == null
            ? null
            : new PortTables(engine, prefix, names, options.replaceTables(), planning.tables());
    try (PortFiles files =
        options.writesFiles()
            ? new PortFiles(options, plan.name(), names, planning.files())
            : null) {
      RunResult counted = inGoodOrder(() -> engine.inSnapshot(() -> count(files, tables)));
      if (files != null) {
        steps.accept("Saving");
        files.finish(counted);
      }
      List<String> created = tables == null ? List.of() : tables.publish();
      List<String> notes = new ArrayList<>(counted.notes());
      List<Path> written =
          files == null ? List.of() : files.publish(() -> identity(stated), notes::add);
      return new RunResult(
          counted.inputs(), counted.ports(), counted.filtered(), notes, written, created);
    } finally {
      dropHeldRows();
    }
  }

  /**
   * DuckDB's search for an order grows with the cube of the inputs, and is repeated for each
   * input's rejects. A long chain with a key at every step runs well as it is written.
   */
  private RunResult inGoodOrder(Supplier<RunResult> work) {
    if (!(engine instanceof DuckDbEngine duckDb)
        || ports.size() <= MOST_REORDERED
        || !Partners.steps(CompiledJoin.of(plan).portSite().from()).stream()
            .allMatch(step -> step.on() != null && !JoinTerms.of(step).keys().isEmpty())) {
      return work.get();
    }
    duckDb.searchJoinOrders(false);
    try {
      return work.get();
    } finally {
      duckDb.searchJoinOrders(true);
    }
  }

  /** The same for two runs only if they join the same data in the same way. */
  private String identity(JoinPlan stated) {
    if (!planning.readsOnlyFiles()) {
      // A table may hold other rows at any time.
      return UUID.randomUUID().toString();
    }
    List<List<String>> statements =
        stated.rowPorts().stream()
            .filter(port -> port.isResult() || port.isReport())
            .map(port -> StoredPairs.statements(stated, engine.dialect(), port))
            .toList();
    List<List<String>> data = planning.files().stream().map(DataFile::stamps).toList();
    return UUID.nameUUIDFromBytes(
            (statements.toString() + planning.fileOptions() + data)
                .getBytes(StandardCharsets.UTF_8))
        .toString();
  }

  private RunResult count(@Nullable PortFiles files, @Nullable PortTables tables) {
    List<PortSql.Input> inputs = queries.inputs(ports.keySet(), planning::nameOf);
    if (ports.keySet().stream().anyMatch(port -> !isReport(port))) {
      steps.accept("Checking");
      planning.upstreamWithExpectations().forEach(each -> Expectations.check(each, engine));
      Expectations.check(plan, engine);
    }
    if (ports.keySet().stream().anyMatch(Port::isResult) && plan.aliases().size() > 1) {
      refuseHugeResult(inputs.stream().mapToLong(PortSql.Input::rows).sum());
    }
    Map<Port, PortRows> done = new LinkedHashMap<>();
    ports.forEach(
        (port, sql) -> {
          boolean written = files != null && files.takes(port);
          steps.accept((written ? "Writing " : "Counting ") + port);
          done.put(port, port(port, sql, title(port, inputs), written ? files : null, tables));
        });
    RowAccounts accounts = inputs.isEmpty() ? null : new RowAccounts(queries);
    List<InputCounts> counts = new ArrayList<>();
    for (PortSql.Input input : inputs) {
      long rejected = Objects.requireNonNull(done.get(input.rejects())).count();
      counts.add(
          new InputCounts(
              input.alias(),
              input.source(),
              input.rows(),
              rejected,
              input.rejects(),
              Objects.requireNonNull(accounts).unmatched(input.range(), rejected)));
    }
    List<String> notes = new ArrayList<>(planning.notes());
    Long filtered = accounts == null ? null : accounts.filtered();
    if (accounts != null && mayHaveMultiplied(counts, done.get(Port.OUT1), filtered)) {
      notes.addAll(accounts.multiplyingKeys());
    }
    if (accounts != null) {
      notes.addAll(accounts.passes());
    }
    if (!engine.hasSnapshots() && !planning.readsOnlyFiles() && ports.size() > 1) {
      notes.add(
          engine.dialect() + " has no snapshots, so the ports agree only if no table changed");
    }
    return new RunResult(counts, List.copyOf(done.values()), filtered, notes, List.of(), List.of());
  }

  /** False where the counts show one joined row for each kept row, which saves a query. */
  private boolean mayHaveMultiplied(
      List<InputCounts> counts, @Nullable PortRows result, @Nullable Long filtered) {
    if (counts.size() != 2 || result == null || filtered == null) {
      return ports.keySet().stream().anyMatch(Port::isResult);
    }
    return result.count() + filtered != counts.get(0).kept() + counts.get(1).unmatched();
  }

  private static boolean isReport(Port port) {
    return port.equals(Port.SUMMARY) || port.equals(Port.VIOLATIONS);
  }

  private void refuseHugeResult(long rowsIn) {
    JoinSpec spec = plan.spec();
    Long stated =
        options.maxRows() != null || spec == null ? options.maxRows() : spec.expect().maxRows();
    long limit = stated == null ? Math.max(USUAL_MOST_ROWS, 2 * rowsIn) : stated;
    Optional<BigInteger> size = ResultSize.above(plan, engine, limit);
    if (size.isPresent()) {
      boolean atLeast = size.get().equals(BigInteger.valueOf(limit + 1));
      throw new TenonException(
              ErrorCode.RESULT_TOO_LARGE,
              String.format(
                  Locale.ROOT,
                  "the result would have %s%,d rows, over the limit of %,d; see which keys multiply"
                      + " with the doctor, or raise the limit",
                  atLeast ? "at least " : "",
                  size.get(),
                  limit))
          .fixedBy(Setting.MAX_ROWS.to(atLeast ? "N" : size.get().toString()));
    }
  }

  private PortRows port(
      Port port, String sql, String title, @Nullable PortFiles files, @Nullable PortTables tables) {
    // Rejects are few and slow to find, so they are found once. A result can be far larger.
    boolean readTwice =
        options.previewRows() > 0 || (files != null && options.format() == OutputFormat.XLSX);
    boolean sorted = files != null || (options.previewRows() > 0 && !port.isResult());
    String rows = sorted ? queries.ordered(port) : sql;
    boolean hold =
        tables != null || (engine instanceof DuckDbEngine && readTwice && !port.isResult());
    if (hold) {
      Name table = Name.plain("tenon_port" + held.size());
      engine.createTemporaryTable(table, engine instanceof DuckDbEngine ? rows : sql);
      held.add(table);
      rows = queries.allOf(table);
      if (tables != null) {
        tables.add(port, rows);
      }
    }
    long count =
        files == null
            ? (hold ? engine.count(rows) : queries.count(port))
            : files.add(port, title, store.writer(rows, plan.columns(port)));
    if (files != null && port.equals(Port.CHANGES) && options.format() == OutputFormat.XLSX) {
      Changes changes = CompiledJoin.of(plan).changes();
      Plan sideBySide = CompiledJoin.of(plan).portSite().plan(changes.sideBySide());
      files.addMarked(
          "Changed rows",
          store.writer(queries.ordered(sideBySide), sideBySide.query().columns()),
          changes.cells().size());
    }
    int shown = (int) Math.min(count, options.previewRows());
    Rows preview = queries.first(port, hold ? rows : null, shown);
    return new PortRows(port, title, count, preview);
  }

  private String title(Port port, List<PortSql.Input> inputs) {
    for (PortSql.Input input : inputs) {
      if (input.rejects().equals(port)) {
        boolean telling =
            inputs.stream().filter(each -> each.source().equals(input.source())).count() == 1;
        return "Rejected from "
            + (telling && !input.source().isEmpty() ? input.source() : input.alias());
      }
    }
    if (port.equals(Port.CHANGES)) {
      return "Changed cells";
    }
    if (isReport(port)) {
      return port.equals(Port.SUMMARY) ? "Counts by input" : "Broken expectations";
    }
    return !port.isResult() ? "Rejected" : plan.aliases().size() > 1 ? "Joined" : "Result";
  }

  private void dropHeldRows() {
    if (engine instanceof DuckDbEngine) {
      held.forEach(table -> engine.dropTable(List.of(table)));
    }
  }
}
