package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.number.NonFinite;
import dev.tenon.compiler.function.number.NumberFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Refuses what is right only for the usual types and values, and would give other rows in silence
 * for the rest. A user who vouches for the usual ones turns these checks off.
 */
final class Assumptions {
  private static final Set<Function> JOIN_TEXT =
      Set.of(
          TextFunction.CONCAT,
          TextFunction.CONCAT_SKIPPING_NULLS,
          TextFunction.CONCAT_WS,
          TextFunction.CONCAT_WS_STRICT,
          AggregateFunction.STRING_AGG,
          AggregateFunction.STRING_AGG_OR_EMPTY);

  /** Such as 0x1F and 1_000, which only some engines read. */
  private static final Pattern RARE_NUMBER =
      Pattern.compile("(?i)\\s*[-+]?(0[xob]\\w+|\\d[\\d.]*_[\\d_.]*)\\s*");

  /** A date with digits that does not start as ISO 8601 says. */
  private static final Pattern RARE_DATE =
      Pattern.compile("(?s)(?!\\s*\\d{4}-\\d\\d?-\\d).*\\d{4}.*");

  private final Plan plan;
  private @Nullable Boolean sumsUnknownTypes;

  Assumptions(Plan plan) {
    this.plan = plan;
  }

  /** Looks at a node before its children are spelt. */
  void check(CallRenderer out) {
    try {
      if (out.node() instanceof Expr.Cast cast) {
        cast(out, cast);
      } else if (out.node() instanceof Call call && call.isKnown() && call.origin() != null) {
        text(out, call);
        numbers(out, call);
        paths(out, call);
      }
    } catch (TenonException refusal) {
      throw refusal.fixedBy(Setting.ASSUME_TYPES.any());
    }
  }

  private static void cast(CallRenderer out, Expr.Cast cast) {
    boolean readsStartOfText =
        cast.type().isInteger()
            && out.source().has(CastFeature.LEADING_NUMBER)
            && !out.target().has(CastFeature.LEADING_NUMBER);
    if ((cast.type().isText() || readsStartOfText) && cast.source() != null) {
      requireType(out, cast.arg());
    }
    if (Casts.cutsAnyType(out, cast.arg())) {
      throw out.needsType(cast.arg());
    }
    String constant = Constants.text(cast.arg());
    boolean isDate = cast.type().isTemporal() && cast.type().kind() != SqlType.Kind.TIME;
    if (constant != null
        && ((cast.type().isNumber() && RARE_NUMBER.matcher(constant).matches())
            || (isDate && RARE_DATE.matcher(constant).matches()))) {
      throw out.refuse(
          "engines read this text differently; write plain digits, or a date as 2024-01-31");
    }
  }

  private static void requireType(CallRenderer out, Expr value) {
    if (value.type().isUnknown()) {
      throw out.needsType(value);
    }
  }

  private static void text(CallRenderer out, Call call) {
    // Engines print floats, decimals, booleans and timestamps differently.
    if (call.is(CastFunction.TO_TEXT)
        || (JOIN_TEXT.contains(call.function())
            && !out.source().has(CallFeature.CONCAT_TAKES_TEXT))) {
      call.args().forEach(arg -> requireType(out, arg));
    }
    boolean counts =
        call.is(TextFunction.LENGTH)
            || call.is(TextFunction.STRPOS)
            || call.function().parameter(1) == Parameter.POSITION;
    if (counts && out.source().has(CallFeature.UTF16_POSITIONS) && mayHoldRareCharacters(call)) {
      throw out.refuse("the source counts a character past U+FFFF, such as an emoji, as two");
    }
  }

  private static boolean mayHoldRareCharacters(Call call) {
    return call.args().stream()
        .anyMatch(
            arg ->
                (arg.type().isText() || arg.type().isUnknown())
                    && !StringUtils.isAsciiPrintable(Constants.text(arg)));
  }

  private void numbers(CallRenderer out, Call call) {
    NonFinite.check(out, call);
    boolean inFloats = out.target().values().decimals() == ValueRules.Decimals.FLOATS;
    if (call.is(NumberFunction.DIVIDE_BY_TYPE) || call.is(NumberFunction.DIVIDE_BY_TYPE_OR_NULL)) {
      // Without decimals 5.00 divides as an integer, and a sum of BIGINTs is not one everywhere.
      boolean varies =
          inFloats
              || out.source().values().decimals() == ValueRules.Decimals.FLOATS
              || sumsUnknownTypes(out);
      if (varies
          && call.args().stream()
              .allMatch(arg -> arg.type().isUnknown() || arg.type().isInteger())) {
        call.args().forEach(arg -> requireType(out, arg));
      }
    }
    if (call.is(AggregateFunction.SUM)
        && inFloats
        && call.type().kind() == SqlType.Kind.DECIMAL
        && call.arg(0).type().equals(SqlType.BIGINT)) {
      throw out.refuse(
          "the source's sum of BIGINTs may pass 64 bits, and it has no wider number; sum the values as INTEGER or DECIMAL");
    }
    if (call.is(TextFunction.FORMAT_NUMBER)
        && !out.has(call)
        && out.has(TextFunction.FORMAT_BY_PICTURE)
        && call.arg(0).type().isFloat()
        && Constants.isPositive(call.arg(1))) {
      throw out.refuse(
          "it rounds a float's decimal digits, so one such as 1.115 that lies a hair off a tie can go the other way");
    }
    // A number stands for seconds since 1970, and text for the time that it spells.
    if (call.is(CastFunction.TO_TIMESTAMP)) {
      requireType(out, call.arg(0));
    }
  }

  /** Whether the query has a sum that only one of the two dialects would keep an integer. */
  private boolean sumsUnknownTypes(CallRenderer out) {
    if (sumsUnknownTypes == null) {
      List<Call> sums = new ArrayList<>();
      Walks.visiting(
              expr -> {
                if (expr instanceof Call call
                    && call.is(AggregateFunction.SUM)
                    && call.type().isUnknown()) {
                  sums.add(call);
                }
              })
          .query(plan.query());
      sumsUnknownTypes =
          sums.stream()
              .anyMatch(
                  sum ->
                      ResultTypes.keepsIntegers(out.source(), sum)
                          != ResultTypes.keepsIntegers(out.target(), sum));
    }
    return sumsUnknownTypes;
  }

  private static void paths(CallRenderer out, Call call) {
    if (call.is(NestedFunction.JSON_TEXT_ANY_CASE)) {
      throw out.refuse(
          "the source finds these keys in any letter case; write them in brackets, as in ['key']");
    }
    // An index may go into a list, a map, JSON or text; and a field of JSON is read as text.
    if (call.is(NestedFunction.PATH)
        && (!out.has(NestedFunction.FIELD)
            || call.args().stream().skip(1).anyMatch(step -> step.type().isInteger()))) {
      requireType(out, call.arg(0));
    }
  }
}
