package dev.tenon.compiler.dialect;

import java.util.ArrayList;
import java.util.List;

/**
 * One line of SQL with numbered holes, as in {@code STRPOS({1}, {0})}.
 *
 * <p>The writer brackets an argument that is not a single term, unless the hole stands between a
 * bracket or comma on each side. It brackets the whole where {@link #isTerm} is false and it is an
 * operand.
 *
 * @param texts the text before each hole, and after the last
 * @param holes the argument that fills each hole
 * @param isTerm whether the whole is one term, such as a call, that no operator can split
 */
public record Template(List<String> texts, List<Integer> holes, boolean isTerm) {
  /** Its one argument as it is, which later rules can then take to be of another type. */
  public static final Template UNCHANGED = parse("{0}");

  /** Reads a dialect file's template. Users' text never goes through here; see {@link #around}. */
  public static Template parse(String line) {
    List<String> texts = new ArrayList<>();
    List<Integer> holes = new ArrayList<>();
    int from = 0;
    for (int at = line.indexOf('{'); at >= 0; at = line.indexOf('{', at + 1)) {
      int end = at + 1;
      while (end < line.length() && Character.isDigit(line.charAt(end))) {
        end++;
      }
      if (end > at + 1 && end < at + 5 && line.startsWith("}", end)) {
        texts.add(line.substring(from, at));
        holes.add(Integer.parseInt(line, at + 1, end, 10));
        from = end + 1;
      }
    }
    texts.add(line.substring(from));
    return new Template(List.copyOf(texts), List.copyOf(holes), isOneTerm(line));
  }

  /** A template whose holes take the arguments in order, between texts that are not scanned. */
  public static Template around(List<String> texts, boolean isTerm) {
    List<Integer> holes = new ArrayList<>(texts.size());
    for (int i = 1; i < texts.size(); i++) {
      holes.add(i - 1);
    }
    return new Template(texts, holes, isTerm);
  }

  /** {@code name(a, b, ...)} with that many arguments. */
  public static Template call(String name, int arity) {
    List<String> texts = new ArrayList<>(arity + 1);
    for (int i = 0; i < arity; i++) {
      texts.add(i == 0 ? name + "(" : ", ");
    }
    texts.add(arity == 0 ? name + "()" : ")");
    return around(texts, true);
  }

  /** The template with SQL in its holes. */
  public String fill(String... sql) {
    StringBuilder filled = new StringBuilder(texts.get(0));
    for (int i = 0; i < holes.size(); i++) {
      filled.append(sql[holes.get(i)]).append(texts.get(i + 1));
    }
    return filled.toString();
  }

  /** This template, for a place where it needs no brackets. */
  public Template asTerm() {
    return new Template(texts, holes, true);
  }

  /** Whether the hole at that place takes any expression with no brackets around it. */
  public boolean isDelimited(int place) {
    String before = texts.get(place);
    String after = texts.get(place + 1);
    return (before.endsWith("(")
            || before.endsWith(", ")
            || before.endsWith("[")
            || before.endsWith("WHEN ")
            || before.endsWith("THEN ")
            || before.endsWith("ELSE ")
            || before.endsWith("(DISTINCT ")
            || before.endsWith("(WHERE "))
        && (after.startsWith(")")
            || after.startsWith(",")
            || after.startsWith("]")
            || after.startsWith(" AS ")
            || after.startsWith(" THEN")
            || after.startsWith(" ELSE")
            || after.startsWith(" END")
            || after.startsWith(" USING "));
  }

  /** Whether it may hold an AND, OR or NOT that is not in brackets. */
  public boolean isConnective() {
    for (String text : texts) {
      if (text.contains(" OR ") || text.contains(" AND ") || text.contains(" XOR ")) {
        return true;
      }
    }
    return texts.get(0).startsWith("NOT ");
  }

  /** Whether nothing but one name stands outside brackets and quotes, or it is one CASE. */
  private static boolean isOneTerm(String line) {
    if (line.startsWith("CASE ") && line.indexOf(" END") == line.length() - " END".length()) {
      return true;
    }
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      quoted ^= c == '\'';
      if (quoted) {
        continue;
      }
      if (c == '(' || c == '[') {
        depth++;
      } else if (c == ')' || c == ']') {
        depth--;
      } else if (depth == 0 && !Character.isLetterOrDigit(c) && "_.{}'".indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }
}
