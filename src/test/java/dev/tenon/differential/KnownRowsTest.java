package dev.tenon.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Port;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import dev.tenon.runtime.reference.Scalars;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the queries of {@code known-rows.txt}, on which some engine differs from their source. */
class KnownRowsTest {
  private static final Pattern CASE =
      Pattern.compile(
          "(?m)^(\\w+)( no-schema)?(?: (exact|ignore-case))?(?: (rejects\\.\\w+))?: (.*)\n  = ?(.*)(?:\n  refused by (.*))?");

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void aTranslationHasTheSourcesRowsOrIsRefused(String target) throws IOException {
    String file;
    try (InputStream in = KnownRowsTest.class.getResourceAsStream("known-rows.txt")) {
      file = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    }
    Catalog catalog =
        Catalog.fromDdl(
            String.join("\n", file.lines().filter(line -> line.startsWith("CREATE")).toList()));
    SoftAssertions softly = new SoftAssertions();
    List<MatchResult> cases = CASE.matcher(file).results().toList();
    assertThat(cases).hasSize((int) file.lines().filter(line -> line.startsWith("  =")).count());
    try (Engine engine = TestEngines.open(target)) {
      load(file, catalog, engine);
      for (MatchResult example : cases) {
        List<String> refusers = List.of(Objects.toString(example.group(7), "").split(" ", -1));
        String sql;
        try {
          sql = compile(example, catalog, engine);
        } catch (TenonException refusal) {
          boolean expected =
              refusers.contains(target)
                  || (refusers.contains("others") && !target.equals(example.group(1)))
                  || target.equals("spark")
                  || target.equals("trino");
          softly.assertThat(expected).as("%s%n%s", example.group(), refusal.getMessage()).isTrue();
          continue;
        }
        softly
            .assertThatCode(
                () ->
                    assertThat(String.join(" ", RowText.of(engine.query(sql))))
                        .isEqualTo(example.group(6)))
            .as("%s%n%s", example.group(), sql)
            .doesNotThrowAnyException();
      }
    }
    softly.assertAll();
  }

  private static String compile(MatchResult example, Catalog catalog, Engine engine) {
    SourceTextRule rule =
        example.group(3) == null
            ? SourceTextRule.UNSTATED
            : example.group(3).equals("exact") ? SourceTextRule.EXACT : SourceTextRule.IGNORE_CASE;
    return Tenon.create(example.group(2) == null ? catalog : Catalog.empty())
        .withSourceText(rule)
        .parse(example.group(5), Dialect.of(example.group(1)))
        .sql(engine.dialect(), example.group(4) == null ? Port.OUT : Port.of(example.group(4)));
  }

  /**
   * The line after each table's has its rows, as {@link RowText} writes them but for a bar between
   * rows.
   */
  private static void load(String file, Catalog catalog, Engine engine) {
    for (Table table : catalog.tables()) {
      Name name = table.path().get(0);
      String line =
          file.split("CREATE TABLE " + name + " .*\n", -1)[1]
              .lines()
              .findFirst()
              .orElseThrow()
              .substring(2);
      List<List<@Nullable Object>> rows = new ArrayList<>();
      for (String row : line.split("\\|", -1)) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String cell : row.split(",", -1)) {
          values.add(
              cell.equals("-")
                  ? null
                  : Scalars.parse(cell, table.columns().known().get(values.size()).type()));
        }
        rows.add(values);
      }
      engine.createTemporaryTable(name, table.columns(), rows.iterator());
    }
  }
}
