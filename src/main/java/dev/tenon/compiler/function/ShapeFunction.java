package dev.tenon.compiler.function;

import static dev.tenon.catalog.SqlType.DOUBLE;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.NUMBER;
import static dev.tenon.compiler.plan.Parameter.SHAPE;
import static dev.tenon.compiler.plan.Parameter.TEXT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Parameter;

/** Functions that make and measure shapes. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum ShapeFunction implements Builtin {

  /** A GEOGRAPHY of a longitude and a latitude. */
  SPHERE_POINT(scalar(NUMBER, NUMBER).returns(geography())),
  SPHERE_FROM_TEXT(scalar(TEXT).returns(geography())),
  SPHERE_FROM_BYTES(scalar(ANY).returns(geography())),
  ST_X(scalar(SHAPE).returns(DOUBLE)),
  ST_Y(scalar(SHAPE).returns(DOUBLE)),
  /** One of the next two, by the type of the shapes. */
  ST_DISTANCE(distance().preparedBy(Spheres::betweenPoints).translatedBy(Spheres::byType)),
  PLANE_DISTANCE(distance().internal()),
  /** In metres, on a sphere with a radius of 6,371,010. So are the measures after it. */
  SPHERE_DISTANCE(distance().preparedBy(Spheres::betweenPoints).otherwise(Spheres::byCoordinates)),
  /** The distance between two points, each given as its longitude and its latitude. */
  HAVERSINE(
      scalar(NUMBER, NUMBER, NUMBER, NUMBER)
          .returns(DOUBLE)
          .internal()
          .translatedBy(Spheres::haversine)),
  SPHERE_LENGTH(onSphere(SHAPE).returns(DOUBLE)),
  SPHERE_AREA(onSphere(SHAPE).returns(DOUBLE)),
  SPHERE_CENTROID(onSphere(SHAPE).returns(geography())),
  SPHERE_INTERSECTION(onSphere(SHAPE, SHAPE).returns(geography()));
  private final Definition definition;

  ShapeFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static SqlType geography() {
    return SqlType.of(SqlType.Kind.GEOGRAPHY);
  }

  private static Definition onSphere(Parameter... shapes) {
    return scalar(shapes).translatedBy(Spheres::ofGeography);
  }

  private static Definition distance() {
    return scalar(SHAPE, SHAPE).returns(DOUBLE);
  }
}
