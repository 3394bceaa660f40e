package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.QueryRules;
import dev.tenon.compiler.dialect.QueryRules.RecursiveTypes;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.ValueFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.values.ExactText;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.OutputValues;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Casts the values of a recursive CTE so that every round has the source's. Most engines take a
 * column's type from its first value, and then cut or refuse a later one that does not fit.
 *
 * <pre>{@code
 *    SELECT name UNION ALL SELECT path || name ...
 * => SELECT CAST(name AS TEXT) UNION ALL SELECT CAST(path || name AS TEXT) ...
 * }</pre>
 */
final class RecursiveColumns {
  private static final int DIGITS = 38;

  private final TargetContext target;
  private final Set<Range> self;
  private final RecursiveTypes source;
  private final RecursiveTypes engine;
  private List<Query> anchors;
  private List<Query> steps;

  RecursiveColumns(
      List<Source> references,
      List<Query> anchors,
      List<Query> steps,
      SetOperation union,
      TargetContext target) {
    this.target = target;
    this.self = references.stream().map(Source::range).collect(Collectors.toSet());
    this.source = target.source().queries().recursiveTypes();
    this.engine = target.dialect().queries().recursiveTypes();
    this.anchors = anchors;
    this.steps = steps;
    Range range = references.get(0).range();
    boolean foldsText = !union.all() && target.changesTextEquality();
    if (range.columns().isOpen() && (foldsText || target.has(QueryFeature.RECURSIVE_COLUMN_LIST))) {
      throw Stars.needsColumns(range, target.purpose("a recursive UNION"), union.at());
    }
    for (int place = 0;
        !range.columns().isOpen() && place < range.columns().known().size();
        place++) {
      fit(place, range.ref(place));
      if (foldsText) {
        change(place, new ExactText(target)::distinctForm, value -> value);
      }
    }
    if (target.has(Workaround.UNTYPED_RECURSION)) {
      this.steps = Rewriter.map(this.steps, new TypedArguments()::query);
    }
  }

  List<Query> anchors() {
    return anchors;
  }

  List<Query> steps() {
    return steps;
  }

  private void fit(int place, ColumnRef column) {
    List<Expr> first = OutputValues.at(SetOperation.unionAll(anchors), place);
    List<Expr> later = OutputValues.at(SetOperation.unionAll(steps), place);
    later.removeIf(value -> isSelf(value, column));
    SqlType type =
        later.stream().anyMatch(value -> value.type().isText()) ? SqlType.VARCHAR : column.type();
    for (Expr value : later) {
      boolean mayDiffer =
          !(column.type().isUnknown() && value instanceof ColumnRef) && !counts(value, column);
      if (value.type().isUnknown()
          && mayDiffer
          && !type.isText()
          && source != RecursiveTypes.SAME
          && source != engine) {
        throw PlanErrors.needsType(value, target.purpose("a recursive CTE"), "");
      }
    }
    if (later.isEmpty() || !(type.isNumber() || type.isText() || type.isTemporal())) {
      return;
    }
    SqlType wide =
        type.kind() == Kind.DECIMAL && type.scale() >= 0
            ? SqlType.of(Kind.DECIMAL, DIGITS, type.scale())
            : type.isText() ? SqlType.VARCHAR : SqlType.of(type.kind());
    if (source == RecursiveTypes.FIRST) {
      change(
          place,
          value -> value,
          value ->
              isCut(value.type(), type)
                  ? new Expr.Cast(value, wide, false, false, "", value.at(), target.source())
                  : value);
    }
    boolean agree =
        Stream.concat(first.stream(), later.stream()).allMatch(value -> hasExactly(value, type));
    if (!agree
        && (engine != RecursiveTypes.EACH
            || (type.kind() == Kind.BIGINT && !target.has(ValueFeature.WIDE_INTEGERS)))) {
      change(
          place,
          value -> widened(value, wide),
          value -> engine == RecursiveTypes.SAME ? widened(value, wide) : value);
    }
  }

  private void change(int place, UnaryOperator<Expr> first, UnaryOperator<Expr> later) {
    anchors = Rewriter.map(anchors, query -> OutputValues.map(query, place, first));
    steps = Rewriter.map(steps, query -> OutputValues.map(query, place, later));
  }

  private boolean isSelf(Expr value, ColumnRef column) {
    return value instanceof ColumnRef ref
        && self.contains(ref.range())
        && ref.column().name().matches(column.column().name());
  }

  /** Whether it is {@code n + 1} or the like, which has the type of n. */
  private boolean counts(Expr value, ColumnRef column) {
    return value instanceof Operation sum
        && sum.args().size() == 2
        && isSelf(sum.arg(0), column)
        && Constants.integer(sum.arg(1)) != null;
  }

  private static boolean isCut(SqlType value, SqlType column) {
    if (column.kind() == Kind.DATE) {
      return value.kind() == Kind.TIMESTAMP;
    }
    return value.isNumber()
        && !value.isInteger()
        && (column.isInteger()
            || (column.kind() == Kind.DECIMAL
                && column.scale() >= 0
                && value.scale() != column.scale()));
  }

  /** Whether the target too is sure to give the value that type, with no size of its own. */
  private static boolean hasExactly(Expr value, SqlType type) {
    boolean unsized = type.kind() == Kind.INTEGER || type.kind() == Kind.DATE;
    return value.type().isUnknown()
        ? unsized
        : unsized
            && value.type().kind() == type.kind()
            && !Walks.any(value, Call.class::isInstance);
  }

  private Expr widened(Expr value, SqlType type) {
    QueryRules rules = target.dialect().queries();
    Template own =
        type.isText() ? rules.recursiveText() : type.isInteger() ? rules.recursiveInteger() : null;
    boolean losesCollation = engine == RecursiveTypes.SAME && target.keepsCollation();
    return own == null || losesCollation ? cast(value, type) : Spelled.of(own, type, value);
  }

  private Expr cast(Expr value, SqlType type) {
    return Casts.plain(new CallRenderer(target.dialect(), value), value, type);
  }

  /**
   * H2 checks a step while it still takes the CTE's columns for text, and would give a decimal
   * 100,000 digits.
   */
  private final class TypedArguments extends Rewriter {
    private int calls;

    @Override
    public Expr expr(Expr expr) {
      if (expr instanceof ColumnRef ref
          && (calls > 0 || (ref.type().isNumber() && !ref.type().isInteger()))
          && self.contains(ref.range())
          && (ref.type().isNumber() || ref.type().isTemporal())) {
        return cast(
            ref,
            ref.type().kind() == Kind.DECIMAL
                ? SqlType.of(
                    Kind.DECIMAL, 2 * DIGITS, ref.type().scale() < 0 ? DIGITS : ref.type().scale())
                : ref.type());
      }
      int opens = expr instanceof Call || expr instanceof Expr.Cast ? 1 : 0;
      calls += opens;
      Expr typed = super.expr(expr);
      calls -= opens;
      return typed;
    }
  }
}
