package dev.tenon.runtime.jdbc;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JdbcFeature;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Cursor;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A session's own tables. They are temporary tables where the database has usable ones. Elsewhere
 * they stand in a schema with a random name, and each query gets a CTE for those that it mentions.
 * Nothing is ever dropped that was not made here.
 */
final class ScratchTables {
  private record Stored(Name name, List<Name> path) {}

  private static final int INDEXED_CHARACTERS = 100;

  /** MariaDB treats longer text as it does LONGTEXT. */
  private static final int LONGEST_SIZED_KEY = 512;

  private static final Pattern WITH = Pattern.compile("(?i)\\s*WITH\\s+(RECURSIVE\\s+)?");

  private final JdbcSession session;
  private final DialectModel database;
  private final Name schema =
      Name.plain("tenon_" + UUID.randomUUID().toString().replace("-", "").substring(0, 12));
  private final Map<String, Stored> tables = new LinkedHashMap<>();
  private final Map<String, Columns> loaded = new HashMap<>();
  private boolean hasSchema;
  private int made;

  ScratchTables(JdbcSession session) {
    this.session = session;
    this.database = session.database;
  }

  void create(Name name, String query) {
    create(name, path -> asQuery(database.jdbc().hasTemporaryTables(), path, query));
  }

  /** As {@link #create(Name, String)}, with the rows of the transaction's snapshot. */
  void createInSnapshot(Name name, String query) {
    if (!database.has(JdbcFeature.STORING_READS_LATEST)) {
      create(name, query);
      return;
    }
    create(name, "SELECT * FROM (\n" + query + "\n) stored LIMIT 0");
    StringJoiner values = new StringJoiner(", ");
    try (Cursor none = session.open("SELECT * FROM " + session.sql(name))) {
      none.columns()
          .forEach(column -> values.add("found." + session.sql(Name.quoted(column.name().text()))));
    }
    session.execute(
        "FOR found IN (\n%s\n) DO INSERT INTO %s VALUES (%s); END FOR"
            .formatted(query, session.sql(name), values));
  }

  /** The statement that stores a query's rows. */
  String asQuery(boolean temporary, List<Name> path, String query) {
    if (database.has(JdbcFeature.INSERT_EXEC)) {
      return insertExec(session.sql(path), "N'" + visibleIn(query).replace("'", "''") + "'");
    }
    return head(temporary, path) + options(temporary) + " AS " + visibleIn(query);
  }

  /** SELECT INTO would need the query as a subquery, which can have no WITH and no ORDER BY. */
  private String insertExec(String table, String quotedQuery) {
    StringJoiner declared = new StringJoiner(", ");
    try (Cursor columns =
        session.open(
            "SELECT QUOTENAME(name) + ' ' + system_type_name + COALESCE(' COLLATE ' + collation_name, '') FROM sys.dm_exec_describe_first_result_set(%s, NULL, 0) ORDER BY column_ordinal"
                .formatted(quotedQuery))) {
      columns.forEachRemaining(column -> declared.add(column.get(0) + " NULL"));
    }
    return "CREATE TABLE %s (%s);\nINSERT INTO %1$s EXEC (%s)"
        .formatted(table, declared, quotedQuery);
  }

  private String head(boolean temporary, List<Name> path) {
    return "CREATE "
        + (temporary ? database.jdbc().temporaryWords() + " " : "")
        + "TABLE "
        + session.sql(path);
  }

  private String options(boolean temporary) {
    return temporary ? " " + database.jdbc().temporaryOptions() : "";
  }

  private List<Name> create(Name name, Function<List<Name>, String> statement) {
    drop(name);
    List<Name> path = List.of(name);
    if (database.has(JdbcFeature.SCHEMAS_ARE_USERS)) {
      path = List.of(Name.plain(schema + "_" + ++made));
    } else if (!database.jdbc().hasTemporaryTables()) {
      path = List.of(schema, Name.plain("t" + ++made));
      if (!hasSchema) {
        session.execute("CREATE SCHEMA " + session.sql(schema));
        hasSchema = true;
      }
    }
    session.execute(statement.apply(path));
    tables.put(name.key(), new Stored(name, path));
    return path;
  }

