package dev.tenon.runtime.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Span;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The counts and first rows of a plan's ports and inputs.
 *
 * @param order gives a port's query the order in which its rows are shown and written
 */
record PortSql(Engine engine, JoinPlan plan, UnaryOperator<Query> order) {
  /** One input, with the number of its rows. */
  record Input(Range range, String source, long rows, Port rejects) {
    String alias() {
      return range.alias().text();
    }
  }

  private static final Item ONE = new Item(Exprs.integer(1), Name.plain("one"));

  /** The inputs whose rejects are among the ports. */
  List<Input> inputs(Set<Port> ports, Function<List<Name>, String> nameOf) {
    List<Input> inputs = new ArrayList<>();
    if (ports.stream()
        .noneMatch(
            port -> port.alias() != null || port.equals(Port.OUT0) || port.equals(Port.OUT2))) {
      return inputs;
    }
    for (From.Source source : CompiledJoin.of(plan).portSite().from().sources()) {
      String alias = source.range().alias().text();
      Port usual = plan.rejectsOf(alias);
      Port rejects =
          ports.stream()
              .filter(port -> port.equals(usual) || alias.equalsIgnoreCase(port.alias()))
              .findFirst()
              .orElse(null);
      // A lateral input has rows only beside those of another.
      if (rejects != null && !source.isDependent()) {
        Plan rows = CompiledJoin.of(plan).portSite().plan(Select.of(List.of(ONE), source));
        String names =
            Walks.sources(rows.query()).stream()
                .flatMap(
                    each ->
                        each.relation() instanceof Relation.TableRef ref
                            ? Stream.of(nameOf.apply(ref.path()))
                            : Stream.empty())
                .distinct()
                .collect(Collectors.joining(", "));
        inputs.add(new Input(source.range(), names, engine.count(sql(rows)), rejects));
      }
    }
    return inputs;
  }

  long count(Port port) {
    // Some engines refuse a subquery that has two columns of one name.
    UnaryOperator<Select> bare =
        select ->
            select.distinct()
                    || select.grouping() != null
                    || select.limit() != null
                    || hasUniqueNames(select)
                ? select
                : select.withItems(List.of(ONE)).withOrderBy(List.of());
    return engine.count(changed(port, UnaryOperator.identity(), bare));
  }

  private static boolean hasUniqueNames(Select select) {
    List<Column> columns = select.columns().known();
    return columns.stream().map(column -> column.name().key()).distinct().count() == columns.size();
  }

  /** The port's first rows, from {@code held} if a query for stored rows is given. */
  Rows first(Port port, @Nullable String held, int count) {
    Columns planned = plan.columns(port);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (count == 0 && !planned.isOpen()) {
      return new Rows(planned.known(), rows);
    }
    Select.Limit limit = new Select.Limit((long) Math.max(count, 1), 0, Span.NONE);
    String query =
        held != null
            ? held
            : changed(
                port, order, select -> select.limit() == null ? select.withLimit(limit) : select);
    try (Cursor cursor = engine.open(query)) {
      while (rows.size() < count && cursor.hasNext()) {
        rows.add(cursor.next());
      }
      return new Rows(FileStore.described(cursor.columns(), planned), rows);
    }
  }

  String ordered(Port port) {
    return changed(port, order, UnaryOperator.identity());
  }

  String ordered(Plan rows) {
    return sql(rows.withQuery(order.apply(rows.query())));
  }

  String allOf(Name table) {
    From from =
        new From.Source(new Range(table, Columns.UNKNOWN), new Relation.TableRef(List.of(table)));
    return sql(Plan.of(Select.of(List.of(SelectItem.Star.of(null)), from)));
  }

  /** The port's SQL, with a change to its outermost select if it has one. */
  private String changed(Port port, UnaryOperator<Query> sorting, UnaryOperator<Select> change) {
    Plan whole = CompiledJoin.of(plan).portPlan(port);
    return sql(whole.withQuery(changed(sorting.apply(whole.query()), change)));
  }

  private static Query changed(Query query, UnaryOperator<Select> change) {
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), changed(with.body(), change));
    }
    return query instanceof Select select ? change.apply(select) : query;
  }

  String sql(Plan query) {
    return Sql.write(query, engine.dialect(), CompiledJoin.of(plan).options());
  }
}
