package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.FileOptions;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A file's options, checked and in the form that the readers use.
 *
 * @param keys the columns that the join matches on, as far as reading depends on it
 */
record FileChoices(FileOptions options, Set<Name> keys) {
  FileChoices {
    Integer headerRow = options.headerRow();
    if (headerRow != null && headerRow < 0) {
      throw invalid("header_row counts from 1; use 0 for a file with no header");
    }
    Integer last = options.lastHeaderRow();
    if (last != null && (headerRow == null || headerRow == 0 || last < headerRow)) {
      throw invalid("the rows of a header count upwards from 1, as in 1-2");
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

  /** How many of the file's first rows must be seen to place its header. */
  int rowsForHeader() {
    Integer last = options.lastHeaderRow() == null ? options.headerRow() : options.lastHeaderRow();
    return Header.ROWS_SEEN + (last == null ? 0 : last);
  }

  static TenonException invalid(String message) {
    return new TenonException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
