package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Input;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The types and column lists that a spec declares. */
public final class SpecTypes {
  /** Most engines lack these types, so a wider one holds their values, which end here. */
  private static final Map<String, Long> UNSIGNED =
      Map.of("UTINYINT", 0xFFL, "USMALLINT", 0xFFFFL, "UINTEGER", 0xFFFF_FFFFL);

  private SpecTypes() {}

  static SqlType parse(String type, Place place) {
    try {
      return TypeNames.parse(type, place.span());
    } catch (TenonException e) {
      throw place.locate(e);
    }
  }

  /** A value in the type that an output entry names. */
  static Expr converted(Expr value, String written, Place place, boolean orNull) {
    Expr converted = converted(value, parse(written, place), orNull);
    Long most = UNSIGNED.get(written.toUpperCase(Locale.ROOT));
    if (most == null || !orNull) {
      return converted;
    }
    Expr fits = Exprs.predicate(Operator.BETWEEN, converted, Exprs.integer(0), Exprs.integer(most));
    return Exprs.when(fits, converted, null);
  }

  /** A value in another type. Text is cut to a stated length, which some engines' CAST ignores. */
  public static Expr converted(Expr value, SqlType type, boolean orNull) {
    SqlType from = value.type();
    boolean fits = from.isText() && from.precision() >= 0 && from.precision() <= type.precision();
    if (!type.isText() || type.precision() < 0 || fits) {
      return new Expr.Cast(value, type, orNull, false, "", value.at());
    }
    Expr text = from.isText() ? value : Expr.Cast.of(value, SqlType.VARCHAR);
    Expr.Call cut =
        TextFunction.SUBSTRING.call(text, Exprs.integer(1), Exprs.integer(type.precision()));
    return cut.withType(type).placedAt(value.at());
  }

  static Columns declared(List<Input.Declared> declared, Place place, Problems problems) {
    List<Column> columns = new ArrayList<>(declared.size());
    Map<String, Integer> places = new HashMap<>();
    for (Input.Declared each : declared) {
      Place at = place.at(each.name());
      String written = each.type();
      SqlType type =
          written == null
              ? null
              : problems.attempt(at, Problems.Blocks.PORTS, () -> parse(written, at));
      Column column = Column.of(each.name(), type == null ? SqlType.UNKNOWN : type);
      Integer twin = places.putIfAbsent(column.name().key(), columns.size());
      if (each.name().isEmpty()) {
        problems.add(at.invalid("a column's name cannot be empty; give one"));
      } else if (twin != null) {
        Column other = columns.get(twin);
        if (other.name().text().equals(column.name().text())) {
          problems.add(
              at.error(ErrorCode.DUPLICATE_NAME, each.name() + " is listed twice; keep one"));
        }
        // Only quotes keep apart two names that differ in nothing but case.
        columns.set(twin, other.named(Name.quoted(other.name().text())));
        column = column.named(Name.quoted(column.name().text()));
      }
      columns.add(column);
    }
    return Columns.of(columns);
  }
}
