package dev.tenon.roundtrip;

import dev.tenon.compiler.source.YamlNode;

/** Whether a join can be shown in the guided form. */
public enum Verdict {
  /** Two inputs, an inner, left or right join, column comparisons and plain outputs. */
  SIMPLE,
  /** Simple mode can show and keep it, though it is past those rules. */
  RECOGNIZED,
  ADVANCED,
  /** The answer depends on columns that were not given. */
  NEEDS_SCHEMA;

  /** The stable spelling, such as {@code needs-schema}. */
  public String id() {
    return YamlNode.word(this);
  }

  public boolean fitsSimple() {
    return this == SIMPLE || this == RECOGNIZED;
  }
}
