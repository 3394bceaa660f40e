package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes the text of a path into JSON, such as {@code $.items[0].sku}. */
final class JsonPaths {
  private static final Pattern STEP =
      Pattern.compile(
          "\\.([\\p{L}\\p{N}_]++)|\\.\"([^\"\\\\]*+)\"|\\.`([^`]*+)`|\\['([^'\\\\]*+)']|\\[\"([^\"\\\\]*+)\"]|\\[(\\d{1,9})]");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private JsonPaths() {}

  /** The steps of {@code .a[0]}; null if it has a wildcard, a filter or anything else. */
  private static @Nullable List<Object> steps(String text) {
    List<Object> steps = new ArrayList<>();
    Matcher step = STEP.matcher(text);
    for (int at = 0; at < text.length(); at = step.end()) {
      if (!step.region(at, text.length()).lookingAt()) {
        return null;
      }
      for (int group = 1; group <= step.groupCount(); group++) {
        String found = step.group(group);
        if (found != null) {
          steps.add(group == step.groupCount() ? Integer.valueOf(found) : found);
        }
      }
    }
    return steps;
  }

  /** Reads {@code value:a.b[0]}. */
  static Expr readColon(DialectModel source, Expr root, String path, Span at) {
    String written = path.startsWith(":") ? path.substring(1) : path;
    Template template = Template.around(List.of("", ":" + written), true);
    String dotted = written.startsWith("[") ? written : "." + written;
    CallPattern.Match match =
        Readings.of(source).match(":", List.of(root, Exprs.text("$" + dotted)));
    if (match == null || steps(dotted) == null) {
      return Functions.homeOnly(source, "this path", template, List.of(root), SqlType.UNKNOWN, at);
    }
    return Functions.typed(
        source, match.function(), template, match.args(), Expr.Modifiers.NONE, at);
  }

  /** The path of a JSON function's arguments, with any calls inside that give JSON. */
  static Nested.@Nullable Path asPath(List<Expr> args) {
    List<Object> steps = stepsOf(args.get(1));
    if (steps == null) {
      return null;
    }
    if (args.get(0) instanceof Expr.Call inner && inner.function().name().equals("json_value")) {
      Nested.Path first = asPath(inner.args());
      if (first != null) {
        List<Object> all = new ArrayList<>(first.steps());
        all.addAll(steps);
        return new Nested.Path(first.root(), all);
      }
    }
    return new Nested.Path(args.get(0), steps);
  }

  /** The call with the steps of any calls inside it, since not every target can stop halfway. */
  static Expr asOnePath(Expr.Call call) {
    Nested.Path path = call.args().get(0) instanceof Expr.Call ? asPath(call.args()) : null;
    if (path == null) {
      return call;
    }
    StringBuilder text = new StringBuilder("$");
    for (Object step : path.steps()) {
      if (StringUtils.containsAny(step.toString(), '"', '\\')) {
        return call;
      }
      text.append(step instanceof Integer ? "[" + step + "]" : ".\"" + step + '"');
    }
    return call.withArgs(List.of(path.root(), Exprs.text(text.toString())));
  }

  /** A constant path, a single key or an index; null for anything else. */
  static @Nullable List<Object> stepsOf(Expr path) {
    Long index = Constants.integer(path);
    if (index != null) {
      return index < 0 || index > Integer.MAX_VALUE ? null : List.of(index.intValue());
    }
    String text = Constants.text(path);
    if (text == null || text.startsWith("/") || text.startsWith("{")) {
      return null;
    }
    return text.startsWith("$") ? steps(text.substring(1)) : List.of(text);
  }

  /** The path as the target's JSON functions take it. */
  static Expr write(Site site, List<Object> steps) {
    String style = site.book().habit(Habit.JSON_PATH);
    boolean isList = style.equals("list");
    StringBuilder path = new StringBuilder(isList ? "{" : style.equals("bare") ? "" : "$");
    for (Object step : steps) {
      String key = step.toString();
      if (StringUtils.containsAny(key, '"', '\'', '\\', '?') || key.isEmpty() || key.equals("*")) {
        throw site.refuse(
            "the JSON key " + key, "engines read a key with such characters differently");
      }
      boolean plain = step instanceof Integer || PLAIN.matcher(key).matches();
      if (isList) {
        path.append(path.length() > 1 ? "," : "");
        path.append(plain && !key.equalsIgnoreCase("null") ? key : '"' + key + '"');
      } else if (step instanceof Integer) {
        path.append('[').append(key).append(']');
      } else if (plain || !style.endsWith("brackets")) {
        path.append(path.length() > 0 ? "." : "").append(plain ? key : '"' + key + '"');
      } else {
        String quote = style.equals("brackets") ? "'" : "\"";
        path.append('[').append(quote).append(key).append(quote).append(']');
      }
    }
    return Exprs.text(path.append(isList ? "}" : "").toString());
  }
}
