package dev.tenon.jooq;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.modes.Modes;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.specbind.InputBinder;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Input;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.ResultQuery;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.impl.DSL;

/**
 * Tenon for a program that uses jOOQ. Tables and selects are read as the context renders them, so
 * its schema mapping and its quoting apply. Immutable, and as safe to share as the context.
 */
public final class Jooq {
  private final DSLContext dsl;
  private final Dialect dialect;

  private Jooq(DSLContext dsl, Dialect dialect) {
    this.dsl = dsl;
    this.dialect = dialect;
  }

  /** For the dialect that has the name of the context's family. */
  public static Jooq using(DSLContext dsl) {
    return using(dsl, Dialect.of(dsl.family().name()));
  }

  /** For a database that jOOQ has no dialect for, or calls by another name. */
  public static Jooq using(DSLContext dsl, Dialect dialect) {
    return new Jooq(dsl, dialect);
  }

  /** A catalog of generated tables, or of those that {@code dsl.meta()} finds. */
  public Catalog catalog(Collection<? extends Table<?>> tables) {
    Catalog.Builder catalog = Catalog.builder();
    for (Table<?> table : tables) {
      if (!(rowsOf(table).source() instanceof Source.Table stored)) {
        throw new TenonException(
            ErrorCode.INVALID_ARGUMENT,
            table.getName()
                + " is not a stored table; make it an input, and leave it out of the catalog");
      }
      catalog.table(new dev.tenon.catalog.Table(InputBinder.path(stored), columns(table)));
    }
    return catalog.build();
  }

  /** The table as an input, with its columns. {@link Input#as} gives it an alias. */
  public Input input(Table<?> table) {
    return Modes.withColumns(rowsOf(table), columns(table));
  }

  /** The select as an input, with its columns. Its bind values become constants. */
  public Input input(Select<?> select) {
    List<Field<?>> fields = select.getSelect();
    // A database names a calculated column in its own way, unless it has an alias.
    List<Field<?>> named =
        fields.stream()
            .<Field<?>>map(
                field -> field instanceof TableField ? field : field.as(field.getUnqualifiedName()))
            .toList();
    String sql = dsl.renderInlined(fields.isEmpty() ? select : select.$select(named));
    return Modes.withColumns(Input.query(sql, dialect.name()), columns(fields));
  }

  /** The port's SQL as a query of the context, whose fields have the columns' names and types. */
  public ResultQuery<Record> query(JoinPlan plan, Port port) {
    ResultQuery<Record> query = dsl.resultQuery(DSL.raw(plan.sql(dialect, port)));
    Columns columns = plan.columns(port);
    return columns.isOpen()
        ? query
        : query.coerce(
            columns.known().stream()
                .map(column -> DSL.field(DSL.name(column.name().text()), typeOf(column)))
                .toList());
  }

  /** The port as a derived table with typed fields, for a larger jOOQ query to read. */
  public Table<Record> table(JoinPlan plan, Port port, String alias) {
    Columns columns = plan.columns(port);
    if (columns.isOpen()) {
      throw new TenonException(
          ErrorCode.NEEDS_SCHEMA, "a jOOQ table needs every column of " + port + "; give a schema");
    }
    List<Field<?>> fields = new ArrayList<>();
    for (Column column : columns.known()) {
      if (column.name().equals(SelectItem.Item.UNNAMED)
          || columns.findAll(column.name()).size() > 1) {
        throw new TenonException(
            ErrorCode.DUPLICATE_NAME,
            "column "
                + (fields.size() + 1)
                + " of "
                + port
                + " has no name of its own; give it an alias");
      }
      fields.add(
          DSL.field(DSL.raw(dialect.identifier(column.name())), typeOf(column))
              .as(column.name().text()));
    }
    return dsl.select(fields)
        .from(DSL.table(DSL.raw("(" + plan.sql(dialect, port) + "\n)")).as(alias))
        .asTable(alias);
  }

  /** A file's column holds its text. */
  private static DataType<?> typeOf(Column column) {
    return JooqTypes.toJooq(column.form() == null ? column.type() : SqlType.VARCHAR);
  }

  private Input rowsOf(Table<?> table) {
    return read(dsl.select(DSL.asterisk()).from(table)).asInput(Port.OUT);
  }

  private Columns columns(Table<?> table) {
    return columns(List.of(table.fields()));
  }

  /** The dialect's reader tells which of the quoted names are exact. */
  private Columns columns(List<Field<?>> fields) {
    if (fields.isEmpty()) {
      return Columns.UNKNOWN;
    }
    List<Field<?>> names =
        fields.stream().<Field<?>>map(field -> DSL.field(field.getUnqualifiedName())).toList();
    List<Column> read = read(dsl.select(names).from(DSL.name("t"))).columns(Port.OUT).known();
    return Columns.of(
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    new Column(read.get(i).name(), JooqTypes.fromJooq(fields.get(i).getDataType())))
            .toList());
  }

  private JoinPlan read(Select<?> select) {
    return Tenon.create().parse(dsl.renderInlined(select), dialect);
  }
}
