package dev.tenon.compiler;

import dev.tenon.Draft;
import dev.tenon.JoinPlan;
import dev.tenon.Lineage;
import dev.tenon.Port;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.calcite.CalcitePlans;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.lookup.PairTables;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.modes.LookupModes;
import dev.tenon.compiler.modes.Modes;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.ports.ColumnTracer;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.specbind.BoundSpec;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A plan with the settings that it was bound under: what stands behind {@link JoinPlan}. */
public final class CompiledJoin extends JoinPlan {
  private final CompilerSettings settings;
  private final Plan plan;
  private final @Nullable BoundSpec bound;

  /** One join of a larger query, whose own select is then the result; else null. */
  private final @Nullable JoinSite picked;

  private final Set<String> replaced;
  private final List<Name> pairs;

  /** The SQL text, if its own engine could run it as it stands to give this plan's result. */
  private final @Nullable String text;

  private CompiledJoin(
      CompilerSettings settings,
      Plan plan,
      @Nullable BoundSpec bound,
      @Nullable JoinSite picked,
      Set<String> replaced,
      List<Name> pairs,
      @Nullable String text) {
    this.settings = settings;
    this.plan = plan;
    this.bound = bound;
    this.picked = picked;
    this.replaced = replaced;
    this.pairs = pairs;
    this.text = text;
  }

  public static CompiledJoin of(JoinPlan plan) {
    return (CompiledJoin) plan;
  }

  public static CompiledJoin parse(
      CompilerSettings settings, SourceText sql, DialectModel dialect) {
    SuppliedTables supplied = new SuppliedTables(settings);
    Plan plan =
        DeepStack.call(
            () ->
                SqlBinder.bind(
                    Fragment.of(sql),
                    dialect,
                    settings.catalog(),
                    settings.inputs().isEmpty() ? null : supplied::find));
    return new CompiledJoin(
        settings,
        plan.withSourceText(settings.sourceText()),
        null,
        null,
        supplied.used(),
        List.of(),
        supplied.used().isEmpty() ? sql.text() : null);
  }

  public static CompiledJoin bind(CompilerSettings settings, JoinSpec spec) {
    return of(settings, DeepStack.call(() -> SpecChain.bind(settings, spec)));
  }

  private static CompiledJoin of(CompilerSettings settings, SpecChain.Result result) {
    result.bound().problems().refuse(Blocks.EVERYTHING);
    return new CompiledJoin(
        settings, result.plan(), result.bound(), null, result.replaced(), result.pairs(), null);
  }

  public static CompiledJoin read(CompilerSettings settings, RelNode rel) {
    return new CompiledJoin(
        settings,
        DeepStack.call(() -> CalcitePlans.fromRel(rel)),
        null,
        null,
        Set.of(),
        List.of(),
        null);
  }

  public static List<Diagnostic> check(CompilerSettings settings, JoinSpec spec) {
    return DeepStack.call(() -> SpecChain.bind(settings, spec))
        .bound()
        .problems()
        .blocking(Blocks.values());
  }

  public static Map<String, Columns> offeredColumns(CompilerSettings settings, JoinSpec spec) {
    Map<String, Columns> offered = new LinkedHashMap<>();
    Advanced advanced = spec.advanced();
    Advanced noJoin =
        advanced == null ? Advanced.of() : Advanced.of().withDialect(advanced.dialect());
    List<String> aliases = spec.aliases();
    for (int i = 0; i < aliases.size(); i++) {
      Input input = spec.inputs().get(i).as(aliases.get(i));
      JoinSpec alone = JoinSpec.builder().input(input).advanced(noJoin).file(spec.file()).build();
      From from = DeepStack.call(() -> SpecChain.bind(settings, alone)).bound().select().from();
      offered.put(
          aliases.get(i),
          from instanceof From.Source only ? only.range().columns() : Columns.UNKNOWN);
    }
    return Collections.unmodifiableMap(offered);
  }

  @Override
  public String name() {
    return bound != null ? bound.spec().title() : picked != null ? picked.name() : "main";
  }

  @Override
  public int line() {
    if (bound != null) {
      return bound.spec().place().span().line();
    }
    List<JoinPlan> joins = joins();
    return joins.size() == 1 ? of(joins.get(0)).site().written().at().line() : 0;
  }

  @Override
  public @Nullable JoinSpec spec() {
    return bound == null ? null : bound.spec();
  }

  @Override
  public Set<String> replacedInputs() {
    return Set.copyOf(replaced);
  }

  @Override
  public List<Port> ports() {
    boolean simple = bound != null && bound.spec().simple() != null;
    return withChanges(simple ? List.of(Port.OUT0, Port.OUT1, Port.OUT2) : List.of(Port.OUT));
  }

  private List<Port> withChanges(List<Port> ports) {
    return bound == null || bound.spec().compare() == null
        ? ports
        : Stream.concat(ports.stream(), Stream.of(Port.CHANGES)).toList();
  }

