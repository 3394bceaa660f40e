package dev.tenon.runtime.jdbc;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.io.File;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The databases that are a file, which their drivers create if it is missing. */
public final class DatabaseFiles {
  private static final Pattern FILE =
      Pattern.compile("(?i)jdbc:(?:sqlite:(?:file:)?|duckdb:)([^:?;][^?;]*).*");

  private DatabaseFiles() {}

  /** The URL to give the driver, or an error if its file is missing and may not be created. */
  public static String url(String url, boolean mayCreate) {
    String upper = url.toUpperCase(Locale.ROOT);
    if (upper.startsWith("JDBC:H2:") && !upper.matches("JDBC:H2:(MEM|TCP|SSL):.*")) {
      // H2's own shutdown hook would close the database in the middle of a change of tables.
      return url
          + (mayCreate || upper.contains(";IFEXISTS=") ? "" : ";IFEXISTS=TRUE")
          + (upper.contains(";TRACE_LEVEL_FILE=") ? "" : ";TRACE_LEVEL_FILE=0")
          + (upper.contains(";DB_CLOSE_ON_EXIT=") || upper.contains(";AUTO_SERVER=")
              ? ""
              : ";DB_CLOSE_ON_EXIT=FALSE");
    }
    Matcher file = FILE.matcher(url);
    if (!mayCreate
        && file.matches()
        && !upper.matches(".*[:=]MEMORY\\b.*")
        && !exists(file.group(1))) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "no database file " + file.group(1) + "; check the path");
    }
    return url;
  }

  private static boolean exists(String path) {
    String home =
        path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path;
    return new File(home).exists() || new File(home.replace("%20", " ")).exists();
  }
}
