package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings a plan down to what Calcite can run, by writing it in the dialect of {@code calcite.yaml}
 * and reading that. So every rewrite and translation that serves a warehouse serves Calcite too.
 */
public final class CalciteDialect {
  public static final DialectModel MODEL = load();

  private CalciteDialect() {}

  private static DialectModel load() {
    String file = "calcite.yaml";
    try (InputStream in = CalciteDialect.class.getResourceAsStream(file)) {
      return DialectModel.parse(SourceText.read(file, Objects.requireNonNull(in)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads SQL of this dialect. Errors have no place, since no user wrote the text. */
  public static Query read(String sql, Catalog catalog) {
    try {
      Plan plan = SqlBinder.bind(new Fragment(sql, Span.NONE), MODEL, catalog, null);
      return new CallFormulas().query(plan.query());
    } catch (TenonException e) {
      throw new TenonException(e.code(), "calcite: " + e.diagnostics().get(0).message(), e);
    }
  }

  /** The plan's query over those tables, or with none over the columns that the plan knows. */
  static Query lower(Plan plan, TargetOptions options, @Nullable SchemaTables tables) {
    Map<List<Name>, Map<Name, Column>> read = new LinkedHashMap<>();
    Query overTables =
        new Rewriter() {
          @Override
          protected From source(From.Source source) {
            List<Name> path = pathOf(source.relation());
            if (path == null) {
              return super.source(source);
            }
            Range range = source.range();
            Map<Name, Column> columns = read.computeIfAbsent(path, key -> new LinkedHashMap<>());
            (tables == null ? stored(range) : tables.columns(path, range.at()).known())
                .forEach(column -> columns.putIfAbsent(column.name(), column));
            return new From.Source(range, new Relation.TableRef(path));
          }
        }.query(plan.query());
    Catalog.Builder catalog = Catalog.builder();
    read.forEach(
        (path, columns) ->
            catalog.table(new Table(path, Columns.of(List.copyOf(columns.values())))));
    return read(
        Sql.write(plan.withoutPreamble().withQuery(overTables), MODEL, options), catalog.build());
  }

  private static List<Column> stored(Range range) {
    if (range.columns().isOpen()) {
      throw Stars.needsColumns(range, "running on Calcite", range.at());
    }
    return Stream.concat(
            range.columns().known().stream()
                .map(
                    column ->
                        column.form() == null
                            ? column
                            : new Column(column.name(), SqlType.VARCHAR)),
            range.hidden().stream().map(name -> new Column(name, SqlType.BIGINT)))
        .toList();
  }

  /** Whether some of its rows are not written out in it. */
  static boolean needsTables(Plan plan) {
    return plan.query() instanceof Verbatim
        || Walks.sources(plan.query()).stream()
            .anyMatch(
                source -> pathOf(source.relation()) != null || source.range().columns().isOpen());
  }

  private static @Nullable List<Name> pathOf(Relation relation) {
    return relation instanceof Relation.TableRef table
        ? table.path()
        : relation instanceof Relation.DbtRef model ? model.path() : null;
  }
}
