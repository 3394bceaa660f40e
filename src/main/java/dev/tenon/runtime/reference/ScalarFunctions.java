package dev.tenon.runtime.reference;

import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.GREATEST_SKIPPING_NULLS;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.IF;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.IFNULL;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.LEAST;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.LEAST_SKIPPING_NULLS;
import static dev.tenon.compiler.function.conditional.ConditionalFunction.NULLIF;
import static dev.tenon.compiler.function.number.NumberFunction.ABS;
import static dev.tenon.compiler.function.number.NumberFunction.INT_DIVIDE;
import static dev.tenon.compiler.function.number.NumberFunction.MOD;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT;
import static dev.tenon.compiler.function.text.TextFunction.CONCAT_SKIPPING_NULLS;
import static dev.tenon.compiler.function.text.TextFunction.CONTAINS;
import static dev.tenon.compiler.function.text.TextFunction.ENDS_WITH;
import static dev.tenon.compiler.function.text.TextFunction.IGNORE_BLANKS;
import static dev.tenon.compiler.function.text.TextFunction.IGNORE_CASE;
import static dev.tenon.compiler.function.text.TextFunction.LENGTH;
import static dev.tenon.compiler.function.text.TextFunction.LIKE;
import static dev.tenon.compiler.function.text.TextFunction.LOWER;
import static dev.tenon.compiler.function.text.TextFunction.LTRIM;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM;
import static dev.tenon.compiler.function.text.TextFunction.STARTS_WITH;
import static dev.tenon.compiler.function.text.TextFunction.TRIM;
import static dev.tenon.compiler.function.text.TextFunction.UPPER;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The registry's functions that joins often use, worked out with none of the compiler's code. */
final class ScalarFunctions {
  private static final String BLANKS = " \t\n\r\f\u000b\u00a0";

  private static final Map<Function, Meaning> MEANINGS =
      Map.ofEntries(
          meaning(IFNULL, of -> of.args.get(0)),
          meaning(CONCAT, ScalarFunctions::joined),
          meaning(CONCAT_SKIPPING_NULLS, ScalarFunctions::joined),
          meaning(GREATEST, ScalarFunctions::greatest),
          meaning(GREATEST_SKIPPING_NULLS, ScalarFunctions::greatest),
          meaning(LEAST, ScalarFunctions::least),
          meaning(LEAST_SKIPPING_NULLS, ScalarFunctions::least),
          meaning(
              ABS,
              of ->
                  of.args.get(0) instanceof Double real
                      ? (Object) Math.abs(real)
                      : of.exact(0).abs()),
          meaning(MOD, of -> of.exact(0).remainder(of.divisor())),
          meaning(INT_DIVIDE, of -> of.exact(0).divideToIntegralValue(of.divisor())),
          meaning(LENGTH, of -> of.text(0).codePoints().count()),
          meaning(LOWER, ScalarFunctions::lower),
          meaning(IGNORE_CASE, ScalarFunctions::lower),
          meaning(UPPER, of -> of.withSimpleCase(of.text(0)).toUpperCase(Locale.ROOT)),
          meaning(IGNORE_BLANKS, of -> of.certainlyTrimmed(StringUtils.strip(of.text(0), BLANKS))),
          meaning(TRIM, of -> of.certainlyTrimmed(StringUtils.strip(of.text(0), " "))),
          meaning(LTRIM, of -> of.certainlyTrimmed(StringUtils.stripStart(of.text(0), " "))),
          meaning(RTRIM, of -> of.certainlyTrimmed(StringUtils.stripEnd(of.text(0), " "))),
          meaning(STARTS_WITH, of -> of.text(0).startsWith(of.text(1))),
          meaning(ENDS_WITH, of -> of.text(0).endsWith(of.text(1))),
          meaning(CONTAINS, of -> of.text(0).contains(of.text(1))),
          meaning(LIKE, of -> of.like(of.text(0), of.text(1))));

