package dev.tenon.compiler.bind;

/** The parts of a select, which differ in what their expressions may hold. */
enum Clause {
  FROM("FROM"),
  ON("a join condition"),
  WHERE("WHERE"),
  GROUP("GROUP BY"),
  HAVING("HAVING"),
  ITEM("the select list"),
  QUALIFY("QUALIFY"),
  ORDER("ORDER BY");

  private final String phrase;

  Clause(String phrase) {
    this.phrase = phrase;
  }

  boolean takesAggregates() {
    return compareTo(HAVING) >= 0;
  }

  boolean takesWindows() {
    return compareTo(ITEM) >= 0;
  }

  @Override
  public String toString() {
    return phrase;
  }
}
