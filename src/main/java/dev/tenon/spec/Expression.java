package dev.tenon.spec;

import java.util.Objects;

/** One entry of an Advanced spec's {@code expressions}: SQL, or an entry as in Simple mode. */
public sealed interface Expression permits Expression.Sql, Output {
  /** One select-list entry in the spec's dialect. */
  record Sql(String text) implements Expression {
    public Sql {
      text = Objects.requireNonNullElse(text, "");
    }
  }

  static Expression sql(String text) {
    return new Sql(text);
  }
}
