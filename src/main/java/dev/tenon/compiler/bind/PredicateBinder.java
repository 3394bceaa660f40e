package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TextRules.BesideChar;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.ValueRules;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.function.read.Conversions;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Term.Test;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds comparisons and other tests. */
final class PredicateBinder {
  private static final String ROWS = "a comparison of row values";
  private static final Template IN_SUBQUERY = Template.around(List.of("", " IN ", ""), false);

  private static final Pattern STORED_MOMENT =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)?((^| )\\d\\d:\\d\\d:\\d\\d(\\.\\d*[1-9])?)?");

  private final Binding binding;
  private final TermBinder terms;

  PredicateBinder(Binding binding, TermBinder terms) {
    this.binding = binding;
    this.terms = terms;
  }

  Expr bind(Term.Predicate predicate) {
    List<Term> args = predicate.args();
    Term first = args.get(0);
    Span at = predicate.at();
    Test test = predicate.test();
    if (first instanceof Term.Row row && test.compareTo(Test.NOT) > 0) {
      return rows(predicate, row);
    }
    return switch (test) {
      case AND, OR -> connect(operator(test), args, at);
      case NOT -> not(terms.condition(first), at);
      case IS_NULL, IS_NOT_NULL ->
          new Operation(operator(test), List.of(terms.bind(first)), SqlType.BOOLEAN, at);
      case IS_TRUE -> orFalse(terms.condition(first), at);
      case IS_FALSE -> orFalse(not(terms.condition(first), at), at);
      case BETWEEN, IN -> compareEach(operator(test), terms.bind(args), at);
      default -> compare(operator(test), terms.bind(first), terms.bind(args.get(1)), at);
    };
  }

  private static Operator operator(Test test) {
    return switch (test) {
      case AND -> Operator.AND;
      case OR -> Operator.OR;
      case EQ -> Operator.EQ;
      case NE -> Operator.NE;
      case LT -> Operator.LT;
      case LE -> Operator.LE;
      case GT -> Operator.GT;
      case GE -> Operator.GE;
      case NOT_DISTINCT -> Operator.NULL_SAFE_EQ;
      case IS_NULL -> Operator.IS_NULL;
      case IS_NOT_NULL -> Operator.IS_NOT_NULL;
      case BETWEEN -> Operator.BETWEEN;
      case IN -> Operator.IN;
      case NOT, IS_TRUE, IS_FALSE -> throw new IllegalArgumentException(test.name());
    };
  }

  private Expr connect(Operator op, List<Term> operands, Span at) {
    List<Expr> flat = new ArrayList<>(operands.size());
    addOperands(op, operands, flat);
    return new Operation(op, flat, SqlType.BOOLEAN, at);
  }

  private void addOperands(Operator op, List<Term> operands, List<Expr> flat) {
    Test same = op == Operator.AND ? Test.AND : Test.OR;
    for (int i = 0; i < operands.size(); i++) {
      Term operand = operands.get(i);
      if (operand instanceof Term.Predicate inner && inner.test() == same) {
        addOperands(op, inner.args(), flat);
        continue;
      }
      Expr expr = terms.condition(operand);
      if (Exprs.is(expr, op)) {
        flat.addAll(((Operation) expr).args());
      } else {
        flat.add(expr);
      }
    }
  }

  private static Expr not(Expr arg, Span at) {
    return new Operation(Operator.NOT, List.of(arg), SqlType.BOOLEAN, at);
  }

  private static Expr orFalse(Expr test, Span at) {
    return new Operation(Operator.COALESCE, List.of(test, Exprs.FALSE), SqlType.BOOLEAN, at);
  }

  /** Types that engines compare differently are an error in a spec, and home-only in SQL text. */
  Expr compare(Operator op, Expr left, Expr right, Span at) {
    Expr first = besideFloat(besideChar(unquoted(left, right), right), right);
    Expr second = besideFloat(besideChar(unquoted(right, left), left), left);
    try {
      checkSpelling(left, right, at);
      checkSpelling(right, left, at);
      return Comparisons.compare(op, first, second, at);
    } catch (TenonException mismatch) {
      Expr.Native form = leftToEngine(mismatch, written(op, 2), List.of(left, right), at);
      boolean byAffinity =
          op == Operator.EQ
              && binding.dialect.values().quotedNumbers() == ValueRules.QuotedNumbers.BESIDE_COLUMNS
              && isStored(left)
              && isStored(right)
              && (left.type().isInteger() ? right : left).type().isText()
              && (left.type().isInteger() || right.type().isInteger());
      return byAffinity ? form.meaning(PredicateBinder::equalAsNumbers) : form;
    }
  }

  private Expr compareEach(Operator op, List<Expr> args, Span at) {
    for (int i = 1; i < args.size(); i++) {
      args.set(i, besideChar(unquoted(args.get(i), args.get(0)), args.get(0)));
    }
    args.set(
        0,
        besideChar(Conversions.compared(binding.dialect, args.get(0), args.get(1)), args.get(1)));
    try {
      args.forEach(arg -> checkSpelling(arg, args.get(0), at));
      return Comparisons.compareEach(op, args, at);
    } catch (TenonException mismatch) {
      return leftToEngine(mismatch, written(op, args.size()), args, at);
    }
  }

  /** Where dates are text, a constant is a date only if it is spelt as the stored ones are. */
  private void checkSpelling(Expr constant, Expr other, Span at) {
    String text = other.type().isTemporal() ? Constants.text(constant) : null;
    if (text != null
        && !binding.isSpec
        && binding.dialect.values().dateAsTimestamp() != null
        && !STORED_MOMENT.matcher(text).matches()) {
      throw new TenonException(
          ErrorCode.TYPE_MISMATCH,
          "the source compares '" + text + "' as text; spell it as in 2024-01-31 10:00:00",
          at);
    }
  }

  private Expr unquoted(Expr expr, Expr other) {
    var column = Exprs.passedColumn(other);
    if (column != null && column.form() != null) {
      return expr;
    }
    if (other instanceof Expr.Literal) {
      return Conversions.compared(binding.dialect, expr, other);
    }
    Expr value =
        other.type().kind() == Kind.BOOLEAN
            ? CallResolver.truthIn(binding.dialect, expr)
            : binding.isSpec ? null : quotedNumber(expr, other);
    return value == null ? Conversions.compared(binding.dialect, expr, other) : value;
  }

  private @Nullable Expr quotedNumber(Expr quoted, Expr other) {
    Expr.Literal number = LiteralBinder.numberIn(quoted, other.type());
    BigDecimal value = number == null ? null : Constants.number(number);
    if (value == null) {
      return number;
    }
    SqlType type = other.type();
    return switch (binding.dialect.values().quotedNumbers()) {
      case EXACT, FLOAT_IN_ARITHMETIC -> number;
      case BESIDE_COLUMNS ->
          other instanceof Expr.Cast
                  || (other instanceof Expr.ColumnRef ref
                      && binding.storedTables.contains(ref.range()))
              ? number
              : null;
      case ROUNDED ->
          type.kind() != Kind.DECIMAL || value.scale() <= Math.max(0, type.scale())
              ? number
              : type.scale() < 0
                  ? null
                  : LiteralBinder.number(
                      value.setScale(type.scale(), RoundingMode.HALF_UP).toPlainString(),
                      quoted.at());
    };
  }

  /** Most sources round a BIGINT to compare it with a float. */
  private Expr besideFloat(Expr operand, Expr other) {
    Column column = Exprs.passedColumn(operand);
    boolean rounds =
        operand.type().kind() == Kind.BIGINT
            && other.type().isFloat()
            && !binding.isSpec
            && binding.reads(ValueFeature.INTEGERS_COMPARE_AS_FLOATS)
            && (column == null || column.form() == null);
    return rounds ? Expr.Cast.of(operand, SqlType.DOUBLE) : operand;
  }

  /** The operand as the source compares it where a CHAR takes part. */
  private Expr besideChar(Expr operand, Expr other) {
    SqlType type = operand.type();
    if (binding.isSpec || (type.kind() != Kind.CHAR && other.type().kind() != Kind.CHAR)) {
      return operand;
    }
    BesideChar rule = binding.dialect.text().besideChar();
    boolean trims;
    if (operand instanceof Expr.Literal constant) {
      trims = rule != BesideChar.NONE && String.valueOf(constant.value()).endsWith(" ");
    } else if (type.kind() == Kind.CHAR) {
      trims = operand instanceof Expr.Cast && rule.compareTo(BesideChar.SIZED) >= 0;
    } else {
      trims = rule == BesideChar.ALL || (rule == BesideChar.SIZED && type.precision() >= 0);
    }
    return trims && type.isText()
        ? CallResolver.withoutTrailingBlanks(binding.dialect, operand)
        : operand;
  }

  private boolean isStored(Expr value) {
    return value instanceof Expr.ColumnRef ref && binding.storedTables.contains(ref.range());
  }

  /** Text that spells a number is that number, and any other text equals none. */
  private static Expr equalAsNumbers(List<Expr> sides) {
    SqlType wide = SqlType.of(Kind.DECIMAL, 38, 18);
    List<Expr> numbers =
        Rewriter.map(
            sides,
            side ->
                side.type().isText()
                    ? new Expr.Cast(side, wide, true, false, "", side.at())
                    : side);
    return Exprs.threeWay(
        Exprs.predicate(Operator.EQ, numbers.get(0), numbers.get(1)),
        Exprs.or(Rewriter.map(sides, Exprs::isNull)));
  }

  private Expr.Native leftToEngine(
      TenonException mismatch, Template written, List<Expr> args, Span at) {
    if (binding.isSpec) {
      throw mismatch;
    }
    String why = "this comparison (" + mismatch.diagnostics().get(0).message() + ")";
    return Expr.Native.of(why, written, args, SqlType.BOOLEAN, at);
  }

  /** Rows are compared field by field, where the source dialect does that. */
  private Expr rows(Term.Predicate predicate, Term.Row left) {
    Test test = predicate.test();
    List<Term> others = predicate.args().subList(1, predicate.args().size());
    boolean byField =
        test == Test.NOT_DISTINCT
            || (!binding.reads(ValueFeature.ROW_NULLS_MATCH)
                && (test == Test.EQ || test == Test.NE || test == Test.IN));
    boolean sameWidth =
        others.stream()
            .allMatch(
                other ->
                    other instanceof Term.Row row && row.fields().size() == left.fields().size());
    Span at = predicate.at();
    if (!byField || !sameWidth || left.fields().stream().anyMatch(Term.Row.class::isInstance)) {
      return wholeRows(test, terms.bind(predicate.args()), sameWidth, at);
    }
    List<Expr> fields = terms.bind(left.fields());
    binding.repeat((long) left.at().length() * (others.size() - 1), at);
    Operator op = test == Test.IN ? Operator.EQ : operator(test);
    List<Expr> matches = new ArrayList<>(others.size());
    for (Term other : others) {
      List<Expr> pairs = terms.bind(((Term.Row) other).fields());
      for (int i = 0; i < pairs.size(); i++) {
        pairs.set(i, compare(op, fields.get(i), pairs.get(i), at));
      }
      matches.add(
          new Operation(test == Test.NE ? Operator.OR : Operator.AND, pairs, SqlType.BOOLEAN, at));
    }
    return Exprs.or(matches);
  }

  private Expr wholeRows(Test test, List<Expr> args, boolean ofRows, Span at) {
    if (test == Test.IS_TRUE || test == Test.IS_FALSE) {
      throw Binding.invalid("a row value is not true or false; test one of its fields", at);
    }
    Operator op = operator(test);
    Expr.Native form =
        Expr.Native.of(ROWS, written(op, args.size()), args, SqlType.BOOLEAN, at).comparing(op);
    return op.isOrdering()
            && ofRows
            && !binding.reads(ValueFeature.ROW_NULLS_MATCH)
            && !Walks.any(form, TermBinder::isVolatile)
        ? form.meaning(
            rows ->
                compareRows(
                    op, Quantifiers.fields(rows.get(0)), Quantifiers.fields(rows.get(1)), at))
        : form;
  }

  /** Rows are equal if all of their fields are, and are ordered by the first that are not. */
  Expr compareRows(Operator op, List<Expr> left, List<Expr> right, Span at) {
    int last = left.size() - 1;
    Expr test = compare(op, left.get(last), right.get(last), at);
    Operator strict = op == Operator.LE ? Operator.LT : op == Operator.GE ? Operator.GT : op;
    for (int i = last - 1; i >= 0; i--) {
      if (op != Operator.NE) {
        test = Exprs.and(List.of(compare(Operator.EQ, left.get(i), right.get(i), at), test));
      }
      if (op != Operator.EQ) {
        test = Exprs.or(List.of(compare(strict, left.get(i), right.get(i), at), test));
      }
    }
    return test;
  }

  /** The operator in the source dialect's own words. */
  private Template written(Operator op, int arity) {
    Template own = op == Operator.NULL_SAFE_EQ ? binding.dialect.values().nullSafeEquals() : null;
    if (own != null) {
      return own;
    }
    List<String> texts = new ArrayList<>(List.of(""));
    texts.add(" " + op.symbol() + (op == Operator.IN ? " (" : arity > 1 ? " " : ""));
    if (arity > 1) {
      texts.addAll(Collections.nCopies(arity - 2, op == Operator.IN ? ", " : " AND "));
      texts.add(op == Operator.IN ? ")" : "");
    }
    return Template.around(texts, false);
  }

  private Expr asWritten(String what, Term.Quantified comparison) {
    List<Term> holes = List.of(comparison.left(), comparison.right());
    Expr.Native form =
        Forms.of(
                new Term.Native(what, holes, false, comparison.at()),
                terms.bind(holes),
                null,
                SqlType.BOOLEAN)
            .comparing(operator(comparison.test()));
    return Quantifiers.explained(
        binding, this, form, comparison.all(), comparison.left() instanceof Term.Row);
  }

  Expr bind(Term.Quantified quantified) {
    Span at = quantified.at();
    Term left = quantified.left();
    boolean isIn = quantified.test() == (quantified.all() ? Test.NE : Test.EQ);
    if (left instanceof Term.Row) {
      List<Term> holes = List.of(left, quantified.right());
      if (!isIn || !(quantified.right() instanceof Term.Subquery)) {
        return asWritten(ROWS, quantified);
      }
      Expr in = rowIn(holes, at);
      return quantified.all() ? not(in, at) : in;
    }
    if (isIn && quantified.right() instanceof Term.Subquery subquery) {
      Expr in = in(terms.bind(left), terms.query(subquery.query()), at);
      return quantified.all() ? not(in, at) : in;
    }
    if (isIn
        && quantified.right() instanceof Term.Operation array
        && array.notation().isArray()
        && !array.args().isEmpty()) {
      List<Expr> args = terms.bind(array.args());
      args.add(0, terms.bind(left));
      Expr in = compareEach(Operator.IN, args, at);
      return quantified.all() ? not(in, at) : in;
    }
    return asWritten("ANY or ALL", quantified);
  }

  private Expr rowIn(List<Term> holes, Span at) {
    Expr.Native form =
        Expr.Native.of(ROWS, IN_SUBQUERY, terms.bind(holes), SqlType.BOOLEAN, at)
            .comparing(Operator.IN);
    return Quantifiers.explained(binding, this, form, false, true);
  }

  private Expr in(Expr value, Query query, Span at) {
    Columns columns = query.columns();
    if (!columns.isOpen() && columns.known().size() > 1) {
      throw Binding.invalid(
          "this subquery has "
              + columns.known().size()
              + " columns and IN compares one; select one",
          at);
    }
    if (!columns.isOpen()) {
      SqlType type = columns.known().get(0).type();
      Expr rows = new Expr.Subquery(Expr.SubqueryKind.SCALAR, null, query, type, Span.NONE);
      try {
        if (columns.known().get(0).form() == null) {
          Comparisons.check(value, rows, at);
        }
      } catch (TenonException mismatch) {
        return leftToEngine(mismatch, IN_SUBQUERY, List.of(value, rows), at);
      }
      return new Expr.Subquery(
          Expr.SubqueryKind.IN,
          besideChar(value, rows),
          membersBeside(query, value),
          SqlType.BOOLEAN,
          at);
    }
    return new Expr.Subquery(Expr.SubqueryKind.IN, value, query, SqlType.BOOLEAN, at);
  }

  private Query membersBeside(Query members, Expr value) {
    if (value.type().kind() == Kind.CHAR
        && members instanceof Select select
        && select.items().get(0) instanceof Item item) {
      return select.withItems(List.of(new Item(besideChar(item.expr(), value), item.outputName())));
    }
    return members;
  }
}
