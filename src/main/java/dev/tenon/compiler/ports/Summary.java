package dev.tenon.compiler.ports;

import static dev.tenon.compiler.ports.Counting.anyNull;
import static dev.tenon.compiler.ports.Counting.arithmetic;
import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.count;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.max;
import static dev.tenon.compiler.ports.Counting.sum;
import static dev.tenon.compiler.ports.Counting.totals;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.lookup.Rule;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code summary} port: where the rows of each input went. */
public final class Summary {
  private Summary() {}

  /**
   * One row for each input, in order: {@code input, rows_in, kept, rejected, null_keys,
   * most_partners, result_rows}. An UNNEST or LATERAL item has no rows of its own, and no row here.
   * Each pass of a lookup adds {@code matched_by_NAME}: the input's rows that it gave a partner.
   */
  public static Query of(JoinSite site, @Nullable Pairing pairing) {
    List<Source> all = site.from().sources();
    if (all.size() > Limits.SUMMARY_INPUTS) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "a summary covers at most %d inputs, and this join has %d; split it into steps"
              .formatted(Limits.SUMMARY_INPUTS, all.size()),
          all.get(Limits.SUMMARY_INPUTS).range().at());
    }
    List<Join> steps = Partners.steps(site.from());
    List<Query> rows = new ArrayList<>();
    for (Source input : all) {
      if (input == site.from() || !KeyCounts.isLateral(input)) {
        rows.add(row(site, steps, pairing, input, rows.size()));
      }
    }
    Source inputs = derived("inputs", Query.SetOperation.unionAll(rows));
    Source result = derived("joined", resultRows(site, SqlType.BIGINT));
    Expr rowsIn = column(inputs, "rows_in");
    Expr rejected = column(inputs, "rejected");
    List<SelectItem> items =
        new ArrayList<>(
            List.of(
                item(column(inputs, "input"), "input"),
                item(rowsIn, "rows_in"),
                item(arithmetic(Operator.MINUS, rowsIn, rejected), "kept"),
                item(rejected, "rejected"),
                item(column(inputs, "null_keys"), "null_keys"),
                item(column(inputs, "most_partners"), "most_partners"),
                item(column(result, "n"), "result_rows")));
    for (int i = 0; i < passes(pairing).size(); i++) {
      items.add(
          item(
              column(inputs, "pass" + i),
              "matched_by_" + passes(pairing).get(i).name().replace(' ', '_')));
    }
    return Select.of(items, cross(inputs, result))
        .withOrderBy(List.of(SortKey.of(column(inputs, "place"))));
  }

  private static Select row(
      JoinSite site, List<Join> steps, @Nullable Pairing pairing, Source input, int place) {
    List<Expr> keys = keysOf(input, steps, pairing);
    Expr nullKeys = keys.isEmpty() ? Exprs.integer(0) : sum(Exprs.flag(anyNull(keys)));
    Source all =
        derived("counted", totals(input, item(countRows(), "n"), item(nullKeys, "null_keys")));
    From from = all;
    Expr rejected = Exprs.integer(0);
    Expr mostPartners = Exprs.integer(0);
    if (!steps.isEmpty()) {
      Source rejects = derived("rejects", count(site.rejects(input.range())));
      Source partners = derived("partners", mostPartners(input, steps));
      from = cross(cross(all, rejects), partners);
      rejected = column(rejects, "n");
      mostPartners = column(partners, "n");
    }
    List<SelectItem> items =
        new ArrayList<>(
            List.of(
                item(Exprs.integer(place), "place"),
                item(Exprs.text(input.range().alias().text()), "input"),
                item(column(all, "n"), "rows_in"),
                item(rejected, "rejected"),
                item(column(all, "null_keys"), "null_keys"),
                item(mostPartners, "most_partners")));
    for (int i = 0; pairing != null && i < passes(pairing).size(); i++) {
      Source matched = derived("pass" + i, pairing.matchedIn(i + 1, place == 0));
      from = cross(from, matched);
      items.add(item(column(matched, "n"), "pass" + i));
    }
    return Select.of(items, from);
  }

  private static List<Rule> passes(@Nullable Pairing pairing) {
    return pairing == null || !pairing.named() ? List.of() : pairing.passes();
  }

  /** The input's values that any step matches on. */
  static List<Expr> keysOf(Source input, List<Join> steps, @Nullable Pairing pairing) {
    Set<Expr> keys = new LinkedHashSet<>();
    for (Join step : steps) {
      for (Expr key : pairing == null ? SplitCondition.keys(step, input) : pairing.keys(input)) {
        List<Expr> columns = SplitCondition.columns(key);
        List<Expr> own = columns.stream().filter(column -> isOf(input, column)).toList();
        keys.addAll(own.size() == columns.size() ? List.of(key) : own);
      }
    }
    return List.copyOf(keys);
  }

  private static boolean isOf(Source input, Expr column) {
    if (column instanceof Expr.LooseColumn loose && loose.owners().size() > 1) {
      throw Stars.needsColumns(input.range(), "Finding the input of " + loose.name(), loose.at());
    }
    return Walks.reads(column, input);
  }

  /** The most partners of one row, at any step that matches on the input. */
  private static Select mostPartners(Source input, List<Join> steps) {
    List<Select> atSteps = new ArrayList<>();
    for (Join step : steps) {
      for (From side : List.of(step.left(), step.right())) {
        if (side == input || Partners.inputs(step, side).contains(input.range())) {
          Partners partners = Partners.matched(step, side);
          atSteps.add(totals(partners.source(), item(max(partners.partners()), "n")));
        }
      }
    }
    if (atSteps.size() == 1) {
      return atSteps.get(0);
    }
    Source all = derived("steps", Query.SetOperation.unionAll(List.copyOf(atSteps)));
    return totals(all, item(max(column(all, "n")), "n"));
  }

  /**
   * One row with the column {@code n}: the number of rows in the result.
   *
   * @param countType BIGINT, or DOUBLE where the count may overflow that
   */
  public static Select resultRows(JoinSite site, SqlType countType) {
    Select select = site.select();
    if (givesEachRow(select)) {
      return KeyCounts.total(site.from(), select.where(), countType);
    }
    return totals(derived("result_rows", asSubquery(select)), item(countRows(), "n"));
  }

  /** Whether the select gives one row for each joined row that passes its WHERE. */
  public static boolean givesEachRow(Select select) {
    return !select.distinct()
        && select.grouping() == null
        && select.qualify() == null
        && select.limit() == null
        && select.items().stream().noneMatch(Summary::mayChangeRowCount);
  }

  /** A function that Tenon does not know may be an aggregate, or give several rows. */
  private static boolean mayChangeRowCount(SelectItem item) {
    return item instanceof SelectItem.Item single
        && Walks.any(
            single.expr(),
            part ->
                part instanceof Verbatim
                    || part instanceof Expr.Native
                    || (part instanceof Expr.Call call && !call.isKnown()));
  }

  /** The select with no order, and with no two columns of one name where its columns are known. */
  private static Select asSubquery(Select select) {
    Select unordered = select.withOrderBy(List.of());
    if (select.columns().isOpen()) {
      return unordered;
    }
    Rewriter byValue =
        new Rewriter() {
          @Override
          public Expr expr(Expr expr) {
            return expr instanceof Expr.OutputRef ref ? ref.expr() : expr;
          }
        };
    List<Expr> values =
        Stars.expand(select, "The summary").stream().map(SelectItem.Item::expr).toList();
    return byValue.clauses(unordered).withItems(keyItems(values));
  }

  private static From cross(From left, From right) {
    return Join.of(JoinType.CROSS, left, right, null);
  }
}
