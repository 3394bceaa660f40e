package dev.tenon.compiler.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Read-only walks over a plan, subqueries included. */
public final class Walks {
  private Walks() {}

  /** A rewriter that changes nothing and shows each expression, parents first, to the visitor. */
  public static Rewriter visiting(Consumer<Expr> visitor) {
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        visitor.accept(expr);
        return super.expr(expr);
      }
    };
  }

  /** The expression and those inside it that pass the test, parents first. */
  public static List<Expr> find(Expr root, Predicate<Expr> test) {
    List<Expr> found = new ArrayList<>();
    visiting(
            expr -> {
              if (test.test(expr)) {
                found.add(expr);
              }
            })
        .expr(root);
    return found;
  }

  public static boolean any(Expr root, Predicate<Expr> test) {
    return !find(root, test).isEmpty();
  }

  /** Whether the expression has a column or a subquery in it. */
  public static boolean readsRows(Expr root) {
    return any(
        root,
        expr ->
            expr instanceof Expr.ColumnRef
                || expr instanceof Expr.LooseColumn
                || expr instanceof Expr.Subquery);
  }

  /** Whether the expression reads, or may read, a column of those sources. */
  public static boolean reads(Expr root, From from) {
    return any(
        root,
        expr ->
            (expr instanceof Expr.ColumnRef ref && from.has(ref.range()))
                || (expr instanceof Expr.LooseColumn loose
                    && loose.owners().stream().anyMatch(from::has)));
  }

  /** Whether a FROM item inside the query has the alias of another range that the value reads. */
  public static boolean wouldHide(Query query, Expr value) {
    List<From.Source> sources = sources(query);
    return any(
        value,
        expr ->
            expr instanceof Expr.ColumnRef ref
                && sources.stream()
                    .map(From.Source::range)
                    .anyMatch(
                        range ->
                            !range.equals(ref.range())
                                && range.alias().matches(ref.range().alias())));
  }

  /** Every FROM item of the query, at any depth. */
  public static List<From.Source> sources(Query query) {
    List<From.Source> sources = new ArrayList<>();
    new Rewriter() {
      @Override
      protected boolean ignoresColumns() {
        return true;
      }

      @Override
      protected From source(From.Source source) {
        sources.add(source);
        return super.source(source);
      }
    }.query(query);
    return sources;
  }

  /** The query's references to ranges that are not its own. */
  public static List<Expr.ColumnRef> outerColumns(Query query) {
    Set<Range> own = new HashSet<>();
    sources(query).forEach(source -> own.add(source.range()));
    List<Expr.ColumnRef> outer = new ArrayList<>();
    visiting(
            expr -> {
              if (expr instanceof Expr.ColumnRef ref && !own.contains(ref.range())) {
                outer.add(ref);
              }
            })
        .query(query);
    return outer;
  }
}
