package dev.tenon.runtime.reference;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One FROM clause, by nested loops. The inner loop runs over the right rows that have the left
 * row's equality keys, which is all of them if the condition has no such key.
 */
final class Joins {
  /** The two sides of an equality that the whole condition requires. */
  private record Key(Expr left, Expr right, boolean nullSafe) {}

  private final Evaluator evaluator;
  private final Joined outer;
  private final List<Expr> whereTerms;
  private boolean forPorts;

  /** The right rows that found a partner, for each semi or anti join. */
  final IdentityHashMap<Join, List<Joined>> partnered = new IdentityHashMap<>();

  /** The rows of each input that can be read alone. */
  final Map<Range, List<List<@Nullable Object>>> inputs = new HashMap<>();

  /** {@code where} gives its cross joins their conditions. */
  Joins(Evaluator evaluator, Joined outer, @Nullable Expr where) {
    this.evaluator = evaluator;
    this.outer = outer;
    this.whereTerms = Exprs.conjuncts(where);
  }

  /** The joined rows, less some that WHERE would drop. */
  List<Joined> rows(From from) {
    return rows(from, from, true);
  }

  /** The joined rows as ports see them: each cross join is an inner join on its WHERE terms. */
  List<Joined> rowsForPorts(From from) {
    forPorts = true;
    return rows(from);
  }

  /** {@code direct}: whether dropping a row here only drops the result rows that hold it. */
  private List<Joined> rows(From from, From whole, boolean direct) {
    if (from instanceof From.Source source) {
      List<List<@Nullable Object>> rows = evaluator.rowsOf(source, outer);
      inputs.put(source.range(), rows);
      return rows.stream().map(row -> outer.with(source.range(), row)).toList();
    }
    Join join = (Join) from;
    JoinType kind = join.kind();
    if (kind == JoinType.OTHER) {
      throw NoAnswer.unknown("the join type " + join.form().words());
    }
    if (join.on() == null && join.form().mergesKeys() && hasUnknownColumns(join)) {
      throw NoAnswer.unknown("a NATURAL or USING join of unknown columns");
    }
    List<Expr> terms = Exprs.conjuncts(join.on());
    if (kind == JoinType.CROSS && (direct || forPorts)) {
      whereTerms.stream().filter(term -> belongsTo(join, term, whole)).forEach(terms::add);
    }
    List<Joined> left = rows(join.left(), whole, direct && !kind.keepsRight());
    if (join.right() instanceof From.Source source && isLateral(source)) {
      List<Joined> result = new ArrayList<>();
      for (Joined row : left) {
        List<Joined> right =
            evaluator.rowsOf(source, row).stream()
                .map(values -> outer.with(source.range(), values))
                .toList();
        result.addAll(step(join, terms, List.of(row), right));
      }
      return result;
    }
    boolean rightIsDirect =
        kind == JoinType.INNER || kind == JoinType.CROSS || kind == JoinType.RIGHT;
    return step(join, terms, left, rows(join.right(), whole, direct && rightIsDirect));
  }

  private static boolean hasUnknownColumns(Join join) {
    return join.sources().stream().anyMatch(source -> source.range().columns().isOpen());
  }

  private static boolean isLateral(From.Source source) {
    return source.relation() instanceof Relation.Unnest
        || (source.relation() instanceof Relation.Derived derived && derived.lateral());
  }

  private static boolean belongsTo(Join join, Expr term, From whole) {
    return Walks.reads(term, join.left())
        && Walks.reads(term, join.right())
        && whole.sources().stream()
            .allMatch(source -> join.has(source.range()) || !Walks.reads(term, source));
  }

