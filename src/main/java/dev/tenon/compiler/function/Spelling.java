package dev.tenon.compiler.function;

import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.cast.CastFunction;
import dev.tenon.compiler.function.time.TimeFunction;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.source.Fragment;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A function's entry in a dialect file: a template that may also hold {@code {unit}}, {@code
 * {type}}, {@code {scale}}, {@code {order}}, and {@code ...} for any number of further arguments.
 */
public final class Spelling {
  public static final String UNIT = "{unit}";
  public static final String AMOUNT = "{amount}";
  public static final String TYPE = "{type}";
  public static final String SCALE = "{scale}";
  public static final String MORE = "...";
  public static final String ORDER = "{order}";

  private final String text;

  // Threads may each parse it once: a template is immutable.
  private @Nullable Template template;

  Spelling(String text) {
    this.text = text;
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  public String text() {
    return text;
  }

  public Spelling with(String placeholder, String words) {
    return text.contains(placeholder) ? new Spelling(text.replace(placeholder, words)) : this;
  }

  /** Fills in the unit: in lower case inside a string, else as a keyword. */
  public Spelling with(DatePart unit) {
    return with(UNIT + "'", unit.word() + "'").with(UNIT, unit.name());
  }

  public Template template(int arity) {
    Template parsed = template;
    if (parsed == null) {
      parsed = Template.parse(text);
      template = parsed;
    }
    int last = parsed.holes().size() - 1;
    String tail = parsed.texts().get(last + 1);
    int more = tail.indexOf(MORE);
    if (more < 0 || last < 0) {
      return parsed;
    }
    List<String> texts = new ArrayList<>(parsed.texts().subList(0, last + 1));
    List<Integer> holes = new ArrayList<>(parsed.holes());
    // A bracket that closes around the last hole is written once.
    String separator = StringUtils.stripStart(tail.substring(0, more), ")");
    String closing = tail.substring(0, more - separator.length());
    for (int hole = holes.get(last) + 1; hole < arity; hole++) {
      texts.add(closing + separator);
      holes.add(hole);
      closing = "";
    }
    texts.add(closing + tail.substring(more + MORE.length()));
    return new Template(texts, holes, parsed.isTerm());
  }

  /** Whether it holds a query, in which an aggregate or a window would belong to that query. */
  boolean hasSubquery() {
    return text.contains("SELECT ");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Spelling that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Refuses an entry that does not fit its function. */
  void check(Builtin function, Fragment entry) {
    Definition definition = function.definition();
    String name = function.id();
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      char c = text.charAt(i);
      quoted ^= c == '\'';
      int close = c == '{' ? text.indexOf('}', i) : -1;
      if (close > 0 && StringUtils.isNumeric(text.substring(i + 1, close))) {
        if (quoted) {
          throw DialectFunctions.invalid(
              "a hole cannot stand in quotes; it is filled with SQL", entry);
        }
        if (close > i + 2 || Character.digit(text.charAt(i + 1), 10) >= definition.arity()) {
          throw DialectFunctions.invalid(
              name + " has " + definition.arity() + " holes, numbered from {0}", entry);
        }
      } else if (!quoted) {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (c == '{' && !isPlaceholder(function, i)) {
          throw DialectFunctions.invalid(
              name + " has no such hole; its arguments are {0}, {1} and so on", entry);
        }
      }
    }
    if (depth != 0 || quoted) {
      throw DialectFunctions.invalid("a bracket or a quote is not closed in " + name, entry);
    }
    if (!isEmpty() && definition.isVariadic() != text.contains(MORE)) {
      throw DialectFunctions.invalid(
          definition.isVariadic()
              ? name + " takes any number of arguments; write ... after the last hole"
              : name + " takes " + definition.arity() + " arguments, so ... has no meaning",
          entry);
    }
  }

  private boolean isPlaceholder(Builtin function, int at) {
    List<String> allowed =
        switch (function.definition().variants()) {
          case UNITS, DATE_PARTS ->
              function == TimeFunction.INTERVAL ? List.of(UNIT, AMOUNT) : List.of(UNIT);
          case TYPES -> List.of(TYPE, SCALE);
          case NONE ->
              function == CastFunction.SHORT_DECIMAL
                  ? List.of(SCALE)
                  : function.volatility() == Function.Volatility.ORDER_DEPENDENT
                      ? List.of(ORDER)
                      : List.of();
        };
    for (String placeholder : allowed) {
      if (text.startsWith(placeholder, at)) {
        return true;
      }
    }
    return false;
  }
}
