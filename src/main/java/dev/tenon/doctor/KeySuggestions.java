package dev.tenon.doctor;

import static dev.tenon.compiler.ports.Counting.column;
import static dev.tenon.compiler.ports.Counting.countRows;
import static dev.tenon.compiler.ports.Counting.derived;
import static dev.tenon.compiler.ports.Counting.item;
import static dev.tenon.compiler.ports.Counting.keyItems;
import static dev.tenon.compiler.ports.Counting.sum;
import static dev.tenon.compiler.ports.Counting.totals;

import com.google.common.collect.Lists;
import dev.tenon.JoinPlan;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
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
import dev.tenon.compiler.specbind.MatchRows;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match.Ignore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the pairs of columns on which two inputs are likely to be joined. */
public final class KeySuggestions {
  /** Comparing every column with every other grows with the square of their number. */
  private static final int MOST_COMPARED = 64;

  private static final int MOST_MEASURED = 8;
  private static final int MOST_SUGGESTED = 5;
  private static final Set<Ignore> LOOSEST = EnumSet.allOf(Ignore.class);
  private static final List<Set<Ignore>> LOOSER =
      List.of(EnumSet.of(Ignore.CASE), EnumSet.of(Ignore.BLANKS), LOOSEST);

  private final Questions questions;
  private final Source left;
  private final Source right;
  private final List<PossibleKey> leftKeys;
  private final List<PossibleKey> rightKeys;
  private final long leftRows;
  private final long rightRows;

  /**
   * A column or a nested path of each input, as a match row names them.
   *
   * @param ignore what the match row must overlook to reach these rates
   * @param leftRate the share of all left rows that have a partner, from 0 to 1
   */
  public record Pair(
      String left, String right, Set<Ignore> ignore, double leftRate, double rightRate) {}

  private record Candidate(PossibleKey left, PossibleKey right) {}

  /** How many values two keys share, and how many rows of each side have one of them. */
  private record Overlap(long values, long leftRows, long rightRows) {
    static Overlap of(List<@Nullable Object> counts) {
      return new Overlap(
          Questions.count(counts.get(0)),
          Questions.count(counts.get(1)),
          Questions.count(counts.get(2)));
    }
  }

  private record Measured(Candidate candidate, Set<Ignore> ignore, Overlap overlap) {}

