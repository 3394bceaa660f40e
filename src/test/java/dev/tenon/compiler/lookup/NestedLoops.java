package dev.tenon.compiler.lookup;

import dev.tenon.Port;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Output;
import dev.tenon.spec.Pass;
import dev.tenon.spec.Take;
import dev.tenon.spec.Tolerance;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** A seeded lookup over two small ledgers, and its pairs as the manual defines them. */
final class NestedLoops {
  private static final List<Input.Declared> COLUMNS =
      List.of(
          new Input.Declared("seq", "INTEGER"),
          new Input.Declared("k", "INTEGER"),
          new Input.Declared("amount", "DECIMAL(9,2)"),
          new Input.Declared("booked", "DATE"),
          new Input.Declared("payer", "VARCHAR(9)"));

  private record Pair(int left, int right, List<BigDecimal> distances, String pass) {}

  private final Random random;
  private final List<List<String>> left;
  private final List<List<String>> right;
  private final List<Pass> passes = new ArrayList<>();
  private final JoinType type;

  NestedLoops(long seed) {
    random = new Random(seed * 7919);
    left = ledger();
    right = ledger();
    type = JoinType.values()[random.nextInt(6)];
    for (int count = one(1, 1, 2, 3); passes.size() < count; ) {
      Set<String> used = new HashSet<>();
      List<Match> rows =
          Stream.generate(this::match)
              .limit(one(1, 2, 2))
              .filter(row -> used.add(row.left()))
              .toList();
      Pass pass = new Pass("p" + passes.size(), rows, Take.ALL, random.nextInt(3) == 0);
      passes.add(
          pass.once()
              ? pass
              : pass.withTake(
                  Take.values()[
                      random.nextInt(rows.stream().anyMatch(Match::hasDistance) ? 4 : 3)]));
    }
  }

  @SafeVarargs
  private <T> T one(T... values) {
    return values[random.nextInt(values.length)];
  }

  /** Its last two rows are identical. */
  private List<List<String>> ledger() {
    List<List<String>> rows = new ArrayList<>();
    for (int seq = 1; seq < 9; seq++) {
      rows.add(
          Arrays.asList(
              "" + seq,
              one("1", "1", "2", null),
              one("1.00", "1.10", "1.20", "0.90", "0.00", "-1.10", null),
              one("2024-02-28", "2024-02-29", "2024-03-01", "2024-03-04", null),
              one("marie", "Marie", "marié", "mari", "", "bob", null)));
    }
    rows.add(rows.get(rows.size() - 1));
    return rows;
  }

  private Match match() {
    return one(
        Match.of("k", "k"),
        Match.of("k", "k"),
        Match.of("payer", "payer"),
        Match.of("k", Match.Op.NULL_SAFE_EQ, "k"),
        Match.of("booked", one(Match.Op.GE, Match.Op.LT), "booked"),
        Match.of("amount", "amount").within(Tolerance.parse(one("0", "0.1", "0.2", "10%", "200%"))),
        Match.of("booked", "booked").within(Tolerance.parse(one("1 day", "3 days", "47 hours"))),
        Match.of("payer", "payer").similar(new BigDecimal(one("0", "0.6", "0.8", "1"))));
  }

  JoinSpec spec() {
    JoinSpec.Builder spec = JoinSpec.builder().type(type);
    for (List<List<String>> rows : List.of(left, right)) {
      spec.input(Input.rows(COLUMNS, rows).withOrderBy(List.of(Input.Order.by("seq"))));
    }
    if (passes.size() > 1) {
      passes.forEach(spec::pass);
    } else {
      passes.get(0).match().forEach(spec::match);
      (passes.get(0).once() ? spec.once() : spec).take(passes.get(0).take());
    }
    return (type.isFilter()
            ? spec.output("in0.seq")
            : spec.output("in0.seq").output(Output.of("in1.seq").as("other")))
        .build();
  }

