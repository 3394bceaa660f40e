package dev.tenon.compiler.plan;

import java.util.List;

/** A constant whose value is not known until the query is rendered or run. */
public sealed interface Placeholder {
  /** A string with Jinja's tags in it, one between each two of the texts. */
  record Text(List<String> texts, List<String> tags) implements Placeholder {}

  /**
   * A parameter.
   *
   * @param name empty if it has none
   * @param number its own, or else its place among the query's parameters, from 1
   * @param byPlace whether it is a bare {@code ?}, which only its place tells from the others
   */
  record Bound(String name, int number, boolean byPlace) implements Placeholder {}

  /** The form's own text, in which a macro writes a type. */
  record Typed() implements Placeholder {}
}
