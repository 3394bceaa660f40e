package dev.tenon.compiler.lookup;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import java.util.List;

/** The CTEs that list a lookup's pairs, as a run works them out and stores them. */
public final class PairTables {

  /**
   * The query of one list. Its first two columns are row numbers.
   *
   * @param whileFree whether it gives all candidates in order, of which the caller must keep each
   *     whose two rows are both still free. No engine's SQL can do that.
   */
  public record Listing(Plan plan, boolean whileFree) {}

  private PairTables() {}

  /** The QUALIFY that keeps a pair unless one kept before it has one of its rows. */
  static Expr whileBothAreFree(Expr leftRow, Expr rightRow, List<SortKey> order) {
    return Terms.over(WindowFunction.TAKEN_ONCE.call(leftRow, rightRow), List.of(), order);
  }

  /** Whether each port of the join would try the pairs of two tables anew. */
  public static boolean isWorthListing(Join join) {
    return join.on() != null
        && !join.kind().isFilter()
        && !join.kind().isAsof()
        && JoinTerms.of(join).keys().isEmpty()
        && join.sources().size() == 2
        && join.sources().stream().allMatch(side -> side.relation() instanceof Relation.TableRef);
  }

  public static Listing listing(Plan plan, Name cte) {
    Query.With with = (Query.With) plan.query();
    int place = with.ctes().stream().map(Query.Cte::name).toList().indexOf(cte);
    Select pairs = (Select) with.ctes().get(place).query();
    Window greedy =
        pairs.qualify() instanceof Expr.Call call && call.is(WindowFunction.TAKEN_ONCE)
            ? call.modifiers().over()
            : null;
    Select rows = greedy == null ? pairs : pairs.withQualify(null).withOrderBy(greedy.orderBy());
    return new Listing(
        plan.withQuery(CteScope.NONE.inside(with, place).around(rows)), greedy != null);
  }

  /** Whether {@link #reading} made the source. */
  @SuppressWarnings("ReferenceEquality") // A user's table may have the same columns.
  public static boolean isStored(From.Source source) {
    return source.range().columns() == PairList.COLUMNS;
  }

  /** The plan, with that CTE read from a table that holds its rows. */
  public static Plan reading(Plan plan, Name cte, Name table) {
    Query.With with = (Query.With) plan.query();
    List<Query.Cte> ctes =
        Rewriter.map(
            with.ctes(),
            each -> {
              if (!each.name().equals(cte)) {
                return each;
              }
              Range stored = new Range(table, PairList.COLUMNS);
              return each.withQuery(
                  Select.of(
                      Extended.wholeRow(stored),
                      new From.Source(stored, new Relation.TableRef(List.of(table)))));
            });
    return plan.withQuery(Query.With.of(ctes, with.body()));
  }
}
