package dev.tenon.compiler.plan;

/** What a function takes as one of its arguments. */
public enum Parameter {
  /** A value of any type. */
  ANY,
  /** A value of any type that may become the result. Those of one call share a type. */
  VALUE,
  /** Text. A number, a date or a boolean stands for the text that a cast makes of it. */
  TEXT,
  /** As {@link #TEXT}, but written as the source's CONCAT writes it. */
  TEXT_PART,
  NUMBER,
  INTEGER,
  /** A place or a length in text, in code points. */
  POSITION,
  CONDITION,
  /** A date or a timestamp. */
  MOMENT,
  /** An array, a record or JSON. */
  NESTED,
  /** A GEOMETRY or a GEOGRAPHY. */
  SHAPE;

  public boolean isText() {
    return this == TEXT || this == TEXT_PART;
  }

  public boolean isNumber() {
    return this == NUMBER || this == INTEGER || this == POSITION;
  }
}
