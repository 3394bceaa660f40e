package dev.tenon.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.files.FileKind;
import dev.tenon.runtime.files.FileLoader;
import dev.tenon.runtime.files.Glob;
import dev.tenon.runtime.files.Header;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds data files, and names their columns, without reading them. */
public final class DataFiles {
  private DataFiles() {}

  /** Whether the name ends as a data file's does. */
  public static boolean isDataFileName(String name) {
    return FileKind.isKnown(name);
  }

  /** The names that a header's cells give their columns: trimmed, never blank, and unique. */
  public static List<String> columnNames(List<String> headerCells) {
    return Header.of(new ArrayList<>(headerCells), headerCells.size()).names().stream()
        .map(Name::text)
        .toList();
  }

  /** The names of a workbook's sheets; none for any other path. */
  public static List<String> sheetNames(Path file) throws IOException {
    return FileLoader.sheetNames(file);
  }

  /** Whether the file exists, or the glob finds one. */
  public static boolean exists(Path pattern) {
    try {
      return Glob.findsAny(pattern);
    } catch (IOException e) {
      throw new TenonException(ErrorCode.FILE_ACCESS, "cannot list " + e.getMessage(), e);
    }
  }

  /** The file itself, or those that the glob finds, without reading them. */
  public static List<Path> find(Path pattern) throws IOException {
    return Glob.files(pattern);
  }
}
