package dev.tenon.compiler.function;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Paths into records, arrays and JSON, and new records. A path is a call of {@code path} whose
 * arguments are the root and then each step as a constant.
 */
public final class Nested {
  static final String PATH = "path";

  /** A path that ends at a JSON value, which is not yet text. */
  static final String JSON_PATH = "path_to_json";

  /** A field that the type of its record does not have. */
  static final String OTHER_FIELD = "this field";

  static final SqlType JSON = SqlType.of(Kind.JSON);

  /**
   * A path, taken apart.
   *
   * @param steps each a String, for a field, or an Integer, for an index from 0
   */
  public record Path(Expr root, List<Object> steps) {}

  private Nested() {}

  /**
   * The value at a path, or NULL where there is none. Inside JSON it is a scalar, as text.
   *
   * @param steps each a String, for a field, or an Integer, for an index from 0
   */
  public static Expr path(Expr root, List<Object> steps, Span at) {
    if (steps.isEmpty()) {
      return root;
    }
    SqlType type = root.type();
    List<Expr> args = new ArrayList<>(List.of(root));
    boolean inJson = false;
    for (Object step : steps) {
      inJson |= isJson(type);
      SqlType next = inJson ? JSON : stepInto(type, step);
      if (next == null) {
        throw noSuchStep(root, type, step, at);
      }
      type = next;
      args.add(literal(step, Span.NONE));
    }
    return call(PATH, args, inJson ? SqlType.VARCHAR : type, null, null, at);
  }

  /** The path that an expression is, however its dialect wrote it; null if it is not one. */
  public static @Nullable Path asPath(Expr expr) {
    if (!(expr instanceof Expr.Call call) || !call.function().known()) {
      return null;
    }
    String name = call.function().name();
    if (name.equals(PATH)) {
      return parts(call.args());
    }
    return name.equals("json_text") ? JsonPaths.asPath(call.args()) : null;
  }

