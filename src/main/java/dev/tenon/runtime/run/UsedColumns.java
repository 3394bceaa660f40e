package dev.tenon.runtime.run;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Walks;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Set;

/** Finds the columns that a query does more with than pass on. */
final class UsedColumns extends Rewriter {
  /** A column of a table. */
  record Key(Name table, Name column) {}

  private final Set<String> origins = new HashSet<>();

  private UsedColumns() {}

  /** The origins of the stored columns whose types matter. */
  static Set<String> origins(Query query) {
    UsedColumns finder = new UsedColumns();
    finder.query(query);
    return finder.origins;
  }

  /** The origins of the columns that some comparison matches with those of another input. */
  static Set<String> matchedOrigins(Query query) {
    UsedColumns finder = new UsedColumns();
    Walks.visiting(
            expr -> {
              boolean compares = expr instanceof Expr.Operation test && test.op().comparesValues();
              if (compares
                  && Walks.find(expr, Expr.ColumnRef.class::isInstance).stream()
                          .map(ref -> ((Expr.ColumnRef) ref).range())
                          .distinct()
                          .count()
                      > 1) {
                finder.expr(expr);
              }
            })
        .query(query);
    return finder.origins;
  }

  /** The tables' columns that some equality compares as they are. */
  static Set<Key> keys(Query query) {
    // A subquery that only adds hidden columns shares its table's list of columns.
    IdentityHashMap<Columns, Name> tables = new IdentityHashMap<>();
    for (From.Source source : Walks.sources(query)) {
      if (source.relation() instanceof Relation.TableRef ref) {
        tables.put(source.range().columns(), ref.path().get(0));
      }
    }
    Set<Key> keys = new LinkedHashSet<>();
    Walks.visiting(
            expr -> {
              if (expr instanceof Expr.Operation test && test.op().isEquality()) {
                for (Expr operand : test.args()) {
                  if (operand instanceof Expr.ColumnRef ref
                      && tables.containsKey(ref.range().columns())) {
                    keys.add(
                        new Key(
                            tables.get(ref.range().columns()),
                            TextForm.has(ref.column(), TextForm.Trait.RESPELT)
                                ? TextForm.plainName(
                                    ref.range().columns().known().indexOf(ref.column()))
                                : ref.column().name()));
                  }
                }
              }
            })
        .query(query);
    return keys;
  }

  private void use(Column column) {
    if (column.form() != null) {
      origins.addAll(column.form().origins());
    }
  }

  @Override
  public Query query(Query query) {
    boolean dropsDuplicates =
        query instanceof Select select
            ? select.distinct()
            : query instanceof Query.SetOperation set && !set.all();
    if (dropsDuplicates) {
      query.columns().known().forEach(this::use);
    }
    return super.query(query);
  }

  @Override
  protected SelectItem item(SelectItem item) {
    boolean passes = item instanceof SelectItem.Item one && Exprs.passedColumn(one.expr()) != null;
    return passes ? item : super.item(item);
  }

  @Override
  protected From join(Join join) {
    if (join.kind().isAsof()) {
      // Every column breaks ties.
      join.right().visibleRanges().forEach(range -> range.columns().known().forEach(this::use));
    }
    return super.join(join);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof Expr.ColumnRef ref) {
      use(ref.column());
    } else if (expr instanceof Expr.Subquery subquery) {
      subquery.query().columns().known().forEach(this::use);
    }
    return super.expr(expr);
  }
}
