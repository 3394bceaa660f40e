package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Walks;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes the padding off a CHAR value wherever it meets a function or other text. Engines would
 * otherwise count the padding, or pad the other text. A column that is only passed on keeps it.
 *
 * <pre>{@code
 *    WHERE code = name
 * => WHERE RTRIM(code) = name
 * }</pre>
 */
public final class CharPadding extends CommonType {
  private final Template withoutPadding;
  private final Set<Range> tables;

  private CharPadding(Template withoutPadding, Set<Range> tables) {
    this.withoutPadding = withoutPadding;
    this.tables = tables;
  }

  public static Query remove(Query query, TargetContext target) {
    Template withoutPadding = target.dialect().text().withoutPadding();
    if (withoutPadding == null || target.isAsWritten()) {
      return query;
    }
    Set<Range> tables =
        Walks.sources(query).stream()
            .filter(source -> source.relation() instanceof Relation.TableRef)
            .map(Source::range)
            .collect(Collectors.toSet());
    return new CharPadding(withoutPadding, tables).query(query);
  }

  @Override
  boolean converts(SqlType type, List<SqlType> among) {
    return type.kind() == Kind.CHAR;
  }

  @Override
  Expr converted(Expr value, List<SqlType> among) {
    return Expr.Spelled.of(withoutPadding, SqlType.VARCHAR, value);
  }

  /** Tables' own CHAR columns and plain constants do, and can then use an index. */
  @Override
  boolean compareAsTheyAre(List<Expr> operands) {
    return operands.stream()
        .allMatch(
            operand ->
                operand instanceof Literal literal
                    ? !String.valueOf(literal.value()).endsWith(" ")
                    : operand instanceof ColumnRef ref
                        && ref.type().kind() == Kind.CHAR
                        && tables.contains(ref.range()));
  }
}
