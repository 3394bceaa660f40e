package dev.tenon.compiler.lower;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.function.nested.NestedFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Refuses what only the home dialect can take, and notes which optional passes are needed. */
final class Survey extends Rewriter {
  private final TargetContext target;

  private boolean readsChar;
  private boolean hasForms;
  private boolean hasParaphrase;

  /** What could be read of the queries that are refused, in which there may be more causes. */
  final List<Query> readings = new ArrayList<>(0);

  private Survey(TargetContext target) {
    this.target = target;
  }

  static Survey of(TargetContext target) {
    Survey survey = new Survey(target);
    survey.query(target.plan().query());
    return survey;
  }

  boolean hasParaphrase() {
    return hasParaphrase;
  }

  /** Whether it has forms that {@link PlainForms} replaces. */
  boolean hasForms() {
    return hasForms;
  }

  boolean readsChar() {
    return readsChar;
  }

  @Override
  protected boolean ignoresColumns() {
    return true;
  }

  @Override
  public Query query(Query query) {
    if (query instanceof Verbatim text) {
      requireHome(text);
      if (text.reading() != null && !target.isHome()) {
        readings.add(text.reading());
      }
    }
    if (query instanceof Query.With with && with.recursive()) {
      target.note(PlanTrait.RECURSION);
    }
    return super.query(query);
  }

  @Override
  protected From source(Source source) {
    if (source.relation() instanceof Verbatim text) {
      requireHome(text);
    }
    Column twin =
        target.has(NameFeature.QUOTES_KEEP_CASE) ? null : source.range().columns().caseTwin();
    if (twin != null) {
      throw target.lacks(
          "way to tell "
              + twin.name()
              + " in "
              + source.range()
              + " from its twin in another letter case",
          "rename one of them",
          source.range().at());
    }

    readsChar |= source.range().columns().hasChar();
    if (source.isDependent()) {
      target.note(PlanTrait.SUBQUERY);
    }
    return super.source(source);
  }

  @Override
  protected From join(Join join) {
    if (join.kind() == JoinType.OTHER && !target.isHome()) {
      refuse(ErrorCode.UNSUPPORTED, "the join type " + join.form().words(), join.at());
    }
    return super.join(join);
  }

  @Override
  public Expr expr(Expr expr) {
    if (expr instanceof ColumnRef) {
      return expr;
    }
    if (expr instanceof Call call && call.modifiers().distinct()) {
      target.note(PlanTrait.DISTINCT_AGGREGATE);
    }
    if (expr instanceof Subquery) {
      target.note(PlanTrait.SUBQUERY);
    } else if ((expr instanceof Call call && call.function().parameter(0) == Parameter.NUMBER)
        || (expr instanceof Expr.Cast cast && cast.type().scale() > 0)) {
      target.note(PlanTrait.NUMBER_FUNCTION);
    }
    if (expr instanceof Call call && call.is(NestedFunction.JSON_TEXT)) {
      target.note(PlanTrait.JSON_TEXT);
    }
    hasParaphrase |= expr instanceof Expr.Call call && call.function() instanceof Paraphrase;
    if (expr instanceof Verbatim text) {
      requireHome(text);
    } else if (target.isHome()) {
      return super.expr(expr);
    } else if (expr instanceof Expr.Native form && form.placeholder() == null) {
      if (form.meaning() == null) {
        refuse(ErrorCode.UNSUPPORTED, form.description(), form.at());
        return super.expr(expr);
      }
      // What it holds is surveyed in its plain form.
      hasForms = true;
      return expr;
    } else if (expr instanceof LooseColumn loose
        && loose.mayBeAlias()
        && !target.has(NameFeature.LATERAL_ALIASES)) {
      target.refusals().add(PlanErrors.unplaced(loose, target.dialect().name()));
    }
    return super.expr(expr);
  }

  @Override
  protected Window window(Window window) {
    if (window.frame() != null) {
      target.note(PlanTrait.FRAME);
    }
    return super.window(window);
  }

  private void requireHome(Verbatim text) {
    if (text.partial()) {
      if (target.refusals().count() == 0) {
        target.refusals().add(text.why(), PlanErrors.unplaced(text, "this port"));
      }
    } else if (text.role() == Verbatim.Role.POSITION || text.role() == Verbatim.Role.GROUP_BY) {
      if (!target.has(QueryFeature.GROUP_BY_POSITION) || target.changesTextEquality()) {
        refuse(ErrorCode.UNREADABLE_TEXT, "a GROUP BY whose keys Jinja writes", text.at());
      }
    } else if (text.role() == Verbatim.Role.WINDOW && target.changesTextEquality()) {
      refuse(ErrorCode.UNREADABLE_TEXT, "a window that Jinja writes", text.at());
    } else if (text.role() == Verbatim.Role.UNREAD && !target.isHome()) {
      refuse(ErrorCode.UNREADABLE_TEXT, text.why(), text.at());
    }
  }

  private void refuse(ErrorCode code, String what, Span at) {
    target
        .refusals()
        .add(
            StringUtils.substringBefore(what, " ("),
            PlanErrors.notPortable(code, what, target.plan(), target.dialect(), at));
  }
}
