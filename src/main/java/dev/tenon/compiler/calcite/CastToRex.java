package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Casts, and the widenings that SQL leaves unsaid. Calcite's generated code converts nothing
 * unasked: as keys, the INTEGER 1 and the BIGINT 1 would differ.
 */
final class CastToRex {
  private final Conversion conversion;
  private final RexBuilder rex;
  private final RelTypes types;

  CastToRex(Conversion conversion) {
    this.conversion = conversion;
    this.rex = conversion.rex();
    this.types = conversion.types();
  }

  RexNode cast(Expr.Cast cast, RexNode value) {
    SqlType from = cast.arg().type();
    SqlType to = cast.type();
    if (conversion.runs()) {
      if (RexUtil.isNullLiteral(value, false)) {
        return rex.makeNullLiteral(types.held(to));
      }
      if ((from.equals(to) && from.kind() != Kind.DECIMAL) || (from.isText() && to.isText())) {
        return value;
      }
      if (cast.orNull() || RelTypes.isAny(value.getType()) || !isStock(from, to)) {
        boolean fine =
            cast.arg() instanceof Expr.Literal text
                ? !fits(text, to)
                : isFine(value) || (from.isText() && conversion.isEngine());
        return carried(value, from, to, cast.orNull(), fine);
      }
    }
    return stock(cast, value);
  }

  /** Whether Calcite's cast, after a ROUND if digits are lost, gives the right value. */
  private boolean isStock(SqlType from, SqlType to) {
    if (from.isNumber() && to.isNumber()) {
      return to.kind() != Kind.DECIMAL || (!from.isFloat() && types.holds(to));
    }
    return to.isText()
        ? from.isInteger() || from.kind() == Kind.DATE
        : Set.of(Kind.DATE, Kind.TIMESTAMP).containsAll(List.of(from.kind(), to.kind()));
  }

  private RexNode stock(Expr.Cast cast, RexNode operand) {
    RexNode value = operand;
    RelDataType type = types.toRel(cast.type());
    if (RelTypes.isAny(type)) {
      String written = cast.written().isEmpty() ? cast.type().toString() : cast.written();
      return conversion.opaque(
          cast.orNull() ? "TRY_CAST_TO" : "CAST_TO",
          type,
          List.of(value, conversion.literals().text(written)));
    }
    // Calcite's cast cuts a fraction off.
    SqlType from = cast.arg().type();
    boolean hasFraction = from.isNumber() && !from.isInteger();
    int scale = cast.type().isInteger() ? 0 : type.getScale();
    boolean cuts =
        SqlTypeUtil.isExactNumeric(type)
            && (from.isFloat() || from.scale() < 0 || value.getType().getScale() > scale);
    if (hasFraction && cuts && !cast.truncates()) {
      value = rex.makeCall(SqlStdOperatorTable.ROUND, value, conversion.literals().integer(scale));
    }
    boolean nullable = cast.orNull() || value.getType().isNullable();
    return rex.makeAbstractCast(
        rex.getTypeFactory().enforceTypeWithNullability(type, nullable), value, cast.orNull());
  }

  private RexNode carried(RexNode value, SqlType from, SqlType to, boolean orNull, boolean fine) {
    if (!ValueCasts.converts(from, to)) {
      conversion.cannotRun("a cast from " + from + " to " + to);
    }
    String verb = orNull ? "TRY_CAST" : "CAST";
    // A decimal's text has the digits of its type, whatever those of the value at hand.
    SqlType read =
        to.isText() && from.kind() == Kind.DECIMAL && from.scale() >= 0
            ? SqlType.of(Kind.DECIMAL, Setup.DECIMAL_DIGITS, from.scale())
            : null;
    return CarriedFunction.call(
        verb + " " + to + (read == null ? "" : " WITH SCALE " + read.scale()),
        fine && hasTime(to) ? types.any() : types.held(to),
        List.of(value),
        Template.around(List.of(verb + "(", " AS " + to + ")"), true),
        args -> new Expr.Cast(args.get(0), to, orNull, false, "", Span.NONE),
        args ->
            ValueCasts.cast(
                read == null
                    ? args
                    : new Arguments(
                        List.of(Objects.requireNonNull(ValueCasts.cast(args, read, false)))),
                to,
                orNull));
  }

  /** A constant that Calcite has no literal for: NaN, a long decimal, or a fine time. */
  RexNode fromText(Expr.Literal literal) {
    RexNode text = conversion.literals().text(String.valueOf(literal.value()));
    return carried(text, SqlType.VARCHAR, literal.type(), false, !fits(literal, literal.type()));
  }

  /** Whether the constant, as that type, has no digits past the millisecond. */
  static boolean fits(Expr.Literal literal, SqlType type) {
    return !hasTime(type)
        || InternalValues.fits(
            ValueCasts.cast(new Arguments(List.of(String.valueOf(literal.value()))), type, true));
  }

  static boolean hasTime(SqlType type) {
    return type.isTemporal() && type.kind() != Kind.DATE;
  }

  /** Whether it is held as an object, as a time with digits past the millisecond is. */
  static boolean isFine(RexNode value) {
    return RelTypes.isAny(value.getType());
  }

  /** Values that meet, as in a comparison or a CASE, each as that kind of type. */
  List<RexNode> alike(List<RexNode> values, SqlType common) {
    boolean fine = values.stream().anyMatch(CastToRex::isFine);
    if (!conversion.runs() || !fine || !hasTime(common)) {
      return values.stream().map(value -> as(value, common)).toList();
    }
    return values.stream()
        .map(
            value ->
                RexUtil.isNullLiteral(value, false)
                    ? rex.makeNullLiteral(types.any())
                    : carried(value, common, SqlType.of(common.kind()), false, true))
        .toList();
  }

  /** The same value as that kind of type. No digit is lost, so a DECIMAL keeps its own size. */
  RexNode as(RexNode value, SqlType type) {
    SqlType from = RelTypes.fromRel(value.getType());
    if (!conversion.runs() || type.isUnknown() || type.kind() == Kind.NULL) {
      return value;
    }
    if (RexUtil.isNullLiteral(value, false) || from.kind() == Kind.NULL) {
      return rex.makeNullLiteral(types.held(type));
    }
    if (from.kind() == type.kind() || !(from.isNumber() || from.isTemporal())) {
      return value;
    }
    SqlType to =
        type.kind() == Kind.DECIMAL && from.isInteger()
            ? SqlType.of(Kind.DECIMAL, value.getType().getPrecision(), 0)
            : SqlType.of(type.kind());
    if (value instanceof RexLiteral constant
        && from.isInteger()
        && type.kind().compareTo(from.kind()) > 0
        && !type.isFloat()) {
      return rex.makeExactLiteral(constant.getValueAs(BigDecimal.class), types.toRel(to));
    }
    return cast(Expr.Cast.of(Exprs.nullOf(from), to), value);
  }
}
