package dev.tenon.compiler.modes;

import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.specbind.KeyPath;
import dev.tenon.compiler.specbind.MatchRows;
import dev.tenon.roundtrip.Reason.Code;
import dev.tenon.spec.Match;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the terms of join conditions as match rows. */
final class Conditions {
  private static final Set<Function> PATTERN_MATCHES =
      Set.of(
          TextFunction.LIKE,
          TextFunction.LIKE_ESCAPE,
          TextFunction.ILIKE,
          TextFunction.ILIKE_ESCAPE,
          TextFunction.LIKE_ASCII_CASE);

  /** A comparison, with the earlier input's column on the left. */
  record Row(KeyPath.Found left, Match.Op op, KeyPath.Found right, Set<Match.Ignore> ignore) {}

  private final Set<Range> ranges = new HashSet<>();
  private final VerdictReasons findings;
  private final List<Row> rows = new ArrayList<>();

  Conditions(List<From.Source> sources, VerdictReasons findings) {
    this.findings = findings;
    sources.forEach(source -> ranges.add(source.range()));
  }

  List<Row> rows() {
    return rows;
  }

  void term(Expr term, Join join) {
    if (term instanceof Expr.Operation operation) {
      Operator op = operation.op();
      if (op == Operator.OR) {
        findings.add(
            Code.OR_CONDITION,
            "the condition has an OR, and match rows are joined by AND",
            term.at());
      }
      if (op == Operator.OR || op == Operator.AND) {
        operation.args().forEach(arg -> term(arg, join));
        return;
      }
      if (op == Operator.BETWEEN) {

        comparison(Operator.GE, operation.arg(0), operation.arg(1), term, join);
        comparison(Operator.LE, operation.arg(0), operation.arg(2), term, join);

        return;
      }
      if (MatchRows.op(op) != null) {
        comparison(op, operation.arg(0), operation.arg(1), term, join);
        return;
      }
    }
    if (term instanceof Verbatim text) {
      findings.unreadable(text);
    } else if (isFunction(term) && !isPatternMatch(term)) {
      function(term);
    } else {
      findings.add(
          Code.UNSUPPORTED_COMPARISON,
          VerdictReasons.shown(term) + " is not a comparison of two columns",
          term.at());
      within(term);
    }
  }

  private static boolean isPatternMatch(Expr term) {
    return term instanceof Expr.Call call && PATTERN_MATCHES.contains(call.function());
  }

  /** Notes the ORs, functions and unread text inside a term that is no comparison. */
  private void within(Expr term) {
    List<Expr> args =
        term instanceof Expr.Operation operation
            ? operation.args()
            : term instanceof Expr.Call call ? call.args() : List.of();
    for (Expr arg : args) {
      if (Exprs.is(arg, Operator.OR)) {
        findings.add(
            Code.OR_CONDITION,
            "the condition has an OR, and match rows are joined by AND",
            arg.at());
      }
      if (arg instanceof Verbatim text) {
        findings.unreadable(text);
      } else if (isFunction(arg) && !isPatternMatch(arg)) {
        function(arg);
      } else {
        within(arg);
      }
    }
  }

  private void comparison(Operator op, Expr one, Expr other, Expr term, Join join) {
    MatchRows.Key first = MatchRows.key(one);
    MatchRows.Key second = MatchRows.key(other);
    KeyPath.Found a = operand(first.value(), term);
    KeyPath.Found b = operand(second.value(), term);
    if (!first.ignore().equals(second.ignore()) && a != null && b != null) {
      function(first.ignore().size() > second.ignore().size() ? one : other);
    }
    if (a == null || b == null) {
      return;
    }
    Boolean aIsRight = isRight(a.column(), join);
    Boolean bIsRight = isRight(b.column(), join);
    if (aIsRight == null || bIsRight == null) {
      findings.unplaced(aIsRight == null ? a.column() : b.column());
    } else if (aIsRight.equals(bIsRight)) {
      findings.add(
          Code.UNSUPPORTED_COMPARISON,
          VerdictReasons.shown(term) + " does not compare a column of each side",
          term.at());
    } else {
      Match.Op symbol = Objects.requireNonNull(MatchRows.op(aIsRight ? op.mirrored() : op));
      rows.add(new Row(aIsRight ? b : a, symbol, aIsRight ? a : b, first.ignore()));
      findings.recognize(
          op.isNullSafe()
              || !first.ignore().isEmpty()
              || !a.parts().isEmpty()
              || !b.parts().isEmpty());
    }
  }

  /** The operand's column, or null once it is noted why it is none. */
  private KeyPath.@Nullable Found operand(Expr value, Expr term) {
    KeyPath.Found found =
        KeyPath.in(Exprs.is(value, Operator.MERGED_KEY) ? ((Expr.Operation) value).arg(0) : value);
    if (found != null && !isOuter(found.column())) {
      return found;
    }
    if (value instanceof Verbatim text) {
      findings.unreadable(text);
    } else if (found == null && isFunction(value)) {
      function(value);
    } else {
      findings.add(
          Code.UNSUPPORTED_COMPARISON,
          VerdictReasons.shown(term) + " does not compare a column of each side",
          term.at());
    }
    return null;
  }

  /** Whether the column is of the query around the join. */
  boolean isOuter(Expr column) {
    return column instanceof Expr.ColumnRef ref && !ranges.contains(ref.range());
  }

  /** Which side the column is of; null if it could be either. */
  private static @Nullable Boolean isRight(Expr column, Join join) {
    if (column instanceof Expr.ColumnRef ref) {
      return join.right().has(ref.range());
    }
    List<Range> owners = ((Expr.LooseColumn) column).owners();
    return owners.stream().anyMatch(join.right()::has) ? null : Boolean.FALSE;
  }

  /** Whether the value is worked out from others; a signed or typed constant is not. */
  private static boolean isFunction(Expr value) {
    if (value instanceof Expr.Operation operation) {
      return !operation.op().isPredicate()
          && operation.op() != Operator.MERGED_KEY
          && !(operation.op() == Operator.NEGATE && operation.arg(0) instanceof Expr.Literal);
    }
    if (value instanceof Expr.Cast cast) {
      return !(cast.arg() instanceof Expr.Literal);
    }
    return (value instanceof Expr.Call
            || value instanceof Expr.Case
            || value instanceof Expr.Native)
        && KeyPath.in(value) == null;
  }

  private void function(Expr value) {
    findings.add(
        Code.FUNCTION_IN_CONDITION,
        "the condition calculates " + VerdictReasons.shown(value),
        value.at());
    findings.unreadableIn(value);
  }
}
