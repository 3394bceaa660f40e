package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.reference.Scalars;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Small tables on which engines tend to differ. Each sample draws on a few neighbouring values of
 * each type, so that rows match often and near twins meet.
 */
final class EdgeCaseData {
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "1.5", "3", "-1", "9007199254740992", "9007199254740993", "10", "9");
  private static final List<String> FLOATS = List.of("0.0", "-0.0", "1", "2", "1.5", "NaN", "-1");
  private static final List<String> TEXTS =
      List.of("a", "A", "a ", "B", "b", "e", "é", "", " ", "o'k", "\\", "ｚ", "😀", "ß", "ss");
  private static final List<String> DAYS = List.of("2024-02-28", "2024-02-29", "2025-01-01");
  private static final List<String> MOMENTS =
      List.of(
          "2024-02-29 00:00:00",
          "2024-02-29 00:00:00.000001",
          "2024-02-28 23:59:59",
          "2025-01-01 00:00:00");
  private static final List<String> INSTANTS =
      List.of(
          "2024-02-29 00:00:00+00:00", "2024-02-29 01:00:00+01:00", "2024-02-29 00:00:00+01:00");
  private static final List<String> SHAPES =
      List.of("POINT (1 1)", "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))", "POINT (2 1)", "POINT (5 5)");
  private static final int NEIGHBOURS = 3;
  private static final int MOST_EMPTIED = 4;

  private final Map<String, Sample.Needed> tables;
  private final Sample given;
  private final List<Expr.Literal> literals = new ArrayList<>();

  /** Text columns that the join converts, and so must hold values of that type. */
  private final Map<String, SqlType> castTo = new HashMap<>();

  private final int mostRows;
  private final Random random;
  private int round;

  EdgeCaseData(JoinPlan join, Sample given, long seed) {
    this.tables = Sample.needed(join);
    this.given = given;
    this.random = new Random(seed);
    Query query = CompiledJoin.of(join).portPlan(Port.OUT).query();
    int inputs = Walks.sources(query).size();
    this.mostRows = inputs <= 4 ? 6 : inputs <= 8 ? 3 : 1;
    Walks.visiting(this::notice).query(query);
  }

  private void notice(Expr expr) {
    if (expr instanceof Expr.Literal literal && literal.value() != null) {
      literals.add(literal);
    } else if (expr instanceof Expr.Cast cast
        && cast.arg() instanceof Expr.ColumnRef ref
        && ref.type().isText()
        && !cast.type().isText()) {
      castTo.put(ref.column().name().key(), cast.type());
    }
  }

  /** That many samples with rows in every table, then some in which one is empty. */
  List<Sample> samples(int count) {
    List<Sample> samples = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      samples.add(next());
    }
    tables.keySet().stream()
        .filter(name -> !given.tables().containsKey(name))
        .limit(MOST_EMPTIED)
        .forEach(name -> samples.add(next(name)));
    return samples;
  }

  private Sample next(String... empty) {
    Map<String, Rows> made = new LinkedHashMap<>(given.tables());
    tables.forEach(
        (name, table) ->
            made.computeIfAbsent(name, unused -> rows(table, List.of(empty).contains(name))));
    round++;
    return new Sample(made);
  }

  private Rows rows(Sample.Needed table, boolean empty) {
    if (table.columns().stream().anyMatch(column -> column.form() != null)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT,
          "rows cannot be made up for a data file; pass Sample.read(plan, session.engine())");
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    int count = empty ? 0 : mostRows - random.nextInt((mostRows + 1) / 2);
    for (int i = 0; i < count; i++) {
      List<@Nullable Object> row = new ArrayList<>();
      table.columns().forEach(column -> row.add(cell(column)));
      rows.add(i > 0 && i == count - 1 ? rows.get(0) : row);
    }
    return Shrinker.renumbered(new Rows(table.columns(), rows), table.rowNumber());
  }

  private @Nullable Object cell(Column column) {
    SqlType meant = column.type().isText() ? castTo.get(column.name().key()) : null;
    Object value = value(meant == null ? column.type() : meant);
    return value == null || meant == null ? value : valueOf(Cells.text(value), column.type());
  }

  private @Nullable Object value(SqlType type) {
    if (random.nextInt(6) == 0) {
      return null;
    }
    if (type.kind() == Kind.STRUCT) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      type.fields().forEach(field -> fields.put(field.name().text(), value(field.type())));
      return fields;
    }
    if (type.kind() == Kind.ARRAY) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (int i = random.nextInt(3); i > 0; i--) {
        elements.add(value(type.element()));
      }
      return elements;
    }
    List<String> pool = pool(type);
    List<String> choices = new ArrayList<>();
    for (int i = 0; i < NEIGHBOURS && !pool.isEmpty(); i++) {
      choices.add(pool.get((round * (NEIGHBOURS - 1) + i) % pool.size()));
    }
    List<String> mentioned = mentioned(type);
    if (!mentioned.isEmpty() && round % 2 == 1) {
      choices.add(mentioned.get(random.nextInt(mentioned.size())));
      choices.add(mentioned.get(round / 2 % mentioned.size()));
    }
    return choices.isEmpty() ? null : valueOf(choices.get(random.nextInt(choices.size())), type);
  }

  /** The query's own constants and the user's own values, without which nothing might match. */
  private List<String> mentioned(SqlType type) {
    List<String> values = new ArrayList<>();
    for (Expr.Literal literal : literals) {
      if (areAlike(literal.type(), type)) {
        values.add(literal.value());
      }
    }
    for (Rows table : given.tables().values()) {
      for (List<@Nullable Object> row : table.rows().subList(0, Math.min(2, table.rows().size()))) {
        for (int i = 0; i < row.size(); i++) {
          Object value = row.get(i);
          if (value != null && areAlike(table.columns().get(i).type(), type)) {
            values.add(Cells.text(value));
          }
        }
      }
    }
    return values;
  }

  private static boolean areAlike(SqlType one, SqlType other) {
    return one.kind() == other.kind()
        || (one.isNumber() && other.isNumber())
        || (one.isText() && other.isText());
  }

  private static List<String> pool(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> List.of("true", "false");
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> NUMBERS;
      case REAL, DOUBLE -> FLOATS;
      case CHAR, VARCHAR -> TEXTS;
      case BINARY -> List.of("61", "41", "6100", "ff");
      case DATE -> DAYS;
      case TIME -> List.of("00:00:00", "00:00:00.000001", "23:59:59");
      case TIMESTAMP -> MOMENTS;
      case TIMESTAMPTZ -> INSTANTS;
      case UUID ->
          List.of("00000000-0000-4000-8000-000000000001", "f0000000-0000-4000-8000-000000000000");
      case JSON -> List.of("{\"id\": 1}", "{\"id\": null}", "{}");
      case GEOMETRY, GEOGRAPHY -> SHAPES;
      default -> List.of();
    };
  }

  /** The value, cut to fit the type; null if it does not. */
  private static @Nullable Object valueOf(String text, SqlType type) {
    try {
      if (type.isText()) {
        return type.precision() >= 0 && text.length() > type.precision()
            ? null
            : Scalars.parse(text, type);
      }
      if (type.isInteger() || type.kind() == Kind.DECIMAL) {
        int scale = type.isInteger() ? 0 : type.precision() < 0 ? 1 : Math.max(0, type.scale());
        BigDecimal number = new BigDecimal(text).setScale(scale, RoundingMode.DOWN);
        int digits =
            switch (type.kind()) {
              case TINYINT -> 2;
              case SMALLINT -> 4;
              case INTEGER -> 9;
              case BIGINT -> 18;
              default -> type.precision() < 0 ? 15 : type.precision();
            };
        return number.precision() > digits
            ? Scalars.parse(BigDecimal.ZERO.setScale(scale).toPlainString(), type)
            : Scalars.parse(number.toPlainString(), type);
      }
      boolean wholeSeconds = type.isTemporal() && type.precision() >= 0 && type.precision() < 6;
      return Scalars.parse(wholeSeconds ? text.replaceFirst("\\.\\d+", "") : text, type);
    } catch (IllegalArgumentException notOfThatType) {
      return null;
    }
  }
}
