package dev.tenon.dbt;

import java.util.regex.Pattern;

/** Writes text so that dbt's template engine gives it back unchanged. */
final class JinjaText {
  /** A brace at the end could meet a tag that follows. Jinja turns a carriage return into \n. */
  private static final Pattern ACTIVE = Pattern.compile("\\{(?=[{%#\\r]|\\z)|\\r");

  private JinjaText() {}

  /** Template text that renders as exactly this. */
  static String literal(String text) {
    return ACTIVE
        .matcher(text)
        .replaceAll(found -> found.group().equals("{") ? "{{ '{' }}" : "{{ '\\\\r' }}");
  }

  /** A call of {@code source}, for names that {@link DbtNames#valid} made. */
  static String source(String source, String table) {
    return "{{ source('" + source + "', '" + table + "') }}";
  }
}
