package dev.tenon.compiler.function;

import static dev.tenon.compiler.function.Definition.table;
import static dev.tenon.compiler.function.ResultType.OPERANDS;
import static dev.tenon.compiler.plan.Parameter.INTEGER;
import static dev.tenon.compiler.plan.Parameter.MOMENT;
import static dev.tenon.compiler.plan.Parameter.NESTED;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.nested.JsonValues;

/** Functions that stand in FROM. Each is spelt as a FROM item without its alias. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum TableFunction implements Builtin {
  /** The integers from the first argument up to the second, by the third. */
  SERIES(table(INTEGER, INTEGER, INTEGER).returns(OPERANDS)),
  /** As {@link #SERIES}, but it stops before the second argument. */
  SERIES_BEFORE(table(INTEGER, INTEGER, INTEGER).returns(OPERANDS)),
  /** Midnights: of a date, and then for up to so many units after it, by a step. */
  DATE_SERIES(
      table(MOMENT, INTEGER, INTEGER)
          .returns(SqlType.TIMESTAMP)
          .per(Definition.Variants.UNITS)
          .internal()),
  /** So many rows, with no column. */
  BLANK_ROWS(table(INTEGER).returns(SqlType.BIGINT)),
  /**
   * A row for each element of a JSON array or member of an object, with its {@code key}, its {@code
   * index} from 0 and its {@code value}. Any other JSON gives no row.
   */
  FLATTEN(table(NESTED).translatedBy(JsonValues::flatten)),
  /** As {@link #FLATTEN}, but where that has no row this has one of NULLs. */
  FLATTEN_OUTER(table(NESTED).internal()),
  /** As {@link #FLATTEN}, with no {@code key}. An object is an error. */
  FLATTEN_ARRAY(table(NESTED).internal().translatedBy(JsonValues::flatten)),
  /**
   * A row for each element of an array that is not NULL: its {@code index} and, as JSON, its {@code
   * value}.
   */
  UNNEST_AS_JSON(table(NESTED).internal()),
  /** As {@link #UNNEST_AS_JSON}, but where that has no row this has one of NULLs. */
  OUTER_UNNEST_AS_JSON(table(NESTED).internal());

  /** The columns of {@link #FLATTEN}. */
  public static final Name KEY = Name.plain("key");

  public static final Name INDEX = Name.plain("index");
  public static final Name VALUE = Name.plain("value");

  private final Definition definition;

  TableFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }
}
