package dev.tenon.compiler.function.nested;

import static dev.tenon.compiler.function.nested.NestedFunction.ELEMENT;
import static dev.tenon.compiler.function.nested.NestedFunction.FIELD;
import static dev.tenon.compiler.function.nested.NestedFunction.FIELD_OF_COLUMN;
import static dev.tenon.compiler.function.nested.NestedFunction.JSON_SCALAR;
import static dev.tenon.compiler.function.nested.NestedFunction.JSON_TEXT;
import static dev.tenon.compiler.function.nested.NestedFunction.JSON_VALUE;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PathStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Writes paths. A target with no record type is taken to keep records as JSON. */
public final class Paths {

  private Paths() {}

  static Expr pathToJson(CallRenderer out, Call call) {
    return json(out, JSON_VALUE, call.arg(0), Nested.parts(call).steps());
  }

  static Expr extract(CallRenderer out, Call call) {
    List<PathStep> steps = JsonPaths.stepsOf(call.arg(1));
    if (steps == null) {
      throw out.refuse("the path has to be a constant of fields and indexes");
    }
    return json(out, (NestedFunction) call.function(), call.arg(0), steps);
  }

  static Expr path(CallRenderer out, Call call) {
    Nested.Path path = Nested.parts(call);
    Expr value = path.root();
    List<PathStep> steps = path.steps();
    boolean hasRecords = out.has(FIELD);
    for (int i = 0; i < steps.size(); i++) {
      SqlType type = value.type();
      PathStep step = steps.get(i);
      boolean isPlainArray = type.kind() == Kind.ARRAY && type.element().fields().isEmpty();
      if (Nested.isJson(type) || !(hasRecords || (isPlainArray && out.has(ELEMENT)))) {
        return leaf(out, value, steps.subList(i, steps.size()));
      }
      value = step(out, value, step, Objects.requireNonNull(Nested.stepInto(type, step)));
    }
    return value;
  }

  private static Expr step(CallRenderer out, Expr value, PathStep step, SqlType type) {
    if (step instanceof PathStep.Index index) {
      long base = out.target().has(CallFeature.ARRAYS_FROM_ZERO) ? 0 : 1;
      return out.spell(ELEMENT, value, Exprs.integer(index.place() + base)).withType(type);
    }
    Column field = Nested.field(value.type(), step.text());
    Name name = field == null ? Name.plain(step.text()) : field.name();
    NestedFunction function =
        value instanceof Expr.ColumnRef && out.has(FIELD_OF_COLUMN, value)
            ? FIELD_OF_COLUMN
            : FIELD;
    return out.spell(function, value, new Expr.Identifier(name, out.at()), Exprs.text(name.text()))
        .withType(type);
  }

  /** The rest of a path, through JSON, as the type that the schema gives it. */
  private static Expr leaf(CallRenderer out, Expr value, List<PathStep> steps) {
    SqlType type = value.type();
    List<PathStep> exact = new ArrayList<>(steps.size());
    for (PathStep step : steps) {
      Column field = step instanceof PathStep.Field key ? Nested.field(type, key.name()) : null;
      exact.add(field == null ? step : new PathStep.Field(field.name().text()));
      type =
          Nested.isJson(type) ? Nested.JSON : Objects.requireNonNull(Nested.stepInto(type, step));
    }
    if (type.kind() == Kind.STRUCT || type.kind() == Kind.ARRAY) {
      return json(out, JSON_VALUE, value, exact);
    }
    Expr text = json(out, JSON_TEXT, value, exact);
    if (type.equals(SqlType.BOOLEAN)) {
      return Exprs.predicate(Operator.EQ, text, Exprs.text("true"));
    }
    return type.isNumber() || type.isTemporal() ? Casts.plain(out, text, type) : text;
  }

  private static Expr json(
      CallRenderer out, NestedFunction name, Expr value, List<PathStep> steps) {
    if (out.has(name, value)) {
      return out.spell(name, value, JsonPaths.write(out, steps));
    }
    if (!out.has(JSON_SCALAR, value)) {
      throw out.refuse("it cannot take a value out of JSON");
    }
    Expr inner = value;
    for (PathStep step : steps) {
      inner = step(out, inner, step, Nested.JSON);
    }
    return name == JSON_TEXT ? out.spell(JSON_SCALAR, inner) : inner;
  }
}
