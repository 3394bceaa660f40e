package dev.tenon.compiler.function;

import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Builds a template piece by piece, and so the form in which the source wrote a call. */
final class Written {
  private static final Set<String> WORD_OPERATORS =
      Set.of("div", "like", "ilike", "rlike", "glob", "xor", "similar to", "at time zone");
  private static final Set<String> WITHOUT_BRACKETS =
      Set.of(
          "current_date",
          "current_time",
          "current_timestamp",
          "localtime",
          "localtimestamp",
          "current_user",
          "session_user");

  private final List<String> texts = new ArrayList<>();
  private final List<Integer> holes = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  Written text(String words) {
    text.append(words);
    return this;
  }

  Written hole(int hole) {
    texts.add(text.toString());
    text.setLength(0);
    holes.add(hole);
    return this;
  }

  /** Adds a template whose holes are numbered from {@code firstHole}. */
  Written template(Template template, int firstHole) {
    for (int i = 0; i < template.holes().size(); i++) {
      text(template.texts().get(i)).hole(firstHole + template.holes().get(i));
    }
    return text(template.texts().get(template.holes().size()));
  }

  Template build(boolean isTerm) {
    texts.add(text.toString());
    return new Template(List.copyOf(texts), List.copyOf(holes), isTerm);
  }

  /**
   * Whether the source wrote it between its operands: {@code a DIV b}, and not {@code DIV(a, b)}.
   */
  static boolean isOperator(String name, List<Expr> args, Span at) {
    char first = name.charAt(0);
    boolean isCall =
        at.isKnown()
            && at.source().text().regionMatches(true, at.start(), name, 0, name.length())
            && !args.isEmpty()
            && args.get(0).at().start() > at.start();
    int arity = isCall ? 0 : args.size();
    boolean isSymbol = "+-*/%|&^~<>=!@#?".indexOf(first) >= 0;
    return isSymbol || (arity >= 2 && WORD_OPERATORS.contains(name.toLowerCase(Locale.ROOT)));
  }

  /** Whether the argument is a unit or another word that the source wrote with no quotes. */
  static boolean isBareWord(Expr arg) {
    String value = Constants.text(arg);
    return value != null
        && arg.at().end() - arg.at().start() == value.length()
        && isWords(value)
        && value.equalsIgnoreCase(arg.at().text());
  }

  static boolean isWords(String text) {
    return !text.isEmpty() && StringUtils.isAlphanumericSpace(text.replace('_', ' '));
  }

  /**
   * The call as it was written.
   *
   * @param holes the hole that each argument fills; -1 for a constant, which goes into the text
   * @param intervals whether an interval's hole stands for its amount
   */
  static Template call(
      String name, List<Expr> args, List<Integer> holes, boolean intervals, Span at) {
    Written out = new Written();
    String lower = name.toLowerCase(Locale.ROOT);
    int arity = args.size();
    boolean isOperator = isOperator(name, args, at);
    List<String> around = around(name, args, isOperator, at);
    boolean reversed = isTrimFrom(lower, args);
    for (int n = 0; n < arity; n++) {
      int i = reversed ? arity - 1 - n : n;
      out.text(around.get(n));
      Expr arg = args.get(i);
      if (holes.get(i) < 0) {
        out.constant((Expr.Literal) arg, lower.equals("extract"));
      } else if (intervals && Intervals.unitOf(arg) != null) {
        out.template(Intervals.written(arg), holes.get(i));
      } else {
        out.hole(holes.get(i));
      }
    }
    return out.text(around.get(arity)).build(!isOperator);
  }

  /** An array, in the brackets that the source gave it. */
  static Template array(int size, Span at) {
    String source = at.source().text();
    boolean square = at.end() > 0 && source.charAt(at.end() - 1) == ']';
    String opening = !square ? "ARRAY(" : source.charAt(at.start()) == '[' ? "[" : "ARRAY[";
    Written out = new Written().text(opening);
    for (int i = 0; i < size; i++) {
      out.text(i == 0 ? "" : ", ").hole(i);
    }
    return out.text(square ? "]" : ")").build(true);
  }

  /** A constant here matched a dialect's entry or is a bare word, so it needs no escapes. */
  private void constant(Expr.Literal literal, boolean alwaysBare) {
    String value = String.valueOf(literal.value());
    if (!literal.type().isText()) {
      text(value);
    } else if (alwaysBare || isBareWord(literal)) {
      text(value.toUpperCase(Locale.ROOT));
    } else {
      text("'" + value + "'");
    }
  }

  /** The text before each argument, and after the last. */
  private static List<String> around(String name, List<Expr> args, boolean isOperator, Span at) {
    String lower = name.toLowerCase(Locale.ROOT);
    int arity = args.size();
    String keyword = name.toUpperCase(Locale.ROOT);
    if (isOperator) {
      List<String> texts = new ArrayList<>(List.of(arity == 1 ? keyword + " " : ""));
      for (int i = 1; i < arity; i++) {
        texts.add(i == 2 && Character.isLetter(name.charAt(0)) ? " ESCAPE " : " " + keyword + " ");
      }
      texts.add("");
      return texts;
    }
    if (arity == 0 && WITHOUT_BRACKETS.contains(lower) && !at.text().endsWith(")")) {
      return List.of(keyword);
    }
    if (arity == 0 && lower.equals("count")) {
      return List.of("COUNT(*)");
    }
    if (arity == 2 && lower.equals("extract")) {
      return List.of("EXTRACT(", " FROM ", ")");
    }
    if (arity == 2 && lower.equals("position")) {
      return List.of("POSITION(", " IN ", ")");
    }
    if (isTrimFrom(lower, args)) {
      String side = lower.equals("ltrim") ? "LEADING" : lower.equals("rtrim") ? "TRAILING" : "BOTH";
      return List.of("TRIM(" + side + " ", " FROM ", ")");
    }
    return Template.call(name, arity).texts();
  }

  /** Whether the characters came before the text, as in {@code TRIM('x' FROM a)}. */
  private static boolean isTrimFrom(String lower, List<Expr> args) {
    return isTrimOfTwo(lower, args) && args.get(1).at().start() < args.get(0).at().start();
  }

  static boolean isTrimWithComma(String lower, List<Expr> args) {
    return isTrimOfTwo(lower, args) && !isTrimFrom(lower, args);
  }

  private static boolean isTrimOfTwo(String lower, List<Expr> args) {
    return args.size() == 2 && List.of("trim", "ltrim", "rtrim").contains(lower);
  }

  /** The name that a template calls, in lower case, or its operator. */
  static String nameOf(Template written) {
    String first = written.texts().get(0);
    String name = first.isEmpty() && !written.holes().isEmpty() ? written.texts().get(1) : first;
    return StringUtils.substringBefore(name, "(").strip().toLowerCase(Locale.ROOT);
  }

  static List<Expr> texts(String... values) {
    return Arrays.stream(values).<Expr>map(Exprs::text).toList();
  }
}
