package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One file, once it is in a table.
 *
 * @param nameless the columns whose header cell was blank
 * @param shapes for JSON, what each column's values were, by {@link Name#key}
 * @param place words for where a row, counted from 1, stands in the file, such as "line 7"
 * @param notes what was skipped or renamed, each to follow the file's name
 */
record Part(
    Path file,
    Name table,
    List<Name> names,
    List<Name> nameless,
    Map<String, JsonShape> shapes,
    long rows,
    LongFunction<String> place,
    List<String> notes) {

  Part noting(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Part(file, table, names, nameless, shapes, rows, place, more);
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
    return new Part(file, table, List.copyOf(kept), List.of(), shapes, rows, place, more);
  }

  static String skipped(long count, String noun) {
    return "has %d %s%s, skipped".formatted(count, noun, count == 1 ? "" : "s");
  }
}