  void create(Name name, Columns columns, Iterator<List<@Nullable Object>> rows) {
    StringJoiner declared = new StringJoiner(", ", " (", ")");
    for (Column column : columns.known()) {
      String type = ColumnTypes.declare(column, database);
      if (column.form() == null && column.type().isSpatial()) {
        requirePostGis(column);
      }
      declared.add(session.sql(column.name()) + " " + type);
    }
    List<Name> path =
        create(
            name,
            at ->
                head(database.jdbc().hasTemporaryTables(), at)
                    + declared
                    + options(database.jdbc().hasTemporaryTables()));
    loaded.put(name.key(), columns);
    new RowLoader(session, session.sql(path), columns.known()).load(rows);
    Template afterLoading = database.jdbc().afterLoading();
    if (afterLoading != null) {
      session.execute(afterLoading.fill(session.sql(path)));
    }
  }

  private void requirePostGis(Column column) {
    try (Cursor found = session.open("SELECT 1 FROM pg_extension WHERE extname = 'postgis'")) {
      if (!found.hasNext()) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "column "
                + column.name()
                + " holds shapes; run CREATE EXTENSION postgis in that database");
      }
    }
  }

  void index(Name table, Name column) {
    Columns columns = loaded.get(table.key());
    Column found = columns == null ? null : columns.find(column);
    boolean isOwn = columns == null ? tables.containsKey(table.key()) : found != null;
    if (!database.has(JdbcFeature.NEEDS_INDEXES) || !isOwn) {
      return;
    }
    String key = session.sql(found == null ? column : found.name());
    String type = found == null ? "" : ColumnTypes.declare(found, database);
    boolean unsized =
        database.has(JdbcFeature.PREFIX_INDEXES)
            && (type.startsWith("LONG") || type.equals("JSON"));
    if (unsized && !(type.startsWith("LONGTEXT") && narrow(session.sql(table), key))) {
      key += "(" + INDEXED_CHARACTERS + ")";
    }
    String index = session.sql(Name.plain(schema + "_" + ++made));
    session.execute("CREATE INDEX " + index + " ON " + session.sql(table) + " (" + key + ")");
  }

  /** MariaDB cannot index LONGTEXT in a subquery's rows, so a key gets a size if it fits one. */
  private boolean narrow(String table, String column) {
    long longest;
    try (Cursor cursor =
        session.open("SELECT COALESCE(MAX(CHAR_LENGTH(" + column + ")), 1) FROM " + table)) {
      longest = ((Number) Objects.requireNonNull(cursor.next().get(0))).longValue();
    }
    if (longest <= LONGEST_SIZED_KEY) {
      session.execute(
          "ALTER TABLE %s MODIFY %s VARCHAR(%d) CHARACTER SET utf8mb4"
              .formatted(table, column, Math.max(1, longest)));
    }
    return longest <= LONGEST_SIZED_KEY;
  }

  /** The query, able to read the scratch tables by their names. */
  String visibleIn(String query) {
    if (database.jdbc().hasTemporaryTables()) {
      return query;
    }
    String lower = query.toLowerCase(Locale.ROOT);
    Matcher with = WITH.matcher(query);
    boolean hasWith = with.lookingAt();
    // Under RECURSIVE, Trino wants every CTE's columns listed.
    boolean listsColumns =
        database.has(QueryFeature.RECURSIVE_COLUMN_LIST) && hasWith && with.group(1) != null;
    StringJoiner ctes = new StringJoiner(",\n");
    for (Stored table : tables.values()) {
      String name = session.sql(table.name());
      if (lower.contains(name.toLowerCase(Locale.ROOT))) {
        String rows = "SELECT * FROM " + session.sql(table.path());
        ctes.add(name + (listsColumns ? columnList(rows) : "") + " AS (" + rows + ")");
      }
    }
    if (ctes.length() == 0) {
      return query;
    }
    return hasWith
        ? with.group() + ctes + ",\n" + query.substring(with.end())
        : "WITH " + ctes + "\n" + query;
  }

  private String columnList(String query) {
    try (Cursor none = session.open(query + " WHERE 1 = 0")) {
      return none.columns().stream()
          .map(column -> session.sql(Name.quoted(column.name().text())))
          .collect(Collectors.joining(", ", " (", ")"));
    }
  }

  /** Drops the scratch table of that name, and says whether there was one. */
  boolean drop(Name name) {
    Stored table = tables.remove(name.key());
    loaded.remove(name.key());
    if (table != null) {
      session.execute(
          Objects.requireNonNull(database.jdbc().dropScratch()).fill(session.sql(table.path())));
    }
    return table != null;
  }

  /** Removes what the end of the session would not. */
  void clear() {
    if (!database.jdbc().hasTemporaryTables()) {
      List.copyOf(tables.values()).forEach(table -> drop(table.name()));
    }
    if (hasSchema) {
      hasSchema = false;
      session.execute("DROP SCHEMA " + session.sql(schema));
    }
  }
}
