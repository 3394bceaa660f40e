package dev.tenon.compiler.jinja;

import static org.assertj.core.api.Assertions.assertThat;

import com.hubspot.jinjava.Jinjava;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Renders each model with a real Jinja engine, before and after translation and under each setting
 * of its variables. The source runs on SQLite, whose division and order of NULLs are not the
 * targets'.
 */
class RenderedRowsTest {
  private static final String TABLES =
      """
      CREATE TABLE pets (id INTEGER, kind VARCHAR(9), legs INTEGER, age INTEGER);
      CREATE TABLE visits (id INTEGER, fee INTEGER);
      CREATE TABLE earlier (id INTEGER, fee INTEGER);
      INSERT INTO pets VALUES (1, 'cat', 4, 7), (2, 'hen', 2, 3), (3, 'cat', 3, NULL), (4, NULL, 5, 9);
      INSERT INTO visits VALUES (1, 15), (1, 7), (2, NULL), (4, 31), (9, 1);
      INSERT INTO earlier VALUES (1, 3), (2, 5)""";

  private static final String MACROS =
      """
      {% macro ref(name) %}{{ name }}{% endmacro %}{% macro config(materialized) %}{% endmacro %}
      {% macro dbt_type_string() %}VARCHAR(20){% endmacro %}
      {% macro dbt_utils_safe_add(xs) %}COALESCE({{ xs | join(', 0) + COALESCE(') }}, 0){% endmacro %}
      {% macro dbt_utils_group_by(n) %}GROUP BY {{ range(1, n + 1) | join(', ') }}{% endmacro %}
      {% macro twice(x) %}{{ x }} + {{ x }}{% endmacro %}{% macro more() %}, 1 AS one{% endmacro %}
      {% macro first() %}1 AS one, {% endmacro %}{% macro old() %}WHERE age > 5{% endmacro %}
      {% macro all_of(t) %}SELECT * FROM {{ t }}{% endmacro %}
      """;

  private static final Jinjava JINJA = new Jinjava();
  private static final Tenon TENON =
      Tenon.create(Catalog.fromDdl(TABLES))
          .withKeptMacros(true)
          .withAssumedTypes(true)
          .withNativeTargetText(true);
  private static final Map<String, Connection> ENGINES = new HashMap<>();

  @BeforeAll
  static void load() throws SQLException {
    for (String url : List.of("sqlite::memory:", "duckdb:", "h2:mem:")) {
      Connection engine = DriverManager.getConnection("jdbc:" + url);
      ENGINES.put(url.substring(0, url.indexOf(':')), engine);
      for (String sql : TABLES.split(";", -1)) {
        try (Statement statement = engine.createStatement()) {
          statement.execute(sql);
        }
      }
    }
  }

