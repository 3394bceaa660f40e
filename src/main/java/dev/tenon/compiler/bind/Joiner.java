package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finishes one join: spells out its USING or NATURAL, and settles which names it leaves. */
final class Joiner {
  private final Binding binding;
  private final Scope scope;

  /** The places of the first input of each side. The right side ends the scope. */
  private final int left;

  private final int right;

  Joiner(Binding binding, Scope scope, int left, int right) {
    this.binding = binding;
    this.scope = scope;
    this.left = left;
    this.right = right;
  }

  /**
   * The join with its whole condition.
   *
   * @param keysAt where each USING key stands, if that is known
   */
  Join join(Join written, List<Span> keysAt) {
    Join join = written.form().natural() ? withSharedKeys(written) : written;
    if (!join.form().using().isEmpty()) {
      join = withKeys(join, keysAt);
    }
    if (join.kind().isAsof()) {
      checkAsof(join);
    }
    if (join.kind().isFilter()) {
      scope.hideFrom(right);
    }
    return join;
  }

  private Join withSharedKeys(Join join) {
    if (!scope.open(left).isEmpty()) {
      scope.mergeUnknown(!join.kind().isFilter());
      return join;
    }
    List<Item> leftColumns = JoinedColumns.of(join.left(), binding.dialect);
    List<Item> rightColumns = JoinedColumns.of(join.right(), binding.dialect);
    Set<String> onRight = new HashSet<>();
    rightColumns.forEach(item -> onRight.add(binding.identity(item.column().name())));
    List<Name> keys = new ArrayList<>();
    for (Item item : leftColumns) {
      Name name = item.column().name();
      if (onRight.remove(binding.identity(name))) {
        keys.add(name);
      }
    }
    Join.Form form = new Join.Form(true, keys, false, join.form().words());
    Expr on = keys.isEmpty() ? Exprs.TRUE : null;
    return new Join(join.kind(), join.left(), join.right(), on, form, join.at());
  }

  private Join withKeys(Join join, List<Span> keysAt) {
    List<Name> keys = join.form().using();
    PredicateBinder predicates = new TermBinder(binding, scope).predicates;
    List<Expr> terms = new ArrayList<>(Exprs.conjuncts(join.on()));
    List<Expr> merged = new ArrayList<>(keys.size());
    Set<String> seen = new HashSet<>();
    boolean placed = true;
    for (int i = 0; i < keys.size(); i++) {
      Name key = keys.get(i);
      Span at = keysAt.isEmpty() ? join.at() : keysAt.get(i);
      if (!seen.add(binding.identity(key))) {
        throw new TenonException(
            ErrorCode.DUPLICATE_NAME, "USING names " + key + " twice; remove one", at);
      }
      Expr one = key(key, left, right, at);
      Expr other = key(key, right, scope.size(), at);
      boolean known = !(one instanceof LooseColumn || other instanceof LooseColumn);
      placed &= known;
      // With no MATCH_CONDITION, the last key of an as-of join is its inequality.
      boolean nearest = join.kind().isAsof() && join.on() == null && i == keys.size() - 1;
      terms.add(predicates.compare(nearest ? Operator.GE : Operator.EQ, one, other, at));
      merged.add(
          known
              ? JoinedColumns.merged(join.kind(), one, other)
              : new LooseColumn(key, mayOwn(key), false, at));
    }
    if (!join.kind().isFilter()) {
      for (int i = 0; i < keys.size(); i++) {
        scope.merge(keys.get(i), left, merged.get(i));
      }
    }
    if (!placed && join.on() != null) {
      return join.withOn(binding.keep("MATCH_CONDITION with USING, without a schema", join.at()));
    }
    return join.withOn(placed ? Exprs.and(terms) : null);
  }

  private List<Range> mayOwn(Name key) {
    List<Range> owners = new ArrayList<>();
    for (FromItem input : scope.inputs().subList(left, scope.size())) {
      if (input.visible && (input.isOpen() || input.range.columns().find(key) != null)) {
        owners.add(input.range);
      }
    }
    return owners;
  }

  /** The column of that name on one side. */
  private Expr key(Name name, int start, int end, Span at) {
    Scope.Owner owner = owner(name, start, end, at);
    if (scope.mergedUnknown && end - start > 1) {
      return new LooseColumn(name, scope.open(start, end), false, at);
    }
    if (owner != null) {
      owner.first().noteMerged(name);
      return new ColumnBinder(binding, scope).value(owner, name, at);
    }
    List<Range> open = scope.open(start, end);
    if (open.isEmpty() && !scope.lenient) {
      List<Range> side =
          scope.inputs().subList(start, end).stream().map(input -> input.range).toList();
      throw NameErrors.noColumn(name, side, List.of(), at);
    }
    for (Range range : open) {
      Objects.requireNonNull(scope.input(range.alias())).noteMerged(name);
    }
    FromItem only = open.size() == 1 ? scope.input(open.get(0).alias()) : null;
    return only != null && !only.isValueTable && !only.range.alias().text().isEmpty()
        ? new Expr.ColumnRef(only.range, new Column(name, SqlType.UNKNOWN), at)
        : new LooseColumn(name, open, false, at);
  }

  private Scope.@Nullable Owner owner(Name name, int start, int end, Span at) {
    try {
      return scope.owner(name, start, end, at);
    } catch (TenonException ambiguous) {
      if (binding.reads(JoinFeature.USING_TAKES_FIRST)) {
        return scope.firstOwner(name, start);
      }
      throw new TenonException(
          ErrorCode.AMBIGUOUS_COLUMN,
          "one side of this join has two columns called " + name + "; write the condition with ON",
          at);
    }
  }

  private void checkAsof(Join join) {
    Expr on = join.on();
    if (on == null ? join.form().mergesKeys() : on instanceof Verbatim) {
      return;
    }
    int inequalities = 0;
    int others = 0;
    for (Expr term : Exprs.conjuncts(on)) {
      Operator op = term instanceof Expr.Operation operation ? operation.op() : Operator.AND;
      // A term that reads only the left side has no say in which row is nearest.
      if (binding.isSpec
          || Walks.reads(term, join.right())
          || Walks.any(term, Verbatim.class::isInstance)) {
        inequalities += op.isOrdering() ? 1 : 0;
        others += op.isOrdering() || op.isEquality() ? 0 : 1;
      }
    }
    if (inequalities == 1 && others == 0) {
      return;
    }
    if (binding.isSpec
        || (others == 0
            && !scope.lenient
            && (inequalities == 0 || JoinTerms.of(join).inequalities().size() > 1))) {
      throw Binding.invalid(
          "an as-of join takes equalities and exactly one of <, <=, > and >=, joined by AND;"
              + " write a condition such as l.k = r.k AND l.time >= r.time",
          on == null ? join.at() : on.at());
    }
    scope.unreadJoin = binding.keep("an as-of join with other terms than comparisons", join.at());
  }
}
