package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.JoinPlan;
import dev.tenon.Tenon;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Translates the TPC-DS queries from DuckDB's dialect, and compares their rows with those that
 * DuckDB gives for the text as it stands. TENON_TEST_TPCDS names a folder of the queries, such as
 * {@code extension/tpcds/dsdgen/queries} in DuckDB's source.
 */
@EnabledIfEnvironmentVariable(named = "TENON_TEST_TPCDS", matches = ".+")
class TpcdsTest {
  /** Spark keeps as few as 6 digits after the point of an average. */
  private static final double TOLERANCE = 1e-5;

  private static final Tenon TENON = Tenon.create(TpcdsData.catalog());

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "postgres", "spark"})
  void givesTheRowsOfTheOriginalText(String name) throws IOException {
    List<String> faults = new ArrayList<>();
    try (Engine engine = TestEngines.open(name);
        Engine reference = TestEngines.open("duckdb")) {
      List.of(engine, reference).forEach(new TpcdsData()::load);
      for (Path file : files()) {
        String text = query(file);
        String fault = faultOf(text, reference.query(text).rows(), engine);
        if (fault != null) {
          faults.add(file.getFileName() + ": " + fault);
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  static List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(Path.of(System.getenv("TENON_TEST_TPCDS")))) {
      List<Path> files = all.filter(file -> file.toString().endsWith(".sql")).sorted().toList();
      assertThat(files).isNotEmpty();
      return files;
    }
  }

  /** The query without its last LIMIT, which among ties could keep different rows. */
  static String query(Path file) throws IOException {
    return Files.readString(file).replaceFirst("(?i)\\bLIMIT \\d+\\s*;?\\s*$", "");
  }

  static @Nullable String faultOf(
      String text, List<List<@Nullable Object>> expected, Engine engine) {
    try {
      JoinPlan plan = TENON.parse(text, Dialect.of("duckdb"));
      return difference(expected, engine.query(plan.sql(engine.dialect())).rows());
    } catch (TenonException e) {
      return e.getMessage();
    }
  }

  /** Compares as multisets. Rows in nearly the same order are paired off quickly. */
  static @Nullable String difference(
      List<List<@Nullable Object>> expected, List<List<@Nullable Object>> actual) {
    List<@Nullable Object> unpaired = new LinkedList<>(actual.stream().map(Values::plain).toList());
    for (List<@Nullable Object> row : expected) {
      if (!removeMatch(unpaired, Values.plain(row))) {
        return "no row "
            + row
            + " among "
            + actual.size()
            + "; the next is "
            + unpaired.stream().limit(1).toList();
      }
    }
    return unpaired.isEmpty() ? null : "an extra row " + unpaired.get(0);
  }

  private static boolean removeMatch(List<@Nullable Object> rows, @Nullable Object wanted) {
    for (var each = rows.iterator(); each.hasNext(); ) {
      if (Values.agree(wanted, each.next(), TOLERANCE)) {
        each.remove();
        return true;
      }
    }
    return false;
  }
}
