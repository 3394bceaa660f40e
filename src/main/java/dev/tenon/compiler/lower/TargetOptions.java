package dev.tenon.compiler.lower;

import java.util.Set;

/**
 * What a user vouches for about the target.
 *
 * @param nativeText whether the target's own collation will do
 * @param keptFunctions unknown functions, in lower case, that exist on the target too
 */
public record TargetOptions(boolean nativeText, Set<String> keptFunctions) {
  public static final TargetOptions DEFAULT = new TargetOptions(false, Set.of());
}
