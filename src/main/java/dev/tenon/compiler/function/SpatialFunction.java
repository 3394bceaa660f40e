package dev.tenon.compiler.function;

import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.plan.Parameter.NUMBER;
import static dev.tenon.compiler.plan.Parameter.SHAPE;

/** Tests of shapes. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum SpatialFunction implements Builtin {
  ST_CONTAINS(test(SHAPE, SHAPE)),
  ST_WITHIN(test(SHAPE, SHAPE)),
  ST_INTERSECTS(test(SHAPE, SHAPE)),
  /** The distance is in the units of a GEOMETRY's coordinates, or in metres for a GEOGRAPHY. */
  ST_DWITHIN(test(SHAPE, SHAPE, NUMBER));

  private final Definition definition;

  SpatialFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }
}
