package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the columns of a star that the target cannot write, and keeps every other star.
 *
 * <pre>{@code
 *    SELECT * EXCEPT (k) FROM t
 * => SELECT x, y FROM t
 * }</pre>
 */
public final class StarsToColumns implements SelectRewrite {
  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    List<SelectItem> items = select.items();
    for (int i = 0; i < items.size(); i++) {
      List<? extends SelectItem> replacement =
          items.get(i) instanceof Star star ? lower(star, select, target) : null;
      if (replacement != null) {
        List<SelectItem> changed = new ArrayList<>(items);
        changed.remove(i);
        changed.addAll(i, replacement);
        if (changed.isEmpty()) {
          throw new TenonException(
              ErrorCode.INVALID_QUERY, "no column is left to select", select.at());
        }
        return select.withItems(changed);
      }
    }
    return null;
  }

  private static @Nullable List<? extends SelectItem> lower(
      Star star, Select select, TargetContext target) {
    From from = select.from();
    Range range = star.range();
    boolean hides =
        Stars.ranges(star, from).stream().anyMatch(each -> !omitted(star, each).isEmpty());
    boolean plain = star.except().isEmpty() && star.replace().isEmpty();
    boolean renamed =
        target.has(Workaround.NESTED_JOIN_RENAMES)
            && from instanceof Join join
            && join.hasBrackets()
            && !join.hasJoin(Join::hasUnplacedKeys);
    if (renamed && Stars.firstOpen(star, from) == null) {
      return Stars.known(star, from);
    }
    if (plain && !hides) {
      boolean crowded =
          range == null && select.items().size() > 1 && !target.has(QueryFeature.STAR_AMONG_ITEMS);
      boolean merges = from != null && from.hasJoin(Join::hasUnplacedKeys);
      return crowded && !merges ? byRange(star, from, "") : null;
    }
    String purpose = target.purpose(star.replace().isEmpty() ? "* EXCEPT" : "* REPLACE");
    if (Stars.firstOpen(star, from) == null && (hides || !target.isAsWritten())) {
      return Stars.known(star, from);
    }
    if (hides && range == null) {
      return byRange(star, from, purpose);
    }
    boolean excepts = hides || !star.except().isEmpty();
    boolean canExcept =
        !target.dialect().queries().starExcept().isEmpty()
            && (range == null || target.has(QueryFeature.QUALIFIED_STAR_EXCEPT));
    if ((excepts && !canExcept)
        || (!star.replace().isEmpty() && !target.has(QueryFeature.STAR_REPLACE))) {
      return Stars.expand(star, from, purpose);
    }
    if (range == null || !hides) {
      return null;
    }
    List<Name> except = new ArrayList<>(star.except());
    except.addAll(omitted(star, range));
    return List.of(new Star(range, except, star.replace(), star.at()));
  }

  /** The hidden columns that the star does not yet leave out. */
  private static List<Name> omitted(Star star, Range range) {
    return range.hidden().isEmpty()
        ? List.of()
        : range.hidden().stream().filter(name -> !star.except().contains(name)).toList();
  }

  /** The select with a star for each range in place of a bare one, so that sources can be added. */
  public static Select byRange(Select select, String purpose) {
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      if (item instanceof Star star && star.range() == null) {
        items.addAll(byRange(star, select.from(), purpose));
      } else {
        items.add(item);
      }
    }
    return select.withItems(items);
  }

  private static List<? extends SelectItem> byRange(
      Star star, @Nullable From from, String purpose) {
    Join merging = Trees.first(from, join -> join.hasUnplacedKeys() && !join.kind().isFilter());
    if (merging != null) {
      throw PlanErrors.unplacedKeys(merging, purpose);
    }
    List<Range> ranges = Stars.ranges(star, from);
    if (ranges.size() > 1 && !(star.except().isEmpty() && star.replace().isEmpty())) {
      return Stars.expand(star, from, purpose);
    }
    return ranges.stream()
        .map(range -> new Star(range, star.except(), star.replace(), star.at()))
        .toList();
  }

  /** The select with columns in place of the stars over that part of its FROM clause. */
  public static Select expanding(Select select, From part, String purpose) {
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : byRange(select, purpose).items()) {
      if (item instanceof Star star && star.range() != null && part.has(star.range())) {
        items.addAll(Stars.expand(star, null, purpose));
      } else {
        items.add(item);
      }
    }
    return select.withItems(items);
  }
}
