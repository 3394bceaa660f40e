package dev.tenon.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.SQLDialect;
import org.jooq.conf.ParseUnknownFunctions;
import org.jooq.conf.Settings;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Other people's queries, to PostgreSQL. Only those that both Tenon and jOOQ translate are timed.
 */
@State(Scope.Thread)
public class CorpusBenchmark {
  private record Query(Tenon tenon, Dialect source, String sql) {}

  /**
   * A JSON list of objects with a {@code dialect}, a {@code schema} as DDL, and the {@code sql}.
   */
  @Param("")
  public String workload;

  private final List<Query> queries = new ArrayList<>();
  private final Dialect target = Dialect.of("postgres");
  private final DSLContext jooq =
      DSL.using(
          SQLDialect.POSTGRES,
          new Settings().withParseUnknownFunctions(ParseUnknownFunctions.IGNORE));

  @Setup
  public void setUp() throws IOException {
    for (JsonNode each : new ObjectMapper().readTree(new File(workload))) {
      try {
        var query =
            new Query(
                Tenon.create(Catalog.fromDdl(each.get("schema").asText())),
                Dialect.of(each.get("dialect").asText()),
                each.get("sql").asText());
        byJooq(query);
        byTenon(query);
        queries.add(query);
      } catch (TenonException | DataAccessException refused) {
        System.err.println("left out: " + refused.getMessage().lines().findFirst().orElse(""));
      }
    }
  }

  private String byJooq(Query query) {
    return jooq.render(jooq.parser().parseQuery(query.sql()));
  }

  private String byTenon(Query query) {
    return query.tenon().parse(query.sql(), query.source()).sql(target);
  }

  @Benchmark
  public void jooq(Blackhole sink) {
    queries.forEach(query -> sink.consume(byJooq(query)));
  }

  @Benchmark
  public void tenon(Blackhole sink) {
    queries.forEach(query -> sink.consume(byTenon(query)));
  }
}
