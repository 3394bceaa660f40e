package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.specbind.Picked.Claim;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.Output;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the entries of an {@code output}, {@code select} or {@code expressions} list. */
final class OutputList {
  private final From from;
  private final InputScope scope;
  private final KeyMerge keys;
  private final Problems problems;
  private final Problems.Blocks withoutSchema;
  private final List<List<Picked>> entries = new ArrayList<>();
  private final Map<Integer, Rest> rests = new HashMap<>(0);
  private final Set<Range> starred = new HashSet<>();
  private boolean failed;

  private record Rest(Output entry, Place place) {}

  OutputList(From from, KeyMerge keys, Problems problems, Problems.Blocks withoutSchema) {
    this.from = from;
    this.scope = InputScope.of(from);
    this.keys = keys;
    this.problems = problems;
    this.withoutSchema = withoutSchema;
  }

  /** Adds a whole list, which stands for every column if it is empty. */
  void addAll(List<Output> outputs, Place place) {
    if (outputs.isEmpty()) {
      add(Output.of("*"), place);
    }
    for (int i = 0; i < outputs.size(); i++) {
      add(outputs.get(i), place.at(i));
    }
  }

  void add(Output entry, Place place) {
    if (entry.rest() && entry.isStar()) {
      rests.put(entries.size(), new Rest(entry, place));
      entries.add(List.of());
    } else {
      entries.add(attempt(entry, place, List.of()));
    }
  }

  private List<Picked> attempt(Output entry, Place place, List<Picked> named) {
    List<Picked> picked =
        problems.attempt(
            place,
            withoutSchema,
            () -> entry.isStar() ? star(entry, place, named) : column(entry, place));
    failed |= picked == null;
    return picked == null ? List.of() : picked;
  }

  /** Adds a calculated column that keeps its name whatever else wants it. */
  void addNamed(Expr value, String name, Place place) {
    entries.add(
        List.of(new Picked(new Item(value, Name.plain(name)), null, null, Claim.RENAMED, place)));
  }

  /** Adds what one piece of SQL gave; null if it could not be bound. */
  void addSql(@Nullable List<SelectItem> items, boolean fromStar, Place place) {
    failed |= items == null;
    List<Picked> picked = new ArrayList<>();
    for (SelectItem item : items == null ? List.<SelectItem>of() : items) {
      if (item instanceof Star star) {
        addStar(star, place, picked);
      } else {
        picked.add(sqlItem((Item) item, fromStar, place));
      }
    }
    entries.add(picked);
  }

  private void addStar(Star star, Place place, List<Picked> picked) {
    starred.addAll(Stars.ranges(star, from));
    boolean whole = !star.except().isEmpty() || !star.replace().isEmpty();
    if (star.range() == null
        && Stars.firstOpen(star, from) != null
        && (whole || from.hasJoin(join -> join.form().mergesKeys()))) {
      picked.add(new Picked(star, null, null, Claim.STARRED, place));
      return;
    }
    for (Range range : Stars.ranges(star, from)) {
      Star own = new Star(range, star.except(), star.replace(), star.at());
      if (range.columns().isOpen()) {
        picked.add(new Picked(own, range, null, Claim.STARRED, place));
      } else {
        Stars.known(own, from)
            .forEach(
                item ->
                    picked.add(new Picked(item, range, item.outputName(), Claim.STARRED, place)));
      }
    }
  }

  private static Picked sqlItem(Item item, boolean fromStar, Place place) {
    Expr value = item.expr() instanceof Expr.Cast cast ? cast.arg() : item.expr();
    KeyPath.Found path = KeyPath.in(KeyMerge.firstKey(value));
    if (path == null) {
      Claim claim = fromStar ? Claim.STARRED : item.name() == null ? Claim.UNNAMED : Claim.RENAMED;
      return new Picked(item, null, null, claim, place);
    }
    Name column = path.path().column();
    boolean ownName =
        item.name() == null || (Exprs.is(value, Operator.MERGED_KEY) && column.equals(item.name()));
    Name name = item.name() != null ? item.name() : path.path().name();
    return new Picked(
        new Item(item.expr(), name),
        path.column() instanceof Expr.ColumnRef ref ? ref.range() : null,
        path.parts().isEmpty() ? column : null,
        fromStar ? Claim.STARRED : ownName ? Claim.LISTED : Claim.RENAMED,
        place);
  }

  private List<Picked> column(Output entry, Place place) {
    boolean hasStarOption =
        entry.prefix() != null
            || entry.rest()
            || !(entry.except().isEmpty() && entry.rename().isEmpty() && entry.retype().isEmpty());
    if (hasStarOption) {
      throw place.invalid(
          "except, prefix, rename, retype and rest belong to a star such as in1.*; for one column"
              + " use as or type");
    }
    Expr value = keys.unqualified(entry.column());
    value = value != null ? value : scope.find(entry.column(), place.at("column").span());
    if (value == null && entry.optional()) {
      return List.of();
    }
    if (value == null) {
      throw (entry.isBare() ? place : place.at("column")).locate(scope.missing(entry.column()));
    }
    Name name = entry.as() == null ? null : newName(entry.as(), place.at("as"));
    Picked picked = sqlItem(new Item(value, name), entry.optional() && name == null, place);
    if (entry.type() == null) {
      return List.of(picked);
    }
    Expr converted = SpecTypes.converted(value, entry.type(), place.at("type"), entry.orNull());
    return List.of(picked.with(new Item(converted, ((Item) picked.item()).name())));
  }

