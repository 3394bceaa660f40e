package dev.tenon.compiler;

import dev.tenon.Port;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lookup.Paired;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Stability;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.specbind.BoundSpec;
import dev.tenon.compiler.specbind.Problems;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.compiler.specbind.SpecBinder;
import dev.tenon.compiler.specbind.SpecContext;
import dev.tenon.compiler.specbind.TableOwners;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one spec with those that it reads through {@code from}. Each port read becomes one CTE. */
public final class SpecChain implements SpecContext {
  private final CompilerSettings settings;
  private final Set<Name> tables;
  private final boolean listsEveryPair;
  private final List<Query.Cte> ctes = new ArrayList<>(0);
  private final List<JoinSpec> open = new ArrayList<>(1);
  private final Map<Object, BoundSpec> specs = new HashMap<>(0);
  private final Map<List<Object>, Piped> ports = new HashMap<>(0);
  private final Set<DialectModel> dialects = new HashSet<>(0);
  private final Set<String> replaced = new HashSet<>(0);
  private final List<Name> pairs = new ArrayList<>(0);
  private final FreshNames names = new FreshNames();
  private final TableOwners owners = new TableOwners();

  /**
   * A bound spec and its whole plan.
   *
   * @param replaced the names of the replacements that took effect
   * @param pairs the CTEs that list the pairs of lookups, in order
   */
  public record Result(BoundSpec bound, Plan plan, Set<String> replaced, List<Name> pairs) {}

  private SpecChain(CompilerSettings settings, Set<Name> tables, boolean listsEveryPair) {
    this.listsEveryPair = listsEveryPair;
    this.settings = settings;
    this.tables = tables;
    tables.forEach(names::reserve);
  }

  static Result bind(CompilerSettings settings, JoinSpec spec) {
    return new SpecChain(settings, Set.of(), false).bind(spec);
  }

  /** Binds a spec of two inputs as a lookup that takes every partner. */
  static Result bindWithListedPairs(CompilerSettings settings, JoinSpec spec) {
    return new SpecChain(settings, Set.of(), true).bind(spec);
  }

  private Result bind(JoinSpec spec) {
    JoinSpec supplied = spec;
    for (Map.Entry<String, Source> input : settings.inputs().entrySet()) {
      if (supplied.hasInput(input.getKey())) {
        supplied = supplied.withInput(input.getKey(), input.getValue());
        replaced.add(input.getKey());
      }
    }
    open.add(supplied);
    BoundSpec bound = SpecBinder.bind(supplied, this, false);
    Plan plan = plan(bound.select());
    if (!ctes.isEmpty() && tables.isEmpty()) {
      // A CTE would hide a table of its name, and the tables are known only now.
      Set<Name> read = tablesIn(plan.query());
      if (ctes.stream().anyMatch(cte -> read.stream().anyMatch(cte.name()::matches))) {
        return new SpecChain(settings, read, listsEveryPair).bind(spec);
      }
    }
    return new Result(bound, plan, replaced, pairs);
  }

  private static Set<Name> tablesIn(Query query) {
    Set<Name> read = new HashSet<>();
    for (From.Source source : Walks.sources(query)) {
      if (source.relation() instanceof Relation.TableRef table) {
        read.add(table.path().get(0));
      }
    }
    return read;
  }

  /** SQL that only its own dialect knows has a home only if all of the chain's SQL shares it. */
  private Plan plan(Query body) {
    DialectModel home = dialects.size() == 1 ? dialects.iterator().next() : null;
    return new Plan(Query.With.of(List.copyOf(ctes), body), home, Plan.TextRule.EXACT, List.of());
  }

  @Override
  public Catalog catalog() {
    return settings.catalog();
  }

  @Override
  public Resolver resolver() {
    return settings.resolver();
  }

  @Override
  public SqlBinder.@Nullable Tables suppliedTables() {
    return settings.inputs().isEmpty() ? null : (path, alias) -> supplied(path);
  }

  /**
   * An alias means an input of the spec and never one inside its queries, so the name alone counts.
   */
  private @Nullable Table supplied(List<Name> table) {
    SuppliedTables supplied = new SuppliedTables(settings);
    Table found = supplied.find(table, table.get(table.size() - 1));
    replaced.addAll(supplied.used());
    return found;
  }

  @Override
  public TableOwners tableOwners() {
    return owners;
  }

  @Override
  public boolean listsEveryPair() {
    return listsEveryPair;
  }

  @Override
  public void wrote(DialectModel dialect) {
    dialects.add(dialect);
  }

