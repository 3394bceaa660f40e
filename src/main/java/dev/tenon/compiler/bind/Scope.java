package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.SqlSyntax;
import dev.tenon.compiler.syntax.WindowSyntax;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names of one select. Its inputs are numbered from left to right, so each side of any join is
 * one run of them.
 */
final class Scope {
  /**
   * What a name without a qualifier may be: a column of one input, or a key that a join has merged.
   *
   * @param end the place after the last input that it stands for
   */
  record Owner(FromItem first, int end, @Nullable Expr merged) {}

  final OuterScope surroundings;
  final OutputAliases aliases = new OutputAliases();
  List<WindowSyntax.Named> windows = List.of();

  /** The keys of each {@code USING (...) AS alias}. */
  final Map<String, List<SelectItem.Item>> keysByAlias = new HashMap<>(0);

  Clause clause = Clause.FROM;

  /** In a join's condition, the place of the join's first input. */
  int first;

  /** Whether the name being bound is a whole key of GROUP BY. */
  boolean wholeKey;

  /** Whether text that was not read may supply any name. */
  boolean lenient;

  /** Whether a NATURAL join has merged columns that are not known. */
  boolean mergedUnknown;

  /** How many aggregates and windows have been bound, and how many aggregates are open. */
  int aggregates;

  int windowCalls;
  int openAggregates;
  int openWindows;

  /** How many calls have been bound that may be aggregates, for all that Tenon knows. */
  int unknownCalls;

  /** The pseudocolumns that have been bound here. */
  final Set<Pseudocolumn> pseudocolumns = EnumSet.noneOf(Pseudocolumn.class);

  /** Whether the select has CONNECT BY, and whether it has a KEEP with OVER. */
  boolean isHierarchy;

  boolean keepsInWindow;

  /** A star that leaves out all of its columns. */
  @Nullable Span emptyStar;

  /** Stands for a join whose rows the plan cannot state. */
  @Nullable Verbatim unreadJoin;

  /** How many names have been bound here, and how many of those could not be placed. */
  int reads;

  int looseNames;

  /** The place of the first input that has been read since this was last set. */
  int firstRead;

  private final List<FromItem> inputs = new ArrayList<>();
  private final Map<String, FromItem> byAlias = new HashMap<>();
  private Map<String, List<Owner>> byColumn = Map.of();

  /** How many inputs are in byColumn, which a query that qualifies every name never needs. */
  private int indexed;

  private @Nullable List<Range> open;
  private int openStart;

  Scope(OuterScope surroundings) {
    this.surroundings = surroundings;
  }

  void enter(Clause next) {
    clause = next;
    first = 0;
    openAggregates = 0;
    openWindows = 0;
  }

  int size() {
    return inputs.size();
  }

  List<FromItem> inputs() {
    return inputs;
  }

  @Nullable FromItem input(Name alias) {
    return byAlias.get(alias.key());
  }

  void add(FromItem input) {
    Range range = input.range;
    if (inputs.size() >= Limits.INPUTS) {
      throw SqlSyntax.tooManyInputs(range.at());
    }
    if (byAlias.putIfAbsent(range.alias().key(), input) != null && !lenient) {
      throw new TenonException(
          ErrorCode.DUPLICATE_NAME,
          "two inputs are called " + range.alias() + "; give one of them another alias",
          range.at());
    }
    input.place = inputs.size();
    inputs.add(input);
    open = null;
  }

  void removeLast() {
    FromItem last = inputs.remove(inputs.size() - 1);
    last.visible = false;
    byAlias.remove(last.range.alias().key());
    indexed = Math.min(indexed, inputs.size());
    open = null;
  }

  void hideFrom(int place) {
    for (FromItem input : inputs.subList(place, inputs.size())) {
      input.visible = false;
    }
    open = null;
  }

  void mergeUnknown(boolean merges) {
    mergedUnknown |= merges;
    open = null;
  }

  /** The ranges that have a column of that name, or may have. */
  List<Range> mayOwn(Name name) {
    List<Range> ranges = new ArrayList<>(open(0));
    for (Owner owner : owners(name)) {
      if (owner.first.visible && !owner.first.isOpen()) {
        ranges.add(owner.first.range);
      }
    }
    return ranges;
  }

  void noteRead(FromItem input) {
    reads++;
    firstRead = Math.min(firstRead, input.place);
  }

  /** The one known column of that name among a run of inputs, or null. */
  @Nullable Owner owner(Name name, int start, int end, Span at) {
    Owner found = null;
    List<Owner> owners = owners(name);
    for (int i = 0; i < owners.size(); i++) {
      Owner owner = owners.get(i);
      if (owner.first.visible && owner.first.place >= start && owner.end <= end) {
        if (found != null && !lenient) {
          throw ambiguous(name, found.first.range, owner.first.range, at);
        }
        found = owner;
      }
    }
    return found;
  }

  @Nullable Owner firstOwner(Name name, int start) {
    return owners(name).stream()
        .filter(owner -> owner.first.visible && owner.first.place >= start)
        .findFirst()
        .orElse(null);
  }

  private static TenonException ambiguous(Name name, Range one, Range other, Span at) {
    return new TenonException(
        ErrorCode.AMBIGUOUS_COLUMN,
        "both %s and %s have a column %s; write %s.%s or %s.%s"
            .formatted(one, other, name, one, name, other, name),
        at);
  }

  private List<Owner> owners(Name name) {
    if (byColumn.isEmpty()) {
      int columns = 0;
      for (FromItem input : inputs) {
        columns += input.range.columns().known().size();
      }
      byColumn = new HashMap<>(2 * columns);
    }
    for (; indexed < inputs.size(); indexed++) {
      FromItem input = inputs.get(indexed);
      Owner owner = new Owner(input, indexed + 1, null);
      List<Owner> alone = List.of(owner);
      for (Column column : input.range.columns().known()) {
        String key = column.name().key();
        List<Owner> earlier = byColumn.putIfAbsent(key, alone);
        if (earlier != null && earlier.get(earlier.size() - 1).first != input) {
          List<Owner> several = earlier.size() == 1 ? new ArrayList<>(earlier) : earlier;
          several.add(owner);
          byColumn.put(key, several);
        }
      }
    }
    return byColumn.getOrDefault(name.key(), List.of());
  }

  /** Makes one column of those of that name in the inputs from {@code start} on. */
  void merge(Name name, int start, Expr key) {
    List<Owner> rest = new ArrayList<>();
    for (Owner owner : owners(name)) {
      if (owner.first.place < start) {
        rest.add(owner);
      }
    }
    rest.add(new Owner(inputs.get(start), inputs.size(), key));
    byColumn.put(name.key(), rest);
  }

  /** The ranges from that place on that may have columns besides the known ones. */
  List<Range> open(int start) {
    if (open == null || openStart != start) {
      open = open(start, inputs.size());
      openStart = start;
    }
    return open;
  }

  List<Range> open(int start, int end) {
    List<Range> ranges = new ArrayList<>(0);
    for (int i = start; i < end; i++) {
      FromItem input = inputs.get(i);
      if (input.visible && (input.isOpen() || mergedUnknown)) {
        ranges.add(input.range);
      }
    }
    return ranges;
  }

  List<Range> visible() {
    return inputs.stream().filter(input -> input.visible).map(input -> input.range).toList();
  }
}