  /** A record with those fields. */
  public static Expr record(List<Name> names, List<Expr> values, Span at) {
    List<Column> fields = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      fields.add(new Column(names.get(i), values.get(i).type()));
    }
    return call("record", values, SqlType.struct(fields), null, null, at);
  }

  static Path parts(List<Expr> args) {
    List<Object> steps = new ArrayList<>(args.size());
    for (Expr step : args.subList(1, args.size())) {
      String value = Objects.requireNonNull(((Expr.Literal) step).value());
      steps.add(step.type().isText() ? value : Integer.valueOf(value));
    }
    return new Path(args.get(0), steps);
  }

  /** Text is taken to hold JSON when a path goes into it. */
  static boolean isJson(SqlType type) {
    return type.kind() == Kind.JSON || type.isText();
  }

  /** The type one step in; null if there is no such step. */
  static @Nullable SqlType stepInto(SqlType type, Object step) {
    if (type.isUnknown() || (type.kind() == Kind.STRUCT && type.fields().isEmpty())) {
      return SqlType.UNKNOWN;
    }
    if (step instanceof Integer) {
      return type.kind() == Kind.ARRAY ? type.element() : null;
    }
    Column field = field(type, (String) step);
    return field == null ? null : field.type();
  }

  static @Nullable Column field(SqlType type, String name) {
    Column found = null;
    for (Column field : type.kind() == Kind.STRUCT ? type.fields() : List.<Column>of()) {
      if (field.name().text().equals(name)) {
        return field;
      }
      found = found == null && field.name().text().equalsIgnoreCase(name) ? field : found;
    }
    return found;
  }

  private static TenonException noSuchStep(Expr root, SqlType type, Object step, Span at) {
    String whole = Comparisons.describe(root);
    if (type.kind() == Kind.STRUCT && step instanceof String name) {
      List<String> fields = type.fields().stream().map(field -> field.name().text()).toList();
      return new TenonException(
          ErrorCode.UNKNOWN_COLUMN,
          "no field " + name + " in " + whole + Suggestions.forName(name, fields),
          at);
    }
    return new TenonException(
        ErrorCode.TYPE_MISMATCH,
        "the path into %s reaches a value of type %s, which has no %s%s"
            .formatted(
                whole,
                type.kind(),
                step instanceof String ? "field " + step : "element [" + step + "]",
                type.kind() == Kind.ARRAY ? "; pick an element first, as in [0]" : ""),
        at);
  }

  private static Expr literal(Object step, Span at) {
    return new Expr.Literal(
        step.toString(), step instanceof String ? SqlType.VARCHAR : SqlType.INTEGER, at);
  }

  private static Expr call(
      String name,
      List<Expr> args,
      SqlType type,
      @Nullable DialectModel source,
      @Nullable Template written,
      Span at) {
    var function =
        new Function(
            name, Function.Kind.SCALAR, true, true, Function.TextUse.NONE, source, written);
    return new Expr.Call(function, args, Expr.Modifiers.NONE, type, at);
  }

  /** Reads the syntax for nested values; null for any other name. */
  static @Nullable Expr read(DialectModel source, String name, List<Expr> args, Span at) {
    if (args.size() != 2) {
      return null;
    }
    Expr root = args.get(0);
    Expr key = args.get(1);
    String text = Constants.text(key);
    return switch (name) {
      case "." -> text == null ? null : readField(source, root, text, key.at(), at);
      case "[]" -> readIndex(source, root, key, at);
      case ":" -> text == null ? null : JsonPaths.readColon(source, root, text, at);
      default -> null;
    };
  }

  private static Expr readField(
      DialectModel source, Expr root, String field, Span fieldAt, Span at) {
    Template written =
        Template.around(
            List.of(
                bracketsFor(source, root) ? "(" : "", bracketsFor(source, root) ? ")." : ".", ""),
            true);
    Expr extended = extend(source, root, field, fieldAt, written, at);
    return extended != null
        ? extended
        : Functions.homeOnly(
            source,
            OTHER_FIELD,
            written,
            List.of(root, literal(field, fieldAt)),
            SqlType.UNKNOWN,
            at);
  }

  /** Whether the source has to write {@code (value).field}, lest the value be taken for a table. */
  private static boolean bracketsFor(DialectModel source, Expr root) {
    return Phrasebook.of(source).is(Habit.FIELDS, "after-brackets")
        && !(root instanceof Expr.Call call && isPath(call));
  }

  private static boolean isPath(Expr.Call call) {
    String name = call.function().name();
    return call.function().known() && (name.equals(PATH) || name.equals(JSON_PATH));
  }

  private static Expr readIndex(DialectModel source, Expr root, Expr key, Span at) {
    boolean inJson = root.type().kind() == Kind.JSON;
    long base = inJson || Phrasebook.of(source).is(Habit.FIRST_INDEX, "0") ? 0 : 1;
    String word = "";
    Expr index = key;
    if (key instanceof Expr.Call call && !call.function().known() && call.args().size() == 1) {
      word = call.function().name().toUpperCase(Locale.ROOT);
      boolean isPlace = word.matches("(SAFE_)?(OFFSET|ORDINAL)");
      base = word.endsWith("ORDINAL") ? 1 : 0;
      index = isPlace ? call.args().get(0) : key;
    }
    Long place = Constants.integer(index);
    String field = Constants.text(key);
    Expr extended = null;
    if (place != null && place >= base && place < Integer.MAX_VALUE && !root.type().isText()) {
      String inside = word.isEmpty() ? place.toString() : word + "(" + place + ")";
      Template written = new Written().hole(0).text("[" + inside + "]").build(true);
      extended = extend(source, root, (int) (place - base), key.at(), written, at);
    } else if (field != null && (inJson || root.type().kind() == Kind.STRUCT)) {
      extended = extend(source, root, field, key.at(), Template.parse("{0}[{1}]"), at);
    }
    return extended != null
        ? extended
        : Functions.homeOnly(
            source,
            "this index",
            Template.parse("{0}[{1}]"),
            List.of(root, key),
            root.type().element(),
            at);
  }

  /** The path one step further; null if the type has no such step. The step is hole 1. */
  private static @Nullable Expr extend(
      DialectModel source, Expr root, Object step, Span stepAt, Template written, Span at) {
    boolean inJson = root.type().kind() == Kind.JSON;
    SqlType type = inJson ? JSON : stepInto(root.type(), step);
    if (type == null) {
      return null;
    }
    List<Expr> args = new ArrayList<>(List.of(root));
    Written whole = new Written().text(written.texts().get(0));
    if (root instanceof Expr.Call inner && isPath(inner) && inner.function().written() != null) {
      args = new ArrayList<>(inner.args());
      whole.template(inner.function().written(), 0);
    } else {
      whole.hole(0);
    }
    whole.text(written.texts().get(1));
    if (written.holes().size() > 1) {
      whole.hole(args.size()).text(written.texts().get(2));
    }
    args.add(literal(step, stepAt));
    return call(inJson ? JSON_PATH : PATH, args, type, source, whole.build(true), at);
  }

  /** A cast takes the scalar out of a JSON value, so its argument can be that scalar as text. */
  static Expr beforeCast(DialectModel source, Expr arg) {
    if (arg instanceof Expr.Call call
        && call.function().known()
        && Phrasebook.of(source).is(Habit.CAST_OF_JSON, "scalar")) {
      String name = call.function().name();
      if (name.equals(JSON_PATH) || name.equals("json_value")) {
        String asText = name.equals(JSON_PATH) ? PATH : "json_text";
        return call(
            asText, call.args(), SqlType.VARCHAR, source, call.function().written(), call.at());
      }
    }
    return arg;
  }
}