  @AfterAll
  static void close() throws SQLException {
    for (Connection engine : ENGINES.values()) {
      engine.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{{ config(materialized='table') }} select id, age / legs from {{ ref('pets') }} {% if a %} where age / 2 > (select max(id) from {{ this }}) {% endif %}",
        "select p.id, v.fee from pets p {% if a %} full {% elif b %} left {% else %} inner {% endif %} join visits v on p.id = v.id",
        "select p.id {% if a %}, v.fee / 2 {% endif %} from pets p {% if a %} join visits v on p.id = v.id {% endif %} where 1 = 1 {% if not a and b %} and legs > 2 {% endif %}",
        "select {% if a %} distinct {% endif %} kind from pets order by kind {% if b %} desc {% endif %} limit 2",
        "with x as (select id from pets {% if a %} ), y as (select id / 2 as id from x {% else %} ), y as (select 7 as id {% endif %}) select id from y",
        "select id from pets where legs > 2 {% if a %} or age / 2 = 1 {% endif %} {% if b %} and age / 4 = 1 {% endif %}",
        "select id {% for c in columns %}, ifnull({{ c }}, 0) as no_{{ c }} {% endfor %} from pets",
        "select {% for k in kinds %} sum(iif(kind = '{{ k }}', age / 2, 0)) as {{ k }}_half {% if not loop.last %},{% endif %} {% endfor %} from pets",
        "select {% for k in kinds %} count(nullif(kind, '{{ k }}')) + legs / 2 {{ ',' if not loop.last }} {% endfor %} from pets group by legs",
        "{% for t in ['visits', 'earlier'] %} select id / 2, {{ loop.index }} from {{ ref(t) }} {% if not loop.last %} union all {% endif %} {% endfor %}",
        "select id from pets {% for k in kinds %} {% if loop.first %} where {% else %} or {% endif %} kind is '{{ k }}' {% endfor %}",
        "select id, -- key\n legs / 2 -- pairs\n {% for c in columns %} {% if c != 'age' or a %}, pets.{{ c }} {% endif %} {% endfor %} from pets",
        "select id {% for c in columns %} {% for n in [1, 2] %} {% set m = n * 10 %}, {{ c }} + {{ m }} {% endfor %} {% endfor %} from pets",
        "select p.id from pets p {% for t in ['visits', 'earlier'] %} join {{ t }} as {{ t }}_1 on {{ t }}_1.id = p.id / 2 {% endfor %}",
        "{% set c = 'age' %} select {{ c }}, {% set c = 'legs' %} {{ c }} {% if a %} {% set d = 1 %} + {{ d }} {% else %} {% set d = 2 %} - {{ d }} {% endif %} from pets",
        "{% set old %} ifnull(age, 9) > 8 {% endset %} select id from pets where {{ old }}",
        "select {{ dbt_utils.safe_add(['ifnull(p.age, 5)', 'legs']) }}, cast(id as {{ dbt.type_string() }}) from pets p",
        "select kind, legs, sum(age) / 2 from pets {{ dbt_utils.group_by(2) }}",
        "select ({{ twice('legs') }}) * 3, {{ twice('legs') }} * 3, id {{ more() }} from pets",
        "select coalesce({% for k in kinds %} nullif(kind, '{{ k }}') {% if loop.index < kinds|length %},{% endif %} {% endfor %}, 'none') from pets",
        "select id from pets where kind in ({% for k in kinds %}'{{ k }}'{{ ', ' if not loop.last }}{% endfor %})",
        "select {% for k in kinds %} {{ loop.index }} {% if not loop.last %} + {% endif %} {% endfor %} from pets where age / 2 > 2",
        "select {{ first() }} p.age / 2, {{ first() }} id from pets p {{ old() }} order by age limit 1",
        "with p as ({{ all_of('pets') }}) select id from p order by age limit 2",
        "select id, 'it''s {{ kinds[0] }} {% if a %}old{% endif %}{% raw %} {{ x }}{% endraw %}' from pets",
        "select id -- note\n {%- if a %} , age\n {% endif %}\n, legs / 2 from pets",
        "select {% if target.type == 'sqlite' %} age / 2 {% else %} age // 2 {% endif %} from pets",
      })
  void everyBranchGivesTheSourcesRows(String model) throws SQLException {
    compare(model, "duckdb");
    compare(model, "h2");
  }

  @Test
  void blocksInAnyMixGiveTheSourcesRows() throws SQLException {
    Random random = new Random(15);
    for (int i = 0; i < 25; i++) {
      compare(
          "select p.id"
              + blocks(
                  random,
                  ", p.age / 2",
                  ", p.legs",
                  ", ifnull(p.kind, '?')",
                  "{% for c in columns %}, p.{{ c }} + 1 {% endfor %}")
              + " from pets p "
              + blocks(random, " left join visits on p.id = p.legs / 2")
              + " where p.id > 0"
              + blocks(
                  random,
                  " and p.age / 2 > 1",
                  " or p.legs = 2",
                  "{% for k in kinds %} or p.kind = '{{ k }}' {% endfor %}")
              + blocks(random, " order by p.age, p.id limit 3"),
          "h2");
    }
  }

  private static String blocks(Random random, String... parts) {
    List<String> tests = List.of("a", "b", "not a", "a and b", "a or not b");
    StringBuilder sql = new StringBuilder();
    for (String part : parts) {
      String test = "{% if " + tests.get(random.nextInt(tests.size())) + " %}";
      sql.append(
          switch (random.nextInt(4)) {
            case 0 -> part;
            case 1 ->
                test + part + " {% else %}" + parts[random.nextInt(parts.length)] + " {% endif %}";
            case 2 -> test + part + " {% endif %}";
            default -> "";
          });
    }
    return sql.toString();
  }

  private static void compare(String model, String target) throws SQLException {
    String translated = TENON.parse(model, Dialect.of("sqlite")).sql(Dialect.of(target));
    for (int setting = 0; setting < 4; setting++) {
      Map<String, Object> variables = new HashMap<>();
      variables.put("a", setting % 2 == 1);
      variables.put("b", setting >= 2);
      variables.put("columns", List.of("age", "legs", "id").subList(0, setting));
      variables.put("kinds", List.of("cat", "dog", "hen", "owl").subList(0, 4 - setting));
      variables.put("this", "earlier");
      assertThat(rows(translated, variables, target))
          .as("%s%n%s%n%s", model, translated, variables)
          .isEqualTo(rows(model, variables, "sqlite"));
    }
  }

  private static List<String> rows(String model, Map<String, Object> variables, String engine)
      throws SQLException {
    variables.put("target", Map.of("type", engine));
    String sql = JINJA.render(MACROS + model.replaceAll("\\b(dbt|dbt_utils)\\.", "$1_"), variables);
    List<String> rows = new ArrayList<>();
    try (Statement statement = ENGINES.get(engine).createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
    }
    Collections.sort(rows);
    return rows;
  }
}
