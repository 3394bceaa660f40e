package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select.Grouping;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.SelectSyntax.Group;
import dev.tenon.compiler.syntax.SelectSyntax.GroupBy;
import dev.tenon.compiler.syntax.SelectSyntax.GroupKind;
import dev.tenon.compiler.syntax.SortSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the keys of GROUP BY and ORDER BY, which may name an output or give its position. */
final class KeyBinder {
  /** PostgreSQL's limit, and the highest that engines share. */
  private static final int MOST_SETS = 4096;

  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;
  private final List<SelectItem> items;
  private final @Nullable From from;

  /** The items that GROUP BY ALL stands for. */
  private final List<SelectItem> ungrouped = new ArrayList<>(0);

  private final Map<Expr, Integer> keyPlaces = new HashMap<>();
  private final Map<String, List<SelectItem>> byName = new HashMap<>();
  private boolean mayAggregate;

  /** The outputs up to the first whose place is not known, and why that is. */
  private @Nullable List<Item> placed;

  private String unplaced = "";

  KeyBinder(
      Binding binding, Scope scope, TermBinder terms, List<SelectItem> items, @Nullable From from) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
    this.items = items;
    this.from = from;
  }

  static Expr value(Expr key) {
    return key instanceof OutputRef ref ? ref.expr() : key;
  }

  List<SortKey> orderBy(List<SortSyntax> keys) {
    if (keys.isEmpty()) {
      return List.of();
    }
    List<SortKey> bound = new ArrayList<>(keys.size());
    for (SortSyntax key : keys) {
      Span at = key.key().at();
      if (key.key() instanceof Term.Star all && all.qualifier().isEmpty()) {
        for (int position = 1;
            position <= placed().size() + (unplaced.isEmpty() ? 0 : 1);
            position++) {
          bound.add(CallBinder.sortKey(binding, key, output(position, at)));
        }
      } else {
        Expr expr = sortKey(key.key());
        // A constant sorts nothing, and written back it could be read as a position.
        if (!(expr instanceof Expr.Literal)) {
          bound.add(CallBinder.sortKey(binding, key, expr));
        }
      }
    }
    return bound;
  }

  Expr sortKey(Term key) {
    scope.enter(Clause.ORDER);
    int position = position(key);
    if (position >= 0) {
      return output(position, key.at());
    }
    Expr named =
        key instanceof Term.Path path && path.parts().size() == 1
            ? output(binding.name(path.parts().get(0)), key.at())
            : null;
    return named != null ? named : terms.bind(key);
  }

  /** The whole number that the key is, or -1. */
  private static int position(Term key) {
    if (key instanceof Term.Constant constant
        && constant.kind() == Term.ConstantKind.NUMBER
        && constant.value().chars().allMatch(Character::isDigit)) {
      return constant.value().length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(constant.value());
    }
    return -1;
  }

  private List<Item> placed() {
    if (placed == null) {
      placed = new ArrayList<>(items.size());
      for (SelectItem item : items) {
        Range open = item instanceof Star star ? Stars.firstOpen(star, from) : null;
        if (open != null
            || (item instanceof Item macro
                && macro.name() == null
                && macro.expr() instanceof Verbatim)) {
          unplaced =
              open == null
                  ? "a position among outputs that Jinja writes"
                  : "a position among the unknown columns of " + open.table();
          break;
        }
        placed.addAll(item instanceof Star star ? Stars.known(star, from) : List.of((Item) item));
      }
    }
    return placed;
  }

  private Expr output(int position, Span at) {
    List<Item> outputs = placed();
    if (position >= 1 && position <= outputs.size()) {
      return new OutputRef(position, null, outputs.get(position - 1).expr(), at);
    }
    if (scope.lenient || (position >= 1 && !unplaced.isEmpty())) {
      return binding.keep(
          unplaced.isEmpty() ? "a position among outputs that Jinja writes" : unplaced, at);
    }
    throw Binding.invalid(
        "there is no output "
            + at.excerpt("at that position")
            + "; choose from 1 to "
            + outputs.size(),
        at);
  }

  /** The output of that name, or null. */
  private @Nullable Expr output(Name name, Span at) {
    Item found = null;
    for (SelectItem entry : candidates(name)) {
      Item item = entry instanceof Star star ? ofStar(star, name, at) : (Item) entry;
      if (item == null) {
        continue;
      }
      if (found == null || (found.name() == null && item.name() != null)) {
        found = item;
      } else if ((found.name() == null) == (item.name() == null)
          && !(item.expr() instanceof Expr.LooseColumn || found.expr() instanceof Expr.LooseColumn)
          && !Sameness.key(found.expr()).equals(Sameness.key(item.expr()))) {
        throw new TenonException(
            ErrorCode.AMBIGUOUS_COLUMN,
            "two outputs are called " + name + "; qualify it, or give its position",
            at);
      }
    }
    if (found == null || found.name() == null) {
      return found == null ? null : found.expr();
    }
    return new OutputRef(0, found.name(), found.expr(), at);
  }

  /** The items of that name, and then the stars. */
  private List<SelectItem> candidates(Name name) {
    if (byName.isEmpty()) {
      for (SelectItem item : items) {
        Name output = item instanceof Item single ? single.outputName() : null;
        if (output != null || item instanceof Star) {
          byName
              .computeIfAbsent(output == null ? "" : output.key(), key -> new ArrayList<>(1))
              .add(item);
        }
      }
    }
    List<SelectItem> found = new ArrayList<>(byName.getOrDefault(name.key(), List.of()));
    found.addAll(byName.getOrDefault("", List.of()));
    return found;
  }

  private static @Nullable Item ofStar(Star star, Name name, Span at) {
    for (Item item : star.replace()) {
      if (item.name() != null && item.name().matches(name)) {
        return item;
      }
    }
    Range range = star.range();
    Column column = range == null ? null : range.columns().find(name);
    return range == null || column == null || star.except().stream().anyMatch(name::matches)
        ? null
        : new Item(new Expr.ColumnRef(range, column, at), null);
  }

  /** Notes items that hold no aggregate which Tenon knows. */
  void noteUngrouped(List<SelectItem> more, boolean callsUnknown) {
    ungrouped.addAll(more);
    mayAggregate |= callsUnknown;
  }

  Grouping groupBy(GroupBy groupBy) {
    scope.enter(Clause.GROUP);
    List<Expr> keys = new ArrayList<>();
    if (groupBy.elements().isEmpty()) {
      return all(groupBy.at());
    }
    boolean plain = true;
    for (Group group : groupBy.elements()) {
      plain &= group.kind() == GroupKind.KEYS;
    }
    if (plain) {
      for (Group group : groupBy.elements()) {
        for (Term key : group.keys()) {
          keys.add(groupKey(key));
        }
      }
      scope.aggregates += keys.isEmpty() ? 1 : 0;
      return keys.isEmpty() && !binding.reads(QueryFeature.TOTAL_OF_NO_ROWS)
          ? new Grouping(keys, List.of(List.of()))
          : Grouping.by(keys);
    }
    List<List<Integer>> sets = List.of(List.of());
    for (Group group : groupBy.elements()) {
      sets = product(sets, sets(group, keys, groupBy.at()), groupBy.at());
    }
    return new Grouping(keys, sets);
  }

  private Grouping all(Span at) {
    List<Expr> keys = new ArrayList<>();
    for (SelectItem entry : ungrouped) {
      Range open = entry instanceof Star star ? Stars.firstOpen(star, from) : null;
      if (open != null) {
        keys.add(binding.keep("GROUP BY ALL without the columns of " + open.table(), at));
      }
      for (Item item :
          entry instanceof Star star ? Stars.known(star, from) : List.of((Item) entry)) {
        mayAggregate |= Walks.any(item.expr(), expr -> expr instanceof Verbatim);
        if (Walks.any(item.expr(), KeyBinder::isColumn)) {
          keys.add(noted(item.expr()));
        }
      }
    }
    if (mayAggregate) {
      keys.add(binding.keep("GROUP BY ALL over a function that Tenon does not know", at));
    } else if (keys.isEmpty() && scope.aggregates == 0) {
      keys.add(binding.keep("GROUP BY ALL over constants", at));
    }
    return Grouping.by(keys);
  }

  private static boolean isColumn(Expr expr) {
    return expr instanceof Expr.ColumnRef || expr instanceof Expr.LooseColumn;
  }

  private Expr groupKey(Term key) {
    int position = position(key);
    if (position > 0
        && binding.isBranch
        && items.stream()
            .limit(position)
            .anyMatch(item -> item instanceof Item one && one.isWrittenByJinja())) {
      return Verbatim.macro(Integer.toString(position), Verbatim.Role.POSITION, key.at());
    }
    if (position >= 0) {
      Expr output = output(position, key.at());
      if (!isColumn(value(output))
          && Walks.any(value(output), KeyBinder::isOwnAggregate)
          && !scope.lenient
          && !hasSubquery(value(output))) {
        throw Binding.invalid(
            "output " + position + " is an aggregate; group by the other outputs", key.at());
      }
      return noted(output);
    }
    if (key instanceof Term.Path path
        && path.parts().size() == 1
        && binding.reads(NameFeature.ALIASES_FIRST_IN_GROUP)) {
      // A column's own name is an alias too.
      Name name = binding.name(path.parts().get(0));
      if (scope.aliases.find(name) == null
          && candidates(name).stream().filter(Item.class::isInstance).count() == 1
          && output(name, key.at()) instanceof Expr.ColumnRef column) {
        return noted(column);
      }
    }
    scope.wholeKey = key instanceof Term.Path;
    Expr expr = terms.bind(key);
    scope.wholeKey = false;
    if (key instanceof Term.Path path && path.parts().size() == 1 && !isColumn(expr)) {
      Name name = binding.name(path.parts().get(0));
      OutputAliases.Alias alias = scope.aliases.find(name);
      if (alias != null && alias.expr().equals(expr)) {
        return new OutputRef(0, name, expr, key.at());
      }
    }
    return noted(expr);
  }

  private static boolean isOwnAggregate(Expr expr) {
    return expr instanceof Expr.Call call && call.isAggregate();
  }

  private static boolean hasSubquery(Expr expr) {
    return Walks.any(expr, Expr.Subquery.class::isInstance);
  }

  private Expr noted(Expr key) {
    if (value(key) instanceof Expr.ColumnRef ref) {
      scope.aliases.noteGrouped(ref.column().name());
    } else if (value(key) instanceof Expr.LooseColumn loose) {
      scope.aliases.noteGrouped(loose.name());
    }
    return key;
  }

  /** The grouping sets of one element, as places in {@code keys}, to which it adds its own. */
  private List<List<Integer>> sets(Group group, List<Expr> keys, Span at) {
    if (group.kind() == GroupKind.KEYS) {
      return List.of(group.keys().stream().map(key -> placeOf(groupKey(key), keys)).toList());
    }
    List<List<Integer>> parts = new ArrayList<>();
    group.inner().forEach(inner -> parts.addAll(sets(inner, keys, at)));
    if (group.kind() == GroupKind.SETS) {
      return parts;
    }
    List<List<Integer>> sets = new ArrayList<>(List.of(List.of()));
    for (List<Integer> part : parts) {
      if (group.kind() == GroupKind.CUBE) {
        sets = product(sets, List.of(part, List.of()), at);
      } else {
        sets.add(0, union(sets.get(0), part));
        requireFew(sets.size(), at);
      }
    }
    return sets;
  }

  private int placeOf(Expr key, List<Expr> keys) {
    Integer earlier = keyPlaces.putIfAbsent(Sameness.key(key), keys.size());
    if (earlier != null) {
      return earlier;
    }
    keys.add(key);
    return keys.size() - 1;
  }

  private static List<List<Integer>> product(
      List<List<Integer>> left, List<List<Integer>> right, Span at) {
    requireFew((long) left.size() * right.size(), at);
    List<List<Integer>> sets = new ArrayList<>();
    for (List<Integer> one : left) {
      right.forEach(other -> sets.add(union(one, other)));
    }
    return sets;
  }

  private static List<Integer> union(List<Integer> one, List<Integer> other) {
    Set<Integer> both = new LinkedHashSet<>(one);
    both.addAll(other);
    return List.copyOf(both);
  }

  private static void requireFew(long sets, Span at) {
    if (sets > MOST_SETS) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "this makes more than "
              + MOST_SETS
              + " grouping sets; list the ones needed in GROUPING SETS",
          at);
    }
  }
}
