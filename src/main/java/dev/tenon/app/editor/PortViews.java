package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.doctor.ResultSize;
import dev.tenon.engine.Engine;
import dev.tenon.engine.ValueText;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows that each browser tab is looking at: one port, searched and sorted. An engine may give a
 * join's rows in another order each time, so they are held in a table while the tab pages through.
 */
final class PortViews {
  private static final int PAGE_ROWS = 100;
  private static final int MOST_ROWS = 100_000;
  private static final int MOST_ORDERED = 10_000_000;
  private static final int LONGEST_CELL = 200;

  private final Engine engine;
  private final Map<@Nullable String, View> byTab = new HashMap<>();
  private int tables;

  /**
   * Some rows of a view, as text.
   *
   * @param first the place of the first of them, from 0
   * @param held how many rows can be paged through
   * @param more whether the view has rows beyond those
   */
  record Page(
      List<Heading> columns,
      List<List<@Nullable String>> rows,
      int first,
      int size,
      long held,
      boolean more) {}

  record Heading(String name, String type, boolean isNumber) {
    static Heading of(Column column) {
      return new Heading(
          column.name().text(), ColumnChoice.typeName(column.type()), column.type().isNumber());
    }
  }

  /** The first rows that answer a question. */
  record View(Engine engine, List<?> question, Name table, List<Column> columns) {
    Page page(int first) {
      long count = engine.count("FROM " + table);
      List<List<@Nullable String>> rows =
          rows(first, PAGE_ROWS).stream().map(row -> texts(row, LONGEST_CELL)).toList();
      List<Heading> headings = columns.stream().map(Heading::of).toList();
      return new Page(
          headings, rows, first, PAGE_ROWS, Math.min(count, MOST_ROWS), count > MOST_ROWS);
    }

    List<@Nullable String> wholeRow(int place) {
      return texts(values(place), Integer.MAX_VALUE);
    }

    List<@Nullable Object> values(int place) {
      return rows(place, 1).stream()
          .findFirst()
          .orElseThrow(() -> new TenonException(ErrorCode.INVALID_ARGUMENT, "that row is gone"));
    }

    private List<List<@Nullable Object>> rows(int first, int count) {
      return engine.query("FROM " + table + " LIMIT " + count + " OFFSET " + first).rows();
    }

    private static List<@Nullable String> texts(List<@Nullable Object> row, int longest) {
      List<@Nullable String> texts = new ArrayList<>();
      row.forEach(value -> texts.add(StringUtils.abbreviate(ValueText.of(value), "…", longest)));
      return texts;
    }
  }

  PortViews(Engine engine) {
    this.engine = engine;
  }

  /** The view that the request describes, which takes the place of its tab's last one. */
  View of(JoinSpec spec, Request request, Planner planner) {
    Request.SpecPort shown = request.portOf(spec);
    List<?> question = Arrays.asList(shown, request.view(), request.sort(), request.search());
    View view = byTab.get(request.page());
    if (view == null || !view.question.equals(question)) {
      forget(request.page());
      Name table = Name.plain("tenon_view" + ++tables);
      view = new View(engine, question, table, store(shown, request, planner, table));
      byTab.put(request.page(), view);
    }
    return view;
  }

  /** Fills the table, and gives the columns that it stands for. */
  private List<Column> store(Request.SpecPort shown, Request request, Planner planner, Name table) {
    // The engine holds a file's columns as text; the plan knows what that text stands for.
    Columns planned = planner.plan(shown.spec()).columns(shown.port());
    Request.Sort sort = request.sort();
    Column by =
        sort == null ? null : planned.known().stream().skip(sort.column()).findFirst().orElse(null);
    boolean ranks = by != null && (by.type().isNumber() || by.type().isTemporal());
    return planner.withRows(
        by != null && ranks ? ranked(shown, by) : shown.spec(),
        loaded -> {
          Port port = ranks ? Port.OUT : shown.port();
          String rows =
              sort == null && isQuickToOrder(loaded.plan(), port)
                  ? loaded.orderedSql().apply(port)
                  : loaded.plan().sql(engine.dialect(), port);
          List<Column> stored = engine.query("FROM (\n" + rows + "\n) LIMIT 0").columns();
          List<Column> columns =
              planned.isOpen()
                  ? stored.subList(0, stored.size() - (ranks ? 1 : 0))
                  : planned.known();
          List<String> names =
              IntStream.range(0, columns.size()).mapToObj(place -> "c" + place).toList();
          engine.createTemporaryTable(
              table,
              "SELECT %s FROM (\n%s\n) AS port(%1$s)%s%s LIMIT %s"
                  .formatted(
                      String.join(", ", names),
                      rows,
                      containing(request.search(), names),
                      order(sort, ranks),
                      MOST_ROWS + 1));
          return columns;
        });
  }

  /** The first rows of a huge result come at once only if they may be any of its rows. */
  private boolean isQuickToOrder(JoinPlan plan, Port port) {
    return !port.isResult()
        || plan.aliases().size() < 2
        || ResultSize.above(plan, engine, MOST_ORDERED).isEmpty();
  }

  private static String order(Request.@Nullable Sort sort, boolean byRank) {
    if (sort == null) {
      return "";
    }
    String cell = "c" + sort.column();
    return " ORDER BY %s IS NULL, %s%s"
        .formatted(cell, byRank ? "tenon_rank" : cell, sort.descending() ? " DESC" : "");
  }

  /** Only the compiler knows how 1.234,50 or 31/12/2024 is ordered, so it ranks the rows. */
  private static JoinSpec ranked(Request.SpecPort shown, Column by) {
    Advanced own = shown.spec().advanced();
    String dialect = own == null ? Advanced.DEFAULT_DIALECT : own.dialect();
    String rank =
        "rank() OVER (ORDER BY in0.%s) AS tenon_rank"
            .formatted(Dialect.of(dialect).identifier(by.name()));
    return JoinSpec.builder()
        .input(Input.from(shown.spec(), shown.port().name()))
        .advanced(Advanced.of().withDialect(dialect).selecting("*", rank))
        .build();
  }

  private static String containing(@Nullable String text, List<String> columns) {
    if (text == null || text.isEmpty()) {
      return "";
    }
    String literal = "'" + text.replace("'", "''") + "'";
    return columns.stream()
        .map(column -> "contains(lower(CAST(%s AS VARCHAR)), lower(%s))".formatted(column, literal))
        .collect(Collectors.joining(" OR ", " WHERE ", ""));
  }

  void forget(@Nullable String tab) {
    View view = byTab.remove(tab);
    if (view != null) {
      engine.dropTable(List.of(view.table));
    }
  }
}
