package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression, with the place that it came from. */
public sealed interface Expr
    permits Expr.ColumnRef,
        Expr.LooseColumn,
        Expr.OutputRef,
        Expr.Literal,
        Expr.Operation,
        Expr.Case,
        Expr.Cast,
        Expr.Call,
        Expr.Subquery,
        Expr.Spelled,
        Verbatim {
  SqlType type();

  Span at();

  /** A column of a range, in this select or in one around it. */
  record ColumnRef(Range range, Column column, Span at) implements Expr {
    @Override
    public SqlType type() {
      return column.type();
    }
  }

  /**
   * An unqualified name that cannot be placed without a schema. It is written as it is.
   *
   * @param owners the ranges that it may belong to
   * @param mayBeAlias whether it may instead be an alias from the select list, in a place where
   *     only some dialects look for one
   */
  record LooseColumn(Name name, List<Range> owners, boolean mayBeAlias, Span at) implements Expr {
    @Override
    public SqlType type() {
      return SqlType.UNKNOWN;
    }
  }

  /**
   * A whole GROUP BY or ORDER BY key that names an item of the select list.
   *
   * @param position the item's place from 1, if the key was a number; else 0
   * @param name the item's name, if the key was that name
   */
  record OutputRef(int position, @Nullable Name name, Expr expr, Span at) implements Expr {
    @Override
    public SqlType type() {
      return expr.type();
    }
  }

  /**
   * A constant. Its value is null for NULL, {@code true} or {@code false}, a number's digits as
   * written, text with no quotes or escapes, hexadecimal digits for BINARY, or a date or time as
   * {@code 2024-02-29 10:00:00.123456+01:00}. A NULL with a type is written with a cast where the
   * engine needs one.
   */
  record Literal(@Nullable String value, SqlType type, Span at) implements Expr {}

  /** An operator and its operands. */
  record Operation(Operator op, List<Expr> args, SqlType type, Span at) implements Expr {
    public Expr arg(int place) {
      return args.get(place);
    }

    public Operation withArgs(List<Expr> other) {
      return new Operation(op, other, type, at);
    }
  }

  /** One branch of a {@link Case}. */
  record When(Expr condition, Expr result) {}

  /** A searched CASE; {@code CASE x WHEN} is bound to comparisons. */
  record Case(List<When> branches, @Nullable Expr otherwise, SqlType type, Span at)
      implements Expr {}

  /**
   * A conversion.
   *
   * @param orNull whether a value that cannot be converted gives NULL and not an error
   * @param truncates whether a fraction is cut off, and not rounded, on the way to an integer
   * @param written the type as the source spelt it, for the home dialect; empty if there is none
   * @param source the dialect whose rules of conversion apply, if any
   */
  record Cast(
      Expr arg,
      SqlType type,
      boolean orNull,
      boolean truncates,
      String written,
      Span at,
      @Nullable DialectModel source)
      implements Expr {
    public Cast(
        Expr arg, SqlType type, boolean orNull, boolean truncates, String written, Span at) {
      this(arg, type, orNull, truncates, written, at, null);
    }

    public static Cast of(Expr arg, SqlType type) {
      return new Cast(arg, type, false, false, "", arg.at());
    }

    public Cast withArg(Expr other) {
      return new Cast(other, type, orNull, truncates, written, at, source);
    }
  }

  /**
   * What an aggregate or window call has besides its arguments.
   *
   * @param orderBy the order in which an aggregate reads its rows
   * @param withinGroup whether the source gave that order as WITHIN GROUP
   */
  record Modifiers(
      boolean distinct,
      @Nullable Expr filter,
      List<SortKey> orderBy,
      boolean withinGroup,
      boolean ignoreNulls,
      @Nullable Window over) {
    public static final Modifiers NONE = new Modifiers(false, null, List.of(), false, false, null);

    public Modifiers withOrderBy(List<SortKey> keys) {
      return new Modifiers(distinct, filter, keys, withinGroup, ignoreNulls, over);
    }

    public Modifiers withOver(@Nullable Window window) {
      return new Modifiers(distinct, filter, orderBy, withinGroup, ignoreNulls, window);
    }
  }

  /** A scalar, aggregate or window function call. {@code COUNT(*)} has no arguments. */
  record Call(Function function, List<Expr> args, Modifiers modifiers, SqlType type, Span at)
      implements Expr {
    public Call withArgs(List<Expr> other) {
      return new Call(function, other, modifiers, type, at);
    }

    public Call withModifiers(Modifiers other) {
      return new Call(function, args, other, type, at);
    }

    /** Whether this folds the rows of a group, and not those of a window. */
    public boolean isAggregate() {
      return function.kind() == Function.Kind.AGGREGATE && modifiers.over() == null;
    }
  }

  /** The ways to use a query as a value. */
  enum SubqueryKind {
    SCALAR,
    EXISTS,
    /** Whether {@code operand} is among the query's values. */
    IN
  }

  /** A query as a value. It may read the ranges around it. */
  record Subquery(SubqueryKind kind, @Nullable Expr operand, Query query, SqlType type, Span at)
      implements Expr {
    public static Subquery exists(Query query) {
      return new Subquery(SubqueryKind.EXISTS, null, query, SqlType.BOOLEAN, Span.NONE);
    }
  }

  /**
   * SQL in one dialect's own words, with expressions in its holes. Lowering turns every {@link
   * Call} and {@link Cast} into one of these. A binder makes one for a form that only the home
   * dialect knows, such as a lambda, so that the columns inside are still bound.
   *
   * @param over a window that follows the text
   * @param homeOnly if not empty, what this is ("a lambda"), and it is an error for other dialects
   */
  record Spelled(
      Template template,
      List<Expr> args,
      @Nullable Window over,
      String homeOnly,
      SqlType type,
      Span at)
      implements Expr {
    public static Spelled of(Template template, SqlType type, Expr... args) {
      return new Spelled(
          template, List.of(args), null, "", type, args.length == 0 ? Span.NONE : args[0].at());
    }

    public Spelled withArgs(List<Expr> other) {
      return new Spelled(template, other, over, homeOnly, type, at);
    }
  }
}
