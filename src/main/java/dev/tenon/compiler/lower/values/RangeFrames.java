package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Makes a RANGE frame with an offset measure as the source's does. Engines round an offset of 0.5
 * to an integer key, or miss a bound in floats, so the key and the offsets become whole numbers.
 * Where NULLs cannot be placed by a word, the key is negated and sorted the other way.
 */
final class RangeFrames {
  private RangeFrames() {}

  static Window apply(Window window, TargetContext target) {
    Window.Frame frame = window.frame();
    List<Expr> offsets =
        frame == null || frame.unit() != Window.Unit.RANGE
            ? List.of()
            : Stream.of(frame.start().offset(), frame.end().offset())
                .filter(Objects::nonNull)
                .toList();
    if (frame == null
        || offsets.isEmpty()
        || window.orderBy().size() != 1
        || target.isAsWritten()) {
      return window;
    }
    SortKey key = window.orderBy().get(0);
    if (!target.has(QueryFeature.RANGE_OFFSETS)) {
      throw target.lacks(
          "RANGE or GROUPS frame with an offset",
          "join each row to its neighbours",
          key.expr().at());
    }
    if (!offsets.stream().allMatch(offset -> Constants.number(offset) != null)) {
      return window;
    }
    SqlType type = key.expr().type();
    int digits =
        offsets.stream()
            .mapToInt(offset -> Objects.requireNonNull(Constants.number(offset)).scale())
            .max()
            .orElse(0);
    boolean inFloats =
        type.kind() == Kind.DECIMAL
            && target.dialect().values().decimals() == ValueRules.Decimals.FLOATS;
    if (digits > 0
        && !type.isFloat()
        && type.kind() != Kind.DECIMAL
        && target.source().has(Workaround.ROUNDS_RANGE_OFFSETS)) {
      throw type.isUnknown()
          ? PlanErrors.needsType(key.expr(), target.purpose("a RANGE frame"), "")
          : target.lacks(
              "RANGE frame that rounds its offset as the source does",
              "write a whole number",
              offsets.get(0).at());
    }
    digits = type.isFloat() ? 0 : inFloats || digits > 0 ? Math.max(digits, type.scale()) : 0;
    if (digits > 0) {
      Expr scaled =
          Constants.operation(
              Operator.TIMES,
              key.expr(),
              new Literal(BigDecimal.TEN.pow(digits) + ".0", SqlType.DECIMAL, Span.NONE));
      key =
          key.withExpr(inFloats && type.scale() >= 0 ? NumberFunction.ROUND.call(scaled) : scaled);
      frame =
          new Window.Frame(
              frame.unit(), scaled(frame.start(), digits), scaled(frame.end(), digits));
    }
    if (NullOrdering.needsExtraKey(key, target)) {
      key =
          new SortKey(
              Constants.operation(Operator.NEGATE, key.expr()),
              !key.descending(),
              key.nullsFirst());
    }
    return new Window(window.partitionBy(), List.of(key), frame);
  }

  private static Window.Bound scaled(Window.Bound bound, int digits) {
    BigDecimal offset = bound.offset() == null ? null : Constants.number(bound.offset());
    return offset == null
        ? bound
        : new Window.Bound(bound.side(), Exprs.integer(offset.movePointRight(digits).longValue()));
  }
}
