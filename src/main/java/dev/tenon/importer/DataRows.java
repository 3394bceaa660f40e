package dev.tenon.importer;

import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows on one wire of a workflow, as an input of a spec.
 *
 * @param fields null if they are not known
 * @param makers the tools whose own findings matter if a spec reads these rows
 * @param parts how many inputs are written inside this one, itself included
 * @param joined whether they come from a join's spec
 */
record DataRows(
    Input input, @Nullable List<Field> fields, Set<String> makers, int parts, boolean joined) {

  /** Rows that one tool gives, whose fields are declared if they are known. */
  static DataRows of(String maker, Input input, @Nullable List<Field> fields) {
    return new DataRows(declare(input, fields), fields, Set.of(maker), 1, false);
  }

  static Input declare(Input input, @Nullable List<Field> fields) {
    return fields == null
        ? input
        : input.withColumns(fields.stream().map(Field::declared).toList());
  }

  /** These rows, now that a tool downstream has shown what their fields are. */
  DataRows declaring(List<Field> known) {
    return input.select().isEmpty()
        ? new DataRows(declare(input, known), known, makers, parts, joined)
        : new DataRows(declare(wrapped(), known), known, makers, parts + 1, joined);
  }

  private Input wrapped() {
    return Input.from(JoinSpec.builder().input(input).build(), "out");
  }

  /**
   * These rows through a select list. An input has only one, so a second joins or wraps the first.
   */
  DataRows selecting(List<Output> select, @Nullable List<Field> result) {
    if (select.isEmpty()) {
      return new DataRows(input, result, makers, parts, joined);
    }
    if (input.select().isEmpty()) {
      return new DataRows(input.withSelect(select), result, makers, parts, joined);
    }
    List<Output> both = merged(input.select(), select);
    return both != null
        ? new DataRows(input.withSelect(both), result, makers, parts, joined)
        : new DataRows(wrapped().withSelect(select), result, makers, parts + 1, joined);
  }

  /** One list that does what the two do in turn; null if they have stars or two retypes. */
  private static @Nullable List<Output> merged(List<Output> first, List<Output> second) {
    if (Stream.concat(first.stream(), second.stream())
        .anyMatch(each -> each.isStar() || each.optional())) {
      return null;
    }
    Map<String, Output> byName = new HashMap<>();
    first.forEach(each -> byName.put(nameOf(each), each));
    List<Output> merged = new ArrayList<>();
    for (Output next : second) {
      Output earlier = byName.get(next.column());
      if (earlier == null || (earlier.type() != null && next.type() != null)) {
        return null;
      }
      Output typed = next.type() == null ? earlier : next.withColumn(earlier.column());
      merged.add(typed.as(nameOf(next).equals(earlier.column()) ? null : nameOf(next)));
    }
    return merged;
  }

  private static String nameOf(Output output) {
    return Objects.requireNonNullElse(output.as(), output.column());
  }
}
