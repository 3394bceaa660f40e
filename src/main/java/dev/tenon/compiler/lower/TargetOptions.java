package dev.tenon.compiler.lower;

import java.util.Set;

/**
 * What a user vouches for about the target.
 *
 * @param nativeText whether the target's own collation will do
 * @param keptFunctions unknown functions, in lower case, that exist on the target too
 * @param assumesTypes whether values of unknown type, and rare values, are the usual ones
 * @param keepsMacros whether a dbt project's own macros exist for the target too
 * @param renames the target's names for databases, schemas and tables
 */
public record TargetOptions(
    boolean nativeText,
    Set<String> keptFunctions,
    boolean assumesTypes,
    boolean keepsMacros,
    Renames renames) {
  public static final TargetOptions DEFAULT =
      new TargetOptions(false, Set.of(), false, false, Renames.NONE);

  public TargetOptions withNativeText(boolean other) {
    return new TargetOptions(other, keptFunctions, assumesTypes, keepsMacros, renames);
  }

  public TargetOptions withKeptFunctions(Set<String> other) {
    return new TargetOptions(nativeText, other, assumesTypes, keepsMacros, renames);
  }

  public TargetOptions withAssumedTypes(boolean other) {
    return new TargetOptions(nativeText, keptFunctions, other, keepsMacros, renames);
  }

  public TargetOptions withKeptMacros(boolean other) {
    return new TargetOptions(nativeText, keptFunctions, assumesTypes, other, renames);
  }

  public TargetOptions withRenames(Renames other) {
    return new TargetOptions(nativeText, keptFunctions, assumesTypes, keepsMacros, other);
  }
}
