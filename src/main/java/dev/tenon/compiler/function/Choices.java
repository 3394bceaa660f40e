package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that choose among their arguments, and the aggregates over a condition. */
final class Choices {
  private Choices() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "if" -> Exprs.when(condition(site, args.get(0)), args.get(1), args.get(2));
      case "if_not_null" -> Exprs.when(isNotNull(args.get(0)), args.get(1), args.get(2));
      case "ifnull" -> Exprs.coalesce(args.get(0), args.get(1));
      case "zero_if_null" -> Exprs.coalesce(args.get(0), Exprs.integer(0));
      case "null_if_zero" -> site.call("nullif", args.get(0), Exprs.integer(0));
      case "nullif" ->
          args.get(0).type().isInteger() && site.book().resultType(name, args) != null
              ? unlessEqual(args.get(0), args.get(1))
              : null;
      case "is_null" -> Exprs.isNull(args.get(0));
      case "is_not_null" -> isNotNull(args.get(0));
      case "greatest", "least", "greatest_skipping_nulls", "least_skipping_nulls" ->
          extreme(site, name, args);
      case "count_if" -> site.call("count", Exprs.when(condition(site, args.get(0)), one(), null));
      case "sum_if" -> site.call("sum", digit(condition(site, args.get(0))));
      case "bool_or", "bool_and" ->
          site.has(name, args)
              ? null
              : Exprs.predicate(
                  Operator.EQ,
                  site.call(name.equals("bool_or") ? "max" : "min", digit(args.get(0))),
                  one());
      case "string_agg", "string_agg_or_empty" ->
          site.has(name, args)
              ? site.entry(name, Texts.asText(site, args.get(0)), args.get(1))
              : joined(site, name, args);
      case "array_agg_skipping_nulls" -> {
        if (!site.modifiers().orderBy().isEmpty() && site.book().is(Habit.ORDERED_ARRAYS, "none")) {
          throw site.refuse("it cannot collect an array in a given order");
        }
        yield site.has(name, args) ? null : collected(site, args.get(0));
      }
      case "any_value" -> {
        if (!site.modifiers().orderBy().isEmpty() || site.modifiers().over() != null) {
          throw site.refuse("only the source promises the first value in that order");
        }
        yield site.has(name, args) ? null : site.call("min", args);
      }
      case "lead", "lag" -> {
        if (args.size() < 3 || site.book().is(Habit.LAG_DEFAULT, "native")) {
          yield null;
        }
        Expr pastEdge = Exprs.isNull(site.entry(name, one(), args.get(1)));
        yield Exprs.when(pastEdge, args.get(2), site.entry(name, args.subList(0, 2)));
      }
      case "sum", "avg" ->
          args.get(0).type().equals(SqlType.BOOLEAN) ? site.entry(name, digit(args.get(0))) : null;
      case "min", "max" ->
          args.get(0).type().equals(SqlType.BOOLEAN)
              ? site.call(name.equals("max") ? "bool_or" : "bool_and", args)
              : null;
      default -> null;
    };
  }

  /** NULLIF, for a target whose own would give an integer the other value's type. */
  private static Expr unlessEqual(Expr value, Expr other) {
    Expr differs = Exprs.predicate(Operator.NE, value, other);
    return Exprs.when(
        isValue(other) ? differs : Exprs.or(List.of(differs, Exprs.isNull(other))), value, null);
  }

  /** Joined text, for a target whose own function gives the other result for no values. */
  private static Expr joined(Site site, String name, List<Expr> args) {
    Expr text = Texts.asText(site, args.get(0));
    if (name.equals("string_agg_or_empty")) {
      return Exprs.coalesce(site.entry("string_agg", text, args.get(1)), Exprs.text(""));
    }
    Expr any = Exprs.predicate(Operator.GT, site.entry("count", text), Exprs.integer(0));
    return Exprs.when(any, site.entry("string_agg_or_empty", text, args.get(1)), null);
  }

  /** The values that are not NULL, for a target whose own function keeps NULLs. */
  private static Expr collected(Site site, Expr value) {
    Expr.Modifiers given = site.modifiers();
    boolean filters = site.takesFilter();
    if (!filters && !site.book().habit(Habit.IGNORE_NULLS).startsWith("inside")) {
      throw site.refuse("it cannot leave the NULLs out");
    }
    List<Expr> conditions = new ArrayList<>(Exprs.conjuncts(given.filter()));
    conditions.add(isNotNull(value));
    var skipping =
        new Expr.Modifiers(
            given.distinct(),
            filters ? Exprs.and(conditions) : null,
            given.orderBy(),
            false,
            !filters,
            given.over());
    return Exprs.coalesce(site.with(skipping).entry("array_agg", value), site.entry("empty_array"));
  }

  private static Expr one() {
    return Exprs.integer(1);
  }

  private static Expr isNotNull(Expr value) {
    return Exprs.predicate(Operator.IS_NOT_NULL, value);
  }

  /** Where a number may stand for a condition, any but 0 is true. */
  private static Expr condition(Site site, Expr value) {
    if (value.type().isText()) {
      throw site.refuse("its condition is text; compare it with something");
    }
    return value.type().isNumber() ? Exprs.predicate(Operator.NE, value, Exprs.integer(0)) : value;
  }

  /** 1 for true, 0 for false, and NULL for NULL. */
  static Expr digit(Expr condition) {
    return either(condition, one(), Exprs.integer(0));
  }

  static Expr either(Expr condition, Expr ifTrue, Expr ifFalse) {
    return new Expr.Case(
        List.of(new Expr.When(condition, ifTrue), new Expr.When(Exprs.not(condition), ifFalse)),
        null,
        ifTrue.type(),
        condition.at());
  }

  /** GREATEST or LEAST, for a target whose own has the other rule for NULL. */
  private static Expr extreme(Site site, String name, List<Expr> args) {
    if (args.size() == 1) {
      return args.get(0);
    }
    if (site.has(name, args)) {
      return site.entry(name, args);
    }
    String plain = name.startsWith("greatest") ? "greatest" : "least";
    if (name.equals(plain)) {
      Expr extreme = site.entry(plain + "_skipping_nulls", args);
      List<Expr> present =
          args.stream().filter(arg -> !isValue(arg)).map(Choices::isNotNull).toList();
      return present.isEmpty() ? extreme : Exprs.when(Exprs.and(present), extreme, null);
    }
    // Each NULL gives way to some other argument, which changes no extreme.
    Expr value = args.stream().filter(Choices::isValue).findFirst().orElse(null);
    List<Expr> filled = new ArrayList<>(args.size());
    for (int i = 0; i < args.size(); i++) {
      List<Expr> turn = new ArrayList<>(List.of(args.get(i)));
      if (value != null) {
        turn.add(value);
      } else {
        turn.addAll(args.subList(i + 1, args.size()));
        turn.addAll(args.subList(0, i));
      }
      filled.add(isValue(args.get(i)) ? args.get(i) : Exprs.coalesce(turn.toArray(Expr[]::new)));
    }
    return site.entry(plain, filled);
  }

  static boolean isValue(Expr expr) {
    return (expr instanceof Expr.Literal literal && literal.value() != null)
        || Constants.number(expr) != null;
  }
}
