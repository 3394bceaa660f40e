package dev.tenon.jooq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.engine.Engines;
import dev.tenon.engine.TestEngines;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.conf.MappedSchema;
import org.jooq.conf.RenderMapping;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jooq.impl.SchemaImpl;
import org.jooq.impl.TableImpl;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JooqTest {
  /** As jOOQ's generator writes a table. */
  private static final class Orders extends TableImpl<Record> {
    final TableField<Record, Integer> id = createField(DSL.name("ID"), SQLDataType.INTEGER);
    final TableField<Record, Long> customer =
        createField(DSL.name("customer id"), SQLDataType.BIGINT);
    final TableField<Record, BigDecimal> total =
        createField(DSL.name("total"), SQLDataType.DECIMAL(10, 2));
    final TableField<Record, LocalDate> placed =
        createField(DSL.name("PLACED"), SQLDataType.LOCALDATE);

    Orders(@Nullable String schema) {
      super(DSL.name("orders"), schema == null ? null : new SchemaImpl(schema));
    }
  }

  private static final class People extends TableImpl<Record> {
    final TableField<Record, Long> id = createField(DSL.name("id"), SQLDataType.BIGINT);
    final TableField<Record, String> name = createField(DSL.name("NAME"), SQLDataType.VARCHAR(20));

    People() {
      super(DSL.name("PEOPLE"));
    }
  }

  private static final Orders ORDERS = new Orders(null);
  private static final People PEOPLE = new People();
  private static final LocalDate DAY = LocalDate.of(2024, 2, 29);
  private static final String ODD = "it's {0} ? \\ :x";

  @ParameterizedTest
  @ValueSource(strings = {"h2", "sqlite", "duckdb", "postgres", "mariadb"})
  void aTableAndASelectAreJoinedAndThePortsAreTyped(String engine) throws SQLException {
    String url =
        Engines.EMBEDDED.contains(engine)
            ? "jdbc:" + engine + (engine.equals("h2") ? ":mem:" : ":")
            : TestEngines.address(engine);
    try (Connection connection = DriverManager.getConnection(url)) {
      DSLContext dsl = DSL.using(connection, SQLDialect.valueOf(engine.toUpperCase(Locale.ROOT)));
      for (Table<?> table : List.of(ORDERS, PEOPLE)) {
        dsl.execute(
            dsl.createTable(table)
                .columns(table.fields())
                .getSQL()
                .replace("create", "create temporary"));
      }
      dsl.insertInto(ORDERS)
          .values(1, 7, new BigDecimal("1.25"), DAY)
          .values(2, 8, null, DAY)
          .execute();
      dsl.insertInto(PEOPLE).values(7, ODD).values(8, "other").execute();

      Jooq jooq = Jooq.using(dsl);
      Input people =
          jooq.input(
              dsl.select(PEOPLE.id, PEOPLE.name, DSL.abs(PEOPLE.id))
                  .from(PEOPLE)
                  .where(PEOPLE.name.eq(ODD)));
      JoinPlan plan =
          Tenon.create(jooq.catalog(List.of(PEOPLE)))
              .plan(
                  JoinSpec.builder()
                      .input(jooq.input(ORDERS))
                      .input(people)
                      .match("customer id", "id")
                      .build());

      assertThat(jooq.query(plan, Port.OUT1).fetchSingle().intoList())
          .containsExactly(1, 7L, new BigDecimal("1.25"), DAY, 7L, ODD, 7L);
      assertThat(jooq.query(plan, Port.OUT0).coerce(ORDERS).fetch(ORDERS.customer))
          .containsExactly(8L);
      Table<Record> joined = jooq.table(plan, Port.OUT1, "j");
      assertThat(
              dsl.select(joined.field("PLACED"))
                  .from(joined)
                  .where(joined.field("ID", Integer.class).eq(1))
                  .fetchSingle()
                  .value1())
          .isEqualTo(DAY);
    }
  }

  @Test
  void theContextsMappingAndTheDatabasesCaseApply() {
    Settings mapped =
        new Settings()
            .withRenderMapping(
                new RenderMapping()
                    .withSchemata(new MappedSchema().withInput("dev").withOutput("live")));
    Jooq jooq = Jooq.using(DSL.using(SQLDialect.POSTGRES, mapped));
    Input orders = jooq.input(new Orders("dev"));
    assertThat(orders.source().tableName()).isEqualTo("live.orders");
    assertThat(orders.columns())
        .extracting(column -> column.name() + " " + column.type())
        .containsExactly(
            "\"ID\" INTEGER", "customer id BIGINT", "total DECIMAL(10,2)", "\"PLACED\" DATE");
    assertThatThrownBy(
            () ->
                jooq.catalog(
                    List.of(DSL.selectFrom(PEOPLE).where(PEOPLE.id.eq(1L)).asTable("some"))))
        .hasMessageContaining("some is not a stored table");
  }

  @Test
  void typesAreThoseThatTheDatabaseHolds() {
    assertThat(
            Stream.of(
                    SQLDataType.INTEGERUNSIGNED,
                    SQLDataType.CHAR(3),
                    SQLDataType.INSTANT,
                    SQLDataType.LOCALDATETIME,
                    SQLDataType.TIME,
                    SQLDataType.UUID,
                    SQLDataType.JSONB,
                    SQLDataType.BLOB,
                    SQLDataType.INTEGER.getArrayDataType(),
                    SQLDataType.OTHER,
                    SQLDataType.INTEGER.asConvertedDataType(
                        String.class, String::valueOf, Integer::valueOf))
                .map(type -> JooqTypes.fromJooq(type).toString()))
        .containsExactly(
            "BIGINT",
            "CHAR(3)",
            "TIMESTAMPTZ",
            "TIMESTAMP",
            "TIME",
            "UUID",
            "JSON",
            "BINARY",
            "ARRAY<INTEGER>",
            "UNKNOWN",
            "INTEGER");
  }
}
