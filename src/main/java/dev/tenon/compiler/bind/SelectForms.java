package dev.tenon.compiler.bind;

import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.RowLayer;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.QuerySyntax;
import dev.tenon.compiler.syntax.SortSyntax;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a bound select's pseudocolumns, hierarchy and kind of limit in the plan's own terms. */
final class SelectForms {
  private final Binding binding;
  private final Scope scope;

  SelectForms(Binding binding, Scope scope) {
    this.binding = binding;
    this.scope = scope;
  }

  /** A form that needs a schema which is missing leaves the query kept as text. */
  Query resolve(Select bound, @Nullable Hierarchy hierarchy, QuerySyntax.@Nullable Limit limit) {
    boolean isPlainLimit = limit == null || limit.isPlain();
    if (scope.pseudocolumns.isEmpty() && hierarchy == null && isPlainLimit) {
      return bound;
    }
    Select select = bound;
    List<Query.Cte> ctes = new ArrayList<>(0);
    try {
      if (scope.pseudocolumns.contains(Pseudocolumn.OUTER_MARK)) {
        select = OuterMarks.asJoins(select);
      }
      if (hierarchy != null) {
        select = hierarchy.asRecursion(select, binding, ctes);
      }
      if (scope.pseudocolumns.contains(Pseudocolumn.ROWNUM)) {
        select = RowNumbers.resolve(select, binding);
      }
      if (scope.pseudocolumns.contains(Pseudocolumn.RANK_IN_GROUP)) {
        select = ranked(select);
      }
      if (limit != null && !isPlainLimit) {
        select = RankedLimits.apply(select, limit, binding);
      }
    } catch (TenonException e) {
      if (e.code() == ErrorCode.INVALID_QUERY || e.code() == ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      Diagnostic cause = e.diagnostics().get(0);
      Verbatim text =
          binding.keep("this select (" + cause.message() + ")", cause.at().or(bound.at()));
      // Without its marks placed, the join is not the one that was written.
      From from = select.from();
      boolean hasMarks = Pseudocolumn.OUTER_MARK.isIn(select.where());
      return from != null && hasMarks ? select.withFrom(SelectBinder.unread(from, text)) : select;
    }
    return ctes.isEmpty() ? select : new Query.With(ctes, true, select);
  }

  /** {@code MAX(x) KEEP (DENSE_RANK FIRST ORDER BY k)} is the MAX of the rows whose rank is 1. */
  static Expr keep(Term.Keep keep, Binding binding, Scope scope, TermBinder terms) {
    Expr aggregate = terms.bind(keep.aggregate());
    if (binding.isSpec
        || !(aggregate instanceof Call call)
        || call.function().kind() != Function.Kind.AGGREGATE) {
      return binding.isSpec
          ? Forms.unread("KEEP", keep.at())
          : binding.keep("KEEP after this function", keep.at());
    }
    List<SortKey> order = new ArrayList<>();
    scope.openAggregates++;
    for (SortSyntax written : keep.orderBy()) {
      SortKey key = CallBinder.sortKey(binding, written, terms.bind(written.key()));
      order.add(keep.last() ? new SortKey(key.expr(), !key.descending(), !key.nullsFirst()) : key);
    }
    scope.openAggregates--;
    Modifiers own = call.modifiers();
    Window over = own.over();
    Window window = new Window(over == null ? List.of() : over.partitionBy(), order, null);
    if (over != null) {
      scope.keepsInWindow = true;
    }
    Expr rank =
        Pseudocolumn.RANK_IN_GROUP.in(scope, List.of(), Modifiers.NONE.withOver(window), keep.at());
    Expr first = Exprs.predicate(Operator.EQ, rank, Exprs.integer(1));
    return onlyWhere(call, first);
  }

  /** The aggregate of some of its rows, in a form that needs no FILTER in its own dialect. */
  static Expr onlyWhere(Call aggregate, Expr test) {
    if (aggregate.args().isEmpty()) {
      return AggregateFunction.COUNT
          .call(Exprs.when(test, Exprs.integer(1), null))
          .withModifiers(aggregate.modifiers());
    }
    List<Expr> args = new ArrayList<>(aggregate.args());
    args.set(0, Exprs.when(test, args.get(0), null));
    return aggregate.withArgs(args);
  }

  private Select ranked(Select select) {
    Select.Grouping grouping = select.grouping();
    if (grouping != null && (grouping.sets() != null || scope.keepsInWindow)) {
      throw unsupported(
          "KEEP is translated over plain groups, or over a window of ungrouped rows", select.at());
    }
    List<Expr> keys =
        grouping == null ? List.of() : grouping.keys().stream().map(KeyBinder::value).toList();
    Rewriter ranks =
        Pseudocolumn.RANK_IN_GROUP.replacedBy(
            rank -> {
              Window own = Objects.requireNonNull(rank.modifiers().over());
              return WindowFunction.RANK
                  .call()
                  .over(grouping == null ? own : new Window(keys, own.orderBy(), null));
            });
    return RowLayer.below(
        select,
        binding.madeUpAlias("ranked"),
        Pseudocolumn.RANK_IN_GROUP::is,
        ranks::clauses,
        "KEEP");
  }

  static TenonException unsupported(String why, Span at) {
    return new TenonException(ErrorCode.UNSUPPORTED, why, at);
  }

  static boolean hasWindow(Expr expr) {
    return Walks.any(expr, inner -> inner instanceof Call call && call.modifiers().over() != null);
  }
}