  @Override
  public List<Port> rowPorts() {
    List<String> aliases = aliases();
    if (aliases.size() == 2) {
      return withChanges(List.of(Port.OUT0, Port.OUT1, Port.OUT2));
    }
    List<Port> ports = new ArrayList<>(List.of(Port.OUT));
    if (aliases.size() > 2) {
      aliases.forEach(alias -> ports.add(Port.rejects(alias)));
    }
    return List.copyOf(ports);
  }

  @Override
  public List<String> aliases() {
    try {
      return DeepStack.call(
          () -> PortQueries.inputs(site()).stream().map(Range::toString).toList());
    } catch (TenonException noOneJoin) {
      return List.of();
    }
  }

  @Override
  public Port rejectsOf(String alias) {
    JoinSite site = DeepStack.call(this::site);
    Range input = PortQueries.rejected(site, Port.rejects(alias));
    List<Range> inputs = PortQueries.inputs(site);
    if (inputs.size() == 2) {
      return input.equals(inputs.get(0)) ? Port.OUT0 : Port.OUT2;
    }
    return Port.rejects(input.toString());
  }

  @Override
  public Columns columns(Port port) {
    refuse(port, false);
    return DeepStack.call(
        () ->
            port.isResult() || port.isReport()
                ? planOf(port).query().columns()
                : PortQueries.rejected(site(), port).columns());
  }

  @Override
  public List<Lineage> lineage(Port port) {
    refuse(port, false);
    return DeepStack.call(() -> ColumnTracer.trace(rowsOf(port)));
  }

  /** A query with the port's columns. That of rejects is their input, which needs no condition. */
  private Query rowsOf(Port port) {
    if (port.isResult() || port.isReport()) {
      return planOf(port).query();
    }
    JoinSite site = site();
    SelectItem all = SelectItem.Star.of(PortQueries.rejected(site, port));
    return site.plan(Select.of(List.of(all), site.from())).query();
  }

  @Override
  public String sql(Dialect target, Port port) {
    refuse(port, true);

    return DeepStack.call(
        () ->
            isByBranch(target)
                ? draft(target, port).whole()
                : Sql.write(planOf(port), target, settings.options()));
  }

  @Override
  public Draft draft(Dialect target, Port port) {
    return draft(target, port, UnaryOperator.identity());
  }

  /** The draft of a port, each branch of whose plan is first changed in that way. */
  public Draft draft(Dialect target, Port port, UnaryOperator<Plan> change) {
    return DeepStack.call(
        () -> {
          boolean byBranch = isByBranch(target);
          if (!byBranch || picked != null || !port.isResult()) {
            // The Jinja may lie outside what is asked for.
            Draft whole = draftAsBound(target, port, change);
            if (!byBranch || whole.causes().isEmpty()) {
              return whole;
            }
          }
          UnaryOperator<Plan> ofBranch =
              branch -> {
                JoinPlan all =
                    new CompiledJoin(settings, branch, null, null, replaced, pairs, null);
                return change.apply(
                    of(picked == null ? all : all.join(picked.name())).planOf(port));
              };
          return new Models(settings, Objects.requireNonNull(plan.home()), target, ofBranch)
              .translate(Objects.requireNonNull(plan.model()));
        });
  }

  /**
   * Whether this is a model that has to be read branch by branch. For its own engine, its text will
   * do.
   */
  public boolean isByBranch(Dialect target) {
    return plan.model() != null
        && (!plan.isHome(DialectModel.of(target))
            || !settings.options().renames().rules().isEmpty());
  }

  private Draft draftAsBound(Dialect target, Port port, UnaryOperator<Plan> change) {
    try {
      refuse(port, true);
      return Sql.draft(change.apply(planOf(port)), target, settings.options(), false);
    } catch (TenonException refusal) {
      return Draft.of(new SourceText("", Objects.toString(text, "")), refusal);
    }
  }

  @Override
  public RelNode rel(Port port) {
    refuse(port, true);
    return DeepStack.call(() -> CalcitePlans.toRel(planOf(port), settings.options()));
  }

  @Override
  public RelNode rel(Port port, RelBuilder builder) {
    refuse(port, true);
    return DeepStack.call(() -> CalcitePlans.toRel(planOf(port), settings.options(), builder));
  }

  @Override
  public String explain() {
    refuse(Port.OUT, false);
    return DeepStack.call(() -> CalcitePlans.explain(planOf(Port.OUT)));
  }

  @Override
  public Analysis analyze() {
    return DeepStack.call(() -> LookupModes.analysis(spec(), modes().analyze()));
  }

  @Override
  public JoinSpec toSimple() {
    return DeepStack.call(() -> LookupModes.restored(spec(), modes().toSimple()));
  }

  @Override
  public JoinSpec toAdvanced() {
    return DeepStack.call(() -> LookupModes.restored(spec(), modes().toAdvanced()));
  }

