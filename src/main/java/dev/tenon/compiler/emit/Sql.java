package dev.tenon.compiler.emit;

import dev.tenon.Draft;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.files.FileColumns;
import dev.tenon.compiler.lower.Lowering;
import dev.tenon.compiler.lower.Refusals;
import dev.tenon.compiler.lower.Refused;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.source.Comment;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lowers and writes plans and their parts. */
public final class Sql {
  private Sql() {}

  /** The whole query, laid out on lines, with no semicolon. */
  public static String write(Plan plan, Dialect dialect, TargetOptions options) {
    return draft(plan, dialect, options, false).whole();
  }

  /**
   * As much of the query as can be translated. With {@code isBranch} it is one branch of a model.
   */
  public static Draft draft(Plan plan, Dialect dialect, TargetOptions options, boolean isBranch) {
    DialectModel target = DialectModel.of(dialect);
    Refusals refusals = new Refusals();
    try {
      Query query =
          Lowering.lower(FileColumns.resolve(plan, target, options), target, options, refusals);
      List<Comment> comments =
          refusals.count() == 0
              ? plan.comments()
              : Stream.concat(plan.comments().stream(), refusals.marks().stream()).toList();
      SqlBuffer out =
          written(plan, query, new SqlBuffer(target, isBranch, true), !comments.isEmpty());
      if (out.parameters.needsNumbers()) {
        out = written(plan, query, new SqlBuffer(target, isBranch, false), !comments.isEmpty());
      }
      return new Draft(Page.of(out, comments), refusals.causes());
    } catch (TenonException refusal) {
      refusals.add(refusal);
      throw new Refused(refusals);
    } catch (RuntimeException afterRefusal) {
      // A step may count on one before it that was refused.
      throw refusals.count() == 0 ? afterRefusal : new Refused(refusals);
    }
  }

  private static SqlBuffer written(Plan plan, Query lowered, SqlBuffer out, boolean hasComments) {
    if (hasComments) {
      out.traceLines();
    }
    for (Verbatim text : plan.preamble()) {
      out.asWritten(text).newLine().newLine();
    }
    String prefix = out.dialect().queries().recursionPrefix();
    if (!prefix.isEmpty()
        && lowered instanceof Query.With with
        && with.recursive()
        && !(plan.isHome(out.dialect()) && plan.text() != Plan.TextRule.EXACT)) {
      out.append(prefix).newLine();
    }
    new QueryWriter(out).query(lowered);
    String suffix = out.dialect().queries().suffix();
    return suffix.isEmpty() ? out : out.newLine().append(suffix);
  }

  /** The first item of a select as one term on one line, to stand in the argument of a macro. */
  public static Draft argument(Plan plan, DialectModel target, TargetOptions options) {
    Refusals refusals = new Refusals();
    SqlBuffer out = new SqlBuffer(target, true, false);
    if (Lowering.lower(plan, target, options, refusals) instanceof Select select
        && select.items().get(0) instanceof SelectItem.Item item
        && refusals.count() == 0) {
      new QueryWriter(out).exprs().term(item.expr());
    }
    return new Draft(
        out.lines().stream().map(String::strip).collect(Collectors.joining(" ")),
        refusals.causes());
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
        plan.withoutPreamble().withQuery(query),
        dialect,
        TargetOptions.DEFAULT.withNativeText(true));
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
