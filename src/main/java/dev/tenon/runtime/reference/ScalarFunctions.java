package dev.tenon.runtime.reference;

import dev.tenon.compiler.plan.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The catalog's functions that joins often use, by the meanings that the catalog states. */
final class ScalarFunctions {
  private static final String BLANKS = " \t\n\r\f\u000b\u00a0";

  private final String name;
  private final List<Object> args;

  private ScalarFunctions(String name, List<Object> args) {
    this.name = name;
    this.args = args;
  }

  static String nameOf(Expr.Call call) {
    if (!call.function().known()) {
      throw NoAnswer.unknown("the function " + call.function().name());
    }
    return call.function().name();
  }

  static @Nullable Object call(Expr.Call call, Expressions row) {
    String name = nameOf(call);
    if (name.equals("if")) {
      return row.value(call.args().get(row.holds(call.args().get(0)) ? 1 : 2));
    }
    List<@Nullable Object> all = new ArrayList<>();
    boolean readsText = name.matches("concat.*|length|.*trim|lower|upper|ignore_.*|like");
    call.args().forEach(arg -> all.add(readsText ? row.output(arg) : row.value(arg)));
    List<Object> present =
        all.stream().filter(Objects::nonNull).map(Objects::requireNonNull).toList();
    ScalarFunctions function = new ScalarFunctions(name, present);
    boolean complete = present.size() == all.size();
    return switch (name) {
      case "ifnull" -> present.isEmpty() ? null : present.get(0);
      case "nullif" ->
          complete && Scalars.compare(present.get(0), present.get(1)) == 0 ? null : all.get(0);
      case "concat_skipping_nulls" -> function.joined();
      case "greatest_skipping_nulls", "least_skipping_nulls" ->
          present.isEmpty() ? null : function.extreme();
      case "abs", "mod", "int_divide", "greatest", "least", "field" ->
          complete ? function.ofValues() : null;
      case "concat", "length", "lower", "upper", "ignore_case", "ignore_blanks" ->
          complete ? function.ofText() : null;
      case "trim", "ltrim", "rtrim", "starts_with", "ends_with", "contains", "like" ->
          complete ? function.ofText() : null;
      default -> throw NoAnswer.unknown("the function " + name);
    };
  }

  private @Nullable Object ofValues() {
    Object first = args.get(0);
    if (name.equals("field") && first instanceof Map<?, ?> record) {
      for (Map.Entry<?, ?> field : record.entrySet()) {
        if (text(args.size() - 1).equalsIgnoreCase(String.valueOf(field.getKey()))) {
          return field.getValue();
        }
      }
    }
    return switch (name) {
      case "abs" -> first instanceof Double real ? (Object) Math.abs(real) : exact(0).abs();
      case "mod" -> exact(0).remainder(divisor());
      case "int_divide" -> exact(0).divideToIntegralValue(divisor());
      case "greatest", "least" -> extreme();
      default -> throw unknownFor(first);
    };
  }

  private Object ofText() {
    String text = text(0);
    return switch (name) {
      case "concat" -> joined();
      case "length" -> (long) text.codePointCount(0, text.length());
      case "lower", "ignore_case" -> withSimpleCase(text).toLowerCase(Locale.ROOT);
      case "upper" -> withSimpleCase(text).toUpperCase(Locale.ROOT);
      case "ignore_blanks" -> certainlyTrimmed(StringUtils.strip(text, BLANKS));
      case "trim" -> certainlyTrimmed(StringUtils.strip(text, " "));
      case "ltrim" -> certainlyTrimmed(StringUtils.stripStart(text, " "));
      case "rtrim" -> certainlyTrimmed(StringUtils.stripEnd(text, " "));
      case "starts_with" -> text.startsWith(text(1));
      case "ends_with" -> text.endsWith(text(1));
      case "contains" -> text.contains(text(1));
      default -> like(text, text(1));
    };
  }

  private String joined() {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < args.size(); i++) {
      all.append(text(i));
    }
    return all.toString();
  }

  private Object extreme() {
    return name.startsWith("greatest")
        ? Collections.max(args, Scalars::compare)
        : Collections.min(args, Scalars::compare);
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
