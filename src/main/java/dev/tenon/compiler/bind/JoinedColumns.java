package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JoinRules.UsingOrder;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;

/** The columns that a bare star gives, where USING and NATURAL merge some and move others. */
final class JoinedColumns {
  private JoinedColumns() {}

  static Expr merged(JoinType kind, Expr left, Expr right) {
    return switch (kind) {
      case RIGHT -> right;
      case FULL -> Exprs.mergedKey(left, right);
      default -> left;
    };
  }

  /** The known columns, in the dialect's order. */
  static List<Item> of(From from, DialectModel dialect) {
    if (!(from instanceof Join join)) {
      Range range = ((From.Source) from).range();
      List<Item> items = new ArrayList<>();
      for (Column column : range.columns().known()) {
        items.add(new Item(range.ref(column), null));
      }
      return items;
    }
    List<Item> left = of(join.left(), dialect);
    List<Item> right = of(join.right(), dialect);
    List<Name> keys = join.form().using();
    UsingOrder order = dialect.joins().usingOrder();
    if (join.kind().isFilter()) {
      boolean keysFirst = order == UsingOrder.KEYS_FIRST;
      return keysFirst ? keysFirst(left, keys) : left;
    }
    boolean swapped =
        order == UsingOrder.PRESERVED_SIDE_FIRST
            && join.kind() == JoinType.RIGHT
            && join.form().mergesKeys();
    List<Item> first = swapped ? right : left;
    List<Item> second = swapped ? left : right;
    for (Name key : keys) {
      int one = placeOf(first, key);
      int other = placeOf(second, key);
      if (one >= 0 && other >= 0) {
        Item kept = first.get(one);
        Expr partner = second.remove(other).expr();
        Expr value = swapped ? kept.expr() : merged(join.kind(), kept.expr(), partner);
        Item bare = new Item(value, null);
        Name name = kept.column().name();
        first.set(one, name.equals(bare.outputName()) ? bare : new Item(value, name));
      }
    }
    if (!keys.isEmpty() && order != UsingOrder.IN_PLACE) {
      first = keysFirst(first, order == UsingOrder.KEYS_FIRST ? keys : inOrderOf(first, keys));
    }
    first.addAll(second);
    return first;
  }

  private static List<Name> inOrderOf(List<Item> items, List<Name> keys) {
    List<Name> sorted = new ArrayList<>(keys);
    sorted.sort((one, other) -> Integer.compare(placeOf(items, one), placeOf(items, other)));
    return sorted;
  }

  /** Moves the keys to the front, in their order. */
  static List<Item> keysFirst(List<Item> items, List<Name> keys) {
    for (int i = keys.size() - 1; i >= 0; i--) {
      int place = placeOf(items, keys.get(i));
      if (place > 0) {
        items.add(0, items.remove(place));
      }
    }
    return items;
  }

  static int placeOf(List<Item> items, Name name) {
    for (int i = 0; i < items.size(); i++) {
      Name output = items.get(i).outputName();
      if (output != null && output.matches(name)) {
        return i;
      }
    }
    return -1;
  }
}
