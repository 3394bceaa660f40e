package dev.tenon.compiler.function;

import static dev.tenon.compiler.function.ShapeFunction.PLANE_DISTANCE;
import static dev.tenon.compiler.function.ShapeFunction.SPHERE_DISTANCE;
import static dev.tenon.compiler.function.ShapeFunction.SPHERE_POINT;
import static dev.tenon.compiler.function.ShapeFunction.ST_X;
import static dev.tenon.compiler.function.ShapeFunction.ST_Y;
import static dev.tenon.compiler.function.number.NumberFunction.ASIN;
import static dev.tenon.compiler.function.number.NumberFunction.COS;
import static dev.tenon.compiler.function.number.NumberFunction.POWER;
import static dev.tenon.compiler.function.number.NumberFunction.RADIANS;
import static dev.tenon.compiler.function.number.NumberFunction.SIN;
import static dev.tenon.compiler.function.number.NumberFunction.SQRT;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.read.CallPatterns;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;

/** Distances on the earth, taken for a sphere. */
final class Spheres {
  /** In metres, as the S2 library has it. */
  private static final long DIAMETER = 2 * 6_371_010;

  private Spheres() {}

  /** A source that has a GEOMETRY too calls the functions of both by one name. */
  static Expr ofGeography(CallRenderer out, Call call) {
    SqlType type = call.arg(0).type();
    if (type.kind() != Kind.GEOGRAPHY
        && DialectFunctions.of(out.source()).type("geometry") != null) {
      throw type.isUnknown()
          ? out.needsType(call.arg(0))
          : out.refuse("it is translated for a GEOGRAPHY");
    }
    return out.spell(call);
  }

  static Expr byType(CallRenderer out, Call call) {
    SqlType type = call.arg(0).type();
    if (!type.isSpatial()) {
      throw out.needsType(call.arg(0));
    }
    if (type.kind() == Kind.GEOMETRY) {
      return out.spell(PLANE_DISTANCE, call.args());
    }
    if (!CallPatterns.isPlainCall(out.source(), SPHERE_DISTANCE)) {
      throw out.refuse("the source measures on an ellipsoid");
    }
    return out.call(SPHERE_DISTANCE, call.args());
  }

  /** Where a point is made on the spot, a target with no such distance needs only its numbers. */
  static Expr betweenPoints(CallRenderer out, Call call) {
    boolean onSphere =
        call.is(SPHERE_DISTANCE) || CallPatterns.isPlainCall(out.source(), SPHERE_DISTANCE);
    if (onSphere
        && !out.has(SPHERE_DISTANCE)
        && call.arg(0) instanceof Call one
        && one.is(SPHERE_POINT)
        && call.arg(1) instanceof Call other
        && other.is(SPHERE_POINT)) {
      return ShapeFunction.HAVERSINE
          .call(one.arg(0), one.arg(1), other.arg(0), other.arg(1))
          .placedAt(call.at());
    }
    return call;
  }

  /** The target's own functions give an error for anything but a point. */
  static Expr byCoordinates(CallRenderer out, Call call) {
    List<Expr> numbers = new ArrayList<>();
    for (Expr point : call.args()) {
      numbers.add(out.spell(ST_X, point));
      numbers.add(out.spell(ST_Y, point));
    }
    return out.call(ShapeFunction.HAVERSINE, numbers);
  }

  static Expr haversine(CallRenderer out, Call call) {
    Expr across =
        Constants.operation(
            Operator.TIMES,
            Constants.operation(
                Operator.TIMES,
                out.call(COS, out.call(RADIANS, call.arg(1))),
                out.call(COS, out.call(RADIANS, call.arg(3)))),
            halfChordSquared(out, call.arg(0), call.arg(2)));
    Expr sum =
        Constants.operation(Operator.PLUS, halfChordSquared(out, call.arg(1), call.arg(3)), across);
    // Rounding can lift the sum past 1 by a last digit, which the root takes off again.
    return Constants.times(out.call(ASIN, out.call(SQRT, sum)), DIAMETER);
  }

  private static Expr halfChordSquared(CallRenderer out, Expr from, Expr to) {
    Expr angle = out.call(RADIANS, Constants.operation(Operator.MINUS, to, from));
    return out.call(
        POWER,
        out.call(SIN, out.call(NumberFunction.DIVIDE, angle, Exprs.integer(2))),
        Exprs.integer(2));
  }
}