  private static final Set<Function> SKIP_NULLS =
      Set.of(IFNULL, CONCAT_SKIPPING_NULLS, GREATEST_SKIPPING_NULLS, LEAST_SKIPPING_NULLS);

  /** A function of arguments that are not NULL. */
  private interface Meaning {
    Object apply(ScalarFunctions of);
  }

  private final String name;
  private final List<Object> args;

  private ScalarFunctions(String name, List<Object> args) {
    this.name = name;
    this.args = args;
  }

  private static Map.Entry<Function, Meaning> meaning(Function function, Meaning meaning) {
    return Map.entry(function, meaning);
  }

  static @Nullable Object call(Expr.Call call, Expressions row) {
    if (call.is(IF)) {
      return row.value(call.arg(row.holds(call.arg(0)) ? 1 : 2));
    }
    Meaning meaning = MEANINGS.get(call.function());
    if (meaning == null && !call.is(NULLIF)) {
      throw NoAnswer.unknown("the function " + call.function().id());
    }
    List<@Nullable Object> all = new ArrayList<>();
    call.args()
        .forEach(
            arg ->
                all.add(call.function().parameter(0).isText() ? row.output(arg) : row.value(arg)));
    List<Object> present =
        all.stream().filter(Objects::nonNull).map(Objects::requireNonNull).toList();
    boolean complete = present.size() == all.size();
    if (meaning == null) {
      return complete && Scalars.compare(present.get(0), present.get(1)) == 0 ? null : all.get(0);
    }
    boolean hasValue =
        complete
            || call.is(CONCAT_SKIPPING_NULLS)
            || (SKIP_NULLS.contains(call.function()) && !present.isEmpty());
    return hasValue ? meaning.apply(new ScalarFunctions(call.function().id(), present)) : null;
  }

  private String lower() {
    return withSimpleCase(text(0)).toLowerCase(Locale.ROOT);
  }

  private String joined() {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < args.size(); i++) {
      all.append(text(i));
    }
    return all.toString();
  }

  private Object greatest() {
    return Collections.max(args, Scalars::compare);
  }

  private Object least() {
    return Collections.min(args, Scalars::compare);
  }

  private boolean like(String text, String pattern) {
    if (pattern.contains("\\")) {
      throw unknownFor(pattern);
    }
    String regex =
        pattern
            .codePoints()
            .mapToObj(c -> c == '%' ? ".*" : c == '_' ? "." : Pattern.quote(Character.toString(c)))
            .collect(Collectors.joining("", "(?s)", ""));
    return text.matches(regex);
  }

  /** Engines disagree on the case of letters such as ß and İ. */
  private String withSimpleCase(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    String upper = text.toUpperCase(Locale.ROOT);
    if (lower.length() != upper.length()
        || !upper.toLowerCase(Locale.ROOT).equals(lower)
        || lower.matches("(?s).*[σς].*")) {
      throw NoAnswer.undefined("engines disagree on the case of '" + text + "'");
    }
    return text;
  }

  /** Dialects differ in which other white space they trim. */
  private String certainlyTrimmed(String text) {
    if (text.matches("(?sU)[\\s&&[^ ]].*|.*[\\s&&[^ ]]")) {
      throw unknownFor("rarer white space");
    }
    return text;
  }

  private String text(int place) {
    if (args.get(place) instanceof String text) {
      return text;
    }
    throw unknownFor(args.get(place));
  }

  private BigDecimal exact(int place) {
    if (args.get(place) instanceof Number number && !(number instanceof Double)) {
      return Scalars.decimal(number);
    }
    throw unknownFor(args.get(place));
  }

  private BigDecimal divisor() {
    if (exact(1).signum() == 0) {
      throw NoAnswer.undefined("the query divides by zero");
    }
    return exact(1);
  }

  private NoAnswer unknownFor(Object value) {
    return NoAnswer.unknown(name + " of " + value);
  }
}
