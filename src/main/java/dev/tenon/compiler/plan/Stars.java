package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns stars into the columns that they stand for. */
public final class Stars {
  private Stars() {}

  /** The ranges whose columns the star gives. */
  public static List<Range> ranges(Star star, @Nullable From from) {
    if (star.range() != null) {
      return List.of(star.range());
    }
    return from == null ? List.of() : from.visibleRanges();
  }

  /** The first of the star's ranges whose columns are not all known, or null. */
  public static @Nullable Range firstOpen(Star star, @Nullable From from) {
    for (Range range : ranges(star, from)) {
      if (range.columns().isOpen()) {
        return range;
      }
    }
    return null;
  }

  /** Those of the star's columns that are known. */
  public static List<Item> known(Star star, @Nullable From from) {
    ArrayList<Item> items = new ArrayList<>();
    for (Range range : ranges(star, from)) {
      Columns columns = range.columns();
      items.ensureCapacity(items.size() + columns.known().size());
      Set<Column> excluded = new HashSet<>();
      star.except().forEach(name -> excluded.add(columns.find(name)));
      for (Column column : columns.known()) {
        if (excluded.isEmpty() || !excluded.contains(column)) {
          items.add(replacement(star, new Expr.ColumnRef(range, column, star.at())));
        }
      }
    }
    return items;
  }

  private static Item replacement(Star star, Expr.ColumnRef ref) {
    for (int i = 0; i < star.replace().size(); i++) {
      Item item = star.replace().get(i);
      if (item.name() != null && item.name().matches(ref.column().name())) {
        return item;
      }
    }
    return new Item(ref, null);
  }

  /**
   * The select list with no star left.
   *
   * @param purpose what needs the columns, as the subject of a sentence: "FULL JOIN on h2"
   */
  public static List<Item> expand(Select select, String purpose) {
    List<Item> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      if (item instanceof Item single) {
        items.add(single);
      } else if (item instanceof Star star) {
        items.addAll(expand(star, select.from(), purpose));
      }
    }
    return items;
  }

  /** All of the star's columns, or an error that names the table whose columns are missing. */
  public static List<Item> expand(Star star, @Nullable From from, String purpose) {
    Range open = firstOpen(star, from);
    if (open != null) {
      throw needsColumns(open, purpose, star.at());
    }
    return known(star, from);
  }

  /** The error for something that cannot be done without the range's column list. */
  public static TenonException needsColumns(Range range, String purpose, Span at) {
    return new TenonException(
            ErrorCode.NEEDS_SCHEMA,
            purpose
                + " needs the columns of "
                + range.table()
                + "; give them in a schema, or under columns in a spec",
            at.or(range.at()))
        .fixedBy(Setting.SCHEMA.any());
  }
}
