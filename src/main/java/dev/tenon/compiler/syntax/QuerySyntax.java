package dev.tenon.compiler.syntax;

import dev.tenon.compiler.plan.Query;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as it was written. Its span covers its whole text, less any brackets around it. */
public sealed interface QuerySyntax
    permits SelectSyntax,
        QuerySyntax.With,
        QuerySyntax.SetOperation,
        QuerySyntax.Ordered,
        QuerySyntax.Values,
        QuerySyntax.Script,
        QuerySyntax.Macro,
        QuerySyntax.Kept {
  Span at();

  /** The query as it was written, for SQL that is passed on unread. */
  default String text() {
    return at().text();
  }

  /**
   * Named queries and the query that reads them.
   *
   * @param macro a macro among the CTEs, which may write any number more
   */
  record With(boolean recursive, List<Cte> ctes, @Nullable Unread macro, QuerySyntax body, Span at)
      implements QuerySyntax {}

  record Cte(Word name, List<Word> columns, QuerySyntax body) {}

  /** Queries combined from left to right by UNION, INTERSECT or EXCEPT. */
  record SetOperation(Query.SetKind kind, boolean all, List<QuerySyntax> operands, Span at)
      implements QuerySyntax {}

  /** A query with ORDER BY or a limit. */
  record Ordered(QuerySyntax body, List<SortSyntax> orderBy, @Nullable Limit limit, Span at)
      implements QuerySyntax {}

  /**
   * Skips {@code offset} rows and keeps {@code count}, or all the rest if that is null.
   *
   * @param percent the share of the rows to keep, in place of a count
   * @param ties whether the rows that tie with the last are kept too
   * @param laterCount a parameter or a tag in place of the count, as {@code laterOffset} is for the
   *     offset
   */
  record Limit(
      @Nullable Long count,
      long offset,
      @Nullable BigDecimal percent,
      boolean ties,
      @Nullable Term laterCount,
      @Nullable Term laterOffset,
      Span at) {
    public Limit(@Nullable Long count, long offset, Span at) {
      this(count, offset, null, false, null, null, at);
    }

    Limit with(@Nullable Term otherCount, @Nullable Term otherOffset) {
      return new Limit(count, offset, percent, ties, otherCount, otherOffset, at);
    }

    public boolean isPlain() {
      return percent == null && !ties;
    }
  }

  /** A query after statements that declare variables. Its span covers those too. */
  record Script(QuerySyntax body, Span at) implements QuerySyntax {}

  record Values(List<List<Term>> rows, Span at) implements QuerySyntax {}

  /** A tag that writes a whole query, in one branch of a model. */
  record Macro(Span at) implements QuerySyntax {}

  /**
   * A query that can only be written back as it is.
   *
   * @param reading what it says without the text that was not read, if that is a query
   * @param partial whether a Jinja block runs past its edge, so that it cannot stand alone
   */
  record Kept(Unread cause, @Nullable QuerySyntax reading, boolean partial, Span at)
      implements QuerySyntax {}
}
