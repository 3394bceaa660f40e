package dev.tenon.compiler.ports;

import dev.tenon.Lineage;
import dev.tenon.Lineage.SourceColumn;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.ScopedRewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows each output column of a query down to the stored columns that it is made from. */
public final class ColumnTracer {
  private static final Name UNLISTED = Name.plain("*");

  /** An output of a query: by its place among the known ones, or by name if that is negative. */
  private record Wanted(int place, Name name) {}

  private record Visit(@Nullable String input, Range range, Wanted column) {}

  private final Map<Range, Relation> relations = new HashMap<>();
  private final Map<Range, Query> ctes = new HashMap<>();
  private final Set<Visit> visited = new HashSet<>();
  private final Set<SourceColumn> found = new LinkedHashSet<>();
  private boolean exact;

  private ColumnTracer(Query query) {
    new ScopedRewriter() {
      @Override
      protected From source(From.Source source) {
        relations.put(source.range(), source.relation());
        Cte cte =
            source.relation() instanceof Relation.CteRef ref ? find(scope(), ref.name()) : null;
        if (cte != null) {
          ctes.put(source.range(), cte.query());
        }
        return super.source(source);
      }
    }.query(query);
  }

  private static @Nullable Cte find(@Nullable CteScope scope, Name name) {
    return scope == null
        ? null
        : scope.ctes().stream()
            .filter(cte -> cte.name().matches(name))
            .findFirst()
            .orElseGet(() -> find(scope.outer(), name));
  }

  /** One entry for each known column of the query, then one for any that are not known. */
  public static List<Lineage> trace(Query query) {
    ColumnTracer tracer = new ColumnTracer(query);
    Columns columns = query.columns();
    List<Lineage> all = new ArrayList<>();
    for (Column column : columns.known()) {
      all.add(tracer.lineage(query, new Wanted(all.size(), column.name())));
    }
    if (columns.isOpen()) {
      all.add(tracer.lineage(query, new Wanted(-1, UNLISTED)));
    }
    return List.copyOf(all);
  }

  private Lineage lineage(Query query, Wanted column) {
    visited.clear();
    found.clear();
    exact = true;
    output(query, column, null);
    return new Lineage(column.name().text(), List.copyOf(found), exact);
  }

  private void output(Query query, Wanted wanted, @Nullable String input) {
    if (query instanceof Query.With with) {
      output(with.body(), wanted, input);
    } else if (query instanceof Query.SetOperation set) {
      // EXCEPT only takes rows away.
      for (Query operand :
          set.kind() == Query.SetKind.EXCEPT ? set.operands().subList(0, 1) : set.operands()) {
        boolean aligned = wanted.place() >= 0 && !operand.columns().isOpen();
        exact &= aligned || wanted.name().equals(UNLISTED);
        output(operand, aligned ? wanted : new Wanted(-1, wanted.name()), input);
      }
    } else if (query instanceof Query.Values values) {
      int place = Math.max(0, wanted.place());
      values.rows().forEach(row -> value(row.get(place), input));
    } else if (query instanceof Select select) {
      output(select, wanted, input);
    } else {
      exact = false;
    }
  }

  private void output(Select select, Wanted wanted, @Nullable String input) {
    List<Item> known = new ArrayList<>();
    List<Range> open = new ArrayList<>();
    for (SelectItem item : select.items()) {
      if (item instanceof Star star) {
        known.addAll(Stars.known(star, select.from()));
        star.replace().stream()
            .filter(each -> wanted.place() < 0 && each.column().name().matches(wanted.name()))
            .forEach(known::add);
        if (star.except().stream().noneMatch(wanted.name()::matches)) {
          Stars.ranges(star, select.from()).stream()
              .filter(range -> range.columns().isOpen())
              .forEach(open::add);
        }
      } else {
        known.add((Item) item);
      }
    }
    Item item =
        wanted.place() >= 0 && wanted.place() < known.size()
            ? known.get(wanted.place())
            : known.stream()
                .filter(each -> each.column().name().matches(wanted.name()))
                .findFirst()
                .orElse(null);
    if (item != null) {
      value(item.expr(), input);
    } else {
      exact &= known.stream().noneMatch(each -> each.expr() instanceof Verbatim);
      oneOf(open, wanted.name(), input);
    }
  }

  private void oneOf(List<Range> owners, Name name, @Nullable String input) {
    exact &= owners.size() == 1 || (!owners.isEmpty() && name.equals(UNLISTED));
    owners.forEach(range -> column(range, new Wanted(-1, name), input));
  }

  private void value(Expr root, @Nullable String input) {
    new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        if (expr instanceof Expr.ColumnRef ref) {
          column(ref.range(), new Wanted(placeOf(ref), ref.column().name()), input);
        } else if (expr instanceof Expr.LooseColumn loose) {
          oneOf(loose.owners(), loose.name(), input);
        } else if (expr instanceof Expr.Subquery subquery) {
          if (subquery.operand() != null) {
            expr(subquery.operand());
          }
          if (subquery.kind() != Expr.SubqueryKind.EXISTS) {
            output(subquery.query(), new Wanted(0, UNLISTED), input);
          }
          return expr;
        }
        exact &= !(expr instanceof Verbatim);
        return super.expr(expr);
      }
    }.expr(root);
  }

  @SuppressWarnings("ReferenceEquality") // Two columns of a subquery may be equal.
  private static int placeOf(Expr.ColumnRef ref) {
    List<Column> columns = ref.range().columns().known();
    return IntStream.range(0, columns.size())
        .filter(place -> columns.get(place) == ref.column())
        .findFirst()
        .orElseGet(() -> columns.indexOf(ref.column()));
  }

  private void column(Range range, Wanted wanted, @Nullable String outermost) {
    if (!visited.add(new Visit(outermost, range, wanted))) {
      return;
    }
    Relation relation = relations.get(range);
    String input = outermost == null ? range.alias().text() : outermost;
    Query query = relation instanceof Relation.Derived derived ? derived.query() : ctes.get(range);
    if (relation instanceof Relation.Unnest unnest) {
      value(unnest.array(), outermost);
    } else if (relation instanceof Relation.TableRef table) {
      found.add(new SourceColumn(input, Catalog.dotted(table.path()), wanted.name().text()));
    } else if (relation instanceof Relation.DbtRef model) {
      found.add(new SourceColumn(input, Catalog.dotted(model.path()), wanted.name().text()));
    } else if (query == null) {
      exact = false;
    } else {
      if (query instanceof Query.Values) {
        found.add(new SourceColumn(input, range.alias().text(), wanted.name().text()));
      }
      output(query, wanted, input);
    }
  }
}
