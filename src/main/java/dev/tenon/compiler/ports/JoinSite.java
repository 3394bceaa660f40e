package dev.tenon.compiler.ports;

import dev.tenon.compiler.lookup.Paired;
import dev.tenon.compiler.plan.CrossJoins;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.ScopedRewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Stability;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One select whose FROM clause has ports. */
public final class JoinSite {
  private static final String MAIN = "main";

  private final Plan plan;
  private final CteScope scope;
  private final String name;
  private final Select written;
  private final Select select;
  private final boolean nested;
  private final @Nullable Verbatim text;

  private JoinSite(
      Plan plan,
      CteScope scope,
      String name,
      Select written,
      boolean nested,
      @Nullable Verbatim text) {
    this.nested = nested;
    this.text = text;
    this.plan = plan;
    this.scope = scope;
    this.name = name;
    this.written = written;
    this.select = CrossJoins.withConditions(written, term -> true, false);
  }

  /** Every select of the plan that has a join, in source order. */
  public static List<JoinSite> all(Plan plan) {
    Finder finder = new Finder(plan);
    finder.query(plan.query());
    return finder.sites;
  }

  /** The plan's outermost select, with or without a join; null if it has none with a FROM. */
  public static @Nullable JoinSite outermost(Plan plan) {
    CteScope scope = CteScope.NONE;
    Query query = plan.query();
    for (; query instanceof Query.With with; query = with.body()) {
      scope = scope.inside(with, with.ctes().size());
    }
    return query instanceof Select select && select.from() != null
        ? new JoinSite(plan, scope, MAIN, select, false, null)
        : null;
  }

  /** The plan's outermost select if it joins, else its only join; an error if there are several. */
  public static JoinSite main(Plan plan) {
    JoinSite outermost = outermost(plan);
    if (outermost != null && outermost.from() instanceof Join) {
      return outermost;
    }
    List<JoinSite> all = all(plan);
    if (all.size() == 1) {
      return all.get(0);
    }
    if (all.isEmpty() && outermost != null) {
      return outermost;
    }
    if (plan.query() instanceof Verbatim text) {
      throw PlanErrors.unplaced(text, "finding the join");
    }
    if (all.isEmpty()) {
      throw new TenonException(
          ErrorCode.UNKNOWN_JOIN, "the query has no join, so its only port is out");
    }
    throw new TenonException(
            ErrorCode.UNKNOWN_JOIN,
            "the query has %d joins; pick one: %s"
                .formatted(
                    all.size(), String.join(", ", all.stream().map(JoinSite::name).toList())))
        .fixedBy(Setting.JOIN.any());
  }

  /** The CTE that it stands in, or "main". A CTE's second join has "#2" after that. */
  public String name() {
    return name;
  }

  /** The select, with each comma or cross join that has WHERE terms made an inner join on them. */
  public Select select() {
    return select;
  }

  /** The select as it is in the plan. */
  public Select written() {
    return written;
  }

  /**
   * The query for the join's result: the select as it is in the plan, or the text it was read from.
   */
  public Query result() {
    return text == null ? written : text;
  }

  /** The FROM clause of {@link #select}. */
  public From from() {
    return Objects.requireNonNull(select.from());
  }

  /** A plan for a query over this site's sources, with just the CTEs that it needs. */
  public Plan plan(Query query) {
    for (Expr.ColumnRef outer : nested ? Walks.outerColumns(query) : List.<Expr.ColumnRef>of()) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "this join reads " + outer.range() + " of the query around it, so it cannot run alone",
          outer.at());
    }
    return plan.withQuery(scope.around(Paired.is(from()) ? Paired.flattened(query) : query));
  }

  /** The input's rows that are part of no joined row, as {@code SELECT input.* FROM ...}. */
  public Select rejects(Range input) {
    String purpose = "the reject port of " + input;
    Stability.require(from(), scope, purpose);
    // A WHERE term belongs to a cross join only if it reads both sides, which must be certain.
    List<Expr> staying = Exprs.conjuncts(select.where());
    for (Expr term : Exprs.conjuncts(written.where())) {
      if (!staying.contains(term)) {
        for (Expr loose : Walks.find(term, Expr.LooseColumn.class::isInstance)) {
          throw PlanErrors.unplaced(loose, purpose);
        }
      } else if (Walks.any(term, Verbatim.class::isInstance)
          && written.from() != null
          && written.from().hasJoin(join -> join.kind() == JoinType.CROSS)) {
        throw PlanErrors.unplaced(Walks.find(term, Verbatim.class::isInstance).get(0), purpose);
      }
    }
    return Rejects.of(from(), input, purpose, () -> FreshNames.outside(plan.query()));
  }

  private static final class Finder extends ScopedRewriter {
    private final Plan plan;
    private final List<JoinSite> sites = new ArrayList<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private String cte = MAIN;
    private @Nullable Verbatim readFrom;
    private int depth;

    Finder(Plan plan) {
      this.plan = plan;
    }

    @Override
    protected Query.Cte cte(Query.Cte named) {
      String outer = cte;
      cte = named.name().text();
      super.cte(named);
      cte = outer;
      return named;
    }

    @Override
    public Query query(Query query) {
      if (query instanceof Verbatim text && text.reading() != null) {
        // The select that the text is read as can be written only as that text.
        readFrom = text.reading() instanceof Select ? text : null;
        query(text.reading());
        return query;
      }
      return super.query(query);
    }

    @Override
    protected Query select(Select select) {
      if (select.from() instanceof Join) {
        int count = counts.merge(cte, 1, Integer::sum);
        String name = count == 1 ? cte : cte + "#" + count;
        sites.add(new JoinSite(plan, scope(), name, select, depth > 0, readFrom));
      }
      readFrom = null;
      depth++;
      super.select(select);
      depth--;
      return select;
    }
  }
}
