package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Pseudocolumn.CONNECT_BY_ISLEAF;
import static dev.tenon.compiler.bind.Pseudocolumn.CONNECT_BY_ROOT;
import static dev.tenon.compiler.bind.Pseudocolumn.LEVEL;
import static dev.tenon.compiler.bind.Pseudocolumn.PRIOR;
import static dev.tenon.compiler.bind.Pseudocolumn.ROWNUM;
import static dev.tenon.compiler.bind.Pseudocolumn.SYS_CONNECT_BY_PATH;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.WindowFunction;
import dev.tenon.compiler.function.read.Conversions;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.RowLayer;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * CONNECT BY as a recursive CTE. Joins come first, then the walk, then the rest of WHERE. Rows that
 * nothing else sorts come depth first.
 *
 * <pre>
 * SELECT id, LEVEL FROM t START WITH boss IS NULL CONNECT BY PRIOR id = boss
 *
 * WITH RECURSIVE nodes AS (SELECT id, boss FROM t),
 * tree AS (
 *   SELECT id, 1 AS level FROM nodes WHERE boss IS NULL
 *   UNION ALL
 *   SELECT nodes.id, tree.level + 1 FROM tree JOIN nodes ON tree.id = nodes.boss)
 * SELECT id, level FROM tree
 * </pre>
 */
record Hierarchy(@Nullable Expr start, Expr connect, List<SortKey> siblings, Span at) {
  private static final String PURPOSE = "CONNECT BY";

  /** Added to a row's number, it gives every step of a path as many digits. */
  private static final long STEP = 1_000_000_000;

  /** The select over the tree, whose CTEs are added to the list. */
  Select asRecursion(Select written, Binding binding, List<Query.Cte> ctes) {
    From from = written.from();
    if (from != null && (ROWNUM.isIn(connect) || ROWNUM.isIn(start))) {
      throw SelectForms.unsupported("ROWNUM in CONNECT BY is translated only over DUAL", at);
    }
    List<Expr> joins = new ArrayList<>();
    List<Expr> filters = new ArrayList<>();
    Exprs.conjuncts(written.where())
        .forEach(term -> (from != null && isJoin(term, from) ? joins : filters).add(term));
    Select select = written.withWhere(filters.isEmpty() ? null : Exprs.and(filters));
    if (select.orderBy().isEmpty() && select.grouping() == null && !select.distinct()) {
      select =
          select.withOrderBy(
              List.of(SortKey.of(from == null ? call(LEVEL, SqlType.INTEGER) : place())));
    }
    RowLayer nodes =
        new RowLayer(binding.madeUpAlias("nodes"), from, this::isSiblingNumber, PURPOSE);
    Tree tree = new Tree(binding, nodes.rows().range());
    // Each step from DUAL gives one row, so its number is its level.
    Rewriter levels =
        from == null ? ROWNUM.replacedBy(unused -> call(LEVEL, SqlType.INTEGER)) : new Rewriter();
    Expr roots = start == null ? null : tree.inRoot(nodes.expr(levels.expr(start)));
    tree.link = tree.inChild(nodes.expr(levels.expr(connect)));
    Select above = tree.clauses(nodes.above(levels.clauses(select)));
    Query walk = tree.walk(roots);
    ctes.add(
        new Query.Cte(
            tree.nodes.range().alias(), nodes.subquery(joins.isEmpty() ? null : Exprs.and(joins))));
    Rewriter typed =
        replacing(tree.rows.range(), new Range(tree.rows.range().alias(), walk.columns()));
    ctes.add(new Query.Cte(tree.rows.range().alias(), typed.query(walk)));
    return typed.clauses(above.withFrom(read(tree.rows.range())));
  }

  /** The tree's columns are known only once it is built, and lowering needs their types. */
  private static Rewriter replacing(Range open, Range known) {
    return new Rewriter() {
      @Override
      protected From source(Source source) {
        return source.range().equals(open) ? read(known) : super.source(source);
      }

      @Override
      public Expr expr(Expr expr) {
        return expr instanceof Expr.ColumnRef ref && ref.range().equals(open)
            ? known.ref(ref.column())
            : super.expr(expr);
      }
    };
  }

  private static boolean isJoin(Expr term, From from) {
    Set<Range> ranges = new HashSet<>();
    for (Expr part : Walks.find(term, unused -> true)) {
      if (part instanceof Call call && call.function() instanceof Pseudocolumn) {
        return false;
      } else if (part instanceof Expr.LooseColumn && from instanceof Join) {
        throw PlanErrors.unplaced(part, PURPOSE);
      } else if (part instanceof Expr.ColumnRef ref && from.has(ref.range())) {
        ranges.add(ref.range());
      }
    }
    return ranges.size() > 1;
  }

