package dev.tenon.compiler.ports;

import dev.tenon.compiler.plan.ColumnMapper;
import dev.tenon.compiler.plan.Exposure;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the query for the rows of one input that are in no joined row.
 *
 * <p>The joins are first narrowed to the rows in which the input is present. If the input is then a
 * side of the last join that can drop it, or can be moved there, its rejects are an anti join.
 * Otherwise its rows are looked up among those that survive, by the columns that conditions read:
 * rows that agree on these share a fate, so no row ids are needed.
 */
final class Rejects {
  private final Source input;
  private final String purpose;

  /** The conditions that hold for every row in which the input is present. */
  private final List<Expr> held = new ArrayList<>();

  private boolean pickedAsNearest;

  private Rejects(Source input, String purpose) {
    this.input = input;
    this.purpose = purpose;
  }

  static Select of(From from, Range range, String purpose, Supplier<FreshNames> names) {
    From side = from;
    while (side instanceof Join join) {
      side = join.right().has(range) ? join.right() : join.left();
    }
    Source input = (Source) side;
    Rejects rejects = new Rejects(input, purpose);
    From deciding = rejects.withoutHarmlessJoins(rejects.present(rejects.stepOf(from)));
    if (!(deciding instanceof Join last)) {
      return rejects.rows(from, input.isDependent()).withWhere(Exprs.FALSE);
    }
    if (input.isDependent()) {
      return rejects.ofDependent(last);
    }
    Select direct = rejects.direct(rejects.withInputLast(last));
    return direct == null ? rejects.byValues(last, names.get()) : direct;
  }

  /** The right side of a semi or anti join is judged at that step, as if the join were inner. */
  private From stepOf(From whole) {
    From step = whole;
    for (From from = whole; from instanceof Join join; from = sideOfInput(join)) {
      if (join.kind().isFilter() && isOnRight(join)) {
        step = join.withKind(JoinType.INNER);
      }
    }
    return step;
  }

  /** The same joins, without the rows that pad the input with NULLs. */
  private From present(From from) {
    if (!(from instanceof Join written)) {
      return from;
    }
    Join join = spelledOut(written);
    JoinType kind = join.kind();
    if (isOnRight(join)) {
      if (kind.isAsof()) {
        if (join.right() instanceof Join) {
          throw unsupported("a bracketed join on the right of an as-of join", join);
        }
        pickedAsNearest = true;
        return join.withKind(JoinType.ASOF);
      }
      kind = kind == JoinType.LEFT ? JoinType.INNER : kind == JoinType.FULL ? JoinType.RIGHT : kind;
      join = join.withSides(spelledOutAll(join.left()), present(join.right()));
    } else {
      kind = kind == JoinType.RIGHT ? JoinType.INNER : kind == JoinType.FULL ? JoinType.LEFT : kind;
      join = join.withSides(present(join.left()), spelledOutAll(join.right()));
    }
    if (join.on() != null && (kind == JoinType.INNER || kind == JoinType.SEMI)) {
      held.add(join.on());
    }
    return join.withKind(kind);
  }

  private Join spelledOut(Join join) {
    if (join.kind() == JoinType.OTHER) {
      throw unsupported(
          "the join type " + join.form().words() + ", whose meaning is not known", join);
    }
    return join.on() == null
        ? join
        : new Join(join.kind(), join.left(), join.right(), join.on(), Join.Form.PLAIN, join.at());
  }

  private From spelledOutAll(From from) {
    return from instanceof Join join
            && !join.hasJoin(Join::hasUnplacedKeys)
            && join.kind() != JoinType.OTHER
        ? spelledOut(join).withSides(spelledOutAll(join.left()), spelledOutAll(join.right()))
        : from;
  }

  private From withoutHarmlessJoins(From from) {
    From deciding = from;
    while (deciding instanceof Join join
        && (isOnRight(join) ? join.kind().keepsRight() : join.kind().keepsLeft())) {
      deciding = sideOfInput(join);
    }
    return deciding;
  }

