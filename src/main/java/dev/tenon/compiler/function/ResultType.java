package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out the type of a call's result. */
@FunctionalInterface
public interface ResultType {
  ResultType FIRST = (args, unit) -> args.get(0).type();

  /** The type that the arguments have in common. */
  ResultType COMMON = (args, unit) -> common(args);

  /** The kind of number that arithmetic on the arguments gives. */
  ResultType OPERANDS = (args, unit) -> number(args);

  /** As {@link #OPERANDS}, but never an integer. */
  ResultType FRACTION = (args, unit) -> number(args).isInteger() ? SqlType.DECIMAL : number(args);

  ResultType ARRAY_OF = (args, unit) -> SqlType.array(common(args));

  SqlType of(List<Expr> args, @Nullable DatePart unit);

  static SqlType common(List<Expr> args) {
    SqlType type = SqlType.NULL;
    for (Expr arg : args) {
      type = type.commonWith(arg.type());
    }
    return type;
  }

  /** The kind of number that arithmetic on the arguments gives. Its digits are not known. */
  static SqlType number(List<Expr> args) {
    SqlType type = common(args);
    if (type.isNumber()) {
      return SqlType.of(type.kind());
    }
    for (Expr arg : args) {
      if (arg.type().isFloat()) {
        return SqlType.DOUBLE;
      }
    }
    return SqlType.UNKNOWN;
  }
}
