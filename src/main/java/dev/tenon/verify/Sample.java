package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.reference.Evaluator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows for tables, held in memory.
 *
 * @param tables by their names, with dots between the parts; case is ignored
 */
public record Sample(Map<String, Rows> tables) {
  /** No rows, so that all are generated. */
  public static final Sample NONE = new Sample(Map.of());

  /**
   * A table that a join reads.
   *
   * @param label what the user calls it
   * @param rowNumber the column, last among them, that numbers a file's rows; null if it has none
   */
  record Needed(List<Name> path, String label, List<Column> columns, @Nullable Name rowNumber) {}

  public Sample {
    Map<String, Rows> byKey = new LinkedHashMap<>();
    tables.forEach((name, rows) -> byKey.put(name.toLowerCase(Locale.ROOT), rows));
    tables = Collections.unmodifiableMap(byKey);
  }

  /** The rows of those of the join's tables that the engine has, such as a session's files. */
  public static Sample read(JoinPlan plan, Engine engine) {
    Map<String, Rows> tables = new LinkedHashMap<>();
    long total = 0;
    for (Map.Entry<String, Needed> entry : needed(plan).entrySet()) {
      Needed table = entry.getValue();
      if (engine.describe(table.path()) != null) {
        String query =
            "SELECT %s FROM %s"
                .formatted(
                    list(table.columns().stream().map(Column::name).toList(), ", ", engine),
                    list(table.path(), ".", engine));
        total += engine.count(query);
        if (total > Evaluator.MOST_ROWS) {
          throw new TenonException(
                  ErrorCode.LIMIT_EXCEEDED,
                  "verify holds its inputs in memory and takes %,d rows at most; give it a sample"
                      .formatted(Evaluator.MOST_ROWS))
              .fixedBy(Setting.INPUT.any());
        }
        tables.put(entry.getKey(), new Rows(table.columns(), engine.query(query).rows()));
      }
    }
    return new Sample(tables);
  }

  private static String list(List<Name> names, String between, Engine engine) {
    return names.stream()
        .map(name -> Sql.name(name, engine.dialect()))
        .collect(Collectors.joining(between));
  }

  /** The tables that the join reads, or an error if the columns of one are not known. */
  static Map<String, Needed> needed(JoinPlan plan) {
    Map<String, Needed> tables = new LinkedHashMap<>();
    for (From.Source source : Walks.sources(CompiledJoin.of(plan).portPlan(Port.OUT).query())) {
      List<Name> path = pathOf(source.relation());
      if (path == null) {
        continue;
      }
      Columns columns = source.range().columns();
      if (columns.isOpen() || columns.known().stream().anyMatch(it -> it.type().isUnknown())) {
        throw Stars.needsColumns(source.range(), "verify", Span.NONE);
      }
      List<Column> all = new ArrayList<>(columns.known());
      all.addAll(TextForm.plainColumns(columns.known()));
      List<Name> hidden = source.range().hidden();
      hidden.forEach(name -> all.add(new Column(name, SqlType.BIGINT)));
      tables.merge(
          keyOf(path),
          new Needed(path, source.range().table(), all, hidden.isEmpty() ? null : hidden.get(0)),
          Sample::withAllColumns);
    }
    return tables;
  }

  /** Two inputs may each list only some columns of one table. */
  private static Needed withAllColumns(Needed one, Needed other) {
    List<Column> all = new ArrayList<>(one.columns());
    Columns known = Columns.of(one.columns());
    other.columns().stream().filter(it -> known.find(it.name()) == null).forEach(all::add);
    return new Needed(
        one.path(),
        one.label(),
        all,
        one.rowNumber() == null ? other.rowNumber() : one.rowNumber());
  }

  /** The name of a stored table or a dbt model; null for anything else. */
  static @Nullable List<Name> pathOf(Relation relation) {
    if (relation instanceof Relation.TableRef table) {
      return table.path();
    }
    return relation instanceof Relation.DbtRef model ? model.path() : null;
  }

  static String keyOf(List<Name> path) {
    return Catalog.dotted(path).toLowerCase(Locale.ROOT);
  }

  /** The table's rows. A name with no schema stands for that table in any schema. */
  Rows rowsOf(Relation relation) {
    List<Name> path = Objects.requireNonNull(pathOf(relation));
    for (int from = 0; from < path.size(); from++) {
      Rows rows = tables.get(keyOf(path.subList(from, path.size())));
      if (rows != null) {
        return rows;
      }
    }
    throw new TenonException(
        ErrorCode.UNKNOWN_TABLE, "no rows for " + Catalog.dotted(path) + "; add it under tables");
  }

  /** A text file's column of records or shapes; null if none. */
  @Nullable Column columnOnlyDuckDbReads() {
    for (Rows table : tables.values()) {
      for (Column column : table.columns()) {

        boolean structured = !column.type().fields().isEmpty() || column.type().isSpatial();
        if (column.form() != null && structured) {
          return column;
        }
      }
    }
    return null;
  }

  /** The number of rows in all tables. */
  public long size() {
    return tables.values().stream().mapToLong(table -> table.rows().size()).sum();
  }

  /** The join's tables, under the names that the user knows. */
  Sample labelled(Map<String, Needed> needed) {
    Map<String, Rows> labelled = new LinkedHashMap<>();
    needed.forEach(
        (key, table) -> {
          String label = labelled.containsKey(table.label()) ? key : table.label();
          labelled.put(label, Objects.requireNonNull(tables.get(key)));
        });
    return new Sample(labelled);
  }

  Sample with(String table, Rows rows) {
    Map<String, Rows> changed = new LinkedHashMap<>(tables);
    changed.put(table, rows);
    return new Sample(changed);
  }
}