  private static Name newName(String written, Place place) {
    if (written.isEmpty()) {
      throw place.invalid("a column's name cannot be empty; give one, or remove the key");
    }
    return Name.of(written);
  }

  private List<Picked> star(Output entry, Place place, List<Picked> named) {
    if (entry.as() != null || entry.type() != null) {
      throw place.invalid("as and type belong to one column; for a star use rename or retype");
    }
    List<Range> ranges = scope.starred(entry.column());
    if (isBareExcept(entry)
        && ranges.size() > 1
        && ranges.stream().anyMatch(range -> range.columns().isOpen())) {
      // Which input has the columns is the engine's to find.
      Star star =
          new Star(null, entry.except().stream().map(Name::of).toList(), List.of(), place.span());
      starred.addAll(ranges);
      return List.of(new Picked(star, null, null, Claim.STARRED, place));
    }
    StarChanges changes = new StarChanges(entry, ranges, scope, place);
    List<Picked> picked = new ArrayList<>();
    Span at = place.span();
    for (Range range : ranges) {
      if (!entry.rest()) {
        starred.add(range);
      } else if (starred.contains(range)) {
        continue;
      }
      if (range.columns().isOpen()) {
        picked.add(symbolic(range, entry, changes, named, place));
        continue;
      }
      Set<String> taken = namedIn(range, named);
      for (Column column : range.columns().known()) {
        if (!changes.drops(range, column.name())
            && (taken.isEmpty() || !taken.contains(column.name().text()))) {
          picked.add(starColumn(new Expr.ColumnRef(range, column, at), entry, changes, place));
        }
      }
    }
    return picked;
  }

  private boolean isBareExcept(Output entry) {
    return !entry.except().isEmpty()
        && entry.withExcept(List.of()).isBare()
        && keys.isEmpty()
        && entry.except().stream().allMatch(name -> scope.split(name).range() == null);
  }

  private static Set<String> namedIn(Range range, List<Picked> named) {
    Set<String> names = new HashSet<>(0);
    for (Picked each : named) {
      if (each.source() != null && range.equals(each.owner())) {
        names.add(each.source().text());
      }
    }
    return names;
  }

  private static Picked starColumn(
      Expr.ColumnRef ref, Output entry, StarChanges changes, Place place) {
    Name own = ref.column().name();
    Name renamed = changes.newName(ref.range(), own);

    String prefix = entry.prefix();
    Name name =
        renamed != null
            ? renamed
            : prefix != null ? new Name(prefix + own.text(), own.exact()) : own;
    Claim claim = renamed != null ? Claim.RENAMED : prefix != null ? Claim.PREFIXED : Claim.STARRED;
    return new Picked(new Item(changes.converted(ref), name), ref.range(), own, claim, place);
  }

  private static Picked symbolic(
      Range range, Output entry, StarChanges changes, List<Picked> named, Place place) {
    if (entry.prefix() != null || changes.renames(range)) {
      throw Stars.needsColumns(range, "renaming a star's columns", place.span());
    }
    Set<Name> except = new LinkedHashSet<>(changes.dropped(range));
    for (Picked each : named) {
      if (each.source() != null && each.owner() == null) {
        throw Stars.needsColumns(range, "rest beside a column with no alias", place.span());
      }
      if (each.source() != null && range.equals(each.owner())) {
        except.add(each.source());
      }
    }
    Star star = new Star(range, List.copyOf(except), changes.conversions(range), place.span());
    return new Picked(star, range, null, Claim.STARRED, place);
  }

  /** The select list, with unique names; a bare star if the list has a problem. */
  List<SelectItem> items(OutputNames names, Place place) {
    if (!rests.isEmpty()) {
      List<Picked> named = all().stream().filter(each -> !starred.contains(each.owner())).toList();
      rests.forEach((at, rest) -> entries.set(at, attempt(rest.entry, rest.place, named)));
    }
    List<Picked> picked = keys.apply(all());
    if (picked.isEmpty() && !failed) {
      problems.add(place.invalid("this list leaves no column; keep at least one"));
    }
    List<SelectItem> items =
        problems.attempt(place, withoutSchema, () -> names.apply(picked, from, problems));
    return failed || items == null || items.isEmpty() ? List.of(Star.of(null)) : items;
  }

  private List<Picked> all() {
    List<Picked> all = new ArrayList<>();
    entries.forEach(all::addAll);
    return all;
  }
}
