package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.Speller;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.joins.OuterTerms;
import dev.tenon.compiler.lower.joins.RangeJoinResidual;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Gives each comparison, key and call its meaning on the target, in one walk. */
public final class ValueLowering extends Rewriter {
  private final TargetContext target;
  private final ExactText text;
  private final Speller speller;
  private int depth;
  private boolean inHaving;
  private int visited;

  private ValueLowering(TargetContext target, Query whole) {
    this.target = target;
    this.text = new ExactText(target, whole);
    this.speller =
        new Speller(
            target.dialect(),
            target.plan(),
            target.options().keptFunctions(),
            target.options().assumesTypes());
  }

  public static Query apply(Query query, TargetContext target) {
    return new ValueLowering(target, query).query(query);
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  protected Query select(Select written) {
    Select select = written;
    try {
      if (select.grouping() != null) {
        select = select.withGrouping(text.grouping(select.grouping()));
      }
      if (!select.orderBy().isEmpty() || select.limit() != null) {
        select =
            ordered(
                select.limit() == null
                    ? select
                    : select.withLimit(select.limit().withLater(this::expr)));
      }
    } catch (TenonException refusal) {
      target.refusals().note("", refusal);
    }
    depth++;
    boolean outer = inHaving;
    inHaving = false;
    Expr having = select.having();
    Select lowered = clauses(having == null ? select : select.withHaving(null));
    if (having != null) {
      inHaving = true;
      lowered = lowered.withHaving(expr(having));
    }
    inHaving = outer;
    depth--;
    return lowered;
  }

  @Override
  protected From join(Join join) {
    return super.join(RangeJoinResidual.apply(OuterTerms.apply(join, target), target));
  }

  @Override
  protected Cte cte(Cte cte) {
    depth++;
    Cte lowered = super.cte(cte);
    depth--;
    return lowered;
  }

  private Select ordered(Select select) {
    Select.Limit limit = select.limit();
    List<SortKey> keys = order(select.orderBy(), limit != null);
    if (!target.has(QueryFeature.ORDER_NEEDS_LIMIT)) {
      return select.withOrderBy(keys);
    }
    if (limit == null) {
      return select.withOrderBy(depth > 0 ? List.of() : keys);
    }
    if (limit.laterCount() == null && Long.valueOf(0).equals(limit.count())) {
      Select none = select.withOrderBy(List.of()).withLimit(null);
      return select.grouping() == null ? none.filtered(Exprs.FALSE) : none.withHaving(Exprs.FALSE);
    }
    Expr first = new OutputRef(1, null, Exprs.integer(1), limit.at());
    return select.withOrderBy(keys.isEmpty() ? List.of(NullOrdering.natural(first, target)) : keys);
  }

  private List<SortKey> order(List<SortKey> keys, boolean picksRows) {
    List<SortKey> lowered = new ArrayList<>(keys.size());
    for (SortKey key : keys) {
      Expr value = key.expr() instanceof OutputRef ref ? ref.expr() : key.expr();
      // A constant sorts nothing, and a number there would be read as a position.
      if (!(value instanceof Literal)) {
        boolean inDictionary = text.isInDictionaryOrder(value);
        NullOrdering.add(
            key,
            text.sortable(
                inDictionary ? TextFunction.IGNORE_CASE.call(value) : key.expr(), picksRows),
            target,
            lowered);
        if (inDictionary) {
          lowered.add(
              new SortKey(
                  text.sortable(value, true),
                  !key.descending(),
                  target.dialect().values().nullOrder().isFirst(!key.descending())));
        }
      }
    }
    return lowered;
  }

  @Override
  protected Window window(Window written) {
    Window window = RangeFrames.apply(written, target);
    List<SortKey> keys = order(window.orderBy(), true);
    Window.Frame frame = window.frame();
    boolean measures =
        frame != null
            && frame.unit() == Window.Unit.RANGE
            && (frame.start().offset() != null || frame.end().offset() != null);
    if (measures && keys.size() > 1) {
      throw target.lacks(
          "NULLS FIRST or LAST for a RANGE frame",
          "filter the NULLs out first",
          keys.get(0).expr().at());
    }
    return super.window(new Window(map(window.partitionBy(), this::partitionKey), keys, frame));
  }

  private Expr partitionKey(Expr key) {
    Template asText = key.type().isFloat() ? target.dialect().values().floatPartition() : null;
    return asText == null ? text.groupable(key) : Spelled.of(asText, SqlType.VARCHAR, key);
  }

  @Override
  protected Expr condition(Expr condition) {
    return expr(
        NullSafeKeys.apply(UntypedOperands.condition(withoutIsTrue(condition), target), target));
  }

  /** A condition takes NULL for false anyway, and an engine plans the bare test better. */
  private static Expr withoutIsTrue(Expr condition) {
    if (!(condition instanceof Operation test)) {
      return condition;
    }
    if (test.op() == Operator.COALESCE
        && test.args().size() == 2
        && Exprs.FALSE.equals(test.arg(1))) {
      return test.arg(0);
    }
    return test.op() == Operator.AND
        ? test.withArgs(map(test.args(), ValueLowering::withoutIsTrue))
        : condition;
  }

  @Override
  public Expr expr(Expr written) {
    if (written instanceof ColumnRef) {
      return written;
    }
    int before = ++visited;
    try {
      return lowered(written);
    } catch (TenonException refusal) {
      if (visited == before) {
        super.expr(written);
      }
      return target.refusals().kept(written, refusal);
    }
  }

  private Expr lowered(Expr written) {
    Expr expr = speller.prepare(written);
    Expr prepared =
        expr instanceof Operation && expr.type().equals(SqlType.BOOLEAN)
            ? UntypedOperands.condition(expr, target)
            : expr;
    if (expr instanceof Operation operation && operation.op().comparesValues()) {
      return comparison(operation);
    } else if (expr instanceof Call call) {
      return call(call);
    } else if (expr instanceof Subquery subquery) {
      refuseCorrelation(subquery);
      prepared = text.subquery(withOwnLimit(subquery));
    } else if (expr instanceof Expr.Native form) {
      text.requireExact(form);
    } else if (expr instanceof Literal literal
        && "".equals(literal.value())
        && literal.type().isText()
        && target.has(TextFeature.EMPTY_IS_NULL)) {
      throw target.lacks(
          "empty text, which it takes for NULL", "test for NULL instead", literal.at());
    }
    return speller.spell(super.expr(prepared));
  }

  /** The engine would give an uncorrelated EXISTS a LIMIT 1 of its own, with no OFFSET. */
  private Subquery withOwnLimit(Subquery subquery) {
    if (target.has(Workaround.LIMIT_NEEDS_OFFSET)
        && subquery.kind() == Expr.SubqueryKind.EXISTS
        && subquery.query() instanceof Select select
        && select.limit() == null
        && select.mayReadOuterJoin()
        && Walks.outerColumns(select).isEmpty()) {
      return Subquery.exists(select.withLimit(new Select.Limit(1L, 0, subquery.at())));
    }
    return subquery;
  }

  private void refuseCorrelation(Subquery subquery) {
    if (!target.has(JoinFeature.CORRELATED_SUBQUERIES)
        && !Walks.outerColumns(subquery.query()).isEmpty()) {
      throw target.lacks(
          "correlated subquery that can be relied on",
          "write it as a join, with qualified columns",
          subquery.at());
    }
  }

  private Expr comparison(Operation written) {
    UntypedOperands.checkQuoted(written, target);
    Operation operation = written.withArgs(exprs(text.ignoringCase(written.args())));
    Expr exact = text.comparison(operation, inHaving);
    return NotANumber.apply(operation, exact, target);
  }

  private Expr call(Call written) {
    Call call = text.arguments(written);
    Expr.Modifiers modifiers = call.modifiers();
    if (!modifiers.orderBy().isEmpty()) {
      modifiers = modifiers.withOrderBy(order(modifiers.orderBy(), true));
    }
    Expr lowered = super.expr(call.withModifiers(modifiers));
    if (lowered instanceof Call ranking && needsOrder(ranking)) {
      Window window = Objects.requireNonNull(ranking.modifiers().over());
      Query nothing = Select.of(List.of(new Item(Exprs.nullOf(SqlType.NULL), null)), null);
      Expr constant =
          new Subquery(Expr.SubqueryKind.SCALAR, null, nothing, SqlType.NULL, ranking.at());
      Window ordered =
          new Window(
              window.partitionBy(),
              List.of(NullOrdering.natural(constant, target)),
              window.frame());
      lowered = ranking.withModifiers(ranking.modifiers().withOver(ordered));
    }
    return text.result(written, speller.spell(lowered));
  }

  private boolean needsOrder(Call call) {
    Window over = call.modifiers().over();
    return over != null
        && over.orderBy().isEmpty()
        && call.function().kind() == Function.Kind.WINDOW
        && target.has(QueryFeature.WINDOW_NEEDS_ORDER)
        && (!target.isAsWritten() || call.origin() == null);
  }
}
