package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.spec.Input;
import dev.tenon.spec.Place;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Numbers an input's rows, for a join by position or a lookup. */
final class RowOrder {
  private RowOrder() {}

  /** Whether the order can be taken before {@code select}, which may rename its columns. */
  static boolean fits(BoundInput raw, Input input) {
    Columns columns = raw.range().columns();
    return !columns.isOpen()
        && input.orderBy().stream()
            .allMatch(
                key -> key.column().startsWith(".") || columns.find(Name.of(key.column())) != null);
  }

  static BoundInput numbered(
      BoundInput input, Input written, Numbering numbering, Place place, Problems problems) {
    if (input.rowNumber() != null) {
      return input;
    }
    Range range = input.range();
    if (written.orderBy().isEmpty() && numbering == Numbering.OWN_ORDER) {
      String why =
          written.source() instanceof Source.File
              ? "the file %s has its order only in a run, and as a table it has none"
              : "%s has no row order";
      problems.add(
          place
              .at("order_by")
              .error(
                  ErrorCode.UNSTABLE_ROWS,
                  why.formatted(range.table())
                      + "; a lookup or a join by position needs order_by on this input"),
          Blocks.SQL);
      return unordered(input);
    }
    List<SortKey> keys = new ArrayList<>();
    Set<Column> used = new HashSet<>();
    for (int i = 0; i < written.orderBy().size(); i++) {
      Input.Order key = written.orderBy().get(i);
      Place at = place.at("order_by").at(i);
      Expr value =
          problems.attempt(
              at, Blocks.PORTS, () -> InputScope.of(range).value(key.column(), at.span()));
      if (value != null && (!(value instanceof Expr.ColumnRef ref) || used.add(ref.column()))) {
        keys.add(new SortKey(value, key.descending(), false));
      }
    }
    if (range.columns().isOpen() && numbering == Numbering.OWN_ORDER) {
      String purpose = "breaking ties in order_by";
      problems.add(place.locate(Stars.needsColumns(range, purpose, place.span())), Blocks.SQL);
    }
    // Rows that tie would otherwise be numbered differently in each port.
    for (Column column : range.columns().known()) {
      if (used.add(column)) {
        keys.add(SortKey.of(sortable(range.ref(column))));
      }
    }
    return over(input, keys);
  }

  /** Few engines order nested values or shapes, and all order their text. */
  private static Expr sortable(Expr value) {
    boolean unordered = value.type().kind() == SqlType.Kind.JSON || value.type().isSpatial();
    return unordered ? Expr.Cast.of(value, SqlType.VARCHAR) : value;
  }

  /** A stand-in that has the right columns, and whose SQL is never written. */
  static BoundInput unordered(BoundInput input) {
    return over(input, List.of());
  }

  /** Numbers the rows 1, 2, 3, ... by hidden columns that order them, perhaps with gaps. */
  static BoundInput byHidden(BoundInput input) {
    return over(
        input,
        input.range().hidden().stream().map(name -> SortKey.of(input.hidden(name))).toList());
  }

  private static BoundInput over(BoundInput input, List<SortKey> keys) {
    Expr.Modifiers window = Expr.Modifiers.NONE.withOver(new Window(List.of(), keys, null));
    BoundInput numbered =
        input.numbered(input.everyColumn(), WindowFunction.ROW_NUMBER.call().withModifiers(window));
    return new BoundInput(
        numbered.source(), numbered.rowNumber(), null, new BoundInput.Sorted(input.source(), keys));
  }
}
