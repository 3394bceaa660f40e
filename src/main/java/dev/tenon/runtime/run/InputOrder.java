package dev.tenon.runtime.run;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts a port's rows as they stand in its files, the first input's before the second's. Subqueries
 * pass the row numbers on in hidden columns.
 *
 * <pre>
 * SELECT * FROM (SELECT k FROM a) t JOIN b USING (k)
 * SELECT k FROM (SELECT k, a.rowid AS n FROM a) t JOIN b ON t.k = b.k ORDER BY t.n, b.rowid
 * </pre>
 */
final class InputOrder extends Rewriter {
  /** A table with a file's rows, and its column that orders them. */
  record Numbered(Name table, Name column) {}

  /** A query whose last columns, of those names, order its rows. */
  private record Extended(Query query, List<Name> order) {}

  private final Function<Name, @Nullable Numbered> files;
  private Map<Range, Range> extended = new HashMap<>();
  private final Map<Range, List<Name>> orders = new HashMap<>();
  private Map<String, List<Name>> ctes = new HashMap<>();
  private int names;

  /** Whether some SQL that Tenon does not read might pick up a subquery's every column. */
  private boolean opaque;

  private InputOrder(Function<Name, @Nullable Numbered> files) {
    this.files = files;
  }

  /** The query as it is if it has its own order, or its first input has none. */
  static Query apply(Query query, Function<Name, @Nullable Numbered> files) {
    InputOrder order = new InputOrder(files);
    order.opaque =
        Walks.sources(query).stream().anyMatch(source -> source.relation() instanceof Verbatim);
    Walks.visiting(expr -> order.opaque |= expr instanceof Verbatim || expr instanceof Expr.Native)
        .query(query);
    return Objects.requireNonNullElse(order.sorted(order.query(query)), query);
  }

  private @Nullable Query sorted(Query query) {
    if (query instanceof Query.With with) {
      Query body = sorted(with.body());
      return body == null ? null : new Query.With(with.ctes(), with.recursive(), body);
    }
    if (!(query instanceof Select select) || keys(select).isEmpty()) {
      return null;
    }
    return select.withOrderBy(keys(select).stream().map(SortKey::of).toList());
  }

  private List<Expr> keys(Select select) {
    Select.Grouping groups = select.grouping();
    if (select.from() == null
        || select.distinct()
        || !select.orderBy().isEmpty()
        || (groups != null && (groups.keys().isEmpty() || groups.sets() != null))) {
      return List.of();
    }
    List<Expr> keys = new ArrayList<>();
    for (Range range : select.from().visibleRanges()) {
      orders
          .getOrDefault(range, List.of())
          .forEach(name -> keys.add(range.ref(new Column(name, SqlType.BIGINT))));
      if (keys.isEmpty()) {
        break;
      }
    }
    return groups == null || keys.isEmpty()
        ? keys
        : List.of(AggregateFunction.MIN.call(keys.get(0)));
  }

  private Extended extend(Query query) {
    if (query instanceof Query.With with) {
      Extended body = extend(with.body());
      return new Extended(new Query.With(with.ctes(), with.recursive(), body.query), body.order);
    }
    if (!opaque && query instanceof Select select && select.limit() == null) {
      List<Expr> keys = keys(select);
      List<Name> order = newNames(keys.size());
      return new Extended(withColumns(select, keys, order), order);
    }
    if (!opaque
        && query instanceof Query.SetOperation set
        && set.all()
        && set.kind() == Query.SetKind.UNION
        && set.operands().stream()
            .allMatch(part -> part instanceof Select select && !keys(select).isEmpty())) {
      List<Name> order = newNames(2);
      List<Query> parts = new ArrayList<>();
      for (Query part : set.operands()) {
        parts.add(
            withColumns(
                (Select) part,
                List.of(Exprs.integer(parts.size()), keys((Select) part).get(0)),
                order));
      }
      return new Extended(Query.SetOperation.unionAll(parts), order);
    }
    return new Extended(query, List.of());
  }

  private List<Name> newNames(int count) {
    return Stream.generate(() -> Name.plain("tenon_order" + ++names)).limit(count).toList();
  }

  private static Select withColumns(Select select, List<Expr> values, List<Name> names) {
    List<SelectItem> items = new ArrayList<>(select.items());
    for (int i = 0; i < values.size(); i++) {
      items.add(new Item(values.get(i), names.get(i)));
    }
    return select.withItems(items);
  }

  /** A query of rejects has its input twice, and the inner one must not replace the outer. */
  @Override
  public Query query(Query query) {
    Map<Range, Range> outer = extended;
    extended = new HashMap<>(outer);
    Query done = query instanceof Query.With with ? with(with) : super.query(query);
    extended = outer;
    return done;
  }

  private Query with(Query.With with) {
    Map<String, List<Name>> outer = ctes;
    ctes = new HashMap<>(outer);
    List<Query.Cte> done = new ArrayList<>();
    for (Query.Cte cte : with.ctes()) {
      Query rows = query(cte.query());
      Extended more =
          with.recursive() || !cte.columnNames().isEmpty()
              ? new Extended(rows, List.of())
              : extend(rows);
      ctes.put(cte.name().key(), more.order);
      done.add(cte.withQuery(more.query));
    }
    Query body = query(with.body());
    ctes = outer;
    return new Query.With(done, with.recursive(), body);
  }

  @Override
  protected From source(Source source) {
    Relation relation = ((Source) super.source(source)).relation();
    List<Name> order = List.of();
    if (relation instanceof Relation.TableRef ref) {
      Numbered numbered = files.apply(ref.path().get(0));
      if (numbered != null) {
        relation = new Relation.TableRef(List.of(numbered.table));
        order = List.of(numbered.column);
      }
    } else if (relation instanceof Relation.CteRef ref) {
      order = ctes.getOrDefault(ref.name().key(), order);
    } else if (relation instanceof Relation.Derived derived
        && derived.query() instanceof Query.Values) {
      order = source.range().hidden();
    } else if (relation instanceof Relation.Derived derived
        && derived.columnNames().isEmpty()
        && !derived.lateral()) {
      Extended more = extend(derived.query());
      relation = new Relation.Derived(more.query);
      order = more.order;
    }
    Range old = source.range();
    List<Name> hidden = Stream.concat(old.hidden().stream(), order.stream()).distinct().toList();
    Range range = new Range(old.alias(), old.columns(), old.table(), hidden, old.at());
    extended.put(old, range);
    orders.put(range, order);
    return new Source(range, relation);
  }

  @Override
  protected From join(Join join) {
    // NATURAL would match on the row numbers too.
    Join done = (Join) super.join(join);
    return done.on() != null && done.form().mergesKeys() ? done.withForm(Join.Form.PLAIN) : done;
  }

  @Override
  protected SelectItem item(SelectItem item) {
    SelectItem done = super.item(item);
    return done instanceof Star star && star.range() != null
        ? new Star(now(star.range()), star.except(), star.replace(), star.at())
        : done;
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.LooseColumn loose) {
      return new Expr.LooseColumn(
          loose.name(), map(loose.owners(), this::now), loose.mayBeAlias(), loose.at());
    }
    return expr instanceof Expr.ColumnRef ref
        ? new Expr.ColumnRef(now(ref.range()), ref.column(), ref.at())
        : super.expr(expr);
  }

  private Range now(Range range) {
    return extended.getOrDefault(range, range);
  }
}
