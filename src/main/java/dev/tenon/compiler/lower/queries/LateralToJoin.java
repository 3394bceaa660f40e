package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.lower.Enclosure;
import dev.tenon.compiler.lower.SelectRewrite;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes a LATERAL subquery for an engine that has none. The subquery is worked out once for each
 * distinct value that it reads, and is joined on those values.
 *
 * <pre>
 * FROM l, LATERAL (SELECT n FROM t WHERE t.k &lt; l.k) AS s
 *
 * FROM l JOIN (
 *   SELECT n, asked.outer_k FROM t JOIN (SELECT DISTINCT k AS outer_k FROM l) AS asked
 *   ON t.k &lt; asked.outer_k) AS s ON l.k IS NOT DISTINCT FROM s.outer_k
 * </pre>
 *
 * <p>One that only names some expressions gives way to those. One whose conditions can simply move
 * out is left to {@link CorrelatedTables}.
 */
public final class LateralToJoin implements SelectRewrite {
  /** Past this many terms, an expression is not copied to each place that reads it. */
  private static final int MOST_COPIED = 200;

  @Override
  public @Nullable Query apply(Select select, TargetContext target, CteScope scope) {
    From from = select.from();
    if (from == null
        || target.isAsWritten()
        || from.sources().stream().noneMatch(LateralToJoin::isLateral)) {
      return null;
    }
    if (target.has(JoinFeature.LATERAL)) {
      return target.has(Workaround.NO_SUBQUERY_IN_LATERAL_ON) ? onToWhere(select, target) : null;
    }
    Select marked = withLateralsMarked(select, target);
    Join join = Trees.first(marked.from(), each -> isLateral(each.right()));
    if (join == null) {
      return marked;
    }
    Select inlined = inlined(marked, join, target);
    if (inlined != null) {
      return inlined;
    }
    Source right = (Source) join.right();
    Select pulledUp =
        CorrelatedTables.pulledUp(
            marked, right, (Relation.Derived) right.relation(), target.purpose("LATERAL"));
    return pulledUp == null ? joined(marked, join, target, scope) : pulledUp;
  }

  /** Moves a lateral join's condition that has a subquery to WHERE. */
  private static @Nullable Select onToWhere(Select select, TargetContext target) {
    Join join =
        Trees.first(
            select.from(),
            each ->
                isLateral(each.right())
                    && each.on() != null
                    && Walks.any(each.on(), Expr.Subquery.class::isInstance)
                    && readsLeft(each));
    if (join == null) {
      return null;
    }
    if (join.kind() != JoinType.INNER
        || !Trees.passesFilter(Objects.requireNonNull(select.from()), join)) {
      throw target.lacks(
          "subquery in the ON of this lateral join", "move it into the lateral input", join.at());
    }
    return Trees.replace(select, join, join.withOn(Exprs.TRUE))
        .filtered(Objects.requireNonNull(join.on()));
  }

  private static boolean isLateral(From from) {
    return from instanceof Source source
        && source.relation() instanceof Relation.Derived derived
        && derived.lateral();
  }

  static List<ColumnRef> outerColumns(From from) {
    return Walks.outerColumns(Select.of(List.of(), from));
  }

  private static boolean readsLeft(Join join) {
    return outerColumns(join.right()).stream().anyMatch(ref -> join.left().has(ref.range()));
  }

  /** The select in which just those right sides that read their left are lateral subqueries. */
  static Select withLateralsMarked(Select written, TargetContext target) {
    String purpose = target.purpose("LATERAL");
    Select select = written;
    Predicate<Join> bracketed = each -> each.right() instanceof Join && readsLeft(each);
    for (Join join; (join = Trees.first(select.from(), bracketed)) != null; ) {
      select = Enclosure.subquery(select, join.right(), target, purpose);
    }
    return select.withFrom(marked(Objects.requireNonNull(select.from()), false, purpose));
  }

  private static From marked(From from, boolean reads, String purpose) {
    if (from instanceof Join join) {
      return join.withSides(
          marked(join.left(), false, purpose), marked(join.right(), readsLeft(join), purpose));
    }
    Source source = (Source) from;
    if (!(source.relation() instanceof Relation.Derived derived)) {
      return source;
    }
    if (derived.lateral()) {
      List<Range> own = Walks.sources(derived.query()).stream().map(Source::range).toList();
      Walks.visiting(
              expr -> {
                if (expr instanceof Expr.LooseColumn loose && !own.containsAll(loose.owners())) {
                  throw PlanErrors.unplaced(loose, purpose);
                }
              })
          .query(derived.query());
    }
    return new Source(
        source.range(), new Relation.Derived(derived.query(), reads, derived.columnNames()));
  }

