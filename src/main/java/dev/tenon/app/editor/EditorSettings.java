package dev.tenon.app.editor;

import dev.tenon.Tenon;
import java.nio.file.Path;
import java.util.List;

/**
 * What an editor starts with, besides its spec.
 *
 * @param compiler has the catalog of any tables
 * @param keptFunctions what the page's list of functions to keep holds at first
 * @param readable files that the spec's queries name, which may lie outside the editor's folder
 */
public record EditorSettings(Tenon compiler, List<String> keptFunctions, List<Path> readable) {
  public static final EditorSettings DEFAULT =
      new EditorSettings(Tenon.create(), List.of(), List.of());
}
