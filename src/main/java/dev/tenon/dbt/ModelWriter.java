package dev.tenon.dbt;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.source.Comment;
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
  private final String fence;

  private ModelWriter(DbtSources sources, String fence) {
    this.fence = fence;
    this.sources = sources;
  }

  static String write(JoinPlan join, Port port, Dialect target, DbtSources sources) {
    CompiledJoin compiled = CompiledJoin.of(join);
    if (compiled.isByBranch(target)) {
      // What is translated branch by branch is a template already.
      return compiled.draft(target, port, new ModelWriter(sources, "")::plan).whole() + "\n";
    }
    String[] parts =
        compiled
            .draft(target, port, new ModelWriter(sources, FENCE)::plan)
            .whole()
            .split(FENCE, -1);
    StringBuilder template = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      template.append(i % 2 == 0 ? JinjaText.literal(parts[i]) : parts[i]);
    }
    return template.append('\n').toString();
  }

  private Plan plan(Plan plan) {
    List<Comment> comments =
        plan.comments().stream()
            .filter(comment -> fence.isEmpty() || !comment.text().contains("depends_on"))
            .map(
                comment ->
                    comment.text().startsWith("{#")
                        ? new Comment(fenced(comment.text()), comment.side(), comment.at())
                        : comment)
            .toList();
    return new Plan(
        query(plan.query()),
        plan.home(),
        plan.text(),
        plan.preamble().stream().map(this::fenced).toList(),
        comments,
        null,
        plan.order());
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
    if (relation instanceof Relation.TableRef table
        && table.path().stream().noneMatch(Name::isTemplate)) {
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

  private Verbatim fenced(Verbatim text) {
    return new Verbatim(
        fenced(text.text()), text.why(), text.at(), null, text.partial(), text.role());
  }

  private String fenced(String text) {
    return fence + text + fence;
  }
}
