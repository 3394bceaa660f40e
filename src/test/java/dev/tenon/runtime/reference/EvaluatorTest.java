package dev.tenon.runtime.reference;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorTest {
  private static final String TABLES =
      """
      WITH l AS (SELECT * FROM (VALUES (5), (1), (NULL)) AS v (t)),
        r AS (SELECT * FROM (VALUES (4, NULL), (4, 'b'), (4, 'a'), (4, 'a'), (2, 'c')) AS v (t, s))
      """;

  private static Plan plan(String select) {
    return CompiledJoin.of(Tenon.create().parse(TABLES + select, Dialect.of("duckdb")))
        .portPlan(Port.OUT);
  }

  private static Rows noTable(Relation table) {
    throw new AssertionError(table);
  }

  @Test
  void itSharesNoCodeWithTheStagesThatItChecks() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.tenon.ports..", "dev.tenon.lower..", "dev.tenon.emit..", "dev.tenon.function..")
        .check(new ClassFileImporter().importPackagesOf(Evaluator.class));
  }

  @Test
  void anAsofTieGoesToTheLowestOtherValueAndIdenticalRowsShareAFate() {
    Plan plan = plan("SELECT l.t, r.s FROM l ASOF JOIN r ON l.t >= r.t");
    assertThat(Evaluator.result(plan, EvaluatorTest::noTable)).hasToString("[[5, a]]");
    assertThat(Evaluator.rejects(plan, Name.plain("r"), EvaluatorTest::noTable).rows())
        .hasToString("[[4, null], [4, b], [2, c]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT t FROM l WHERE t NOT IN (1, NULL)                           ; []
          SELECT t FROM r WHERE t NOT IN (SELECT t FROM l)                   ; []
          SELECT t FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.t < l.t)     ; [[5]]
          SELECT (SELECT MAX(s) FROM r WHERE r.t < l.t) FROM l               ; [[c], [null], [null]]
          SELECT t, COUNT(*), COUNT(DISTINCT s), SUM(t) FROM r GROUP BY t    ; [[4, 4, 2, 16], [2, 1, 1, 2]]
          SELECT t FROM r EXCEPT ALL SELECT 4                                ; [[4], [4], [4], [2]]
          SELECT t FROM r INTERSECT SELECT 4                                 ; [[4]]
          SELECT t FROM l ORDER BY t DESC LIMIT 2                            ; [[5], [1]]
          SELECT x.n FROM l, LATERAL (SELECT l.t + 1 AS n) AS x              ; [[6], [2], [null]]
          SELECT concat(s, '!'), s || '!' FROM r WHERE s IS NULL             ; [[!, null]]
          SELECT upper('é'), 'a_c' LIKE 'a%', -7 % 3, CAST(2.5 AS INTEGER)   ; [[É, true, -1, 3]]
          """)
  void itKnows(String select, String rows) {
    assertThat(Evaluator.result(plan(select), EvaluatorTest::noTable)).hasToString(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          SELECT md5(s) FROM r                           ; true
          SELECT rank() OVER (ORDER BY t) FROM r         ; true
          SELECT s FROM r ORDER BY t DESC LIMIT 1        ; false
          SELECT row_number() OVER (ORDER BY t) FROM r   ; false
          SELECT (SELECT s FROM r) FROM l                ; false
          """)
  void itNeverGuesses(String select, boolean anEngineCouldTell) {
    assertThatThrownBy(() -> Evaluator.result(plan(select), EvaluatorTest::noTable))
        .isInstanceOfSatisfying(
            NoAnswer.class,
            none -> assertThat(none.isBeyondEvaluator()).isEqualTo(anEngineCouldTell));
  }
}
