package dev.tenon.compiler.schema;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads type names as schemas and specs write them, in any dialect's spelling. Where dialects
 * disagree, the wider reading is taken: FLOAT is DOUBLE, and INT8 is BIGINT.
 */
public final class TypeNames {
  private static final Map<String, SqlType> BY_NAME = byName();
  private static final Pattern PLAIN_SPELLING =
      Pattern.compile("[A-Za-z_][A-Za-z0-9_ .,<>()\\[\\]]*");

  private final String text;
  private int at;

  /** Whether a type inside an ARRAY or STRUCT may be one that Tenon does not know. */
  private final boolean lenient;

  private TypeNames(String text, boolean lenient) {
    this.text = text;
    this.lenient = lenient;
  }

  /** Reads a type such as {@code DECIMAL(12,2)}; {@code at} is where an error points. */
  public static SqlType parse(String text, Span at) {
    SqlType type = new TypeNames(text, false).whole();
    if (type != null) {
      return type;
    }
    String word = text.strip().split("[(<\\[]", 2)[0].strip().toUpperCase(Locale.ROOT);
    String fix = Suggestions.forName(word, new TreeSet<>(BY_NAME.keySet()));
    if (BY_NAME.containsKey(word) || !fix.endsWith("?")) {
      fix = "; write a type such as BIGINT, DECIMAL(12,2), VARCHAR, DATE or ARRAY<INTEGER>";
    }
    throw new TenonException(ErrorCode.UNKNOWN_TYPE, "no type " + text.strip() + fix, at);
  }

  /**
   * Reads any type. One that Tenon does not know is OTHER if its spelling is only words, numbers
   * and balanced brackets, and so is safe to write into SQL; else it is UNKNOWN.
   */
  public static SqlType parseLenient(String text) {
    SqlType type = new TypeNames(text, true).whole();
    return type == null ? other(text) : type;
  }

  private static SqlType other(String text) {
    String spelling = text.strip().replaceAll("\\s+", " ");
    int depth = 0;
    for (int i = 0; i < spelling.length() && depth >= 0; i++) {
      char c = spelling.charAt(i);
      if (c == ',' && depth == 0) {
        return SqlType.UNKNOWN;
      }
      depth += c == '(' || c == '<' || c == '[' ? 1 : c == ')' || c == '>' || c == ']' ? -1 : 0;
    }
    return depth == 0 && PLAIN_SPELLING.matcher(spelling).matches()
        ? SqlType.other(spelling)
        : SqlType.UNKNOWN;
  }

  private @Nullable SqlType whole() {
    SqlType type = type(0);
    return peek() == 0 && at == text.length() ? type : null;
  }

  private @Nullable SqlType type(int depth) {
    if (depth > Limits.NESTING) {
      return null;
    }
    SqlType type = base(depth);
    for (int levels = depth; type != null && levels <= Limits.NESTING; levels++) {
      boolean keyword = takeWord("ARRAY");
      if (take('[')) {
        word();
        type = take(']') ? SqlType.array(type) : null;
      } else if (keyword) {
        type = SqlType.array(type);
      } else {
        return type;
      }
    }
    return null;
  }

  private @Nullable SqlType base(int depth) {
    String name = word().toUpperCase(Locale.ROOT);
    boolean opens = peek() == '<' || peek() == '(';
    if (name.equals("ARRAY") || name.equals("LIST")) {
      return opens ? wrapped(depth, true) : SqlType.array(SqlType.UNKNOWN);
    }
    if (opens && (name.equals("NULLABLE") || name.equals("LOWCARDINALITY"))) {
      return wrapped(depth, false);
    }
    if (opens && List.of("STRUCT", "ROW", "RECORD", "OBJECT", "TUPLE").contains(name)) {
      return struct(depth);
    }
    List<String> sizes = new ArrayList<>(2);
    boolean unsigned = false;
    while (true) {
      if (sizes.isEmpty() && take('(')) {
        do {
          // Oracle has NUMBER(*, 0), and NUMBER(5, -2) for whole hundreds.
          String sign = take('-') ? "-" : "";
          sizes.add(take('*') ? "38" : sign + word());
          skipLengthUnit();
        } while (take(','));
        if (!take(')')) {
          return null;
        }
      }
      int mark = at;
      String next = word().toUpperCase(Locale.ROOT);
      if (next.equals("TO")) {
        sizes.clear();
      }
      if (next.equals("UNSIGNED") || next.equals("ZEROFILL")) {
        unsigned = true;
      } else if (next.isEmpty() || next.equals("ARRAY") || next.equals("NOT")) {
        at = mark;
        break;
      } else if (!next.equals("SIGNED")) {
        name += " " + next;
      }
    }
    SqlType type = BY_NAME.get(name.startsWith("INTERVAL ") ? "INTERVAL" : name);
    return type == null ? null : sized(unsigned ? unsigned(type) : type, name, sizes);
  }

