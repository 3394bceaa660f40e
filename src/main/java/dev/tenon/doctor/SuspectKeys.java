package dev.tenon.doctor;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.doctor.Finding.Kind;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds keys that are no real ones: what is left of a rounded id, or a word for a missing value.
 */
final class SuspectKeys {
  /** NA is not among them, since it is a country's code too. */
  private static final List<String> PLACEHOLDERS =
      List.of("N/A", "n/a", "#N/A", "NULL", "null", "None", "none", "NaN", "nan", "-", "\\N");

  private SuspectKeys() {}

  static List<Finding> of(Questions questions, int step, SideCounts left, SideCounts right) {
    List<Finding> findings = new ArrayList<>();
    for (SideCounts side : List.of(left, right)) {
      for (Expr key : SplitCondition.keys(side.join(), side.side())) {
        Column column = Exprs.passedColumn(Repair.unfolded(key));
        if (column != null && TextForm.has(column, TextForm.Trait.ROUNDED_IDS)) {
          Expr text = Expr.Cast.of(Repair.unfolded(key), SqlType.VARCHAR);
          Expr rounded = TextFunction.ILIKE.call(text, Exprs.text("%E+%"));
          add(
              findings,
              Kind.ROUNDED_IDS,
              step,
              side,
              rows(questions, side.side(), text, rounded),
              "an id whose last digits a spreadsheet has dropped, which matches nothing",
              "Export the column again, as text");
        }
        if (side.equals(left) && key.type().isText() && left.matched().rows() > 0) {
          Expr text = Expr.Cast.of(Repair.unfolded(key), SqlType.VARCHAR);
          Expr word =
              Exprs.predicate(
                  Operator.IN,
                  Stream.concat(Stream.of(text), PLACEHOLDERS.stream().map(Exprs::text))
                      .toArray(Expr[]::new));
          From matched = Join.of(JoinType.SEMI, side.side(), side.otherSide(), side.join().on());
          add(
              findings,
              Kind.PLACEHOLDERS,
              step,
              side,
              rows(questions, matched, text, word),
              "a word for a missing value as a key, which matches the same word",
              "List the word under a file's null, or use NULLIF");
        }
      }
    }
    return findings;
  }

  private static Breakdown.Group rows(Questions questions, From from, Expr key, Expr test) {
    KeyCounts counts =
        KeyCounts.ofRows("suspects", Select.of(List.of(), from).withWhere(test), List.of(key));
    Expr zero = Exprs.integer(0);
    return new Breakdown(
            questions,
            new Breakdown.Keys(
                Select.of(List.of(), counts.source()),
                counts.keyColumns(),
                List.of(),
                counts.rows(),
                zero,
                zero))
        .all();
  }

  private static void add(
      List<Finding> findings,
      Kind kind,
      int step,
      SideCounts side,
      Breakdown.Group found,
      String what,
      String fix) {
    if (found.rows() > 0) {
      String message = Words.rowsOf(side.label(), found.rows(), "has", "have") + " " + what;
      findings.add(
          new Finding(
              kind,
              step,
              side.input(),
              found.rows(),
              message,
              List.copyOf(found.examples()),
              fix,
              null));
    }
  }
}
