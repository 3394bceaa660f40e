package dev.tenon.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A generated query that is written for a warehouse which cannot be run here, and read back from
 * that text, gives its own rows. {@code -Dtenon.queries} and {@code -Dtenon.seed} make this the
 * long run.
 */
class ReadBackTest {
  private static final Tenon TENON =
      Tenon.create(RandomTables.CATALOG).withSourceText(SourceTextRule.EXACT);

  /** On Oracle, empty text that a subquery or an aggregate passes on is NULL from there. */
  private static final Pattern MAY_PASS_ON_EMPTY_TEXT =
      Pattern.compile(
          "(?s)(?=.*(substr|trim|concat|replace|left|right)\\().*(\\(SELECT|UNION|INTERSECT|EXCEPT|DISTINCT [^F]|(min|max|agg|lag|lead|value)\\()");

  @ParameterizedTest
  @ValueSource(strings = {"sqlserver", "oracle", "redshift"})
  void aQueryThatIsReadBackGivesTheSameRows(String name) throws IOException {
    Dialect warehouse = Dialect.of(name);
    Random random = new Random(Long.getLong("tenon.seed", 1));
    List<String> faults = new ArrayList<>();
    int queries = Integer.getInteger("tenon.queries", 40);
    int written = 0;
    try (Engine duckdb = TestEngines.open("duckdb")) {
      RandomQueries generator = new RandomQueries(new Grammar("duckdb"), random);
      for (int i = 0; i < queries; i++) {
        if (i % 100 == 0) {
          load(new RandomTables(random), duckdb, warehouse);
        }
        String query = generator.next();
        if (lacksEmptyText(warehouse) && MAY_PASS_ON_EMPTY_TEXT.matcher(query).find()) {
          continue;
        }
        List<String> expected;
        String text;
        try {
          expected = rows(duckdb, query, warehouse);
          text = TENON.parse(query, duckdb.dialect()).sql(warehouse);
        } catch (TenonException invalidOrRefused) {
          continue;
        }
        written++;
        String got = readBack(text, warehouse, duckdb);
        if (!got.equals(expected.toString())) {
          faults.add(
              "got  %s\nwant %s\ntext %s\nsql  %s\n"
                  .formatted(got, expected, query, text.replaceAll("\\s*\n\\s*", " ")));
        }
      }
    }
    faults.sort(Comparator.comparingInt(String::length));
    Files.writeString(
        Path.of("target", "read-back-" + name + ".txt"),
        written + " written, " + faults.size() + " faults\n\n" + String.join("\n", faults));
    assertThat(faults.stream().limit(2)).isEmpty();
    assertThat(written).isGreaterThan(queries / 3);
  }

  private static boolean lacksEmptyText(Dialect warehouse) {
    return DialectModel.of(warehouse).has(TextFeature.EMPTY_IS_NULL);
  }

  private static void load(RandomTables tables, Engine engine, Dialect warehouse) {
    tables.load(engine);
    if (lacksEmptyText(warehouse)) {
      RandomTables.NAMES.forEach(
          table -> engine.execute("UPDATE " + table + " SET s = NULL WHERE s = ''"));
    }
  }

  /** Oracle can give empty text only as NULL. */
  private static List<String> rows(Engine engine, String sql, Dialect warehouse) {

    return RowText.of(engine.query(sql)).stream()
        .map(row -> lacksEmptyText(warehouse) ? row.replaceAll("(?<=^|,)(?=,|$)", "-") : row)
        .sorted()
        .toList();
  }

  private static String readBack(String text, Dialect warehouse, Engine engine) {
    try {
      return rows(engine, TENON.parse(text, warehouse).sql(engine.dialect()), warehouse).toString();
    } catch (TenonException e) {
      return e.diagnostics().get(0).message().replace('\n', ' ');
    }
  }
}
