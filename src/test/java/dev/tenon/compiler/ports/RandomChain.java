package dev.tenon.compiler.ports;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A seeded chain of joins over small tables, and its counts worked out by nested loops. */
public final class RandomChain {
  private static final List<String> TYPES =
      List.of("inner", "inner", "left", "right", "full", "semi", "anti", "cross");
  private static final List<String> TEXTS = Arrays.asList("a", "a", "A", "a ", "b", null);

  /** Compared by identity, since a table may hold the same values twice. */
  private static final class Row {
    final @Nullable Integer k;
    final @Nullable String t;

    Row(@Nullable Integer k, @Nullable String t) {
      this.k = k;
      this.t = t;
    }
  }

  private static final Row MISSING = new Row(null, null);

  private record Condition(
      String sql, BiPredicate<Row, Row> holds, BiPredicate<Row, Boolean> hasNullKey) {}

  private static final List<Condition> CONDITIONS =
      List.of(
          new Condition(
              "L.k = R.k", (l, r) -> l.k != null && l.k.equals(r.k), (row, left) -> row.k == null),
          new Condition(
              "R.t = L.t", (l, r) -> l.t != null && l.t.equals(r.t), (row, left) -> row.t == null),
          new Condition(
              "L.k IS NOT DISTINCT FROM R.k",
              (l, r) -> Objects.equals(l.k, r.k),
              (row, left) -> row.k == null),
          new Condition(
              "L.k < R.k",
              (l, r) -> l.k != null && r.k != null && l.k < r.k,
              (row, left) -> row.k == null),
          new Condition(
              "coalesce(L.k, 1) = R.k",
              (l, r) -> Objects.requireNonNullElse(l.k, 1).equals(r.k),
              (row, left) -> !left && row.k == null),
          new Condition(
              "L.t = R.t AND R.k > 1",
              (l, r) -> l.t != null && l.t.equals(r.t) && r.k != null && r.k > 1,
              (row, left) -> row.t == null),
          new Condition(
              "L.k = R.k OR L.t = R.t",
              (l, r) -> (l.k != null && l.k.equals(r.k)) || (l.t != null && l.t.equals(r.t)),
              (row, left) -> row.k == null || row.t == null));

  private final List<List<Row>> tables = new ArrayList<>();
  private final List<Set<Row>> kept = new ArrayList<>();
  private final List<Set<Row>> nullKeyed = new ArrayList<>();
  private final long[] mostPartners;
  private final List<Integer> visible = new ArrayList<>(List.of(0));
  private final StringBuilder joins = new StringBuilder();
  private final List<Long> rowsAfterSteps = new ArrayList<>();
  private final boolean filtered;
  private List<Row[]> joined = new ArrayList<>();
  private boolean leftMultiplies;
  private boolean rightMultiplies;

  public RandomChain(long seed) {
    Random random = new Random(seed * 7919);
    int inputs = 2 + random.nextInt(3);
    mostPartners = new long[inputs];
    for (int input = 0; input < inputs; input++) {
      List<Row> rows = new ArrayList<>();
      for (int left = random.nextInt(6); left > 0; left--) {
        int k = random.nextInt(4);
        rows.add(new Row(k == 0 ? null : k, TEXTS.get(random.nextInt(TEXTS.size()))));
      }
      tables.add(rows);
      kept.add(new HashSet<>());
      nullKeyed.add(new HashSet<>());
    }
    tables.get(0).forEach(row -> joined.add(with(blank(), 0, row)));
    for (int input = 1; input < inputs; input++) {
      join(
          input,
          TYPES.get(random.nextInt(TYPES.size())),
          visible.get(random.nextInt(visible.size())),
          CONDITIONS.get(random.nextInt(CONDITIONS.size())));
      rowsAfterSteps.add((long) joined.size());
    }
    visible.forEach(input -> joined.forEach(row -> kept.get(input).add(row[input])));
    filtered = random.nextInt(4) == 0;
  }

  private Row[] blank() {
    return Collections.nCopies(mostPartners.length, MISSING).toArray(Row[]::new);
  }

  private static Row[] with(Row[] joined, int input, Row row) {
    Row[] copy = joined.clone();
    copy[input] = row;
    return copy;
  }

