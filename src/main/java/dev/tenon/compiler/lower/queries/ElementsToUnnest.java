package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Moves the one array that a select list spreads over rows into FROM.
 *
 * <pre>
 * SELECT id, EXPLODE(tags) AS tag FROM t
 * SELECT id, elements.tag FROM t CROSS JOIN UNNEST(tags) AS elements (tag)
 * </pre>
 */
public final class ElementsToUnnest implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    int place = placeOfArray(select);
    if (place < 0
        || target.isAsWritten()
        || select.grouping() != null
        || select.qualify() != null
        || select.items().stream().filter(ElementsToUnnest::dependsOnRows).count() > 1) {
      return null;
    }
    Call call = (Call) ((Item) select.items().get(place)).expr();
    Name alias = target.freshName("element");
    Range range = new Range(alias, Columns.of(List.of(new Column(alias, call.type()))));
    Source elements = new Source(range, new Relation.Unnest(call.arg(0), null));
    Select listed = StarsToColumns.byRange(select, target.purpose("an array in the select list"));
    Select moved =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return expr.equals(call) ? range.ref(0) : super.expr(expr);
          }
        }.clauses(listed);
    return moved.withFrom(
        select.from() == null ? elements : Join.of(JoinType.CROSS, select.from(), elements, null));
  }

  private static int placeOfArray(Select select) {
    for (int i = 0; i < select.items().size(); i++) {
      if (select.items().get(i) instanceof Item item
          && item.expr() instanceof Call call
          && call.is(NestedFunction.EACH_ELEMENT)) {
        return i;
      }
    }
    return -1;
  }

  /** A second array would be read in step with the first, and a window before either. */
  private static boolean dependsOnRows(SelectItem entry) {
    return entry instanceof Item item
        && Walks.any(
            item.expr(),
            expr ->
                expr instanceof Call call
                    && (call.is(NestedFunction.EACH_ELEMENT)
                        || !call.isStable()
                        || call.modifiers().over() != null));
  }
}
