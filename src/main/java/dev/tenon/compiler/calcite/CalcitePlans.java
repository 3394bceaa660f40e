package dev.tenon.compiler.calcite;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Exchanges plans with Apache Calcite. */
public final class CalcitePlans {
  private CalcitePlans() {}

  /** The plan as Calcite's stock logical nodes, in a cluster of its own. */
  public static RelNode toRel(Plan plan) {
    if (plan.text() == Plan.TextRule.HOME_ONLY
        || plan.text() == Plan.TextRule.HOME_OR_IGNORE_CASE) {
      Walks.visiting(CalcitePlans::refuseCollation).query(plan.query());
    }
    return new QueryToRel(Conversion.forCaller()).query(plan.query(), null).rel();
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
    Conversion conversion = Conversion.forText();
    RelNode main = new QueryToRel(conversion).query(plan.query(), null).rel();
    return new PlanText(conversion).write(main);
  }

  /** Reads a plan that another program built. */
  public static Plan fromRel(RelNode rel) {
    return Plan.of(new RelToQuery(rel.getCluster().getRexBuilder()).query(rel));
  }
}
