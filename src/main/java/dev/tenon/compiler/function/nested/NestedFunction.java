package dev.tenon.compiler.function.nested;

import static dev.tenon.catalog.SqlType.VARCHAR;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.function.ResultType.ARRAY_OF;
import static dev.tenon.compiler.function.ResultType.FIRST;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.INTEGER;
import static dev.tenon.compiler.plan.Parameter.MOMENT;
import static dev.tenon.compiler.plan.Parameter.NESTED;
import static dev.tenon.compiler.plan.Parameter.TEXT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Nulls;
import dev.tenon.compiler.function.cast.Casts;

/** Functions of arrays, records and JSON. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum NestedFunction implements Builtin {
  /** A root, then each step as a constant. Inside JSON the result is a scalar, as text. */
  PATH(scalar(NESTED, ANY).andMore(ANY).internal().translatedBy(Paths::path)),
  /** A path that ends at a JSON value, which is not yet text. */
  PATH_TO_JSON(
      scalar(NESTED, ANY)
          .andMore(ANY)
          .returns(Nested.JSON)
          .internal()
          .translatedBy(Paths::pathToJson)),
  /** The value, the field as a name, and the field as text. */
  FIELD(scalar(NESTED, ANY, ANY).internal()),
  FIELD_OF_COLUMN(scalar(NESTED, ANY, ANY).internal()),
  /** The array, and an index as the target counts; NULL past the end. */
  ELEMENT(scalar(NESTED, INTEGER).internal()),
  ARRAY(scalar(ANY).andMore(ANY).returns(ARRAY_OF).nulls(Nulls.COUNTED)),
  EMPTY_ARRAY(scalar().internal()),
  /** The integers from the first argument up to the second, by the third. */
  INTEGER_ARRAY(
      scalar(INTEGER, INTEGER, INTEGER).returns(ARRAY_OF).translatedBy(ArrayCalls::ofIntegers)),
  /** The first date, the step and the last date. */
  DATE_ARRAY(
      scalar(MOMENT, INTEGER, MOMENT)
          .returns(SqlType.array(SqlType.DATE))
          .per(Definition.Variants.UNITS)
          .translatedBy(ArrayCalls::ofDates)),
  /** In a select list, a row for each element. */
  EACH_ELEMENT(
      scalar(NESTED)
          .returns((args, unit) -> args.get(0).type().element())
          .translatedBy(
              (out, call) -> {
                throw out.refuse(
                    "it is translated as a whole item of a select with no second array, no groups and no window; unnest it in FROM");
              })),
  ARRAY_CONCAT(scalar(NESTED, NESTED).returns(FIRST)),
  /** The array and a value. If the value is not found, an element that is NULL makes it unknown. */
  ARRAY_CONTAINS(test(NESTED, ANY)),
  ARRAY_LENGTH(scalar(NESTED).returns(SqlType.INTEGER)),
  /** The elements that are not NULL, with a separator between them. */
  ARRAY_TO_STRING(scalar(NESTED, TEXT).returns(VARCHAR)),
  /** The JSON and a path: the scalar there, as text. */
  JSON_TEXT(pathToText()),
  /** As {@link #JSON_TEXT}, and NULL for an object or an array. */
  JSON_TEXT_OR_NULL(pathToText().internal()),
  /** As {@link #JSON_TEXT}, and for an object or an array its JSON with no blanks. */
  JSON_TEXT_COMPACT(pathToText().internal()),
  /**
   * As {@link #JSON_TEXT}, but in text a key that stands in no brackets is found in any letter
   * case.
   */
  JSON_TEXT_ANY_CASE(
      scalar(NESTED, ANY)
          .returns(VARCHAR)
          .refinedBy(JsonPaths::inOneCase)
          .translatedBy((out, call) -> out.call(JSON_TEXT, call.args()))),
  /** The JSON and a path: the value there, as JSON. */
  JSON_VALUE(
      scalar(NESTED, ANY)
          .returns(Nested.JSON)
          .preparedBy(JsonPaths::asOnePath)
          .translatedBy(Paths::extract)),
  /** A JSON string's own text, NULL for JSON's null, and the JSON text of anything else. */
  JSON_AS_TEXT(scalar(NESTED).returns(VARCHAR).internal().translatedBy(JsonValues::asText)),
  PARSE_JSON(scalar(ANY).returns(Nested.JSON).translatedBy(JsonValues::parse)),
  PARSE_JSON_OR_NULL(scalar(ANY).returns(Nested.JSON).translatedBy(JsonValues::parse)),
  /** A JSON scalar as the type of the call. */
  JSON_AS_TYPE(
      scalar(NESTED)
          .internal()
          .translatedBy((out, call) -> Casts.plain(out, call.arg(0), out.node().type()))),
  JSON_SCALAR(scalar(NESTED).returns(VARCHAR).internal()),
  /** A record of the values, whose names are in the call's type. */
  NEW_RECORD(
      scalar(ANY).andMore(ANY).nulls(Nulls.COUNTED).internal().translatedBy(Records::create)),
  /** As {@link #NEW_RECORD}, in SQL text, which may go on to read its fields. */
  RECORD_VALUE(
      scalar(ANY).andMore(ANY).nulls(Nulls.COUNTED).internal().translatedBy(Records::readable)),
  /** The fields, each as {@link #RECORD_FIELD} writes it; then their names with their types. */
  RECORD(scalar(ANY, ANY).returns(SqlType.of(SqlType.Kind.STRUCT)).internal()),
  /** The value, its name, and its name as text. */
  RECORD_FIELD(scalar(ANY, ANY, ANY).internal()),
  RECORD_MERGE(scalar(NESTED).andMore(NESTED).returns(SqlType.of(SqlType.Kind.STRUCT)).internal());

  private final Definition definition;

  NestedFunction(Definition definition) {
    this.definition = definition;
  }

  private static Definition pathToText() {
    return scalar(NESTED, ANY)
        .returns(VARCHAR)
        .preparedBy(JsonPaths::asOnePath)
        .translatedBy(Paths::extract);
  }

  @Override
  public boolean isPath() {
    return this == PATH;
  }

  @Override
  public Definition definition() {
    return definition;
  }
}