  private void skipLengthUnit() {
    if (!takeWord("CHAR")) {
      takeWord("BYTE");
    }
  }

  private static SqlType unsigned(SqlType type) {
    return switch (type.kind()) {
      case TINYINT -> SqlType.of(Kind.SMALLINT);
      case SMALLINT -> SqlType.INTEGER;
      case INTEGER -> SqlType.BIGINT;
      case BIGINT -> SqlType.of(Kind.DECIMAL, 20, 0);
      default -> type;
    };
  }

  private static @Nullable SqlType sized(SqlType type, String name, List<String> sizes) {
    if (sizes.isEmpty() || type.isSpatial() || sizes.get(0).equalsIgnoreCase("MAX")) {
      return type;
    }
    int first = number(sizes.get(0));
    int second = sizes.size() > 1 ? number(sizes.get(1)) : 0;
    if (name.equals("NUMBER") && sizes.size() == 2 && first > 0) {
      int zeros = sizes.get(1).startsWith("-") ? number(sizes.get(1).substring(1)) : 0;
      second = zeros > 0 ? 0 : second;
      first = Math.max(first + Math.max(0, zeros), second);
    }
    if (first < 0 || second < 0 || sizes.size() > 2) {
      return null;
    }
    return switch (type.kind()) {
      case DECIMAL -> first == 0 || second > first ? null : SqlType.of(Kind.DECIMAL, first, second);
      case CHAR, VARCHAR, BINARY, TIME, TIMESTAMP, TIMESTAMPTZ ->
          sizes.size() == 1 ? SqlType.of(type.kind(), first, -1) : null;
      case DOUBLE ->
          name.equals("FLOAT") && sizes.size() == 1 && first <= 24 ? SqlType.of(Kind.REAL) : type;
      case BOOLEAN -> first == 1 ? type : null;
      default -> type;
    };
  }

  private static int number(String word) {
    int value = word.isEmpty() || word.length() > 9 ? -1 : 0;
    for (int i = 0; i < word.length() && value >= 0; i++) {
      char c = word.charAt(i);
      value = c >= '0' && c <= '9' ? value * 10 + c - '0' : -1;
    }
    return value;
  }

  private @Nullable SqlType wrapped(int depth, boolean array) {
    char close = open();
    SqlType inner = inner(depth);
    if (inner == null || !take(close)) {
      return null;
    }
    return array ? SqlType.array(inner) : inner;
  }

  private @Nullable SqlType struct(int depth) {
    char close = open();
    List<Column> fields = new ArrayList<>();
    do {
      Name name = fieldName();
      take(':');
      SqlType type = inner(depth);
      if (name.text().isEmpty() || type == null) {
        return null;
      }
      fields.add(new Column(name, type));
    } while (take(','));
    return take(close) ? SqlType.struct(fields) : null;
  }

  /** The type of a field or an element, which ends at a comma or a closing bracket. */
  private @Nullable SqlType inner(int depth) {
    int start = at;
    SqlType type = type(depth + 1);
    if (takeWord("NOT")) {
      takeWord("NULL");
    }
    if (type != null || !lenient || depth >= Limits.NESTING) {
      return type;
    }
    int open = 0;
    for (at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      open += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
      if (open < 0 || (open == 0 && c == ',')) {
        break;
      }
    }
    return other(text.substring(start, at));
  }

  private Name fieldName() {
    char quote = peek();
    if (quote != '"' && quote != '`') {
      return Name.plain(word());
    }
    StringBuilder name = new StringBuilder();
    for (at++; at < text.length(); at++) {
      if (text.charAt(at) == quote && (++at == text.length() || text.charAt(at) != quote)) {
        break;
      }
      name.append(text.charAt(at));
    }
    return Name.plain(name.toString());
  }

  /** Takes an opening bracket and gives the one that closes it. */
  private char open() {
    return text.charAt(at++) == '<' ? '>' : ')';
  }

