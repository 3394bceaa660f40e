package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The key of a paraphrase: a call or an operator such as {@code TRUNC({0 moment}, 'MM'|'MON')}.
 * Each argument is a hole, perhaps for some classes of value only, or a choice of constants.
 */
final class ParaphrasePattern {
  private static final Pattern CALL = Pattern.compile("(@*\\w+)(?:\\((.*)\\))?");
  private static final Pattern INFIX = Pattern.compile("(\\{[^}]*}) (\\S+) (\\{[^}]*})");
  private static final Pattern HOLE = Pattern.compile("\\{(\\d)(?: ([a-z|]+))?}");

  /** The classes of value that a hole can ask for. */
  enum ValueClass {
    INTEGER,
    DECIMAL,
    FLOAT,
    NUMBER,
    TEXT,
    DATE,
    TIMESTAMP,
    MOMENT,
    BOOLEAN,
    UNKNOWN,
    CONSTANT,
    INTERVAL,
    NULL;

    boolean holds(Expr value) {
      SqlType type = value.type();
      return switch (this) {
        case INTEGER -> type.isInteger();
        case FLOAT -> type.isFloat();
        case NUMBER -> type.isNumber();
        case TEXT -> type.isText();
        case MOMENT -> type.isTemporal() && type.kind() != SqlType.Kind.TIME;
        case CONSTANT -> Constants.isValue(value);

        case DECIMAL, DATE, TIMESTAMP, BOOLEAN, UNKNOWN, INTERVAL, NULL ->
            type.kind().name().equals(name());
      };
    }

    boolean mayHold(Expr value) {
      return holds(value) || (value.type().isUnknown() && compareTo(UNKNOWN) < 0);
    }
  }

  /** A hole, with its classes; or, where {@code hole} is -1, the unit or one of some words. */
  private record Part(int hole, List<ValueClass> classes, List<String> words) {
    boolean isUnit() {
      return words.contains(Spelling.UNIT);
    }
  }

  private final String name;
  private final List<Part> parts = new ArrayList<>();
  private final boolean variadic;
  private final Fragment text;
  // Threads may each parse it once: a body is immutable.
  private @Nullable ParaphraseBody body;

  ParaphrasePattern(String key, Fragment text) {
    this.text = text;
    Matcher call = CALL.matcher(key);
    Matcher infix = INFIX.matcher(key);
    List<String> written = new ArrayList<>();
    if (infix.matches()) {
      name = infix.group(2).toLowerCase(Locale.ROOT);
      Collections.addAll(written, infix.group(1), infix.group(3));
    } else if (call.matches()) {
      name = call.group(1).toLowerCase(Locale.ROOT);
      String list = Objects.toString(call.group(2), "").replace(" AS ", ", ");
      Collections.addAll(written, StringUtils.splitByWholeSeparator(list, ", "));
    } else {
      throw DialectFunctions.invalid(
          "a paraphrase is of one call or operator, such as LEN({0})", text);
    }
    variadic = written.remove(Spelling.MORE);
    written.forEach(part -> parts.add(part(part)));
    if (parts.stream().anyMatch(part -> part.hole >= holes())
        || holes() != parts.stream().filter(part -> part.hole >= 0).count()) {
      throw DialectFunctions.invalid("number the holes of " + key + " from {0}, once each", text);
    }
  }

  private Part part(String written) {
    Matcher hole = HOLE.matcher(written);
    if (!hole.matches()) {
      return new Part(
          -1, List.of(), List.of(StringUtils.split(written.toLowerCase(Locale.ROOT), '|')));
    }
    List<ValueClass> classes = new ArrayList<>();
    for (String word : StringUtils.split(Objects.toString(hole.group(2), ""), '|')) {
      ValueClass known = EnumUtils.getEnumIgnoreCase(ValueClass.class, word);
      if (known == null) {
        throw DialectFunctions.invalid(
            "no class of value " + word + "; write one such as integer, text or moment", text);
      }
      classes.add(known);
    }
    return new Part(Integer.parseInt(hole.group(1)), classes, List.of());
  }

  String name() {
    return name;
  }

  private int holes() {
    return (int) parts.stream().mapToInt(Part::hole).filter(hole -> hole >= 0).distinct().count();
  }

  ParaphraseBody body() {
    ParaphraseBody parsed = body;
    if (parsed == null) {
      // A cast's paraphrase has the scale of its type as one more value.
      int values = holes() + (name.equals("cast") ? 1 : 0);
      parsed = new ParaphraseBody(text, values, parts.stream().anyMatch(Part::isUnit));
      body = parsed;
    }
    return parsed;
  }

  /** Whether a word with no quotes stands at that place of a call with so many arguments. */
  boolean hasWordAt(int place, int arity) {
    return arity == parts.size()
        && (parts.get(place).isUnit()
            || parts.get(place).words.stream().anyMatch(StringUtils::isAlpha));
  }

  /**
   * Null if the arguments do not fit. {@code units} gives a unit's name for any of its synonyms.
   */
  Paraphrases.@Nullable Match match(List<Expr> args, UnaryOperator<String> units) {
    if (variadic ? args.size() < parts.size() : args.size() != parts.size()) {
      return null;
    }
    List<Integer> places = new ArrayList<>(Collections.nCopies(holes(), 0));
    DatePart unit = null;
    int place = 0;
    for (int i = 0; i < args.size(); i++) {
      Expr arg = args.get(i);
      Part part = i < parts.size() ? parts.get(i) : null;
      if (part == null) {
        places.add(place);
      } else if (part.hole >= 0) {
        if (arg instanceof Expr.Identifier
            || !(part.classes.isEmpty()
                || part.classes.stream().anyMatch(each -> each.mayHold(arg)))) {
          return null;
        }
        places.set(part.hole, place);
      } else {
        String word = word(arg);
        unit = part.isUnit() ? DatePart.of(units.apply(word)) : unit;
        boolean fits =
            part.isUnit()
                ? unit != null && body().takes(unit)
                : part.words.contains(units.apply(word))
                    || (arg.type().isText() && part.words.contains("'" + word + "'"));
        if (!fits) {
          return null;
        }
      }
      place += arg instanceof Expr.Identifier ? 0 : 1;
    }
    return new Paraphrases.Match(this, unit, places);
  }

  private static String word(Expr arg) {
    Long number = Constants.integer(arg);
    String word =
        arg instanceof Expr.Identifier bare
            ? bare.name().text()
            : number != null ? number.toString() : Constants.text(arg);
    return Objects.toString(word, "?").toLowerCase(Locale.ROOT);
  }

  /** Refuses a value that was only taken to fit its hole because its type is not known. */
  void requireTypes(List<Expr> holes, Span at) {
    for (Part part : parts) {
      if (!part.classes.isEmpty()
          && part.classes.stream().noneMatch(each -> each.holds(holes.get(part.hole)))) {
        throw PlanErrors.needsType(
            holes.get(part.hole), "translating " + at.excerpt(name.toUpperCase(Locale.ROOT)), "");
      }
    }
  }
}
