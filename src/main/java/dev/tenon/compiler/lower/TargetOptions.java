package dev.tenon.compiler.lower;

import java.util.Set;

/**
 * What a user vouches for about the target.
 *
 * @param nativeText whether the target's own collation will do
 * @param keptFunctions unknown functions, in lower case, that exist on the target too
 * @param assumesTypes whether values of unknown type, and rare values, are the usual ones
 */
public record TargetOptions(boolean nativeText, Set<String> keptFunctions, boolean assumesTypes) {
  public static final TargetOptions DEFAULT = new TargetOptions(false, Set.of(), false);

  public TargetOptions(boolean nativeText, Set<String> keptFunctions) {
    this(nativeText, keptFunctions, false);
  }
}
