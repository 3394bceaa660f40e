package dev.tenon.compiler.bind;

import static dev.tenon.compiler.bind.Translations.error;
import static dev.tenon.compiler.bind.Translations.home;
import static dev.tenon.compiler.bind.Translations.oneLine;
import static dev.tenon.compiler.bind.Translations.parse;
import static dev.tenon.compiler.bind.Translations.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbtModelsTest {
  private static final Dialect SNOWFLAKE = Dialect.of("snowflake");
  private static final String CLEAN = "select p.tag from pets p join visits v on p.tag = v.tag";

  /** Each join's name, with a mark if it depends on text that was not read. */
  private static List<String> joins(JoinPlan plan) {
    return plan.joins().stream()
        .map(join -> join.name() + (dependsOnText(join) ? "!" : ""))
        .toList();
  }

  private static boolean dependsOnText(JoinPlan join) {
    return join.analyze().reasons().stream()
        .anyMatch(reason -> reason.code().id().equals("unreadable-text"));
  }

  private static String rejects(JoinPlan join) {
    return oneLine(join.sql(SNOWFLAKE, Port.of("out0")));
  }

  @Test
  void writesReferencesBackUnderTheirNamesForAnyDialect() {
    String model =
        "select pets.tag from {{ ref('pets') }} left join {{source(\"clinic\", 'vets')}} on pets.vet = vets.id";
    assertThat(to("snowflake", "duckdb", model))
        .isEqualTo(
            "SELECT pets.tag FROM {{ ref('pets') }} AS pets"
                + " LEFT JOIN {{source(\"clinic\", 'vets')}} AS vets ON pets.vet = vets.id");
  }

  @Test
  void keepsWhatStandsBeforeTheQuery() {
    String preamble =
        "{{ config({\"note\": \"a ) and a }} in a string\"}) }} {% set n = 3 %}"
            + " {% if execute %}{% set m = n %}{% endif %}";
    assertThat(home("snowflake", preamble + " {# note #} select 1 as a"))
        .isEqualTo(oneLine(preamble) + " {# note #} SELECT 1 AS a");
    assertThat(
            parse("snowflake", "-- depends_on: {{ ref('a') }}\nselect * from {{ ref('b') }}")
                .sql(SNOWFLAKE))
        .startsWith("-- depends_on: {{ ref('a') }}\n");
  }

  @Test
  void keepsTheCommentThatATagStandsIn() {
    String note = "/* use {% raw %}{{ ref('a') }}{% endraw %} here */";
    assertThat(home("snowflake", note + " select * from {{ ref('a') -}}"))
        .isEqualTo(note + " SELECT * FROM {{ ref('a') }} AS a");
    String item = "d\n-- {% if x %}\n+ 1\n-- {% endif %}\n";
    assertThat(parse("snowflake", "select " + item + ", e from t").sql(SNOWFLAKE))
        .contains(item + ",");
    String branch = "a = 1 /* {% if b %} */ and c = 2 /* {% endif %} */";
    assertThat(home("snowflake", "select a from t where " + branch)).endsWith("WHERE " + branch);
  }

  @Test
  void keepsOnlyTheExpressionOrCteThatHoldsAMacro() {
    String model =
        "with n as ({# gem #} {{ tools.number(['pets']) }}) select {{ key(['a']) }} || 'x' as k, n.a"
            + " from n where n.d >= '{{ var('since', '2020') }}' and n.a=1";
    assertThat(home("snowflake", model))
        .isEqualTo(
            "WITH n AS ({# gem #} {{ tools.number(['pets']) }}) SELECT {{ key(['a']) }} || 'x' AS k, a"
                + " FROM n WHERE d >= '{{ var('since', '2020') }}' AND a = 1");
    assertThat(error(() -> to("snowflake", "duckdb", model)).code())
        .isEqualTo(ErrorCode.UNREADABLE_TEXT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN + " {% if a %} and v.n > 1 {% endif %}",
        CLEAN + " {% if a %} and v.n > 1 {% else %} where v.n < 1 {% endif %}",
        CLEAN
            + " {% if a %} join w on w.k = v.k {% endif %} where v.n > 1 {% if a %} and w.n > 1 {% endif %}",
        CLEAN + " {{ more_joins() }}",
        "select p.tag {% for c in cs %}, v.{{ c }} as v_{{ c }} {% endfor %} from pets p join visits v using (tag)",
        "select {% for c in cs %} {{ c }} {% if not loop.last %},{% endif %} {% endfor %} from p join v using (k)",
        "select {{ columns() }} tag from p join v using (k)",
        "select p.a from p {% if a %} left {% else %} inner {% endif %} join v on p.k = v.k",
        "{% for t in ts %} select p.a from {{ ref(t) }} p join v using (k) {% if not loop.last %} union all {% endif %} {% endfor %}",
        "select p.a from {{ target.schema }}.pets p join v on p.k = v.k",
        "select p.a from p join v on p.k = v.k\n-- {% if a %}\nand v.n = 1\n-- {% endif %}\n",
      })
  void keepsEveryTagAndStillFindsTheJoin(String query) {
    String model = "with other as (" + CLEAN + "), own as (" + query + ") select * from own";
    String written = parse("snowflake", model).sql(SNOWFLAKE);
    assertThat(written.replaceAll("[^{}%]", "")).isEqualTo(model.replaceAll("[^{}%]", ""));
    assertThat(written).contains("INNER JOIN visits AS v ON p.tag = v.tag");
    assertThat(parse("snowflake", written).sql(SNOWFLAKE)).isEqualTo(written);
    assertThat(joins(parse("snowflake", model))).containsExactly("other", "own!");
  }

  @ParameterizedTest
  @ValueSource(strings = {" {% if a %} where v.n > 1 {% endif %}", " {{ dbt_utils.group_by(1) }}"})
  void givesRejectsWhereJinjaLeavesTheJoinAlone(String rest) {
    JoinPlan plan = parse("snowflake", CLEAN + rest);
    assertThat(plan.sql(SNOWFLAKE).strip()).isEqualTo(CLEAN + rest);
    assertThat(rejects(plan)).isEqualTo(rejects(parse("snowflake", CLEAN)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN + " {% if a %} where v.n > 1 {% else %} and v.n > 2 {% endif %}",
        CLEAN + " {% if a %} where v.n > 1 {% endif %} and v.n > 2",
        "select p.a from p {% if a %} left {% endif %} join v on p.k = v.k",
        "select p.a from p, v where {{ matching('p', 'v') }}",
        "select p.a from p, v {% if a %} where p.k = v.k {% endif %}",
        "with {% if a %} p as (select 1 as k) {% else %} p as (select 2 as k) {% endif %} select 1 from p join v using (k)",
        "with a as ({% set n = 1 %} select 1 as k), p as (select {{ n }} as k) select 1 from p join v using (k)",
      })
  void refusesRejectsThatABranchCouldChange(String model) {
    JoinPlan plan = parse("snowflake", model);
    assertThat(error(() -> rejects(plan)).code()).isEqualTo(ErrorCode.UNREADABLE_TEXT);
  }

  @Test
  void findsTheJoinsBesideABlockThatSpansCtes() {
    String model =
        "with a as ("
            + CLEAN
            + " {% if x %} ), b as ("
            + CLEAN
            + " {% endif %} ), c as ("
            + CLEAN
            + ") select * from c";
    JoinPlan plan = parse("snowflake", model);
    assertThat(plan.sql(SNOWFLAKE).strip()).isEqualTo(model);
    assertThat(joins(plan)).containsExactly("a", "b!", "c");
    assertThat(rejects(plan.join("c"))).isEqualTo(rejects(parse("snowflake", CLEAN)));
  }

  @Test
  void findsTheJoinsAfterAMacroThatWritesTheFirstCtes() {
    String model = "{{ simple_cte(['pets', 'visits']) }}, a as (" + CLEAN + ") {{ audit('a') }}";
    JoinPlan plan = parse("snowflake", model);
    assertThat(plan.sql(SNOWFLAKE).strip()).isEqualTo(model);
    assertThat(joins(plan)).containsExactly("a");
    assertThat(error(() -> rejects(plan.join("a"))).message())
        .contains("a CTE that a Jinja macro writes");
  }

  @Test
  void letsNoFaultyCteHideTheOtherJoinsOfAModel() {
    String model =
        "with a as (select x from {{ ref('t') }}), b as (select a.y from a join v on a.x = v.x),"
            + (" c as (select from where), d as (" + CLEAN + ") select * from d");
    JoinPlan plan = Tenon.create().parse(model, SNOWFLAKE);
    assertThat(joins(plan)).containsExactly("b!", "d");
    assertThat(error(() -> plan.sql(Dialect.of("duckdb"))).message()).contains("no column y in a");
    assertThat(error(() -> parse("snowflake", model)).code()).isEqualTo(ErrorCode.UNKNOWN_COLUMN);
  }

  @Test
  void takesBracesInASpecsStringsForText() {
    JoinSpec spec =
        JoinSpec.parse(
            """
            version: 1
            inputs: [{table: orders}, {table: customers}]
            advanced:
              joins: [{input: in1, type: inner, condition: "in0.note = '{{ var(x) }}'"}]
            """);
    assertThat(Translations.TENON.plan(spec).sql(Dialect.of("sqlite"))).contains("'{{ var(x) }}'");
  }
}
