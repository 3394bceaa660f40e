package dev.tenon.app.editor;

import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.Remedy;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * An error as the page shows it.
 *
 * @param field the part of the spec at fault, such as {@code advanced.joins[0].condition}
 * @param start where the fault starts in that field's SQL, if it has a place there
 */
record Problem(
    String code,
    String message,
    @Nullable String field,
    @Nullable Integer start,
    @Nullable Integer end) {

  static Problem of(Diagnostic problem) {
    Span at = problem.at();
    boolean inSql = isInSql(at);
    return new Problem(
        problem.code().id(),
        problem.message() + controls(problem),
        problem.field() != null ? problem.field() : at.field(),
        inSql ? at.start() : null,
        inSql ? at.end() : null);
  }

  /** Names the page's controls that would get past the problem, where it has any. */
  private static String controls(Diagnostic problem) {
    List<String> controls =
        problem.remedies().stream()
            .flatMap(remedy -> Stream.ofNullable(control(remedy)))
            .distinct()
            .toList();
    return controls.isEmpty() ? "" : " (" + String.join(", or ", controls) + ")";
  }

  private static @Nullable String control(Remedy remedy) {
    return switch (remedy.setting()) {
      case KEPT_FUNCTION -> "add it to \"Functions to keep\" on the SQL tab";
      case NATIVE_TARGET_TEXT -> "tick \"Use the target's own collation\" on the SQL tab";
      case ASSUME_TYPES -> "tick \"Assume the usual types and values\" on the SQL tab";
      case FILE_OPTION ->
          remedy.value().equals("sheet")
              ? "use the \"Sheet\" menu"
              : "set \"%s\" in the file's options"
                  .formatted(StringUtils.capitalize(remedy.value().replace('_', ' ')));
      case SOURCE_DIALECT -> "change \"Written for\"";
      case MAX_ROWS -> "set \"Most rows\" under Expect";
      case OUTPUT_FORMAT -> "use \"Download CSV\"";
      case PORT -> "choose " + remedy.value() + " on the Rows tab";
      default -> null;
    };
  }

  /** Whether the place is in the text of one field, and not in some file. */
  static boolean isInSql(Span at) {
    return at.source().name().equals("<sql>");
  }

  static List<Problem> all(TenonException failure) {
    return failure.diagnostics().stream().map(Problem::of).toList();
  }

  Problem inField(String other) {
    return new Problem(code, message, other, start, end);
  }
}
