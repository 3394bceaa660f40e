package dev.tenon.runtime.reference;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out a plan's rows from its tables' rows. Each method may throw {@link NoAnswer}. */
public final class Evaluator {
  /** The most rows of one step that are held in memory. */
  public static final int MOST_ROWS = 2_000_000;

  /** Past this many evaluations, and a number more for each row read, an engine is asked. */
  private static final long FREE_STEPS = 5_000_000;

  private static final long STEPS_PER_ROW = 50;

  /** A CTE and those before it. Its rows are worked out when they are first read. */
  private static final class Named {
    final Query.Cte cte;
    final Joined outer;
    final @Nullable Named before;
    @Nullable List<List<@Nullable Object>> rows;

    Named(Query.Cte cte, Joined outer, @Nullable Named before) {
      this.cte = cte;
      this.outer = outer;
      this.before = before;
    }
  }

  private final Function<Relation, Rows> tables;
  private final Set<Relation> read = new HashSet<>();
  private @Nullable Named ctes;
  private long stepsLeft = FREE_STEPS;

  private Evaluator(Plan plan, Function<Relation, Rows> tables) {
    this.tables = tables;
    if (plan.text() == Plan.TextRule.HOME_ONLY
        || plan.text() == Plan.TextRule.HOME_OR_IGNORE_CASE) {
      Expressions.requireNoText(plan.query());
    }
  }

  /** The query's rows. {@code tables} gives those of a stored table or a dbt model. */
  public static List<List<@Nullable Object>> result(Plan plan, Function<Relation, Rows> tables) {
    return new Evaluator(plan, tables)
        .query(Paraphrase.expanding(null).query(plan.query()), Joined.EMPTY);
  }

  /** The rejects of one input of the plan's outermost select. */
  public static Rows rejects(Plan plan, Name alias, Function<Relation, Rows> tables) {
    Evaluator evaluator = new Evaluator(plan, tables);
    Query body = plan.query();
    for (; body instanceof Query.With with; body = with.body()) {
      evaluator.declare(with, Joined.EMPTY);
    }
    if (body instanceof Select select && select.from() != null) {
      Joins joins = new Joins(evaluator, Joined.EMPTY, select.where());
      Map<Range, List<Joined>> judgedBy = new LinkedHashMap<>();
      judge(select.from(), joins.rowsForPorts(select.from()), joins, judgedBy);
      for (Map.Entry<Range, List<Joined>> input : judgedBy.entrySet()) {
        Range range = input.getKey();
        List<List<@Nullable Object>> rows = joins.inputs.get(range);
        if (rows != null && range.alias().matches(alias)) {
          return new Rows(range.columns().known(), missing(range, rows, input.getValue()));
        }
      }
    }
    throw NoAnswer.unknown("the input " + alias);
  }

  /** An input is judged by the whole result, but right of a semi or anti join by that step. */
  private static void judge(
      From from, List<Joined> result, Joins joins, Map<Range, List<Joined>> judgedBy) {
    if (from instanceof Join join) {
      judge(join.left(), result, joins, judgedBy);
      List<Joined> forRight =
          join.kind().isFilter() ? joins.partnered.getOrDefault(join, List.of()) : result;
      judge(join.right(), forRight, joins, judgedBy);
    } else {
      judgedBy.put(((From.Source) from).range(), result);
    }
  }

  /** Identical rows share a fate, so a row is found again by its values. */
  private static List<List<@Nullable Object>> missing(
      Range range, List<List<@Nullable Object>> rows, List<Joined> result) {
    Set<List<@Nullable Object>> kept = new HashSet<>();
    for (Joined row : result) {
      List<@Nullable Object> own = row.rowOf(range);
      if (own != null) {
        kept.add(Scalars.keys(own));
      }
    }
    return rows.stream()
        .filter(row -> !kept.contains(Scalars.keys(row)))
        .map(row -> row.subList(0, range.columns().known().size()))
        .toList();
  }

  Expressions at(Joined row) {
    return at(
        row,
        call -> {
          throw NoAnswer.unknown("an aggregate of the query around a subquery");
        });
  }

  Expressions at(Joined row, Function<Expr.Call, @Nullable Object> overRows) {
    spend(1);
    return new Expressions(row, this::query, overRows);
  }

