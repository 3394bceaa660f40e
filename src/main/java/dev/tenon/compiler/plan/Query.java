package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.TextForm;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;

/** Something that gives rows. */
public sealed interface Query
    permits Select, Query.With, Query.SetOperation, Query.Values, Verbatim {
  /** The output columns. This is worked out on each call; a {@link Range} keeps the answer. */
  Columns columns();

  /** Named queries, in order, and the query that reads them. They are never inlined. */
  record With(List<Cte> ctes, boolean recursive, Query body) implements Query {
    /** The body itself if there are no CTEs. */
    public static Query of(List<Cte> ctes, Query body) {
      return ctes.isEmpty() ? body : new With(ctes, false, body);
    }

    @Override
    public Columns columns() {
      return body.columns();
    }
  }

  /**
   * One named query.
   *
   * @param columnNames names for its columns, where they cannot be put on its select list
   */
  record Cte(Name name, List<Name> columnNames, Query query, Span at) {
    public Cte(Name name, Query query) {
      this(name, List.of(), query, Span.NONE);
    }

    public Cte withQuery(Query other) {
      return new Cte(name, columnNames, other, at);
    }
  }

  /** The kinds of set operation. */
  enum SetKind {
    UNION,
    INTERSECT,
    EXCEPT
  }

  /**
   * Two or more queries combined from left to right, their columns aligned by position. An ORDER BY
   * or LIMIT after it is a {@link Select} around it.
   */
  record SetOperation(SetKind kind, boolean all, List<Query> operands, Span at) implements Query {
    public static Query unionAll(List<Query> operands) {
      return operands.size() == 1
          ? operands.get(0)
          : new SetOperation(SetKind.UNION, true, operands, Span.NONE);
    }

    public SetOperation withOperands(List<Query> other) {
      return new SetOperation(kind, all, other, at);
    }

    @Override
    public Columns columns() {
      Columns first = operands.get(0).columns();
      List<Column> merged = new ArrayList<>(first.known());
      for (Query operand : operands.subList(1, operands.size())) {
        Columns next = operand.columns();
        boolean aligned = !first.isOpen() && !next.isOpen() && next.known().size() == merged.size();
        for (int i = 0; aligned && i < merged.size(); i++) {
          merged.set(i, TextForm.merged(merged.get(i), next.known().get(i)));
        }
      }
      return new Columns(merged, first.isOpen());
    }
  }

  /** Rows written out; there may be none. */
  record Values(List<List<Expr>> rows, Columns columns, Span at) implements Query {}
}
