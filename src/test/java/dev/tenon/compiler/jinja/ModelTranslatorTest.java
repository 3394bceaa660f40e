package dev.tenon.compiler.jinja;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Draft;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.dialect.Dialect;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTranslatorTest {
  private static final Tenon TENON = Tenon.create().withAssumedTypes(true);

  private static Draft draft(Tenon tenon, String source, String target, String model) {
    return tenon.parse(model, Dialect.of(source)).draft(Dialect.of(target), Port.OUT);
  }

  private static String toDuckDb(String model) {
    return draft(TENON, "snowflake", "duckdb", model).whole();
  }

  private static List<String> causes(Tenon tenon, String model) {
    return draft(tenon, "snowflake", "duckdb", model).causes().stream()
        .map(cause -> cause.problem().line() + " " + cause.subject())
        .toList();
  }

  @Test
  void writesEachBlockOnceAndWhereItStood() {
    String model =
        """
        {{ config(materialized='incremental') }}
        {% set kinds = ['cat', 'hen'] %}
        select id, -- the key
        {% for kind in kinds %} iff(kind = '{{ kind }}', 1, 0) as is_{{ kind }}, {% endfor %}
        seen::date as day
        from {{ ref('pets') }} p
        {%- if is_incremental() %} where seen > (select max(seen) from {{ this }})
        {% elif var('dev') %} where id < {{ env_var('MOST') }} {% endif %}
        """;
    assertThat(toDuckDb(model))
        .isEqualTo(
            """
            {{ config(materialized='incremental') }}
            {% set kinds = ['cat', 'hen'] %}

            SELECT
              id, -- the key
              {% for kind in kinds %}
              CASE WHEN kind = '{{ kind }}' THEN 1 ELSE 0 END AS is_{{ kind }},
              {% endfor %}
              CAST(seen AS DATE) AS day
            FROM {{ ref('pets') }} AS p
            {% if is_incremental() %}
            WHERE seen > (
              SELECT MAX(seen)
              FROM {{ this }}
            )
            {% elif var('dev') %}
            WHERE id < {{ env_var('MOST') }}
            {% endif %}""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          snowflake | duckdb | select {{ dbt.date_trunc('day', 'o.seen::date') }} as d from o | {{ dbt.date_trunc('day', 'CAST(o.seen AS DATE)') }} AS d
          snowflake | databricks | select {{ dbt.hash(field='nvl(a, "b c")') }} as h from o | {{ dbt.hash(field='COALESCE(a, `b c`)') }} AS h
          snowflake | duckdb | select d::timestamp + interval '{{ var("n") }} days' from o | INTERVAL ({{ var("n") }}) DAY
          snowflake | duckdb | select a from o where d >= '{{ var("from") }}'::date | CAST('{{ var("from") }}' AS DATE)
          postgres | duckdb | select a from o where d >= date '{{ var("from") }}' | '{{ var("from") }}'
          bigquery | duckdb | select "a\\'{{ x }}" from `{{ target.database }}.sales.o` | SELECT 'a''{{ x }}' FROM "{{ target.database }}".sales.o
          snowflake | duckdb | select a from {{ target.schema }}.o where a in ({{ ids }}) | FROM {{ target.schema }}.o AS o WHERE a IN ({{ ids }})
          snowflake | duckdb | select {% for c in cs %} {{ c }}, {% else %} 0, {% endfor %} 1 from o | {% endfor %} {% else %} 0, {% endif %}
          snowflake | duckdb | select sum(a) over ({{ w }}) from o order by a limit {{ n }} | OVER ({{ w }}) FROM o ORDER BY a LIMIT {{ n }}
          snowflake | duckdb | select coalesce({% for c in cs %}{{ c }}{{ ',' if not loop.last }}{% endfor %}) as z from o | != 1 %} COALESCE({% for c in cs %} {{ c }}{% if not loop.last %},{% endif %}{% endfor %})
          snowflake | duckdb | select {{ key }}, count(*) from o group by 1 | GROUP BY 1
          snowflake | duckdb | {% snapshot s %} select iff(a, 1, 2) from {{ this }} {% endsnapshot %} | END FROM {{ this }} {% endsnapshot %}
          """)
  void readsATagAsWhatItsPlaceTakes(String source, String target, String model, String part) {
    assertThat(draft(TENON, source, target, model).whole().replaceAll("\\s+", " ")).contains(part);
  }

  @Test
  void needsTheUsersWordForTheProjectsOwnMacros() {
    String model =
        "{% set f = 'iff(a, 1, 2)' %}\nselect {{ f }} as a,\n{{ tools.cents('b') }} as b, {{ var('x') | upper }} from t";
    assertThat(causes(TENON, model))
        .containsExactly("1 SQL in a Jinja string", "3 the macro tools.cents");
    assertThat(causes(TENON.withKeptMacros(true), model)).isEmpty();
  }

  @Test
  void listsTheCausesOfEveryBranchOnceAtTheirPlaces() {
    String model =
        "select odd(a)\n{% if a %}, odder(b)\n{% else %}\n, oddest(c) {% endif %} from t {% if b %} where k {% endif %}";
    assertThat(causes(TENON, model))
        .containsExactly("1 the function ODD", "2 the function ODDER", "4 the function ODDEST");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          select a {% for x in xs %} {% if not loop.first and not loop.last %}, {{ x }} {% endif %} {% endfor %} from t | between its first and its last
          select '{% for x in xs %}{{ x }}{% endfor %}' from t | one more pass
          {% set xs = [] %} select {{ xs[0] }} {% do xs.append(1) %}, {{ xs[0] }} from t | changes of the Jinja variable xs
          select a from t join u on t.k = u.k {{ more_joins }} | a Jinja macro
          select {% filter upper %} a {% endfilter %} from t | Jinja's filter
          """)
  void refusesWhatItCannotFoldBack(String model, String why) {
    Draft draft = draft(TENON, "snowflake", "duckdb", model);
    assertThat(draft.causes())
        .singleElement()
        .matches(cause -> cause.problem().message().contains(why), why);
    assertThat(draft.sql()).contains(Draft.MARK);
  }

  @Test
  void givesRejectsOfAJoinThatABranchChanges() {
    String model = "select p.a from p join v on p.k = v.k {% if a %} and v.n > 1 {% endif %}";
    assertThat(TENON.parse(model, Dialect.of("snowflake")).sql(Dialect.of("duckdb"), Port.OUT0))
        .contains("ANTI JOIN", "{% if a %}", "AND v.n > 1");
  }
}
