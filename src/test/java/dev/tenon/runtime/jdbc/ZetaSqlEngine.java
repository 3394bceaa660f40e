package dev.tenon.runtime.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Cursor;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** The library behind BigQuery's SQL. It stores nothing, so each table is a CTE of constants. */
final class ZetaSqlEngine implements Engine {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Dialect DIALECT = Dialect.of("bigquery");

  private final Process node;
  private final Writer requests;
  private final BufferedReader replies;
  private final Map<String, String> tables = new LinkedHashMap<>();

  ZetaSqlEngine(String folder) {
    try {
      String port;
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = Integer.toString(free.getLocalPort());
      }
      String script = IOUtils.resourceToString("/dev/tenon/runtime/jdbc/zetasql.js", UTF_8);
      node =
          new ProcessBuilder("node", "-e", script, folder, port)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    requests = node.outputWriter(UTF_8);
    replies = node.inputReader(UTF_8);
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public Rows query(String query) {
    StringJoiner with = new StringJoiner(", ", "WITH ", "\n").setEmptyValue("");
    tables.forEach((name, rows) -> with.add(name + " AS (" + rows + ")"));
    JsonNode reply;
    try {
      requests.write(JSON.writeValueAsString(with + "(" + query + ")") + "\n");
      requests.flush();
      reply = JSON.readTree(replies.readLine());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (reply.has("error")) {
      throw new TenonException(ErrorCode.ENGINE_FAILED, "ZetaSQL: " + reply.get("error").asText());
    }
    JsonNode declared = reply.at("/prepared/columns");
    List<Column> columns = new ArrayList<>();
    declared.forEach(
        column ->
            columns.add(new Column(Name.plain(column.get("name").asText()), SqlType.UNKNOWN)));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (JsonNode cells : reply.at("/content/tableData/row")) {
      List<@Nullable Object> row = new ArrayList<>();
      cells.get("cell").forEach(cell -> row.add(value(cell, declared.get(row.size()).get("type"))));
      rows.add(row);
    }
    return new Rows(columns, rows);
  }

  private static @Nullable Object value(JsonNode cell, JsonNode type) {
    if (cell.isEmpty()) {
      return null;
    }
    String kind = cell.fieldNames().next();
    JsonNode value = cell.get(kind);
    return switch (kind) {
      case "boolValue" -> value.asBoolean();
      case "int64Value" -> Long.valueOf(value.asText());
      case "doubleValue" -> Double.valueOf(value.asText());
      case "stringValue" -> value.asText();
      case "numericValue" -> decimal(value, 9);
      case "bignumericValue" -> decimal(value, 38);
      case "dateValue" -> LocalDate.ofEpochDay(value.asLong());
      case "datetimeValue" ->
          dateTime(value.get("bitFieldDatetimeSeconds").asLong())
              .withNano(value.path("nanos").asInt());
      case "structValue" -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (JsonNode field : type.at("/structType/field")) {
          fields.put(
              field.get("fieldName").asText(),
              value(value.get("field").get(fields.size()), field.get("fieldType")));
        }
        yield fields;
      }
      default -> value.toString();
    };
  }

  /** A scaled integer, with its lowest byte first. */
  private static BigDecimal decimal(JsonNode base64, int scale) {
    byte[] bytes = Base64.getDecoder().decode(base64.asText());
    ArrayUtils.reverse(bytes);
    return new BigDecimal(new BigInteger(bytes), scale);
  }

  private static LocalDateTime dateTime(long bits) {
    int low = (int) bits;
    return LocalDateTime.of(
        (int) (bits >> 26),
        low >> 22 & 15,
        low >> 17 & 31,
        low >> 12 & 31,
        low >> 6 & 63,
        low & 63);
  }

  @Override
  public void createTemporaryTable(
      Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    StringJoiner structs = new StringJoiner(", ", "[", "]");
    SqlType record = SqlType.struct(columns.known());
    rows.forEachRemaining(row -> structs.add(struct(row, record)));
    createTemporaryTable(
        name, "SELECT * FROM UNNEST(ARRAY<" + typeOf(record) + ">" + structs + ")");
  }

  private static String struct(List<?> values, SqlType type) {
    StringJoiner struct = new StringJoiner(", ", typeOf(type) + "(", ")");
    for (int i = 0; i < values.size(); i++) {
      struct.add(literal(values.get(i), type.fields().get(i).type()));
    }
    return struct.toString();
  }

  private static String literal(@Nullable Object value, SqlType type) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof Map<?, ?> fields) {
      return struct(new ArrayList<>(fields.values()), type);
    }
    String text =
        value instanceof OffsetDateTime zoned
            ? zoned.toInstant().toString()
            : value instanceof LocalDateTime local
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(local)
                : value.toString();
    return "CAST(" + Sql.text(text, DIALECT) + " AS " + typeOf(type) + ")";
  }

  private static String typeOf(SqlType type) {
    if (type.kind() != SqlType.Kind.STRUCT) {
      boolean narrow = type.kind() == SqlType.Kind.DECIMAL && type.precision() - type.scale() < 30;
      return narrow
          ? "NUMERIC"
          : ColumnTypes.declare(Column.of("c", type), DialectModel.of("bigquery"))
              .replaceAll("^(BOOL)EAN$", "$1")
              .replaceAll(".*INT.*", "INT64");
    }
    StringJoiner fields = new StringJoiner(", ", "STRUCT<", ">");
    type.fields()
        .forEach(field -> fields.add(Sql.name(field.name(), DIALECT) + " " + typeOf(field.type())));
    return fields.toString();
  }

  @Override
  public void createTemporaryTable(Name name, String query) {
    tables.put(Sql.name(name, DIALECT), query);
  }

  @Override
  public void dropTable(List<Name> path) {
    tables.remove(Sql.name(path.get(0), DIALECT));
  }

  @Override
  public Cursor open(String query) {
    throw new UnsupportedOperationException("ZetaSQL gives whole results; call query");
  }

  @Override
  public void execute(String statement) {
    throw new UnsupportedOperationException("ZetaSQL runs only queries");
  }

  @Override
  public void createTable(List<Name> path, String query) {
    execute(query);
  }

  @Override
  public @Nullable Columns describe(List<Name> path) {
    String name = Sql.name(path.get(0), DIALECT);
    return tables.containsKey(name) ? Columns.of(query("SELECT * FROM " + name).columns()) : null;
  }

  @Override
  public <T> T inSnapshot(Supplier<T> work) {
    return work.get();
  }

  @Override
  public void cancel() {
    close();
  }

  /** The script stops its server when its input ends. */
  @Override
  public void close() {
    IOUtils.closeQuietly(requests, replies);
  }
}
