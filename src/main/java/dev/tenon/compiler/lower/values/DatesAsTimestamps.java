package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Query;
import java.util.List;

/**
 * Makes a DATE its midnight where it meets a TIMESTAMP, on an engine that keeps both as text.
 *
 * <pre>{@code
 *    WHERE day = moment
 * => WHERE DATETIME(day) = moment
 * }</pre>
 */
public final class DatesAsTimestamps extends CommonType {
  private final Template asTimestamp;

  private DatesAsTimestamps(Template asTimestamp) {
    this.asTimestamp = asTimestamp;
  }

  public static Query apply(Query query, TargetContext target) {
    Template asTimestamp = target.dialect().values().dateAsTimestamp();
    return asTimestamp == null || target.isAsWritten()
        ? query
        : new DatesAsTimestamps(asTimestamp).query(query);
  }

  @Override
  boolean converts(SqlType type, List<SqlType> among) {
    return type.kind() == Kind.DATE
        && among.stream().anyMatch(other -> other.kind() == Kind.TIMESTAMP);
  }

  @Override
  Expr converted(Expr value, List<SqlType> among) {
    return Expr.Spelled.of(asTimestamp, SqlType.TIMESTAMP, value);
  }
}
