package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One file or sheet, once it is in a table.
 *
 * @param file what messages call it
 * @param nameless the columns whose header cell was blank
 * @param shapes for JSON, what each column's values were, by {@link Name#key}
 * @param semicolons whether those separate its cells
 * @param mergedNumbers the columns with a merged number that would fill its rows if it were a key
 * @param place words for where a row, counted from 1, stands in the file, such as "line 7"
 * @param notes what was skipped or renamed, each to follow the file's name
 */
record Part(
    String file,
    Name table,
    List<Name> names,
    List<Name> nameless,
    Map<String, JsonShape> shapes,
    boolean semicolons,
    Set<Name> mergedNumbers,
    long rows,
    LongFunction<String> place,
    List<String> notes) {

  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "(?i)\\W*(\\d[\\d,]* (row|record)(s|\\(s\\))?( \\w+){0,2}|(total )?(row|record)(s| count)\\W+\\d[\\d,]*)\\W*");

  /** Whether the cell is such as "(3 rows)". */
  static boolean countsRows(String cell) {
    return ROW_COUNT.matcher(cell).matches();
  }

  /** Drops a last line that counts the rows, as database clients write one. */
  Part withoutRowCount(DuckDbEngine engine) {
    String all = "FROM " + DuckDbEngine.name(table);
    long from = Math.max(0, rows - 3);
    // OFFSET reads every row on its way.
    boolean hasRowId = names.stream().noneMatch(Name.plain("rowid")::matches);
    List<List<@Nullable Object>> last =
        engine.query(all + (hasRowId ? " WHERE rowid >= " : " OFFSET ") + from).rows();
    for (int i = last.size() - 1; i >= 0; i--) {
      List<String> filled =
          last.get(i).stream().filter(Objects::nonNull).map(String::valueOf).toList();
      if (filled.isEmpty()) {
        continue;
      }
      long above = from + i;
      String cell = filled.get(0);
      boolean agrees = StringUtils.getDigits(cell).equals(Long.toString(above));
      // Such words with another number could be a row's own, unless brackets set them apart.
      if (filled.size() > 1 || !countsRows(cell) || !(agrees || cell.startsWith("("))) {
        break;
      }
      engine.createTemporaryTable(table, all + " LIMIT " + above);
      return new Part(
              file, table, names, nameless, shapes, semicolons, mergedNumbers, above, place, notes)
          .noting(
              "ends with \""
                  + cell.strip()
                  + "\", skipped"
                  + (agrees ? "" : ", though it has " + above));
    }
    return this;
  }

  /** Adds a column that holds one text in every row, unless it has no name. */
  Part withColumn(DuckDbEngine engine, @Nullable String column, String text) {
    if (column == null) {
      return this;
    }
    Name name = Name.plain(column);
    if (column.isBlank() || names.stream().anyMatch(name::matches)) {
      throw FileChoices.invalid(
          "cannot add a column called \""
              + column
              + "\" to "
              + file
              + "; choose a name that it lacks");
    }
    engine.execute(
        "ALTER TABLE %s ADD COLUMN %s VARCHAR DEFAULT %s"
            .formatted(DuckDbEngine.name(table), DuckDbEngine.name(name), DuckDbEngine.text(text)));
    List<Name> more = Stream.concat(names.stream(), Stream.of(name)).toList();
    return new Part(
        file, table, more, nameless, shapes, semicolons, mergedNumbers, rows, place, notes);
  }

  Part noting(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Part(
        file, table, names, nameless, shapes, semicolons, mergedNumbers, rows, place, more);
  }

  /** Drops the columns that have neither a name nor a value, as a spreadsheet's margins do. */
  Part withoutEmptyNamelessColumns(DuckDbEngine engine) {
    if (nameless.isEmpty()) {
      return this;
    }
    String counts =
        nameless.stream()
            .map(name -> "count(" + DuckDbEngine.name(name) + ")")
            .collect(Collectors.joining(", ", "SELECT ", " FROM " + DuckDbEngine.name(table)));
    List<@Nullable Object> filled = engine.query(counts).rows().get(0);
    Set<Name> kept = new LinkedHashSet<>(names);
    List<String> more = new ArrayList<>(notes);
    for (int i = 0; i < nameless.size(); i++) {
      if (kept.size() > 1 && CellSql.number(filled.get(i)) == 0) {
        kept.remove(nameless.get(i));
      } else {
        more.add("has a column with no name, now called " + nameless.get(i));
      }
    }
    if (kept.size() < names.size()) {
      String columns = kept.stream().map(DuckDbEngine::name).collect(Collectors.joining(", "));
      engine.createTemporaryTable(table, "SELECT " + columns + " FROM " + DuckDbEngine.name(table));
      more.add(skipped(names.size() - kept.size(), "empty column"));
    }
    return new Part(
        file,
        table,
        List.copyOf(kept),
        List.of(),
        shapes,
        semicolons,
        mergedNumbers,
        rows,
        place,
        more);
  }

  static String skipped(long count, String noun) {
    return "has %d %s%s, skipped".formatted(count, noun, count == 1 ? "" : "s");
  }
}
