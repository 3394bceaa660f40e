package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds expressions and takes them apart. */
public final class Exprs {
  public static final Literal TRUE = new Literal("true", SqlType.BOOLEAN, Span.NONE);
  public static final Literal FALSE = new Literal("false", SqlType.BOOLEAN, Span.NONE);

  private static final Literal UNKNOWN = nullOf(SqlType.BOOLEAN);

  private Exprs() {}

  public static Literal integer(long value) {
    SqlType type = value == (int) value ? SqlType.INTEGER : SqlType.BIGINT;
    return new Literal(Long.toString(value), type, Span.NONE);
  }

  public static Literal text(String value) {
    return new Literal(value, SqlType.VARCHAR, Span.NONE);
  }

  public static Literal nullOf(SqlType type) {
    return new Literal(null, type, Span.NONE);
  }

  /** A predicate, placed where its operands are. Binders check types with {@link Comparisons}. */
  public static Operation predicate(Operator op, Expr... args) {
    Span at = args[0].at().to(args[args.length - 1].at());
    return new Operation(op, List.of(args), SqlType.BOOLEAN, at);
  }

  public static Expr not(Expr arg) {
    return predicate(Operator.NOT, arg);
  }

  public static Expr isNull(Expr arg) {
    return predicate(Operator.IS_NULL, arg);
  }

  public static Expr isNotNull(Expr arg) {
    return predicate(Operator.IS_NOT_NULL, arg);
  }

  /** The terms joined by AND, flattened; TRUE if there are none. */
  public static Expr and(List<Expr> terms) {
    return connect(Operator.AND, terms, TRUE);
  }

  /** The terms joined by OR, flattened; FALSE if there are none. */
  public static Expr or(List<Expr> terms) {
    return connect(Operator.OR, terms, FALSE);
  }

  private static Expr connect(Operator op, List<Expr> terms, Expr none) {
    List<Expr> flat = new ArrayList<>(terms.size());
    terms.forEach(term -> flatten(op, term, flat));
    if (flat.size() < 2) {
      return flat.isEmpty() ? none : flat.get(0);
    }
    Span at = flat.get(0).at().to(flat.get(flat.size() - 1).at());
    return new Operation(op, flat, SqlType.BOOLEAN, at);
  }

  /** The terms that AND joins; none for null. */
  public static List<Expr> conjuncts(@Nullable Expr condition) {
    List<Expr> terms = new ArrayList<>();
    if (condition != null) {
      flatten(Operator.AND, condition, terms);
    }
    return terms;
  }

  private static void flatten(Operator op, Expr expr, List<Expr> terms) {
    if (expr instanceof Operation operation && operation.op() == op) {
      operation.args().forEach(arg -> flatten(op, arg, terms));
    } else {
      terms.add(expr);
    }
  }

  public static Expr coalesce(Expr... args) {
    return firstNotNull(Operator.COALESCE, List.of(args));
  }

  /** The one column that USING makes of two keys. */
  public static Expr mergedKey(Expr left, Expr right) {
    List<Expr> keys = new ArrayList<>();
    flatten(Operator.MERGED_KEY, left, keys);
    flatten(Operator.MERGED_KEY, right, keys);
    return firstNotNull(Operator.MERGED_KEY, keys);
  }

  private static Expr firstNotNull(Operator op, List<Expr> args) {
    SqlType type = SqlType.NULL;
    for (Expr arg : args) {
      type = type.commonWith(arg.type());
    }
    return new Operation(op, args, type, args.get(0).at());
  }

  /** {@code CASE WHEN condition THEN result ELSE otherwise END}. */
  public static Expr when(Expr condition, Expr result, @Nullable Expr otherwise) {
    SqlType type = otherwise == null ? result.type() : result.type().commonWith(otherwise.type());
    return new Expr.Case(
        List.of(new Expr.When(condition, result)), otherwise, type, condition.at());
  }

  /**
   * True if the first holds, else unknown if the second does, else false. The second is never
   * unknown.
   */
  public static Expr threeWay(Expr holds, Expr isUnknown) {
    List<Expr.When> branches =
        List.of(new Expr.When(holds, TRUE), new Expr.When(isUnknown, UNKNOWN));
    return new Expr.Case(branches, FALSE, SqlType.BOOLEAN, holds.at());
  }

  /** Whether {@link #threeWay} made it. */
  public static boolean isThreeWay(Expr.Case choice) {
    return choice.branches().size() == 2 && choice.branches().get(1).result().equals(UNKNOWN);
  }

  /** 1 where the condition holds, else 0. */
  public static Expr flag(Expr condition) {
    return when(condition, integer(1), integer(0));
  }

  /** What a key of GROUP BY or ORDER BY stands for. */
  public static Expr value(Expr key) {
    return key instanceof Expr.OutputRef ref ? ref.expr() : key;
  }

  /** The values that it is worked out from, without the conditions that choose among them. */
  public static List<Expr> operands(Expr expr) {
    if (expr instanceof Expr.Case choice) {
      return Stream.concat(
              choice.branches().stream().map(Expr.When::result),
              Stream.ofNullable(choice.otherwise()))
          .toList();
    }
    if (expr instanceof Expr.Subquery query) {
      return query.kind() == Expr.SubqueryKind.SCALAR && !query.query().columns().known().isEmpty()
          ? OutputValues.at(query.query(), 0)
          : List.of();
    }
    return expr instanceof Operation operation
        ? operation.args()
        : expr instanceof Expr.Call call
            ? call.args().stream().filter(arg -> arg.type().kind() != SqlType.Kind.BOOLEAN).toList()
            : expr instanceof Expr.Cast cast ? List.of(cast.arg()) : List.of();
  }

  public static boolean is(Expr expr, Operator op) {
    return expr instanceof Operation operation && operation.op() == op;
  }

  /** The column whose values the expression passes on unchanged, or null. */
  public static @Nullable Column passedColumn(Expr expr) {
    if (expr instanceof Operation merged && merged.op() == Operator.MERGED_KEY) {
      Column column = null;
      for (Expr key : merged.args()) {
        Column next = passedColumn(key);
        column = column == null ? next : next == null ? column : TextForm.merged(column, next);
      }
      return column;
    }
    return expr instanceof Expr.ColumnRef ref ? ref.column() : null;
  }
}