  private KeySuggestions(Questions questions) {
    List<Source> inputs = questions.site().from().sources();
    if (inputs.size() != 2) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "keys can be suggested only for two inputs");
    }
    this.questions = questions;
    this.left = inputs.get(0);
    this.right = inputs.get(1);
    this.leftKeys = PossibleKey.all(left.range());
    this.rightKeys = PossibleKey.all(right.range());
    this.leftRows = questions.rowsOf(left);
    this.rightRows = questions.rowsOf(right);
  }

  /** The likeliest pairs first. The plan is any join of two inputs; its condition is not used. */
  public static List<Pair> of(JoinPlan twoInputs, Engine engine) {
    return new KeySuggestions(new Questions(twoInputs, engine)).suggest();
  }

  private List<Pair> suggest() {
    if (leftKeys.isEmpty() || rightKeys.isEmpty()) {
      return List.of();
    }
    Map<Candidate, Double> promise =
        sharedValues(mostVaried(left, leftKeys), mostVaried(right, rightKeys));
    for (PossibleKey one : leftKeys) {
      for (PossibleKey other : rightKeys) {
        // Keys that are named alike may be equal as numbers or dates, and not as text.
        if (one.likeness(other) > 0) {
          promise.merge(new Candidate(one, other), one.likeness(other), Double::sum);
        }
      }
    }
    List<Measured> measured =
        promise.entrySet().stream()
            .sorted(Map.Entry.<Candidate, Double>comparingByValue().reversed())
            .limit(MOST_MEASURED)
            .flatMap(entry -> measure(entry.getKey()).stream())
            .toList();
    return measured.stream()
        .sorted(Comparator.comparingDouble((Measured each) -> score(each, measured)).reversed())
        .limit(MOST_SUGGESTED)
        .map(this::pair)
        .toList();
  }

  /** Of a wide input's keys, those with the most distinct values. */
  private List<PossibleKey> mostVaried(Source input, List<PossibleKey> keys) {
    if (keys.size() <= MOST_COMPARED) {
      return keys;
    }
    Map<PossibleKey, Long> distinct = new LinkedHashMap<>();
    for (List<PossibleKey> some : Lists.partition(keys, MOST_COMPARED)) {
      var once = new Expr.Modifiers(true, null, List.of(), false, false, null);
      List<Expr> counts =
          some.stream()
              .<Expr>map(
                  key ->
                      AggregateFunction.COUNT
                          .call(Expr.Cast.of(key.value(), SqlType.VARCHAR))
                          .withModifiers(once))
              .toList();
      List<@Nullable Object> row =
          questions
              .rows(Select.of(keyItems(counts), input).withGrouping(Select.Grouping.ALL_ROWS))
              .get(0);
      for (int i = 0; i < some.size(); i++) {
        distinct.put(some.get(i), Questions.count(row.get(i)));
      }
    }
    return distinct.entrySet().stream()
        .sorted(Map.Entry.<PossibleKey, Long>comparingByValue().reversed())
        .limit(MOST_COMPARED)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Scores every pair at once, by all of their values as text. */
  private Map<Candidate, Double> sharedValues(
      List<PossibleKey> leftKeys, List<PossibleKey> rightKeys) {
    Source lefts = derived("l", values(left, leftKeys));
    Source rights = derived("r", values(right, rightKeys));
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
      scores.put(
          new Candidate(
              leftKeys.get((int) Questions.count(row.get(0))),
              rightKeys.get((int) Questions.count(row.get(1)))),
          strength(Overlap.of(row.subList(2, row.size()))));
    }
    return scores;
  }

  /** Each key's place, its values as text without case or blanks, and how many rows have each. */
  private static Query values(Source input, List<PossibleKey> keys) {
    List<Query> columns = new ArrayList<>();
    for (PossibleKey key : keys) {
      Expr text = Expr.Cast.of(key.value(), SqlType.VARCHAR);
      Expr loose = key.value().type().isText() ? MatchRows.ignoring(text, LOOSEST) : text;
      Source cells = derived("cells", Select.of(List.of(item(loose, "v")), input));
      Expr value = column(cells, "v");
      Expr place = Exprs.integer(columns.size());
      columns.add(
          Select.of(List.of(item(place, "place"), item(value, "v"), item(countRows(), "n")), cells)
              .withGrouping(Select.Grouping.by(List.of(value))));
    }
    return Query.SetOperation.unionAll(columns);
  }

  /** An exact match is kept unless overlooking something more than doubles the rows that match. */
  private Optional<Measured> measure(Candidate candidate) {
    Measured best = measure(candidate, Set.of());
    long toBeat = 2 * best.overlap.leftRows;
    boolean hasText =
        candidate.left.value().type().isText() || candidate.right.value().type().isText();
    for (Set<Ignore> ignore : hasText && toBeat < leftRows ? LOOSER : List.<Set<Ignore>>of()) {
      Measured looser = measure(candidate, ignore);
      if (looser.overlap.leftRows > Math.max(toBeat, best.overlap.leftRows)) {
        best = looser;
      }
    }
    return best.overlap.values == 0 ? Optional.empty() : Optional.of(best);
  }

  /** The true overlap, as the join itself would compare the two keys. */
  private Measured measure(Candidate candidate, Set<Ignore> ignore) {
    try {
      Expr on =
          Comparisons.compare(
              Operator.EQ,
              MatchRows.ignoring(candidate.left.value(), ignore),
              MatchRows.ignoring(candidate.right.value(), ignore),
              Span.NONE);
      Partners keys = Partners.matched(Join.of(JoinType.INNER, left, right, on), left);
      Select counts =
          totals(
              keys.source(),
              item(countRows(), "shared"),
              item(sum(keys.rows()), "left_rows"),
              item(sum(keys.partners()), "right_rows"));
      return new Measured(candidate, ignore, Overlap.of(questions.rows(counts).get(0)));
    } catch (TenonException e) {
      if (e.code() == ErrorCode.TYPE_MISMATCH || e.code() == ErrorCode.AMBIGUOUS_DATA) {
        return new Measured(candidate, ignore, new Overlap(0, 0, 0));
      }
      throw e;
    }
  }

  private Pair pair(Measured measured) {
    return new Pair(
        measured.candidate.left.name(),
        measured.candidate.right.name(),
        measured.ignore,
        (double) measured.overlap.leftRows / leftRows,
        Math.min(1, (double) measured.overlap.rightRows / rightRows));
  }

  /** From 0 to 1: most where all rows match, and each value is in just one row of some side. */
  private double strength(Overlap overlap) {
    double rate =
        ((double) overlap.leftRows / leftRows + Math.min(1, (double) overlap.rightRows / rightRows))
            / 2;
    return rate * overlap.values / Math.min(overlap.leftRows, overlap.rightRows);
  }

  /** Two columns that each number their own rows meet by chance, as a foreign key shows. */
  private double score(Measured measured, List<Measured> all) {
    Candidate keys = measured.candidate;
    boolean byChance =
        keys.left.isOwnId()
            && keys.right.isOwnId()
            && all.stream()
                .map(Measured::candidate)
                .anyMatch(each -> each.left.refersTo(each.right) || each.right.refersTo(each.left));
    return byChance ? 0 : strength(measured.overlap) * (1 + 2 * keys.left.likeness(keys.right));
  }
}
