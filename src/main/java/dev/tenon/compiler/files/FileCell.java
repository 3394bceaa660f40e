package dev.tenon.compiler.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Cast;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * An operand: a cell of a data file, or something that the engine holds in its own type.
 *
 * @param written the cell as it stands in the file; for anything else, its value
 * @param plain the cell's plain spelling; see {@link TextForm}
 * @param source the operand in the user's plan, for messages
 * @param chosen for a choice among cells, the same choice among their values
 */
record FileCell(
    Expr written, Expr plain, Column column, Expr source, @Nullable Supplier<Expr> chosen) {
  static final int MOST_DIGITS = 38;

  FileCell(Expr written, Expr plain, Column column, Expr source) {
    this(written, plain, column, source, null);
  }

  static FileCell computed(Expr value, Expr source) {
    return new FileCell(value, value, new Column(Item.UNNAMED, value.type()), source);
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

  /** The type of the column's values, or of a mixed column's numbers or dates. */
  SqlType holds() {
    return SqlType.of(form().holds());
  }

  boolean has(Trait trait) {
    return TextForm.has(column, trait);
  }

  /** Whether {@link #value} can be had. */
  boolean isReadable() {
    return form().doubt() == null && !(type().isNumber() && type().precision() > MOST_DIGITS);
  }

  /** As written, but NULL where a word stands for that. */
  Expr text() {
    return has(Trait.NULL_WORDS) ? Exprs.when(Exprs.isNotNull(plain), written, null) : written;
  }

  /** Something that is equal exactly where the cells of one column are. */
  Expr key() {
    return holds().isText()
        ? text()
        : has(Trait.UNEVEN) && !type().isText() && isReadable() ? value() : plain;
  }

  /** The value, in the column's type. */
  Expr value() {
    SqlType type = type();
    if (!isStored() || type.isText() || type.isUnknown()) {
      return text();
    }
    if (chosen != null) {
      return chosen.get();
    }
    Expr spelling = certain();
    if (!isReadable()) {
      throw refusal(
          ErrorCode.LIMIT_EXCEEDED,
          "%s, and an engine computes with at most %d digits; compare it only with = or cast it to DOUBLE"
              .formatted(
                  Objects.requireNonNullElse(form().misfit(), name() + " has long numbers"),
                  MOST_DIGITS));
    }
    return switch (type.kind()) {
      case NULL -> Exprs.nullOf(SqlType.NULL);
      case GEOMETRY, GEOGRAPHY -> Spelled.of(Template.UNCHANGED, type, spelling);
      // A cast would fail on a record that lacks a field. Only DuckDB is given such columns.
      case STRUCT, ARRAY ->
          Spelled.of(Template.call("from_json", 2), type, spelling, Exprs.text(structure(type)));
      default -> Cast.of(spelling, type);
    };
  }

  private static String structure(SqlType type) {
    return switch (type.kind()) {
      case ARRAY -> "[" + structure(type.element()) + "]";
      case STRUCT ->
          type.fields().stream()
              .map(
                  field ->
                      '"'
                          + StringEscapeUtils.escapeJson(field.name().text())
                          + "\":"
                          + structure(field.type()))
              .collect(Collectors.joining(",", "{", "}"));
      default -> "\"" + type + "\"";
    };
  }

  /** The value as an operand of arithmetic, which a mixed column cannot be. */
  Expr number() {
    if (type().isText() && !holds().isText()) {
      certain();
      throw refusal(
          ErrorCode.TYPE_MISMATCH,
          "%s, so %s is mixed, and can be neither ordered nor calculated with; %s"
              .formatted(
                  form().misfit(),
                  name(),
                  has(Trait.MOSTLY_TEXT)
                      ? "to take it as text, write CAST(%s AS VARCHAR)".formatted(name())
                      : "correct that cell, list its word under null, or write TRY_CAST(%s AS %s)"
                          .formatted(name(), holds().isNumber() ? "DECIMAL(38,9)" : holds())));
    }
    return value();
  }

  /**
   * The value as something to order, which a mixed column is only if it has digits of one width.
   */
  Expr ordered() {
    return has(Trait.ONE_WIDTH) ? value() : number();
  }

  /** A mixed column's numbers as floats, or its dates; NULL for its other cells. */
  Expr onlyValues() {
    Expr unsigned = TextFunction.LTRIM_CHARS.call(certain(), Exprs.text("-"));
    Expr others = TextFunction.RTRIM_CHARS.call(unsigned, Exprs.text("0123456789."));
    Expr isValue =
        holds().isNumber()
            ? Exprs.and(
                List.of(
                    Exprs.predicate(Operator.EQ, others, Exprs.text("")),
                    Exprs.or(List.of(Exprs.not(like(unsigned, "0_%")), like(unsigned, "0.%")))))
            : like(plain, holds().kind() == Kind.TIME ? "__:__%" : "____-__-__%");
    SqlType type = holds().isNumber() ? SqlType.DOUBLE : holds();
    return Exprs.when(isValue, new Cast(plain, type, true, false, "", plain.at()), null);
  }

  /** This operand where a date is due: a spreadsheet's serial numbers are days since 1899-12-30. */
  FileCell asMoment() {
    if (!has(Trait.SERIAL_DATES)) {
      return this;
    }
    Expr start = new Literal("1899-12-30", SqlType.DATE, Span.NONE);
    if (type().isInteger()) {
      return computed(
          TimeFunction.DATE_ADD.call(DatePart.DAY, List.of(start, Cast.of(plain, SqlType.INTEGER))),
          source);
    }
    Expr days = type().isText() ? onlyValues() : Cast.of(certain(), SqlType.DOUBLE);
    Expr seconds =
        new Operation(
            Operator.TIMES, List.of(days, Exprs.integer(86_400)), SqlType.DOUBLE, days.at());
    return computed(
        TimeFunction.TIMESTAMP_ADD.call(
            DatePart.SECOND, List.of(start, Cast.of(seconds, SqlType.BIGINT))),
        source);
  }

  /** The cell with its case or blanks ignored, which changes nothing in a number or a date. */
  FileCell tidiedBy(Call tidy) {
    if (type().isNumber() || type().isTemporal()) {
      return this;
    }
    UnaryOperator<Expr> change =
        text ->
            tidy.is(TextFunction.IGNORE_CASE)
                ? tidy.withArgs(List.of(text))
                : ConditionalFunction.NULLIF.call(tidy.withArgs(List.of(text)), Exprs.text(""));
    Expr text = change.apply(text());
    return new FileCell(
        text,
        has(Trait.RESPELT) ? change.apply(plain) : text,
        new Column(column.name(), column.type(), form().with(Trait.NULL_WORDS, false)),
        source);
  }

  /** This operand in a column that may hold others too, as that of a UNION does. */
  FileCell in(Column common) {
    if (common.form() == null) {
      return computed(common.type().isText() ? text() : value(), source);
    }
    Expr spelling =
        isStored()
            ? (holds().isText() ? text() : plain)
            : type().isNumber() ? plainNumber() : toText(written);
    return new FileCell(toText(written), spelling, common, source);
  }

  /** The plain spelling that a number, or a number in text, would have in a file. */
  Expr plainNumber() {
    if (written instanceof Literal literal
        && literal.value() != null
        && (type().isNumber() || isNumberInQuotes())) {
      return Exprs.text(new BigDecimal(literal.value()).stripTrailingZeros().toPlainString());
    }
    if (type().isInteger()) {
      return toText(written);
    }
    // With no room for it, an engine may leave out the zero before the point.
    boolean cramped = type().scale() > 0 && type().precision() == type().scale();
    Expr digits =
        toText(
            cramped
                ? Cast.of(written, SqlType.of(Kind.DECIMAL, MOST_DIGITS, type().scale()))
                : written);
    Expr trimmed =
        TextFunction.RTRIM_CHARS.call(
            TextFunction.RTRIM_CHARS.call(digits, Exprs.text("0")), Exprs.text("."));
    return Exprs.when(
        Exprs.and(List.of(like(digits, "%.%0"), Exprs.not(like(digits, "%.%.%")))),
        trimmed,
        digits);
  }

  boolean isNumberInQuotes() {
    return written instanceof Literal literal
        && String.valueOf(literal.value()).matches("-?(0|[1-9]\\d*)(\\.\\d+)?");
  }

  static Expr toText(Expr value) {
    if (value instanceof Literal literal && literal.value() == null) {
      return Exprs.nullOf(SqlType.VARCHAR);
    }
    return value.type().isText() ? value : Cast.of(value, SqlType.VARCHAR);
  }

  static Expr like(Expr value, String pattern) {
    return TextFunction.LIKE.call(value, Exprs.text(pattern));
  }

  /** The plain spelling, or a refusal if the cells could be read in two ways. */
  Expr certain() {
    Diagnostic doubt = form().doubt();
    if (doubt != null) {
      throw refusal(doubt.code(), doubt.message()).fixedBy(doubt.remedies().toArray(Remedy[]::new));
    }
    return plain;
  }

  String name() {
    return Comparisons.describe(source);
  }

  TenonException refusal(ErrorCode code, String message) {
    return new TenonException(code, message, source.at());
  }
}
