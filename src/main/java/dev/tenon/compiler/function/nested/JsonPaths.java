package dev.tenon.compiler.function.nested;

import static dev.tenon.compiler.function.nested.NestedFunction.JSON_VALUE;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallRules.JsonPath;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.PathStep;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes the text of a path into JSON, such as {@code $.items[0].sku}. */
public final class JsonPaths {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.([\\p{L}\\p{N}_]++)|\\.\"([^\"\\\\]*+)\"|\\.`([^`]*+)`|\\['([^'\\\\]*+)']|\\[\"([^\"\\\\]*+)\"]|\\[(\\d{1,9})]");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private JsonPaths() {}

  /** The steps of {@code .a[0]}; null if it has a wildcard, a filter or anything else. */
  private static @Nullable List<PathStep> steps(String text) {
    List<PathStep> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int at = 0; at < text.length(); at = step.end()) {
      if (!step.region(at, text.length()).lookingAt()) {
        return null;
      }
      for (int group = 1; group <= step.groupCount(); group++) {
        String found = step.group(group);
        if (found != null) {
          steps.add(
              group == step.groupCount()
                  ? new PathStep.Index(Integer.parseInt(found))
                  : new PathStep.Field(found));
        }
      }
    }
    return steps;
  }

  /** The path of a JSON function's arguments, with any calls inside that give JSON. */
  static Nested.@Nullable Path asPath(List<Expr> args) {
    List<PathStep> steps = stepsOf(args.get(1));
    if (steps == null) {
      return null;
    }
    if (args.get(0) instanceof Expr.Call inner && inner.is(JSON_VALUE)) {
      Nested.Path first = asPath(inner.args());
      if (first != null) {
        List<PathStep> all = new ArrayList<>(first.steps());
        all.addAll(steps);
        return new Nested.Path(first.root(), all);
      }
    }
    return new Nested.Path(args.get(0), steps);
  }

  /** Letter case counts in a value of the type JSON, and in brackets. */
  static Expr inOneCase(Expr.Call call) {
    boolean exact =
        call.arg(0).type().kind() == SqlType.Kind.JSON
            || !StringUtils.containsAny(Constants.text(call.arg(1)), '.');
    return exact ? call.withFunction(NestedFunction.JSON_TEXT) : call;
  }

  /** The call with the steps of any calls inside it, since not every target can stop halfway. */
  static Expr asOnePath(CallRenderer out, Expr.Call call) {
    Nested.Path path = call.args().get(0) instanceof Expr.Call ? asPath(call.args()) : null;
    if (path == null) {
      return call;
    }
    StringBuilder text = new StringBuilder("$");
    for (PathStep step : path.steps()) {
      if (StringUtils.containsAny(step.text(), '"', '\\')) {
        return call;
      }
      text.append(
          step instanceof PathStep.Index ? "[" + step.text() + "]" : ".\"" + step.text() + '"');
    }
    return call.withArgs(List.of(path.root(), Exprs.text(text.toString())));
  }

  /** A constant path, a single key or an index; null for anything else. */
  public static @Nullable List<PathStep> stepsOf(Expr path) {
    Long index = Constants.integer(path);
    if (index != null) {
      return index < 0 || index > Integer.MAX_VALUE
          ? null
          : List.of(new PathStep.Index(index.intValue()));
    }
    String text = Constants.text(path);
    if (text == null || text.startsWith("/") || text.startsWith("{")) {
      return null;
    }
    return text.startsWith("$") ? steps(text.substring(1)) : List.of(new PathStep.Field(text));
  }

  /** The path as the target's JSON functions take it. */
  static Expr write(CallRenderer out, List<PathStep> steps) {
    JsonPath style = out.target().calls().jsonPath();
    boolean isList = style == JsonPath.LIST;
    StringBuilder path = new StringBuilder(isList ? "{" : style == JsonPath.BARE ? "" : "$");
    for (PathStep step : steps) {
      String key = step.text();
      if (StringUtils.containsAny(key, '"', '\'', '\\', '?') || key.isEmpty() || key.equals("*")) {
        throw out.refuse(
            "the JSON key " + key, "engines read a key with such characters differently");
      }
      boolean plain = step instanceof PathStep.Index || PLAIN.matcher(key).matches();
      if (isList) {
        path.append(path.length() > 1 ? "," : "");
        path.append(plain && !key.equalsIgnoreCase("null") ? key : '"' + key + '"');
      } else if (step instanceof PathStep.Index) {
        path.append('[').append(key).append(']');
      } else if (plain || style == JsonPath.QUOTES || style == JsonPath.BARE) {
        path.append(path.length() > 0 ? "." : "").append(plain ? key : '"' + key + '"');
      } else {
        String quote = style == JsonPath.BRACKETS ? "'" : "\"";
        path.append('[').append(quote).append(key).append(quote).append(']');
      }
    }
    return Exprs.text(path.append(isList ? "}" : "").toString());
  }
}
