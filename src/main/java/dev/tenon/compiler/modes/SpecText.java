package dev.tenon.compiler.modes;

import dev.tenon.compiler.lower.values.SourceCollation;
import dev.tenon.compiler.lower.values.SourceTextOrder;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.specbind.MatchRows;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Match;
import java.util.List;
import java.util.Set;

/**
 * Carries a query's rule for text into a spec, which compares exactly. Comparisons that ignore case
 * say so, and what cannot say so is refused.
 */
final class SpecText extends Rewriter {
  private final Plan.TextRule rule;

  SpecText(Plan plan) {
    this.rule = plan.text();
  }

  static Select of(Select select, Plan plan) {
    return new SpecText(plan)
        .clauses(
            SourceCollation.forSpec(
                (Select) SourceTextOrder.forSpec(plan.withQuery(select)), plan));
  }

  private boolean isExact() {
    return rule == Plan.TextRule.EXACT || rule == Plan.TextRule.HOME_OR_EXACT;
  }

  @Override
  public Query query(Query query) {
    if (isExact()) {
      return query;
    }
    if (query instanceof Query.SetOperation set
        && !(set.all() && set.kind() == Query.SetKind.UNION)) {
      refuseIf(
          set.columns().isOpen()
              || set.columns().known().stream()
                  .anyMatch(column -> column.type().isText() || column.type().isUnknown()),
          set.at());
    }
    return super.query(query);
  }

  @Override
  protected Query select(Select select) {
    Select.Grouping grouping = select.grouping();
    refuseIf(grouping != null && mayBeText(grouping.keys()), select.at());
    refuseIf(
        select.distinct()
            && select.items().stream()
                .anyMatch(
                    item ->
                        !(item instanceof SelectItem.Item single)
                            || mayBeText(List.of(single.expr()))),
        select.at());
    return super.select(select);
  }

  @Override
  protected Window window(Window window) {
    window.partitionBy().forEach(key -> refuseIf(mayBeText(List.of(key)), key.at()));
    return super.window(window);
  }

  @Override
  protected List<SortKey> sortKeys(List<SortKey> keys) {
    keys.forEach(key -> refuseIf(mayBeText(List.of(key.expr())), key.expr().at()));
    return super.sortKeys(keys);
  }

  @Override
  public Expr expr(Expr expr) {
    if (isExact()) {
      return expr;
    }
    Expr inner = super.expr(expr);
    if (inner instanceof Expr.Call call) {
      boolean compares =
          call.function().textUse() != Function.TextUse.NONE || call.modifiers().distinct();
      refuseIf(compares && mayBeText(call.args()), call.at());
    } else if (inner instanceof Expr.Subquery subquery && subquery.operand() != null) {
      refuseIf(mayBeText(List.of(subquery.operand())), subquery.at());
    } else if (inner instanceof Expr.Operation operation && compares(operation)) {
      boolean isText = operation.args().stream().anyMatch(arg -> arg.type().isText());
      refuseIf(rule == Plan.TextRule.HOME_ONLY, operation.at());
      if (!isText) {
        throw PlanErrors.needsType(operation.arg(0), "ignoring case", "");
      }
      return operation.withArgs(
          operation.args().stream()
              .map(arg -> MatchRows.ignoring(arg, Set.of(Match.Ignore.CASE)))
              .toList());
    }
    return inner;
  }

  /** Whether the operation compares what is or may be text. */
  private static boolean compares(Expr.Operation operation) {
    Operator op = operation.op();
    return (op.isComparison() || op == Operator.BETWEEN || op == Operator.IN)
        && operation.args().stream().allMatch(arg -> mayBeText(List.of(arg)));
  }

  private static boolean mayBeText(List<Expr> values) {
    return values.stream().anyMatch(value -> value.type().isText() || value.type().isUnknown());
  }

  private void refuseIf(boolean dependsOnCollation, Span at) {
    if (!dependsOnCollation || isExact()) {
      return;
    }
    throw rule == Plan.TextRule.HOME_ONLY
        ? new TenonException(
                ErrorCode.NEEDS_COLLATION,
                "this may compare text by the database's collation, and a spec compares it exactly; say"
                    + " whether it is exact or ignores case, or give the types",
                at)
            .fixedBy(
                Setting.SOURCE_TEXT.to("exact"),
                Setting.SOURCE_TEXT.to("ignore-case"),
                Setting.SCHEMA.any())
        : new TenonException(
            ErrorCode.UNSUPPORTED, "a spec cannot ignore case here; keep this join as SQL", at);
  }
}
