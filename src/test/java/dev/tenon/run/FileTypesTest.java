package dev.tenon.run;

import static dev.tenon.run.Joins.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.Port;
import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.engine.EngineOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileTypesTest extends SessionTestBase {
  private static final String INPUTS = "inputs: [{file: l.csv}, {file: r.csv}]\n";

  /** Writes one-column files from cells that are separated by "&". */
  private void keys(String left, String right) {
    joins.file("l.csv", column(left));
    joins.file("r.csv", column(right));
  }

  private static String column(String cells) {
    return "k\n\"" + String.join("\"\n\"", cells.split("&", -1)) + "\"\n";
  }

  private static String match(String op) {
    return "simple: {match: [{left: k, op: '" + op + "', right: k}]}";
  }

  private static String pairs(RunResult result) {
    return String.join("&", rows(result, "out1").stream().sorted().toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1&2&10;                     1.0&2.50&10.00;        =;   10|10.00&1|1.0
          0&5;                        -0.00&-5;              =;   0|-0.00
          007&7;                      7&8;                   =;   7|7
          12000&16;                   12E3&0x10&16;          =;   16|16
          1&2;                        1.0&n/a&2.&x;          =;   1|1.0
          1.0&x;                      1&x;                   =;   1.0|1&x|x
          1,234.50&980.00;            1234.5&980;            =;   1,234.50|1234.5&980.00|980
          1.234,50&12.000;            12000&12&1.5;          =;   12.000|12000
          1 234,5&−7,25&3-;           1234.5&-7.25&-3;       =;   1 234,5|1234.5&3-|-3&−7,25|-7.25
          $(45.00)& $1,000.00;        -45&1000&45;           =;   ' $1,000.00|1000&$(45.00)|-45'
          50%&+1.5&+49&.25;           0.5&1.5&49&0.25;       =;   +1.5|1.5&.25|0.25&50%|0.5
          1.5E+3&2.5e-2&1E-60;        1500&0.025&1e-60;      =;   1.5E+3|1500&1E-60|1e-60&2.5e-2|0.025
          4.1E+15&17;                 4.1E+15&4100000000000000&17; <=>; 17|17
          oak&#N/A&\\N&NA;            oak&#N/A&\\N&NA;       =;   NA|NA&oak|oak
          1.0&2&NA&-;                 1&3&NA;                =;   1.0|1
          9&100&NA;                   10&null;               <;   9|10
          1.1&1.10&1.2.3;             1.1&1.10;              =;   1.10|1.10&1.1|1.1
          01067&10115;                04000;                 <;   01067|04000
          01067&10115;                9000;                  >;   10115|9000
          12 &13;                     12&13;                 =;   13|13
          31.01.24&Total;             2024-01-31 00:00&Total; =;  31.01.24|2024-01-31 00:00&Total|Total
          12345678901234567890;       12345678901234567891&12345678901234567890.0; =; 12345678901234567890|12345678901234567890.0
          0.1000000000000000000000000000000000000000001; 0.1; =;  ''
          1,5&2;                      1.50&2.0;              =;   1,5|1.50&2|2.0
          1&;                         x&;                    <=>; NULL|NULL
          1;                          1.0&x;                 !=;  1|x
          9&10;                       9.5;                   <;   9|9.5
          9007199254740993;           9007199254740992;      >;   9007199254740993|9007199254740992
          &;                          1&2;                   <;   ''
          true&false;                 TRUE&false;            =;   false|false&true|TRUE
          2024-01-31;                 31/01/2024&01/02/2024; =;   2024-01-31|31/01/2024
          2024-02-01;                 1.2.2024;              =;   2024-02-01|1.2.2024
          2024-02-01;                 'Feb 1, 2024';         =;   '2024-02-01|Feb 1, 2024'
          2024-02-01;                 2024-02-01T00:00&2024-02-01 00:00:01; =; 2024-02-01|2024-02-01T00:00
          2024-01-13 15:04;           1/13/2024 3:04 PM;     =;   2024-01-13 15:04|1/13/2024 3:04 PM
          2024-01-31&;                31/01/2024&odd;        <=>; 2024-01-31|31/01/2024
          2024-02-01T10:00:00+01:00;  2024-02-01 09:00Z&2024-02-01 10:00Z; =; 2024-02-01T10:00:00+01:00|2024-02-01 09:00Z
          2024-02-01 10:00:00 +0100;  2024-02-01 09:00:00 UTC; =; 2024-02-01 10:00:00 +0100|2024-02-01 09:00:00 UTC
          2024-02-01 10:00:00.1234567; 2024-02-01 10:00:00.123456; >; 2024-02-01 10:00:00.1234567|2024-02-01 10:00:00.123456
          9:30;                       10:00:00;              <;   9:30|10:00:00
          """)
  void comparesCellsByWhatTheyMeanAndLeavesThemAsWritten(
      String left, String right, String op, String expected) {
    keys(left, right);
    assertThat(pairs(joins.run(INPUTS + match(op)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1&2;               3&late;                <; line 3 of; has "late" in column k
          9&10&x;            a&b;                   >; line 4 of; neither ordered
          $5.00;             €5.00;                 =; in0.k;     amounts in $ and in1.k in €
          5;                 $5.00&£6.00;           =; line 3 of; other amounts are in $
          45366;             2024-03-15;            =; in0.k;     date_format: excel
          2024-03-15;        2024-03-16&2024-03-17&45366; =; line 4 of; date_format as excel
          2024-02-01;        01/01/2024&01/02/2024; =; line 3 of; give date_format
          01/02/2024;        01/02/2024;            =; line 2 of; day first or month first
          2024-02-01;        13/01/2024&01/13/2024; =; line 3 of; spelt another way
          1234;              1,234;                 =; line 2 of; give decimal
          2024-02-01 10:00;  2024-02-01 10:00Z;     =; in0.k;     CAST(in0.k AS TIMESTAMPTZ)
          20240201;          2024-02-01;            =; in0.k;     yyyyMMdd
          1&1000000000000000000000000000000000000000; 5; <; line 3 of; at most 38 digits
          """)
  void refusesWhatCouldMeanTwoThings(
      String left, String right, String op, String place, String message) {
    keys(left, right);
    assertThatThrownBy(() -> joins.run(INPUTS + match(op))).hasMessageContainingAll(place, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          2024-02-01;       01/02/2024;       date_format: dd/MM/yyyy
          2024-01-02;       01/02/2024;       date_format: MM/DD/YYYY
          2024-02-01;       01/02/2024;       date_format: "%d/%m/%Y"
          2024-02-01;       20240201;         date_format: yyyyMMdd
          2024-02-01 10:05; 01/02/2024 10:05; date_format: "dd/MM/yyyy HH:mm"
          1.234;            1,234;            decimal: ","
          7;                007;              columns: {k: BIGINT}
          18000;            18,000;           decimal: "."
          2024-03-15;       45366;            date_format: excel
          2024-03-15 12:00; 45366.5;          date_format: excel
          45366;            45366;            date_format: excel
          """)
  void anOptionSettlesIt(String left, String right, String option) {
    keys(left, right);
    String inputs = "inputs: [{file: l.csv}, {file: r.csv, " + option + "}]\n";
    assertThat(pairs(joins.run(inputs + match("=")))).isEqualTo(left + "|" + right);
  }

  @Test
  void anAmbiguousDateThatIsNoKeyPassesThrough() {
    joins.file("l.csv", "k,day,amount\n1,01/02/2024,\"1,234\"\n");
    joins.file("r.csv", "k\n1\n");
    assertThat(pairs(joins.run(INPUTS + match("=")))).isEqualTo("1|01/02/2024|1,234|1");
  }

  @Test
  void textInTheLastRowOfANumberColumnIsRejectedNotLost() {
    joins.file("l.csv", "k\n" + "1.0\n".repeat(100_000) + "oops\n");
    joins.file("r.csv", "k\n1\n");
    RunResult result = joins.run(INPUTS + match("="));
    assertThat(rows(result, "out0")).containsExactly("oops");
    assertThat(result.port(Port.OUT1).count()).isEqualTo(100_000);
    assertThat(result.notes()).singleElement().asString().contains("line 100002 of", "\"oops\"");
  }

  @Test
  void aTextFunctionOfAChoiceSeesTheDigitsAsWritten() {
    joins.file("l.csv", "ship,bill\n,75011\n13002,69001\n,1.50\n");
    joins.file("r.csv", "k\n75\n69\n13\n");
    String condition = "left(coalesce(in0.ship, in0.bill), 2) = in1.k";
    RunResult result =
        joins.run(
            INPUTS
                + "advanced: {joins: [{input: in1, type: inner, condition: '"
                + condition
                + "'}]}");
    assertThat(pairs(result)).isEqualTo("13002|69001|13&NULL|75011|75");
    assertThat(joins.query("select right(coalesce(ship, bill), 2) from l"))
        .containsExactly("11", "02", "50");
  }

  @Test
  void thousandsInASemicolonFileNeedAnotherCellOrTheOption() {
    joins.file("l.csv", "k;a\n12.000;x\n");
    joins.file("r.csv", "k\n12\n12000\n");
    assertThatThrownBy(() -> joins.run(INPUTS + match("=")))
        .hasMessageContaining("\"12.000\"")
        .satisfies(Remedies.offers(Setting.FILE_OPTION.to("decimal")));
    assertThat(pairs(joins.run(INPUTS.replace("l.csv", "l.csv, decimal: ','") + match("="))))
        .isEqualTo("12.000|x|12000");
  }

  @Test
  void wordsForNullAndBlanksMatchNothingAndLeaveAsTheyCame() {
    keys("oak &-999& ", "oak&-999& ");
    RunResult result =
        joins.run(
            INPUTS.replace("l.csv", "l.csv, null: [-999]")
                + "simple: {match: [{left: k, right: k, ignore: [blanks]}]}");
    assertThat(pairs(result)).isEqualTo("oak |oak");
    assertThat(rows(result, "out0")).containsExactly("-999", " ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void filesInAnyNotationMeetEachOtherAndATable(String engine) {
    joins.file("a.csv", "k;day\n1.234,50 €;31.01.2024\nNA;01.02.2024\n");
    joins.file("b.csv", "k,day\n\"€2,000.00\",2/13/2024\n");
    try (Session session = Session.open(engine, EngineOptions.DEFAULT, SessionOptions.DEFAULT)) {
      session.engine().execute("CREATE TABLE t (k DECIMAL(9,2), due DATE)");
      session
          .engine()
          .execute(
              "INSERT INTO t VALUES (1234.5, '2024-01-31'), (2000, '2024-02-13'), (2, '2024-02-13')");
      RunResult result =
          new Joins(session, folder)
              .run(
                  """
        inputs: [{union: [{file: a.csv}, {file: b.csv}]}, {table: t}]
        simple: {match: [{left: k, right: k}, {left: day, op: <=, right: due}], output: [in0.*]}""");
      assertThat(rows(result, "out1"))
          .containsExactly("1.234,50 €|31.01.2024", "€2,000.00|2/13/2024");
      assertThat(rows(result, "out0")).containsExactly("NA|01.02.2024");
    }
  }

  /** The rows that match are known from the values, before they are written down. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    en-US | ¤#,##0.00;(¤#,##0.00) | M/d/yyyy    | , | UTF-8
    de-DE | #,##0.00 ¤            | dd.MM.yyyy  | ; | windows-1252
    fr-FR | #,##0.00              | dd/MM/yyyy  | ; | UTF-16
    de-CH | #,##0.00;#,##0.00-    | yyyy/MM/dd  | , | UTF-8
    sv-SE | #,##0.0#              | yyyy-MM-dd  | ; | UTF-8
    en-GB | 0.00                  | d-MMM-yy    | , | UTF-8
    """)
  void aFileSavedInAnyLocaleGivesTheSamePorts(
      String tag, String amounts, String days, char delimiter, String encoding) throws IOException {
    Locale locale = Locale.forLanguageTag(tag);
    var amount = new DecimalFormat(amounts, DecimalFormatSymbols.getInstance(locale));
    DateTimeFormatter day = DateTimeFormatter.ofPattern(days, Locale.US);
    Random random = new Random(14);
    StringBuilder saved =
        new StringBuilder("Statement\r\n\r\nid" + delimiter + "k" + delimiter + "day\r\n");
    StringBuilder clean = new StringBuilder("k,day\n");
    List<String> matched = new ArrayList<>();
    for (int id = 0; id < 60; id++) {
      BigDecimal value = BigDecimal.valueOf(random.nextInt(400_000_000) - 100_000_000, 2);
      LocalDate date = LocalDate.of(2024, 1, 1).plusDays(random.nextInt(365));
      saved.append(
          "%d%c\"%s\"%2$c%s\r\n".formatted(id, delimiter, amount.format(value), day.format(date)));
      clean.append(
          (id % 3 == 0 ? value.negate() : value) + "," + date.plusDays(id % 5 == 0 ? 1 : 0) + "\n");
      if (id % 3 != 0 && id % 5 != 0) {
        matched.add(String.valueOf(id));
      }
    }
    Files.writeString(
        folder.resolve("l.csv"),
        saved + "Total" + delimiter + "#N/A" + delimiter + "\r\n",
        Charset.forName(encoding));
    joins.file("r.csv", clean.toString());
    RunResult result =
        joins.run(
            INPUTS.replace("l.csv", "l.csv, encoding: " + encoding)
                + "simple: {match: [{left: k, right: k}, {left: day, right: day}], output: [in0.id]}");
    assertThat(rows(result, "out1")).isEqualTo(matched);
  }

  @Test
  void saysWhenBlanksKeepIdsFromMatching() {
    keys("  10&   7", "10&7");
    RunResult result = joins.run(INPUTS + match("="));
    assertThat(pairs(result)).isEmpty();
    assertThat(result.notes()).singleElement().asString().contains("\"  10\"", "ignores blanks");
  }

  @Test
  void ignoringBlanksKeepsNumbersAsNumbers() {
    keys("5&6", " 5.0&6.00&x");
    String simple = "simple: {match: [{left: k, right: k, ignore: [case, blanks]}]}";
    assertThat(pairs(joins.run(INPUTS + simple))).isEqualTo("5| 5.0&6|6.00");
    RunOptions summary = Joins.ALL_ROWS.withPorts(List.of(Port.SUMMARY));
    assertThat(rows(joins.session().run(joins.spec(INPUTS + simple), summary), "summary"))
        .containsExactlyInAnyOrder("in0|2|2|0|0|1|2", "in1|3|2|1|0|1|2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          select k from l order by k;                                    1.0&1.00&9.5&10
          select k * 2 from l where k > 9 order by 1;                    19.00&20.00
          select k from l where k between 2 and 9.5;                     9.5
          select k from l where k in (10.0, 3);                          10
          select id from r where id in (10, 1);                          1&10.0
          select distinct k from l order by k;                           1.0&9.5&10
          select k from l union select 9.50 order by 1;                  1.0&9.5&10
          select k from l except select 1 order by 1;                    9.5&10
          select 10 as k intersect select k from l;                      10
          select count(distinct k), sum(k) from l;                       3|21.50
          select k, count(*) from l group by k order by k;               1.0|2&9.5|1&10|1
          select k || '!', length(k) from l where k = 10;                10!|2
          select coalesce(k, '') from l where k like '9%';               9.5
          select k from l where k in (select id from r) order by k, day; 1.0&1.00&10
          select k from l where k > all (select k from l where k < 10);  10
          select k from l where (k, 1) in (select k, 1 from l where day = '2024-01-01') order by day; 1.0&1.00
          select k from l where k = (select id from r where id = 10);    10
          select k from l where day > '2024-01-20' order by day;         9.5&10
          with t as (select k as id from l) select id from t join r using (id) where t.id > 5; 10
          select k from (select k from l union all select 2) u where k > 1 order by k; 2&9.5&10
          select count(*) over (partition by k) from l order by 1;       1&1&2&2
          with t as (select coalesce(k, 0) as c from l) select c || '!' from t order by c, 1; 1.0!&1.00!&9.5!&10!
          select length(lag(k) over (order by day)) from l order by day; NULL&3&4&3
          select length(nullif(k, 1)) from l order by day;               NULL&NULL&3&2
          select * from (select a.k, b.k from l a, l b where a.k = 10 and b.k = 9.5) t; 10|9.5
          select a from (select k, day from l) t(a) where a > 9 order by a; 9.5&10
          select k, grouping(k) from l where k < 2 group by rollup (k) order by 2; 1.0|0&NULL|1
          select try_cast(id as decimal(9,1)) from r where id <> 'x' order by 1; 1.0&10.0
          with recursive t(n) as (select 1 union select k from l, t where k = n + 9) select n from t order by n; 1&10
          """)
  void castsInsideConditionsAndCalculations(String sql, String expected) {
    joins.file("l.csv", "k,day\n10,2024-03-01\n1.0,2024-01-01\n9.5,2024-02-01\n1.00,2024-01-02\n");
    joins.file("r.csv", "id\n1\n10.0\nx\n");
    assertThat(String.join("&", joins.query(sql))).isEqualTo(expected);
  }

  @Test
  void arithmeticOnAMixedColumnNamesTheCell() {
    joins.file("l.csv", "k\n1\nTotal\n");
    assertThatThrownBy(() -> joins.query("select k * 2 from l")).hasMessageContaining("\"Total\"");
  }

  @Test
  void anAsofJoinBreaksTiesByValue() {
    joins.file("l.csv", "k\n10\n");
    joins.file("r.csv", "k,price\n9.0,10\n9,9.5\n8,1\n11,1\n");
    RunResult result =
        joins.run(
            INPUTS + "advanced: {joins: [{input: in1, type: asof, condition: in0.k >= in1.k}]}");
    assertThat(pairs(result)).isEqualTo("10|9|9.5");
    assertThat(rows(result, "out2")).containsExactlyInAnyOrder("9.0|10", "8|1", "11|1");
  }

  @Test
  void anAsofJoinPassesOverDatesThatAreMissing() {
    keys("10/15/2024&N/A", "9/30/2024&1/31/2024&N/A");
    RunResult result =
        joins.run(
            INPUTS + "advanced: {joins: [{input: in1, type: asof, condition: in0.k >= in1.k}]}");
    assertThat(pairs(result)).isEqualTo("10/15/2024|9/30/2024");
  }

  @Test
  void sqlThatTenonCannotReadIsRefusedWithItsCause() {
    keys("1", "1");
    assertThatThrownBy(
            () -> joins.query("select * from l asof join r on l.k >= r.k and (l.k = 1 or r.k = 2)"))
        .hasMessageContaining("as-of join");
    keys("1.50", "1");
    assertThatThrownBy(() -> joins.query("select columns(*) from l where k > 1"))
        .hasMessageContaining("name the columns");
    assertThat(joins.query("select * from (select * from l, range(1)) where k > 1"))
        .containsExactly("1.50|0");
  }

  @Test
  void aUnionComparesEachFilesCellsByValue() {
    joins.file("a.csv", "k,day\n1,31/01/2024\n");
    joins.file("b.csv", "k\n2.50\n");
    joins.file("r.csv", "k,day\n1.0,2024-01-31\n2.5,\n");
    RunResult result =
        joins.run(
            """
            inputs: [{union: [{file: a.csv}, {file: b.csv}]}, {file: r.csv}]
            simple: {match: [{left: k, right: k}, {left: day, op: <=>, right: day}]}""");
    assertThat(pairs(result)).isEqualTo("1|31/01/2024|1.0|2024-01-31&2.50|NULL|2.5|NULL");
  }

  @Test
  void joinsByPositionInTheFilesOwnOrder() {
    keys("c&a&b", "2&1");
    RunResult result = joins.run(INPUTS + "simple: {by: position}");
    assertThat(pairs(result)).isEqualTo("a|1&c|2");
    assertThat(rows(result, "out0")).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"duckdb", "h2", "sqlite"})
  void numbersMatchAsBigDecimalSaysOnEveryEngine(String engine) {
    Random random = new Random(7);
    List<String> left = new ArrayList<>();
    List<String> right = new ArrayList<>(List.of("n/a", "010", "1e1", "1.", "+1", "0x1"));
    for (int i = 0; i < 60; i++) {
      String whole = List.of("0", "1", "10", "100", "90071992547409931").get(random.nextInt(5));
      String fraction = List.of("", ".0", ".00", ".5", ".50", ".05").get(random.nextInt(6));
      (i % 2 == 0 ? left : right).add((random.nextBoolean() ? "-" : "") + whole + fraction);
    }
    List<String> expected = new ArrayList<>();
    for (String a : left) {
      for (String b : right.subList(6, right.size())) {
        if (new BigDecimal(a).compareTo(new BigDecimal(b)) == 0) {
          expected.add(a + "|" + b);
        }
      }
    }
    keys(String.join("&", left), String.join("&", right));
    try (Session session = Session.open(engine, EngineOptions.DEFAULT, SessionOptions.DEFAULT)) {
      RunResult result = new Joins(session, folder).run(INPUTS + match("="));
      assertThat(rows(result, "out1")).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }
  }
}
