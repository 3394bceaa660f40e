package dev.tenon.compiler.modes;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Expression;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Output;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Clears a join, and says what that removes. */
final class Removals {
  private final Set<String> removed = new LinkedHashSet<>();

  Removals(int inputs, Span at) {
    if (inputs != 2) {
      throw new TenonException(
          ErrorCode.NOT_SIMPLE,
          "reset leaves a join of two inputs, and this one has %d; keep it Advanced, or change its inputs first"
              .formatted(inputs),
          at);
    }
  }

  /** Notes one thing that is lost; {@code text} may be empty. */
  void add(String what, String text) {
    removed.add((what + " " + text.replaceAll("\\s+", " ")).strip());
  }

  void add(Step step) {
    if (step.knownType() != JoinType.INNER) {
      add("the join type", step.type());
    }
    if (step.condition() != null) {
      add("the condition", step.condition());
    }
    if (!step.using().isEmpty()) {
      add("the keys", String.join(", ", step.using()));
    }
    if (step.byPosition()) {
      add("the join by position", "");
    }
    step.match()
        .forEach(
            row -> add("the match row", row.left() + " " + row.op().symbol() + " " + row.right()));
  }

  void add(Expression entry) {
    add(
        "the output",
        entry instanceof Output output ? output.column() : ((Expression.Sql) entry).text());
  }

  Reset from(JoinSpec.Builder spec) {
    return new Reset(spec.simple(Simple.EMPTY).build(), List.copyOf(removed));
  }
}
