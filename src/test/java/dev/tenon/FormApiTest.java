package dev.tenon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Catalog;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.dialect.Dialect;
import dev.tenon.roundtrip.Reason;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Output;
import dev.tenon.spec.Step;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a form that edits a spec asks of the API. */
class FormApiTest {
  private static final Tenon TENON =
      Tenon.create(
          Catalog.fromDdl(
              "CREATE TABLE shop.orders (id INT, cust INT, net INT, tax INT, tags INT[]);"
                  + " CREATE TABLE people (id INT, boss INT, name VARCHAR)"));
  private static final String INPUTS = "inputs: [{table: shop.orders}, {table: people}]\n";

  private static String shown(JoinPlan plan, Port port) {
    return plan.lineage(port).stream()
        .map(
            column ->
                column.name()
                    + (column.exact() ? "=" : "~")
                    + column.sources().stream()
                        .map(
                            source -> source.input() + ":" + source.table() + "." + source.column())
                        .collect(Collectors.joining("+")))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT net + tax AS gross, name, 1 AS one FROM shop.orders o JOIN people p ON cust = p.id | gross=o:shop.orders.net+o:shop.orders.tax name=p:people.name one=
          SELECT a.name, b.name AS chief FROM people a JOIN people b ON a.boss = b.id | name=a:people.name chief=b:people.name
          SELECT id FROM shop.orders o FULL JOIN people p USING (id) | id=o:shop.orders.id+p:people.id
          WITH t (n) AS (SELECT net FROM shop.orders UNION SELECT boss FROM people) SELECT n FROM t | n=t:shop.orders.net+t:people.boss
          SELECT net FROM shop.orders o EXCEPT SELECT id FROM people | net=o:shop.orders.net
          SELECT (SELECT max(name) FROM people p WHERE p.id = cust) AS who FROM shop.orders | who=p:people.name
          SELECT sum(net) OVER (ORDER BY id) AS s FROM shop.orders o | s=o:shop.orders.net+o:shop.orders.id
          SELECT tag FROM shop.orders o, UNNEST(o.tags) AS u (tag) | tag=o:shop.orders.tags
          WITH RECURSIVE r (i) AS (SELECT id FROM people UNION SELECT i + boss FROM r, people) SELECT i FROM r | i=r:people.id+r:people.boss
          SELECT t.x, t.* FROM (SELECT * FROM a) t | x=t:a.x *=t:a.*
          SELECT x FROM a JOIN b ON a.k = b.k | x~a:a.x+b:b.x
          """)
  void lineageFollowsEachValueToItsStoredColumns(String sql, String expected) {
    assertThat(shown(TENON.parse(sql, Dialect.of("duckdb")), Port.OUT)).isEqualTo(expected);
  }

  @Test
  void rejectsComeFromTheirInputAndAChainIsFollowed() {
    JoinPlan first = TENON.plan(JoinSpec.parse(INPUTS + "simple: {type: anti, match: [id]}"));
    assertThat(shown(first, Port.OUT2))
        .isEqualTo("id=in1:people.id boss=in1:people.boss name=in1:people.name");
    JoinSpec next =
        JoinSpec.builder()
            .input(first.asInput(Port.OUT2).withSelect(List.of(Output.of("name").as("who"))))
            .build();
    assertThat(shown(TENON.plan(next), Port.OUT)).isEqualTo("who=in0:people.name");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void reasonsAndRefusalsNameTheirFields(boolean written) {
    JoinSpec parsed =
        JoinSpec.parse(
            INPUTS
                + """
                advanced:
                  joins: [{input: in1, type: natural left}]
                  where: "net > 0 AND\\n tax > 0"
                  expressions: [name, own_function(net) AS n]
                """);
    JoinSpec spec = written ? parsed : parsed.withoutPlaces();
    assertThat(TENON.plan(spec).analyze().reasons())
        .extracting(Reason::field)
        .containsExactlyInAnyOrder(
            "advanced.joins[0].type", "advanced.where", "advanced.expressions[1]");
    assertThat(TENON.check(spec, Dialect.of("duckdb"))).isEmpty();
    assertThat(TENON.check(spec, Dialect.of("h2")))
        .extracting(problem -> problem.field() + " " + problem.code().id())
        .containsExactly("advanced.expressions[1] unknown-function");
  }

  @Test
  void anUnfinishedSpecOffersItsColumns() {
    JoinSpec spec =
        JoinSpec.builder()
            .input(Input.table("people").withSelect(List.of(Output.of("name").as("who"))))
            .input(Input.table("elsewhere").as("e"))
            .input(Input.table(null))
            .match("misspelt", null)
            .build();
    assertThat(TENON.offeredColumns(spec))
        .hasToString("{in0=[who], e=[] and others, in2=[] and others}");
  }

  @Test
  void aFieldThatIsStillNullIsNamed() {
    JoinSpec.Builder form = JoinSpec.parse(INPUTS).toBuilder();
    assertThat(TENON.check(form.match("cust", null).output((String) null).build()))
        .extracting(Diagnostic::field)
        .containsExactly("simple.match[0].right", "simple.output[0]");
    Advanced blank = Advanced.of(Step.of(null, "cross")).selecting((String) null);
    assertThat(TENON.check(form.advanced(blank).build()))
        .extracting(Diagnostic::field)
        .containsExactly("advanced.joins[0].input", "advanced.expressions[0]");
  }
}
