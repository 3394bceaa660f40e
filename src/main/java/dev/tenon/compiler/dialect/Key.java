package dev.tenon.compiler.dialect;

/** One of the closed set of keys of a dialect file. */
public interface Key {
  /** The section and the key, as in {@code joins.natural}. */
  String path();
}
