package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes null-safe equality in the dialect's words, and as a key in a form that it can hash.
 *
 * <pre>{@code
 *    ON a.k <=> b.k
 * => ON COALESCE(a.k, 0) = COALESCE(b.k, 0) AND (a.k IS NULL) = (b.k IS NULL)
 * }</pre>
 */
public final class NullSafeKeys {
  private static final Template WITHOUT_AFFINITY = Template.parse("+{0}");

  private NullSafeKeys() {}

  /** How many keys will be written so that a hash join, or a picky outer join, can use them. */
  public static int countHashable(JoinTerms terms, TargetContext target) {
    int count = 0;
    for (Operation key : terms.keys()) {
      count += isHashable(key, target) ? 1 : 0;
    }
    return count;
  }

  private static boolean isHashable(Operation key, TargetContext target) {
    SqlType left = key.arg(0).type();
    SqlType right = key.arg(1).type();
    if (left.isTemporal() && right.isTemporal() && left.kind() != right.kind()) {
      return false;
    }
    return key.op() != Operator.NULL_SAFE_EQ
        || target.dialect().joins().nullSafeKeys() == JoinRules.NullSafeKey.NATIVE
        || target.dialect().values().nullSafeKey() != null
        || filler(key, target) != null;
  }

  /** The condition with each null-safe equality between two inputs as plain equalities. */
  static Expr apply(Expr condition, TargetContext target) {
    if (target.dialect().joins().nullSafeKeys() == JoinRules.NullSafeKey.NATIVE
        || !(condition instanceof Operation operation)) {
      return condition;
    }
    if (operation.op() == Operator.AND) {
      List<Expr> terms = Rewriter.map(operation.args(), term -> apply(term, target));
      return terms.equals(operation.args()) ? condition : Exprs.and(terms);
    }
    if (!operation.op().isNullSafe()
        || (operation.op() == Operator.NULL_SAFE_EQ && target.isAsWritten())
        || operation.args().stream().anyMatch(Literal.class::isInstance)
        || readsOneInput(operation)) {
      return condition;
    }
    Expr left = operation.arg(0);
    Expr right = operation.arg(1);
    Expr filler = filler(operation, target);
    if (filler == null) {
      Template key = target.dialect().values().nullSafeKey();
      return key == null ? condition : Spelled.of(key, SqlType.BOOLEAN, left, right);
    }
    // The second equality keeps a real value that equals the filler from matching NULL.
    Operator equals = operation.op().isSameness() ? Operator.SAME_NOT_NULL : Operator.EQ;
    return Exprs.and(
        List.of(
            Exprs.predicate(equals, Exprs.coalesce(left, filler), Exprs.coalesce(right, filler)),
            Exprs.predicate(Operator.EQ, nullness(left, target), nullness(right, target))));
  }

  private static boolean readsOneInput(Expr test) {
    Set<Range> inputs = new HashSet<>();
    return !Walks.any(
        test,
        part ->
            part instanceof Expr.LooseColumn
                || (part instanceof Expr.ColumnRef ref
                    && inputs.add(ref.range())
                    && inputs.size() > 1));
  }

  /**
   * A comparison as the writer takes it: a null-safe one is spelt, and the rest are as they were.
   */
  static Expr spell(Operation comparison, TargetContext target) {
    if (!comparison.op().isNullSafe()) {
      return comparison;
    }
    Expr left = comparison.arg(0);
    Expr right = comparison.arg(1);
    if (comparison.op().isSameness() && target.has(Workaround.AFFINITY_BLOCKS_INDEX)) {
      left = Spelled.of(WITHOUT_AFFINITY, left.type(), left);
    }
    Template words = target.dialect().values().nullSafeEquals();
    if (words != null) {
      return Spelled.of(words, SqlType.BOOLEAN, left, right);
    }
    // Unlike the shorter OR of = and two IS NULLs, this is never unknown, so NOT can take it.
    Expr bothNull = Exprs.and(List.of(Exprs.isNull(left), Exprs.isNull(right)));
    Expr equal =
        Exprs.and(
            List.of(
                Exprs.predicate(Operator.EQ, left, right),
                Exprs.predicate(Operator.IS_NOT_NULL, left),
                Exprs.predicate(Operator.IS_NOT_NULL, right)));
    return Exprs.or(List.of(equal, bothNull));
  }

  private static Expr nullness(Expr value, TargetContext target) {
    Expr isNull = Exprs.isNull(value);
    return target.has(ValueFeature.BOOLEANS) ? isNull : Exprs.flag(isNull);
  }

  /** Any value of the operands' type, or null if the type is not known or has no constants. */
  private static @Nullable Expr filler(Operation key, TargetContext target) {
    SqlType type = key.arg(0).type().isUnknown() ? key.arg(1).type() : key.arg(0).type();
    if (type.isNumber()) {
      return Exprs.integer(0);
    }
    String value =
        switch (type.kind()) {
          case CHAR, VARCHAR -> target.has(TextFeature.EMPTY_IS_NULL) ? "x" : "";
          case BOOLEAN -> "false";
          case DATE -> "2000-01-01";
          case TIME -> "00:00:00";
          case TIMESTAMP -> "2000-01-01 00:00:00";
          case TIMESTAMPTZ -> "2000-01-01 00:00:00+00:00";
          default -> null;
        };
    return value == null
        ? null
        : new Literal(value, type.isText() ? SqlType.VARCHAR : SqlType.of(type.kind()), Span.NONE);
  }
}
