package dev.tenon.compiler.files;

import static org.apache.commons.text.StringEscapeUtils.escapeJson;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Numbers;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Cast;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An operand: a cell of a data file, or something that the engine holds in its own type.
 *
 * @param text the cell's text; for anything else, its value
 * @param column what the text stands for
 * @param written the operand in the user's plan, for messages
 */
record StoredTextCell(Expr text, Column column, Expr written) {
  static final int MOST_DIGITS = 38;

  static StoredTextCell computed(Expr value, Expr written) {
    return new StoredTextCell(value, new Column(Name.plain("value"), value.type()), written);
  }

  static Expr toText(Expr value) {
    if (value instanceof Expr.Literal literal && literal.value() == null) {
      return Exprs.nullOf(SqlType.VARCHAR);
    }
    return value.type().isText() ? value : Cast.of(value, SqlType.VARCHAR);
  }

  boolean isStored() {
    return column.form() != null;
  }

  SqlType type() {
    return column.type();
  }

  TextForm form() {
    return TextForm.formOf(column);
  }

  /** The cell with its case or blanks ignored, which changes nothing in a number or a date. */
  StoredTextCell tidiedBy(Expr.Call tidy) {
    if (type().isNumber() || type().isTemporal()) {
      return this;
    }
    TextForm old = form();
    Numbers numbers = old.numbers() == Numbers.COMMA ? Numbers.COMMA : Numbers.POINT;
    TextForm form =
        new TextForm(old.origins(), numbers, old.dates(), false, old.misfit(), old.doubt());
    Expr tidied = tidy.withArgs(List.of(text));
    return new StoredTextCell(tidied, new Column(column.name(), SqlType.VARCHAR, form), written);
  }

  /** Whether {@link #value} can be had. */
  boolean isReadable() {
    return form().doubt() == null && !(type().isNumber() && type().precision() > MOST_DIGITS);
  }

  /** Whether two different texts may stand for one value. */
  boolean hasSynonyms() {
    return hasSynonyms(column);
  }

  static boolean hasSynonyms(Column column) {
    TextForm form = TextForm.formOf(column);
    return (column.type().isNumber() || column.type().isTemporal())
        && !form.reversible()
        && form.numbers() != Numbers.SHORTEST
        && form.doubt() == null;
  }

  /** Something that is equal exactly where the values are. */
  Expr identity() {
    return !hasSynonyms() ? text : hasShortestForm() ? shortestNumber() : value();
  }

  /** The value, in the column's type. */
  Expr value() {
    SqlType type = type();
    if (!isStored() || type.isText() || type.isUnknown()) {
      return text;
    }
    requireCertain();
    if (type.isNumber() && type.precision() > MOST_DIGITS) {
      throw refusal(
          ErrorCode.LIMIT_EXCEEDED,
          "%s, and an engine computes with at most %d digits; compare it only with = or cast it to DOUBLE"
              .formatted(
                  form().misfit() == null ? name() + " has long numbers" : form().misfit(),
                  MOST_DIGITS));
    }
    return switch (type.kind()) {
      case NULL -> Exprs.nullOf(SqlType.NULL);
      case GEOMETRY, GEOGRAPHY -> Spelled.of(Template.UNCHANGED, type, text);
      case JSON -> Cast.of(text, type);
      // A cast would fail on a record that lacks a field. Only DuckDB is given such columns.
      case STRUCT, ARRAY ->
          Spelled.of(Template.call("from_json", 2), type, text, Exprs.text(structure(type)));
      default -> type.isTemporal() ? moment() : numberAs(type);
    };
  }

  private static String structure(SqlType type) {
    return switch (type.kind()) {
      case ARRAY -> "[" + structure(type.element()) + "]";
      case STRUCT ->
          type.fields().stream()
              .map(field -> '"' + escapeJson(field.name().text()) + "\":" + structure(field.type()))
              .collect(Collectors.joining(",", "{", "}"));
      default -> "\"" + type + "\"";
    };
  }

  /** The value as an operand of arithmetic, which a mixed column cannot be. */
  Expr number() {
    if (isStored() && type().isText() && form().misfit() != null) {
      requireCertain();
      throw refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s, so the column is text; correct that cell, or write TRY_CAST(%s AS DECIMAL(18,2))"
              .formatted(form().misfit(), name()));
    }
    return value();
  }

  Expr numberAs(SqlType type) {
    return Cast.of(withPoint(), type);
  }

  private Expr withPoint() {
    if (form().numbers() != Numbers.COMMA) {
      return toText(text);
    }
    // Beside decimal commas, a cell with a point is no number.
    Expr marked =
        type().isText() ? TextFunction.REPLACE.call(text, Exprs.text("."), Exprs.text("!")) : text;
    return TextFunction.REPLACE.call(marked, Exprs.text(","), Exprs.text("."));
  }

  /** The date or time; NULL for a cell of a mixed column that is neither. */
  Expr moment() {
    TextForm.Dates dates = form().dates();
    if (!isStored() || dates == null || dates.reader() == null) {
      return isStored() ? Cast.of(text, type()) : text;
    }
    requireCertain();
    SqlType read = SqlType.of(dates.kind());
    Expr moment = Spelled.of(Template.parse(dates.reader()), read, text);
    return type().isText() || type().kind() == read.kind() ? moment : Cast.of(moment, type());
  }

  /** Whether {@link #shortestNumber} is right for this operand. */
  boolean hasShortestForm() {
    return type().isText() || (form().numbers() != Numbers.NONE && !type().isFloat());
  }

  /**
   * Text that is the same for equal numbers, however long. What is not a number stays unlike any
   * number.
   */
  Expr shortestNumber() {
    requireCertain();
    SqlType type = type();
    if (!isStored()
        && type.kind() == Kind.DECIMAL
        && type.precision() == type.scale()
        && type.scale() > 0) {
      // With no room for it, an engine may leave out the zero before the point.
      Expr wider = Cast.of(text, SqlType.of(Kind.DECIMAL, MOST_DIGITS, type.scale()));
      return computed(wider, written).shortestNumber();
    }
    Expr digits = withPoint();
    if (form().numbers() == Numbers.NONE || form().numbers() == Numbers.SHORTEST) {
      return digits;
    }
    Expr trimmed = TextFunction.RTRIM_CHARS.call(digits, Exprs.text("0"));
    Expr negativeZero =
        Exprs.and(
            List.of(
                like(digits, "-0%"),
                Exprs.or(
                    List.of(
                        is(digits, "-0"),
                        Exprs.and(List.of(like(digits, "%0"), is(trimmed, "-0.")))))));
    Expr padded = Exprs.and(List.of(like(digits, "%.%0"), Exprs.not(like(digits, "%.%.%"))));
    return new Expr.Case(
        List.of(
            new Expr.When(negativeZero, Exprs.text("0")),
            new Expr.When(padded, TextFunction.RTRIM_CHARS.call(trimmed, Exprs.text(".")))),
        digits,
        SqlType.VARCHAR,
        text.at());
  }

  static Expr like(Expr value, String pattern) {
    return TextFunction.LIKE.call(value, Exprs.text(pattern));
  }

  static Expr is(Expr value, String text) {
    return Exprs.predicate(Operator.EQ, value, Exprs.text(text));
  }

  void requireCertain() {
    String doubt = form().doubt();
    if (doubt != null) {
      throw refusal(ErrorCode.AMBIGUOUS_DATA, doubt);
    }
  }

  String name() {
    return Comparisons.describe(written);
  }

  TenonException refusal(ErrorCode code, String message) {
    return new TenonException(code, message, written.at());
  }
}
