package dev.tenon.compiler.modes;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.Span;
import dev.tenon.roundtrip.Reason.Code;
import dev.tenon.spec.JoinType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a select as Simple mode would show it, and notes all that does not fit. */
final class Analyzer {
  private final Select select;
  private final From from;
  private final List<From.Source> sources;
  private final VerdictReasons findings;
  private final Conditions conditions;
  private final boolean ofSpec;

  /**
   * Reads the joins and clauses of a select whose cross joins have taken their WHERE terms.
   *
   * @param ofSpec whether a condition may be the stand-in for one that an unfinished spec lacks
   */
  Analyzer(Select select, boolean ofSpec) {
    this.ofSpec = ofSpec;
    this.select = select;
    this.from = Objects.requireNonNull(select.from());
    this.sources = from.sources();
    this.findings = new VerdictReasons(sources.size(), select.at());
    this.conditions = new Conditions(sources, findings);
    if (sources.size() > 2) {
      findings.add(
          Code.TOO_MANY_INPUTS,
          "the join has " + sources.size() + " inputs, and Simple mode has two",
          sources.get(2).range().at());
    } else if (sources.size() < 2) {
      findings.add(Code.JOIN_TYPE, "there is one input and no join", sources.get(0).range().at());
    }
    joins(from);
    clauses();
  }

  List<Conditions.Row> rows() {
    return conditions.rows();
  }

  VerdictReasons findings() {
    return findings;
  }

  private void joins(From tree) {
    if (tree instanceof From.Source source) {
      if (source.relation() instanceof Verbatim text) {
        findings.unreadable(text);
      }
      return;
    }
    Join join = (Join) tree;
    joins(join.left());
    joins(join.right());
    String type = unfitType(join);
    if (type != null) {
      findings.add(Code.JOIN_TYPE, "Simple mode has no " + type + " join", join.at());
    }
    findings.recognize(
        join.kind() == JoinType.FULL || join.kind().isFilter() || join.form().byPosition());
    if (join.on() == null && type == null) {
      findings.lacks(PlanErrors.unplacedKeys(join, "the join"));
    }
    if (!join.form().byPosition() && !(ofSpec && Exprs.TRUE.equals(join.on()))) {
      Exprs.conjuncts(join.on()).forEach(term -> conditions.term(term, join));
    }
  }

  static @Nullable String unfitType(Join join) {
    if (join.right() instanceof From.Source source) {
      if (source.relation() instanceof Relation.Unnest) {
        return "UNNEST";
      }
      if (source.isDependent()) {
        return "LATERAL";
      }
    }
    if (join.form().natural()) {
      return "natural";
    }
    return switch (join.kind()) {
      case CROSS -> "cross";
      case ASOF, ASOF_LEFT -> "as-of";
      case OTHER -> join.form().words();
      default -> null;
    };
  }

  private void clauses() {
    extraClauses(select)
        .forEach(
            (clause, at) -> findings.add(Code.EXTRA_CLAUSE, "Simple mode has no " + clause, at));
    Select.Grouping grouping = select.grouping();
    findings.unreadableIn(select.where());
    findings.unreadableIn(select.having());
    findings.unreadableIn(select.qualify());
    (grouping == null ? List.<Expr>of() : grouping.keys()).forEach(findings::unreadableIn);
    select.orderBy().forEach(key -> findings.unreadableIn(key.expr()));
  }

