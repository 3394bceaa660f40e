package dev.tenon.calcite;

import dev.tenon.compiler.calcite.CarriedFunction;
import org.jspecify.annotations.Nullable;

/**
 * The way into the functions that a plan carries. Calcite compiles a plan to a class outside
 * Tenon's module, which can call only what is exported.
 */
public final class TenonFunctions {
  private TenonFunctions() {}

  /** Runs the function that Calcite compiled under that signature, on values in Calcite's form. */
  public static @Nullable Object call(String signature, Object[] args) {
    return CarriedFunction.run(signature, args);
  }
}
