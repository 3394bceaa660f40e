package dev.tenon.compiler.calcite;

import com.google.common.collect.ImmutableList;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.logical.LogicalAsofJoin;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.rules.JoinCommuteRule;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.CompositeList;
import org.jspecify.annotations.Nullable;

/** Turns a FROM clause into scans and joins. */
final class FromToRel {
  /** A FROM clause as Calcite nodes. */
  record Joined(RelNode rel, Layout layout) {
    int width() {
      return rel.getRowType().getFieldCount();
    }
  }

  private final QueryToRel queries;
  private final Conversion conversion;

  FromToRel(QueryToRel queries) {
    this.queries = queries;
    this.conversion = queries.conversion();
  }

  Joined from(From from, @Nullable RelScope outer) {
    Deque<Join> chain = new ArrayDeque<>();
    From first = from;
    for (; first instanceof Join join; first = join.left()) {
      chain.push(join);
    }
    Joined joined = source((From.Source) first, outer);
    for (Join join : chain) {
      joined = join(join, joined, outer);
    }
    return joined;
  }

  private Joined source(From.Source source, @Nullable RelScope outer) {
    Range range = source.range();
    Built built = relation(source.relation(), range, outer);
    conversion.alias(built.rel(), range.alias().text());
    return new Joined(built.rel(), Layout.of(range, built.names()));
  }

