package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Place;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lines up the inputs of a {@code union}. */
final class Unions {
  private Unions() {}

  /**
   * {@code order} names hidden columns that put the first part's rows first, if parts are numbered.
   */
  record Aligned(Query query, Columns columns, List<Name> order) {}

  /** One column of the result: each part's value for it, or null where the part has none. */
  private static final class Slot {
    final List<Expr.@Nullable ColumnRef> values;
    Column column;

    Slot(Column column, int parts) {
      this.column = column;
      this.values = new ArrayList<>(Collections.nCopies(parts, null));
    }
  }

  static Aligned align(List<BoundInput> parts, Source.Align align, Place place) {
    Map<String, Slot> slots = new LinkedHashMap<>();
    for (int part = 0; part < parts.size(); part++) {
      Range range = parts.get(part).range();
      if (range.columns().isOpen()) {
        throw place.at(part).locate(Stars.needsColumns(range, "a union", range.at()));
      }
      List<Column> columns = range.columns().known();
      for (int i = 0; i < columns.size(); i++) {
        Column column = columns.get(i);
        String key = align == Source.Align.POSITION ? "#" + i : column.name().key();
        Slot slot = slots.computeIfAbsent(key, unused -> new Slot(column, parts.size()));
        if (slot.values.set(part, new Expr.ColumnRef(range, column, range.at())) != null) {
          throw place
              .at(part)
              .error(
                  ErrorCode.DUPLICATE_NAME,
                  range.table()
                      + " has two columns named "
                      + column.name()
                      + "; rename one with select");
        }
      }
    }
    List<Slot> kept = new ArrayList<>(slots.values());
    kept.removeIf(slot -> align == Source.Align.COMMON && slot.values.contains(null));
    if (kept.isEmpty()) {
      throw place.invalid("these inputs have no column in common; align them by name or position");
    }
    FreshNames names = new FreshNames();
    for (Slot slot : kept) {
      slot.column = common(slot, place).named(names.take(slot.column.name()));
    }
    List<Name> order =
        parts.get(0).rowNumber() == null
            ? List.of()
            : List.of(names.take("part_num"), names.take("part_row"));
    List<Query> selects = new ArrayList<>();
    for (BoundInput part : parts) {
      List<SelectItem> items = new ArrayList<>();
      for (Slot slot : kept) {
        Expr value = value(slot.values.get(selects.size()), slot.column);
        items.add(OutputNames.named(value, slot.column.name()));
      }
      if (!order.isEmpty()) {
        items.add(new SelectItem.Item(Exprs.integer(selects.size()), order.get(0)));
        items.add(new SelectItem.Item(part.position(), order.get(1)));
      }
      selects.add(Select.of(items, part.source()));
    }
    Columns columns = Columns.of(kept.stream().map(slot -> slot.column).toList());
    return new Aligned(Query.SetOperation.unionAll(selects), columns, order);
  }

  private static Column common(Slot slot, Place place) {
    Column common = slot.column;
    Expr.ColumnRef before = null;
    for (Expr.ColumnRef value : slot.values) {
      if (value == null) {
        continue;
      }
      if (before != null) {
        checkTypes(before, value, place);
        common = TextForm.merged(common, value.column());
      }
      before =
          before == null || value.type().kind().compareTo(before.type().kind()) > 0
              ? value
              : before;
    }
    return common;
  }

  /** A file's column is text in the engine, and so can take in the values of any other. */
  private static void checkTypes(Expr.ColumnRef one, Expr.ColumnRef other, Place place) {
    if (one.column().form() != null || other.column().form() != null) {
      return;
    }
    boolean known = !one.type().isUnknown() && !other.type().isUnknown();
    boolean fits =
        !known
            || one.type().kind() == other.type().kind()
            || !one.type().commonWith(other.type()).isUnknown();
    try {
      Comparisons.check(one, other, Span.NONE);
    } catch (TenonException e) {
      fits = false;
    }
    if (!fits) {
      throw place.error(
          ErrorCode.TYPE_MISMATCH,
          "%s is %s in %s and %s in %s; give one the other's type with select"
              .formatted(
                  one.column().name(),
                  one.type(),
                  one.range().table(),
                  other.type(),
                  other.range().table()));
    }
  }

  private static Expr value(Expr.@Nullable ColumnRef value, Column result) {
    if (value == null) {
      SqlType type = result.type().isUnknown() ? SqlType.NULL : result.type();
      return Exprs.nullOf(result.form() == null ? type : SqlType.VARCHAR);
    }
    boolean toText =
        result.form() != null && value.column().form() == null && !value.type().isText();
    return toText ? Expr.Cast.of(value, SqlType.VARCHAR) : value;
  }
}