  /** The clauses besides FROM and the select list, each with its place. */
  static Map<String, Span> extraClauses(Select select) {
    Map<String, Span> clauses = new LinkedHashMap<>(0);
    if (select.distinct()) {
      clauses.put("DISTINCT", select.at());
    }
    if (select.where() != null) {
      clauses.put("WHERE", select.where().at());
    }
    Select.Grouping grouping = select.grouping();
    if (grouping != null) {
      boolean keyed = !grouping.keys().isEmpty();
      clauses.put(
          keyed ? "GROUP BY" : "aggregate", keyed ? grouping.keys().get(0).at() : select.at());
    }
    if (select.having() != null) {
      clauses.put("HAVING", select.having().at());
    }
    if (select.qualify() != null) {
      clauses.put("QUALIFY", select.qualify().at());
    }
    if (!select.orderBy().isEmpty()) {
      clauses.put("ORDER BY", select.orderBy().get(0).expr().at());
    }
    if (select.limit() != null) {
      clauses.put("LIMIT", select.limit().at());
    }
    return clauses;
  }

  /**
   * Reads outputs.
   *
   * @param canMerge whether Simple mode's {@code keys: merge} would have effect, and on these
   *     outputs alone
   */
  void outputs(List<SelectItem> items, boolean canMerge) {
    for (SelectItem item : items) {
      if (item instanceof Item single) {
        output(single, items, canMerge);
      } else if (item instanceof Star star) {
        star(star, canMerge && items.size() == 1);
      }
    }
  }

  private void star(Star star, boolean canMerge) {
    for (Item replacement : star.replace()) {
      Pick pick = Pick.of(replacement.expr());
      boolean retypes =
          pick != null
              && pick.cast() != null
              && !pick.cast().orNull()
              && pick.convertsAsSpecs()
              && pick.found().parts().isEmpty()
              && star.range() != null
              && star.range().equals(pick.range())
              && pick.found().path().column().matches(replacement.column().name());
      if (!retypes) {
        calculated(replacement.expr());
      }
      findings.recognize(true);
    }
    if (star.range() == null
        && from instanceof Join join
        && join.form().mergesKeys()
        && (!star.except().isEmpty() || (join.kind().keepsRight() && !canMerge))) {
      Range open = Stars.firstOpen(star, from);
      if (open != null) {
        findings.lacks(Stars.needsColumns(open, "this star over USING", star.at()));
      }
    }
  }

  private void output(Item item, List<SelectItem> all, boolean canMerge) {
    Pick pick = Pick.of(item.expr());
    if (pick == null
        || conditions.isOuter(pick.found().column())
        || (pick.merged() && sources.size() == 2 && (!canMerge || hasOwnKey(pick, all)))) {
      calculated(item.expr());
    } else if (pick.found().column() instanceof Expr.LooseColumn loose && loose.mayBeAlias()) {
      findings.unplaced(loose);
    } else if (!pick.convertsAsSpecs()) {
      otherCast(Objects.requireNonNull(pick.cast()));
    } else {
      findings.recognize(!pick.isPlain());
    }
  }

  private void otherCast(Expr.Cast cast) {
    if (cast.arg().type().isUnknown() && QueryInputs.typeName(cast.type()) != null) {
      findings.lacks(PlanErrors.needsType(cast.arg(), "showing this cast as an output's type", ""));
    } else {
      calculated(cast);
    }
  }

  /** Merging would change the first input's own key, and drop the other's if a star gave it. */
  private boolean hasOwnKey(Pick merged, List<SelectItem> items) {
    Name key = merged.found().path().column();
    for (SelectItem item : items) {
      if (item instanceof Star star) {
        if (star.range() != null && star.except().stream().noneMatch(key::matches)) {
          return true;
        }
        continue;
      }
      Pick other = Pick.of(((Item) item).expr());
      if (other != null
          && !other.merged()
          && (ofSpec || Objects.equals(other.range(), merged.range()))
          && other.found().path().column().matches(key)) {
        return true;
      }
    }
    return false;
  }

  private void calculated(Expr value) {
    if (value instanceof Verbatim text) {
      findings.unreadable(text);
    } else {
      findings.unreadableIn(value);
      String shown = VerdictReasons.shown(value);
      findings.add(
          Code.CALCULATED_OUTPUT,
          (shown.equals("a term") ? "an output" : "the output " + shown) + " is calculated",
          value.at());
    }
  }
}
