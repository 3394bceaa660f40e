package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A FROM clause, or one item of it. */
public sealed interface FromSyntax {
  /** A name for an item, and perhaps for its columns. */
  record Alias(Word name, List<Word> columns) {}

  record Table(List<Word> path, @Nullable Alias alias, Span at) implements FromSyntax {}

  /**
   * A dbt {@code ref} or {@code source} whose arguments are constants.
   *
   * @param path the model's name, or the source's and the table's
   */
  record DbtRef(boolean source, List<String> path, @Nullable Alias alias, Span at)
      implements FromSyntax {
    /** The tag. A hyphen in it would remove the blanks beside it, and so join it to an alias. */
    public String text() {
      return at.text().replace("{{-", "{{").replace("-}}", "}}");
    }
  }

  record Subquery(QuerySyntax query, boolean lateral, @Nullable Alias alias, Span at)
      implements FromSyntax {}

  /**
   * A function that gives rows, such as UNNEST. Its span is that of the call.
   *
   * @param named whether the alias has a name of its own; a LATERAL VIEW may name only its columns
   */
  record Function(
      Term call,
      String name,
      boolean lateral,
      boolean ordinality,
      @Nullable Alias alias,
      boolean named)
      implements FromSyntax {}

  /**
   * An item that is kept as text, such as a macro or a file; {@code name} stands for it.
   *
   * @param file the path, if it is a file's
   */
  record Kept(Unread cause, String name, @Nullable String file, @Nullable Alias alias)
      implements FromSyntax {}

  /** Joins, in the order written, commas among them. */
  record Chain(FromSyntax first, List<Step> steps) implements FromSyntax {}

  /** The rows of a whole FROM clause, as START WITH and CONNECT BY walk them. */
  record Hierarchy(
      FromSyntax rows, @Nullable Term start, Term connect, List<SortSyntax> siblings, Span at)
      implements FromSyntax {}

  /** What stands before the right side of a step. */
  enum Connector {
    JOIN,
    COMMA,
    LATERAL_VIEW
  }

  /**
   * One join of a chain.
   *
   * @param match the inequality of MATCH_CONDITION
   * @param at the join's keywords
   */
  record Step(
      Connector connector,
      JoinType kind,
      boolean natural,
      FromSyntax right,
      @Nullable Term match,
      @Nullable Term on,
      List<Word> using,
      Span at) {}
}
