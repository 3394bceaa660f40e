package dev.tenon.doctor;

import dev.tenon.JoinPlan;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.KeyCounts;
import dev.tenon.compiler.ports.SplitCondition;
import dev.tenon.engine.Engine;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.spec.Advanced;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts queries about one join's inputs to an engine. */
final class Questions {
  private final JoinPlan plan;
  private final JoinSite site;
  private final Engine engine;

  Questions(JoinPlan plan, Engine engine) {
    this.plan = plan;
    this.site = CompiledJoin.of(plan).portSite();
    this.engine = engine;
  }

  /** Does the work in one snapshot, with the pairs of any lookup worked out once. */
  static <T> T ask(JoinPlan plan, Engine engine, Function<JoinPlan, T> work) {
    return StoredPairs.with(plan, engine, paired -> engine.inSnapshot(() -> work.apply(paired)));
  }

  /** Null unless the join is a lookup. */
  @Nullable Pairing pairing() {
    return CompiledJoin.of(plan).pairing();
  }

  /** The values of that side that the join matches on. */
  List<Expr> keys(Join join, From side) {
    Pairing pairing = pairing();
    return pairing == null ? SplitCondition.keys(join, side) : pairing.keys(side);
  }

  JoinSite site() {
    return site;
  }

  List<List<@Nullable Object>> rows(Query query) {
    return engine
        .query(Sql.write(site.plan(query), engine.dialect(), CompiledJoin.of(plan).options()))
        .rows();
  }

  /** The only value of a query. */
  Number number(Query query) {
    return (Number) Objects.requireNonNull(rows(query).get(0).get(0));
  }

  long rowsOf(From from) {
    return number(KeyCounts.total(from, null, SqlType.BIGINT)).longValue();
  }

  static long count(@Nullable Object value) {
    return ((Number) Objects.requireNonNull(value)).longValue();
  }

  /** The expression as its author would write it. */
  String text(Expr expr) {
    return text(site, expr);
  }

  static String text(JoinSite site, Expr expr) {
    Plan whole = site.plan(site.select());
    return Sql.forSpec(expr, whole, dialect(whole));
  }

  static DialectModel dialect(Plan plan) {
    return Objects.requireNonNullElse(plan.home(), DialectModel.of(Advanced.DEFAULT_DIALECT));
  }
}
