package dev.tenon.compiler.lower;

import dev.tenon.Draft;
import dev.tenon.Draft.Cause;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.source.Comment.Side;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Collects what cannot be translated, so that one refusal can list all of it. */
public final class Refusals {
  private static final int MOST = 1000;

  private final Map<Diagnostic, Cause> causes = new LinkedHashMap<>();

  /** Notes a refusal that is not about one call, cast or form. */
  public void add(TenonException refusal) {
    if (refusal instanceof Refused earlier) {
      earlier.causes.forEach(cause -> add(cause.subject(), cause.problem()));
    }
    add("", refusal);
  }

  public void add(String subject, TenonException refusal) {
    refusal.diagnostics().forEach(problem -> add(subject, problem));
  }

  public void add(String subject, Diagnostic problem) {
    if (causes.size() < MOST) {
      causes.putIfAbsent(problem, new Cause(subjectOf(subject, problem), problem));
    }
  }

  /** As {@link #add}, while a walk goes on. Past a limit, there is no going on. */
  public void note(String subject, TenonException refusal) {
    if (refusal.code() == ErrorCode.LIMIT_EXCEEDED) {
      throw refusal;
    }
    add(subject, refusal);
  }

  /** Notes why an expression is refused, and gives its text to stand in the draft. */
  public Expr kept(Expr written, TenonException refusal) {
    if (written instanceof Expr.Call call) {
      // A word that is refused by itself is why its call is not known.
      if (call.isKnown() || call.args().stream().noneMatch(Refusals::isUnreadWord)) {
        note("the function " + call.function().id().toUpperCase(Locale.ROOT), refusal);
      }
    } else {
      note(written instanceof Expr.Cast ? "a cast to " + written.type().kind() : "", refusal);
    }
    String text = written.at().oneLine();
    Template kept = Template.around(List.of(text.contains("--") ? text + "\n" : text), false);
    return new Expr.Spelled(kept, List.of(), null, null, written.type(), written.at());
  }

  private static boolean isUnreadWord(Expr arg) {
    return arg instanceof Expr.Native form
        && form.placeholder() == null
        && form.meaning() == null
        && form.text().args().isEmpty();
  }

  /** Causes that one setting removes are of one kind, wherever they stand. */
  private static String subjectOf(String subject, Diagnostic problem) {
    return switch (problem.code()) {
      case NEEDS_SCHEMA -> "columns or types that are not known";
      case NEEDS_COLLATION -> "the source's collation";
      default -> subject.isEmpty() ? problem.code().id().replace('-', ' ') : subject;
    };
  }

  public int count() {
    return causes.size();
  }

  public List<Cause> causes() {
    if (causes.isEmpty()) {
      return List.of();
    }
    return causes.values().stream()
        .sorted(Comparator.comparing(cause -> cause.problem().at(), Span.IN_TEXT_ORDER))
        .toList();
  }

  /** For each cause, a line that says what it is and keeps the SQL from running. */
  public List<Comment> marks() {
    List<Comment> marks = new ArrayList<>();
    for (Cause cause : causes()) {
      Span at = cause.problem().at();
      String words =
          StringUtils.normalizeSpace(cause.problem().message()).replaceAll("\\{(?=[{%#])", "{ ");
      marks.add(
          new Comment(Draft.MARK + " " + Comment.block(words, Side.ON, at).text(), Side.ON, at));
    }
    return marks;
  }

  /** The draft of SQL of which nothing is translated. */
  public Draft above(String sql) {
    return new Draft(
        marks().stream().map(mark -> mark.text() + "\n").collect(Collectors.joining())
            + sql.stripTrailing(),
        causes());
  }
}
