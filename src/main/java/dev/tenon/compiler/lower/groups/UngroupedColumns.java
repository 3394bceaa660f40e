package dev.tenon.compiler.lower.groups;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryRules.Ungrouped;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Says which value is meant where the source lets a grouped select read a column that is no key.
 *
 * <pre>{@code
 *    SELECT t.id, t.title FROM teams t ... GROUP BY t.id
 * => SELECT t.id, t.title FROM teams t ... GROUP BY t.id, t.title
 * }</pre>
 */
public final class UngroupedColumns implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select written, TargetContext target, CteScope scope) {
    Select.Grouping grouping = written.grouping();
    Ungrouped rule = target.source().queries().ungrouped();
    if (grouping == null
        || rule == Ungrouped.NONE
        || target.isHome()
        || !grouping.keys().stream().allMatch(UngroupedColumns::isPlaced)) {
      return null;
    }
    Select select =
        written.withItems(
            List.copyOf(Stars.expand(written, target.purpose("a star beside GROUP BY"))));
    List<Expr> keys = Rewriter.map(grouping.keys(), Exprs::value);
    Map<Expr, Expr> columns = new LinkedHashMap<>();
    Map<Expr, Call> extremes = new LinkedHashMap<>();
    new GroupValues(select) {
      @Override
      Expr aggregate(Call call) {
        if (call.is(AggregateFunction.MIN) || call.is(AggregateFunction.MAX)) {
          extremes.putIfAbsent(Sameness.key(call), call);
        }
        return call;
      }

      @Override
      Expr ungrouped(Expr column) {
        if (keys.stream().noneMatch(key -> mayBe(key, column))
            && (rule != Ungrouped.BY_PRIMARY_KEY
                || keys.stream().anyMatch(key -> sharesTable(key, column)))) {
          columns.putIfAbsent(Sameness.key(column), column);
        }
        return column;
      }
    }.rewritten();
    if (columns.isEmpty()) {
      return null;
    }
    if (rule == Ungrouped.BY_PRIMARY_KEY) {
      return select.withGrouping(grouping.with(List.copyOf(columns.values())));
    }
    Staging staging = new Staging(select, target, "a column that is not grouped");
    Window order =
        rule == Ungrouped.EXTREME_ROW && extremes.size() == 1
            ? extremeFirst(keys, extremes.values().iterator().next())
            : null;
    Select chosen =
        new GroupValues(select) {
          @Override
          Expr ungrouped(Expr column) {
            return !columns.containsKey(Sameness.key(column))
                ? column
                : AggregateFunction.ANY_VALUE.call(
                    order == null
                        ? column
                        : staging.helper(
                            WindowFunction.FIRST_VALUE.call(column).over(order), "at_extreme"));
          }
        }.rewritten();
    return order == null ? chosen : staging.overRows(chosen);
  }

  private static Window extremeFirst(List<Expr> keys, Call extreme) {
    Expr filter = extreme.modifiers().filter();
    Expr value = filter == null ? extreme.arg(0) : Exprs.when(filter, extreme.arg(0), null);
    return new Window(
        keys, List.of(new SortKey(value, extreme.is(AggregateFunction.MAX), false)), null);
  }

  /** Whether an output that repeats the key is sure to be recognized. */
  private static boolean isPlaced(Expr key) {
    return key instanceof OutputRef
        || (key instanceof LooseColumn loose
            ? !loose.mayBeAlias()
            : !Walks.any(
                key,
                inner ->
                    inner instanceof Subquery
                        || inner instanceof Verbatim
                        || (inner instanceof LooseColumn name && name.mayBeAlias())));
  }

  /** With no schema, a name with no qualifier may be any column of that name. */
  private static boolean mayBe(Expr key, Expr column) {
    Name name = new Item(column, null).column().name();
    return Walks.any(
        key,
        inner ->
            inner instanceof LooseColumn loose
                ? loose.name().matches(name)
                : column instanceof LooseColumn
                    && inner instanceof ColumnRef ref
                    && ref.column().name().matches(name));
  }

  private static boolean sharesTable(Expr key, Expr column) {
    return key instanceof LooseColumn
        || (key instanceof ColumnRef ref
            && (!(column instanceof ColumnRef other) || other.range() == ref.range()));
  }
}
