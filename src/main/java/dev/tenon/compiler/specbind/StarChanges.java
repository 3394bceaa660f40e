package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.spec.Output;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A star's {@code except}, {@code rename} and {@code retype}, with their columns found. */
final class StarChanges {
  private final Map<Target, Expr.ColumnRef> dropped = new LinkedHashMap<>();
  private final Map<Target, Name> renamed = new HashMap<>();
  private final Map<Target, SelectItem.Item> retyped = new LinkedHashMap<>();
  private final List<Range> ranges;
  private final InputScope scope;
  private final boolean optional;

  private record Target(Range range, String column) {
    static Target of(Expr.ColumnRef ref) {
      return new Target(ref.range(), ref.column().name().text());
    }
  }

  StarChanges(Output entry, List<Range> ranges, InputScope scope, Place place) {
    this.ranges = ranges;
    this.scope = scope;
    this.optional = entry.optional();
    for (int i = 0; i < entry.except().size(); i++) {
      columns(entry.except().get(i), place.at("except").at(i))
          .forEach(ref -> dropped.put(Target.of(ref), ref));
    }
    for (Map.Entry<String, String> change : entry.rename().entrySet()) {
      Place at = place.at("rename").at(change.getKey());
      if (change.getValue().isEmpty()) {
        throw at.invalid("a column's name cannot be empty; give one, or remove the entry");
      }
      columns(change.getKey(), at)
          .forEach(ref -> renamed.put(Target.of(ref), Name.of(change.getValue())));
    }
    for (Map.Entry<String, String> change : entry.retype().entrySet()) {
      Place at = place.at("retype").at(change.getKey());
      SpecTypes.parse(change.getValue(), at); // A wrong type is an error even for a missing column.
      for (Expr.ColumnRef ref : columns(change.getKey(), at)) {
        Expr value = SpecTypes.converted(ref, change.getValue(), at, entry.orNull());
        retyped.put(Target.of(ref), new SelectItem.Item(value, ref.column().name()));
      }
    }
  }

  /** The star's columns of that name: one for each of its inputs that has one. */
  private List<Expr.ColumnRef> columns(String written, Place place) {
    InputScope.Qualified name = scope.split(written);
    List<Range> owners = name.range() == null ? ranges : List.of(name.range());
    List<Expr.ColumnRef> found = new ArrayList<>();
    for (Range range : owners) {
      Column column = InputScope.column(range, Name.of(written));
      column = column != null ? column : InputScope.column(range, Name.of(name.rest()));
      if (column == null && range.columns().isOpen()) {
        if (owners.size() > 1) {
          throw Stars.needsColumns(range, "finding " + written + " under *", place.span());
        }
        column = new Column(Name.of(name.rest()), SqlType.UNKNOWN);
      }
      if (column != null && ranges.contains(range)) {
        found.add(new Expr.ColumnRef(range, column, place.span()));
      }
    }
    if (found.isEmpty() && !optional) {
      throw place.locate(new InputScope(ranges, List.of()).missing(written));
    }
    return found;
  }

  boolean drops(Range range, Name column) {
    return !dropped.isEmpty() && dropped.containsKey(new Target(range, column.text()));
  }

  @Nullable Name newName(Range range, Name column) {
    return renamed.isEmpty() ? null : renamed.get(new Target(range, column.text()));
  }

  /** The column in its new type, if it has one. */
  Expr converted(Expr.ColumnRef ref) {
    SelectItem.Item item = retyped.isEmpty() ? null : retyped.get(Target.of(ref));
    return item == null ? ref : item.expr();
  }

  boolean renames(Range range) {
    return renamed.keySet().stream().anyMatch(target -> target.range.equals(range));
  }

  List<Name> dropped(Range range) {
    return dropped.values().stream()
        .filter(ref -> ref.range().equals(range))
        .map(ref -> ref.column().name())
        .toList();
  }

  /** The retyped columns, as a symbolic star replaces them. */
  List<SelectItem.Item> conversions(Range range) {
    List<SelectItem.Item> items = new ArrayList<>();
    retyped.forEach(
        (target, item) -> {
          if (target.range.equals(range) && !dropped.containsKey(target)) {
            items.add(item);
          }
        });
    return items;
  }
}
