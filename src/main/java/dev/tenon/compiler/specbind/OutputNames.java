package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.specbind.Picked.Claim;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Naming;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each output a name of its own, ignoring case, and puts the outputs in their shape.
 *
 * @param talendRecords whether two records are called left and right, and not by their aliases
 * @param markers for an input that an outer join may pad, a column that is NULL only in padding
 */
record OutputNames(Naming naming, boolean talendRecords, Map<Range, Expr> markers) {
  static final OutputNames PLAIN = new OutputNames(Naming.DEFAULT, false, Map.of());

  List<SelectItem> apply(List<Picked> outputs, From from, Problems problems) {
    List<Range> ranges = from.visibleRanges();
    if (naming.shape() == Naming.Shape.NESTED && from instanceof Join) {
      return PLAIN.unique(records(outputs, ranges, problems), ranges.get(0), problems);
    }
    if (naming.rightPrefix() == null && naming.prefixWhen() != Naming.PrefixWhen.ALWAYS) {
      return unique(outputs, ranges.get(0), problems);
    }
    List<Picked> prefixed = new ArrayList<>(outputs.size());
    for (Picked output : outputs) {
      requireColumns(output, ranges);
      prefixed.add(withConstantPrefix(output, ranges.get(0)));
    }
    return unique(prefixed, ranges.get(0), problems);
  }

  /** A prefix that the spec asks for cannot be put on columns that are not known. */
  private void requireColumns(Picked output, List<Range> ranges) {
    boolean always = naming.prefixWhen() == Naming.PrefixWhen.ALWAYS;
    if (ranges.size() < 2) {
      return;
    }
    if (output.item() instanceof Star star && !(always && ranges.get(0).equals(star.range()))) {
      throw Stars.needsColumns(firstOpen(star, ranges), "the prefix on right columns", star.at());
    }
    if (always && output.claim() == Claim.LISTED && output.owner() == null) {
      Expr value = ((Item) output.item()).expr();
      for (Expr loose : Walks.find(value, Expr.LooseColumn.class::isInstance)) {
        throw PlanErrors.unplaced(loose, "the prefix on right columns");
      }
    }
  }

  private static Range firstOpen(Star star, List<Range> ranges) {
    return star.range() != null
        ? star.range()
        : ranges.stream().filter(range -> range.columns().isOpen()).findFirst().orElseThrow();
  }

  private Picked withConstantPrefix(Picked output, Range first) {
    Range owner = output.owner();
    if (naming.prefixWhen() != Naming.PrefixWhen.ALWAYS
        || owner == null
        || owner.equals(first)
        || (output.claim() != Claim.LISTED && output.claim() != Claim.STARRED)) {
      return output;
    }
    Item item = (Item) output.item();
    String prefix = Objects.requireNonNullElse(naming.rightPrefix(), owner + "_");
    return output.with(new Item(item.expr(), prefixed(prefix, nameOf(item))));
  }

  private static Name prefixed(String prefix, Name name) {
    return new Name(prefix + name.text(), name.exact());
  }

  private static Name nameOf(Item item) {
    return Objects.requireNonNullElse(item.outputName(), Item.UNNAMED);
  }

  /**
   * A name that the spec gives is kept wherever it stands. Of the rest, the first to want a name
   * has it, and the others make one that no output wants.
   */
  @SuppressWarnings("ReferenceEquality") // Two outputs may be alike, and only one holds the name.
  private List<SelectItem> unique(List<Picked> outputs, Range first, Problems problems) {
    Map<String, Picked> holders = new HashMap<>(outputs.size() * 2);
    Set<String> contested = new HashSet<>(0);
    for (Picked output : outputs) {
      if (output.item() instanceof Item item && output.claim() != Claim.UNNAMED) {
        String key = nameOf(item).key();
        Picked holder = holders.putIfAbsent(key, output);
        if (holder != null && output.isExplicit()) {
          if (holder.isExplicit() || !contested.add(key)) {
            problems.add(clash(output, nameOf(item)));
          }
          holders.put(key, output.claim() == Claim.RENAMED ? output : holder);
        }
      }
    }
    List<SelectItem> items = new ArrayList<>(outputs.size());
    for (Picked output : outputs) {
      if (output.item() instanceof Item item && !isUnnamedText(item)) {
        Name name = nameOf(item);
        boolean holds = holders.get(name.key()) == output;
        items.add(named(item.expr(), holds ? name : freeName(output, name, first, holders)));
      } else {
        items.add(output.item());
      }
    }
    return items;
  }

  private static boolean isUnnamedText(Item item) {
    return item.name() == null && item.expr() instanceof Verbatim;
  }

  private static TenonException clash(Picked output, Name name) {
    return output
        .place()
        .error(ErrorCode.DUPLICATE_NAME, "two outputs are named " + name + "; rename one with as");
  }

  private Name freeName(Picked output, Name wanted, Range first, Map<String, Picked> holders) {
    Range owner = output.owner();
    String right = naming.rightPrefix();
    Name name = wanted;
    for (int number = 2; holders.putIfAbsent(name.key(), output) != null; number++) {
      if (owner == null || number > 3) {
        Name stem = owner == null ? wanted : prefixed(prefix(owner, first, right), wanted);
        name = new Name(stem.text() + "_" + number, wanted.exact());
      } else {
        name = prefixed(prefix(owner, first, right), name);
      }
    }
    return name;
  }

  private static String prefix(Range owner, Range first, @Nullable String right) {
    return right == null || right.isEmpty() || owner.equals(first) ? owner + "_" : right;
  }

  /** An item with an alias only where the value does not have that name by itself. */
  static Item named(Expr value, Name name) {
    Name own =
        value instanceof Expr.ColumnRef ref
            ? ref.column().name()
            : value instanceof Expr.LooseColumn loose ? loose.name() : null;
    return new Item(value, name.equals(own) ? null : name);
  }

  /** The key that a full join merges is of neither input alone. */
  private static @Nullable Range recordOf(Picked output) {
    return Exprs.is(((Item) output.item()).expr(), Operator.MERGED_KEY) ? null : output.owner();
  }

  /** One record for each input that gives a column. Calculations follow them. */
  private List<Picked> records(List<Picked> outputs, List<Range> ranges, Problems problems) {
    for (Picked output : outputs) {
      if (output.item() instanceof Star star) {
        throw Stars.needsColumns(firstOpen(star, ranges), "the nested shape", star.at());
      }
      if (output.item() instanceof Item item && item.expr() instanceof Expr.LooseColumn loose) {
        throw PlanErrors.unplaced(loose, "the nested shape");
      }
    }
    List<Picked> shaped = new ArrayList<>();
    for (Range range : ranges) {
      List<Picked> own = outputs.stream().filter(each -> range.equals(recordOf(each))).toList();
      if (own.isEmpty()) {
        continue;
      }
      List<Item> fields =
          PLAIN.unique(own, range, problems).stream().map(Item.class::cast).toList();
      Expr record =
          Nested.record(
              fields.stream().map(OutputNames::nameOf).toList(),
              fields.stream().map(Item::expr).toList(),
              own.get(0).place().span());
      Expr marker = markers.get(range);
      if (marker != null) {
        record = Exprs.when(Exprs.predicate(Operator.IS_NOT_NULL, marker), record, null);
      }
      Name name =
          talendRecords
              ? Name.plain(range.equals(ranges.get(0)) ? "left" : "right")
              : range.alias();
      shaped.add(new Picked(new Item(record, name), null, null, Claim.RENAMED, own.get(0).place()));
    }
    outputs.stream().filter(each -> recordOf(each) == null).forEach(shaped::add);
    return shaped;
  }
}
