package dev.tenon.runtime.jdbc;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.dialect.Dialect;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells from a JDBC URL which database it reaches. */
public final class JdbcUrls {
  private JdbcUrls() {}

  /** The built-in dialect whose file lists the URL's scheme; null if none does. */
  public static @Nullable DialectModel dialectOf(String url) {
    String scheme = scheme(url);
    // Most schemes start with the dialect's name, so few files have to be read.
    return scheme.isEmpty()
        ? null
        : Dialect.names().stream()
            .sorted(Comparator.comparing(name -> !scheme.startsWith(name)))
            .toList()
            .stream()
            .map(DialectModel::of)
            .filter(dialect -> reaches(url, dialect))
            .findFirst()
            .orElse(null);
  }

  static boolean reaches(String url, DialectModel dialect) {
    return List.of(StringUtils.split(dialect.jdbc().schemes())).contains(scheme(url));
  }

  /** The word after {@code jdbc:}, in lower case; empty if the text is no JDBC URL. */
  public static String scheme(String url) {
    String[] parts = url.toLowerCase(Locale.ROOT).split(":", 3);
    return parts.length == 3 && parts[0].equals("jdbc") ? parts[1] : "";
  }
}
