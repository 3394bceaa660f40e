package dev.tenon.compiler.lower.queries;

import static dev.tenon.compiler.function.TableFunction.OUTER_UNNEST_AS_JSON;
import static dev.tenon.compiler.function.TableFunction.UNNEST_AS_JSON;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.TableFunction;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.Trees;
import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.spec.JoinType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Unnests an array on a target whose arrays hold JSON. Its function passes over NULL elements, so
 * the array has to be one that holds none.
 *
 * <pre>
 * SELECT tag FROM t, UNNEST(SPLIT(t.tags, ',')) AS tag
 * SELECT CAST(tag.value AS VARCHAR) AS tag FROM t, TABLE(FLATTEN(SPLIT(t.tags, ','))) AS tag
 * </pre>
 */
final class UnnestAsJson {
  private UnnestAsJson() {}

  /** The select with that function for the source; null if it would not give the same rows. */
  static @Nullable Select apply(
      Select written, Source source, Relation.Unnest unnest, TargetContext target) {
    From from = Objects.requireNonNull(written.from());
    Join join = Trees.first(from, each -> each.right().equals(source));
    boolean outer =
        join != null
            && join.kind() == JoinType.LEFT
            && Exprs.TRUE.equals(Sameness.key(Objects.requireNonNullElse(join.on(), Exprs.FALSE)));
    boolean plain = join == null || join.kind() == JoinType.CROSS;
    // The engine cannot flatten a value of the query around this one.
    if (!(plain || outer)
        || !holdsNoNull(unnest.array(), from, target)
        || !LateralToJoin.outerColumns(from).isEmpty()) {
      return null;
    }
    String purpose = target.purpose("UNNEST");
    SqlType type = source.range().columns().known().get(0).type();
    if (type.isUnknown()) {
      throw PlanErrors.needsType(unnest.array(), purpose, "");
    }
    Range rows =
        new Range(
            source.range().alias(),
            Columns.of(
                List.of(
                    new Column(TableFunction.VALUE, type),
                    new Column(TableFunction.INDEX, SqlType.BIGINT))));
    Expr element =
        type.isSortable()
            ? NestedFunction.JSON_AS_TYPE.call(rows.ref(0)).withType(type)
            : rows.ref(0);
    Expr position = Constants.plus(rows.ref(1), unnest.fromZero() ? 0 : 1);
    Call call = (outer ? OUTER_UNNEST_AS_JSON : UNNEST_AS_JSON).call(unnest.array());
    Source flattened = new Source(rows, new Relation.TableCall(call, false, List.of()));
    Select select = StarsToColumns.expanding(written, source, purpose);
    select =
        join == null
            ? Trees.replace(select, source, flattened)
            : Trees.replace(select, join, Join.of(JoinType.CROSS, join.left(), flattened, null));
    return new ColumnMapper(
            List.of(source.range()),
            purpose,
            ref -> ref.column().name().equals(unnest.position()) ? position : element)
        .clauses(select);
  }

  private static boolean holdsNoNull(Expr array, From from, TargetContext target) {
    if (array instanceof Call call) {
      return call.is(TextFunction.SPLIT)
          || call.is(TextFunction.SPLIT_AT_MATCHES)
          || (call.is(NestedFunction.ARRAY) && call.args().stream().allMatch(Constants::isValue))
          || (call.is(NestedFunction.PATH) && holdsNoNull(call.arg(0), from, target));
    }
    // Where arrays are tables, one with a NULL cannot be stored.
    DialectModel home = target.plan().home();
    return home != null
        && home.has(JoinFeature.VALUE_TABLES)
        && array instanceof ColumnRef ref
        && from.sources().stream()
            .anyMatch(
                source ->
                    source.has(ref.range())
                        && (source.relation() instanceof Relation.TableRef
                            || source.relation() instanceof Relation.DbtRef));
  }
}
