package dev.tenon.verify;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.engine.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How two results differ, as typed multisets over all columns.
 *
 * @param missing the expected rows that were not found, each as often as it is lacking
 * @param extra the rows that were found and not expected
 */
public record Difference(Rows missing, Rows extra) {
  private static final int SHOWN = 10;

  /** Compares by position, with the types of the expected columns. */
  public static Difference between(Rows expected, Rows actual) {
    return between(expected, actual, Cells::comparable);
  }

  static Difference between(
      Rows expected, Rows actual, BiFunction<@Nullable Object, Column, @Nullable Object> form) {
    List<Column> columns = expected.columns();
    if (columns.size() != actual.columns().size()) {
      return new Difference(expected, actual);
    }
    Map<List<@Nullable Object>, Deque<List<@Nullable Object>>> awaited = new LinkedHashMap<>();
    for (List<@Nullable Object> row : expected.rows()) {
      awaited.computeIfAbsent(key(row, columns, form), unused -> new ArrayDeque<>(1)).add(row);
    }
    List<List<@Nullable Object>> extra = new ArrayList<>();
    for (List<@Nullable Object> row : actual.rows()) {
      Deque<List<@Nullable Object>> same = awaited.get(key(row, columns, form));
      if (same == null || same.poll() == null) {
        extra.add(row);
      }
    }
    return new Difference(
        new Rows(columns, awaited.values().stream().flatMap(Deque::stream).toList()),
        new Rows(actual.columns(), extra));
  }

  private static List<@Nullable Object> key(
      List<@Nullable Object> row,
      List<Column> columns,
      BiFunction<@Nullable Object, Column, @Nullable Object> form) {
    List<@Nullable Object> key = new ArrayList<>(row.size());
    for (int i = 0; i < row.size(); i++) {
      key.add(form.apply(row.get(i), columns.get(i)));
    }
    return key;
  }

  /** Whether the columns and the rows are the same. */
  public boolean isEmpty() {
    return hasSameColumns() && missing.rows().isEmpty() && extra.rows().isEmpty();
  }

  /** Names are compared ignoring case, and not at all where an engine chooses them. */
  public boolean hasSameColumns() {
    List<Column> expected = missing.columns();
    boolean same = expected.size() == extra.columns().size();
    for (int i = 0; same && i < expected.size(); i++) {
      same =
          expected.get(i).name().equals(SelectItem.Item.UNNAMED)
              || expected.get(i).name().matches(extra.columns().get(i).name());
    }
    return same;
  }

  /** The wrong columns, if any, and the first missing and extra rows, one a line. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    if (!hasSameColumns()) {
      lines.add("columns " + extra.names() + ", where " + missing.names() + " were expected");
    }
    describe("missing", missing, lines);
    describe("extra  ", extra, lines);
    return lines.isEmpty() ? "no difference" : String.join("\n", lines);
  }

  private static void describe(String word, Rows rows, List<String> lines) {
    rows.rows().stream().limit(SHOWN).forEach(row -> lines.add(word + " " + Cells.showRow(row)));
    if (rows.rows().size() > SHOWN) {
      lines.add(word + " and " + (rows.rows().size() - SHOWN) + " more");
    }
  }
}
