package dev.tenon.verify;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.reference.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares rows with a file that another tool wrote, which may spell the same values otherwise. */
final class OtherToolOutput {
  private OtherToolOutput() {}

  static Difference compare(Rows ours, Rows theirs) {
    Rows arranged = inOurOrder(ours.columns(), theirs);
    boolean isText = theirs.columns().stream().anyMatch(column -> column.form() != null);
    return Difference.between(ours, arranged, (value, column) -> meaning(value, column, isText));
  }

  /** Their rows with the columns in our order; as they are if the names are not the same. */
  private static Rows inOurOrder(List<Column> ours, Rows theirs) {
    List<Column> unused = new ArrayList<>(theirs.columns());
    List<Integer> places = new ArrayList<>();
    for (Column column : ours) {
      Column same = Columns.of(unused).find(column.name());
      if (same == null) {
        return theirs;
      }
      unused.remove(same);
      places.add(theirs.columns().indexOf(same));
    }
    if (!unused.isEmpty()) {
      return theirs;
    }
    return new Rows(
        places.stream().map(theirs.columns()::get).toList(),
        theirs.rows().stream()
            .map(row -> places.stream().<@Nullable Object>map(row::get).toList())
            .toList());
  }

  /** In a column of numbers, 1.50 is 1.5. A text file cannot tell empty text from NULL. */
  private static @Nullable Object meaning(@Nullable Object value, Column column, boolean isText) {
    SqlType type = column.type();
    if (value == null || (isText && value.equals(""))) {
      return null;
    }
    if (type.isText()) {
      return Cells.comparable(Cells.text(value), type);
    }
    if (value instanceof String text && (type.isNumber() || type.equals(SqlType.BOOLEAN))) {
      try {
        return Cells.comparable(
            Scalars.parse(text, type.isInteger() ? SqlType.DECIMAL : type), type);
      } catch (IllegalArgumentException notOfThatType) {
        return text;
      }
    }
    return Cells.comparable(value, type);
  }
}
