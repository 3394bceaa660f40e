package dev.tenon.compiler.plan;

import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.SelectItem.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads and changes what a query gives at one place, in each select of a set operation. */
public final class OutputValues {
  private OutputValues() {}

  /** None for a select whose columns are not known. */
  public static List<Expr> at(Query query, int place) {
    List<Expr> values = new ArrayList<>();
    map(
        query,
        place,
        value -> {
          values.add(value);
          return value;
        });
    return values;
  }

  @SuppressWarnings("ReferenceEquality") // The same value means that nothing changed.
  public static Query map(Query query, int place, UnaryOperator<Expr> change) {
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), map(with.body(), place, change));
    }
    if (query instanceof SetOperation set) {
      return set.withOperands(Rewriter.map(set.operands(), operand -> map(operand, place, change)));
    }
    if (!(query instanceof Select select) || select.columns().isOpen()) {
      return query;
    }
    List<SelectItem> items = new ArrayList<>(Stars.expand(select, "a set operation"));
    Item item = (Item) items.get(place);
    Expr value = change.apply(item.expr());
    items.set(place, new Item(value, item.outputName()));
    return value == item.expr() ? select : select.withItems(items);
  }
}
