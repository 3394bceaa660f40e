package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Engines;
import dev.tenon.engine.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs the user's own SQL on its own engine. No part of the compiler has a say in these rows, so
 * they also show where the text was misread.
 */
final class SourceEngine implements AutoCloseable {
  private final List<Target> targets;
  private final Map<String, Target> embedded = new HashMap<>();

  SourceEngine(List<Target> targets) {
    this.targets = targets;
  }

  /** The engine on which the join's text can be run over that sample, or null. */
  @Nullable Target of(JoinPlan join, Sample sample) {
    Plan plan = CompiledJoin.of(join).portPlan(Port.OUT);
    DialectModel home = plan.home();
    if (home == null
        || CompiledJoin.of(join).text() == null
        || !plan.preamble().isEmpty()
        || breaksTies(plan)
        || Walks.sources(plan.query()).stream()
            .anyMatch(source -> source.relation() instanceof Relation.DbtRef)
        || sample.tables().values().stream()
            .anyMatch(rows -> Columns.of(rows.columns()).hasTextForm())) {
      return null;
    }
    for (String name : Engines.EMBEDDED) {
      if (plan.isHome(DialectModel.of(name))) {
        return embedded.computeIfAbsent(name, Target::open);
      }
    }
    return targets.stream()
        .filter(target -> plan.isHome(DialectModel.of(target.engine().dialect())))
        .findFirst()
        .orElse(null);
  }

  /** Of an as-of join's rows that tie, Tenon picks one by a rule, and an engine picks any. */
  private static boolean breaksTies(Plan plan) {
    boolean[] found = {false};
    new Rewriter() {
      @Override
      protected From join(Join join) {
        found[0] |= join.kind().isAsof();
        return super.join(join);
      }
    }.query(plan.query());
    return found[0];
  }

  /** The text's rows, with the sample's tables under the names that it gives them. */
  Rows rows(Target source, JoinPlan join, Sample sample) {
    Engine engine = source.engine();
    List<List<Name>> made = new ArrayList<>();
    try {
      for (Sample.Needed table : Sample.needed(join).values()) {
        List<Name> path = table.path();
        Name name = path.size() == 1 ? path.get(0) : Stage.scratchName();
        Rows rows = sample.rowsOf(new Relation.TableRef(path));
        engine.createTemporaryTable(name, Columns.of(rows.columns()), rows.rows().iterator());
        made.add(List.of(name));
        if (path.size() > 1) {
          copy(source, name, path);
          made.add(path);
        }
      }
      return engine.query(
          StringUtils.stripEnd(Objects.requireNonNull(CompiledJoin.of(join).text()).strip(), ";"));
    } finally {
      made.forEach(engine::dropTable);
    }
  }

  /** A temporary table has no schema, and any other is made only in a database of Tenon's own. */
  private void copy(Target source, Name rows, List<Name> path) {
    if (!embedded.containsValue(source) || path.size() > 2) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED, "a temporary table cannot be called " + Catalog.dotted(path));
    }
    source
        .engine()
        .execute("CREATE SCHEMA IF NOT EXISTS " + Sql.name(path.get(0), source.dialect()));
    source.engine().createTable(path, "SELECT * FROM " + Sql.name(rows, source.dialect()));
  }

  @Override
  public void close() {
    embedded.values().forEach(Target::close);
  }
}