  @Override
  public Reset reset() {
    return DeepStack.call(() -> LookupModes.reset(spec(), modes().reset()));
  }

  private Modes modes() {
    if (bound != null) {
      JoinSpec plain = LookupModes.without(bound.spec());
      return Modes.ofSpec(
          plain == null ? bound : SpecChain.bind(settings, plain).bound(),
          plan,
          spec -> SpecChain.bind(settings, spec).bound());
    }
    return Modes.ofQuery(site(), plan, picked != null);
  }

  @Override
  public List<JoinPlan> joins() {
    if (bound != null || picked != null) {
      return List.of(this);
    }
    return DeepStack.call(() -> JoinSite.all(plan)).stream()
        .<JoinPlan>map(site -> new CompiledJoin(settings, plan, null, site, replaced, pairs, null))
        .toList();
  }

  @Override
  public JoinPlan join(String name) {
    List<JoinPlan> joins = joins();
    for (JoinPlan join : joins) {
      if (join.name().equalsIgnoreCase(name)) {
        return join;
      }
    }
    List<String> names = joins.stream().map(JoinPlan::name).toList();
    throw new TenonException(
        ErrorCode.UNKNOWN_JOIN, "no join " + name + Suggestions.forName(name, names));
  }

  @Override
  public Input asInput(Port port) {
    Plan rows = portPlan(port);
    return bound != null
        ? Input.from(bound.spec(), port.name())
        : DeepStack.call(() -> Modes.queryInput(rows));
  }

  /** The plan of a port, without the source's comments. */
  public Plan portPlan(Port port) {
    refuse(port, true);
    Plan whole = DeepStack.call(() -> planOf(port));
    return whole.withQuery(whole.query());
  }

  /** The select whose FROM clause has the ports. */
  public JoinSite portSite() {
    refuse(Port.OUT0, true);
    return DeepStack.call(this::site);
  }

  /** How a lookup pairs its rows; null for a plain join. */
  public @Nullable Pairing pairing() {
    return bound == null ? null : bound.pairing();
  }

  /** What a spec with {@code compare} compares. */
  public Changes changes() {
    return Objects.requireNonNull(Objects.requireNonNull(bound).changes());
  }

  /**
   * This join with a list of its pairs, if it is a spec's join of two tables that has no equality
   * to find them by; else null.
   */
  public @Nullable CompiledJoin withListedPairs() {
    BoundSpec spec = bound;
    if (spec == null
        || spec.pairing() != null
        || !(spec.select().from() instanceof Join join)
        || !PairTables.isWorthListing(join)) {
      return null;
    }
    CompiledJoin listed =
        of(settings, DeepStack.call(() -> SpecChain.bindWithListedPairs(settings, spec.spec())));
    return listed.listsPairs() ? listed : null;
  }

  /** Whether the plan has lists of pairs that are not yet stored. */
  public boolean listsPairs() {
    return !pairs.isEmpty();
  }

  /** Whether one of those is beyond plain SQL. */
  public boolean needsStoredPairs() {
    return pairs.stream().anyMatch(cte -> PairTables.listing(plan, cte).whileFree());
  }

  /** The first of those lists. */
  public PairTables.Listing nextPairs() {
    refuse(Port.OUT0, true);
    return DeepStack.call(() -> PairTables.listing(plan, pairs.get(0)));
  }

  /** This join, reading {@link #nextPairs} from a table. */
  public CompiledJoin withNextPairsIn(Name table) {
    return new CompiledJoin(
        settings,
        PairTables.reading(plan, pairs.get(0), table),
        bound,
        picked,
        replaced,
        pairs.subList(1, pairs.size()),
        null);
  }

  /** The user's own SQL; null for a spec, one join of a larger query, or replaced inputs. */
  public @Nullable String text() {
    return text;
  }

  /** What the user vouches for about the target. */
  public TargetOptions options() {
    return settings.options();
  }

  /** Throws what an unfinished spec lacks for that port's columns, or for its rows too. */
  private void refuse(Port port, boolean rows) {
    if (bound != null) {
      bound
          .problems()
          .refuse(
              Blocks.PORTS,
              port.isResult() ? Blocks.RESULT : Blocks.PORTS,
              rows ? Blocks.SQL : Blocks.PORTS);
    }
  }

  private JoinSite site() {
    if (bound != null) {
      return Objects.requireNonNull(JoinSite.outermost(plan));
    }
    return picked != null ? picked : JoinSite.main(plan);
  }

  private Plan planOf(Port port) {
    if (port.equals(Port.OUT1)) {
      PortQueries.requireTwoInputs(site(), port);
    }
    if (port.isResult()) {
      return picked == null && pairs.isEmpty() && pairing() == null
          ? plan
          : site().plan(site().result());
    }
    JoinSite site = site();
    return site.plan(PortQueries.of(site, port, bound));
  }
}
