package dev.tenon.compiler.lower;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.lower.groups.DistinctInWindows;
import dev.tenon.compiler.lower.groups.DistinctStringAgg;
import dev.tenon.compiler.lower.groups.GroupWithoutAggregate;
import dev.tenon.compiler.lower.groups.GroupingSetsToUnion;
import dev.tenon.compiler.lower.groups.GroupsFrames;
import dev.tenon.compiler.lower.groups.KeysInExpressions;
import dev.tenon.compiler.lower.groups.PeerFrames;
import dev.tenon.compiler.lower.groups.PlainGroups;
import dev.tenon.compiler.lower.groups.SharedListOrder;
import dev.tenon.compiler.lower.groups.UngroupedColumns;
import dev.tenon.compiler.lower.joins.AsofJoins;
import dev.tenon.compiler.lower.joins.CrossJoinToInner;
import dev.tenon.compiler.lower.joins.EitherKeyToAntiJoins;
import dev.tenon.compiler.lower.joins.ExtremesByKey;
import dev.tenon.compiler.lower.joins.FilterJoins;
import dev.tenon.compiler.lower.joins.NestedJoinToSubquery;
import dev.tenon.compiler.lower.joins.OuterJoinToUnion;
import dev.tenon.compiler.lower.joins.UsingToOn;
import dev.tenon.compiler.lower.queries.DistinctToGroups;
import dev.tenon.compiler.lower.queries.ElementsToUnnest;
import dev.tenon.compiler.lower.queries.LateralToJoin;
import dev.tenon.compiler.lower.queries.NamesUnderLimit;
import dev.tenon.compiler.lower.queries.QualifyToFilter;
import dev.tenon.compiler.lower.queries.SetOperations;
import dev.tenon.compiler.lower.queries.SortOutside;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.lower.queries.TableCalls;
import dev.tenon.compiler.lower.queries.UnmergedConstants;
import dev.tenon.compiler.lower.queries.ValuesToUnion;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.ScopedRewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelfReferences;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the select rewrites until none fires, then goes on inside what they gave. */
final class StructureLowering extends ScopedRewriter {
  /** In order: a rewrite may count on those before it having nothing left to do. */
  private static final List<SelectRewrite> REWRITES =
      List.of(
          new ElementsToUnnest(),
          new TableCalls(),
          new UsingToOn(),
          new LateralToJoin(),
          new CrossJoinToInner(),
          new UngroupedColumns(),
          new QualifyToFilter(),
          new GroupsFrames(),
          new GroupingSetsToUnion(),
          new GroupWithoutAggregate(),
          new DistinctStringAgg(),
          new SharedListOrder(),
          new PlainGroups(),
          new DistinctInWindows(),
          new PeerFrames(),
          new SortOutside(),
          new DistinctToGroups(),
          new KeysInExpressions(),
          AsofJoins.forTarget(),
          new OuterJoinToUnion(),
          new EitherKeyToAntiJoins(),
          new ExtremesByKey(),
          new FilterJoins(),
          new NestedJoinToSubquery(),
          new UnmergedConstants(),
          new NamesUnderLimit(),
          new StarsToColumns());

  private final TargetContext target;

  /** The CTEs whose bodies are being lowered. */
  private final Deque<Name> open = new ArrayDeque<>();

  private int depth;
  private boolean sawInnerWith;

  StructureLowering(TargetContext target) {
    this.target = target;
  }

  /** Whether the result may have a WITH anywhere but at its start. */
  boolean sawInnerWith() {
    return sawInnerWith;
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  public Query query(Query query) {
    sawInnerWith |= depth > 0 && query instanceof Query.With;
    depth++;
    Query lowered;
    if (query instanceof Query.Values values) {
      lowered = query(ValuesToUnion.apply(values, target));
    } else if (query instanceof SetOperation set) {
      Query replacement = isRecursive(set) ? null : SetOperations.apply(set, target);
      lowered = replacement == null ? super.query(set) : query(replacement);
    } else {
      lowered = super.query(query);
    }
    depth--;
    return lowered;
  }

  /** IN and EXISTS do not count repeats, so a UNION under them need not drop any. */
  private Expr withRepeats(Expr expr) {
    return expr instanceof Subquery test
            && test.kind() != Expr.SubqueryKind.SCALAR
            && test.query() instanceof SetOperation union
            && union.kind() == SetKind.UNION
            && target.changesTextEquality()
        ? new Subquery(
            test.kind(),
            test.operand(),
            SetOperation.unionAll(union.operands()),
            test.type(),
            test.at())
        : expr;
  }

  @Override
  protected Cte cte(Cte cte) {
    open.push(cte.name());
    Cte lowered = super.cte(cte);
    open.pop();
    return lowered;
  }

  /** A recursive union has to keep its shape. */
  private boolean isRecursive(SetOperation set) {
    return target.sees(PlanTrait.RECURSION)
        && set.kind() == SetKind.UNION
        && open.stream()
            .anyMatch(name -> scope().isRecursive(name) && !SelfReferences.in(set, name).isEmpty());
  }

  /** A subquery of nothing but an expression is that expression, which more engines can plan. */
  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Subquery subquery
        && subquery.kind() != Expr.SubqueryKind.EXISTS
        && !target.isAsWritten()) {
      Expr only = onlyValue(subquery.query());
      Expr operand = subquery.operand();
      if (only != null) {
        return expr(operand == null ? only : Exprs.predicate(Operator.EQ, operand, only));
      }
    }
    return super.expr(withRepeats(expr));
  }

  private static @Nullable Expr onlyValue(Query query) {
    return query instanceof Select select
            && select.from() == null
            && select.isBare()
            && select.items().size() == 1
            && select.items().get(0) instanceof SelectItem.Item only
            && !Walks.any(
                only.expr(),
                part ->
                    part instanceof Expr.Call call
                        && (!call.isStable() || call.function().kind() != Function.Kind.SCALAR))
        ? only.expr()
        : null;
  }

  @Override
  protected Query select(Select written) {
    Select select = written;
    for (int i = 0; i < REWRITES.size(); i++) {
      Query replacement;
      try {
        replacement = REWRITES.get(i).apply(select, target, scope());
      } catch (TenonException refusal) {
        target.refusals().note("", refusal);
        break;
      }
      if (replacement instanceof Select again) {
        select = again;
        i = -1;
      } else if (replacement != null) {
        return query(replacement);
      }
    }
    int most = target.dialect().joins().maxTables();
    if (most > 0 && select.from() instanceof Join join && join.sources().size() > most) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "%s joins at most %d tables in one select, and this needs %d; split the join"
              .formatted(target.dialect(), most, join.sources().size()),
          join.at());
    }
    return clauses(select);
  }

  @Override
  protected From source(Source source) {
    if (source.relation() instanceof Relation.Derived derived) {

      if (derived.query() instanceof Query.Values values && ValuesToUnion.isTable(values, target)) {
        return source;
      }
      if (!derived.columnNames().isEmpty() && !target.has(QueryFeature.COLUMN_ALIAS_LISTS)) {
        throw Stars.needsColumns(
            source.range(), target.purpose("a list of column aliases"), source.range().at());
      }
    }
    return super.source(source);
  }
}
