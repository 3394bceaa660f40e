package dev.tenon.compiler.lower.groups;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Groups by a folded form of each text key. The source shows whichever spelling of a group it meets
 * first, so any one of them is right.
 *
 * <pre>{@code
 *    SELECT tag FROM tags GROUP BY tag
 * => SELECT MIN(tag) AS tag FROM tags GROUP BY ignore_case(tag)
 * }</pre>
 */
public final class FoldedGroups {
  private FoldedGroups() {}

  /**
   * The select over a subquery of its groups, if a subquery of its own reads a text key; else null.
   */
  public static @Nullable Select staged(Select select, TargetContext target) {
    Select.Grouping grouping = select.grouping();
    From from = select.from();
    if (grouping == null
        || from == null
        || grouping.keys().stream().noneMatch(key -> key.type().isText())) {
      return null;
    }
    boolean[] reads = {false};
    new GroupValues(select) {
      @Override
      public Query query(Query inner) {
        reads[0] |=
            Walks.outerColumns(inner).stream()
                .anyMatch(ref -> ref.type().isText() && from.has(ref.range()));
        return inner;
      }
    }.rewritten();
    return reads[0] ? new Staging(select, target, "grouping by text").overGroups(select) : null;
  }

  public static Select apply(Select select, UnaryOperator<Expr> fold) {
    Select.Grouping grouping = select.grouping();
    if (grouping == null) {
      return select;
    }
    UnaryOperator<Expr> folded =
        key -> {
          Expr value = Exprs.value(key);
          Expr form = value instanceof Expr.Literal ? value : fold.apply(value);
          return form.equals(value) ? key : form;
        };
    List<Expr> keys = Rewriter.map(grouping.keys(), folded);
    if (keys.equals(grouping.keys())) {
      return select;
    }
    Select explicit = select.withItems(List.copyOf(Stars.expand(select, "grouping by text")));
    return new GroupValues(explicit) {
      @Override
      Expr key(Expr key) {
        Expr form = folded.apply(key);
        // A value of the select around this one is the same in the whole group.
        if (form.equals(key) || select.from() == null || !Walks.reads(key, select.from())) {
          return key;
        }
        Expr spelling = AggregateFunction.ANY_SPELLING.call(key);
        return grouping.sets() == null
            ? spelling
            : Exprs.when(
                Exprs.predicate(
                    Operator.EQ, AggregateFunction.GROUPING.call(form), Exprs.integer(0)),
                spelling,
                null);
      }

      @Override
      Expr aggregate(Expr.Call call) {
        return call.is(AggregateFunction.GROUPING)
            ? call.withArgs(Rewriter.map(call.args(), folded))
            : call;
      }
    }.rewritten().withGrouping(new Select.Grouping(keys, grouping.sets()));
  }
}