  @Override
  public Name define(String stem, Query query) {
    Name name = names.take(stem);
    ctes.add(new Query.Cte(name, query));
    return name;
  }

  @Override
  public Name definePairs(String stem, Query query) {
    Stability.require(
        From.Source.derived(Name.plain(stem), query), new CteScope(ctes, false, null), "a lookup");
    Name name = define(stem, query);
    pairs.add(name);
    return name;
  }

  @Override
  public Piped port(JoinSpec upstream, String name, boolean ordered) {
    Port port = Port.of(name);
    List<Object> key =
        List.of(identity(upstream), port.equals(Port.OUT1) ? Port.OUT : port, ordered);
    Piped piped = ports.get(key);
    if (piped == null) {
      piped = pipe(bound(upstream, ordered && upstream.inputs().size() == 1), port, ordered);
      ports.put(key, piped);
    }
    return piped;
  }

  /** Equal specs mean the same only if their relative paths start from one folder. */
  private static Object identity(JoinSpec spec) {
    Path file = spec.file();
    return List.of(spec, file == null ? "" : file.toAbsolutePath().normalize());
  }

  private BoundSpec bound(JoinSpec upstream, boolean ordered) {
    Object identity = List.of(identity(upstream), ordered);
    BoundSpec bound = specs.get(identity);
    if (bound == null) {
      JoinSpec supplied = withTables(upstream);
      refuseCycle(supplied);
      open.add(supplied);
      bound = SpecBinder.bind(supplied, this, ordered);
      open.remove(open.size() - 1);
      specs.put(identity, bound);
    }
    return bound;
  }

  /** An alias means an input of the outermost spec alone, but a table is the same in every spec. */
  private JoinSpec withTables(JoinSpec upstream) {
    JoinSpec supplied = upstream;
    for (Map.Entry<String, Source> input : settings.inputs().entrySet()) {
      JoinSpec next = supplied.withTable(input.getKey(), input.getValue());
      if (!next.equals(supplied)) {
        replaced.add(input.getKey());
      }
      supplied = next;
    }
    return supplied;
  }

  private void refuseCycle(JoinSpec next) {
    if (open.size() > Limits.NESTING) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "more than " + Limits.NESTING + " specs in one chain; save a step as a table");
    }
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i).equals(next) && identity(open.get(i)).equals(identity(next))) {
        List<String> loop = open.subList(i, open.size()).stream().map(JoinSpec::title).toList();
        throw new TenonException(
            ErrorCode.CYCLE,
            "these specs form a cycle: %s -> %s; make one of them read a table or a file"
                .formatted(String.join(" -> ", loop), next.title()));
      }
    }
  }

  private Piped pipe(BoundSpec bound, Port port, boolean ordered) {
    Problems problems = bound.problems();
    problems.refuse(Blocks.EVERYTHING);
    problems.refuse(
        port.isResult() ? new Blocks[] {Blocks.PORTS, Blocks.RESULT} : new Blocks[] {Blocks.PORTS});
    JoinSite site = Objects.requireNonNull(JoinSite.outermost(plan(bound.select())));
    if (port.equals(Port.OUT1)) {
      PortQueries.requireTwoInputs(site, port);
    }
    Query query = port.isResult() ? bound.select() : PortQueries.of(site, port, bound);
    Name cte = names.take(bound.spec().title() + "_" + port);
    Columns columns = query.columns();
    Expr order = ordered && !columns.isOpen() ? order(bound, site, port) : null;
    Name hidden = null;
    if (order != null && query instanceof Select select && canRead(select, order)) {
      FreshNames free = new FreshNames();
      columns.known().forEach(column -> free.reserve(column.name()));
      hidden = free.take("row_order");
      List<SelectItem> items = new ArrayList<>(select.items());
      items.add(new SelectItem.Item(order, hidden));
      query = select.withItems(items);
    }
    ctes.add(new Query.Cte(cte, Paired.is(site.from()) ? Paired.flattened(query) : query));
    return new Piped(cte, columns, hidden, problems.blocking(Blocks.SQL));
  }

  /**
   * What orders the port's rows: its inputs' own order, if the spec joins them only by position.
   */
  private static @Nullable Expr order(BoundSpec bound, JoinSite site, Port port) {
    if (port.isReport()) {
      return null;
    }
    return port.isResult()
        ? bound.order()
        : bound.rowNumbers().get(PortQueries.rejected(site, port));
  }

  private static boolean canRead(Select select, Expr value) {
    return select.from() != null && Walks.reads(value, select.from());
  }
}
