package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * For an engine on which empty text is NULL, tells the two apart where a function such as SUBSTR
 * may give empty text. The value gets a last character, unless the source would give NULL.
 *
 * <pre>{@code
 *    WHERE SUBSTR(s, 2) <> 'a'
 * => WHERE CASE WHEN s IS NOT NULL THEN SUBSTR(s, 2) || CHR(1) END <> 'a' || CHR(1)
 * }</pre>
 */
public final class EmptyText extends Rewriter {
  private static final Expr MARK = TextFunction.CHR.call(Exprs.integer(1));

  /** They give empty text only for empty text. */
  private static final Set<Function> NEVER_SHORTEN =
      Set.of(
          TextFunction.CONCAT,
          TextFunction.LOWER,
          TextFunction.UPPER,
          TextFunction.LOWER_ASCII,
          TextFunction.UPPER_ASCII,
          TextFunction.REVERSE,
          TextFunction.IGNORE_CASE,
          TextFunction.IGNORE_BLANKS,
          TextFunction.IN_CODE_POINT_ORDER,
          TextFunction.CHR,
          TextFunction.UUID,
          CastFunction.TO_TEXT,
          TimeFunction.FORMAT_MOMENT);

  private static final Set<Function> MATCH_WHOLE =
      Set.of(
          TextFunction.LIKE,
          TextFunction.LIKE_ESCAPE,
          TextFunction.ILIKE,
          TextFunction.ILIKE_ESCAPE);

  private final IdentityHashMap<Expr, Expr> marked = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Expr> values = new IdentityHashMap<>();

  private EmptyText() {}

  public static Query apply(Query query, TargetContext target) {
    return target.has(TextFeature.EMPTY_IS_NULL) && !target.source().has(TextFeature.EMPTY_IS_NULL)
        ? new EmptyText().query(query)
        : query;
  }

  private static boolean mayBeEmpty(Expr value) {
    if (!value.type().isText()) {
      return false;
    }
    if (value instanceof Call call
        && call.isKnown()
        && call.function().kind() == Function.Kind.SCALAR) {
      if (call.is(TextFunction.CONCAT)) {
        return call.args().stream().allMatch(EmptyText::mayBeEmpty);
      }
      if (call.is(TextFunction.CONCAT_SKIPPING_NULLS)) {
        return call.args().stream().noneMatch(Constants::isValue);
      }
      boolean startsAtFirst =
          call.is(TextFunction.SUBSTRING)
              && Long.valueOf(1).equals(Constants.integer(call.arg(1)))
              && Constants.isNotZero(call.arg(2));
      if (call.is(ConditionalFunction.NULLIF)
          || startsAtFirst
          || NEVER_SHORTEN.contains(call.function())) {
        return !call.args().isEmpty() && mayBeEmpty(call.arg(0));
      }
      return call.function() instanceof TextFunction
          && call.function().textUse() == Function.TextUse.NONE
          && Builtin.definitionOf(call).nulls() == Definition.Nulls.PROPAGATED
          && !call.is(TextFunction.SPLIT_PART_OR_NULL);
    }
    return (value instanceof Expr.Case
            || value instanceof Expr.Cast
            || Exprs.is(value, Operator.COALESCE))
        && Exprs.operands(value).stream().anyMatch(EmptyText::mayBeEmpty);
  }

  /** The value with its last character, which is NULL just where the source's value is. */
  private Expr marked(Expr value) {
    Expr known = marked.get(value);
    if (known == null) {
      known = mark(value);
      marked.put(value, known);
    }
    return known;
  }

