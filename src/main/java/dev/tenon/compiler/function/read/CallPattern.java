package dev.tenon.compiler.function.read;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.FunctionRegistry.Reference;
import dev.tenon.compiler.function.ResultTypes;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Modifiers;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A template read backwards. Only a plain call or operator can be: each argument is a hole, a unit,
 * an interval or a constant.
 *
 * @param name the call's name or the operator, in lower case
 * @param meaning what a match means; null if it has no translation
 * @param implied the function's arguments that the call leaves out, by their places
 */
public record CallPattern(
    String name,
    List<String> parts,
    boolean variadic,
    @Nullable Reference meaning,
    Map<Integer, Expr> implied) {
  private static final String INTERVAL = "INTERVAL {1} {unit}";
  private static final String QUOTED_UNIT = "'{unit}'";

  /**
   * A call that fits.
   *
   * @param args the function's arguments
   * @param holes for each argument as written, its place in {@code args}; -1 for a constant
   */
  record Match(Builtin function, @Nullable DatePart unit, List<Expr> args, List<Integer> holes) {
    Expr call(Origin origin, Modifiers modifiers, Span at) {
      Definition definition = function.definition();
      List<Expr> values = new ArrayList<>(args);
      for (int i = 0; i < values.size(); i++) {
        values.set(i, Conversions.passed(origin.dialect(), values.get(i), function.parameter(i)));
      }
      if (definition.choosesAnArgument()) {
        values =
            Comparisons.alike(
                function == ConditionalFunction.COALESCE
                    ? Conversions.alike(origin.dialect(), values)
                    : values);
      }
      if (origin.dialect().has(CallFeature.CONCAT_KEEPS_PADDING)
          && (function == TextFunction.CONCAT || function.parameter(0) == Parameter.TEXT_PART)) {
        values = Rewriter.map(values, value -> CallResolver.withPadding(origin.dialect(), value));
      }
      SqlType type = ResultTypes.of(origin.dialect(), function, unit, values);
      return definition.refined(new Call(function, unit, values, modifiers, type, origin, at));
    }
  }

  /** The pattern of a template, or null if it is not one plain call or operator. */
  static @Nullable CallPattern parse(String template, @Nullable Reference meaning) {
    String name;
    List<String> parts = new ArrayList<>();
    int open = template.indexOf('(');
    if (template.startsWith("{")) {
      String[] words = template.split(" ", 3);
      if (words.length < 3) {
        return null;
      }
      name = words[1];
      parts.add(words[0]);
      parts.addAll(List.of(StringUtils.splitByWholeSeparator(words[2], " ESCAPE ")));
    } else if (open < 0) {
      name = template;
    } else if (template.indexOf(')') == template.length() - 1) {
      name = template.substring(0, open);
      String list = template.substring(open + 1, template.length() - 1);
      for (String word : List.of(" FROM ", " IN ", " FOR ")) {
        list = list.replace(word, ", ");
      }
      if (!list.equals("*")) {
        parts.addAll(List.of(StringUtils.splitByWholeSeparator(list, ", ")));
      }
    } else {
      return null;
    }
    boolean variadic = parts.remove(Spelling.MORE);
    for (String part : parts) {
      if (!isReadable(part)) {
        return null;
      }
    }
    return name.isEmpty() || name.contains(" ") || name.contains("{")
        ? null
        : new CallPattern(name.toLowerCase(Locale.ROOT), parts, variadic, meaning, Map.of());
  }

  /** This pattern, where the function's arguments are as in {@code {0}, {1}, ' '}. */
  CallPattern implying(String arguments) {
    Map<Integer, Expr> constants = new HashMap<>();
    String[] written = StringUtils.splitByWholeSeparator(arguments, ", ");
    for (int place = 0; place < written.length; place++) {
      String text = written[place];
      if (text.startsWith("'")) {
        constants.put(place, Exprs.text(text.substring(1, Math.max(1, text.length() - 1))));
      } else if (text.matches("\\d{1,9}")) {
        constants.put(place, Exprs.integer(Integer.parseInt(text)));
      }
    }
    return new CallPattern(name, parts, variadic, meaning, constants);
  }

  private static boolean isReadable(String part) {
    return hole(part) >= 0
        || isUnit(part)
        || part.equals(INTERVAL)
        || !StringUtils.containsAny(part, '{', '(', ' ');
  }

  private static int hole(String part) {
    boolean isHole = part.length() == 3 && part.charAt(0) == '{' && part.charAt(2) == '}';
    return isHole ? Character.digit(part.charAt(1), 10) : -1;
  }

  private static boolean isUnit(String part) {
    return part.equals(Spelling.UNIT) || part.equals(QUOTED_UNIT);
  }

  /** Whether a word with no quotes stands at that place. */
  boolean hasWordAt(int place) {
    return place < parts.size()
        && (parts.get(place).equals(Spelling.UNIT)
            || StringUtils.isAlpha(parts.get(place).replace("_", "")));
  }

  boolean hasUnit() {
    return parts.contains(Spelling.UNIT) || parts.contains(QUOTED_UNIT) || parts.contains(INTERVAL);
  }

  boolean takes(int count) {
    return variadic ? count >= parts.size() : count == parts.size();
  }

  /** Whether the holes give the function each of its arguments. */
  boolean fills(Definition definition) {
    int[] holes =
        IntStream.concat(
                parts.stream().mapToInt(part -> part.equals(INTERVAL) ? 1 : hole(part)),
                implied.keySet().stream().mapToInt(Integer::intValue))
            .filter(hole -> hole >= 0)
            .sorted()
            .toArray();
    for (int i = 0; i < holes.length; i++) {
      if (holes[i] != i) {
        return false;
      }
    }
    return definition.takes(holes.length) && (!variadic || definition.isVariadic());
  }

  /** Whether the arguments are those of this pattern. */
  boolean fits(List<Expr> written) {
    if (!takes(written.size())) {
      return false;
    }
    for (int i = 0; i < written.size(); i++) {
      Expr arg = written.get(i);
      String part = part(i);
      boolean fits =
          part.equals(INTERVAL)
              ? Intervals.unitOf(arg) != null
              : isUnit(part)
                  ? meaning == null || takesUnit(unitIn(arg))
                  : hole(part) >= 0 ? !(arg instanceof Expr.Identifier) : isConstant(part, arg);
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  private String part(int place) {
    return parts.get(Math.min(place, parts.size() - 1));
  }

  private boolean takesUnit(@Nullable DatePart unit) {
    return unit != null && meaning != null && meaning.function().definition().takes(unit);
  }

  private static @Nullable DatePart unitIn(Expr arg) {
    String word = word(arg);
    return word == null ? null : DatePart.of(word);
  }

  private static @Nullable String word(Expr arg) {
    return arg instanceof Expr.Identifier word
        ? word.name().text()
        : arg instanceof Expr.Literal literal ? literal.value() : null;
  }

  /** What a call that {@link #fits} means; null if it has no translation. */
  @Nullable Match match(List<Expr> written) {
    if (meaning == null) {
      return null;
    }
    Expr[] args = new Expr[written.size() + implied.size()];
    implied.forEach((place, constant) -> args[place] = constant);
    Integer[] holes = new Integer[written.size()];
    int count = implied.size();
    DatePart unit = (DatePart) meaning.variant();
    for (int i = 0; i < holes.length; i++) {
      Expr arg = written.get(i);
      String part = part(i);
      holes[i] = i < parts.size() ? hole(part) : holes[i - 1] + 1;
      if (part.equals(INTERVAL)) {
        unit = Intervals.unitOf(arg);
        holes[i] = 1;
        arg = ((Call) arg).arg(0);
      } else if (isUnit(part)) {
        unit = unitIn(arg);
      }
      if (holes[i] >= 0) {
        args[holes[i]] = arg;
        count++;
      }
    }
    return new Match(
        meaning.function(), unit, List.of(Arrays.copyOf(args, count)), Arrays.asList(holes));
  }

  private static boolean isConstant(String part, Expr arg) {
    String wanted = StringUtils.unwrap(part, '\'');
    return StringUtils.isAlpha(wanted.replace("_", ""))
        ? wanted.equalsIgnoreCase(word(arg))
        : wanted.equals(word(arg));
  }
}
