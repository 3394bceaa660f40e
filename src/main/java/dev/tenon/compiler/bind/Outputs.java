package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A subquery or a CTE whose every known column has a name of its own.
 *
 * @param names a list of column names that could not be put on the select list
 * @param table the table whose columns are missing; empty if none is known to be
 */
record Outputs(Query query, List<Name> names, Columns columns, String table) {
  /** Far more than any engine takes. Stars over stars could otherwise double without end. */
  private static final int MOST_COLUMNS = 65_536;

  static Outputs of(Binding binding, Query written, List<Word> list) {
    Query query = withAliases(written);
    Columns columns = query.columns();
    List<Column> known = columns.known();
    if (known.size() > MOST_COLUMNS) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "this query has more than " + MOST_COLUMNS + " columns; list the ones needed",
          naming(query) instanceof Select select ? select.at() : Span.NONE);
    }
    List<Name> given = binding.names(list);
    String table = columns.isOpen() ? missingTable(query) : "";
    if (!columns.isOpen() && given.size() > known.size()) {
      throw Binding.invalid(
          "this list names %d columns and the query has %d; remove the extra names"
              .formatted(given.size(), known.size()),
          list.get(known.size()).at());
    }
    if (columns.isOpen()) {
      List<Column> listed = given.stream().map(name -> new Column(name, SqlType.UNKNOWN)).toList();
      return new Outputs(
          query, given, given.isEmpty() ? columns : new Columns(listed, true), table);
    }
    List<Name> names = uniqueNames(binding, known, given);
    if (names == null) {
      return new Outputs(query, List.of(), columns, table);
    }
    List<Column> renamed = new ArrayList<>(known.size());
    for (int i = 0; i < known.size(); i++) {
      renamed.add(known.get(i).named(names.get(i)));
    }
    if (!mayReadAliases(query)) {
      return new Outputs(renamed(query, names), List.of(), Columns.of(renamed), table);
    }
    return given.isEmpty()
        ? new Outputs(query, List.of(), columns, table)
        : new Outputs(query, names, Columns.of(renamed), table);
  }

  Source source(Name alias, boolean lateral, Span at) {
    Range range = new Range(alias, columns, table.isEmpty() ? alias.text() : table, List.of(), at);
    return new Source(range, new Relation.Derived(query, lateral, names));
  }

  /** The names that the columns need, or null if they have them. A repeat gets a number. */
  private static @Nullable List<Name> uniqueNames(
      Binding binding, List<Column> known, List<Name> given) {
    List<Name> names = new ArrayList<>(known.size());
    Set<String> taken = new HashSet<>();
    for (int i = 0; i < known.size(); i++) {
      names.add(i < given.size() ? given.get(i) : known.get(i).name());
      taken.add(binding.identity(names.get(i)));
    }
    if (taken.size() == names.size()) {
      return given.isEmpty() ? null : names;
    }
    Map<String, Integer> lastNumber = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      Name name = names.get(i);
      Integer number = lastNumber.putIfAbsent(binding.identity(name), 0);
      if (number != null) {
        do {
          names.set(i, new Name(name.text() + "_" + ++number, name.exact()));
        } while (!taken.add(binding.identity(names.get(i))));
        lastNumber.put(binding.identity(name), number);
      }
    }
    return names;
  }

  /** Whether renaming the outputs could change what some name inside refers to. */
  private static boolean mayReadAliases(Query query) {
    boolean[] found = {false};
    Walks.visiting(
            expr ->
                found[0] |=
                    expr instanceof Verbatim
                        || (expr instanceof Expr.LooseColumn loose && loose.mayBeAlias()))
        .query(naming(query));
    return found[0];
  }

  /** The part of the query that names its columns. */
  private static Query naming(Query query) {
    if (query instanceof Query.With with) {
      return naming(with.body());
    }
    return query instanceof Query.SetOperation set ? naming(set.operands().get(0)) : query;
  }

  private static Query withNaming(Query query, Query other) {
    if (query instanceof Query.With with) {
      return new Query.With(with.ctes(), with.recursive(), withNaming(with.body(), other));
    }
    if (query instanceof Query.SetOperation set) {
      List<Query> operands = new ArrayList<>(set.operands());
      operands.set(0, withNaming(operands.get(0), other));
      return new Query.SetOperation(set.kind(), set.all(), operands, set.at());
    }
    return other;
  }

  /** Names each calculated column, since engines name them differently or not at all. */
  private static Query withAliases(Query query) {
    if (!(naming(query) instanceof Select select)) {
      return query;
    }
    List<SelectItem> items = null;
    for (int i = 0; i < select.items().size(); i++) {
      if (select.items().get(i) instanceof Item item
          && item.outputName() == null
          && !(item.expr() instanceof Verbatim)) {
        items = items == null ? new ArrayList<>(select.items()) : items;
        items.set(i, new Item(item.expr(), Name.plain("expr_" + (i + 1))));
      }
    }
    return items == null ? query : withNaming(query, select.withItems(items));
  }

  private static Query renamed(Query query, List<Name> names) {
    Query naming = naming(query);
    if (naming instanceof Query.Values values) {
      List<Column> columns = new ArrayList<>();
      for (Column column : values.columns().known()) {
        columns.add(column.named(names.get(columns.size())));
      }
      return withNaming(query, new Query.Values(values.rows(), Columns.of(columns), values.at()));
    }
    Select select = (Select) naming;
    List<Item> old = Stars.expand(select, "A list of column names");
    List<SelectItem> items = new ArrayList<>(old.size());
    for (Item item : old) {
      Name name = names.get(items.size());
      items.add(name.equals(item.outputName()) ? item : new Item(item.expr(), name));
    }
    List<SortKey> order = new ArrayList<>(select.orderBy().size());
    for (SortKey key : select.orderBy()) {
      if (key.expr() instanceof Expr.OutputRef ref && ref.name() != null) {
        int position = JoinedColumns.placeOf(old, ref.name()) + 1;
        order.add(key.withExpr(new Expr.OutputRef(position, null, ref.expr(), ref.at())));
      } else {
        order.add(key);
      }
    }
    return withNaming(query, select.withItems(items).withOrderBy(order));
  }

  private static String missingTable(Query query) {
    if (naming(query) instanceof Select select) {
      for (SelectItem item : select.items()) {
        Range open = item instanceof Star star ? Stars.firstOpen(star, select.from()) : null;
        if (open != null) {
          return open.table();
        }
      }
    }
    return "";
  }
}
