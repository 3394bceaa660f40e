package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.sum;
import static dev.tenon.compiler.ports.Counting.totals;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.ports.Partners;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the pairs of columns on which two inputs are likely to be joined. */
public final class KeySuggestions {
  /** Rows of one input whose values are looked for in all of the other. */
  private static final long SAMPLE = 2000;

  private static final int MOST_MEASURED = 8;
  private static final int MOST_SUGGESTED = 5;

  private final Questions questions;
  private final Source left;
  private final Source right;

  /**
   * A column of each input.
   *
   * @param leftRate the share of all left rows that have a partner, from 0 to 1
   */
  public record Pair(String left, String right, double leftRate, double rightRate) {}

  private record Candidate(int left, int right) {}

  private record Scored(Pair pair, double score) {}

  private KeySuggestions(Questions questions) {
    List<Source> inputs = questions.site().from().sources();
    if (inputs.size() != 2) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "keys can be suggested only for two inputs");
    }
    this.questions = questions;
    this.left = inputs.get(0);
    this.right = inputs.get(1);
  }

  /** The likeliest pairs first. The plan is any join of two inputs; its condition is not used. */
  public static List<Pair> of(JoinPlan twoInputs, Engine engine) {
    return new KeySuggestions(new Questions(twoInputs, engine)).suggest();
  }

  private List<Pair> suggest() {
    if (keyColumns(left).isEmpty() || keyColumns(right).isEmpty()) {
      return List.of();
    }
    long leftRows = questions.rowsOf(left);
    long rightRows = questions.rowsOf(right);
    Map<Candidate, Double> promise =
        sharedValues(leftRows >= rightRows, Math.max(leftRows, rightRows));
    for (int l : keyColumns(left)) {
      for (int r : keyColumns(right)) {
        Candidate candidate = new Candidate(l, r);
        if (nameLikeness(candidate) > 0) {
          promise.merge(candidate, nameLikeness(candidate), Double::sum);
        }
      }
    }
    return promise.entrySet().stream()
        .sorted(Map.Entry.<Candidate, Double>comparingByValue().reversed())
        .limit(MOST_MEASURED)
        .flatMap(entry -> measure(entry.getKey(), leftRows, rightRows).stream())
        .sorted(Comparator.comparingDouble(Scored::score).reversed())
        .limit(MOST_SUGGESTED)
        .map(Scored::pair)
        .toList();
  }

  /** The places of the columns whose type a key could have. */
  private static List<Integer> keyColumns(Source input) {
    List<Column> columns = input.range().columns().known();
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < columns.size(); place++) {
      SqlType type = columns.get(place).type();
      if (type.isText()
          || type.isNumber()
          || type.isTemporal()
          || type.kind() == SqlType.Kind.UUID) {
        places.add(place);
      }
    }
    return places;
  }

  /** Scores every pair at once, by looking for a sample of the larger input in the smaller. */
  private Map<Candidate, Double> sharedValues(boolean sampleLeft, long largerRows) {
    Source lefts = derived("l", values(left, sampleLeft));
    Source rights = derived("r", values(right, !sampleLeft));
    Expr sameValue = Exprs.predicate(Operator.EQ, column(lefts, "v"), column(rights, "v"));
    List<Expr> pair = List.of(column(lefts, "place"), column(rights, "place"));
    List<SelectItem> items = keyItems(pair);
    items.add(item(countRows(), "shared"));
    items.add(item(sum(column(lefts, "n")), "left_rows"));
    items.add(item(sum(column(rights, "n")), "right_rows"));
    Select query =
        Select.of(items, Join.of(JoinType.INNER, lefts, rights, sameValue))
            .withGrouping(Select.Grouping.by(pair))
            .withOrderBy(pair.stream().map(SortKey::of).toList());
    Map<Candidate, Double> scores = new LinkedHashMap<>();
    for (List<@Nullable Object> row : questions.rows(query)) {
      double rate =
          (double) Questions.count(row.get(sampleLeft ? 3 : 4)) / Math.min(SAMPLE, largerRows);
      scores.put(
          new Candidate((int) Questions.count(row.get(0)), (int) Questions.count(row.get(1))),
          rate
              * uniqueness(
                  Questions.count(row.get(2)),
                  Questions.count(row.get(3)),
                  Questions.count(row.get(4))));
    }
    return scores;
  }

  /** Each column's place, its values as text, and how many rows have each. */
  private static Query values(Source input, boolean sample) {
    List<Query> columns = new ArrayList<>();
    for (int place : keyColumns(input)) {
      Expr text = Expr.Cast.of(input.range().ref(place), SqlType.VARCHAR);
      Select cells = Select.of(List.of(item(text, "v")), input);
      Source rows =
          derived(
              "cells", sample ? cells.withLimit(new Select.Limit(SAMPLE, 0, Span.NONE)) : cells);
      Expr value = column(rows, "v");
      columns.add(
          Select.of(
                  List.of(
                      item(Exprs.integer(place), "place"),
                      item(value, "v"),
                      item(countRows(), "n")),
                  rows)
              .withGrouping(Select.Grouping.by(List.of(value))));
    }
    return Query.SetOperation.unionAll(columns);
  }

  /** The true match rates, as the join itself would compare the two columns. */
  private Optional<Scored> measure(Candidate candidate, long leftRows, long rightRows) {
    List<@Nullable Object> counts;
    try {
      Expr on =
          Comparisons.compare(
              Operator.EQ,
              left.range().ref(candidate.left),
              right.range().ref(candidate.right),
              Span.NONE);
      Partners keys = Partners.matched(Join.of(JoinType.INNER, left, right, on), left);
      counts =
          questions
              .rows(
                  totals(
                      keys.source(),
                      item(countRows(), "shared"),
                      item(sum(keys.rows()), "left_rows"),
                      item(sum(keys.partners()), "right_rows")))
              .get(0);
    } catch (TenonException e) {
      if (e.code() == ErrorCode.TYPE_MISMATCH || e.code() == ErrorCode.AMBIGUOUS_DATA) {
        return Optional.empty();
      }
      throw e;
    }
    long shared = Questions.count(counts.get(0));
    if (shared == 0) {
      return Optional.empty();
    }
    long leftMatched = Questions.count(counts.get(1));
    long rightMatched = Math.min(rightRows, Questions.count(counts.get(2)));
    Pair pair =
        new Pair(
            name(left, candidate.left),
            name(right, candidate.right),
            (double) leftMatched / leftRows,
            (double) rightMatched / rightRows);
    double rate = (pair.leftRate + pair.rightRate) / 2;
    return Optional.of(
        new Scored(
            pair,
            rate
                * uniqueness(shared, leftMatched, rightMatched)
                * (1 + 2 * nameLikeness(candidate))));
  }

  /** 1 where each shared value is in just one row of some side, as a key's is. */
  private static double uniqueness(long sharedValues, long leftRows, long rightRows) {
    return (double) sharedValues / Math.min(leftRows, rightRows);
  }

  /** From 0 to 1. Two columns both called id are less alike than customer_id and customers' id. */
  private double nameLikeness(Candidate candidate) {
    String one = letters(name(left, candidate.left));
    String other = letters(name(right, candidate.right));
    if (one.equals(other)) {
      return one.equals("id") ? 0.25 : 1;
    }
    if (refersTo(one, right, other) || refersTo(other, left, one)) {
      return 1;
    }
    return 0;
  }

  private static boolean refersTo(String column, Source table, String key) {
    return !key.isEmpty()
        && column.endsWith(key)
        && letters(table.range().table())
            .contains(column.substring(0, column.length() - key.length()));
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private static String name(Source input, int place) {
    return input.range().columns().names().get(place);
  }
}