  private Expr mark(Expr value) {
    if (!mayBeEmpty(value)) {
      return TextFunction.CONCAT.call(expr(value), MARK);
    }
    if (value instanceof Expr.Case choice) {
      List<Expr.When> branches =
          map(
              choice.branches(),
              when -> new Expr.When(expr(when.condition()), marked(when.result())));
      return new Expr.Case(
          branches,
          choice.otherwise() == null ? null : marked(choice.otherwise()),
          SqlType.VARCHAR,
          value.at());
    }
    List<Expr> operands = Exprs.operands(value);
    if (value instanceof Operation) {
      return Exprs.coalesce(operands.stream().map(this::marked).toArray(Expr[]::new));
    }
    if (value instanceof Call call && call.is(ConditionalFunction.NULLIF)) {
      return call.withArgs(map(operands, this::marked));
    }
    boolean isNeverNull = value instanceof Call call && call.is(TextFunction.CONCAT_SKIPPING_NULLS);
    return unlessNull(
        isNeverNull ? List.of() : operands,
        TextFunction.CONCAT_SKIPPING_NULLS.call(expr(value), MARK));
  }

  private Expr unlessNull(List<Expr> operands, Expr result) {
    List<Expr> present =
        operands.stream()
            .filter(operand -> !Constants.isValue(operand))
            .map(operand -> Exprs.isNotNull(distinct(operand)))
            .toList();
    return present.isEmpty() ? result : Exprs.when(Exprs.and(present), result, null);
  }

  /** A form of the value that is NULL only where the source's is. */
  private Expr distinct(Expr value) {
    return mayBeEmpty(value) ? marked(value) : expr(value);
  }

  @Override
  protected Query select(Select select) {
    Select lowered = clauses(select);
    Select.Grouping grouping = select.grouping();
    if (grouping == null || grouping.sets() != null) {
      return lowered;
    }
    List<Expr> keys = new ArrayList<>(Objects.requireNonNull(lowered.grouping()).keys());
    grouping.keys().stream()
        .map(Exprs::value)
        .filter(EmptyText::mayBeEmpty)
        .forEach(key -> keys.add(marked(key)));
    return lowered.withGrouping(Select.Grouping.by(keys));
  }

  @Override
  protected Window window(Window window) {
    return new Window(
        map(window.partitionBy(), this::distinct),
        map(window.orderBy(), key -> key.withExpr(distinct(key.expr()))),
        window.frame());
  }

  @Override
  public Expr expr(Expr expr) {
    Expr known = values.get(expr);
    if (known == null) {
      known =
          Exprs.operands(expr).stream().anyMatch(EmptyText::mayBeEmpty)
              ? reading(expr)
              : super.expr(expr);
      values.put(expr, known);
    }
    return known;
  }

  /** An expression with an operand that may be empty. */
  private Expr reading(Expr expr) {
    List<Expr> args = Exprs.operands(expr);
    if (expr instanceof Operation test && test.op().isPredicate()) {
      return test.withArgs(map(args, this::marked));
    }
    if (Exprs.is(expr, Operator.COALESCE)) {
      Expr rest = expr(args.get(args.size() - 1));
      for (int i = args.size() - 2; i >= 0; i--) {
        rest = Exprs.when(Exprs.isNotNull(distinct(args.get(i))), expr(args.get(i)), rest);
      }
      return rest;
    }
    if (!(expr instanceof Call call)) {
      return super.expr(expr);
    }
    if (call.is(TextFunction.LENGTH)) {
      return Constants.plus(call.withArgs(List.of(marked(args.get(0)))), -1);
    }
    if (call.is(TextFunction.CONCAT)) {
      return unlessNull(args, TextFunction.CONCAT_SKIPPING_NULLS.call(null, exprs(args)));
    }
    Call rest = (Call) super.expr(call);
    List<Expr> changed = new ArrayList<>(rest.args());
    if (call.is(AggregateFunction.COUNT)
        || (call.is(TextFunction.STRPOS) && !mayBeEmpty(args.get(1)))) {
      changed.set(0, marked(args.get(0)));
    } else if (MATCH_WHOLE.contains(call.function())) {
      changed.set(0, marked(args.get(0)));
      changed.set(1, marked(args.get(1)));
    }
    return rest.withArgs(changed);
  }
}
