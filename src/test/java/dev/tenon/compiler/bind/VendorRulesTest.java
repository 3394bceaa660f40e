package dev.tenon.compiler.bind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.JoinPlan;
import dev.tenon.SourceTextRule;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engine;
import dev.tenon.engine.TestEngines;
import dev.tenon.verify.Cells;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** SQL Server's, Oracle's and Redshift's queries give the rows of {@code vendor-rules.txt}. */
class VendorRulesTest {
  private static final Catalog CATALOG =
      Catalog.fromDdl(
          """
          CREATE TABLE staff (id INT, boss INT, name VARCHAR(6), pay DECIMAL(6,2), dept INT,
            hired DATE, seen TIMESTAMP, code VARCHAR(3));
          CREATE TABLE depts (dept INT, title VARCHAR(9), site INT);
          CREATE TABLE sites (site INT, town VARCHAR(9));
          """);
  private static final Map<String, String> ROWS =
      Map.of(
          "staff",
          """
          1,-,Ann,100.50,10,2024-01-31,2024-01-06T23:30,12
          2,1,bob ,20.00,10,2024-02-29,2024-01-07T00:15,7
          3,2,Cy,20.00,20,2024-04-30,2024-03-17T12:00,-
          4,1,Bob,0.25,-,2016-02-29,-,-
          5,9,-,-,20,-,2023-12-31T06:00,3
          """,
          "depts",
          "10,Tools,1\n20,Toys,-\n30,Tea,2",
          "sites",
          "1,Oslo\n3,Rome");
  private static final Pattern CASE = Pattern.compile("(.*?) (==?>) (.*)");
  private static final Set<String> TAKE_EVERY_CASE = Set.of("duckdb", "postgres");
  private static final List<Engine> ENGINES = new ArrayList<>();

  @BeforeAll
  static void load() {
    for (String name : TestEngines.available()) {
      Engine engine = TestEngines.open(name);
      ENGINES.add(engine);
      for (Table table : CATALOG.tables()) {
        Name own = table.path().get(0);
        Stream<String> lines = Objects.requireNonNull(ROWS.get(own.text())).lines();
        engine.createTemporaryTable(
            own, table.columns(), lines.map(line -> row(line, table)).iterator());
      }
    }
  }

  private static List<@Nullable Object> row(String line, Table table) {
    List<@Nullable Object> row = new ArrayList<>();
    for (String cell : line.split(",", -1)) {
      row.add(
          cell.equals("-")
              ? null
              : switch (table.columns().known().get(row.size()).type().kind()) {
                case INTEGER -> Long.valueOf(cell);
                case DECIMAL -> new BigDecimal(cell);
                case DATE -> LocalDate.parse(cell);
                case TIMESTAMP -> LocalDateTime.parse(cell);
                default -> cell;
              });
    }
    return row;
  }

  @AfterAll
  static void close() {
    ENGINES.forEach(Engine::close);
  }

  @TestFactory
  List<DynamicTest> eachRuleHoldsOnEveryEngine() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String group = "";
    try (InputStream in =
        Objects.requireNonNull(getClass().getResourceAsStream("vendor-rules.txt"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        Matcher parts = CASE.matcher(line);
        if (line.startsWith("[")) {
          group = StringUtils.strip(line, "[]");
        } else if (!line.startsWith("#") && parts.matches()) {
          Dialect source = Dialect.of(StringUtils.substringBefore(group, ' '));
          Tenon tenon =
              Tenon.create(CATALOG)
                  .withSourceText(
                      group.endsWith("ignore-case")
                          ? SourceTextRule.IGNORE_CASE
                          : SourceTextRule.EXACT);
          String sql = parts.group(1).replace("\\n", "\n");
          tests.add(
              dynamicTest(
                  group + ": " + parts.group(1),
                  () -> check(tenon, source, sql, parts.group(2).length() > 2, parts.group(3))));
        }
      }
    }
    assertThat(tests).hasSizeGreaterThan(50);
    return tests;
  }

  private static void check(Tenon tenon, Dialect source, String sql, boolean inOrder, String rows) {
    Engine first = ENGINES.get(0);
    if (rows.startsWith("! ")) {
      assertThat(Translations.error(() -> tenon.parse(sql, source).sql(first.dialect())).message())
          .contains(rows.substring(2));
      return;
    }
    List<String> expected = sorted(Stream.of(rows.split("; ", -1)), inOrder);
    JoinPlan plan = tenon.parse(sql, source);
    for (Engine engine : ENGINES) {
      String written;
      try {
        written = plan.sql(engine.dialect());
      } catch (TenonException refusal) {
        if (TAKE_EVERY_CASE.contains(engine.dialect().name())) {
          throw refusal;
        }
        continue;
      }
      assertThat(rows(engine, written, inOrder))
          .as("%s: %s", engine.dialect(), written)
          .isEqualTo(expected);
    }
    String atHome = plan.sql(source);
    assertThat(rows(first, tenon.parse(atHome, source).sql(first.dialect()), inOrder))
        .as(atHome)
        .isEqualTo(expected);
  }

  private static List<String> rows(Engine engine, String sql, boolean inOrder) {
    return sorted(
        engine.query(sql).rows().stream()
            .map(row -> row.stream().map(VendorRulesTest::text).collect(Collectors.joining(","))),
        inOrder);
  }

  private static List<String> sorted(Stream<String> rows, boolean inOrder) {
    return (inOrder ? rows : rows.sorted()).toList();
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Number number) {
      return new BigDecimal(number.toString())
          .round(new MathContext(12))
          .stripTrailingZeros()
          .toPlainString();
    }
    return value == null ? "-" : Cells.text(value).replace(" 00:00:00", "");
  }
}