  /**
   * The same joins with the input's own moved to the end, if that is an inner join and no later one
   * reads the input. Otherwise the joins as they are.
   */
  private Join withInputLast(Join last) {
    if (!(sideOfInput(last) instanceof Join earlier) || pickedAsNearest || !ignoresInput(last)) {
      return last;
    }
    Join own = withInputLast(earlier);
    if (own.kind() != JoinType.INNER || !(sideOfInput(own) instanceof Source) || !isPlaced(own)) {
      return last;
    }
    From partners = isOnRight(own) ? own.left() : own.right();
    Join others =
        isOnRight(last)
            ? last.withSides(last.left(), partners)
            : last.withSides(partners, last.right());
    return own.withSides(others, input);
  }

  private boolean ignoresInput(Join join) {
    return isPlaced(join)
        && (join.on() == null || !Walks.reads(join.on(), input))
        && !join.kind().isAsof();
  }

  /** Whether all that the join reads is in its condition, with each column's input known. */
  private static boolean isPlaced(Join join) {
    Expr on = join.on();
    return !join.hasUnplacedKeys()
        && join.right().sources().stream().noneMatch(Source::isDependent)
        && (on == null
            || !Walks.any(
                on, expr -> expr instanceof Expr.LooseColumn || expr instanceof Verbatim));
  }

  /** The rejects as one semi or anti join, or null where that would be wrong. */
  private @Nullable Select direct(Join last) {
    if (last.hasUnplacedKeys()) {
      throw PlanErrors.unplacedKeys(last, purpose);
    }
    if (!(sideOfInput(last) instanceof Source) || pickedAsNearest) {
      return null;
    }
    JoinType kind = last.kind() == JoinType.ANTI ? JoinType.SEMI : JoinType.ANTI;
    From other = isOnRight(last) ? last.left() : last.right();
    Expr on = last.on() == null ? Exprs.TRUE : last.on();
    Join.Form form = last.kind().isAsof() ? Join.Form.of(Join.Role.ASOF_REJECTS) : Join.Form.PLAIN;
    return rows(new Join(kind, input, other, on, form, last.at()), true);
  }

  private Select byValues(Join deciding, FreshNames names) {
    if (deciding.hasJoin(Join::hasUnplacedKeys)) {
      throw PlanErrors.unplacedKeys(deciding, purpose);
    }
    Range range = input.range();
    Exposure kept = new Exposure(names.take("kept"), range.table());
    ColumnMapper.Change note = ref -> kept.expose(ref, "");
    new ColumnMapper(List.of(range), purpose, note).from(deciding);
    if (pickedAsNearest) {
      // Among rows that tie, the other columns decide which is picked.
      Stars.expand(SelectItem.Star.of(range), null, purpose)
          .forEach(item -> kept.expose(item.expr(), ""));
    }
    Expr same = kept.sameValues(JoinTerms.notNull(Exprs.and(held)));
    return rows(
        new Join(
            JoinType.ANTI,
            input,
            kept.source(kept.select(deciding)),
            same,
            Join.Form.PLAIN,
            deciding.at()),
        true);
  }

  /** A lateral input has rows only beside a row to its left. */
  private Select ofDependent(Join last) {
    if (!last.right().equals(input)) {
      throw unsupported("a LATERAL or UNNEST input that a later join can drop", last);
    }
    Expr fails =
        last.on() == null
            ? Exprs.FALSE
            : Exprs.predicate(Operator.EQ, Exprs.flag(last.on()), Exprs.integer(0));
    return rows(Join.of(JoinType.CROSS, last.left(), input, null), true).withWhere(fails);
  }

  /** The input's columns, from the joins or from the input alone. */
  private Select rows(From joins, boolean needsJoins) {
    var star = SelectItem.Star.of(input.range());
    List<SelectItem> columns =
        input.range().columns().isOpen() ? List.of(star) : new ArrayList<>(Stars.known(star, null));
    return Select.of(columns, needsJoins ? joins : input);
  }

  private boolean isOnRight(Join join) {
    return join.right().has(input.range());
  }

  private From sideOfInput(Join join) {
    return isOnRight(join) ? join.right() : join.left();
  }

  private TenonException unsupported(String what, Join join) {
    return new TenonException(
        ErrorCode.UNSUPPORTED, purpose + " cannot be worked out through " + what, join.at());
  }
}
