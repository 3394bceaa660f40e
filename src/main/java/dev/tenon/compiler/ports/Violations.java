package dev.tenon.compiler.ports;

import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.compare;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.firstColumns;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;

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
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Expect;
import dev.tenon.spec.Expect.Relationship;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code violations} port: the keys that break a spec's {@code expect}. */
public final class Violations {
  private final JoinSite site;
  private final List<Join> steps;
  private final @Nullable Pairing pairing;
  private final List<Check> checks = new ArrayList<>();

  /**
   * One thing that is expected of one input.
   *
   * @param offenders has the keys, then {@code found} and {@code check_id}
   */
  private record Check(
      String expectation, String input, long allowed, List<Expr> keys, Source offenders) {}

  private Violations(JoinSite site, @Nullable Pairing pairing) {
    this.pairing = pairing;
    this.site = site;
    this.steps = Partners.steps(site.from());
  }

  /**
   * One row for each offending key: {@code expectation}, {@code input}, a column for each key, then
   * {@code found} and {@code allowed}. Those two count the partners of one row, the rejected rows
   * with that key, or the rows of the result.
   */
  public static Query of(JoinSite site, Expect expect, @Nullable Pairing pairing) {
    Violations violations = new Violations(site, pairing);
    if (expect.relationship() != null) {
      violations.checkRelationship(expect.relationship());
    }
    expect.noRejects().forEach(violations::checkNoRejects);
    if (expect.maxRows() != null) {
      Source result = derived("joined", Summary.resultRows(site, SqlType.BIGINT));
      violations.add("max_rows", "out", List.of(), result, column(result, "n"), expect.maxRows());
    }
    return violations.query();
  }

  private void checkRelationship(Relationship relationship) {
    String name = relationship.name().toLowerCase(Locale.ROOT).replace('_', '-');
    boolean oneToOne = relationship == Relationship.ONE_TO_ONE;
    for (Join step : steps) {
      if (oneToOne || relationship == Relationship.MANY_TO_ONE) {
        checkOnePartner(name, step, step.left());
      }
      if ((oneToOne || relationship == Relationship.ONE_TO_MANY)
          && !KeyCounts.isLateral(step.right())) {
        checkOnePartner(name, step, step.right());
      }
    }
  }

  private void checkOnePartner(String relationship, Join step, From side) {
    Partners partners =
        pairing == null
            ? Partners.matched(step, side)
            : Partners.ofLookup(step, side, pairing.keys(side), false);
    add(
        relationship,
        Partners.name(step, side),
        partners.keys(),
        partners.source(),
        partners.partners(),
        1);
  }

  private void checkNoRejects(String alias) {
    List<Source> inputs = site.from().sources();
    List<String> aliases = inputs.stream().map(input -> input.range().toString()).toList();
    Source input =
        inputs.stream()
            .filter(source -> source.range().alias().matches(Name.of(alias)))
            .findFirst()
            .orElseThrow(
                () ->
                    new TenonException(
                        ErrorCode.UNKNOWN_INPUT,
                        "no_rejects names no input "
                            + alias
                            + Suggestions.forName(alias, aliases)));
    if (!steps.isEmpty()) {
      List<Expr> keys = Summary.keysOf(input, steps, pairing);
      KeyCounts rejects = KeyCounts.ofRows("rejects", site.rejects(input.range()), keys);
      add("no_rejects", input.range().toString(), keys, rejects.source(), rejects.rows(), 0);
    }
  }

  private void add(
      String expectation, String input, List<Expr> keys, Source counts, Expr found, long allowed) {
    int id = checks.size() + 1;
    List<SelectItem> items = keyItems(firstColumns(counts, keys.size()));
    items.add(item(found, "found"));
    items.add(item(Exprs.integer(id), "check_id"));
    Select offenders = Select.of(items, counts).withWhere(compare(found, Operator.GT, allowed));
    checks.add(new Check(expectation, input, allowed, keys, derived("check" + id, offenders)));
  }

  /**
   * Each check's offenders are joined to a list of the checks. A UNION would need a type for the
   * NULL under every other check's keys, and there may be no schema to give one.
   */
  private Query query() {
    Source list = derived("checks", checkList());
    From from = list;
    Map<Expr, Expr> keyColumns = new LinkedHashMap<>();
    List<Expr> counts = new ArrayList<>();
    for (Check check : checks) {
      Source offenders = check.offenders;
      Expr sameCheck =
          Exprs.predicate(Operator.EQ, column(list, "check_id"), column(offenders, "check_id"));
      from = Join.of(JoinType.LEFT, from, offenders, sameCheck);
      for (int place = 0; place < check.keys.size(); place++) {
        keyColumns.merge(check.keys.get(place), offenders.range().ref(place), Exprs::mergedKey);
      }
      counts.add(column(offenders, "found"));
    }
    Expr found =
        switch (counts.size()) {
          case 0 -> Exprs.nullOf(SqlType.BIGINT);
          case 1 -> counts.get(0);
          default -> Exprs.coalesce(counts.toArray(Expr[]::new));
        };
    List<SelectItem> items = new ArrayList<>();
    items.add(item(column(list, "expectation"), "expectation"));
    items.add(item(column(list, "input"), "input"));
    Set<String> taken = new HashSet<>();
    keyColumns.forEach((key, value) -> items.add(item(value, keyName(key, taken))));
    items.add(item(found, "found"));
    items.add(item(column(list, "allowed"), "allowed"));
    return Select.of(items, from).withWhere(Exprs.predicate(Operator.IS_NOT_NULL, found));
  }

  private Query checkList() {
    List<List<Expr>> rows = new ArrayList<>();
    for (Check check : checks) {
      rows.add(
          List.of(
              Exprs.integer(rows.size() + 1L),
              Exprs.text(check.expectation),
              Exprs.text(check.input),
              Exprs.integer(check.allowed)));
    }
    Columns columns =
        Columns.of(
            List.of(
                Column.of("check_id", SqlType.INTEGER),
                Column.of("expectation", SqlType.VARCHAR),
                Column.of("input", SqlType.VARCHAR),
                Column.of("allowed", SqlType.BIGINT)));
    return new Query.Values(rows, columns, Span.NONE);
  }

  /** {@code ALIAS_COLUMN} for a key that reads one column. */
  private static String keyName(Expr key, Set<String> taken) {
    List<Expr> columns = SplitCondition.columns(key);
    String base =
        columns.size() == 1 && columns.get(0) instanceof Expr.ColumnRef ref
            ? ref.range().alias() + "_" + ref.column().name()
            : "join_key";
    String name = base;
    for (int number = 2; !taken.add(Name.plain(name).key()); number++) {
      name = base + "_" + number;
    }
    return name;
  }
}