  private char peek() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at < text.length() ? text.charAt(at) : 0;
  }

  private boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private boolean takeWord(String wanted) {
    int mark = at;
    boolean found = word().equalsIgnoreCase(wanted);
    at = found ? at : mark;
    return found;
  }

  private String word() {
    peek();
    int start = at;
    while (at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
      at++;
    }
    return text.substring(start, at);
  }

  private static Map<String, SqlType> byName() {
    Map<String, SqlType> map = new HashMap<>();
    add(map, SqlType.UNKNOWN, "UNKNOWN");
    add(map, SqlType.NULL, "NULL,VOID");
    add(map, SqlType.BOOLEAN, "BOOLEAN,BOOL,LOGICAL,BIT");
    add(map, SqlType.of(Kind.TINYINT), "TINYINT,INT1,BYTE,BYTEINT");
    add(map, SqlType.of(Kind.SMALLINT), "SMALLINT,INT2,INT16,SHORT,UTINYINT,UINT8,SMALLSERIAL");
    add(map, SqlType.INTEGER, "INTEGER,INT,INT4,INT32,MEDIUMINT,USMALLINT,UINT16,SERIAL,SERIAL4");
    add(map, SqlType.BIGINT, "BIGINT,INT8,INT64,LONG,UINTEGER,UINT32,BIGSERIAL,SERIAL8");
    add(map, SqlType.of(Kind.DECIMAL, 20, 0), "UBIGINT,UINT64");
    add(map, SqlType.of(Kind.DECIMAL, 38, 0), "HUGEINT,INT128");
    add(map, SqlType.of(Kind.DECIMAL, 19, 4), "MONEY,SMALLMONEY");
    add(map, SqlType.DECIMAL, "DECIMAL,DEC,NUMERIC,NUMBER,FIXED,BIGNUMERIC,BIGDECIMAL,DECFLOAT");
    add(map, SqlType.of(Kind.REAL), "REAL,FLOAT4,FLOAT32,BINARY_FLOAT");
    add(map, SqlType.DOUBLE, "DOUBLE,DOUBLE PRECISION,FLOAT,FLOAT8,FLOAT64,BINARY_DOUBLE");
    add(map, SqlType.of(Kind.CHAR), "CHAR,CHARACTER,NCHAR,BPCHAR,NATIONAL CHAR,NATIONAL CHARACTER");
    add(
        map,
        SqlType.VARCHAR,
        "VARCHAR,STRING,TEXT,CHARACTER VARYING,CHAR VARYING,NVARCHAR,VARCHAR2,NVARCHAR2,NTEXT,SYSNAME,"
            + "NCHAR VARYING,NATIONAL CHARACTER VARYING,TINYTEXT,MEDIUMTEXT,LONGTEXT,CLOB,NCLOB,"
            + "CHARACTER LARGE OBJECT");
    add(
        map,
        SqlType.of(Kind.BINARY),
        "BINARY,VARBINARY,BINARY VARYING,BYTES,BYTEA,BLOB,TINYBLOB,MEDIUMBLOB,LONGBLOB,RAW,"
            + "VARBYTE,BINARY LARGE OBJECT");
    add(map, SqlType.DATE, "DATE,DATE32");
    // Some warehouses tell these two apart.
    List.of("TIMESTAMP", "DATETIME").forEach(name -> add(map, SqlType.TIMESTAMP.spelt(name), name));
    add(map, SqlType.of(Kind.TIME), "TIME,TIME WITHOUT TIME ZONE");
    add(
        map,
        SqlType.TIMESTAMP,
        "TIMESTAMP WITHOUT TIME ZONE,DATETIME2,DATETIME64,SMALLDATETIME,"
            + "TIMESTAMP_NTZ,TIMESTAMPNTZ,TIMESTAMP_S,TIMESTAMP_MS,TIMESTAMP_US,TIMESTAMP_NS");
    add(
        map,
        SqlType.of(Kind.TIMESTAMPTZ),
        "TIMESTAMPTZ,TIMESTAMP WITH TIME ZONE,TIMESTAMP WITH LOCAL TIME ZONE,TIMESTAMP_TZ,"
            + "TIMESTAMP_LTZ,TIMESTAMPLTZ,DATETIMEOFFSET");
    add(map, SqlType.of(Kind.INTERVAL), "INTERVAL");
    add(map, SqlType.of(Kind.UUID), "UUID,UNIQUEIDENTIFIER");
    add(map, SqlType.of(Kind.JSON), "JSON,JSONB,VARIANT,SUPER,OBJECT");
    add(map, SqlType.of(Kind.STRUCT), "STRUCT,RECORD");
    add(
        map,
        SqlType.of(Kind.GEOMETRY),
        "GEOMETRY,POINT,POLYGON,LINESTRING,MULTIPOLYGON,SDO_GEOMETRY");
    add(map, SqlType.of(Kind.GEOGRAPHY), "GEOGRAPHY");
    return map;
  }

  private static void add(Map<String, SqlType> map, SqlType type, String names) {
    for (String name : names.split(",", -1)) {
      map.put(name, type);
    }
  }
}
