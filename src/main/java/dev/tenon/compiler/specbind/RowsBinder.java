package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.Place;
import dev.tenon.spec.Source;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes VALUES of a {@code rows} input. A value that its type would change is refused. */
final class RowsBinder {
  private static final Map<Kind, Integer> BITS =
      Map.of(Kind.TINYINT, 8, Kind.SMALLINT, 16, Kind.INTEGER, 32, Kind.BIGINT, 64);
  private static final int MOST_DIGITS = 400;

  private RowsBinder() {}

  static BoundInput bind(
      Source.Rows source, @Nullable Columns columns, Name alias, boolean numbered, Place place) {
    if (columns == null) {
      throw place.at("columns").invalid("these rows have no columns; list them under columns");
    }
    List<List<Expr>> rows = new ArrayList<>();
    for (List<@Nullable String> row : source.rows()) {
      List<Expr> values = values(row, columns.known(), place.at("rows").at(rows.size()));
      if (numbered) {
        values.add(Exprs.integer(rows.size() + 1L));
      }
      rows.add(values);
    }
    Name number = numbered ? BoundInput.freeName("row_num", columns) : null;
    List<Name> hidden = number == null ? List.of() : List.of(number);
    List<Column> all = new ArrayList<>(columns.known());
    hidden.forEach(name -> all.add(new Column(name, SqlType.INTEGER)));
    Range range = new Range(alias, columns, alias.text(), hidden, place.span());
    Query values = new Query.Values(rows, Columns.of(all), place.span());
    return new BoundInput(new From.Source(range, new Relation.Derived(values)), number, null);
  }

  private static List<Expr> values(List<@Nullable String> row, List<Column> columns, Place place) {
    if (row.size() != columns.size()) {
      throw place.invalid(
          "this row has %d values for %d columns; write null for a missing value"
              .formatted(row.size(), columns.size()));
    }
    List<Expr> values = new ArrayList<>();
    for (Column column : columns) {
      String text = row.get(values.size());
      Place at = place.at(values.size());
      try {
        values.add(
            text == null ? Exprs.nullOf(column.type()) : value(text, column.type(), at.span()));
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        throw at.error(
            ErrorCode.TYPE_MISMATCH,
            "\"%s\" is not a value of %s, the type of %s; correct it, or change the type"
                .formatted(text, column.type(), column.name()));
      }
    }
    return values;
  }

  private static Expr value(String text, SqlType type, Span at) {
    if (type.isText()) {
      require(type.precision() < 0 || text.codePointCount(0, text.length()) <= type.precision());
      return new Expr.Literal(
          type.kind() == Kind.CHAR ? text.replaceFirst(" +$", "") : text, SqlType.VARCHAR, at);
    }
    String bare = text.strip();
    String iso = bare.replace(' ', 'T');
    String literal =
        switch (type.kind()) {
          case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(bare, type);
          case DECIMAL -> decimal(bare, type);
          case BOOLEAN -> bool(bare);
          case DATE -> LocalDate.parse(bare).toString();
          case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.parse(bare));
          case TIMESTAMP -> timestamp(iso).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
          case TIMESTAMPTZ ->
              OffsetDateTime.parse(iso).format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
          default -> null;
        };
    if (literal != null) {
      return new Expr.Literal(literal.replace('T', ' ').replace("Z", "+00:00"), type, at);
    }
    if (type.isFloat() && !bare.matches("NaN|-?Infinity")) {
      require(Double.isFinite(new BigDecimal(bare).doubleValue()));
      return new Expr.Literal(new BigDecimal(bare).toString(), type, at);
    }
    return Expr.Cast.of(new Expr.Literal(text, SqlType.VARCHAR, at), type);
  }

  private static BigDecimal number(String text) {
    require(text.length() < MOST_DIGITS);
    BigDecimal number = new BigDecimal(text);
    require(Math.abs((long) number.scale()) < MOST_DIGITS);
    return number;
  }

  private static String integer(String text, SqlType type) {
    BigInteger number = number(text).toBigIntegerExact();
    require(number.bitLength() < Objects.requireNonNull(BITS.get(type.kind())));
    return number.toString();
  }

  private static String decimal(String text, SqlType type) {
    if (type.precision() < 0) {
      return number(text).toPlainString();
    }
    BigDecimal number = number(text).setScale(Math.max(0, type.scale()));
    require(number.precision() <= type.precision());
    return number.toPlainString();
  }

  private static String bool(String text) {
    require(text.matches("(?i)true|false|0|1"));
    return Boolean.toString(text.equalsIgnoreCase("true") || text.equals("1"));
  }

  private static LocalDateTime timestamp(String iso) {
    return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException("the value does not fit its type");
    }
  }
}
