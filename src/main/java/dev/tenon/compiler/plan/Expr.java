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
        Expr.Identifier,
        Expr.Native,
        Expr.Spelled,
        Verbatim {
  SqlType type();

  Span at();

  /** How a spec's SQL named a column, which is kept so that converting the spec changes no name. */
  record Mention(Name name, boolean qualified) {}

  /** A column of a range, in this select or in one around it. */
  record ColumnRef(Range range, Column column, @Nullable Mention mention, Span at) implements Expr {
    public ColumnRef(Range range, Column column, Span at) {
      this(range, column, null, at);
    }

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
   *
   * @param written the source's words around the quoted value, as in {@code TIMESTAMP_NTZ {0}}
   */
  record Literal(@Nullable String value, SqlType type, @Nullable Template written, Span at)
      implements Expr {
    public Literal(@Nullable String value, SqlType type, Span at) {
      this(value, type, null, at);
    }
  }

  /** A word that is no column: a unit of time, a field or an alias. */
  record Identifier(Name name, Span at) implements Expr {
    @Override
    public SqlType type() {
      return SqlType.UNKNOWN;
    }
  }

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

  /**
   * A scalar, aggregate or window function call.
   *
   * @param unit the unit of time, for a function that has one
   * @param origin null for a call that Tenon made
   */
  record Call(
      Function function,
      @Nullable DatePart unit,
      List<Expr> args,
      Modifiers modifiers,
      SqlType type,
      @Nullable Origin origin,
      Span at)
      implements Expr {
    public Expr arg(int place) {
      return args.get(place);
    }

    public boolean is(Function other) {
      return function.equals(other);
    }

    /** Whether the registry says what it means. */
    public boolean isKnown() {
      return function.isKnown();
    }

    public Call withFunction(Function other) {
      return new Call(other, unit, args, modifiers, type, origin, at);
    }

    public Call withArgs(List<Expr> other) {
      return new Call(function, unit, other, modifiers, type, origin, at);
    }

    public Call withModifiers(Modifiers other) {
      return new Call(function, unit, args, other, type, origin, at);
    }

    public Call withType(SqlType other) {
      return new Call(function, unit, args, modifiers, other, origin, at);
    }

    public Call placedAt(Span place) {
      return new Call(function, unit, args, modifiers, type, origin, place);
    }

    public Call over(Window window) {
      return withModifiers(modifiers.withOver(window));
    }

    /** Whether this folds the rows of a group, and not those of a window. */
    public boolean isAggregate() {
      return function.kind() == Function.Kind.AGGREGATE && modifiers.over() == null;
    }

    /** Whether it gives the same value each time that its rows are read. */
    public boolean isStable() {
      return switch (function.volatility()) {
        case STABLE -> true;
        case ORDER_DEPENDENT ->
            !modifiers.orderBy().isEmpty()
                || (modifiers.over() != null && !modifiers.over().orderBy().isEmpty());
        case VOLATILE -> false;
      };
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
   * A form that only the source's own engine can be given, such as a lambda. The columns inside it
   * are bound.
   *
   * @param description what it is, as a phrase for messages
   * @param compares the operator with which it compares its first argument, if it does
   * @param meaning what other engines are given in its place; if null, they refuse it
   * @param placeholder what it stands for, if that is the same on every engine
   */
  record Native(
      Spelled text,
      String description,
      @Nullable Operator compares,
      @Nullable Meaning meaning,
      @Nullable Placeholder placeholder)
      implements Expr {
    /** The form in plain SQL, from its arguments. */
    public interface Meaning {
      Expr of(List<Expr> args);
    }

    public Native(Spelled text, String description, @Nullable Operator compares) {
      this(text, description, compares, null, null);
    }

    public Native meaning(Meaning plain) {
      return new Native(text, description, compares, plain, placeholder);
    }

    /** This form, as one that any target can be given. */
    public Native standingFor(Placeholder value) {
      return new Native(text, description, compares, meaning, value);
    }

    public static Native of(
        String description, Template template, List<Expr> args, SqlType type, Span at) {
      return new Native(new Spelled(template, args, null, null, type, at), description, null);
    }

    public Native withText(Spelled other) {
      return new Native(other, description, compares, meaning, placeholder);
    }

    public Native comparing(Operator op) {
      return new Native(text, description, op, meaning, placeholder);
    }

    @Override
    public SqlType type() {
      return text.type();
    }

    @Override
    public Span at() {
      return text.at();
    }
  }

  /**
   * SQL in the target's words, with expressions in its holes. Lowering turns every {@link Call},
   * {@link Cast} and {@link Native} into one of these.
   *
   * @param over a window that follows the text
   * @param function the function that it spells, if it spells one
   */
  record Spelled(
      Template template,
      List<Expr> args,
      @Nullable Window over,
      @Nullable Function function,
      SqlType type,
      Span at)
      implements Expr {
    public static Spelled of(Template template, SqlType type, Expr... args) {
      return new Spelled(
          template, List.of(args), null, null, type, args.length == 0 ? Span.NONE : args[0].at());
    }

    public Spelled withArgs(List<Expr> other) {
      return new Spelled(template, other, over, function, type, at);
    }

    public Spelled withType(SqlType other) {
      return new Spelled(template, args, over, function, other, at);
    }
  }
}
