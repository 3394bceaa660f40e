package dev.tenon.compiler.dialect;

/** The limits of an engine; 0 means that it has none. */
public enum Bound implements Key {
  NAME_LENGTH("names.max-length"),
  DECIMAL_DIGITS("values.max-digits"),
  TABLES_IN_JOIN("joins.max-tables");

  private final String path;

  Bound(String path) {
    this.path = path;
  }

  @Override
  public String path() {
    return path;
  }
}
