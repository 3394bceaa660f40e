package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.QuerySyntax;
import dev.tenon.compiler.syntax.SelectSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Unread;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the queries that stand around selects: WITH, set operations and VALUES. */
final class QueryBinder {
  private final Binding binding;
  private final OuterScope surroundings;

  QueryBinder(Binding binding, OuterScope surroundings) {
    this.binding = binding;
    this.surroundings = surroundings;
  }

  /**
   * A query that could stand alone, and so is kept as text if the plan cannot hold a part of it.
   */
  Query whole(QuerySyntax query) {
    Unread outer = binding.kept;
    binding.kept = null;
    try {
      return keptIfUnread(bind(query), query);
    } finally {
      binding.kept = outer;
    }
  }

  private Query keptIfUnread(Query bound, QuerySyntax query) {
    Unread cause = binding.kept;
    return cause == null || query instanceof QuerySyntax.Kept
        ? bound
        : new Verbatim(text(query), cause.why(), cause.at(), reading(bound), false);
  }

  /** Kept queries inside kept queries each hold a copy of the innermost. */
  private String text(QuerySyntax query) {
    if (binding.readings > 1) {
      binding.repeat(query.at().length(), query.at());
    }
    return query.text();
  }

  private static @Nullable Query reading(@Nullable Query bound) {
    return bound instanceof Verbatim text ? text.reading() : bound;
  }

  private Query bind(QuerySyntax query) {
    if (query instanceof SelectSyntax select) {
      return new SelectBinder(binding, surroundings).bind(select, List.of(), null);
    }
    if (query instanceof QuerySyntax.Ordered ordered) {
      if (ordered.body() instanceof SelectSyntax select) {
        return new SelectBinder(binding, surroundings)
            .bind(select, ordered.orderBy(), ordered.limit());
      }
      Outputs rows = Outputs.of(binding, part(ordered.body()), List.of());
      From.Source source = rows.source(binding.madeUpAlias("combined"), false, ordered.body().at());
      return new SelectBinder(binding, surroundings).around(source, ordered);
    }
    if (query instanceof QuerySyntax.With with) {
      return with(with, with.ctes(), null);
    }
    if (query instanceof QuerySyntax.Script script) {
      return Variables.keptWithText(bind(script.body()), binding);
    }
    if (query instanceof QuerySyntax.SetOperation set) {
      return setOperation(set, null);
    }
    if (query instanceof QuerySyntax.Values values) {
      return values(values);
    }
    if (query instanceof QuerySyntax.Macro) {
      return Verbatim.macro(query.text(), Verbatim.Role.VALUE, query.at());
    }
    QuerySyntax.Kept kept = (QuerySyntax.Kept) query;
    binding.readings++;
    Query reading = kept.reading() == null ? null : bind(kept.reading());
    binding.readings--;
    Unread cause = kept.cause();
    return new Verbatim(
        kept.partial() ? "" : text(kept),
        cause.why(),
        cause.at(),
        reading(reading),
        kept.partial());
  }

  /** A part of a query. Text cannot be one, since it may not be what it seems between operators. */
  private Query part(QuerySyntax query) {
    Query bound = bind(query);
    if (bound instanceof Verbatim text && text.role() == Verbatim.Role.UNREAD) {
      binding.keep(text.why(), text.at());
    }
    return bound;
  }

  /** {@code defined} is the recursive CTE whose body this is, if any. */
  private Query with(
      QuerySyntax.With with, List<QuerySyntax.Cte> written, @Nullable RecursiveCte defined) {
    OuterScope.Ctes visible = new OuterScope.Ctes(surroundings.ctes());
    visible.macro = with.macro();
    QueryBinder inner = new QueryBinder(binding, surroundings.with(visible));
    List<Query.Cte> ctes = new ArrayList<>(with.ctes().size());
    boolean mayRecurse = with.recursive() || binding.reads(SyntaxFeature.IMPLICIT_RECURSION);
    for (QuerySyntax.Cte cte : written) {
      Name name = binding.name(cte.name());
      if (visible.byName.containsKey(name.key()) && !(cte.body() instanceof QuerySyntax.Kept)) {
        if (!binding.keepsFaultyCtes) {
          throw new TenonException(
              ErrorCode.DUPLICATE_NAME,
              "two CTEs are called " + name + "; rename one",
              cte.name().at());
        }
        Verbatim repeat = binding.keep("a second CTE called " + name, cte.name().at());
        Query reading = reading(inner.whole(cte.body()));
        visible.byName.put(name.key(), new OuterScope.Cte(name, Columns.UNKNOWN, name.text()));
        ctes.add(
            new Query.Cte(
                name, new Verbatim(repeat.text(), repeat.why(), repeat.at(), reading, true)));
        continue;
      }
      binding.ctes++;
      RecursiveCte self = new RecursiveCte(binding, cte, visible);
      Query body = mayRecurse ? inner.recursive(cte, self) : inner.whole(cte.body());
      binding.ctes--;
      Outputs outputs = Outputs.of(binding, body, cte.columns());
      String table = outputs.table().isEmpty() ? name.text() : outputs.table();
      visible.byName.put(
          name.key(), new OuterScope.Cte(name, self.columns(outputs.columns()), table));
      ctes.add(new Query.Cte(name, outputs.names(), outputs.query(), cte.name().at()));
      visible.recursed |= with.recursive() && body instanceof Verbatim;
    }
    if (mayRecurse && binding.reads(SyntaxFeature.FORWARD_CTES) && written.equals(with.ctes())) {
      List<Integer> order = CteOrder.of(ctes);
      if (order == null) {
        binding.keep("CTEs that read one another", with.at());
      } else if (!order.equals(order.stream().sorted().toList())) {
        return with(with, order.stream().map(written::get).toList(), defined);
      }
    }
    Query body = inner.defining(with.body(), defined);
    Unread macro = with.macro();
    if (macro != null) {
      visible.implied.forEach(name -> ctes.add(0, new Query.Cte(name, Binding.partial(macro))));
    }
    return ctes.isEmpty() ? body : new Query.With(ctes, visible.recursed, body);
  }

