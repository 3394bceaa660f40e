package dev.tenon.compiler.calcite;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Operator;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Forms in which Java's {@code equals} and {@code compareTo}, which Calcite's code uses, compare as
 * a join has to. Java orders text by UTF-16 unit and UUIDs with a sign, tells 1.0 from 1.00 and 0.0
 * from -0.0, and finds NaN unequal to itself. In SQL, and read back, a key is its value.
 */
final class ComparisonKeys {
  private static final int SURROGATES = 0xD800;
  private static final int SURROGATE_COUNT = 0x800;
  private static final int FROM_SURROGATES = 0x10000 - SURROGATES;

  private final Conversion conversion;

  ComparisonKeys(Conversion conversion) {
    this.conversion = conversion;
  }

  /** The two sides of a comparison. */
  List<RexNode> compared(Operator op, List<RexNode> sides, SqlType left, SqlType right) {
    if (!conversion.runs()) {
      return sides;
    }
    SqlType common = left.isFloat() || right.isFloat() ? SqlType.DOUBLE : left.commonWith(right);
    if (common.isUnknown() || !common.isSortable()) {
      conversion.cannotRun("a comparison of " + left + " with " + right);
    }
    List<RexNode> alike = conversion.casts().alike(sides, common);
    if (common.isFloat()
        || (op.isOrdering() && alike.stream().noneMatch(ComparisonKeys::isPlainText))) {
      return alike.stream().map(this::order).toList();
    }
    // Only an equality of two columns can become the key of a hash join.
    boolean mayHash = op.isEquality() && alike.stream().noneMatch(RexLiteral.class::isInstance);
    return mayHash ? canonical(alike) : alike;
  }

  /** The two orders of text differ only where both texts have a character past U+D7FF. */
  private static boolean isPlainText(RexNode side) {
    return side instanceof RexLiteral text
        && SqlTypeUtil.isCharacter(text.getType())
        && String.valueOf(text.getValueAs(String.class))
            .chars()
            .allMatch(unit -> unit < SURROGATES);
  }

  /** A form that sorts as the value has to. */
  RexNode order(RexNode value) {
    SqlType type = RelTypes.fromRel(value.getType());
    if (conversion.runs() && CastToRex.isFine(value)) {
      return key(
          "TIME_KEY",
          conversion.types().toRel(SqlType.VARCHAR),
          value,
          args -> {
            if (!(args.get(0) instanceof Temporal)) {
              throw CalciteErrors.cannotRun("an ordering of shapes or JSON");
            }
            return args.moment(0).toString();
          });
    }
    if (!needsOrderKey(type)) {
      return value;
    }
    return key(
        "ORDER_KEY",
        conversion.types().toRel(type.isFloat() ? SqlType.BIGINT : SqlType.VARCHAR),
        value,
        args ->
            type.isFloat()
                ? (Object) sortable(Double.doubleToLongBits(args.real(0) + 0.0))
                : rotated(args.get(0).toString(), -SURROGATE_COUNT));
  }

  /** Undoes {@link #order} for a value of that type. */
  RexNode value(RexNode key, SqlType type) {
    if (conversion.runs() && type.isTemporal() && SqlTypeUtil.isCharacter(key.getType())) {
      return key(
          "TIME_AS_" + type.kind(),
          conversion.types().any(),
          key,
          args ->
              ValueCasts.cast(
                  new Arguments(List.of(LocalDateTime.parse(args.text(0)))), type, false));
    }
    if (!needsOrderKey(type)) {
      return key;
    }
    return key(
        "ORDER_VALUE",
        conversion.types().toRel(type),
        key,
        args ->
            type.isFloat()
                ? (Object) Double.longBitsToDouble(sortable(args.whole(0)))
                : type.isText()
                    ? rotated(args.text(0), SURROGATE_COUNT)
                    : UUID.fromString(args.text(0)));
  }

  private boolean needsOrderKey(SqlType type) {
    return conversion.runs() && (type.isText() || type.isFloat() || type.kind() == Kind.UUID);
  }

  /** The same value, in the one form that all equal values of its type have. */
  RexNode canonical(RexNode value) {
    return canonical(value, value.getType().getScale());
  }

  /** As above, for values that meet each other. */
  List<RexNode> canonical(List<RexNode> values) {
    int scale = values.stream().mapToInt(value -> value.getType().getScale()).max().orElse(0);
    return values.stream().map(value -> canonical(value, scale)).toList();
  }

  private RexNode canonical(RexNode value, int digits) {
    SqlType type = RelTypes.fromRel(value.getType());
    if (!conversion.runs() || !(type.isFloat() || type.kind() == Kind.DECIMAL)) {
      return value;
    }
    int scale = Math.max(0, digits);
    return key(
        "CANONICAL_" + scale,
        conversion.types().nullable(value.getType()),
        value,
        args ->
            type.isFloat()
                ? (Object) (args.real(0) + 0.0)
                : args.exact(0)
                    .setScale(Math.max(scale, args.exact(0).stripTrailingZeros().scale())));
  }

  private static RexNode key(
      String name, RelDataType type, RexNode value, CarriedFunction.Body body) {
    return CarriedFunction.call(
        name, type, List.of(value), Template.UNCHANGED, args -> args.get(0), body);
  }

  /** Reverses the order of the bits of negative floats. It is its own inverse. */
  private static long sortable(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  /** Moves the surrogates past the units that follow them, or back. */
  private static String rotated(String text, int by) {
    char[] units = text.toCharArray();
    for (int i = 0; i < units.length; i++) {
      if (units[i] >= SURROGATES) {
        units[i] = (char) (SURROGATES + Math.floorMod(units[i] - SURROGATES + by, FROM_SURROGATES));
      }
    }
    return new String(units);
  }
}
