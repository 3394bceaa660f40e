package dev.tenon.compiler.bind;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.plan.Window;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.diagnostic.Span;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes expressions that only their own engine can be given, out of their source text. */
final class Forms {
  /** The types of dbt's macros that are of one kind on every adapter. */
  private static final Map<String, SqlType> DBT_TYPES =
      Map.of(
          "string",
          SqlType.VARCHAR,
          "int",
          SqlType.INTEGER,
          "bigint",
          SqlType.BIGINT,
          "boolean",
          SqlType.BOOLEAN,
          "float",
          SqlType.DOUBLE,
          "numeric",
          SqlType.DECIMAL,
          "timestamp",
          SqlType.TIMESTAMP);

  private Forms() {}

  /** One term with no expression inside it. */
  static Expr.Native unread(String what, Span at) {
    return of(new Term.Native(what, List.of(), true, at), List.of(), null, SqlType.UNKNOWN);
  }

  /** A cast to the type that a macro writes. To an integer, it first rounds as the source would. */
  static Expr cast(Expr arg, String macro, DialectModel source, Span at) {
    String name = StringUtils.substringBetween(macro, "type_", "()");
    SqlType type =
        macro.startsWith("{{ dbt") && name != null
            ? DBT_TYPES.getOrDefault(name, SqlType.UNKNOWN)
            : SqlType.UNKNOWN;
    boolean mayRound =
        type.isInteger() && !arg.type().isInteger() && !arg.type().equals(SqlType.NULL);
    Expr value = mayRound ? CallResolver.readCast(source, arg, "BIGINT", false, at) : arg;
    Template written = Template.around(List.of("CAST(", " AS " + macro + ")"), true);
    return Expr.Native.of("a cast", written, List.of(value), type, at)
        .standingFor(new Placeholder.Typed());
  }

  /** The form's own text, with {@code args} in the places of its holes. */
  static Expr.Native of(Term.Native form, List<Expr> args, @Nullable Window over, SqlType type) {
    return new Expr.Native(
        new Expr.Spelled(form.template(), args, over, null, type, form.at()), form.what(), null);
  }
}