  private List<Joined> step(Join join, List<Expr> terms, List<Joined> left, List<Joined> right) {
    JoinType kind = join.kind();
    List<Key> keys = keys(join, terms);
    Map<List<@Nullable Object>, List<Joined>> byKey = new HashMap<>();
    for (Joined row : right) {
      List<@Nullable Object> key = keyOf(row, keys, false);
      if (key != null) {
        byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
      }
    }
    List<Joined> result = new ArrayList<>();
    Set<Joined> matched = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Joined row : left) {
      List<Joined> partners = new ArrayList<>();
      for (Joined other : byKey.getOrDefault(keyOf(row, keys, true), List.of())) {
        Expressions pair = evaluator.at(row.with(other, outer));
        if (terms.stream().allMatch(pair::holds)) {
          partners.add(other);
        }
      }
      if (kind.isAsof() && !partners.isEmpty()) {
        partners = List.of(Collections.min(partners, (a, b) -> nearer(join, terms, a, b)));
      }
      matched.addAll(partners);
      if (kind.isFilter()
          ? partners.isEmpty() == (kind == JoinType.ANTI)
          : partners.isEmpty() && kind.keepsLeft()) {
        result.add(row);
      } else if (!kind.isFilter()) {
        partners.forEach(other -> result.add(row.with(other, outer)));
      }
      evaluator.checkSize(result.size());
    }
    if (kind.keepsRight()) {
      right.stream().filter(row -> !matched.contains(row)).forEach(result::add);
    }
    if (kind.isFilter()) {
      partnered.computeIfAbsent(join, unused -> new ArrayList<>()).addAll(matched);
    }
    return result;
  }

  private static List<Key> keys(Join join, List<Expr> terms) {
    List<Key> keys = new ArrayList<>();
    for (Expr term : terms) {
      if (term instanceof Expr.Operation equality && equality.op().isEquality()) {
        for (int side = 0; side < 2; side++) {
          Expr left = equality.arg(side);
          Expr right = equality.arg(1 - side);
          if (areAlike(left, right)
              && !Walks.reads(left, join.right())
              && !Walks.reads(right, join.left())) {
            keys.add(new Key(left, right, equality.op().isNullSafe()));
          }
        }
      }
    }
    return keys;
  }

  /** Whether equal values of the two are sure to have equal keys. */
  private static boolean areAlike(Expr left, Expr right) {
    return !left.type().isUnknown()
        && !right.type().isUnknown()
        && (left.type().kind() == right.type().kind()
            || (left.type().isTemporal() == right.type().isTemporal()
                && (left.type().isNumber() || left.type().isText() || left.type().isTemporal())
                && (right.type().isNumber()
                    || right.type().isText()
                    || right.type().isTemporal())));
  }

  /** Null if the row can match nothing. */
  private @Nullable List<@Nullable Object> keyOf(Joined row, List<Key> keys, boolean isLeft) {
    Expressions values = evaluator.at(row);
    List<@Nullable Object> key = new ArrayList<>(keys.size());
    for (Key part : keys) {
      Object value =
          isLeft ? values.operand(part.left, part.right) : values.operand(part.right, part.left);
      if (value == null && !part.nullSafe) {
        return null;
      }
      key.add(Scalars.key(value));
    }
    return key;
  }

  /** Orders an as-of join's candidates: the nearest first, and then by all of their columns. */
  private int nearer(Join join, List<Expr> terms, Joined one, Joined other) {
    Expr.Operation bound =
        terms.stream()
            .filter(term -> term instanceof Expr.Operation test && test.op().isOrdering())
            .map(Expr.Operation.class::cast)
            .findFirst()
            .orElseThrow(() -> NoAnswer.unknown("an as-of join with no inequality"));
    boolean rightIsSecond = Walks.reads(bound.arg(1), join.right());
    Operator op = rightIsSecond ? bound.op() : bound.op().mirrored();
    Expr time = bound.arg(rightIsSecond ? 1 : 0);
    Expressions a = evaluator.at(one);
    Expressions b = evaluator.at(other);
    int order = Scalars.compare(a.value(time), b.value(time), false);
    if (order != 0) {
      return op == Operator.GT || op == Operator.GE ? -order : order;
    }
    for (Range range : join.right().visibleRanges()) {
      for (int i = 0; i < range.columns().known().size(); i++) {
        order = Scalars.compare(a.value(range.ref(i)), b.value(range.ref(i)), false);
        if (order != 0) {
          return order;
        }
      }
    }
    return 0;
  }
}
