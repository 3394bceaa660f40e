package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.JoinRules.FilterShape;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.PlanTrait;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.lower.values.NullSafeKeys;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes semi and anti joins, and so every reject port, in the shape that the dialect file chooses
 * for the kind of condition. All but the native shape put a term in WHERE. Where a later join would
 * make that wrong, as in {@code a ANTI JOIN b RIGHT JOIN c}, the step becomes a subquery first.
 *
 * <pre>{@code
 *    FROM a ANTI JOIN b ON a.k = b.k
 * => FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE a.k = b.k)
 * }</pre>
 */
public final class FilterJoins implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    From from = select.from();
    Join join = Trees.first(from, each -> each.kind().isFilter() && !isNative(each, target));
    if (from == null || join == null) {
      return null;
    }
    String purpose = target.purpose(join.kind() == JoinType.SEMI ? "a semi join" : "an anti join");
    if (!Trees.passesFilter(from, join)) {
      return Enclosure.subquery(select, join, target, purpose);
    }
    JoinTerms terms = JoinTerms.of(join);
    if (from.equals(join)
        && FilterByWindow.serves(join, terms, target)
        && !needsExists(join, terms, target)) {
      return Trees.replace(select, join, FilterByWindow.kept(join, terms));
    }
    Expr extreme = MinMaxFilter.term(join, terms, target);
    FilterShape shape = shape(join, terms, target);
    if (extreme != null || shape == FilterShape.EXISTS) {
      Expr term = extreme == null ? exists(join, target) : extreme;
      return Trees.replace(select, join, join.left()).filtered(term);
    }
    Select explicit = StarsToColumns.byRange(select, purpose);
    FilterByJoin.Result result =
        shape == FilterShape.MATCHED_VALUES
            ? FilterByJoin.onMatchedValues(join, terms, target, scope, purpose)
            : FilterByJoin.onPartners(join, terms, target, purpose);
    Select joined = Trees.replace(explicit, join, result.join());
    return result.filter() == null ? joined : joined.filtered(result.filter());
  }

  static boolean isNative(Join join, TargetContext target) {
    JoinRules rules = target.dialect().joins();
    if ((join.kind() == JoinType.SEMI ? rules.semiWords() : rules.antiWords()).isEmpty()) {
      return false;
    }
    if (join.on() == null) {
      return join.form().mergesKeys();
    }
    JoinTerms terms = JoinTerms.of(join);
    return shape(join, terms, target) == FilterShape.NATIVE
        && MinMaxFilter.term(join, terms, target) == null;
  }

  private static FilterShape shape(Join join, JoinTerms terms, TargetContext target) {
    int keys = NullSafeKeys.countHashable(terms, target);
    JoinRules rules = target.dialect().joins();
    FilterShape shape =
        keys == 0
            ? rules.filterWithoutKeys()
            : terms.onlyKeys() && keys == terms.keys().size()
                ? rules.filterOnKeys()
                : rules.filterOnKeysAndMore();
    if (shape == FilterShape.NATIVE) {
      boolean hasWords = !rules.semiWords().isEmpty() && !rules.antiWords().isEmpty();
      return hasWords && join.on() != null ? shape : FilterShape.EXISTS;
    }
    if (shape == FilterShape.EXISTS || needsExists(join, terms, target)) {
      return FilterShape.EXISTS;
    }
    if (terms.onlyKeys() && keys == terms.keys().size()) {
      return shape;
    }
    // Only distinct keys let an inner join stand for a semi join without repeating rows.
    boolean joinServes =
        join.kind() == JoinType.ANTI
            && OuterJoinToUnion.accepts(target.dialect().joins().leftAndRight(), terms, target);
    return joinServes ? shape : FilterShape.MATCHED_VALUES;
  }

  /**
   * Whether it may differ for two texts that the engine's collation takes for one, as LIKE does.
   */
  private static boolean mayTellTextApart(Expr expr) {
    return expr instanceof Call
        || expr instanceof Expr.Native
        || expr instanceof Expr.Cast
        || expr instanceof Verbatim;
  }

  /** Whether the shapes that join are out of reach, since they must know every column's side. */
  private static boolean needsExists(Join join, JoinTerms terms, TargetContext target) {
    Expr on = join.on();
    return on == null
        || !Walks.reads(on, join.left())
        || (!target.has(QueryFeature.CORRELATED_FROM)
            && target.sees(PlanTrait.SUBQUERY)
            && !Walks.outerColumns(Select.of(List.of(), join)).isEmpty())
        || join.right().sources().stream().anyMatch(Source::isDependent)
        || Walks.any(on, expr -> expr instanceof LooseColumn || expr instanceof Verbatim)
        // The engine's own DISTINCT would fold values that the condition may tell apart.
        || (target.keepsCollation()
            && target.dialect().text().exactEquality() != null
            && (!terms.onlyKeys() || terms.keys().stream().anyMatch(key -> key.op().isSameness())));
  }

  private static Expr exists(Join join, TargetContext target) {
    Expr on = Exprs.TRUE.equals(join.on()) ? null : join.on();
    Template guard = target.dialect().text().subqueryGuard();
    if (on != null
        && guard != null
        && target.keepsCollation()
        && Walks.any(on, FilterJoins::mayTellTextApart)) {
      on = Exprs.and(List.of(on, Spelled.of(guard, SqlType.BOOLEAN)));
    }
    Expr found =
        Subquery.exists(
            Select.of(List.of(new Item(Exprs.integer(1), null)), join.right()).withWhere(on));
    return join.kind() == JoinType.SEMI ? found : Exprs.not(found);
  }
}
