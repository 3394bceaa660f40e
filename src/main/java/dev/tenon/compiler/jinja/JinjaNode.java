package dev.tenon.compiler.jinja;

import java.util.List;

/** A part of a template. */
sealed interface JinjaNode {
  /** SQL, which starts at that offset of the model. */
  record Text(String sql, int start) implements JinjaNode {}

  /** A {@code {{ code }}}. */
  record Output(String code, int start, int end) implements JinjaNode {}

  /**
   * Jinja that writes no SQL where it stands, such as a {@code set}, with all that is inside it.
   */
  record Statement(String text, int start, int end) implements JinjaNode {}

  /** An {@code if}. Each {@code elif} is one more in the {@code otherwise} of the one before. */
  record Choice(String test, List<JinjaNode> then, List<JinjaNode> otherwise, int start, int end)
      implements JinjaNode {}

  /**
   * A {@code for}.
   *
   * @param items what follows its {@code in}
   * @param setup the statements that each pass starts with
   * @param otherwise what is written if there are no items
   */
  record Loop(
      String variables,
      String items,
      List<String> setup,
      List<JinjaNode> body,
      List<JinjaNode> otherwise,
      int start,
      int end)
      implements JinjaNode {}
}