  /** The select with the subquery's expressions in place of its columns; null if it has rows. */
  private static @Nullable Select inlined(Select select, Join join, TargetContext target) {
    Source right = (Source) join.right();
    List<Expr> values = onlyRow(((Relation.Derived) right.relation()).query());
    boolean keepsEachRow =
        join.kind() == JoinType.CROSS
            || ((join.kind() == JoinType.INNER || join.kind() == JoinType.LEFT)
                && join.on() instanceof Expr.Literal always
                && "true".equals(always.value()));
    // An expression would not turn NULL where a later join pads its row.
    From later = select.from();
    while (later instanceof Join next
        && next.left().has(right.range())
        && !next.kind().keepsRight()
        && !next.form().mergesKeys()) {
      later = next.left();
    }
    if (values == null
        || !keepsEachRow
        || !(later instanceof Join last && last.right().equals(right))
        || values.stream().anyMatch(value -> !canCopy(value, select))) {
      return null;
    }
    String purpose = target.purpose("LATERAL");
    List<Column> columns = right.range().columns().known();
    return new ColumnMapper(
            List.of(right.range()), purpose, ref -> values.get(columns.indexOf(ref.column())))
        .clauses(
            Trees.replace(StarsToColumns.expanding(select, right, purpose), join, join.left()));
  }

  private static @Nullable List<Expr> onlyRow(Query query) {
    if (query instanceof Query.Values values) {
      return values.rows().size() == 1 ? values.rows().get(0) : null;
    }
    return query instanceof Select select && select.from() == null && select.isBare()
        ? select.items().stream().map(item -> ((Item) item).expr()).toList()
        : null;
  }

  private static boolean canCopy(Expr value, Select into) {
    List<Expr> terms = Walks.find(value, unused -> true);
    return terms.size() <= MOST_COPIED
        && !Walks.wouldHide(into, value)
        && terms.stream()
            .noneMatch(
                term ->
                    term instanceof Expr.Subquery
                        || (term instanceof Expr.Call call
                            && (!call.isStable() || call.modifiers().over() != null)));
  }

  private static Select joined(Select select, Join join, TargetContext target, CteScope scope) {
    String purpose = target.purpose("LATERAL");
    Source right = (Source) join.right();
    Relation.Derived derived = (Relation.Derived) right.relation();
    List<ColumnRef> read = outerColumns(right);
    From askers = askers(join.left(), read);
    if (!read.stream().allMatch(ref -> askers.has(ref.range()) && ref.type().isSortable())
        || !outerColumns(askers).isEmpty()
        || join.kind().keepsRight()
        || join.hasUnplacedKeys()) {
      throw target.lacks("LATERAL", "move the correlation into ON", right.range().at());
    }
    if (!derived.columnNames().isEmpty()) {
      throw Stars.needsColumns(right.range(), purpose, right.range().at());
    }
    if (Walks.sources(Select.of(List.of(), askers)).size() > Limits.INPUTS) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          purpose + " would repeat more than " + Limits.INPUTS + " inputs; split the query",
          right.range().at());
    }
    target.requireStable(askers, scope, purpose);
    AskedValues asked = new AskedValues(askers, read, right.range(), target);
    List<Expr> on = new ArrayList<>(asked.matches(right.range()));
    Exprs.conjuncts(join.on()).stream()
        .filter(term -> !(term instanceof Expr.Literal always && "true".equals(always.value())))
        .forEach(on::add);
    Source answers =
        new Source(right.range(), new Relation.Derived(asked.answers(derived.query())));
    JoinType kind = join.kind() == JoinType.CROSS ? JoinType.INNER : join.kind();
    return Trees.replace(
        StarsToColumns.expanding(select, right, purpose),
        join,
        new Join(kind, join.left(), answers, Exprs.and(on), Join.Form.PLAIN, join.at()));
  }

  /**
   * The part of the left side that is read a second time. One input keeps a chain from doubling.
   */
  private static From askers(From left, List<ColumnRef> read) {
    boolean pads = left.hasJoin(join -> join.kind().keepsLeft() || join.kind().keepsRight());
    for (Source source : pads ? List.<Source>of() : left.sources()) {
      if (!source.isDependent() && read.stream().allMatch(ref -> source.has(ref.range()))) {
        return source;
      }
    }
    return left;
  }
}
