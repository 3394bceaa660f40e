package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.CrossJoins;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Naming;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes one column of same-named equality keys. The earliest input's key takes the merged value,
 * and stars then leave the later inputs' keys out.
 */
final class KeyMerge {
  static final KeyMerge NONE = new KeyMerge();

  private final List<Group> groups = new ArrayList<>();

  private static final class Group {
    final Expr.ColumnRef home;
    final Set<Range> others = new HashSet<>();
    Expr value;

    Group(Expr.ColumnRef home) {
      this.home = home;
      this.value = home;
    }

    Name name() {
      return home.column().name();
    }

    boolean has(Range range, Name column) {
      return name().matches(column) && (home.range().equals(range) || others.contains(range));
    }
  }

  private KeyMerge() {}

  static KeyMerge of(Select select, Naming naming) {
    if (naming.keys() == null
        || naming.keys() == Naming.Keys.KEEP
        || naming.shape() == Naming.Shape.NESTED) {
      return NONE;
    }
    Deque<Join> steps = new ArrayDeque<>();
    From from = CrossJoins.withConditions(select, term -> true, false).from();
    for (; from instanceof Join join; from = join.left()) {
      boolean apart = join.kind() == JoinType.FULL && naming.keys() != Naming.Keys.MERGE;
      if (!apart && !join.kind().isFilter() && join.kind() != JoinType.OTHER) {
        steps.push(join);
      }
    }
    KeyMerge merge = new KeyMerge();
    steps.forEach(join -> Exprs.conjuncts(join.on()).forEach(term -> merge.add(join, term)));
    return merge;
  }

  private void add(Join join, Expr term) {
    if (!(term instanceof Expr.Operation equality && equality.op().isEquality())) {
      return;
    }
    Expr.ColumnRef one = column(equality.arg(0));
    Expr.ColumnRef other = column(equality.arg(1));
    if (one == null
        || other == null
        || !one.column().name().matches(other.column().name())
        || join.right().has(one.range()) == join.right().has(other.range())) {
      return;
    }
    Expr.ColumnRef left = join.right().has(one.range()) ? other : one;
    Expr.ColumnRef right = join.right().has(one.range()) ? one : other;
    Group group = group(left.range(), left.column().name());
    if (group == null) {
      group = new Group(left);
      groups.add(group);
    }
    if (group.others.add(right.range()) && join.kind().keepsRight()) {
      group.value = join.kind() == JoinType.FULL ? Exprs.mergedKey(group.value, right) : right;
    }
  }

  private static Expr.@Nullable ColumnRef column(Expr key) {
    return firstKey(MatchRows.key(key).value()) instanceof Expr.ColumnRef ref ? ref : null;
  }

  /** The earliest input's key in the column that USING made; any other value as it is. */
  static Expr firstKey(Expr value) {
    return Exprs.is(value, Operator.MERGED_KEY) ? ((Expr.Operation) value).arg(0) : value;
  }

  private @Nullable Group group(Range range, Name column) {
    return groups.stream().filter(group -> group.has(range, column)).findFirst().orElse(null);
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  /** The key that a name with no alias stands for, or null. */
  @Nullable Expr unqualified(String written) {
    for (Group group : groups) {
      if (group.name().matches(Name.of(written))) {
        return group.home;
      }
    }
    return null;
  }

  List<Picked> apply(List<Picked> outputs) {
    List<Picked> merged = outputs;
    for (Group group : groups) {
      if (merged.stream().anyMatch(each -> isHome(each, group))) {
        List<Picked> next = new ArrayList<>();
        merged.forEach(each -> merge(each, group, next));
        merged = next;
      }
    }
    return merged;
  }

  private static boolean isHome(Picked output, Group group) {
    return group.home.range().equals(output.owner()) && gives(output, group.name());
  }

  private static boolean gives(Picked output, Name column) {
    return output.item() instanceof Star star
        ? star.except().stream().noneMatch(column::matches)
        : output.source() != null && output.source().matches(column);
  }

  private static void merge(Picked output, Group group, List<Picked> merged) {
    boolean fromStar =
        output.claim() == Picked.Claim.STARRED || output.claim() == Picked.Claim.PREFIXED;
    if (isHome(output, group) && !group.value.equals(group.home)) {
      merged.add(output.with(withValue(output.item(), group)));
    } else if (!fromStar
        || !group.others.contains(output.owner())
        || !gives(output, group.name())) {
      merged.add(output);
    } else if (output.item() instanceof Star star) {
      List<Name> except = new ArrayList<>(star.except());
      except.add(group.name());
      List<Item> replace = star.replace().stream().filter(each -> !isKey(each, group)).toList();
      merged.add(output.with(new Star(star.range(), except, replace, star.at())));
    }
  }

  private static boolean isKey(Item item, Group group) {
    return item.name() != null && item.name().matches(group.name());
  }

  private static SelectItem withValue(SelectItem item, Group group) {
    if (item instanceof Star star) {
      List<Item> replace = new ArrayList<>(star.replace());
      if (replace.stream().noneMatch(each -> isKey(each, group))) {
        replace.add(new Item(group.home, group.name()));
      }
      replace.replaceAll(each -> isKey(each, group) ? (Item) withValue(each, group) : each);
      return new Star(star.range(), star.except(), replace, star.at());
    }
    Item single = (Item) item;
    Expr value =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return firstKey(expr) instanceof Expr.ColumnRef ref
                    && ref.range().equals(group.home.range())
                    && ref.column().name().matches(group.name())
                ? group.value
                : super.expr(expr);
          }
        }.expr(single.expr());
    return new Item(value, single.outputName());
  }
}
