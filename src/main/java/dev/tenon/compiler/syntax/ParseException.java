package dev.tenon.compiler.syntax;

import org.jspecify.annotations.Nullable;

/**
 * Text that the grammar does not accept. This takes the place of the class that JavaCC would
 * generate, and has no stack trace since the parser often recovers from it.
 */
final class ParseException extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int MOST_LISTED = 3;

  private final String problem;
  private final transient @Nullable Token found;

  /** Generated code names this in a branch that is never reached. */
  ParseException() {
    this("", null);
  }

  ParseException(String problem, @Nullable Token found) {
    super(problem, null, false, false);
    this.problem = problem;
    this.found = found;
  }

  ParseException(Token last, int[][] expected, String[] images) {
    this(expectation(expected, images), last.next);
  }

  /** The cause in words. One that starts with "expected", or is empty, needs what was found. */
  String problem() {
    return problem;
  }

  @Nullable Token found() {
    return found;
  }

  private static String expectation(int[][] expected, String[] images) {
    boolean[] kinds = new boolean[images.length];
    for (int[] sequence : expected) {
      kinds[sequence[0]] = true;
    }
    if (kinds[SqlGrammarConstants.CASE]) {
      return "expected an expression";
    }
    if (kinds[SqlGrammarConstants.VALUES]) {
      return kinds[SqlGrammarConstants.QUOTED] ? "expected a table" : "expected SELECT";
    }
    if (expected.length <= MOST_LISTED + 2 && kinds[SqlGrammarConstants.QUOTED]) {
      return "expected a name";
    }
    for (int closing : CLOSERS) {
      if (kinds[closing]) {
        return "expected " + shown(images[closing]);
      }
    }
    return expected.length == 1 ? "expected " + shown(images[expected[0][0]]) : "";
  }

  private static String shown(String image) {
    return switch (image) {
      case "<LPAREN>" -> "(";
      case "<RPAREN>" -> ")";
      case "<RBRACKET>" -> "]";
      case "<COLON>" -> ":";
      case "<WORD>" -> "a word";
      default -> image.substring(1, image.length() - 1);
    };
  }

  /** Tokens that the grammar requires, and so the likeliest to be missing. */
  private static final int[] CLOSERS = {
    SqlGrammarConstants.THEN,
    SqlGrammarConstants.END,
    SqlGrammarConstants.RPAREN,
    SqlGrammarConstants.RBRACKET
  };
}
