package dev.tenon.app.editor;

import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinType;
import java.util.List;

/** What the page's menus offer, and the functions that it starts by keeping. */
record Menus(
    List<String> dialects,
    List<String> sourceDialects,
    List<String> joinTypes,
    List<String> keptFunctions) {

  static Menus of(EditorSettings settings) {
    return new Menus(
        Dialect.names(),
        Dialect.names().stream().filter(name -> Dialect.of(name).isReadable()).toList(),
        JoinType.portable().stream().map(JoinType::words).toList(),
        settings.keptFunctions());
  }
}
