package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.CrossJoins;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.Compare;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a spec's {@code compare} block. */
final class CompareBinder {
  private final Range left;
  private final Range right;
  private final Place place;
  private final Problems problems;

  private CompareBinder(Join join, Place place, Problems problems) {
    this.left = join.sources().get(0).range();
    this.right = join.sources().get(1).range();
    this.place = place;
    this.problems = problems;
  }

  static Changes bind(
      Compare compare, Select select, @Nullable Pairing pairing, Place place, Problems problems) {
    From from = CrossJoins.withConditions(select, term -> true, false).from();
    if (!(from instanceof Join join)
        || join.sources().size() != 2
        || join.kind() == JoinType.OTHER) {
      throw place.invalid("compare needs a join of two inputs, of a type that Tenon knows");
    }
    for (From.Source source : join.sources()) {
      if (source.range().columns().isOpen()) {
        throw Stars.needsColumns(source.range(), "compare", place.span());
      }
    }
    CompareBinder binder = new CompareBinder(join, place, problems);
    List<Column> keys = binder.keys(pairing == null ? join.on() : pairing.anyPass());
    List<Column> agreed =
        pairing == null || pairing.passes().size() == 1 ? keys : binder.keys(pairing.everyPass());
    JoinType kind =
        join.on() == null ? JoinType.CROSS : join.kind().isAsof() ? JoinType.ASOF : JoinType.INNER;
    List<Item> shown =
        keys.stream()
            .map(
                key ->
                    new Item(
                        binder.left.ref(key), join.form().byPosition() ? Name.plain("row") : null))
            .toList();
    return new Changes(
        Join.of(kind, join.left(), join.right(), join.on()), shown, binder.cells(compare, agreed));
  }

  /** The first input's columns that the condition reads. */
  private List<Column> keys(@Nullable Expr condition) {
    return Walks.find(
            condition == null ? Exprs.TRUE : condition,
            part -> part instanceof Expr.ColumnRef ref && ref.range().equals(left))
        .stream()
        .map(ref -> ((Expr.ColumnRef) ref).column())
        .distinct()
        .toList();
  }

  private List<Changes.Cell> cells(Compare compare, List<Column> keys) {
    Set<Column> skipped = new HashSet<>(keys);
    for (int i = 0; i < compare.except().size(); i++) {
      String name = compare.except().get(i);
      if (left.columns().find(Name.of(name)) != null
          || right.columns().find(Name.of(name)) == null) {
        skipped.add(column(left, name, place.at("except").at(i)));
      }
    }
    Map<Column, String> tolerances = new HashMap<>();
    for (String name : compare.within().keySet()) {
      Place at = place.at("within").at(name);
      column(right, name, at);
      tolerances.put(column(left, name, at), name);
      if (keys.contains(column(left, name, at))) {
        problems.add(
            at.invalid(name + " is a key, and keys are not compared; put within on its match row"));
      }
    }
    List<Changes.Cell> cells = new ArrayList<>();
    for (Column column : left.columns().known()) {
      Column other = skipped.contains(column) ? null : InputScope.column(right, column.name());
      if (other != null) {
        String key = tolerances.get(column);
        Place at = key == null ? place : place.at("within").at(key);
        problems.attempt(
            at,
            Problems.Blocks.SQL,
            () ->
                cells.add(
                    Changes.Cell.of(
                        new Expr.ColumnRef(left, column, at.span()),
                        new Expr.ColumnRef(right, other, at.span()),
                        key == null ? null : compare.within().get(key))));
      }
    }
    return cells;
  }

  private static Column column(Range range, String name, Place at) {
    Column column = range.columns().find(Name.of(name));
    if (column == null) {
      throw at.locate(InputScope.of(range).missing(name));
    }
    return column;
  }
}