  /** The numbers of a row and its ancestors among their siblings, as text that sorts. */
  private Expr place() {
    Expr number =
        WindowFunction.ROW_NUMBER.call().over(new Window(List.of(), siblings, null)).placedAt(at);
    return call(
        SYS_CONNECT_BY_PATH, SqlType.VARCHAR, Constants.plus(number, STEP), Exprs.text("."));
  }

  private boolean isSiblingNumber(Expr expr) {
    return expr instanceof Call call && call.is(WindowFunction.ROW_NUMBER) && call.origin() == null;
  }

  private static Call call(Pseudocolumn function, SqlType type, Expr... args) {
    return new Call(function, null, List.of(args), Expr.Modifiers.NONE, type, null, Span.NONE);
  }

  private static Source read(Range range) {
    return new Source(range, new Relation.CteRef(range.alias()));
  }

  /** The recursive CTE. As a rewriter it turns what the select reads into its columns. */
  private static final class Tree extends Rewriter {
    private final DialectModel source;
    private final Exposure rows;
    private final Source nodes;
    private Expr link = Exprs.TRUE;

    Tree(Binding binding, Range nodes) {
      this.source = binding.dialect;
      this.rows = new Exposure(binding.madeUpAlias("tree"), "the hierarchy");
      this.nodes = read(nodes);
    }

    @Override
    public Expr expr(Expr expr) {
      if (CONNECT_BY_ISLEAF.is(expr)) {
        Select children =
            Select.of(List.of(new Item(Exprs.integer(1), null)), nodes).withWhere(link);
        return Exprs.flag(Exprs.not(Expr.Subquery.exists(children)));
      }
      boolean isOfRow =
          expr instanceof Expr.ColumnRef ref ? ref.range().equals(nodes.range()) : isOfPath(expr);
      return isOfRow ? column(expr) : super.expr(expr);
    }

    private static boolean isOfPath(Expr expr) {
      return expr instanceof Call call
          && call.function() instanceof Pseudocolumn column
          && column.compareTo(LEVEL) >= 0;
    }

    private Expr column(Expr value) {
      return rows.expose(
          value,
          LEVEL.is(value)
              ? "depth"
              : PRIOR.is(value) ? "parent" : CONNECT_BY_ROOT.is(value) ? "root" : "path");
    }

    /** Each column's value in a root, and in a child of the row that the tree already holds. */
    Query walk(@Nullable Expr roots) {
      List<SelectItem> first = new ArrayList<>();
      List<SelectItem> next = new ArrayList<>();
      // A child's value may ask for one more column of its parent.
      for (int i = 0; i < rows.items().size(); i++) {
        Item item = rows.items().get(i);
        first.add(new Item(inRoot(item.expr()), item.name()));
        next.add(new Item(inChild(item.expr()), item.name()));
      }
      From step = Join.of(JoinType.INNER, read(rows.range()), nodes, link);
      return Query.SetOperation.unionAll(
          List.of(Select.of(first, nodes).withWhere(roots), Select.of(next, step)));
    }

    Expr inRoot(Expr value) {
      return ofPath(
          value,
          call ->
              switch ((Pseudocolumn) call.function()) {
                case LEVEL -> Exprs.integer(1);
                // A NULL of the column's own type, which the first operand of the union has to
                // settle.
                case PRIOR ->
                    Exprs.when(
                        Exprs.predicate(Operator.EQ, Exprs.integer(1), Exprs.integer(0)),
                        inRoot(call.arg(0)),
                        null);
                case SYS_CONNECT_BY_PATH -> path(List.of(call.arg(1), inRoot(call.arg(0))));
                default -> inRoot(call.arg(0));
              });
    }

    Expr inChild(Expr value) {
      return ofPath(
          value,
          call ->
              switch ((Pseudocolumn) call.function()) {
                case LEVEL -> Constants.plus(column(call), 1);
                case PRIOR -> expr(call.arg(0));
                case SYS_CONNECT_BY_PATH ->
                    path(List.of(column(call), call.arg(1), inChild(call.arg(0))));
                default -> column(call);
              });
    }

    private Expr path(List<Expr> parts) {
      return TextFunction.CONCAT_SKIPPING_NULLS.call(
          null, Rewriter.map(parts, part -> Conversions.passed(source, part, Parameter.TEXT)));
    }

    private static Expr ofPath(Expr value, java.util.function.Function<Call, Expr> replacement) {
      return new Rewriter() {
        @Override
        public Expr expr(Expr expr) {
          if (CONNECT_BY_ISLEAF.is(expr)) {
            throw Binding.invalid(
                "CONNECT_BY_ISLEAF is known only after the walk; move it to WHERE", expr.at());
          }
          return isOfPath(expr) ? replacement.apply((Call) expr) : super.expr(expr);
        }
      }.expr(value);
    }
  }
}
