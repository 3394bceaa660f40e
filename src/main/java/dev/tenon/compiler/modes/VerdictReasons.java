package dev.tenon.compiler.modes;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.roundtrip.Action;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reason;
import dev.tenon.roundtrip.Reason.Code;
import dev.tenon.roundtrip.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a join out of Simple mode or takes it past its rules, and the verdict that follows.
 */
final class VerdictReasons {
  private static final int LONGEST_SHOWN = 80;

  private final List<Reason> reasons = new ArrayList<>(0);

  private final int inputs;
  private final Span whole;
  private boolean pastSimple;

  /** {@code whole} is the place of any reason that has none of its own. */
  VerdictReasons(int inputs, Span whole) {
    this.inputs = inputs;
    this.whole = whole;
  }

  void add(Code code, String message, Span at) {
    Reason reason = new Reason(code, message, at.or(whole));
    // One term can show the same fault twice running: on each side, or at each end of a BETWEEN.
    if (!reasons.subList(Math.max(0, reasons.size() - 2), reasons.size()).contains(reason)) {
      reasons.add(reason);
    }
  }

  /** Notes something that Simple mode keeps, though it is past its rules. */
  void recognize(boolean past) {
    pastSimple |= past;
  }

  Analysis analysis() {
    if (reasons.isEmpty()) {
      return new Analysis(pastSimple ? Verdict.RECOGNIZED : Verdict.SIMPLE, List.of(), List.of());
    }
    List<Reason> listed = new ArrayList<>(reasons);
    listed.removeIf(reason -> reason.code() == Code.NEEDS_SCHEMA);
    Verdict verdict = listed.isEmpty() ? Verdict.NEEDS_SCHEMA : Verdict.ADVANCED;
    listed = listed.isEmpty() ? new ArrayList<>(reasons) : listed;
    listed.sort(Comparator.comparing(Reason::at, Span.IN_TEXT_ORDER));
    return new Analysis(
        verdict,
        listed,
        inputs == 2
            ? List.of(Action.SWITCH_TO_ADVANCED, Action.RESET)
            : List.of(Action.SWITCH_TO_ADVANCED));
  }

  /** Throws every reason, unless Simple mode can show the join. */
  void requireSimple() {
    Analysis analysis = analysis();
    if (analysis.verdict().fitsSimple()) {
      return;
    }
    boolean lacking = analysis.verdict() == Verdict.NEEDS_SCHEMA;
    String fix =
        lacking ? "" : inputs == 2 ? "; keep it Advanced, or reset it" : "; keep it Advanced";
    List<Remedy> remedies =
        lacking
            ? List.of(Setting.SCHEMA.any())
            : inputs == 2 ? List.of(Setting.RESET.any()) : List.of();
    throw new TenonException(
        analysis.reasons().stream()
            .map(
                reason ->
                    new Diagnostic(
                        lacking ? ErrorCode.NEEDS_SCHEMA : ErrorCode.NOT_SIMPLE,
                        reason.message() + (lacking ? "" : " (" + reason.code().id() + ")") + fix,
                        reason.at(),
                        null,
                        remedies))
            .toList());
  }

  void unreadableIn(@Nullable Expr expr) {
    if (expr != null) {
      Walks.find(expr, Verbatim.class::isInstance).forEach(text -> unreadable((Verbatim) text));
    }
  }

  void unreadable(Verbatim text) {
    add(Code.UNREADABLE_TEXT, "Tenon keeps this as text, unread: " + text.why(), text.at());
  }

  void unplaced(Expr loose) {
    lacks(PlanErrors.unplaced(loose, "Simple mode"));
  }

  void lacks(TenonException needsSchema) {
    needsSchema.diagnostics().forEach(each -> add(Code.NEEDS_SCHEMA, each.message(), each.at()));
  }

  /** The expression's text, if it is short enough for a message. */
  static String shown(Expr expr) {
    return expr.at().length() == 0 || expr.at().length() > LONGEST_SHOWN
        ? "a term"
        : expr.at().oneLine();
  }
}
