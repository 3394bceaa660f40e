package dev.tenon.compiler.lower.joins;

import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.values.NullSafeKeys;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits an anti join on {@code a = b OR c = d} into one for each equality, which can be hashed
 * where the OR cannot. Each reads the right side again, so that has to be a stored table.
 *
 * <pre>{@code
 *    a ANTI JOIN b ON a.id = b.id OR a.mail = b.mail
 * => a ANTI JOIN b ON a.id = b.id ANTI JOIN b ON a.mail = b.mail
 * }</pre>
 */
public final class EitherKeyToAntiJoins implements SelectRewrite {
  private static final int MOST_BRANCHES = 8;

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Join join = Trees.first(select.from(), each -> splits(each, target));
    if (join == null
        || !(join.right() instanceof Source right)
        || !(join.on() instanceof Operation either)) {
      return null;
    }
    Range range = right.range();
    Join chain = join.withOn(either.arg(0));
    for (Expr branch : either.args().subList(1, either.args().size())) {
      Range again =
          new Range(
              target.freshName(range.alias().text()),
              range.columns(),
              range.table(),
              range.hidden(),
              range.at());
      Expr on =
          new ColumnMapper(
                  List.of(range), null, ref -> new ColumnRef(again, ref.column(), ref.at()))
              .expr(branch);
      chain = join.withSides(chain, new Source(again, right.relation())).withOn(on);
    }
    return Trees.replace(select, join, chain);
  }

  private static boolean splits(Join join, TargetContext target) {
    return join.kind() == JoinType.ANTI
        && join.on() instanceof Operation either
        && either.op() == Operator.OR
        && either.args().size() <= MOST_BRANCHES
        && join.right() instanceof Source source
        && (source.relation() instanceof Relation.TableRef
            || source.relation() instanceof Relation.DbtRef)
        && !Walks.any(either, expr -> expr instanceof LooseColumn || expr instanceof Subquery)
        && either.args().stream().allMatch(branch -> isOnKeys(join.withOn(branch), target));
  }

  private static boolean isOnKeys(Join join, TargetContext target) {
    JoinTerms terms = JoinTerms.of(join);
    return terms.onlyKeys() && NullSafeKeys.countHashable(terms, target) == terms.keys().size();
  }
}
