package dev.tenon.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedies;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.verify.Difference;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnginesTest {
  private static final Name TABLE = Name.plain("scratch_rows");
  private static final Columns ONE_NUMBER = columns("INTEGER");

  @TempDir Path folder;

  private static Columns columns(String... types) {
    List<Column> columns = new ArrayList<>();
    for (String type : types) {
      columns.add(Column.of("c" + columns.size(), TypeNames.parseLenient(type)));
    }
    return Columns.of(columns);
  }

  private static void load(Engine engine, Name name, Columns columns, @Nullable Object... row) {
    engine.createTemporaryTable(name, columns, List.of(Arrays.asList(row)).iterator());
  }

  private static String uniqueName() {
    return "tenon_test_" + UUID.randomUUID().toString().substring(0, 8);
  }

  private String shared(String engine) {
    return switch (engine) {
      case "h2" -> "jdbc:h2:" + folder.resolve("db");
      case "sqlite" -> "jdbc:sqlite:" + folder.resolve("db") + "?journal_mode=WAL";
      default -> TestEngines.address(engine);
    };
  }

  private List<String> scratchSchemas(String engine) {
    return Engines.catalog(shared(engine)).tables().stream()
        .map(table -> table.path().get(0).key())
        .filter(name -> name.matches("tenon_[0-9a-f]{12}"))
        .toList();
  }

  static Stream<String> databases() {
    return Stream.concat(Stream.of("h2", "sqlite"), TestEngines.servers().stream());
  }

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void valuesComeBackAsTheyWentIn(String name) {
    Columns columns =
        columns(
            "BOOLEAN",
            "BIGINT",
            "DECIMAL(12,2)",
            "DOUBLE",
            "REAL",
            "VARCHAR",
            "CHAR(3)",
            "DATE",
            "TIMESTAMP",
            "TIMESTAMPTZ",
            "BINARY");
    List<@Nullable Object> values =
        List.of(
            true,
            Long.MAX_VALUE,
            new BigDecimal("1234567890.10"),
            0.1,
            0.1,
            "東京 😀 '); DROP TABLE x; -- \\ ? {d} ${java.home} ",
            "a",
            LocalDate.of(1500, 2, 28),
            LocalDateTime.parse("2024-03-31T02:30:00.123456"),
            OffsetDateTime.parse("2024-02-29T10:00:00+09:00"),
            new byte[] {0, -1});
    Rows rows =
        new Rows(columns.known(), List.of(values, Collections.nCopies(values.size(), null)));
    try (Engine engine = TestEngines.open(name)) {
      engine.createTemporaryTable(TABLE, columns, rows.rows().iterator());
      Difference difference = Difference.between(rows, engine.query("SELECT * FROM scratch_rows"));
      assertThat(difference.isEmpty()).as("%s", difference).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.tenon.engine.TestEngines#available")
  void aTemporaryTableCanBeReplacedCopiedAndDropped(String name) {
    try (Engine engine = TestEngines.open(name)) {
      load(engine, TABLE, ONE_NUMBER, 1L);
      load(engine, TABLE, ONE_NUMBER, 2L);
      engine.createTemporaryTable(
          Name.plain("twice"),
          "WITH w AS (SELECT c0 FROM scratch_rows) SELECT a.c0 + b.c0 AS n FROM w a, scratch_rows b");
      assertThat(engine.query("SELECT n FROM twice").rows()).containsExactly(List.of(4L));
      assertThat(engine.count("SELECT n FROM twice")).isOne();
      engine.dropTable(List.of(TABLE));
      assertThat(engine.describe(List.of(TABLE))).isNull();
      assertThat(engine.describe(List.of(Name.plain("twice"))).known()).hasSize(1);
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void anIndexChangesNoTextKey(String name) {
    Columns columns = columns("VARCHAR", "VARCHAR", "VARCHAR", "VARCHAR", "VARCHAR");
    @Nullable Object[] row = {"a  ", "😀".repeat(512), "x".repeat(513), "", null};
    try (Engine engine = TestEngines.open(name)) {
      load(engine, TABLE, columns, row);
      columns.known().forEach(column -> engine.index(TABLE, column.name()));
      assertThat(engine.query("SELECT * FROM scratch_rows").rows())
          .containsExactly(Arrays.asList(row));
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void scratchTablesLeaveNothingBehindAndSpareATableOfTheSameName(String name) {
    Name mine = Name.plain(uniqueName());
    try (Engine owner = Engines.open(shared(name))) {
      List<String> before = scratchSchemas(name);
      owner.createTable(List.of(mine), "SELECT 7 AS c0");
      try {
        try (Engine visitor = Engines.open(shared(name))) {
          load(visitor, Name.plain(mine + "_own"), ONE_NUMBER, 1L);
          try {
            load(visitor, mine, ONE_NUMBER, 1L);
            visitor.dropTable(List.of(mine));
          } catch (TenonException e) {
            assertThat(name).as("only H2 refuses the name").isEqualTo("h2");
          }
        }
        assertThat(owner.query("SELECT c0 FROM " + mine).rows()).containsExactly(List.of(7L));
        assertThat(owner.describe(List.of(Name.plain(mine + "_own")))).isNull();
        assertThat(scratchSchemas(name)).isSubsetOf(before);
      } finally {
        owner.dropTable(List.of(mine));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"h2", "sqlite", "postgres", "mariadb"})
  void aSnapshotDoesNotSeeLaterRows(String name) {
    String table = uniqueName();
    try (Engine writer = Engines.open(shared(name));
        Engine reader = Engines.open(shared(name))) {
      writer.createTable(List.of(Name.plain(table)), "SELECT 1 AS n");
      try {
        long seen =
            reader.inSnapshot(
                () -> {
                  reader.count("SELECT n FROM " + table);
                  writer.execute("INSERT INTO " + table + " VALUES (2)");
                  assertThat(reader.describe(List.of(Name.plain("no_such_table")))).isNull();
                  reader.createTemporaryTable(TABLE, "SELECT n FROM " + table);
                  return reader.count(
                      "SELECT n FROM " + table + " UNION ALL SELECT n FROM scratch_rows");
                });
        assertThat(seen).isEqualTo(2);
        assertThat(reader.count("SELECT n FROM " + table)).isEqualTo(2);
      } finally {
        writer.dropTable(List.of(Name.plain(table)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("databases")
  void theCatalogHasEachColumnsType(String name) {
    String table = uniqueName();
    try (Engine engine = Engines.open(shared(name))) {
      engine.execute(
          "CREATE TABLE "
              + table
              + " (id BIGINT, price DECIMAL(12,2), label VARCHAR(20), due DATE)");
      try {
        Catalog catalog = Engines.catalog(shared(name));
        Table found = catalog.find(List.of(Name.plain(table)));
        assertThat(found.columns().known())
            .map(column -> column.name().written().toLowerCase(Locale.ROOT) + " " + column.type())
            .isEqualTo(
                name.equals("sqlite")
                    ? List.of("id BIGINT", "price DECIMAL", "label VARCHAR", "due DATE")
                    : List.of("id BIGINT", "price DECIMAL(12,2)", "label VARCHAR(20)", "due DATE"));
      } finally {
        engine.dropTable(List.of(Name.plain(table)));
      }
    }
  }

  @Test
  void sqliteRefusesADecimalThatItWouldRound() {
    try (Engine engine = Engines.open("sqlite")) {
      assertThatThrownBy(
              () ->
                  load(
                      engine,
                      TABLE,
                      columns("DECIMAL(38,2)"),
                      new BigDecimal("1234567890123456789.01")))
          .hasMessageContaining("sqlite cannot hold 1234567890123456789.01 in column c0");
    }
  }

  @Test
  void aMisspeltEngineOrAMissingDriverIsExplained() {
    assertThatThrownBy(() -> Engines.open("duckbd")).hasMessageContaining("did you mean duckdb?");
    assertThatThrownBy(() -> Engines.open("jdbc:nodriver:db"))
        .satisfies(Remedies.offers(Setting.DRIVER.any()));
    EngineOptions options = EngineOptions.DEFAULT.withDrivers(List.of(folder.resolve("x.jar")));
    assertThatThrownBy(() -> Engines.open("jdbc:nodriver:db", options))
        .isInstanceOfSatisfying(
            TenonException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.FILE_ACCESS));
  }

  @Test
  void aDuckDbQueryThatFailsOnAValueSaysWhich() {
    try (Engine engine = Engines.open("duckdb")) {
      assertThatThrownBy(() -> engine.query("SELECT CAST('A' || i AS INTEGER) FROM range(1) t(i)"))
          .hasMessageContaining("Could not convert string 'A0'");
      assertThat(engine.count("FROM range(3)")).isEqualTo(3);
    }
  }
}
