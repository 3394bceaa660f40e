package dev.tenon.compiler.function.read;

import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TemplateBuilder;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.syntax.Notation;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * A call as its source wrote it, with bound arguments.
 *
 * @param name in any case; an operator's is its symbol or its word
 * @param args of which a word that is no column, such as a unit, is an {@link Expr.Identifier}
 */
public record SourceCall(
    String name, Notation notation, List<Expr> args, Modifiers modifiers, Span at) {
  /** The place, among a function's arguments, of one that is part of the text. */
  static final int IN_TEXT = -1;

  public SourceCall(String name, Notation notation, List<Expr> args, Span at) {
    this(name, notation, args, Modifiers.NONE, at);
  }

  String key() {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * The call, to be written back.
   *
   * @param holes the hole that each argument fills, or {@link #IN_TEXT}
   * @param amounts whether an interval's hole stands for its amount
   */
  Template written(String shownName, List<Integer> holes, boolean amounts) {
    TemplateBuilder out = new TemplateBuilder();
    List<String> around = around(shownName);
    for (int n = 0; n < args.size(); n++) {
      int i = notation == Notation.TRIM_FROM ? args.size() - 1 - n : n;
      Expr arg = args.get(i);
      out.text(around.get(n));
      if (holes.get(i) == IN_TEXT) {
        out.text(constant(arg));
      } else if (amounts && Intervals.unitOf(arg) != null) {
        out.template(Intervals.written(arg), holes.get(i));
      } else {
        out.hole(holes.get(i));
      }
    }
    return out.text(around.get(args.size())).build(notation != Notation.INFIX);
  }

  /** A constant here matched a dialect's spelling or is a bare word, so it needs no escapes. */
  private static String constant(Expr arg) {
    if (arg instanceof Expr.Identifier word) {
      return word.name().text().toUpperCase(Locale.ROOT);
    }
    String value = String.valueOf(((Expr.Literal) arg).value());
    return arg.type().isText() ? "'" + value + "'" : value;
  }

  /** The text before each argument, and after the last. */
  private List<String> around(String shownName) {
    String keyword = name.toUpperCase(Locale.ROOT);
    return switch (notation) {
      case CALL -> Template.call(shownName, args.size()).texts();
      case NILADIC -> List.of(keyword);
      case INFIX ->
          args.size() == 3 && Character.isLetter(name.charAt(0))
              ? List.of("", " " + keyword + " ", " ESCAPE ", "")
              : list("", " " + keyword + " ", "");
      case EXTRACT -> List.of("EXTRACT(", " FROM ", ")");
      case POSITION_IN -> List.of("POSITION(", " IN ", ")");
      case TRIM_FROM ->
          List.of(
              "TRIM("
                  + (keyword.startsWith("L")
                      ? "LEADING "
                      : keyword.startsWith("R") ? "TRAILING " : "BOTH "),
              " FROM ",
              ")");
      case BRACKETS -> list("[", ", ", "]");
      case ARRAY_BRACKETS -> list("ARRAY[", ", ", "]");
    };
  }

  private List<String> list(String opening, String separator, String closing) {
    if (args.isEmpty()) {
      return List.of(opening + closing);
    }
    List<String> texts = new ArrayList<>(Collections.nCopies(args.size() + 1, separator));
    texts.set(0, opening);
    texts.set(args.size(), closing);
    return texts;
  }
}
