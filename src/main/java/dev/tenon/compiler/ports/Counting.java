package dev.tenon.compiler.ports;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The small pieces that queries about row counts are made of. */
public final class Counting {
  private Counting() {}

  public static Item item(Expr expr, String name) {
    return new Item(expr, Name.plain(name));
  }

  /** The values as the columns k1, k2 and so on, in a list that can be added to. */
  public static List<SelectItem> keyItems(List<Expr> keys) {
    List<SelectItem> items = new ArrayList<>();
    for (Expr key : keys) {
      items.add(item(key, "k" + (items.size() + 1)));
    }
    return items;
  }

  public static Source derived(String alias, Query query) {
    return Source.derived(Name.plain(alias), query);
  }

  public static Expr column(Source source, String name) {
    return source
        .range()
        .ref(Objects.requireNonNull(source.range().columns().find(Name.plain(name))));
  }

  public static List<Expr> firstColumns(Source source, int count) {
    List<Expr> columns = new ArrayList<>();
    for (int place = 0; place < count; place++) {
      columns.add(source.range().ref(place));
    }
    return columns;
  }

  /** A select that gives one row, however many it reads. */
  public static Select totals(From from, SelectItem... items) {
    return Select.of(List.of(items), from).withGrouping(Select.Grouping.ALL_ROWS);
  }

  /** One row with the column {@code n}: how many rows the select reads and keeps. */
  public static Select count(Select rows) {
    return rows.withItems(List.of(item(countRows(), "n"))).withGrouping(Select.Grouping.ALL_ROWS);
  }

  public static Expr countRows() {
    return AggregateFunction.COUNT_ROWS.call();
  }

  /** A sum that is 0 over no rows. Engines give sums their own types, so it is cast back. */
  public static Expr sum(Expr value) {
    SqlType type = value.type().isFloat() ? SqlType.DOUBLE : SqlType.BIGINT;
    return Expr.Cast.of(orZero(AggregateFunction.SUM.call(value)), type);
  }

  /** A maximum that is 0 over no rows. */
  public static Expr max(Expr value) {
    return orZero(AggregateFunction.MAX.call(value));
  }

  private static Expr orZero(Expr value) {
    return Exprs.coalesce(value, Exprs.integer(0));
  }

  public static Expr arithmetic(Operator op, Expr left, Expr right) {
    return new Expr.Operation(
        op, List.of(left, right), left.type().commonWith(right.type()), left.at());
  }

  public static Expr compare(Expr value, Operator op, long number) {
    return Exprs.predicate(op, value, Exprs.integer(number));
  }

  /** Whether any of the values is NULL. */
  public static Expr anyNull(List<Expr> values) {
    return Exprs.or(values.stream().map(Exprs::isNull).toList());
  }
}
