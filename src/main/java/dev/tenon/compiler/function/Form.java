package dev.tenon.compiler.function;

import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.source.Fragment;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A function's entry in a dialect file: a template that may also hold {@code {unit}}, {@code
 * {type}}, {@code {scale}}, {@code {order}}, and {@code ...} for any number of further arguments.
 */
final class Form {
  static final String UNIT = "{unit}";
  static final String AMOUNT = "{amount}";
  static final String MORE = "...";
  static final String ORDER = "{order}";

  private final String text;

  // Threads may each parse it once: a template is immutable.
  private @Nullable Template template;

  Form(String text) {
    this.text = text;
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  String text() {
    return text;
  }

  Form with(String placeholder, String words) {
    return text.contains(placeholder) ? new Form(text.replace(placeholder, words)) : this;
  }

  /** Fills in the unit: in lower case inside a string, else as a keyword. */
  Form with(Unit unit) {
    return with(UNIT + "'", unit.word() + "'").with(UNIT, unit.name());
  }

  Template template(int arity) {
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

  /** The template, for a place where it needs no brackets. */
  static Template asTerm(Template template) {
    return new Template(template.texts(), template.holes(), true);
  }

  /** Refuses an entry that does not fit its function. */
  void check(Signature signature, Fragment entry) {
    String name = signature.name();
    int depth = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      char c = text.charAt(i);
      quoted ^= c == '\'';
      int close = c == '{' ? text.indexOf('}', i) : -1;
      if (close > 0 && StringUtils.isNumeric(text.substring(i + 1, close))) {
        if (quoted) {
          throw Phrasebook.invalid("a hole cannot stand in quotes; it is filled with SQL", entry);
        }
        if (close > i + 2 || Character.digit(text.charAt(i + 1), 10) >= signature.arity()) {
          throw Phrasebook.invalid(
              name + " has " + signature.arity() + " holes, numbered from {0}", entry);
        }
      } else if (!quoted) {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (c == '{' && !isPlaceholder(signature, i)) {
          throw Phrasebook.invalid(
              name + " has no such hole; its arguments are {0}, {1} and so on", entry);
        }
      }
    }
    if (depth != 0 || quoted) {
      throw Phrasebook.invalid("a bracket or a quote is not closed in " + name, entry);
    }
    if (!isEmpty() && signature.variadic() != text.contains(MORE)) {
      throw Phrasebook.invalid(
          signature.variadic()
              ? name + " takes any number of arguments; write ... after the last hole"
              : name + " takes " + signature.arity() + " arguments, so ... has no meaning",
          entry);
    }
  }

  private boolean isPlaceholder(Signature signature, int at) {
    List<String> allowed = new ArrayList<>();
    if (signature.takes(Unit.DAY)) {
      allowed.addAll(signature.name().equals("interval") ? List.of(UNIT, AMOUNT) : List.of(UNIT));
    } else if (signature.traits().contains("typed")) {
      allowed.addAll(List.of("{type}", "{scale}"));
    } else if (signature.traits().contains("by-order")) {
      allowed.add(ORDER);
    }
    for (String placeholder : allowed) {
      if (text.startsWith(placeholder, at)) {
        return true;
      }
    }
    return false;
  }
}
