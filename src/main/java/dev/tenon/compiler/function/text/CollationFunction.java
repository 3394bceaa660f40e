package dev.tenon.compiler.function.text;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.plan.Parameter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A COLLATE other than one by code point. Each gives its argument, and lowering reads the mark. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum CollationFunction implements Builtin {
  IGNORING_CASE,
  /** Equality is exact, and the order is a dictionary's. */
  MINDING_CASE,
  /** The database's own collation, whatever the argument states. */
  IN_DEFAULT_COLLATION;

  private final Definition definition =
      Definition.scalar(Parameter.TEXT)
          .returns(SqlType.VARCHAR)
          .internal()
          .translatedBy((out, call) -> call.arg(0));

  /** The mark for one of SQL Server's names; null for one that also ignores accents. */
  public static @Nullable Builtin named(String collation) {
    String name = collation.toUpperCase(Locale.ROOT);
    if (name.matches(".*_BIN2?(_UTF8)?")) {
      return TextFunction.IN_CODE_POINT_ORDER;
    }
    if (name.matches("(SQL_)?LATIN1_GENERAL.*_C[IS]_AS.*")) {
      return name.contains("_CI_") ? IGNORING_CASE : MINDING_CASE;
    }
    return name.equals("DATABASE_DEFAULT") ? IN_DEFAULT_COLLATION : null;
  }

  @Override
  public Definition definition() {
    return definition;
  }
}
