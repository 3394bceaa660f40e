package dev.tenon.compiler.specbind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableOwnersTest {
  private static final Dialect DUCKDB = Dialect.of("duckdb");

  private static JoinSpec spec(String inputs) {
    return JoinSpec.parse("inputs: [" + inputs + "]\nsimple: {match: [id], output: [in0.id]}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{table: sales}, {file: Sales.csv}",
        "{file: 2023/sales.csv}, {from: {inputs: [{file: 2024/sales.csv, columns: {id: INT}}]}, port: out}"
      })
  void differentRowsAreNeverOneTable(String inputs) {
    JoinPlan plan = Tenon.create().plan(spec(inputs));
    assertThat(plan.toAdvanced().inputs()).hasSize(2);
    assertThatThrownBy(() -> plan.sql(DUCKDB))
        .hasMessageContaining("would both compile to the table");
  }

  @Test
  void oneFileMayBeJoinedToItselfAndATwinMayBeGivenATable() {
    assertThat(Tenon.create().plan(spec("{file: sales.csv}, {file: ./sales.csv}")).sql(DUCKDB))
        .contains("sales AS in0", "sales AS in1");
    Tenon told = Tenon.create().withInput("in1", new Source.Table("sales_2024"));
    assertThat(told.plan(spec("{table: sales}, {file: sales.csv}")).sql(DUCKDB))
        .contains("sales AS in0", "sales_2024 AS in1");
  }

  @Test
  void norAreTheFilesThatReplaceTheTablesOfAQuery() {
    Tenon told =
        Tenon.create()
            .withInput("a", new Source.File("2023/sales.csv", FileOptions.NONE))
            .withInput("b", new Source.File("2024/sales.csv", FileOptions.NONE));
    assertThatThrownBy(() -> told.parse("SELECT 1 FROM a JOIN b ON a.id = b.id", DUCKDB))
        .hasMessageContaining("would both compile to the table sales");
  }
}
