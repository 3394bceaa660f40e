package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Constants to and from Calcite's. */
final class RexLiterals {
  private final Conversion conversion;
  private final RexBuilder rex;

  RexLiterals(Conversion conversion) {
    this.conversion = conversion;
    this.rex = conversion.rex();
  }

  /** A VARCHAR literal. Calcite's own are CHAR, which it pads to the longest beside them. */
  RexNode text(String value) {
    RelDataType usual = rex.getTypeFactory().createSqlType(SqlTypeName.VARCHAR);
    Charset charset = Objects.requireNonNull(usual.getCharset());
    RelDataType type =
        charset.newEncoder().canEncode(value)
            ? usual
            : rex.getTypeFactory()
                .createTypeWithCharsetAndCollation(
                    usual, StandardCharsets.UTF_8, Objects.requireNonNull(usual.getCollation()));
    NlsString text =
        new NlsString(
            value, Objects.requireNonNull(type.getCharset()).name(), type.getCollation()) {
          /** RelToSqlConverter would write the name before the quotes, which few engines read. */
          @Override
          public @Nullable String getCharsetName() {
            return null;
          }
        };
    return rex.makeLiteral(text, type, true);
  }

  RexNode integer(long value) {
    return rex.makeExactLiteral(BigDecimal.valueOf(value));
  }

  RexNode toRex(Expr.Literal literal) {
    RelDataType type = conversion.types().toRel(literal.type());
    String value = literal.value();
    if (value == null) {
      return rex.makeNullLiteral(type);
    }
    RexNode exact = null;
    try {
      boolean losesDigits = conversion.runs() && !CastToRex.fits(literal, literal.type());
      exact = losesDigits ? null : exact(value, literal.type(), type);
    } catch (IllegalArgumentException | DateTimeException e) {
      // Calcite has no literal for NaN, infinity or a year past 9999.
    }
    if (exact != null) {
      return exact;
    }
    if (conversion.runs()) {
      return conversion.casts().fromText(literal);
    }
    return RelTypes.isAny(type) ? text(value) : rex.makeAbstractCast(type, text(value), false);
  }

  private @Nullable RexNode exact(String value, SqlType ours, RelDataType type) {

    return switch (ours.kind()) {
      case BOOLEAN -> rex.makeLiteral(Boolean.parseBoolean(value));
      case TINYINT, SMALLINT, INTEGER, BIGINT -> rex.makeExactLiteral(new BigDecimal(value), type);
      case DECIMAL -> {
        BigDecimal written = new BigDecimal(value);
        int scale = Math.max(0, written.scale());
        int digits = Math.max(written.precision() - written.scale(), 0) + scale;
        yield digits > rex.getTypeFactory().getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL)
            ? null
            : rex.makeExactLiteral(
                written.setScale(scale),
                rex.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, digits, scale));
      }
      case REAL, DOUBLE ->
          Double.isFinite(Double.parseDouble(value))
              ? rex.makeApproxLiteral(new BigDecimal(value), type)
              : null;
      case CHAR, VARCHAR -> text(value);
      case BINARY -> rex.makeBinaryLiteral(ByteString.of(value, 16));
      case DATE -> rex.makeDateLiteral(new DateString(value));
      case TIME -> {
        LocalTime time = LocalTime.parse(value);
        TimeString written = new TimeString(time.getHour(), time.getMinute(), time.getSecond());
        yield rex.makeTimeLiteral(written.withNanos(time.getNano()), secondDigits(time));
      }
      case TIMESTAMP -> {
        LocalDateTime time = LocalDateTime.parse(value.replace(' ', 'T'));
        yield rex.makeTimestampLiteral(timestamp(time), secondDigits(time.toLocalTime()));
      }
      case TIMESTAMPTZ -> {
        LocalDateTime utc =
            OffsetDateTime.parse(value.replace(' ', 'T'))
                .withOffsetSameInstant(ZoneOffset.UTC)
                .toLocalDateTime();
        yield rex.makeTimestampWithLocalTimeZoneLiteral(
            timestamp(utc), secondDigits(utc.toLocalTime()));
      }
      default -> null;
    };
  }

  private static TimestampString timestamp(LocalDateTime time) {
    return new TimestampString(
            time.getYear(),
            time.getMonthValue(),
            time.getDayOfMonth(),
            time.getHour(),
            time.getMinute(),
            time.getSecond())
        .withNanos(time.getNano());
  }

  private static int secondDigits(LocalTime time) {
    BigDecimal seconds = BigDecimal.valueOf(time.toNanoOfDay(), Setup.SECOND_DIGITS);
    return Math.max(0, seconds.stripTrailingZeros().scale());
  }

  static Expr.Literal fromRex(RexLiteral literal) {
    SqlType type = RelTypes.fromRel(literal.getType());
    if (literal.isNull()) {
      return Exprs.nullOf(type.isUnknown() ? SqlType.NULL : type.isText() ? SqlType.VARCHAR : type);
    }
    String value =
        switch (literal.getTypeName()) {
          case BOOLEAN -> String.valueOf(literal.getValueAs(Boolean.class));
          case DECIMAL, DOUBLE, REAL, FLOAT, BIGINT, INTEGER, SMALLINT, TINYINT -> {
            Object number = literal.getValue();
            yield type.isFloat() || !(number instanceof BigDecimal exact)
                ? floating(((Number) Objects.requireNonNull(number)).doubleValue())
                : exact.toPlainString();
          }
          case CHAR, VARCHAR -> literal.getValueAs(String.class);
          case BINARY, UUID -> String.valueOf(literal.getValue());
          case DATE -> String.valueOf(literal.getValueAs(DateString.class));
          case TIME -> String.valueOf(literal.getValueAs(TimeString.class));
          case TIMESTAMP -> String.valueOf(literal.getValueAs(TimestampString.class));
          case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
              literal.getValueAs(TimestampString.class) + "+00:00";
          default ->
              throw CalciteErrors.cannotRead(
                  "the " + literal.getTypeName() + " literal " + literal);
        };
    Kind kind = type.isText() ? Kind.VARCHAR : type.kind();
    return new Expr.Literal(value, SqlType.of(kind), Span.NONE);
  }

  /** With an exponent, so that no engine reads it as a decimal. */
  private static String floating(double value) {
    if (!Double.isFinite(value)) {
      throw CalciteErrors.cannotRead("the literal " + value);
    }
    String digits = Double.toString(value);
    return digits.contains("E") ? digits : digits + "E0";
  }
}
