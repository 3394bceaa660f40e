package dev.tenon.compiler.function.read;

import static dev.tenon.compiler.function.nested.NestedFunction.JSON_TEXT;
import static dev.tenon.compiler.function.nested.NestedFunction.JSON_VALUE;
import static dev.tenon.compiler.function.nested.NestedFunction.PATH;
import static dev.tenon.compiler.function.nested.NestedFunction.PATH_TO_JSON;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CastFeature;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TemplateBuilder;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.nested.JsonPaths;
import dev.tenon.compiler.function.nested.Nested;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Origin;
import dev.tenon.compiler.plan.PathStep;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the syntax that steps into records, arrays and JSON. */
public final class Subscripts {
  private Subscripts() {}

  /** Reads {@code record.field}. */
  public static Expr field(DialectModel source, Expr root, Name field, Span at) {
    // Some sources have to write (value).field, lest the value be taken for a table.
    boolean bracketed = source.has(CallFeature.FIELDS_AFTER_BRACKETS) && pathOf(root) == null;
    Template written =
        Template.around(bracketed ? List.of("(", ").", "") : List.of("", ".", ""), true);
    Expr path = extend(source, root, new PathStep.Field(field.text()), field, written, at);
    return path != null
        ? path
        : Expr.Native.of(
            "this field",
            written,
            List.of(root, new Expr.Identifier(field, at)),
            SqlType.UNKNOWN,
            at);
  }

  /** Reads {@code value[key]}. */
  public static Expr index(
      DialectModel source, Expr root, Term.Subscript subscript, Expr key, Span at) {
    boolean inJson = root.type().kind() == Kind.JSON;
    long base =
        switch (subscript) {
          case PLAIN -> inJson || source.has(CallFeature.ARRAYS_FROM_ZERO) ? 0 : 1;
          case OFFSET, SAFE_OFFSET -> 0;
          case ORDINAL, SAFE_ORDINAL -> 1;
        };
    String opening = subscript == Term.Subscript.PLAIN ? "[" : "[" + subscript + "(";
    String closing = subscript == Term.Subscript.PLAIN ? "]" : ")]";
    Template written = Template.around(List.of("", opening, closing), true);
    Long place = Constants.integer(key);
    String field = Constants.text(key);
    Expr path = null;
    if (place != null && place >= base && place < Integer.MAX_VALUE && !root.type().isText()) {
      Template constant = Template.around(List.of("", opening + place + closing), true);
      path = extend(source, root, new PathStep.Index((int) (place - base)), null, constant, at);
    } else if (field != null && (inJson || root.type().kind() == Kind.STRUCT)) {
      path = extend(source, root, new PathStep.Field(field), null, written, at);
    }
    return path != null
        ? path
        : Expr.Native.of("this index", written, List.of(root, key), root.type().element(), at);
  }

  /** Reads {@code value:a.b[0]}. */
  public static Expr jsonPath(DialectModel source, Expr root, String path, Span at) {
    Template written = Template.around(List.of("", ":" + path), true);
    Expr whole = Exprs.text((path.startsWith("[") ? "$" : "$.") + path);
    CallPattern.Match match = CallPatterns.of(source).match(":", List.of(root, whole));
    return match == null || JsonPaths.stepsOf(whole) == null
        ? Expr.Native.of("this path", written, List.of(root), SqlType.UNKNOWN, at)
        : match.call(new Origin(source, written), Expr.Modifiers.NONE, at);
  }

  /** A cast takes the scalar out of a JSON value, so its argument can be that scalar as text. */
  static Expr beforeCast(DialectModel source, Expr arg) {
    if (arg.type().kind() != Kind.JSON || !source.has(CastFeature.JSON_SCALARS)) {
      return arg;
    }
    if (arg instanceof Call call && (call.is(PATH_TO_JSON) || call.is(JSON_VALUE))) {
      return call.withFunction(call.is(JSON_VALUE) ? JSON_TEXT : PATH).withType(SqlType.VARCHAR);
    }
    return Expr.Native.of(
            "a cast of JSON", Template.UNCHANGED, List.of(arg), SqlType.VARCHAR, arg.at())
        .meaning(args -> NestedFunction.JSON_AS_TEXT.call(null, args));
  }

  /** How the source wrote the path that the expression is; null if it is none. */
  private static @Nullable Origin pathOf(Expr expr) {
    return expr instanceof Call call && (call.is(PATH) || call.is(PATH_TO_JSON))
        ? call.origin()
        : null;
  }

  /**
   * The path one step further; null if the type has no such step.
   *
   * @param name the step, if it was written as a name
   * @param written has the root in its first hole, and may have the step in a second
   */
  private static @Nullable Expr extend(
      DialectModel source,
      Expr root,
      PathStep step,
      @Nullable Name name,
      Template written,
      Span at) {
    boolean inJson = root.type().kind() == Kind.JSON;
    SqlType type = inJson ? Nested.JSON : Nested.stepInto(root.type(), step);
    if (type == null) {
      return null;
    }
    Origin inner = pathOf(root);
    List<Expr> args = new ArrayList<>(inner == null ? List.of(root) : ((Call) root).args());
    Map<Integer, Name> names = new HashMap<>(inner == null ? Map.of() : inner.names());
    TemplateBuilder whole =
        new TemplateBuilder()
            .text(written.texts().get(0))
            .template(inner == null ? Template.UNCHANGED : inner.written(), 0)
            .text(written.texts().get(1));
    if (written.holes().size() > 1) {
      whole.hole(args.size()).text(written.texts().get(2));
    }
    if (name != null) {
      names.put(args.size(), name);
    }
    args.add(step.literal());
    return new Call(
        inJson ? PATH_TO_JSON : PATH,
        null,
        args,
        Expr.Modifiers.NONE,
        type,
        new Origin(source, whole.build(true), names),
        at);
  }
}
