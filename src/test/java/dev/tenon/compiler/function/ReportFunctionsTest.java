package dev.tenon.compiler.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.dialect.Dialect;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportFunctionsTest {
  private static List<String> onDuckDb(
      String source, String expression, String column, Stream<String> values) throws SQLException {
    String table = "CREATE TABLE t (" + column + ")";
    String sql =
        Tenon.create(Catalog.fromDdl(table))
            .parse("select " + expression + " from t", Dialect.of(source))
            .sql(Dialect.of("duckdb"));
    List<String> texts = new ArrayList<>();
    try (var engine = DriverManager.getConnection("jdbc:duckdb:");
        var statement = engine.createStatement()) {
      statement.execute(
          table + "; INSERT INTO t VALUES " + values.collect(Collectors.joining("), (", "(", ")")));
      for (var rows = statement.executeQuery(sql); rows.next(); ) {
        texts.add(rows.getString(1));
      }
    }
    return texts;
  }

  /** Spark's function is Java's DecimalFormat with this pattern. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"0 | #,##0", "2 | #,##0.00"})
  void formatsAFloatAsSparkDoes(int decimals, String pattern) throws SQLException {
    List<Double> numbers =
        List.of(
            0.0,
            0.5,
            1.5,
            2.5,
            -0.4,
            0.125,
            0.375,
            1.115,
            2.675,
            -1234567.891,
            202401.0,
            1e15,
            Double.NaN,
            Double.NEGATIVE_INFINITY);
    var format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
    assertThat(
            onDuckDb(
                "spark",
                "format_number(x, " + decimals + ")",
                "x DOUBLE",
                numbers.stream().map(x -> "'" + x + "'")))
        .isEqualTo(numbers.stream().map(format::format).toList());
  }

  @ParameterizedTest
  @CsvSource({"week, 2024-02-18", "quarter, 2024-03-31", "year, 2024-12-31"})
  void findsTheLastDayOfAPeriod(String unit, String day) throws SQLException {
    assertThat(
            onDuckDb(
                "snowflake",
                "last_day(d, " + unit + ")",
                "d DATE",
                Stream.of("'2024-02-14'", "'" + day + "'")))
        .containsExactly(day, day);
  }

  @Test
  void startsAWordAfterASpaceAlone() throws SQLException {
    assertThat(
            onDuckDb(
                "spark",
                "initcap(s)",
                "s VARCHAR",
                Stream.of("'éMILE  jean-luc o''NEIL '", "''", "NULL")))
        .containsExactly("Émile  Jean-luc O'neil ", "", null);
  }
}
