package dev.tenon.compiler.syntax;

import org.jspecify.annotations.Nullable;

/** One token. This takes the place of the class that JavaCC would generate. */
final class Token {
  int kind;
  int start;
  int end;

  /** The brackets that are open around it; a bracket is not inside itself. */
  int depth;

  /** A word or a number as written, a string or a quoted name less its quotes, or an operator. */
  String image = "";

  /** For a word, the keyword that it spells; else 0. Whether it is one depends on its place. */
  int keyword;

  @Nullable Token next;
}
