package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why one row is on a reject port.
 *
 * @param findings the changes to the condition that would give this row a partner
 */
public record Rejection(String reason, List<Finding> findings) {
  private static final Name ONE_ROW = Name.plain("tenon_rejected_row");

  /**
   * Follows the row through the join, to the step that loses it.
   *
   * @param row as the engine gave it on that input's reject port; it is put in a temporary table
   */
  public static Rejection of(
      JoinPlan plan, Engine engine, String alias, List<@Nullable Object> row) {
    return StoredPairs.with(
        plan, engine, paired -> of(new Questions(paired, engine), engine, alias, row));
  }

  private static Rejection of(
      Questions questions, Engine engine, String alias, List<@Nullable Object> row) {
    From from = questions.site().from();
    if (from.hasJoin(join -> join.form().byPosition())) {
      return because("The join is by position, so only the row's number decides its fate");
    }
    Source input =
        from.sources().stream()
            .filter(source -> source.range().alias().matches(Name.of(alias)))
            .findFirst()
            .orElseThrow(() -> new TenonException(ErrorCode.UNKNOWN_INPUT, "no input " + alias));
    List<Column> written = new ArrayList<>();
    for (Column column : input.range().columns().known()) {
      written.add(column.form() == null ? column : new Column(column.name(), SqlType.VARCHAR));
    }
    engine.createTemporaryTable(ONE_ROW, Columns.of(written), List.of(row).iterator());
    Source wanted =
        new Source(
            new Range(ONE_ROW, Columns.of(written)), new Relation.TableRef(List.of(ONE_ROW)));
    return follow(questions, narrowed(questions, input, wanted));
  }

  /**
   * The input with just one row, which agrees with the wanted one in every column that a condition
   * reads and so shares its fate. It must be the input's own: a file's row has more than its cells.
   */
  private static Source narrowed(Questions questions, Source input, Source wanted) {
    Pairing pairing = questions.pairing();
    Expr conditions =
        pairing != null
            ? pairing.anyPass()
            : Exprs.and(
                Partners.steps(questions.site().from()).stream()
                    .flatMap(step -> Stream.ofNullable(step.on()))
                    .toList());
    Range range = input.range();
    Set<Name> read =
        SplitCondition.columns(conditions).stream()
            .flatMap(
                each ->
                    each instanceof Expr.ColumnRef ref && ref.range().equals(range)
                        ? Stream.of(ref.column().name())
                        : Stream.empty())
            .collect(Collectors.toSet());
    Range all =
        new Range(range.alias(), range.columns(), range.table(), range.hidden(), range.at());
    List<Expr> same = new ArrayList<>();
    List<Column> columns = range.columns().known();
    for (int place = 0; place < columns.size(); place++) {
      if (read.contains(columns.get(place).name())) {
        same.add(Exprs.predicate(Operator.SAME_VALUE, all.ref(place), wanted.range().ref(place)));
      }
    }
    Join alike = Join.of(JoinType.SEMI, new Source(all, input.relation()), wanted, Exprs.and(same));
    Select one =
        Select.of(new ArrayList<>(Stars.known(SelectItem.Star.of(all), null)), alike)
            // A rewrite may read this twice, and refuses a LIMIT that has no order.
            .withOrderBy(
                columns.stream()
                    .filter(column -> column.type().isSortable())
                    .map(all::ref)
                    .map(SortKey::of)
                    .toList())
            .withLimit(new Select.Limit(1L, 0, Span.NONE));
    return new Source(range, new Relation.Derived(one));
  }

  private static Rejection follow(Questions questions, Source row) {
    List<Join> steps = Partners.steps(questions.site().from());
    Pairing pairing = questions.pairing();
    From side = row;
    for (int number = 1; number <= steps.size(); number++) {
      Join step = steps.get(number - 1);
      if (!step.has(row.range())) {
        continue;
      }
      boolean isLeft = step.left().has(row.range());
      boolean isKept = isLeft ? step.kind().keepsLeft() : step.kind().keepsRight();
      Join pairs =
          Join.of(
              JoinType.INNER,
              isLeft ? side : step.left(),
              isLeft ? step.right() : side,
              pairing != null
                  ? pairing.anyPass()
                  : Objects.requireNonNullElse(step.on(), Exprs.TRUE));
      SideCounts counts = SideCounts.of(questions, pairs, side);
      boolean needsNoPartner = isLeft && step.kind() == JoinType.ANTI;
      if (needsNoPartner && counts.withoutPartner() == 0) {
        return because(
            "It has a partner in %s, and an anti join keeps only the rows that have none"
                .formatted(counts.otherLabel()));
      }
      if (!needsNoPartner && !isKept && counts.matched().rows() == 0) {
        return unmatched(questions, number, counts);
      }
      if (step.kind().isFilter() && !isLeft) {
        break;
      }
      JoinType keeping = isLeft ? JoinType.LEFT : JoinType.RIGHT;
      side =
          isKept ? pairs.withKind(keeping) : needsNoPartner ? pairs.withKind(JoinType.ANTI) : pairs;
    }
    return because("It meets the condition, but other rows were chosen before it");
  }

  private static Rejection unmatched(Questions questions, int step, SideCounts side) {
    List<Example> examples = side.unmatched().plus(side.nullKeys()).examples();
    String key =
        examples.isEmpty() || examples.get(0).key().isEmpty()
            ? ""
            : " for the key " + Example.quoted(examples.get(0).key());
    String reason = "%s has no partner%s".formatted(side.otherLabel(), key);
    Pairing pairing = questions.pairing();
    if (pairing != null && (side.unmatched().rows() > 0 || pairing.named())) {
      return new Rejection(reason, LookupMisses.of(questions, pairing, side));
    }
    if (side.unmatched().rows() == 0) {
      return because(reason + ", since NULL matches nothing");
    }
    List<Finding> findings = new ArrayList<>(NearMisses.of(questions, step, side));
    findings.addAll(
        CloseMisses.suggestions(questions, step, side, Exprs.conjuncts(side.join().on())));
    MatchTerms.of(questions, step, side).worst().ifPresent(findings::add);
    return new Rejection(reason, List.copyOf(findings));
  }

  private static Rejection because(String reason) {
    return new Rejection(reason, List.of());
  }
}
