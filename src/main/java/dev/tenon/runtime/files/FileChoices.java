package dev.tenon.runtime.files;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.FileOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file's options, checked and in the form that the readers use. */
record FileChoices(FileOptions options) {
  FileChoices {
    Integer headerRow = options.headerRow();
    if (headerRow != null && headerRow < 0) {
      throw invalid("header_row counts from 1; use 0 for a file with no header");
    }
    String decimal = options.decimal();
    if (decimal != null && !decimal.equals(".") && !decimal.equals(",")) {
      throw invalid("decimal is " + decimal + "; it must be \".\" or \",\"");
    }
  }

  Charset charset() {
    String name = options.encoding();
    if (name == null) {
      return StandardCharsets.UTF_8;
    }
    String known =
        name.toLowerCase(Locale.ROOT).replace("latin-", "latin").replaceFirst("[-_]sig$", "");
    try {
      return Charset.forName(known);
    } catch (IllegalArgumentException e) {
      throw invalid("no encoding " + name + "; use one such as utf-8, windows-1252 or utf-16le");
    }
  }

  @Nullable String delimiter() {
    String given = options.delimiter();
    if (given != null && (given.isEmpty() || given.matches("(?s).*[\"\r\n].*"))) {
      throw invalid("a delimiter cannot be empty or hold a quote or a line break");
    }
    return given == null
        ? null
        : switch (given.toLowerCase(Locale.ROOT)) {
          case "\\t", "tab" -> "\t";
          case "space" -> " ";
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "pipe" -> "|";
          default -> given;
        };
  }

  /** How a message tells the user to give an option. */
  static String give(String option) {
    String flag = option.replace('_', '-');
    return "give %s (--left-%s or --right-%s with join)".formatted(option, flag, flag);
  }

  static TenonException invalid(String message) {
    return new TenonException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
