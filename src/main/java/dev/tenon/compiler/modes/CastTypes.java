package dev.tenon.compiler.modes;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.compiler.specbind.SpecTypes;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Advanced;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the output {@code type} that converts as a cast does. Dialects differ in how a cast rounds,
 * cuts and prints, so the two count as the same only if they are written alike for one target.
 */
final class CastTypes {
  private static final Plan NO_HOME = Plan.of(Select.of(List.of(), null));

  private CastTypes() {}

  /** The type, as the cast spells it where a spec reads that the same; null if there is none. */
  static @Nullable String of(Expr.Cast cast) {
    SqlType type = cast.type();
    if (QueryInputs.typeName(type) == null) {
      return null;
    }
    if (convertsAlike(cast, type)) {
      boolean same =
          !cast.written().isEmpty() && TypeNames.parseLenient(cast.written()).equals(type);
      return same ? cast.written() : type.toString();
    }
    return type.isText() && convertsAlike(cast, SqlType.VARCHAR) ? "VARCHAR" : null;
  }

  private static boolean convertsAlike(Expr.Cast cast, SqlType type) {
    DialectModel target = DialectModel.of(Advanced.DEFAULT_DIALECT);
    Expr unspelt =
        new Expr.Cast(
            cast.arg(), cast.type(), cast.orNull(), cast.truncates(), "", cast.at(), cast.source());
    try {
      Expr converted = SpecTypes.converted(cast.arg(), type, cast.orNull());
      return Sql.forSpec(unspelt, NO_HOME, target).equals(Sql.forSpec(converted, NO_HOME, target));
    } catch (TenonException noOneMeaning) {
      return false;
    }
  }
}
