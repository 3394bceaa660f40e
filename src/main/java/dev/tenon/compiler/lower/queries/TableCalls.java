package dev.tenon.compiler.lower.queries;

import static dev.tenon.compiler.function.TableFunction.FLATTEN;
import static dev.tenon.compiler.function.TableFunction.FLATTEN_ARRAY;
import static dev.tenon.compiler.function.TableFunction.FLATTEN_OUTER;
import static dev.tenon.compiler.function.TableFunction.INDEX;
import static dev.tenon.compiler.function.TableFunction.KEY;
import static dev.tenon.compiler.function.TableFunction.SERIES;
import static dev.tenon.compiler.function.TableFunction.VALUE;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.TableFunction;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each function in FROM a form that the target has.
 *
 * <pre>
 * FROM generate_series(1, 3) AS s (n)
 * FROM (VALUES (1), (2), (3)) AS s (n)
 *
 * FROM t, LATERAL FLATTEN(SPLIT(t.tags, ',')) AS f
 * FROM t CROSS JOIN UNNEST(STRING_SPLIT(t.tags, ',')) AS f (value)
 * </pre>
 */
public final class TableCalls implements SelectRewrite {
  /** A longer series is counted out in digits. */
  private static final int MOST_LISTED = 24;

  private static final long MOST_COUNTED = 1_000_000_000;

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    for (Source source : select.from() == null ? List.<Source>of() : select.from().sources()) {
      Select changed = null;
      if (source.relation() instanceof Relation.TableCall table
          && table.call() instanceof Call call
          && call.origin() != null) {
        changed =
            call.is(SERIES)
                ? series(select, source, call, target)
                : call.is(TableFunction.DATE_SERIES)
                    ? dates(select, source, call, target)
                    : flatten(select, source, call, target);
      } else if (source.relation() instanceof Relation.Unnest unnest
          && spells(target, TableFunction.UNNEST_AS_JSON)) {
        changed = UnnestAsJson.apply(select, source, unnest, target);
      } else if (source.relation() instanceof Relation.Unnest unnest
          && unnest.fromZero()
          && target.dialect().joins().unnestWithOffset() == null) {
        changed = countedFromOne(select, source, unnest, target);
      }
      if (changed != null) {
        return changed;
      }
    }
    return null;
  }

  private static boolean spells(TargetContext target, Builtin function) {
    return DialectFunctions.of(target.dialect()).spelling(function, null) != null;
  }

  /** The select with the call as the target writes it; null if it has that already. */
  private static @Nullable Select spelt(Select select, Source source, Call call, List<Name> names) {
    Relation relation = new Relation.TableCall(call, source.isDependent(), names);
    return relation.equals(source.relation())
        ? null
        : Trees.replace(select, source, new Source(source.range(), relation));
  }

  private static @Nullable Select series(
      Select select, Source source, Call call, TargetContext target) {
    Range range = source.range();
    Name name =
        range.hidden().isEmpty() ? range.columns().known().get(0).name() : range.hidden().get(0);
    Relation relation;
    if (spells(target, SERIES) && (!source.isDependent() || target.has(JoinFeature.LATERAL))) {
      List<Expr> args = new ArrayList<>(call.args());
      args.set(0, as(call.type(), args.get(0)));
      return spelt(
          select, source, args.equals(call.args()) ? call : call.withArgs(args), List.of(name));
    } else if (spells(target, NestedFunction.INTEGER_ARRAY) && range.hidden().isEmpty()) {
      List<Expr> args = Rewriter.map(call.args(), arg -> as(call.type(), arg));
      relation = new Relation.Unnest(NestedFunction.INTEGER_ARRAY.call(null, args), null);
    } else {
      relation = new Relation.Derived(countedOut(call, new Column(name, call.type()), target));
    }
    return Trees.replace(select, source, new Source(range, relation));
  }

  /** Each date is the first one plus a number of a series. */
  private static Select dates(Select select, Source source, Call call, TargetContext target) {
    Range range = source.range();
    Range steps =
        new Range(target.freshName("steps"), Columns.of(List.of(Column.of("n", SqlType.INTEGER))));
    Call numbers =
        new Call(
            SERIES,
            null,
            List.of(Exprs.integer(0), call.arg(1), call.arg(2)),
            Modifiers.NONE,
            SqlType.INTEGER,
            call.origin(),
            call.at());
    Expr date = TimeFunction.TIMESTAMP_ADD.call(call.unit(), List.of(call.arg(0), steps.ref(0)));
    Select rows =
        Select.of(
            List.of(new Item(date, range.columns().known().get(0).name())),
            new Source(steps, new Relation.TableCall(numbers, false, List.of())));
    return Trees.replace(
        select,
        source,
        new Source(range, new Relation.Derived(rows, source.isDependent(), List.of())));
  }

  private static Expr as(SqlType type, Expr value) {
    return value.type().equals(type) || !type.equals(SqlType.BIGINT)
        ? value
        : Expr.Cast.of(value, type);
  }

  private static Query countedOut(Call series, Column column, TargetContext target) {
    Long first = Constants.integer(series.arg(0));
    Long last = Constants.integer(series.arg(1));
    long step = Objects.requireNonNull(Constants.integer(series.arg(2)));
    long count =
        first == null || last == null ? -1 : Math.max(0, Math.floorDiv(last - first, step) + 1);
    if (first == null || count < 0 || count > MOST_COUNTED) {
      throw target.lacks(
          "series of numbers",
          "give it constant bounds for at most a billion rows, or join a table of numbers",
          series.at());
    }
    if (count <= MOST_LISTED) {
      return listed(column, first, step, count);
    }
    Cte digits =
        new Cte(target.freshName("digits"), listed(Column.of("digit", SqlType.INTEGER), 0, 1, 10));
    From from = null;
    Expr place = null;
    for (long weight = 1; weight < count; weight *= 10) {
      Range each = new Range(target.freshName("times_" + weight), digits.query().columns());
      Source source = new Source(each, new Relation.CteRef(digits.name()));
      from = from == null ? source : Join.of(JoinType.CROSS, from, source, null);
      place =
          place == null
              ? each.ref(0)
              : Constants.operation(Operator.PLUS, place, Constants.times(each.ref(0), weight));
    }
    Expr number = as(column.type(), Objects.requireNonNull(place));
    Expr value = Constants.plus(step == 1 ? number : Constants.times(number, step), first);
    return Query.With.of(
        List.of(digits),
        Select.of(List.of(new Item(value, column.name())), from)
            .withWhere(Exprs.predicate(Operator.LT, place, Exprs.integer(count))));
  }

  private static Query listed(Column column, long first, long step, long count) {
    List<List<Expr>> rows = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      Expr value = Constants.of(first + i * step);
      rows.add(List.of(i == 0 ? as(column.type(), value) : value));
    }
    return new Query.Values(rows, Columns.of(List.of(column)), Span.NONE);
  }

  private static @Nullable Select flatten(
      Select written, Source source, Call call, TargetContext target) {
    String purpose = target.purpose("FLATTEN");
    Range range = source.range();
    Select select = StarsToColumns.expanding(written, source, purpose);
    Set<String> read = new HashSet<>();
    for (ColumnRef ref : readsOf(select, range)) {
      Name name = ref.column().name();
      if (!List.of(KEY, INDEX, VALUE).contains(name)) {
        throw target.lacks(
            name.text().toUpperCase(Locale.ROOT) + " of FLATTEN",
            "read only its KEY, INDEX and VALUE",
            ref.at());
      }
      read.add(name.key());
    }
    if (call.is(FLATTEN_OUTER)) {
      Join join = Trees.first(select.from(), each -> each.right().equals(source));
      if (join == null || join.kind() != JoinType.CROSS) {
        throw target.lacks("outer FLATTEN here", "write it after a comma", call.at());
      }
      Source inner =
          new Source(range, new Relation.TableCall(call.withFunction(FLATTEN), true, List.of()));
      return Trees.replace(select, join, Join.of(JoinType.LEFT, join.left(), inner, Exprs.TRUE));
    }
    Column value = Objects.requireNonNull(range.columns().find(VALUE));
    if (value.type().kind() != SqlType.Kind.JSON) {
      boolean counts = read.contains(INDEX.key());
      Column index = new Column(INDEX, SqlType.BIGINT);
      Range elements =
          new Range(range.alias(), Columns.of(counts ? List.of(value, index) : List.of(value)));
      Relation unnest = new Relation.Unnest(call.arg(0), counts ? INDEX : null, counts);
      return new ColumnMapper(
              List.of(range),
              purpose,
              ref ->
                  ref.column().name().equals(KEY)
                      ? Exprs.nullOf(SqlType.VARCHAR)
                      : new ColumnRef(elements, ref.column(), ref.at()))
          .clauses(Trees.replace(select, source, new Source(elements, unnest)));
    }
    boolean onlyArrays =
        call.is(FLATTEN)
            && !spells(target, FLATTEN)
            && spells(target, FLATTEN_ARRAY)
            && !read.contains(KEY.key());
    return spelt(select, source, onlyArrays ? call.withFunction(FLATTEN_ARRAY) : call, List.of());
  }

  private static List<ColumnRef> readsOf(Select select, Range range) {
    List<ColumnRef> refs = new ArrayList<>();
    new ColumnMapper(
            List.of(range),
            "FLATTEN",
            ref -> {
              refs.add(ref);
              return ref;
            })
        .clauses(select);
    return refs;
  }

  private static Select countedFromOne(
      Select select, Source source, Relation.Unnest unnest, TargetContext target) {
    String purpose = target.purpose("WITH OFFSET");
    Source fromOne =
        new Source(source.range(), new Relation.Unnest(unnest.array(), unnest.position()));
    return new ColumnMapper(
            List.of(source.range()),
            purpose,
            ref -> ref.column().name().equals(unnest.position()) ? Constants.plus(ref, -1) : ref)
        .clauses(Trees.replace(StarsToColumns.expanding(select, source, purpose), source, fromOne));
  }
}
