package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Translations.error;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainBinderTest {
  private final ChainBinder chain =
      new ChainBinder(DialectModel.of("postgres"), Catalog.empty(), input("in0", "a"));

  private static From.Source input(String alias, String column) {
    Columns columns =
        Columns.of(List.of(Column.of(column, SqlType.VARCHAR), Column.of("k", SqlType.INTEGER)));
    return new From.Source(
        new Range(Name.plain(alias), columns), new Relation.TableRef(List.of(Name.plain("t"))));
  }

  private static Fragment sql(String text) {
    return new Fragment(text, Span.NONE);
  }

  private void join(Fragment condition) {
    chain.join(JoinType.INNER, input("in1", "b"), Join.Form.PLAIN, condition, Span.NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "in0.k = in1.k; DROP TABLE t",
        "in0.k = in1.k UNION SELECT 1",
        "in0.k = in1.k) OR (TRUE",
        "in0.k = in1.k JOIN secrets ON TRUE",
        "in0.k = in1.k, TRUE",
        ""
      })
  void takesExactlyOneExpression(String condition) {
    assertThat(error(() -> join(sql(condition))).code()).isEqualTo(ErrorCode.SYNTAX);
  }

  @Test
  void refusesMixedTypesEvenForItsOwnDialect() {
    assertThat(error(() -> join(sql("in0.a = in1.k"))).code()).isEqualTo(ErrorCode.TYPE_MISMATCH);
    assertThat(error(() -> join(sql("in0.a"))).code()).isEqualTo(ErrorCode.TYPE_MISMATCH);
  }

  @Test
  void pointsIntoTheFileThatHoldsTheConditionAndThenGoesOn() {
    SourceText file = new SourceText("j.join.yaml", "x: 1\ncondition: in0.k = in1.kk\n");
    var error = error(() -> join(new Fragment("in0.k = in1.kk", file.span(16, 30))));
    assertThat(List.of(error.line(), error.column())).containsExactly(2, 24);
    join(sql("a = b"));
    assertThat(chain.from().sources()).hasSize(2);
  }

  @Test
  void expandsAStarOverUsing() {
    Join.Form using = new Join.Form(false, List.of(Name.plain("K")), false, "");
    chain.join(JoinType.FULL, input("in1", "b"), using, null, Span.NONE);
    assertThat(Select.of(chain.item(sql("*")), chain.from()).columns().names())
        .containsExactly("k", "a", "b");
  }

  @Test
  void refusesAnAggregateAmongTheOutputs() {
    assertThat(error(() -> chain.item(sql("max(k) AS m"))).message()).contains("cannot aggregate");
    assertThat(chain.item(sql("max(k) OVER () AS m"))).hasSize(1);
  }
}
