package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.text.CollationFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Locale;

/**
 * Finds where the order of text decides rows or values, in a source whose equality is exact but
 * whose order is its database's. That is refused until the user states the order. One that ignores
 * case is a dictionary's: of two texts that differ only in case, the small letter comes first.
 */
public final class SourceTextOrder extends Rewriter {
  private final Plan plan;

  private final boolean byCodePoint;

  private SourceTextOrder(Plan plan, boolean byCodePoint) {
    this.plan = plan;
    this.byCodePoint = byCodePoint;
  }

  /**
   * The plan's query, with each comparison in the source's order. Sort keys are left to {@link
   * ExactText}.
   */
  public static Query apply(Plan plan) {
    return plan.order() == Plan.TextOrder.AS_EQUALITY
        ? plan.query()
        : new SourceTextOrder(plan, false).query(plan.query());
  }

  /** The query for a spec or a Calcite plan, which orders text by code point alone. */
  public static Query forSpec(Plan plan) {
    return plan.order() == Plan.TextOrder.AS_EQUALITY
        ? plan.query()
        : new SourceTextOrder(plan, true).query(plan.query());
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  protected Query select(Select select) {
    if (select.limit() != null) {
      check(select.orderBy());
    }
    return super.select(select);
  }

  @Override
  protected Window window(Window window) {
    check(window.orderBy());
    return super.window(window);
  }

  private void check(List<SortKey> keys) {
    keys.forEach(key -> followsDatabase(List.of(Exprs.value(key.expr()))));
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (expr instanceof Call call && call.origin() != null) {
      check(call.modifiers().orderBy());
      if (call.function().textUse() == Function.TextUse.ORDERS && followsDatabase(call.args())) {
        throw new TenonException(
                ErrorCode.UNSUPPORTED,
                "%s of text is not translated for an order that ignores case; apply LOWER to the text and say that it compares exactly"
                    .formatted(call.function().id().toUpperCase(Locale.ROOT)),
                call.at())
            .fixedBy(Setting.SOURCE_TEXT.to("exact"));
      }
    }
    if (!(expr instanceof Operation test)
        || !(test.op().isOrdering() || test.op() == Operator.BETWEEN)
        || !followsDatabase(test.args())) {
      return expr;
    }
    return test.op() == Operator.BETWEEN
        ? Exprs.and(
            List.of(
                inDictionary(Operator.GE, test.arg(0), test.arg(1)),
                inDictionary(Operator.LE, test.arg(0), test.arg(2))))
        : inDictionary(test.op(), test.arg(0), test.arg(1));
  }

  private static Expr inDictionary(Operator op, Expr left, Expr right) {
    Expr first = TextFunction.IGNORE_CASE.call(left);
    Expr second = TextFunction.IGNORE_CASE.call(right);
    return Exprs.when(
        Exprs.predicate(Operator.EQ, first, second),
        Exprs.predicate(op, right, left),
        Exprs.predicate(op, first, second));
  }

  /**
   * Whether the values are text in the database's order. That is an error if the order is not
   * stated.
   */
  private boolean followsDatabase(List<Expr> values) {
    if (values.stream()
        .anyMatch(
            value ->
                hasCodePointOrder(value)
                    || !(mayBeText(value) || value.type().kind() == Kind.NULL))) {
      return false;
    }
    Expr value =
        values.stream()
            .filter(each -> !(each instanceof Literal))
            .findFirst()
            .orElse(values.get(0));
    if (value.type().kind() == Kind.NULL) {
      return false;
    }
    if (plan.order() == Plan.TextOrder.UNSTATED) {
      throw new TenonException(
              ErrorCode.NEEDS_COLLATION,
              "how %s orders %s%s depends on its database's collation; say whether that is exact or ignores case"
                  .formatted(
                      plan.home(),
                      Comparisons.describe(value),
                      value.type().isUnknown() ? ", if it is text," : ""),
              value.at())
          .fixedBy(Setting.SOURCE_TEXT.to("exact"), Setting.SOURCE_TEXT.to("ignore-case"));
    }
    if (byCodePoint) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "only SQL text can order text without its case; keep this join as SQL",
          value.at());
    }
    if (value.type().isUnknown()) {
      throw PlanErrors.needsType(value, "an order that ignores case", "");
    }
    return true;
  }

  /** Arithmetic gives no text, whatever the types of its operands. */
  private static boolean mayBeText(Expr value) {
    if (value instanceof Operation operation && value.type().isUnknown()) {
      return (operation.op() == Operator.COALESCE || operation.op() == Operator.MERGED_KEY)
          && operation.args().stream().allMatch(SourceTextOrder::mayBeText);
    }
    if (value instanceof Call call && value.type().isUnknown() && !call.args().isEmpty()) {
      Parameter first = call.function().parameter(0);
      return !first.isNumber()
          && first != Parameter.MOMENT
          && (first != Parameter.VALUE || mayBeText(call.arg(0)));
    }
    return value.type().isText() || value.type().isUnknown();
  }

  /** A stated collation passes through the functions of text, and wins over the database's. */
  static boolean hasCodePointOrder(Expr value) {

    return value.type().codePointOrder()
        || (mayBeText(value)
            && !(value instanceof Call call && call.is(CollationFunction.IN_DEFAULT_COLLATION))
            && Exprs.operands(value).stream().anyMatch(SourceTextOrder::hasCodePointOrder));
  }
}
