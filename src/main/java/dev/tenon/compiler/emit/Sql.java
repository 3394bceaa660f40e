package dev.tenon.compiler.emit;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.files.FileColumns;
import dev.tenon.compiler.lower.Lowering;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.Span;
import dev.tenon.dialect.Dialect;
import java.util.List;
import java.util.Set;

/** Lowers and writes plans and their parts. */
public final class Sql {
  private Sql() {}

  /** The whole query, laid out on lines, with no semicolon. */
  public static String write(Plan plan, Dialect dialect, TargetOptions options) {
    DialectModel target = DialectModel.of(dialect);
    Query query = Lowering.lower(FileColumns.resolve(plan, target, options), target, options);
    SqlBuffer out = new SqlBuffer(target);
    if (!plan.comments().isEmpty()) {
      out.traceLines();
    }
    for (Verbatim text : plan.preamble()) {
      out.asWritten(text).newLine().newLine();
    }
    String prefix = target.queries().recursionPrefix();
    if (!prefix.isEmpty()
        && query instanceof Query.With with
        && with.recursive()
        && !(plan.isHome(target) && plan.text() != Plan.TextRule.EXACT)) {
      out.append(prefix).newLine();
    }
    new QueryWriter(out).query(query);
    String suffix = target.queries().suffix();
    return Page.of(suffix.isEmpty() ? out : out.newLine().append(suffix), plan.comments());
  }

  /**
   * One expression for an Advanced spec in that dialect: qualified, and with no text correction.
   */
  public static String forSpec(Expr expr, Plan plan, DialectModel dialect) {
    SqlBuffer out = new SqlBuffer(dialect);
    new QueryWriter(out).exprs().value(Lowering.forSpec(plan, dialect).expr(expr));
    return out.toString();
  }

  /** One select-list entry for an Advanced spec in that dialect. */
  public static String forSpec(SelectItem item, Plan plan, DialectModel dialect) {
    SqlBuffer out = new SqlBuffer(dialect);
    Select spelled = Lowering.forSpec(plan, dialect).clauses(Select.of(List.of(item), null));
    new QueryWriter(out).item(spelled.items().get(0), false);
    return out.toString();
  }

  /** A query for a spec's {@code query} input in that dialect. */
  public static String forSpec(Query query, Plan plan, Dialect dialect) {
    return write(
        plan.withoutPreamble().withQuery(query), dialect, new TargetOptions(true, Set.of()));
  }

  /** A name, in quotes where the dialect needs them. */
  public static String name(Name name, Dialect dialect) {
    return new SqlBuffer(DialectModel.of(dialect)).name(name, Span.NONE).toString();
  }

  /** A string literal. */
  public static String text(String value, Dialect dialect) {
    return new SqlBuffer(DialectModel.of(dialect)).string(value, Span.NONE).toString();
  }
}
