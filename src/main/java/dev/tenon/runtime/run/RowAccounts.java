package dev.tenon.runtime.run;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.ports.Counting;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.compiler.ports.Summary;
import dev.tenon.diagnostic.Span;
import dev.tenon.engine.ValueText;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What became of a run's rows, beyond the counts of its ports. */
final class RowAccounts {
  private static final int KEYS_NAMED = 3;

  private final PortSql queries;
  private final JoinSite site;
  private final @Nullable Pairing pairing;

  RowAccounts(PortSql queries) {
    this.queries = queries;
    this.site = CompiledJoin.of(queries.plan()).portSite();
    this.pairing = CompiledJoin.of(queries.plan()).pairing();
  }

  /** The input's rows that would be rejects too if the outer joins that match on it were inner. */
  long unmatched(Range input, long rejected) {
    From strict = droppingUnmatched(site.from(), input);
    if (strict.equals(site.from())) {
      return 0;
    }
    JoinSite inner =
        Objects.requireNonNull(JoinSite.outermost(site.plan(site.select().withFrom(strict))));
    return number(Counting.count(inner.rejects(input))) - rejected;
  }

  private static From droppingUnmatched(From from, Range input) {
    if (!(from instanceof Join join) || !from.has(input)) {
      return from;
    }
    boolean onLeft = join.left().has(input);
    JoinType kind = join.kind();
    if ((onLeft ? kind.keepsLeft() : kind.keepsRight())
        && Partners.inputs(join, onLeft ? join.left() : join.right()).contains(input)) {
      kind = kind.isAsof() ? JoinType.ASOF : JoinType.INNER;
    }
    return join.withKind(kind)
        .withSides(droppingUnmatched(join.left(), input), droppingUnmatched(join.right(), input));
  }

  /** The joined rows that are not in the result, nor in one of its groups. */
  long filtered() {
    Select select = site.select();
    boolean grouped = select.grouping() != null || select.distinct();
    boolean cut = !grouped && (select.qualify() != null || select.limit() != null);
    if (select.where() == null && !cut) {
      return 0;
    }
    Select left =
        cut
            ? Summary.resultRows(site, SqlType.BIGINT)
            : KeyCounts.total(site.from(), select.where(), SqlType.BIGINT);
    return number(KeyCounts.total(site.from(), null, SqlType.BIGINT)) - number(left);
  }

  /** A sentence for each join in which a key gave one row several partners. */
  List<String> multiplyingKeys() {
    List<String> notes = new ArrayList<>();
    for (Join step : Partners.steps(site.from())) {
      if (step.on() == null
          || step.kind().isFilter()
          || step.kind().isAsof()
          || KeyCounts.isLateral(step.right())
          || hasUniqueKeys(step)) {
        continue;
      }
      Partners keys =
          pairing == null
              ? Partners.matched(step, step.left())
              : Partners.ofLookup(step, step.left(), pairing.keys(step.left()), false);
      List<SortKey> order = new ArrayList<>(List.of(new SortKey(keys.partners(), true, false)));
      for (Expr key : keys.keyColumns()) {
        // A file's cells can always be ordered as they were written.
        Column column = Exprs.passedColumn(key);
        if (column != null && column.form() != null) {
          order.add(SortKey.of(Expr.Cast.of(key, SqlType.VARCHAR)));
        } else if (key.type().isSortable()) {
          order.add(SortKey.of(key));
        }
      }
      List<Expr> values = new ArrayList<>(List.of(keys.partners()));
      values.addAll(keys.keyColumns());
      Select most =
          Select.of(Counting.keyItems(values), keys.source())
              .withWhere(Counting.compare(keys.partners(), Operator.GT, 1))
              .withOrderBy(order)
              .withLimit(new Select.Limit(KEYS_NAMED + 1L, 0, Span.NONE));
      List<String> named =
          values.size() == 1 ? List.of() : rows(most).stream().map(RowAccounts::describe).toList();
      if (!named.isEmpty()) {
        notes.add(
            "rows of %s were multiplied, since %s has several for one key: %s%s"
                .formatted(
                    Partners.name(step, step.left()),
                    Partners.name(step, step.right()),
                    String.join(", ", named.subList(0, Math.min(named.size(), KEYS_NAMED))),
                    named.size() > KEYS_NAMED ? " and others" : ""));
      }
    }
    return notes;
  }

  /** A sentence for each pass of a lookup. */
  List<String> passes() {
    List<String> notes = new ArrayList<>();
    for (int i = 0; pairing != null && pairing.named() && i < pairing.passes().size(); i++) {
      long rows = number(pairing.matchedIn(i + 1, true));
      notes.add(
          String.format(
              Locale.ROOT,
              "%,d %s of %s matched by %s",
              rows,
              rows == 1 ? "row" : "rows",
              pairing.left().range(),
              pairing.passes().get(i).name()));
    }
    return notes;
  }

  /** This reads one input, where finding the keys of a chain's step reads every input before it. */
  private boolean hasUniqueKeys(Join step) {
    JoinTerms terms = JoinTerms.of(step);
    if (!(step.left() instanceof Join)
        || terms.keys().isEmpty()
        || !terms.keys().stream()
            .allMatch(key -> key.arg(0).type().kind() == key.arg(1).type().kind())) {
      return false;
    }
    KeyCounts counts =
        KeyCounts.of("counts", step.right(), terms.keys().stream().map(key -> key.arg(1)).toList());
    return number(Counting.totals(counts.source(), Counting.item(Counting.max(counts.rows()), "n")))
        <= 1;
  }

  private static String describe(List<@Nullable Object> row) {
    return row.stream()
        .skip(1)
        .map(
            value ->
                value == null
                    ? "NULL"
                    : '"' + StringUtils.abbreviate(ValueText.of(value), 40) + '"')
        .collect(Collectors.joining(" / ", "", " (" + row.get(0) + " partners)"));
  }

  private long number(Query query) {
    return ((Number) Objects.requireNonNull(rows(query).get(0).get(0))).longValue();
  }

  private List<List<@Nullable Object>> rows(Query query) {
    return queries.engine().query(queries.sql(site.plan(query))).rows();
  }
}
