package dev.tenon.roundtrip;

import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/** One thing that keeps a join out of Simple mode, and where it stands in the source. */
public record Reason(Code code, String message, Span at) {
  /** The kinds of reason. */
  public enum Code {
    TOO_MANY_INPUTS,
    JOIN_TYPE,
    OR_CONDITION,
    FUNCTION_IN_CONDITION,
    UNSUPPORTED_COMPARISON,
    CALCULATED_OUTPUT,
    EXTRA_CLAUSE,
    UNREADABLE_TEXT,
    /** Only under the verdict {@code needs-schema}. */
    NEEDS_SCHEMA;

    /** The stable spelling, such as {@code or-condition}. */
    public String id() {
      return YamlNode.word(this);
    }
  }

  /** The part of a spec that is the cause, such as {@code advanced.where}; null for SQL text. */
  public @Nullable String field() {
    return at.field();
  }

  /** The line, from 1, or 0 where the join has no text. */
  public int line() {
    return at.line();
  }

  /** The column, from 1, or 0 where the join has no text. */
  public int column() {
    return at.column();
  }
}