  private void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw NoAnswer.unknown("so many pairs of rows");
    }
  }

  void checkSize(int rows) {
    if (rows > MOST_ROWS) {
      throw new TenonException(
          ErrorCode.RESULT_TOO_LARGE,
          "the join gives more than %,d rows, which verify holds in memory; give it a smaller sample"
              .formatted(MOST_ROWS));
    }
  }

  private void declare(Query.With with, Joined outer) {
    if (with.recursive()) {
      throw NoAnswer.unknown("WITH RECURSIVE");
    }
    with.ctes().forEach(cte -> ctes = new Named(cte, outer, ctes));
  }

  private List<List<@Nullable Object>> query(Query query, Joined outer) {
    if (query instanceof Query.With with) {
      Named around = ctes;
      declare(with, outer);
      List<List<@Nullable Object>> rows = query(with.body(), outer);
      ctes = around;
      return rows;
    }
    if (query instanceof Select select) {
      List<Joined> joined =
          select.from() == null
              ? List.of(outer)
              : new Joins(this, outer, select.where()).rows(select.from());
      return new Selects(this, select).rows(joined, outer);
    }
    if (query instanceof Query.Values values) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (List<Expr> written : values.rows()) {
        List<@Nullable Object> row = new ArrayList<>();
        written.forEach(expr -> row.add(at(outer).value(expr)));
        rows.add(row);
      }
      return rows;
    }
    if (query instanceof Query.SetOperation operation) {
      return setOperation(operation, outer);
    }
    throw NoAnswer.unknown("SQL that Tenon keeps as text");
  }

  private List<List<@Nullable Object>> setOperation(Query.SetOperation operation, Joined outer) {
    List<List<@Nullable Object>> rows = new ArrayList<>(query(operation.operands().get(0), outer));
    for (Query operand : operation.operands().subList(1, operation.operands().size())) {
      List<List<@Nullable Object>> others = query(operand, outer);
      if (operation.kind() == Query.SetKind.UNION) {
        rows.addAll(others);
        continue;
      }
      Map<List<@Nullable Object>, Integer> counts = new HashMap<>();
      others.forEach(row -> counts.merge(Scalars.keys(row), 1, Integer::sum));
      int used = operation.all() ? 1 : 0;
      List<List<@Nullable Object>> kept = new ArrayList<>();
      for (List<@Nullable Object> row : rows) {
        boolean found = counts.getOrDefault(Scalars.keys(row), 0) > 0;
        counts.merge(Scalars.keys(row), -used, Integer::sum);
        if (found == (operation.kind() == Query.SetKind.INTERSECT)) {
          kept.add(row);
        }
      }
      rows = kept;
    }
    Set<List<@Nullable Object>> seen = new HashSet<>();
    return rows.stream().filter(row -> operation.all() || seen.add(Scalars.keys(row))).toList();
  }

  /** A FROM item's rows: the range's columns, then its hidden ones. */
  List<List<@Nullable Object>> rowsOf(From.Source source, Joined outer) {
    Relation relation = source.relation();
    Range range = source.range();
    if (relation instanceof Relation.TableRef || relation instanceof Relation.DbtRef) {
      Rows table = tables.apply(relation);
      spend(table.rows().size() * (read.add(relation) ? -STEPS_PER_ROW : 1));
      return byName(range, Columns.of(table.columns()), table.rows());
    }
    if (relation instanceof Relation.Derived derived) {
      return aligned(range, derived.query(), query(derived.query(), outer));
    }
    if (relation instanceof Relation.CteRef ref) {
      for (Named named = ctes; named != null; named = named.before) {
        if (named.cte.name().matches(ref.name())) {
          return aligned(range, named.cte.query(), rowsOf(named));
        }
      }
    }
    throw NoAnswer.unknown(relation instanceof Relation.Unnest ? "UNNEST" : "the input " + range);
  }

  private List<List<@Nullable Object>> rowsOf(Named named) {
    if (named.rows == null) {
      Named around = ctes;
      ctes = named.before;
      named.rows = query(named.cte.query(), named.outer);
      ctes = around;
    }
    return named.rows;
  }

  private static List<List<@Nullable Object>> aligned(
      Range range, Query query, List<List<@Nullable Object>> rows) {
    return range.hidden().isEmpty() ? rows : byName(range, query.columns(), rows);
  }

  private static List<List<@Nullable Object>> byName(
      Range range, Columns given, List<List<@Nullable Object>> rows) {
    List<Name> wanted =
        new ArrayList<>(range.columns().known().stream().map(Column::name).toList());
    wanted.addAll(range.hidden());
    List<Integer> places = new ArrayList<>();
    for (Name name : wanted) {
      Column column = given.find(name);
      if (column == null) {
        throw NoAnswer.unknown("the column " + name + " of " + range);
      }
      places.add(given.known().indexOf(column));
    }
    List<List<@Nullable Object>> arranged = new ArrayList<>(rows.size());
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> values = new ArrayList<>(places.size());
      places.forEach(place -> values.add(row.get(place)));
      arranged.add(values);
    }
    return arranged;
  }
}
