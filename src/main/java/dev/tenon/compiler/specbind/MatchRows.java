package dev.tenon.compiler.specbind;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lookup.Closeness;
import dev.tenon.compiler.lookup.Rule;
import dev.tenon.compiler.lookup.Similar;
import dev.tenon.compiler.lookup.Within;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.spec.Match;
import dev.tenon.spec.Place;
import dev.tenon.spec.Take;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Match rows as conditions, and the parts of a condition as a match row has them. */
public final class MatchRows {

  private MatchRows() {}

  /** A value, and the differences that the calls around it overlook. */
  public record Key(Expr value, Set<Match.Ignore> ignore) {}

  static Expr bind(
      List<Match> rows, InputScope left, InputScope right, Place place, Problems problems) {
    return rule(rows, left, right, place, problems).condition();
  }

  /** The rows as a rule that keeps every pair. */
  static Rule rule(
      List<Match> rows, InputScope left, InputScope right, Place place, Problems problems) {
    List<Expr> terms = new ArrayList<>(rows.size());
    List<Closeness> measures = new ArrayList<>(0);
    for (int i = 0; i < rows.size(); i++) {
      Match row = rows.get(i);
      Place at = place.at(i);
      Expr first = side(row.left(), left, at.at("left"), problems);
      Expr second = side(row.right(), right, at.at("right"), problems);
      if (first != null && second != null) {
        problems.attempt(
            at,
            Problems.Blocks.PORTS,
            () ->
                row.hasDistance()
                    ? measures.add(measure(row, first, second, at))
                    : terms.add(term(row, first, second, at)));
      }
    }
    return new Rule("", terms, measures, Take.ALL, false);
  }

  private static Closeness measure(Match row, Expr left, Expr right, Place place) {
    if (row.op() != Match.Op.EQ) {
      throw place.at("op").invalid("within and similar stand on an = row; remove op");
    }
    if (row.similar() == null) {
      return Within.of(left, right, Objects.requireNonNull(row.within()));
    }
    if (row.within() != null) {
      throw place
          .at("similar")
          .invalid(
              "a match row has within, for numbers and dates, or similar, for text; remove one");
    }
    Similar.check(left);
    Similar.check(right);
    return Similar.of(ignoring(left, row.ignore()), ignoring(right, row.ignore()), row.similar());
  }

  private static @Nullable Expr side(
      String name, InputScope scope, Place place, Problems problems) {
    return problems.attempt(place, Problems.Blocks.PORTS, () -> scope.value(name, place.span()));
  }

  static Expr term(Match row, Expr left, Expr right, Place place) {
    Comparisons.check(left, right, place.span());
    if (left.type().isSpatial() || right.type().isSpatial()) {
      throw place.error(
          ErrorCode.TYPE_MISMATCH,
          "a match row cannot compare shapes; in Advanced mode use ST_Contains, ST_Within,"
              + " ST_Intersects or ST_DWithin");
    }
    return Comparisons.compare(
        operator(row.op()),
        ignoring(left, row.ignore()),
        ignoring(right, row.ignore()),
        place.span());
  }

  /** The value with those differences taken out. Numbers and dates have none. */
  public static Expr ignoring(Expr value, Set<Match.Ignore> ignore) {
    SqlType type = value.type();
    if (ignore.isEmpty() || type.isNumber() || type.isTemporal() || type.equals(SqlType.BOOLEAN)) {
      return value;
    }
    Expr trimmed =
        ignore.contains(Match.Ignore.BLANKS) ? TextFunction.IGNORE_BLANKS.call(value) : value;
    return ignore.contains(Match.Ignore.CASE) ? TextFunction.IGNORE_CASE.call(trimmed) : trimmed;
  }

  /** Undoes {@link #ignoring}. */
  public static Key key(Expr expr) {
    Set<Match.Ignore> ignore = Set.of();
    Expr value = expr;
    while (value instanceof Expr.Call call
        && (call.is(TextFunction.IGNORE_CASE) || call.is(TextFunction.IGNORE_BLANKS))) {
      ignore = new HashSet<>(ignore);
      ignore.add(call.is(TextFunction.IGNORE_CASE) ? Match.Ignore.CASE : Match.Ignore.BLANKS);
      value = call.args().get(0);
    }
    return new Key(value, ignore);
  }

  public static Operator operator(Match.Op op) {
    return switch (op) {
      case EQ -> Operator.EQ;
      case NE -> Operator.NE;
      case LT -> Operator.LT;
      case LE -> Operator.LE;
      case GT -> Operator.GT;
      case GE -> Operator.GE;
      case NULL_SAFE_EQ -> Operator.NULL_SAFE_EQ;
    };
  }

  /** The match row's operator for a comparison, or null if it is none. */
  public static Match.@Nullable Op op(Operator operator) {
    return switch (operator) {
      case EQ -> Match.Op.EQ;
      case NE -> Match.Op.NE;
      case LT -> Match.Op.LT;
      case LE -> Match.Op.LE;
      case GT -> Match.Op.GT;
      case GE -> Match.Op.GE;
      case NULL_SAFE_EQ -> Match.Op.NULL_SAFE_EQ;
      default -> null;
    };
  }
}