  private Built relation(Relation relation, Range range, @Nullable RelScope outer) {
    if (relation instanceof Relation.Derived derived) {
      return queries.query(derived.query(), outer).renamed(derived.columnNames());
    }
    if (relation instanceof Relation.Unnest unnest) {
      if (unnest.fromZero()) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "a Calcite plan counts elements from 1, and so has no WITH OFFSET",
            range.at());
      }
      return unnest(unnest, range, outer);
    }
    if (relation instanceof Relation.CteRef ref) {
      Built cte = queries.cte(ref.name());
      return cte != null ? cte : scan(List.of(ref.name()), range);
    }
    if (relation instanceof Relation.TableRef table) {
      return scan(table.path(), range);
    }
    if (relation instanceof Relation.DbtRef ref) {
      return scan(ref.path(), range);
    }
    if (relation instanceof Relation.TableCall table) {
      return scan(List.of(Name.quoted(table.call().at().excerpt(range.table()))), range);
    }
    return scan(List.of(Name.quoted(((Verbatim) relation).text())), range);
  }

  private Built scan(List<Name> path, Range range) {
    SchemaTables tables = conversion.tables();
    if (tables != null) {
      RelNode scan = tables.scan(path);
      return new Built(scan, scan.getRowType().getFieldNames());
    }
    List<Column> columns = new ArrayList<>(range.columns().known());
    queries.unlistedColumns(range).forEach(name -> columns.add(new Column(name, SqlType.UNKNOWN)));
    return queries.scan(path.stream().map(Name::text).toList(), columns, range.columns().isOpen());
  }

  private Built unnest(Relation.Unnest unnest, Range range, @Nullable RelScope outer) {
    RelNode one = conversion.oneRow();
    RelScope scope = new RelScope(conversion, outer, one.getRowType().getFieldList(), new Layout());
    RexNode array = new ExprToRex(queries, scope).rex(unnest.array());
    if (array.getType().getComponentType() == null) {
      // Uncollect drops the position of an ANY, but not of an array of them.
      RelDataType anyArray = conversion.types().toRel(SqlType.array(SqlType.UNKNOWN));
      array = conversion.rex().makeAbstractCast(anyArray, array, false);
    }
    List<Column> known = range.columns().known();
    List<String> element = List.of(known.isEmpty() ? Built.REST : known.get(0).name().text());
    RelNode rel =
        new Uncollect(
            conversion.cluster(),
            conversion.traits(),
            conversion.project(one, List.of(array), element, Set.of()),
            unnest.position() != null,
            element);
    List<String> names = new ArrayList<>(element);
    if (unnest.position() != null) {
      names.add(unnest.position().text());
    }
    return new Built(rel, names);
  }

  /** Joins onto {@code left}, whose layout it extends. */
  private Joined join(Join join, Joined left, @Nullable RelScope outer) {
    Layout layout = left.layout();
    RelScope lateral =
        new RelScope(conversion, outer, left.rel().getRowType().getFieldList(), layout);
    Joined right = from(join.right(), isLateral(join.right()) ? lateral : outer);
    JoinRelType type = type(join);
    RelNode rel;
    boolean hasSubquery =
        conversion.runs()
            && join.on() != null
            && Walks.any(join.on(), Expr.Subquery.class::isInstance);
    if (hasSubquery) {
      // Calcite takes few subqueries in a join's condition, and all in a correlate's filter.
      if (join.kind().keepsRight()) {
        conversion.cannotRun("a subquery in the condition of a right or full join");
      }
      lateral.declareVariable();
    }
    if (lateral.variables().isEmpty()) {
      layout.append(right.layout(), left.width());
      rel = plain(join, type, left.rel(), right.rel(), layout, outer);
    } else {
      rel = correlate(join, type, left.rel(), right, lateral);
      layout.append(right.layout(), left.width());
    }
    if (join.kind().isFilter()) {
      layout.remove(right.layout());
    }
    if (join.kind() == JoinType.OTHER) {
      conversion.cannotExpress("the join type " + join.form().words(), join.at());
      conversion.note(rel, "written as " + join.form().words() + " JOIN");
    }
    // Derived now, while the inputs' are known, so that a long chain needs no deep recursion.
    Objects.requireNonNull(rel.getRowType());
    return new Joined(rel, layout);
  }

  private static boolean isLateral(From from) {
    return from.sources().stream()
        .map(From.Source::relation)
        .anyMatch(
            relation ->
                relation instanceof Relation.Unnest
                    || (relation instanceof Relation.Derived derived && derived.lateral()));
  }

  private static JoinRelType type(Join join) {
    return switch (join.kind()) {
      case INNER, NATURAL_INNER, CROSS, OTHER -> JoinRelType.INNER;
      case LEFT, NATURAL_LEFT -> JoinRelType.LEFT;
      case RIGHT, NATURAL_RIGHT -> JoinRelType.RIGHT;
      case FULL, NATURAL_FULL -> JoinRelType.FULL;
      case SEMI -> JoinRelType.SEMI;
      case ANTI -> JoinRelType.ANTI;
      case ASOF -> JoinRelType.ASOF;
      case ASOF_LEFT -> JoinRelType.LEFT_ASOF;
    };
  }

  private RelNode plain(
      Join join,
      JoinRelType type,
      RelNode left,
      RelNode right,
      Layout layout,
      @Nullable RelScope outer) {
    List<RelDataTypeField> pair =
        CompositeList.of(left.getRowType().getFieldList(), right.getRowType().getFieldList());
    RelScope scope = new RelScope(conversion, outer, pair, layout);
    ExprToRex exprs = new ExprToRex(queries, scope);
    if (join.kind().isAsof()) {
      Map<Boolean, List<Expr>> terms =
          Exprs.conjuncts(join.on()).stream()
              .collect(
                  Collectors.partitioningBy(
                      term -> term instanceof Expr.Operation test && test.op().isOrdering()));
      return LogicalAsofJoin.create(
          left,
          right,
          List.of(),
          exprs.condition(Exprs.and(terms.getOrDefault(false, List.of()))),
          exprs.condition(Exprs.and(terms.getOrDefault(true, List.of()))),
          type,
          ImmutableList.of());
    }
    RexNode condition;
    if (join.on() != null) {
      condition = exprs.condition(join.on());
    } else if (join.form().mergesKeys()) {
      List<RexNode> args = new ArrayList<>();
      join.form().using().forEach(key -> args.add(conversion.literals().text(key.text())));
      layout.rest().forEach(field -> args.add(scope.field(field)));
      condition =
          conversion.opaque(
              join.form().natural() ? "NATURAL" : "USING",
              conversion.types().toRel(SqlType.BOOLEAN),
              args);
    } else {
      condition = conversion.rex().makeLiteral(true);
    }
    LogicalJoin joined =
        LogicalJoin.create(left, right, List.of(), condition, scope.variables(), type);
    return conversion.runs() && type.generatesNullsOnLeft() ? withoutNestedLoop(joined) : joined;
  }

  /**
   * Calcite's nested loop loses repeats of a right row that has no partner. So a right or full join
   * gets keys that are plain fields, which are hashed, or else becomes a left join.
   */
  private RelNode withoutNestedLoop(LogicalJoin join) {
    RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(conversion.cluster(), null);
    RelNode keyed = hasKeys(join) ? join : RelOptUtil.pushDownJoinConditions(join, builder);
    if (hasKeys(keyed instanceof Project ? keyed.getInput(0) : keyed)) {
      return keyed;
    }
    if (join.getJoinType() == JoinRelType.FULL) {
      conversion.cannotRun("a full join on this condition");
    }
    return Objects.requireNonNull(JoinCommuteRule.swap(join, true, builder));
  }

  private static boolean hasKeys(RelNode rel) {
    return rel instanceof LogicalJoin join && !join.analyzeCondition().leftKeys.isEmpty();
  }

  private RelNode correlate(
      Join join, JoinRelType type, RelNode left, Joined right, RelScope lateral) {
    boolean expressible = !join.kind().keepsRight() && !join.kind().isAsof();
    if (!expressible) {
      conversion.cannotExpress("a lateral " + type.lowerName + " join", join.at());
    }
    RelNode partners = right.rel();
    if (join.on() != null) {
      RelScope scope =
          new RelScope(conversion, lateral, partners.getRowType().getFieldList(), right.layout());
      RexNode condition = new ExprToRex(queries, scope).condition(join.on());
      if (!condition.isAlwaysTrue()) {
        partners = conversion.filter(partners, condition, scope.variables());
      }
    }
    RelNode rel =
        LogicalCorrelate.create(
            left,
            partners,
            List.of(),
            lateral.variables().iterator().next(),
            lateral.correlatedFields(),
            expressible ? type : JoinRelType.LEFT);
    if (!expressible) {
      conversion.note(rel, "written as a " + type.lowerName + " join");
    }
    return rel;
  }
}
