package dev.tenon.compiler.function.nested;

import static dev.tenon.compiler.function.nested.NestedFunction.JSON_TEXT;
import static dev.tenon.compiler.function.nested.NestedFunction.NEW_RECORD;
import static dev.tenon.compiler.function.nested.NestedFunction.PATH;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.PathStep;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Paths into records, arrays and JSON, and new records. A path is a call of {@code path} whose
 * arguments are the root and then each step as a constant.
 */
public final class Nested {
  public static final SqlType JSON = SqlType.of(Kind.JSON);

  /** A path, taken apart. */
  public record Path(Expr root, List<PathStep> steps) {}

  private Nested() {}

  /** The value at a path, or NULL where there is none. Inside JSON it is a scalar, as text. */
  public static Expr path(Expr root, List<PathStep> steps, Span at) {
    if (steps.isEmpty()) {
      return root;
    }
    SqlType type = root.type();
    List<Expr> args = new ArrayList<>(List.of(root));
    boolean inJson = false;
    for (PathStep step : steps) {
      inJson |= isJson(type);
      SqlType next = inJson ? JSON : stepInto(type, step);
      if (next == null) {
        throw noSuchStep(root, type, step, at);
      }
      type = next;
      args.add(step.literal());
    }
    return PATH.call(null, args).withType(inJson ? SqlType.VARCHAR : type).placedAt(at);
  }

  /** The path that an expression is, however its dialect wrote it; null if it is not one. */
  public static @Nullable Path asPath(Expr expr) {
    if (!(expr instanceof Call call)) {
      return null;
    }
    return call.is(PATH)
        ? parts(call)
        : call.is(JSON_TEXT) || call.is(NestedFunction.JSON_TEXT_ANY_CASE)
            ? JsonPaths.asPath(call.args())
            : null;
  }

  /** A record with those fields. */
  public static Expr record(List<Name> names, List<Expr> values, Span at) {
    List<Column> fields = new ArrayList<>(names.size());
    for (int i = 0; i < names.size(); i++) {
      fields.add(new Column(names.get(i), values.get(i).type()));
    }
    return NEW_RECORD.call(null, values).withType(SqlType.struct(fields)).placedAt(at);
  }

  static Path parts(Call path) {
    return new Path(
        path.arg(0),
        path.args().stream().skip(1).map(step -> PathStep.of((Expr.Literal) step)).toList());
  }

  /** Text is taken to hold JSON when a path goes into it. */
  static boolean isJson(SqlType type) {
    return type.kind() == Kind.JSON || type.isText();
  }

  /** The type one step in; null if there is no such step. */
  public static @Nullable SqlType stepInto(SqlType type, PathStep step) {
    if (type.isUnknown() || (type.kind() == Kind.STRUCT && type.fields().isEmpty())) {
      return SqlType.UNKNOWN;
    }
    if (step instanceof PathStep.Field named) {
      Column field = field(type, named.name());
      return field == null ? null : field.type();
    }
    return type.kind() == Kind.ARRAY ? type.element() : null;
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

  private static TenonException noSuchStep(Expr root, SqlType type, PathStep step, Span at) {
    String whole = Comparisons.describe(root);
    String name = step.text();
    if (type.kind() == Kind.STRUCT && step instanceof PathStep.Field) {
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
                step instanceof PathStep.Field ? "field " + name : "element [" + name + "]",
                type.kind() == Kind.ARRAY ? "; pick an element first, as in [0]" : ""),
        at);
  }
}
