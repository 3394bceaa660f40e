package dev.tenon.compiler.plan;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.stream.Collectors;

/** Errors that several stages give. A purpose is the subject of the sentence. */
public final class PlanErrors {
  private PlanErrors() {}

  /** For a loose column or verbatim text where every column has to be placed. */
  public static TenonException unplaced(Expr expr, String purpose) {
    if (expr instanceof Expr.LooseColumn loose) {
      return new TenonException(
              ErrorCode.NEEDS_SCHEMA,
              "%s needs to know whether %s is %s of %s; qualify it, or give a schema"
                  .formatted(
                      purpose,
                      loose.name(),
                      loose.mayBeAlias() ? "an alias or a column" : "a column",
                      tables(loose)),
              expr.at())
          .fixedBy(Setting.SCHEMA.any());
    }
    String what = expr instanceof Verbatim text ? text.why() : "this";
    return new TenonException(
        ErrorCode.UNREADABLE_TEXT,
        purpose + " needs text that Tenon does not read (" + what + "); write it as plain SQL",
        expr.at());
  }

  /** For a USING or NATURAL join whose keys cannot be placed. */
  public static TenonException unplacedKeys(Join join, String purpose) {
    Range open =
        join.sources().stream()
            .map(From.Source::range)
            .filter(range -> range.columns().isOpen())
            .findFirst()
            .orElse(join.sources().get(0).range());
    return Stars.needsColumns(open, purpose, join.at());
  }

  /** For a value whose type decides which SQL is right. */
  public static TenonException needsType(Expr expr, String purpose, String otherFix) {
    String of = "";
    for (Expr column : Walks.find(expr, inner -> inner.type().isUnknown())) {
      if (of.isEmpty() && column instanceof Expr.ColumnRef ref) {
        of = " in " + ref.range().table();
      } else if (of.isEmpty() && column instanceof Expr.LooseColumn loose) {
        of = " in " + tables(loose);
      }
    }
    return new TenonException(
            ErrorCode.NEEDS_SCHEMA,
            "%s needs the type of %s%s; give it in a schema, or under columns in a spec%s"
                .formatted(purpose, Comparisons.describe(expr), of, otherFix),
            expr.at())
        .fixedBy(Setting.SCHEMA.any());
  }

  /** For what only the source's own engine can be given. */
  public static TenonException notPortable(
      ErrorCode code, String what, Plan plan, DialectModel target, Span at) {
    return new TenonException(
        code,
        "cannot translate %s to %s; rewrite it in plain SQL%s"
            .formatted(what, target, plan.home() == null ? "" : ", or compile to " + plan.home()),
        at);
  }

  private static String tables(Expr.LooseColumn loose) {
    return loose.owners().stream().map(Range::table).distinct().collect(Collectors.joining(" or "));
  }
}
