package dev.tenon.compiler.calcite;

import static dev.tenon.compiler.function.SpatialFunction.*;
import static dev.tenon.compiler.function.nested.NestedFunction.*;
import static dev.tenon.compiler.function.number.NumberFunction.*;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.compiler.calcite.CarriedFunction.Body;
import dev.tenon.compiler.function.nested.JsonPaths;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.PathStep;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.runtime.SpatialTypeUtils;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Java code for the functions of {@code calcite.yaml} that Calcite has no equal of. */
final class Implementations {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final Map<Function, Body> BODIES = new HashMap<>();

  static {
    BODIES.put(DIVIDE, Implementations::quotient);
    BODIES.put(DIVIDE_BY_TYPE, Implementations::quotient);
    BODIES.put(DIVIDE_IEEE, args -> args.real(0) / args.real(1));
    BODIES.put(MOD, Implementations::remainder);
    BODIES.put(
        SIGN,
        args -> (long) (args.hasFloat() ? Math.signum(args.real(0)) : args.exact(0).signum()));
    BODIES.put(BITWISE_AND, args -> args.whole(0) & args.whole(1));
    BODIES.put(BITWISE_OR, args -> args.whole(0) | args.whole(1));
    BODIES.put(BITWISE_XOR, args -> args.whole(0) ^ args.whole(1));
    BODIES.put(SQRT, args -> withinDomain(args, Math::sqrt));
    BODIES.put(LN, args -> withinDomain(args, Math::log));
    BODIES.put(LOG10, args -> withinDomain(args, Math::log10));

    TextImplementations.addTo(BODIES);
    TimeImplementations.addTo(BODIES);

    BODIES.put(PATH, Implementations::path);
    BODIES.put(
        ARRAY_TO_STRING,
        args ->
            ((List<?>) args.get(0))
                .stream()
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .collect(Collectors.joining(args.text(1))));
    BODIES.put(JSON_VALUE, args -> json(args).isMissingNode() ? null : json(args).toString());
    BODIES.put(
        JSON_TEXT,
        args -> json(args).isContainerNode() ? json(args).toString() : json(args).asText(null));
    BODIES.put(ST_CONTAINS, args -> shape(args, 0).contains(shape(args, 1)));
    BODIES.put(ST_WITHIN, args -> shape(args, 0).within(shape(args, 1)));
    BODIES.put(ST_INTERSECTS, args -> shape(args, 0).intersects(shape(args, 1)));
    BODIES.put(ST_DWITHIN, args -> shape(args, 0).isWithinDistance(shape(args, 1), args.real(2)));
  }

  private Implementations() {}

  /** The function's code; null if there is none. */
  static @Nullable Body of(Function function, @Nullable DatePart unit) {
    if (unit == null) {
      return BODIES.get(function);
    }
    return function instanceof TimeFunction time ? TimeImplementations.of(time, unit) : null;
  }

  private static Object quotient(Arguments args) {
    requireDivisor(args);
    return args.hasFloat()
        ? (Object) (args.real(0) / args.real(1))
        : args.exact(0).divide(args.exact(1), MathContext.DECIMAL128);
  }

  private static Object remainder(Arguments args) {
    requireDivisor(args);
    return args.hasFloat()
        ? (Object) (args.real(0) % args.real(1))
        : args.exact(0).remainder(args.exact(1));
  }

  private static void requireDivisor(Arguments args) {
    if (args.real(1) == 0) {
      throw new ArithmeticException("division by zero");
    }
  }

  private static double withinDomain(Arguments args, DoubleUnaryOperator function) {
    double result = function.applyAsDouble(args.real(0));
    if (!Double.isFinite(result) && Double.isFinite(args.real(0))) {
      throw new ArithmeticException(args.get(0) + " has no such root or logarithm");
    }
    return result;
  }

  /** Each step is a field's name, or an index from 0. */
  private static @Nullable Object path(Arguments args) {
    Object value = args.get(0);
    for (int i = 1; value != null && i < args.values().size(); i++) {
      Object step = args.get(i);
      if (value instanceof List<?> list) {
        value = args.whole(i) < list.size() ? list.get((int) args.whole(i)) : null;
      } else {
        Map<?, ?> record = (Map<?, ?>) value;
        value =
            record.get(
                record.containsKey(step)
                    ? step
                    : record.keySet().stream()
                        .filter(key -> key.toString().equalsIgnoreCase(step.toString()))
                        .findFirst()
                        .map(Object.class::cast)
                        .orElse(step));
      }
    }
    return value;
  }

  private static JsonNode json(Arguments args) {
    try {
      JsonNode node = JSON.readTree(args.text(0));
      for (PathStep step : Objects.requireNonNull(JsonPaths.stepsOf(Exprs.text(args.text(1))))) {
        node =
            step instanceof PathStep.Index index
                ? node.path(index.place())
                : node.path(step.text());
      }
      return node;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("'" + args.text(0) + "' is not JSON", e);
    }
  }

  private static Geometry shape(Arguments args, int place) {
    return args.get(place) instanceof Geometry shape
        ? shape
        : SpatialTypeUtils.fromEwkt(args.text(place));
  }
}