  private void join(int input, String type, int other, Condition on) {
    boolean cross = type.equals("cross");
    boolean filters = type.equals("semi") || type.equals("anti");
    String sql = on.sql.replace("L.", "in" + other + ".").replace("R.", "in" + input + ".");
    joins.append(
        "    - {input: in%d, type: %s%s}\n"
            .formatted(input, type, cross ? "" : ", condition: \"" + sql + "\""));
    if (!cross) {
      tables.get(other).stream()
          .filter(row -> on.hasNullKey.test(row, true))
          .forEach(nullKeyed.get(other)::add);
      tables.get(input).stream()
          .filter(row -> on.hasNullKey.test(row, false))
          .forEach(nullKeyed.get(input)::add);
    }
    List<Row[]> next = new ArrayList<>();
    Map<Row, Integer> rightPartners = new HashMap<>();
    for (Row[] left : joined) {
      List<Row> partners =
          tables.get(input).stream()
              .filter(right -> cross || on.holds.test(left[other], right))
              .toList();
      partners.forEach(right -> rightPartners.merge(right, 1, Integer::sum));
      (cross ? visible : List.of(other))
          .forEach(read -> mostPartners[read] = Math.max(mostPartners[read], partners.size()));
      leftMultiplies |= partners.size() > 1;
      if (!filters) {
        partners.forEach(right -> next.add(with(left, input, right)));
      }
      if (partners.isEmpty()
          ? List.of("left", "full", "anti").contains(type)
          : type.equals("semi")) {
        next.add(left);
      }
    }
    if (type.equals("right") || type.equals("full")) {
      tables.get(input).stream()
          .filter(right -> !rightPartners.containsKey(right))
          .forEach(right -> next.add(with(blank(), input, right)));
    }
    mostPartners[input] = rightPartners.values().stream().max(Integer::compare).orElse(0);
    rightMultiplies |= mostPartners[input] > 1;
    if (filters) {
      kept.get(input).addAll(rightPartners.keySet());
    } else {
      visible.add(input);
    }
    joined = next;
  }

  /** The spec, over the tables report_test0, report_test1 and so on. */
  public String spec() {
    StringBuilder spec = new StringBuilder("version: 1\ninputs:\n");
    for (int input = 0; input < tables.size(); input++) {
      spec.append(
          "  - {table: report_test%d, columns: {k: INTEGER, t: VARCHAR(5)}}\n".formatted(input));
    }
    String where =
        filtered
            ? "  where: coalesce(in%d.k, 2) = 2\n".formatted(visible.get(visible.size() - 1))
            : "";
    return spec + "advanced:\n  joins:\n" + joins + where;
  }

  /** The statements that fill the tables. */
  public List<String> statements() {
    List<String> statements = new ArrayList<>();
    for (int input = 0; input < tables.size(); input++) {
      statements.add("DROP TABLE IF EXISTS report_test" + input);
      statements.add("CREATE TABLE report_test" + input + " (k INTEGER, t VARCHAR(5))");
      for (Row row : tables.get(input)) {
        statements.add(
            "INSERT INTO report_test%d VALUES (%s, %s)"
                .formatted(input, row.k, row.t == null ? null : "'" + row.t + "'"));
      }
    }
    return statements;
  }

  public long resultRows() {
    int last = visible.get(visible.size() - 1);
    return joined.stream()
        .filter(row -> !filtered || Objects.requireNonNullElse(row[last].k, 2) == 2)
        .count();
  }

  public List<Long> rowsAfterSteps() {
    return rowsAfterSteps;
  }

  long rejected(int input) {
    return tables.get(input).stream().filter(row -> !kept.get(input).contains(row)).count();
  }

  boolean leftMultiplies() {
    return leftMultiplies;
  }

  boolean rightMultiplies() {
    return rightMultiplies;
  }

  /** The summary's rows, with their values joined by blanks. */
  List<String> summary() {
    return IntStream.range(0, tables.size())
        .mapToObj(
            input ->
                "in%d %d %d %d %d %d %d"
                    .formatted(
                        input,
                        tables.get(input).size(),
                        tables.get(input).size() - rejected(input),
                        rejected(input),
                        nullKeyed.get(input).size(),
                        mostPartners[input],
                        resultRows()))
        .toList();
  }
}
