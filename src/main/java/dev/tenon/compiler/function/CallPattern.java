package dev.tenon.compiler.function;

import dev.tenon.compiler.plan.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A template read backwards. Only a plain call or operator can be: each argument is a hole, a unit,
 * an interval or a constant.
 *
 * @param name the call's name or the operator, in lower case
 * @param function what a match means; empty if it has no translation
 */
record CallPattern(String name, List<String> parts, boolean variadic, String function) {
  private static final String INTERVAL = "INTERVAL {1} {unit}";
  private static final String QUOTED_UNIT = "'{unit}'";

  /**
   * A call that fits.
   *
   * @param args the catalog function's arguments
   * @param holes for each argument as written, its place in {@code args}; -1 for a constant
   */
  record Match(String function, List<Expr> args, List<Integer> holes) {}

  /** The pattern of a template, or null if it is not one plain call or operator. */
  static @Nullable CallPattern parse(String template, String function) {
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
    boolean variadic = parts.remove(Form.MORE);
    for (String part : parts) {
      if (!isReadable(part)) {
        return null;
      }
    }
    return name.isEmpty() || name.contains(" ") || name.contains("{")
        ? null
        : new CallPattern(name.toLowerCase(Locale.ROOT), parts, variadic, function);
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
    return part.equals(Form.UNIT) || part.equals(QUOTED_UNIT);
  }

  /** Whether a word with no quotes stands at that place. */
  boolean hasWordAt(int place) {
    return place < parts.size()
        && (parts.get(place).equals(Form.UNIT)
            || StringUtils.isAlpha(parts.get(place).replace("_", "")));
  }

  boolean hasUnit() {
    return parts.contains(Form.UNIT) || parts.contains(QUOTED_UNIT) || parts.contains(INTERVAL);
  }

  boolean takes(int count) {
    return variadic ? count >= parts.size() : count == parts.size();
  }

  /** Whether the holes give the function each of its arguments. */
  boolean fills(Signature signature) {
    int[] holes =
        parts.stream()
            .mapToInt(part -> part.equals(INTERVAL) ? 1 : hole(part))
            .filter(hole -> hole >= 0)
            .sorted()
            .toArray();
    for (int i = 0; i < holes.length; i++) {
      if (holes[i] != i) {
        return false;
      }
    }
    return signature.takes(holes.length) && (!variadic || signature.variadic());
  }

  @Nullable Match match(List<Expr> written) {
    if (!takes(written.size())) {
      return null;
    }
    Expr[] args = new Expr[written.size()];
    Integer[] holes = new Integer[written.size()];
    int count = 0;
    Unit unit = null;
    for (int i = 0; i < holes.length; i++) {
      Expr arg = written.get(i);
      String part = parts.get(Math.min(i, parts.size() - 1));
      holes[i] = i < parts.size() ? hole(part) : holes[i - 1] + 1;
      if (part.equals(INTERVAL)) {
        unit = Intervals.unitOf(arg);
        if (unit == null) {
          return null;
        }
        holes[i] = 1;
        arg = ((Expr.Call) arg).args().get(0);
      } else if (isUnit(part)) {
        String word = Constants.text(arg);
        unit = word == null ? null : Unit.of(word);
        if (unit == null && !function.isEmpty()) {
          return null;
        }
      } else if (holes[i] < 0 && !isConstant(part, arg)) {
        return null;
      }
      if (holes[i] >= 0) {
        args[holes[i]] = arg;
        count++;
      }
    }
    if (function.isEmpty()) {
      return new Match(function, written, List.of());
    }
    if (unit != null && !Signature.of(function).takes(unit)) {
      return null;
    }
    String meant = unit == null ? function : function + "." + unit.word();
    return new Match(meant, List.of(Arrays.copyOf(args, count)), Arrays.asList(holes));
  }

  private static boolean isConstant(String part, Expr arg) {
    String wanted = StringUtils.unwrap(part, '\'');
    return arg instanceof Expr.Literal literal
        && (StringUtils.isAlpha(wanted.replace("_", ""))
            ? wanted.equalsIgnoreCase(literal.value())
            : wanted.equals(literal.value()));
  }
}
