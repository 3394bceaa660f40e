package dev.tenon.compiler.dialect;

/** The sections of a dialect file that map names to one-line texts. A child's entry wins. */
public enum Section implements Key {
  /** From a function of the catalog to its template. */
  FUNCTIONS("functions"),
  /** From another way to write a call to the function that it means. Only read, never written. */
  FUNCTION_SYNONYMS("function-synonyms"),
  /** From one of Tenon's types to the name that a cast gives it. */
  TYPES("types"),
  /** From a type's name to the type that it means, where that is not the usual one. */
  TYPE_SYNONYMS("type-synonyms"),
  /** From a function of the catalog to the type of its result, where that is not the usual one. */
  RESULT_TYPES("result-types"),
  /** How calls and casts behave, where no template can say it. */
  CALLS("calls");

  private final String path;

  Section(String path) {
    this.path = path;
  }

  @Override
  public String path() {
    return path;
  }
}
