package dev.tenon.compiler.emit;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.syntax.Lexeme;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;

/**
 * Breaks a long line of SQL where it binds most loosely, and then inside its longest brackets. Only
 * white space between tokens changes.
 */
final class LineWrapper {
  static final int WIDTH = 100;
  private static final int DEEPEST = 60;

  /** A list of entries no longer than this fills its lines. */
  private static final int SHORT_ENTRY = 30;

  /** The places to break, the best first. */
  private enum Break {
    CLAUSE,
    COMMA,
    THEN,
    OR,
    AND,
    COMPARISON,
    SUM,
    PRODUCT,
    NONE
  }

  private final String text;
  private final List<Lexeme> tokens;

  /** Where each token ends, and the token that closes each bracket or CASE, or 0. */
  private final int[] ends;

  private final int[] closers;
  private final StringJoiner lines = new StringJoiner("\n");

  private LineWrapper(String text, List<Lexeme> tokens) {
    this.text = text;
    this.tokens = tokens;
    ends = new int[tokens.size()];
    closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < tokens.size(); i++) {
      Lexeme token = tokens.get(i);
      ends[i] = (i == 0 ? 0 : ends[i - 1]) + token.gap().length() + token.text().length();
      switch (token.text()) {
        case "(", "[", "{", "CASE" -> open.push(i);
        case ")", "]", "}", "END" -> {
          if (!open.isEmpty()) {
            closers[open.pop()] = i;
          }
        }
        default -> {}
      }
    }
  }

  /**
   * The line, on as many as it needs. Text that was kept with a layout of its own stays as it is.
   */
  static String wrap(String line, DialectModel dialect, boolean isTemplate) {
    if (line.length() <= WIDTH || line.indexOf('\n') >= 0 || line.contains("{%")) {
      return line;
    }
    List<Lexeme> tokens;
    try {
      tokens = Lexeme.cut(line, dialect, isTemplate);
    } catch (TenonException tooDeepOrNotWhole) {
      return line;
    }
    LineWrapper wrapper = new LineWrapper(line, tokens);
    if (tokens.isEmpty()
        || wrapper.ends[tokens.size() - 1] != line.length()
        || !tokens.stream().allMatch(token -> token.gap().isBlank())) {
      return line;
    }
    wrapper.lay(0, tokens.size(), tokens.get(0).gap().length(), true);
    return wrapper.lines.toString();
  }

  /** Writes a run of tokens. If it {@code hangs}, its later lines are indented under the first. */
  private void lay(int from, int to, int indent, boolean hangs) {
    if (fits(from, to, indent)) {
      line(from, to, indent);
      return;
    }
    Break best = Break.NONE;
    List<Integer> cuts = new ArrayList<>();
    int group = -1;
    boolean inBetween = false;
    for (int i = from; i < to; i++) {
      Break kind = i == from || (inBetween && tokens.get(i).is("AND")) ? Break.NONE : before(i);
      inBetween = tokens.get(i).is("BETWEEN") || (inBetween && !tokens.get(i).is("AND"));
      if (kind.compareTo(best) < 0) {
        best = kind;
        cuts.clear();
      }
      if (kind == best && kind != Break.NONE) {
        cuts.add(i);
      }
      if (closers[i] > i + 1 && closers[i] < to) {
        group = group < 0 || width(i, closers[i]) > width(group, closers[group]) ? i : group;
        i = closers[i];
      }
    }
    boolean opens =
        group >= 0
            && (best == Break.NONE
                || (best.compareTo(Break.COMPARISON) >= 0
                    && !fits(group, closers[group] + 1, indent + 2)
                    && width(from, to) - width(group, closers[group]) < WIDTH / 2));
    if (opens) {
      lay(from, group + 1, indent, hangs);
      lay(group + 1, closers[group], deeper(indent), false);
      lay(closers[group], to, indent, true);
    } else if (best == Break.NONE) {
      line(from, to, indent);
    } else {
      cuts.add(to);
      boolean inWhen = best != Break.CLAUSE && tokens.get(from).is("WHEN");
      split(from, cuts, best, indent, hangs || inWhen ? deeper(indent) : indent);
    }
  }

  private void split(int from, List<Integer> cuts, Break kind, int first, int rest) {
    boolean fills = kind == Break.COMMA || kind.compareTo(Break.COMPARISON) >= 0;
    for (int i = 0; fills && kind == Break.COMMA && i < cuts.size(); i++) {
      fills = width(i == 0 ? from : cuts.get(i - 1), cuts.get(i)) <= SHORT_ENTRY;
    }
    int start = from;
    for (int i = 0; i < cuts.size(); i++) {
      int indent = start == from ? first : rest;
      if (!fills || i + 1 == cuts.size() || !fits(start, cuts.get(i + 1), indent)) {
        lay(start, cuts.get(i), indent, true);
        start = cuts.get(i);
      }
    }
  }

  private Break before(int place) {
    Lexeme token = tokens.get(place);
    if (token.gap().isEmpty()) {
      return Break.NONE;
    }
    if (tokens.get(place - 1).is(",")) {
      return Break.COMMA;
    }
    return switch (token.text()) {
      case "WHEN", "ELSE", "ON", "ORDER", "ROWS", "RANGE", "FROM", "WHERE", "UNION", "SELECT" ->
          tokens.get(place - 1).is("DISTINCT") ? Break.NONE : Break.CLAUSE;
      case "OR" -> Break.OR;
      case "AND" -> Break.AND;
      case "THEN" -> Break.THEN;
      case "=", "<>", "<", "<=", ">", ">=", "<=>", "IS", "BETWEEN" -> Break.COMPARISON;
      case "+", "-", "||" -> Break.SUM;
      case "*", "/", "%" -> Break.PRODUCT;
      default -> Break.NONE;
    };
  }

  private static int deeper(int indent) {
    return indent < DEEPEST ? indent + 2 : indent;
  }

  private int width(int from, int to) {
    return ends[to - 1] - ends[from] + tokens.get(from).text().length();
  }

  private boolean fits(int from, int to, int indent) {
    return indent + width(from, to) <= WIDTH;
  }

  private void line(int from, int to, int indent) {
    lines.add(" ".repeat(indent) + text.substring(ends[to - 1] - width(from, to), ends[to - 1]));
  }
}
