package dev.tenon.dbt;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.dialect.Dialect;
import java.util.List;
import java.util.UUID;

/**
 * Writes one port as a dbt template. Tables become calls of {@code source}. Only what the plan
 * holds as Jinja stays Jinja: it is fenced while the SQL is written, and all the rest is escaped.
 */
final class ModelWriter extends Rewriter {
  private static final String FENCE = UUID.randomUUID().toString();

  private final DbtSources sources;

  private ModelWriter(DbtSources sources) {
    this.sources = sources;
  }

  static String write(JoinPlan join, Port port, Dialect target, DbtSources sources) {
    Plan plan = CompiledJoin.of(join).portPlan(port);
    List<Verbatim> preamble = plan.preamble().stream().map(ModelWriter::fenced).toList();
    Query query = new ModelWriter(sources).query(plan.query());
    Plan fenced = new Plan(query, plan.home(), plan.text(), preamble, List.of(), plan.order());
    String[] parts = Sql.write(fenced, target, CompiledJoin.of(join).options()).split(FENCE, -1);
    StringBuilder template = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      template.append(i % 2 == 0 ? JinjaText.literal(parts[i]) : parts[i]);
    }
    return template.append('\n').toString();
  }

  @Override
  public Query query(Query query) {
    return query instanceof Verbatim text ? fenced(text) : super.query(query);
  }

  @Override
  public Expr expr(Expr expr) {
    return expr instanceof Verbatim text ? fenced(text) : super.expr(expr);
  }

  @Override
  protected From source(From.Source source) {
    Relation relation = source.relation();
    if (relation instanceof Relation.TableRef table) {
      relation = new Relation.DbtRef(true, table.path(), fenced(sources.callFor(table.path())));
    } else if (relation instanceof Relation.DbtRef call) {
      if (call.source()) {
        sources.declare(call.path().get(0).text(), call.path().get(1).text());
      }
      relation = new Relation.DbtRef(call.source(), call.path(), fenced(call.text()));
    } else if (relation instanceof Verbatim text) {
      relation = fenced(text);
    } else {
      return super.source(source);
    }
    return new From.Source(source.range(), relation);
  }

  private static Verbatim fenced(Verbatim text) {
    return new Verbatim(fenced(text.text()), text.why(), text.at());
  }

  private static String fenced(String text) {
    return FENCE + text + FENCE;
  }
}
