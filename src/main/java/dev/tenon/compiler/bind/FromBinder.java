package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.FromSyntax.Connector;
import dev.tenon.compiler.syntax.FromSyntax.Step;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds a FROM clause as a tree of joins. */
final class FromBinder {
  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;
  private final SourceBinder sources;

  FromBinder(Binding binding, Scope scope, TermBinder terms) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
    this.sources = new SourceBinder(binding, scope, terms);
  }

  From bind(FromSyntax from) {
    if (!(from instanceof FromSyntax.Chain chain)) {
      return sources.bind(from);
    }
    List<Step> steps = chain.steps();
    int end = nextComma(steps, 0);
    From whole = joins(chain.first(), steps.subList(0, end));
    while (end < steps.size()) {
      Step comma = steps.get(end);
      int next = nextComma(steps, end + 1);
      whole = afterComma(whole, comma, steps.subList(end + 1, next));
      end = next;
    }
    return whole;
  }

  /** Where the next comma stands that binds more loosely than JOIN, else the end. */
  private int nextComma(List<Step> steps, int from) {
    int place = binding.reads(SyntaxFeature.COMMA_IS_JOIN) ? steps.size() : from;
    while (place < steps.size() && steps.get(place).connector() != Connector.COMMA) {
      place++;
    }
    return place;
  }

  /** {@code a, b LEFT JOIN c} needs no brackets, where {@code a, b RIGHT JOIN c} does. */
  private From afterComma(From before, Step comma, List<Step> steps) {
    int start = scope.size();
    int looseBefore = scope.looseNames;
    int readBefore = scope.firstRead;
    scope.firstRead = start;
    From group = joins(comma.right(), steps);
    boolean flat = scope.looseNames == looseBefore || scope.firstRead < start;
    scope.firstRead = Math.min(readBefore, scope.firstRead);
    List<Join> spine = new ArrayList<>(steps.size());
    From leftmost = group;
    while (spine.size() < steps.size() && leftmost instanceof Join join) {
      flat &= !join.kind().keepsRight() && !join.form().mergesKeys() && !join.kind().isAsof();
      spine.add(join);
      leftmost = join.left();
    }
    From whole =
        new Join(
            JoinType.CROSS, before, flat ? leftmost : group, null, Join.Form.PLAIN, comma.at());
    for (int i = spine.size() - 1; flat && i >= 0; i--) {
      whole = spine.get(i).withSides(whole, spine.get(i).right());
    }
    return whole;
  }

  private From joins(FromSyntax first, List<Step> steps) {
    int start = scope.size();
    From left = bind(first);
    for (int i = 0; i < steps.size(); i++) {
      left = join(left, steps.get(i), start);
    }
    return left;
  }

  private From join(From left, Step step, int start) {
    int middle = scope.size();
    From right = bind(step.right());
    scope.enter(Clause.ON);
    scope.first = start;
    Expr on = condition(step.on());
    Expr match = condition(step.match());
    scope.enter(Clause.FROM);
    if (match != null) {
      on = on == null ? match : both(on, match);
    }
    Join.Form form =
        step.natural() || !step.using().isEmpty()
            ? new Join.Form(step.natural(), binding.names(step.using()), false, "")
            : Join.Form.PLAIN;
    JoinType kind = kind(step);
    if (on == null && !form.mergesKeys() && kind != JoinType.CROSS && !kind.isAsof()) {
      requireLeaveToOmitOn(step, right);
      on = kind == JoinType.INNER ? null : Exprs.TRUE;
      kind = kind == JoinType.INNER ? JoinType.CROSS : kind;
    } else if (kind == JoinType.CROSS && (on != null || form.mergesKeys())) {
      kind = JoinType.INNER;
    }
    List<Span> keysAt =
        step.using().isEmpty() ? List.of() : step.using().stream().map(Word::at).toList();
    Join join =
        new Joiner(binding, scope, start, middle)
            .join(new Join(kind, left, right, on, form, step.at()), keysAt);
    if (step.keysAlias() != null) {
      List<Item> keys = new ArrayList<>();
      for (Name key : form.using()) {
        Scope.Owner owner = Objects.requireNonNull(scope.firstOwner(key, start));
        keys.add(new Item(terms.columns.value(owner, key, step.keysAlias().at()), key));
      }
      scope.keysByAlias.put(binding.name(step.keysAlias()).key(), keys);
    }
    return join;
  }

  private Expr both(Expr on, Expr match) {
    if (on instanceof Verbatim || match instanceof Verbatim) {
      return binding.keep("Jinja in an as-of join", on instanceof Verbatim ? on.at() : match.at());
    }
    return Exprs.and(List.of(on, match));
  }

  private @Nullable Expr condition(@Nullable Term term) {
    return term == null ? null : terms.condition(term);
  }

  private JoinType kind(Step step) {
    boolean alwaysLeft = binding.dialect.joins().asof() == JoinRules.AsofJoin.MATCH_CONDITION;
    return step.kind() == JoinType.ASOF && alwaysLeft ? JoinType.ASOF_LEFT : step.kind();
  }

  private void requireLeaveToOmitOn(Step step, From right) {
    if (right instanceof From.Source source
        && source.relation() instanceof Relation.TableCall
        && step.kind() != JoinType.INNER) {
      binding.keep("an outer join to a table function, with no condition", step.at());
    }
    boolean lateral = right instanceof From.Source source && source.isDependent();
    if (!lateral && !scope.lenient && !binding.reads(SyntaxFeature.JOIN_WITHOUT_ON)) {
      throw Binding.invalid(
          "this join has no condition; add ON or USING, or write CROSS JOIN for every pair",
          step.at());
    }
  }
}
