package dev.tenon.compiler.files;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.SpatialFunction;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spatial conditions on the shapes of data files, in the functions of embedded DuckDB. Each side of
 * a spatial join is given its shapes' bounding boxes, so that the engine runs a range join and
 * tests exactly only the pairs whose boxes meet.
 */
final class BoundingBoxes extends Rewriter {
  private static final String METRES = "metres";
  private static final Template RELATE =
      Template.parse("tenon_relate({0}, CAST({1} AS VARCHAR), CAST({2} AS VARCHAR), {3})");
  private static final Template EDGE = Template.parse("tenon_edge(CAST({0} AS VARCHAR), {1})");

  // A little is added for rounding. No degree of latitude is shorter than 110,574 metres.
  private static final Template MARGIN = Template.parse("CAST({0} AS DOUBLE) * 1.000001");
  private static final Template DEGREES = Template.parse("CAST({0} AS DOUBLE) / 110000");

  /** One side's source with the edges of its boxes, in the order south, north, west, east. */
  private record Boxed(Source before, Source after, List<Expr> edges) {}

  private final TargetContext target;

  BoundingBoxes(TargetContext target) {
    this.target = target;
  }

  /** A spatial function's call on a file's cells, as the test that embedded DuckDB has for it. */
  static Expr exactTest(Expr.Call call, List<FileCell> operands) {
    boolean onGlobe =
        operands.stream().anyMatch(cell -> cell.type().kind() == SqlType.Kind.GEOGRAPHY);
    if (onGlobe && !call.is(SpatialFunction.ST_DWITHIN)) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "on files, GEOGRAPHY works only with ST_DWithin between points; mark the columns as"
              + " GEOMETRY to take longitude and latitude as flat",
          call.at());
    }
    String test =
        switch ((SpatialFunction) call.function()) {
          case ST_DWITHIN -> onGlobe ? METRES : "near";
          case ST_INTERSECTS -> "intersects";
          case ST_CONTAINS, ST_WITHIN -> "contains";
        };
    int outer = call.is(SpatialFunction.ST_WITHIN) ? 1 : 0;
    Expr distance = operands.size() > 2 ? operands.get(2).number() : Exprs.integer(0);
    return Spelled.of(
        RELATE,
        SqlType.BOOLEAN,
        Exprs.text(test),
        operands.get(outer).value(),
        operands.get(1 - outer).value(),
        distance);
  }

  @Override
  protected Query select(Select select) {
    Join join = Trees.first(select.from(), each -> spatialTerm(each) != null);
    return join == null ? clauses(select) : select(withBoxes(select, join));
  }

  /** The test between the two sides of a join that has no equality to narrow its pairs. */
  private static @Nullable Spelled spatialTerm(Join join) {
    for (Expr term : Exprs.conjuncts(join.on())) {
      if (term instanceof Spelled test && test.template().equals(RELATE)) {
        Source a = owner(test.args().get(1), join);
        Source b = owner(test.args().get(2), join);
        Expr distance = test.args().get(3);
        if (a != null
            && b != null
            && join.left().has(a.range()) != join.left().has(b.range())
            && (!Walks.reads(distance, join.left()) || !Walks.reads(distance, join.right()))
            && JoinTerms.of(join).keys().isEmpty()) {
          return test;
        }
      }
    }
    return null;
  }

  private static @Nullable Source owner(Expr shape, Join join) {
    List<Source> read =
        join.sources().stream().filter(source -> Walks.reads(shape, source)).toList();
    return read.size() == 1 && !read.get(0).isDependent() ? read.get(0) : null;
  }

  private Select withBoxes(Select select, Join join) {
    Spelled test = Objects.requireNonNull(spatialTerm(join));
    boolean onGlobe = test.args().get(0).equals(Exprs.text(METRES));
    Expr distance = test.args().get(3);
    Boxed first = boxed(test.args().get(1), join);
    Boxed second = boxed(test.args().get(2), join);
    // The margin goes on the side that states the distance.
    From sideOfSecond = join.left().has(second.before.range()) ? join.left() : join.right();
    boolean swap = Walks.reads(distance, sideOfSecond);
    List<Expr> a = (swap ? second : first).edges;
    List<Expr> b = (swap ? first : second).edges;
    Expr margin = Spelled.of(onGlobe ? DEGREES : MARGIN, SqlType.DOUBLE, distance);

    // DuckDB 2.0 loses track of matched rows in a range join that has a third inequality beside
    // another term, so all but two of the terms are hidden in one CASE.
    Expr rest = Objects.requireNonNull(join.on());
    Expr near = onGlobe ? Exprs.TRUE : Exprs.and(overlap(a.subList(2, 4), b.subList(2, 4), margin));
    List<Expr> terms = new ArrayList<>(overlap(a, b, margin));
    terms.add(Exprs.when(near, Exprs.when(rest, Exprs.TRUE, Exprs.FALSE), Exprs.FALSE));
    Select explicit = select;
    for (Boxed side : List.of(first, second)) {
      explicit = StarsToColumns.expanding(explicit, side.before, "a spatial join");
    }
    Join boxedJoin = (Join) replaced(join, first, second);
    return Trees.replace(explicit, join, boxedJoin.withOn(Exprs.and(terms)));
  }

  private static From replaced(From from, Boxed first, Boxed second) {
    if (from instanceof Join join) {
      return join.withSides(
          replaced(join.left(), first, second), replaced(join.right(), first, second));
    }
    return from.equals(first.before)
        ? first.after
        : from.equals(second.before) ? second.after : from;
  }

  private static List<Expr> overlap(List<Expr> a, List<Expr> b, Expr margin) {
    return List.of(
        Exprs.predicate(Operator.LE, shifted(a.get(0), Operator.MINUS, margin), b.get(1)),
        Exprs.predicate(Operator.GE, shifted(a.get(1), Operator.PLUS, margin), b.get(0)));
  }

  private static Expr shifted(Expr edge, Operator op, Expr margin) {
    return new Expr.Operation(op, List.of(edge, margin), SqlType.DOUBLE, edge.at());
  }

  private Boxed boxed(Expr shape, Join join) {
    Source source = Objects.requireNonNull(owner(shape, join));
    boolean isBoxed =
        source.relation() instanceof Relation.Derived derived
            && derived.query() instanceof Select inner
            && inner.from() instanceof Source same
            && same.range() == source.range();
    List<SelectItem> items = Enclosure.wholeRow(source.range());
    if (isBoxed) {
      // A source that two spatial joins read keeps the boxes of the first.
      Select inner = (Select) ((Relation.Derived) source.relation()).query();
      inner.items().stream()
          .skip(items.size())
          .forEach(item -> items.add(new Item(source.range().ref(((Item) item).column()), null)));
    }
    List<Expr> edges = new ArrayList<>();
    for (String side : List.of("south", "north", "west", "east")) {
      Name name = target.freshName("box_" + side);
      Item edge =
          new Item(Spelled.of(EDGE, SqlType.DOUBLE, shape, Exprs.integer(edges.size())), name);
      items.add(edge);
      edges.add(source.range().ref(edge.column()));
    }
    Source after = new Source(source.range(), new Relation.Derived(Select.of(items, source)));
    return new Boxed(source, after, edges);
  }
}
