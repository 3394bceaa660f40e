package dev.tenon.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.compiler.schema.TypeNames;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
  private static List<String> shown(Catalog catalog) {
    return catalog.tables().stream().map(CatalogTest::shown).toList();
  }

  private static String shown(Table table) {
    return table.columns().known().stream()
        .map(column -> column.name().written() + " " + column.type())
        .collect(
            Collectors.joining(
                ", ", Catalog.dotted(table.path()) + ": ", table.columns().isOpen() ? " ..." : ""));
  }

  private static String found(Catalog catalog, String name) {
    Table table = catalog.find(Arrays.stream(name.split("\\.", -1)).map(Name::plain).toList());
    return table == null ? "none" : Catalog.dotted(table.path());
  }

  @Test
  void findsTheFullestMatchInAnyCase() {
    Catalog catalog =
        Catalog.builder()
            .table("quota")
            .table("Quota")
            .table("db.finance.quota")
            .table("a.t")
            .table("b.t")
            .build();
    assertThat(found(catalog, "Quota")).isEqualTo("Quota");
    assertThat(found(catalog, "FINANCE.quota")).isEqualTo("db.finance.quota");
    assertThat(found(catalog, "db.a.t")).isEqualTo("a.t");
    assertThat(found(catalog, "c.t")).isEqualTo("none");
    assertThatThrownBy(() -> found(catalog, "t")).hasMessageContaining("could be a.t or b.t");
  }

  @Test
  void readsAPostgresDump() {
    String dump =
        """
        \\restrict abc
        SET standard_conforming_strings = on;
        CREATE FUNCTION f() RETURNS void AS $$ CREATE TABLE inside (it's) $$ LANGUAGE sql;
        CREATE UNLOGGED TABLE public."order" (
          id bigint NOT NULL, -- the key
          "Due Date" timestamp(3) with time zone DEFAULT now(),
          key character varying(20) COLLATE "C" DEFAULT '\\'::text,
          tags text[], "Total" numeric(12,2) CHECK ("Total" > 0), mood public.mood,
          CONSTRAINT pk PRIMARY KEY (id), UNIQUE (key), EXCLUDE USING gist (id WITH =)
        );
        COPY public."order" (id) FROM stdin;
        it's (not SQL
        \\.
        ALTER TABLE ONLY public."order" ADD CONSTRAINT u UNIQUE (id);
        ALTER TABLE public."order" ALTER COLUMN id SET DEFAULT 1;
        ALTER TABLE public."order" OWNER TO someone;
        CREATE TABLE child (extra int) INHERITS ("order");
        CREATE VIEW public.orders AS SELECT id FROM "order";
        """;
    assertThat(shown(Catalog.fromDdl(dump)))
        .containsExactly(
            "public.order: id BIGINT, \"Due Date\" TIMESTAMPTZ(3), key VARCHAR(20), tags ARRAY<VARCHAR>,"
                + " \"Total\" DECIMAL(12,2), mood public.mood",
            "child: extra INTEGER ...",
            "public.orders:  ...");
  }

  @Test
  void readsOtherDialectsScripts() {
    String script =
        """
        /*!40101 SET NAMES utf8 */;
        DROP TABLE IF EXISTS `m`;
        CREATE TABLE `m` (`id` int(10) unsigned AUTO_INCREMENT, `s` varchar(5) CHARACTER SET utf8 COMMENT 'it\\'s',
          PRIMARY KEY (`id`), KEY `by_s` (`s`)) ENGINE=InnoDB;
        CREATE TABLE [dbo].[s] ([id] [int] IDENTITY(1,1), [n] [nvarchar](max) NULL)
        GO
        CREATE OR REPLACE TABLE `p.d.b` (r STRUCT<a INT64, b ARRAY<STRING>> OPTIONS (description = 'x'), g GEOGRAPHY);
        CREATE EXTERNAL TABLE h (a string) PARTITIONED BY (day date);
        CREATE TABLE lite (a, b INTEGER PRIMARY KEY) WITHOUT ROWID
        """;
    assertThat(shown(Catalog.fromDdl(script)))
        .containsExactly(
            "m: id BIGINT, s VARCHAR(5)",
            "dbo.s: id INTEGER, n VARCHAR",
            "p.d.b: r STRUCT<\"a\" BIGINT, \"b\" ARRAY<VARCHAR>>, g GEOGRAPHY",
            "h: a VARCHAR, day DATE",
            "lite: a UNKNOWN, b INTEGER");
  }

  @Test
  void appliesMigrationsInOrder() {
    String script =
        """
        CREATE TABLE t (a INT, b INT, c INT); CREATE TABLE gone (a INT); DROP TABLE gone;
        CREATE TABLE IF NOT EXISTS t (z INT);
        ALTER TABLE t ADD COLUMN d DATE, DROP COLUMN a;
        ALTER TABLE t RENAME COLUMN b TO e;
        ALTER TABLE t ALTER COLUMN c TYPE TEXT USING c::text;
        ALTER TABLE t RENAME TO u;
        """;
    assertThat(shown(Catalog.fromDdl(script))).containsExactly("u: e INTEGER, c VARCHAR, d DATE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CREATE TABLE t (a INT | expected )
          CREATE TABLE t (a INT b INT) | put a comma after it
          CREATE TABLE t (a INT, A TEXT) | two columns called A
          CREATE TABLE (a INT) | expected a name
          id,name | has no table
          """)
  void refusesAFaultyScript(String script, String message) {
    assertThatThrownBy(() -> Catalog.fromDdl(script)).hasMessageContaining(message);
  }

  @Test
  void readsDbtProperties() {
    String yaml =
        """
        version: 2
        models:
          - name: documented
            columns:
              - {name: id, data_type: int, tests: [unique]}
              - {name: note, description: "{{ doc('note') }}"}
        seeds:
          - name: bare
        sources:
          - name: clinic
            tables:
              - name: pets
                columns:
                  - {name: Vet Name, data_type: string}
                  - {name: fee, dataType: {type: Decimal, precision: 9, scale: 2}}
                  - {name: shots, dataType: {type: Array, elementType: {type: Date}}}
        """;
    assertThat(shown(Catalog.fromDbtYaml(new SourceText("schema.yml", yaml))))
        .containsExactly(
            "documented: id INTEGER, note UNKNOWN ...",
            "bare:  ...",
            "clinic.pets: Vet Name VARCHAR, fee DECIMAL(9,2), shots ARRAY<DATE>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          number(38, 0) | DECIMAL(38,0)
          decimal(9) | DECIMAL(9,0)
          Double Precision | DOUBLE
          bigint unsigned | DECIMAL(20,0)
          varchar2(10 char) | VARCHAR(10)
          timestamp(6) without time zone | TIMESTAMP(6)
          geometry(Point, 4326) | GEOMETRY
          int[][] | ARRAY<ARRAY<INTEGER>>
          struct<a:int,`b c`:array<string>> | STRUCT<"a" INTEGER, "b c" ARRAY<VARCHAR>>
          Nullable(Float32) | REAL
          """)
  void readsATypeAndItsOwnSpellingOfIt(String written, String type) {
    assertThat(TypeNames.parse(written, Span.NONE)).hasToString(type);
    assertThat(TypeNames.parse(type, Span.NONE)).hasToString(type);
  }

  @Test
  void keepsAnUnknownTypeOnlyIfItIsSafeToWrite() {
    assertThatThrownBy(() -> TypeNames.parse("VARCHR(9)", Span.NONE))
        .hasMessageContaining("did you mean VARCHAR?");
    assertThat(TypeNames.parseLenient("map<string, int>"))
        .isEqualTo(SqlType.other("map<string, int>"));
    assertThat(TypeNames.parseLenient("int); DROP TABLE t; --")).isEqualTo(SqlType.UNKNOWN);
    assertThat(TypeNames.parseLenient("int), (x")).isEqualTo(SqlType.UNKNOWN);
  }
}
