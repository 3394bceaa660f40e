package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For an engine whose limit fails if two outputs share a name. The first rows in no order are found
 * by ROWNUM; else each later output of a name gets a number.
 *
 * <pre>{@code
 *    SELECT t.id, u.id FROM t, u ORDER BY t.k LIMIT 5
 * => SELECT t.id, u.id AS id_2 FROM t, u ORDER BY t.k LIMIT 5
 * }</pre>
 */
public final class NamesUnderLimit implements SelectRewrite {
  private static final Expr ROWNUM = Expr.Spelled.of(Template.parse("ROWNUM"), SqlType.BIGINT);

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    Select.Limit limit = select.limit();
    if (limit == null
        || !target.has(Workaround.LIMIT_NEEDS_UNIQUE_NAMES)
        || !mayRepeatNames(select)) {
      return null;
    }
    Select unlimited = select.withLimit(null);
    if (target.has(SyntaxFeature.ROWNUM)
        && limit.count() != null
        && limit.offset() == 0
        && unlimited.withWhere(null).isBare()
        && Windows.calls(select).isEmpty()) {
      return unlimited.filtered(Exprs.predicate(Operator.LE, ROWNUM, Exprs.integer(limit.count())));
    }
    if (target.isAsWritten() && select.columns().isOpen()) {
      return null;
    }
    List<Item> outputs = Stars.expand(select, target.purpose("a limit over a join"));
    FreshNames names = new FreshNames();
    List<Boolean> isFirst =
        outputs.stream()
            .map(item -> item.outputName() == null || names.reserve(item.column().name()))
            .toList();
    List<SelectItem> items = new ArrayList<>();
    for (Item item : outputs) {
      items.add(
          isFirst.get(items.size())
              ? item
              : new Item(item.expr(), names.take(item.column().name().text())));
    }
    return select.withItems(items);
  }

  private static boolean mayRepeatNames(Select select) {
    FreshNames names = new FreshNames();
    Columns columns = select.columns();
    return (columns.isOpen()
            && select.from() instanceof Join
            && select.items().stream()
                .anyMatch(item -> item instanceof SelectItem.Star star && star.range() == null))
        || columns.known().stream()
            .anyMatch(
                column -> !column.name().equals(Item.UNNAMED) && !names.reserve(column.name()));
  }
}
