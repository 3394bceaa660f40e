package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each range's columns lie among the fields of a FROM clause. */
final class Layout {
  /** The columns of one range, one for each of its fields. */
  record Part(int offset, Columns columns) {
    /** The column's field in the whole layout, or -1. */
    @SuppressWarnings("ReferenceEquality") // Two columns of a subquery may be equal.
    int find(Column column) {
      List<Column> all = columns.known();
      Column named = columns.find(column.name());
      int found = -1;
      for (int i = 0; named != null && i < all.size(); i++) {
        if (all.get(i) == column) {
          return offset + i;
        }
        found = found < 0 && all.get(i) == named ? offset + i : found;
      }
      return found;
    }

    /** The fields that stand for unlisted columns. */
    List<Integer> rest() {
      return columns.findAll(Name.plain(Built.REST)).stream().map(this::find).toList();
    }
  }

  private final Map<Range, Part> parts = new LinkedHashMap<>();

  static Layout of(Range range, List<String> names) {
    List<Column> known = range.columns().known();
    boolean byPosition =
        known.size() == names.size() && range.hidden().isEmpty() && !names.contains(Built.REST);
    List<Column> columns = known;
    if (!byPosition) {
      columns = new ArrayList<>(names.size());
      Map<String, Integer> seen = new HashMap<>();
      for (String text : names) {
        Name name = Name.plain(text);
        List<Column> alike = range.columns().findAll(name);
        int nth = seen.merge(name.key(), 1, Integer::sum) - 1;
        columns.add(nth < alike.size() ? alike.get(nth) : new Column(name, SqlType.UNKNOWN));
      }
    }
    Layout layout = new Layout();
    layout.parts.put(range, new Part(0, Columns.of(columns)));
    return layout;
  }

  @Nullable Part part(Range range) {
    return parts.get(range);
  }

  /** Every field that stands for unlisted columns. */
  List<Integer> rest() {
    return parts.values().stream().flatMap(part -> part.rest().stream()).toList();
  }

  /** Adds the right side of a join, whose fields start at {@code offset}. */
  void append(Layout right, int offset) {
    right.parts.forEach(
        (range, part) -> parts.put(range, new Part(offset + part.offset(), part.columns())));
  }

  void remove(Layout right) {
    parts.keySet().removeAll(right.parts.keySet());
  }
}