  /** The port's rows: {@code seq} of each input, then the pass if there are several. */
  List<String> rows(Port port) {
    List<Pair> pairs = pairs();
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      int row = i;
      List<Pair> own = pairs.stream().filter(pair -> pair.left == row).toList();
      boolean kept = type == JoinType.ANTI ? own.isEmpty() : !own.isEmpty() || type.keepsLeft();
      boolean rightIsLone = pairs.stream().noneMatch(pair -> pair.right == row);
      if (port.equals(Port.OUT0) && !kept) {
        rows.add(left.get(i).get(0));
      } else if (port.equals(Port.OUT2) && rightIsLone && !type.keepsRight()) {
        rows.add(right.get(i).get(0));
      } else if (port.isResult()) {
        if (kept && (own.isEmpty() || type.isFilter())) {
          rows.add(line(left.get(i).get(0), null, own.isEmpty() ? null : own.get(0).pass));
        } else if (kept) {
          own.forEach(
              pair ->
                  rows.add(line(left.get(row).get(0), right.get(pair.right).get(0), pair.pass)));
        }
        if (rightIsLone && type.keepsRight()) {
          rows.add(line(null, right.get(i).get(0), null));
        }
      }
    }
    return rows;
  }

  private String line(String first, String second, String pass) {
    return first + (type.isFilter() ? "" : "|" + second) + (passes.size() > 1 ? "|" + pass : "");
  }

  private List<Pair> pairs() {
    List<Pair> taken = new ArrayList<>();
    for (Pass pass : passes) {
      List<Pair> earlier = List.copyOf(taken);
      List<Pair> candidates = candidates(pass);
      if (pass.take() == Take.LAST) {
        Collections.reverse(candidates);
      } else if (pass.take() != Take.FIRST) {
        candidates.sort(
            (a, b) ->
                Arrays.compare(
                    a.distances.toArray(BigDecimal[]::new),
                    b.distances.toArray(BigDecimal[]::new)));
      }
      for (Pair pair : candidates) {
        List<Pair> blocking = pass.once() || pass.take() != Take.ALL ? taken : earlier;
        if (blocking.stream()
            .noneMatch(
                other -> other.left == pair.left || (pass.once() && other.right == pair.right))) {
          taken.add(pair);
        }
      }
    }
    return taken;
  }

  private List<Pair> candidates(Pass pass) {
    List<Pair> found = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; j < right.size(); j++) {
        List<BigDecimal> distances = new ArrayList<>();
        for (Match row : pass.match()) {
          int column = COLUMNS.stream().map(Input.Declared::name).toList().indexOf(row.left());
          distances.add(distance(row, left.get(i).get(column), right.get(j).get(column)));
        }
        if (!distances.contains(null)) {
          found.add(new Pair(i, j, distances, pass.name()));
        }
      }
    }
    return found;
  }

  /** Null if the row does not hold. */
  private static BigDecimal distance(Match row, String a, String b) {
    if (a == null || b == null) {
      return row.op() == Match.Op.NULL_SAFE_EQ && Objects.equals(a, b) ? BigDecimal.ZERO : null;
    }
    if (row.similar() != null) {
      return edits(a, b, row.similar());
    }
    if (row.within() == null) {
      boolean holds =
          row.op() == Match.Op.GE
              ? a.compareTo(b) >= 0
              : row.op() == Match.Op.LT ? a.compareTo(b) < 0 : a.equals(b);
      return holds ? BigDecimal.ZERO : null;
    }
    BigDecimal gap = number(a).subtract(number(b)).abs();
    BigDecimal amount = row.within().amount();
    BigDecimal most =
        switch (row.within().unit()) {
          case PERCENT -> number(a).abs().multiply(amount).movePointLeft(2);
          case DAYS -> amount.multiply(BigDecimal.valueOf(24));
          default -> amount;
        };
    return gap.compareTo(most) <= 0 ? gap : null;
  }

  /** Null if the texts are less similar than that. They have no surrogate pairs. */
  static BigDecimal edits(String a, String b, BigDecimal least) {
    BigDecimal edits = new BigDecimal(LevenshteinDistance.getDefaultInstance().apply(a, b));
    BigDecimal longer = new BigDecimal(Math.max(a.length(), b.length()));
    return longer.subtract(edits).compareTo(least.multiply(longer)) >= 0 ? edits : null;
  }

  boolean countsEdits() {
    return passes.stream()
        .flatMap(pass -> pass.match().stream())
        .anyMatch(row -> row.similar() != null);
  }

  /** A date counts in hours. */
  private static BigDecimal number(String cell) {
    return cell.startsWith("2024")
        ? BigDecimal.valueOf(LocalDate.parse(cell).toEpochDay() * 24)
        : new BigDecimal(cell);
  }
}
