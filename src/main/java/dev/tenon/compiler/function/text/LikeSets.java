package dev.tenon.compiler.function.text;

import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Walks;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern of a dialect in which {@code [a-f]} and {@code [^0-9]} stand for one character.
 */
final class LikeSets {
  private static final Pattern ONE_CHARACTER = Pattern.compile("\\[([^^\\]])]");

  private LikeSets() {}

  /** The pattern with the escape in place of each set of one; null if it has a larger set. */
  static @Nullable String plain(String pattern, String escape, String newEscape) {
    StringBuilder plain = new StringBuilder();
    Matcher set = ONE_CHARACTER.matcher(pattern);
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (!escape.isEmpty() && pattern.startsWith(escape, i) && i + 1 < pattern.length()) {
        plain.append(newEscape).append(pattern.charAt(++i));
      } else if (c != '[') {
        plain.append(c == newEscape.charAt(0) ? newEscape : "").append(c);
      } else if (set.region(i, pattern.length()).lookingAt()) {
        plain.append(newEscape).append(set.group(1));
        i = set.end() - 1;
      } else {
        return null;
      }
    }
    return plain.toString();
  }

  /** The same test as a regular expression. */
  static Expr matching(CallRenderer out, Expr value, String pattern, String escape) {
    StringBuilder regex = new StringBuilder("^");
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (!escape.isEmpty() && pattern.startsWith(escape, i) && i + 1 < pattern.length()) {
        regex.append(quoted(String.valueOf(pattern.charAt(++i))));
      } else if (c == '[') {
        int end = pattern.indexOf(']', i);
        if (end < i + 2) {
          throw out.refuse("a set of its pattern is empty or is not closed");
        }
        regex
            .append('[')
            .append(pattern.substring(i + 1, end).replaceAll("[\\\\\\[&]", "\\\\$0"))
            .append(']');
        i = end;
      } else {
        regex.append(c == '%' ? ".*" : c == '_' ? "." : quoted(String.valueOf(c)));
      }
    }
    String whole =
        regex.append('$').toString().replaceFirst("^\\^\\.\\*", "").replaceFirst("\\.\\*\\$$", "");
    return out.call(TextFunction.REGEXP_CONTAINS, value, Exprs.text(whole));
  }

  private static String quoted(String character) {
    return "\\^$.|?*+()[]{}".contains(character) ? "\\" + character : character;
  }

  /** The test of a calculated pattern, which stops the query at a row whose pattern has a set. */
  static Expr guarded(CallRenderer out, Expr pattern, Expr test) {
    boolean readsText =
        Walks.any(
            pattern,
            part ->
                part instanceof Expr.Literal
                    ? Objects.toString(Constants.text(part), "").contains("[")
                    : !(part instanceof Expr.Spelled || part.type().isNumber())
                        || (part instanceof Expr.Spelled call
                            && call.function() == TextFunction.CHR));
    if (!readsText) {
      return test;
    }
    if (!out.has(ConditionalFunction.FAIL)) {
      throw out.refuse("a calculated pattern may hold a [set], which it would not read as one");
    }
    Expr hasSet =
        Exprs.predicate(
            Operator.GT, out.call(TextFunction.STRPOS, pattern, Exprs.text("[")), Exprs.integer(0));
    Expr why =
        out.call(
            TextFunction.CONCAT,
            Exprs.text("a calculated LIKE pattern with a set is not translated: "),
            pattern);
    return Exprs.when(hasSet, out.spell(ConditionalFunction.FAIL, why), test);
  }
}
