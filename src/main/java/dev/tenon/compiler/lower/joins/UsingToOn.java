package dev.tenon.compiler.lower.joins;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.JoinRules.UsingOrder;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.values.SourceCollation;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes USING and NATURAL as ON, since engines disagree on the merged key and on its place under a
 * star. They stay where the columns are not known, if the target reads them as the source does.
 *
 * <pre>{@code
 *    SELECT k FROM a FULL JOIN b USING (k)
 * => SELECT COALESCE(a.k, b.k) AS k FROM a FULL JOIN b ON a.k = b.k
 * }</pre>
 */
public final class UsingToOn implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    From from = select.from();
    if (from == null || !from.hasJoin(join -> join.form().mergesKeys())) {
      return null;
    }
    boolean bareStar = select.items().stream().anyMatch(UsingToOn::isBareStar);
    boolean needed = bareStar || from.hasJoin(Join::hasUnplacedKeys);
    boolean possible = !from.hasJoin(join -> !canKeep(join, bareStar, target));
    boolean keep =
        possible
            && (needed || (target.isAsWritten() && target.has(JoinFeature.QUALIFIED_USING_KEYS)));
    if (keep) {
      boolean done = !from.hasJoin(join -> join.form().mergesKeys() && join.on() != null);
      return done ? null : select.withFrom(respell(from, true));
    }
    if (!needed) {
      return select.withFrom(respell(from, false));
    }
    Join join = Objects.requireNonNull(Trees.first(from, each -> each.form().mergesKeys()));
    Select explicit = Trees.isRoot(select, join) ? starsBySide(select, join, target) : null;
    if (explicit == null) {
      throw PlanErrors.unplacedKeys(
          join, target.purpose(join.form().natural() ? "NATURAL JOIN" : "USING"));
    }
    return explicit.withFrom(respell(from, false));
  }

  private static boolean isBareStar(SelectItem item) {
    return item instanceof Star star && star.range() == null;
  }

  private static boolean canKeep(Join join, boolean bareStar, TargetContext target) {
    boolean rewritten =
        (join.kind().isFilter() && !FilterJoins.isNative(join, target))
            || (join.kind().isAsof() && !target.isAsWritten())
            || OuterJoinToUnion.isNeeded(join, target);
    if (rewritten || !join.form().mergesKeys() || target.isAsWritten()) {
      return !rewritten;
    }
    if (join.form().natural() && join.kind().isFilter()) {
      return false; // Spark has both words, but does not take them together.
    }
    UsingOrder ours = sourceOrder(target);
    UsingOrder theirs = target.dialect().joins().usingOrder();
    return target.has(join.form().natural() ? JoinFeature.NATURAL : JoinFeature.USING)
        && (target.has(JoinFeature.QUALIFIED_USING_KEYS) || bareStar)
        && !target.changesTextEquality()
        && !(join.on() != null && SourceCollation.dropsBlanks(join.on()))
        && (!bareStar || join.kind().isFilter() || ours == theirs || agree(join, ours, theirs));
  }

  /**
   * Both orders that put keys first give the same columns for one key, unless the join is RIGHT.
   */
  private static boolean agree(Join join, UsingOrder one, UsingOrder other) {
    return one != UsingOrder.IN_PLACE
        && other != UsingOrder.IN_PLACE
        && join.form().using().size() == 1
        && join.kind() != JoinType.RIGHT;
  }

  private static UsingOrder sourceOrder(TargetContext target) {
    DialectModel home = target.plan().home();
    return home == null ? UsingOrder.KEYS_FIRST : home.joins().usingOrder();
  }

  /** Leaves each join either its USING or its ON. */
  private static From respell(From from, boolean asUsing) {
    if (!(from instanceof Join join)) {
      return from;
    }
    Join rebuilt = join.withSides(respell(join.left(), asUsing), respell(join.right(), asUsing));
    if (!join.form().mergesKeys()) {
      return rebuilt;
    }
    return asUsing ? rebuilt.withOn(null) : rebuilt.withForm(Join.Form.PLAIN);
  }

  /** For one join of two sources, a bare star as the keys and each side's other columns. */
  private static @Nullable Select starsBySide(Select select, Join join, TargetContext target) {
    if (join.on() == null
        || !(join.left() instanceof Source left)
        || !(join.right() instanceof Source right)) {
      return null;
    }
    if (join.kind().isFilter()) {
      return select;
    }
    UsingOrder order = sourceOrder(target);
    if (order == UsingOrder.PRESERVED_SIDE_FIRST && !agree(join, order, UsingOrder.KEYS_FIRST)) {
      return null;
    }
    List<Name> names = join.form().using();
    List<Item> keys = new ArrayList<>();
    for (Operation key : JoinTerms.of(join).keys()) {
      Expr merged =
          join.kind() == JoinType.FULL
              ? Exprs.mergedKey(key.arg(0), key.arg(1))
              : key.arg(join.kind() == JoinType.RIGHT ? 1 : 0);
      keys.add(new Item(merged, names.get(keys.size())));
    }
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      if (!(item instanceof Star star) || star.range() != null) {
        items.add(item);
        continue;
      }
      if (!star.except().isEmpty() || !star.replace().isEmpty()) {
        return null;
      }
      if (order == UsingOrder.IN_PLACE) {
        items.add(
            new Star(
                left.range(), List.of(), join.kind().keepsRight() ? keys : List.of(), star.at()));
      } else {
        items.addAll(keys);
        items.add(new Star(left.range(), names, List.of(), star.at()));
      }
      items.add(new Star(right.range(), names, List.of(), star.at()));
    }
    return select.withItems(items);
  }
}