  /** The operands of a union after its first may read the CTE that it defines. */
  private Query recursive(QuerySyntax.Cte cte, RecursiveCte self) {
    Query body = defining(cte.body(), self);
    while (self.widen(body)) {
      body = defining(cte.body(), self);
    }
    if (cte.body() instanceof QuerySyntax.Ordered ordered
        && ordered.body() instanceof QuerySyntax.SetOperation
        && readsTable(body, binding.name(cte.name()))) {
      self.visible.recursed = true;
      return new Verbatim(ordered.text(), "ORDER BY or LIMIT in a recursive CTE", ordered.at());
    }
    return body;
  }

  private Query defining(QuerySyntax body, @Nullable RecursiveCte defined) {
    if (defined == null
        || !(body instanceof QuerySyntax.SetOperation || body instanceof QuerySyntax.With)) {
      return whole(body);
    }
    Unread outer = binding.kept;
    binding.kept = null;
    try {
      return keptIfUnread(
          body instanceof QuerySyntax.With with
              ? with(with, with.ctes(), defined)
              : setOperation((QuerySyntax.SetOperation) body, defined),
          body);
    } finally {
      binding.kept = outer;
      defined.visible.recursing = null;
    }
  }

  private static boolean readsTable(Query query, Name name) {
    return Walks.sources(query).stream()
        .anyMatch(
            source ->
                source.relation() instanceof Relation.TableRef table
                    && table.path().size() == 1
                    && table.path().get(0).matches(name));
  }

  private Query setOperation(QuerySyntax.SetOperation set, @Nullable RecursiveCte defined) {
    List<Query> operands = new ArrayList<>(set.operands().size());
    int width = -1;
    for (QuerySyntax written : set.operands()) {
      Query operand =
          operands.isEmpty() && defined != null && written instanceof QuerySyntax.SetOperation first
              ? setOperation(first, defined)
              : part(written);
      Columns columns = operand.columns();
      if (!columns.isOpen()
          && width >= 0
          && columns.known().size() != width
          && binding.kept == null
          && binding.readings == 0) {
        throw Binding.invalid(
            "this query has %d columns and the one before it has %d; give both sides of %s as many"
                .formatted(columns.known().size(), width, set.kind()),
            written.at());
      }
      width = columns.isOpen() ? width : columns.known().size();
      if (operands.isEmpty() && defined != null) {
        defined.declare(operand);
      }
      operands.add(operand);
    }
    return new Query.SetOperation(set.kind(), set.all(), operands, set.at());
  }

  private Query values(QuerySyntax.Values values) {
    TermBinder terms = new TermBinder(binding, new Scope(surroundings));
    int width = values.rows().get(0).size();
    List<List<Expr>> rows = new ArrayList<>(values.rows().size());
    for (List<Term> row : values.rows()) {
      if (row.size() != width || row.isEmpty()) {
        throw Binding.invalid(
            "this row has %d values and the first has %d; give every row as many, and at least one"
                .formatted(row.size(), width),
            row.isEmpty() ? values.at() : row.get(0).at());
      }
      rows.add(terms.bind(row));
    }
    List<Column> columns = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      SqlType type = SqlType.NULL;
      for (List<Expr> row : rows) {
        type = type.commonWith(row.get(i).type());
      }
      columns.add(new Column(Name.plain(binding.dialect.naming().valuesColumns().name(i)), type));
    }
    return new Query.Values(rows, Columns.of(columns), values.at());
  }
}
