package dev.tenon.app.cli;

import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.Remedy;
import java.util.stream.Collectors;

/** Adds to a message the options that would get past its problem. */
final class OptionHints {
  private OptionHints() {}

  static Diagnostic addedTo(Diagnostic problem) {
    if (problem.remedies().isEmpty()) {
      return problem;
    }
    return problem.withMessage(problem.message() + " (use " + options(problem) + ")");
  }

  static String options(Diagnostic problem) {
    return problem.remedies().stream().map(OptionHints::option).collect(Collectors.joining(" or "));
  }

  private static String option(Remedy remedy) {
    String option =
        switch (remedy.setting()) {
          case SCHEMA -> "--schema";
          case SOURCE_DIALECT -> "--from";
          case SOURCE_TEXT -> "--source-text";
          case NATIVE_TARGET_TEXT -> "--target-text native";
          case KEPT_FUNCTION -> "--keep-function";
          case ASSUME_TYPES -> "--assume-types";
          case KEPT_MACROS -> "--keep-macros";
          case JOIN -> "--join";
          case RESET -> "--reset";
          case INPUT -> "--input";
          case FILE_OPTION -> "--input-option";
          case ENGINE -> "--engine";
          case ENGINE_DIALECT -> "--dialect";
          case DRIVER -> "--driver";
          case MEMORY_LIMIT -> "--memory-limit";
          case PORT -> "--port";
          case MAX_ROWS -> "--max-rows";
          case OUTPUT -> "--out";
          case OUTPUT_FORMAT -> "--format";
          case OUTPUT_TABLES -> "--into";
          case OVERWRITE -> "--force";
        };
    if (remedy.setting() == Remedy.Setting.FILE_OPTION) {
      return "--left-%1$s or --right-%1$s with join, or else %2$s NAME.%3$s=VALUE"
          .formatted(remedy.value().replace('_', '-'), option, remedy.value());
    }
    return remedy.value().isEmpty() ? option : option + " " + remedy.value();
  }
}
