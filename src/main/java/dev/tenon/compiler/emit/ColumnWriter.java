package dev.tenon.compiler.emit;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes references to columns, with an alias wherever the bare name could mean something else. */
final class ColumnWriter {
  /** Past this a select's columns are simply qualified, which keeps writing linear. */
  private static final int MOST_ITEMS_SEARCHED = 300;

  private final SqlBuffer out;
  private final DialectModel dialect;
  private final Set<Range> elements = new HashSet<>();
  private Scope scope = new Scope(null, null, List.of());
  private int subqueries;

  /**
   * How the select being written names its columns.
   *
   * @param only the one source, if its columns need no qualifier
   * @param sole the one source, even if it has an alias
   */
  record Scope(@Nullable Range only, @Nullable Range sole, List<SelectItem> items) {}

  ColumnWriter(SqlBuffer out) {
    this.out = out;
    this.dialect = out.dialect();
  }

  /** Writes a subquery, in which a bare name could be found in the query around it. */
  void inSubquery(Runnable write) {
    subqueries++;
    write.run();
    subqueries--;
  }

  /** Starts a select, and gives the scope to return to. */
  Scope enter(Select select) {
    Scope outer = scope;
    Range only = null;
    if (select.from() instanceof Source source
        && subqueries == 0
        && !hasOwnAlias(source)
        && !filtersBySubquery(select)) {
      only = source.range();
    }
    if (select.from() != null) {
      noteElements(select.from());
    }
    Range sole = select.from() instanceof Source one && subqueries == 0 ? one.range() : null;
    scope = new Scope(only, sole, select.items());
    return outer;
  }

  private void noteElements(From from) {
    if (from instanceof Join join) {
      noteElements(join.left());
      noteElements(join.right());
    } else if (from instanceof Source source
        && source.relation() instanceof Relation.Unnest array) {
      Template unnest = dialect.joins().unnest(array.position() != null, array.fromZero());
      if (unnest != null && !unnest.holes().contains(1)) {
        elements.add(source.range());
      }
    }
  }

  void leave(Scope outer) {
    scope = outer;
  }

  /** Whether the range is an array's element, which this dialect names with no alias. */
  boolean isElement(Range range) {
    return !elements.isEmpty() && elements.contains(range);
  }

  /** Such a subquery qualifies the columns that it reads, so the select does the same. */
  private static boolean filtersBySubquery(Select select) {
    for (Expr term : Exprs.conjuncts(select.where())) {
      if ((Exprs.is(term, Operator.NOT) ? ((Operation) term).arg(0) : term) instanceof Subquery) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOwnAlias(Source source) {
    Relation relation = source.relation();
    Name alias = source.range().alias();
    if (relation instanceof Relation.TableRef table) {
      return !alias.equals(table.path().get(table.path().size() - 1));
    }
    if (relation instanceof Relation.DbtRef dbt) {
      return !alias.matches(dbt.path().get(dbt.path().size() - 1));
    }
    return relation instanceof Relation.CteRef cte && !alias.equals(cte.name());
  }

  void column(ColumnRef ref) {
    Name name = ref.column().name();
    // A model's branches share more of their text if each qualifies a column as the source did.
    Expr.Mention mention = out.isTemplate() ? ref.mention() : null;
    Range unqualified = mention == null ? scope.only() : mention.qualified() ? null : scope.sole();
    boolean bare = (ref.range() == unqualified && !isHidden(ref)) || isElement(ref.range());
    if (!bare) {
      out.qualifier(ref.range().alias(), ref.at());
    }
    out.name(name, ref.at());
  }

  /** Whether the bare name could be taken for an alias of the select list, or for the table. */
  private boolean isHidden(ColumnRef ref) {
    Name name = ref.column().name();
    if (scope.items().size() > MOST_ITEMS_SEARCHED) {
      return true;
    }
    for (SelectItem entry : scope.items()) {
      if (entry instanceof Item item
          && item.name() != null
          && item.name().matches(name)
          && !(item.expr() instanceof ColumnRef same && same.column().name().matches(name))) {
        return true;
      }
    }
    return name.matches(ref.range().alias());
  }
}
