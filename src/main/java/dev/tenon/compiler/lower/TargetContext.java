package dev.tenon.compiler.lower;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Feature;
import dev.tenon.compiler.plan.CteScope;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Plan.TextRule;
import dev.tenon.compiler.plan.Stability;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One lowering's target, and how the plan stands to it. */
public final class TargetContext {
  private final Plan plan;
  private final DialectModel dialect;
  private final TargetOptions options;
  private final boolean home;
  private final Set<PlanTrait> traits = EnumSet.noneOf(PlanTrait.class);
  private final Refusals refusals;
  private @Nullable FreshNames names;
  private @Nullable Boolean allStable;
  private @Nullable Boolean allKnown;

  public TargetContext(Plan plan, DialectModel dialect, TargetOptions options) {
    this(plan, dialect, options, new Refusals());
  }

  TargetContext(Plan plan, DialectModel dialect, TargetOptions options, Refusals refusals) {
    this.refusals = refusals;
    this.plan = plan;
    this.dialect = dialect;
    this.options = options;
    this.home = plan.isHome(dialect);
  }

  public Plan plan() {
    return plan;
  }

  public DialectModel dialect() {
    return dialect;
  }

  public TargetOptions options() {
    return options;
  }

  public Refusals refusals() {
    return refusals;
  }

  public boolean isHome() {
    return home;
  }

  /** The dialect that gives the plan its meaning; standard SQL if it has none. */
  public DialectModel source() {
    return plan.home() == null ? DialectModel.standard() : plan.home();
  }

  void note(PlanTrait trait) {
    traits.add(trait);
  }

  public boolean sees(PlanTrait trait) {
    return traits.contains(trait);
  }

  /**
   * Whether this is SQL text going back to its own dialect, where it already means what it says.
   */
  public boolean isAsWritten() {
    return home && plan.text() != TextRule.EXACT;
  }

  /** Whether comparisons of text are left to the target's own collation. */
  public boolean keepsCollation() {
    return isAsWritten() || options.nativeText();
  }

  /** Whether a plain equality of text would match other rows here than in the source. */
  public boolean changesTextEquality() {
    return !isAsWritten()
        && (plan.text() == TextRule.HOME_ONLY
            || plan.text() == TextRule.HOME_OR_IGNORE_CASE
            || (!options.nativeText() && dialect.text().exactEquality() != null));
  }

  public boolean has(Feature feature) {
    return dialect.has(feature);
  }

  /** An alias or CTE name that the plan does not use. */
  public Name freshName(String stem) {
    if (names == null) {
      names = FreshNames.outside(plan.query());
    }
    return names.take(stem);
  }

  /** Refuses sources that a rewrite reads twice, if they may give other rows the second time. */
  public void requireStable(From from, CteScope scope, String purpose) {
    // Following the CTEs at every step of a long chain is slow, and most plans have no such source.
    if (!isStable()) {
      Stability.require(from, scope, purpose);
    }
  }

  private boolean isStable() {
    if (allStable == null) {
      allStable = Stability.holds(plan.query());
    }
    return allStable;
  }

  /** Whether a rewrite that is only faster cannot end in a refusal for want of a schema. */
  public boolean canRewriteFreely() {
    if (allKnown == null) {
      allKnown =
          Walks.sources(plan.query()).stream()
              .noneMatch(source -> source.range().columns().isOpen());
    }
    return allKnown && isStable();
  }

  /** The subject of an error's sentence, such as "FULL JOIN on h2". */
  public String purpose(String feature) {
    return feature + " on " + dialect.name();
  }

  public TenonException lacks(String feature, String fix, Span at) {
    return new TenonException(
        ErrorCode.UNSUPPORTED, dialect.name() + " has no " + feature + "; " + fix, at);
  }
}
