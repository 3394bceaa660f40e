package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A FROM clause, or one item of it. */
public sealed interface FromSyntax {
  /** The name by which a query reads this item; null if it has none. */
  default @Nullable Word ownName() {
    if (this instanceof Table table) {
      return table.alias() == null
          ? table.path().get(table.path().size() - 1)
          : table.alias().name();
    }
    Alias alias =
        this instanceof Subquery subquery
            ? subquery.alias()
            : this instanceof DbtRef ref
                ? ref.alias()
                : this instanceof Function function ? function.alias() : null;
    return alias == null ? null : alias.name();
  }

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
      @Nullable Position position,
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

  /** WITH ORDINALITY, or WITH OFFSET and the name that may follow it. */
  record Position(boolean fromZero, @Nullable Word name) {}

  /**
   * An item under PIVOT or UNPIVOT: {@code (values FOR name IN (choices))}.
   *
   * @param keepsNulls whether it says INCLUDE NULLS
   */
  record Pivot(
      FromSyntax input,
      boolean unpivots,
      boolean keepsNulls,
      List<SelectSyntax.Item> values,
      Word name,
      List<SelectSyntax.Item> choices,
      @Nullable Alias alias,
      Span at)
      implements FromSyntax {
    Pivot as(@Nullable Alias other) {
      return new Pivot(input, unpivots, keepsNulls, values, name, choices, other, at);
    }
  }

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
   * @param keysAlias the name after USING, by which its keys can be read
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
      @Nullable Word keysAlias,
      Span at) {}
}
