package dev.tenon.compiler.calcite;

import dev.tenon.compiler.calcite.Conversion.Purpose;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.lower.values.SourceTextOrder;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Paraphrase;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelCollationTraitDef;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.tools.RelBuilder;

/** Exchanges plans with Apache Calcite. */
public final class CalcitePlans {
  private CalcitePlans() {}

  /**
   * The plan in a cluster of its own, where a scan has no rows. If it could not run even with rows,
   * as with Jinja or an unknown function, it is described as it was written.
   */
  public static RelNode toRel(Plan plan, TargetOptions options) {
    // As in RelBuilder's cluster, so that Calcite can run the plan.
    RelOptCluster cluster = Setup.newCluster(RelCollationTraitDef.INSTANCE);
    RelOptUtil.registerDefaultRules(cluster.getPlanner(), false, false);
    try {
      return convert(
          CalciteDialect.lower(plan, options, null), new Conversion(Purpose.RUN, cluster, null));
    } catch (TenonException cannotRun) {
      if (!CalciteDialect.needsTables(plan)) {
        throw cannotRun;
      }
    }
    if (plan.text() == Plan.TextRule.HOME_ONLY
        || plan.text() == Plan.TextRule.HOME_OR_IGNORE_CASE) {
      Walks.visiting(CalcitePlans::refuseCollation).query(plan.query());
    }
    return convert(
        SourceTextOrder.forSpec(plan), new Conversion(Purpose.DESCRIPTION, cluster, null));
  }

  /** The plan in the builder's cluster and over its tables, ready to run. */
  public static RelNode toRel(Plan plan, TargetOptions options, RelBuilder builder) {
    return toRel(CalciteDialect.lower(plan, options, new SchemaTables(builder)), builder);
  }

  /** As above, for a query that {@link CalciteDialect#read} gave. */
  public static RelNode toRel(Query query, RelBuilder builder) {
    return convert(
        query, new Conversion(Purpose.RUN, builder.getCluster(), new SchemaTables(builder)));
  }

  /** A builder over the schema, with types that lose no digit and a planner that has no rules. */
  public static RelBuilder builderOver(CalciteSchema schema) {
    return RelFactories.LOGICAL_BUILDER.create(
        Setup.newCluster(),
        new CalciteCatalogReader(schema, List.of(), Setup.TYPES, CalciteConnectionConfig.DEFAULT));
  }

  private static RelNode convert(Query query, Conversion conversion) {
    RelNode rel =
        new QueryToRel(conversion).query(Paraphrase.expanding(null).query(query), null).rel();
    // A caller's planner decorrelates every plan; the engine knows when not to.
    String obstacle =
        conversion.runs() && !conversion.isEngine() ? Correlations.obstacle(rel) : null;
    if (obstacle != null) {
      conversion.cannotRun(obstacle);
    }
    return rel;
  }

  private static void refuseCollation(Expr expr) {
    List<Expr> compared = List.of();
    if (expr instanceof Expr.Operation test
        && test.op().comparesValues()
        && !test.op().isSameness()) {
      compared = test.args();
    } else if (expr instanceof Expr.Call call
        && call.function().textUse() != Function.TextUse.NONE) {
      compared = call.args();
    }
    if (!compared.isEmpty()
        && compared.stream().allMatch(arg -> arg.type().isText() || arg.type().isUnknown())) {
      throw new TenonException(
          ErrorCode.NEEDS_COLLATION,
          "a Calcite plan compares text exactly, and this may compare it by a collation; state that"
              + " the source's text is exact, or give a schema that shows these are not text",
          expr.at());
    }
  }

  /** The plan's nodes as text, one a line, with each CTE shown once. */
  public static String explain(Plan plan) {
    Conversion conversion = new Conversion(Purpose.TEXT, Setup.newCluster(), null);
    return new PlanText(conversion).write(convert(plan.query(), conversion));
  }

  /** Reads a plan that another program built. */
  public static Plan fromRel(RelNode rel) {
    return Plan.of(new RelToQuery(rel.getCluster().getRexBuilder()).query(rel));
  }
}
