package dev.tenon.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Splices sample queries token by token, which gets past the parser far more often than bytes do.
 */
class MutatedSqlTest {
  private static final Pattern TOKEN =
      Pattern.compile("\\{[{%].*?[%}]}|'[^']*'|[\\w.]+|[-<>=|:!]+|\\S");
  private static final List<String> MORE_SAMPLES =
      List.of(
          "{{ config(a=1) }} WITH a AS (SELECT * FROM {{ ref('l') }} {% if a %} ), b AS ({{ m() }} {% endif %}) SELECT {{ i }} AS x, '{{ v }}' FROM a JOIN {{ this }} t ON a.k = t.k {% if x %} AND k = 1 {% else %} WHERE k {% endif %} {{ group_by(2) }}",
          "{{ ctes() }}, c AS (SELECT {% for i in y %} {{ i }}, {% endfor %} k FROM t {% set a = 1 %}) SELECT * FROM c JOIN v USING (k)",
          "SELECT s.f, s.*, arr[1], x:a.b::int, CAST(d AS timestamp) + INTERVAL '1' DAY, EXTRACT(YEAR FROM d), TRIM(BOTH 'x' FROM s.g) FROM n, UNNEST(arr) AS e WITH OFFSET o",
          "SELECT SUM(x) FILTER (WHERE id > 1) OVER (PARTITION BY d ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), DATEADD(day, 1, d), SUBSTRING(s.g FROM 1 FOR 2), ROUND(x / 2, 1), COALESCE(d, DATE '2024-01-01') FROM n",
          "SELECT * FROM t ASOF JOIN v MATCH_CONDITION (t.d >= v.d) USING (k) NATURAL FULL JOIN w",
          "CREATE TABLE s.t (a INT NOT NULL, b STRUCT<c:INT>, PRIMARY KEY (a)); ALTER TABLE t ADD COLUMN c DECIMAL(9,2), RENAME TO u; DROP TABLE u");

  @Test
  void givesAResultOrATenonError() throws IOException {
    List<List<String>> samples = samples();
    Random random = new Random(Long.getLong("tenon.seed", 1));
    Map<String, String> crashes = new TreeMap<>();
    for (int i = Integer.getInteger("tenon.mutants", 3000); i > 0; i--) {
      String sql = mutant(samples, random);
      try {
        SqlFuzzer.fuzzerTestOneInput(sql.getBytes(UTF_8));
      } catch (RuntimeException crash) {
        String where =
            crash
                + " at "
                + List.of(crash.getStackTrace()).stream()
                    .filter(frame -> frame.getClassName().startsWith("dev."))
                    .findFirst()
                    .orElse(null);
        crashes.merge(where, sql, (one, other) -> one.length() <= other.length() ? one : other);
      }
    }
    assertThat(crashes).isEmpty();
  }

  private static String mutant(List<List<String>> samples, Random random) {
    List<String> tokens = new ArrayList<>(samples.get(random.nextInt(samples.size())));
    for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
      List<String> donor = samples.get(random.nextInt(samples.size()));
      int from = random.nextInt(donor.size());
      List<String> piece = donor.subList(from, Math.min(donor.size(), from + random.nextInt(6)));
      int at = random.nextInt(tokens.size() + 1);
      tokens.subList(at, Math.min(tokens.size(), at + random.nextInt(3))).clear();
      tokens.addAll(at, random.nextInt(8) == 0 ? wrapped(donor) : piece);
    }
    return String.join(" ", tokens)
        + " ".repeat(random.nextInt(Fuzzing.TARGETS.size() * Fuzzing.SOURCES.size()));
  }

  private static List<String> wrapped(List<String> query) {
    return List.of("(" + String.join(" ", query) + ")");
  }

  private static List<List<String>> samples() throws IOException {
    List<String> queries = new ArrayList<>();
    try (InputStream in =
        Objects.requireNonNull(
            Fuzzing.class.getResourceAsStream("/dev/tenon/compiler/bind/meanings.txt"))) {
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .forEach(line -> queries.add(line.split(": ", 2)[1]));
    }
    for (int weight = 0; weight < 8; weight++) {
      queries.addAll(MORE_SAMPLES);
    }
    return queries.stream()
        .map(sql -> TOKEN.matcher(sql).results().map(MatchResult::group).toList())
        .toList();
  }
}
