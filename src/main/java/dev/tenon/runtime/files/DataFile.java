package dev.tenon.runtime.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file, or the files of a glob, held in a temporary table in the order that they were read. */
public final class DataFile {
  private final DuckDbEngine engine;
  private final Path pattern;
  private final List<Path> files;
  private final List<String> stamps;
  private final Name table;
  private final List<Part> parts;
  private final FileChoices choices;
  private final Columns stored;
  private final Map<String, JsonShape> shapes = new HashMap<>();
  private final Map<Name, ColumnTyper.Typed> typed = new HashMap<>();
  private final List<String> notes = new ArrayList<>();

  private boolean isNumbered;
  private int version;

  DataFile(
      DuckDbEngine engine,
      Path pattern,
      List<Path> files,
      List<String> stamps,
      Name table,
      List<Part> parts,
      FileChoices choices) {
    this.engine = engine;
    this.pattern = pattern;
    this.files = files;
    this.stamps = stamps;
    this.table = table;
    this.parts = parts;
    this.choices = choices;
    this.stored = Objects.requireNonNull(engine.describe(List.of(table)));
    for (Part part : parts) {
      part.shapes().forEach((name, shape) -> shapes.merge(name, shape, JsonShape::with));
      part.notes().forEach(note -> notes.add(part.file() + " " + note));
    }
  }

  /** The path or glob as it was given. */
  public Path pattern() {
    return pattern;
  }

  public Name table() {
    return table;
  }

  /** What tells this version of each of its files from any other. */
  public List<String> stamps() {
    return stamps;
  }

  /** Those of the columns with these origins that must be read again if they are keys. */
  public Set<Name> mergedNumbersAmong(Set<String> origins) {
    return parts.stream()
        .flatMap(part -> part.mergedNumbers().stream())
        .filter(name -> origins.contains(origin(name)))
        .collect(Collectors.toSet());
  }

  private String origin(Name column) {
    return table + "." + column.key();
  }

  private boolean isParquet() {
    return FileKind.of(files.get(0)) == FileKind.PARQUET;
  }

  /** The Parquet files that hold all of the table, for an engine that can read them; else none. */
  public List<Path> parquetFiles() {
    return isParquet()
            && choices.options().fileColumn() == null
            && !ParquetReader.isPartitioned(pattern, files)
        ? files
        : List.of();
  }

  /** What was skipped or renamed, and odd cells in the columns of those origins, as sentences. */
  public List<String> notes(Set<String> origins) {
    List<String> all = new ArrayList<>(notes);
    for (Column column : stored.known()) {
      if (typed.containsKey(column.name()) && origins.contains(origin(column.name()))) {
        all.addAll(typed.get(column.name()).notes());
      }
    }
    return all;
  }

  /**
   * The columns, typed by all of their cells.
   *
   * @param declared types that the user gave, for some or all of the columns
   * @param needsType picks by {@link TextForm#origins} the columns whose type is worth a pass over
   *     their cells; the others are of unknown type
   */
  public Columns columns(List<Column> declared, Predicate<String> needsType) {
    Map<Name, SqlType> types = new HashMap<>();
    for (Column given : declared) {
      Column found = stored.find(given.name());
      if (found == null) {
        throw new TenonException(
            ErrorCode.UNKNOWN_COLUMN,
            "no column %s in %s%s"
                .formatted(
                    given.name(),
                    pattern,
                    Suggestions.forName(given.name().text(), stored.names())));
      }
      types.put(found.name(), given.type());
    }

    Predicate<Name> isWanted =
        name ->
            !types.getOrDefault(name, SqlType.UNKNOWN).isUnknown() || needsType.test(origin(name));
    List<Name> untyped =
        stored.known().stream()
            .map(Column::name)
            .filter(name -> !isParquet() && isWanted.test(name) && !typed.containsKey(name))
            .toList();
    Map<Name, CellCensus> census = CellCensus.of(engine, table, untyped, choices.options().nulls());
    List<Column> columns = new ArrayList<>();
    Map<Name, ColumnTyper.Typed> fresh = new HashMap<>();
    List<String> plain = new ArrayList<>();
    for (Column column : stored.known()) {
      SqlType given = types.getOrDefault(column.name(), SqlType.UNKNOWN);
      String origin = origin(column.name());
      if (isParquet()) {
        // A shape is marked like stored text, since conditions read it as WKT.
        SqlType type = given.isSpatial() ? given : column.type();
        columns.add(
            type.isSpatial()
                ? new Column(column.name(), type, TextForm.of(Set.of(origin), type.kind()))
                : column);
      } else if (!isWanted.test(column.name())) {
        columns.add(
            new Column(
                column.name(), SqlType.UNKNOWN, TextForm.of(Set.of(origin), SqlType.Kind.VARCHAR)));
      } else {
        ColumnTyper typer =
            new ColumnTyper(
                new CellSql(engine, this, column.name(), "false"), origin, choices.options());
        ColumnTyper.Typed found = typed.get(column.name());
        if (found == null) {
          found =
              typer.infer(
                  Objects.requireNonNull(census.get(column.name())),
                  shapes.get(column.name().key()));
          fresh.put(column.name(), found);
          if (found.plain() != null) {
            // The typer's SQL calls every column "cell", so a macro gives it this one.
            String macro = "tenon_spelling" + plain.size();
            engine.execute(
                "CREATE OR REPLACE TEMPORARY MACRO %s(cell) AS %s".formatted(macro, found.plain()));
            plain.add(
                "%s(%s) AS %s"
                    .formatted(
                        macro,
                        DuckDbEngine.name(column.name()),
                        TextForm.plainName(columns.size())));
          }
        }
        columns.add(typer.declared(found, given));
      }
    }
    if (!plain.isEmpty()) {
      engine.createTemporaryTable(
          table,
          "SELECT *, %s FROM %s".formatted(String.join(", ", plain), DuckDbEngine.name(table)));
      isNumbered = false;
      version++;
    }
    typed.putAll(fresh);
    return Columns.of(columns);
  }

  /** Goes up each time that the table gains columns of plain spellings. */
  public int version() {
    return version;
  }

  boolean hasSemicolons() {
    return parts.stream().anyMatch(Part::semicolons);
  }

  /** The name of the extra column in {@link #numberedTable}. */
  public Name rowNumber() {
    Name name = Name.plain("tenon_row");
    while (stored.find(name) != null) {
      name = Name.plain(name + "_");
    }
    return name;
  }

  /**
   * DuckDB's own column for the order of the rows; null if one of the file's has taken its name.
   */
  public @Nullable Name rowId() {
    Name name = Name.plain("rowid");
    return stored.find(name) == null ? name : null;
  }

  /** A table of the same rows with a column that numbers them from 1. */
  public Name numberedTable() {
    if (!isNumbered) {
      engine.execute(
          "CREATE OR REPLACE TEMPORARY %s %s AS SELECT *, %s AS %s FROM %s"
              .formatted(
                  numberedKind(),
                  DuckDbEngine.name(numberedName()),
                  hasRowIds() ? "rowid + 1" : "row_number() OVER ()",
                  DuckDbEngine.name(rowNumber()),
                  DuckDbEngine.name(table)));
      isNumbered = true;
    }
    return numberedName();
  }

  /** Rows are only ever appended, so their ids have no gaps. Parquet may be behind a view. */
  private boolean hasRowIds() {
    return rowId() != null && !isParquet();
  }

  private String numberedKind() {
    return hasRowIds() ? "VIEW" : "TABLE";
  }

  private Name numberedName() {
    return Name.plain(table + "_numbered");
  }

  /**
   * Refuses to write at a place where the file would replace this input or be read as part of it.
   */
  void checkNotOverwrittenBy(Path output) throws IOException {
    if (includes(output)) {
      throw new TenonException(
              ErrorCode.OUTPUT_EXISTS,
              "writing " + output + " would replace an input; write somewhere else")
          .fixedBy(Setting.OUTPUT.any());
    }
    if (Glob.wouldFind(pattern, output)) {
      throw new TenonException(
              ErrorCode.OUTPUT_EXISTS,
              "%s matches the input %s, so the next run would read it; choose another folder"
                  .formatted(output, pattern))
          .fixedBy(Setting.OUTPUT.any());
    }
  }

  boolean includes(Path other) throws IOException {
    for (Path file : files) {
      if (Files.exists(other) && Files.exists(file) && Files.isSameFile(file, other)) {
        return true;
      }
    }
    return false;
  }

  /** Words for where a row of the table, counted from 1, came from. */
  String place(long row) {
    long left = row;
    for (Part part : parts) {
      if (left <= part.rows()) {
        return part.place().apply(left) + " of " + part.file();
      }
      left -= part.rows();
    }
    throw new IllegalArgumentException("no row " + row);
  }

  void drop(boolean parquetInPlace) {
    engine.execute(
        "DROP " + (parquetInPlace && isParquet() ? "VIEW " : "TABLE ") + DuckDbEngine.name(table));
    engine.execute("DROP " + numberedKind() + " IF EXISTS " + DuckDbEngine.name(numberedName()));
  }
}
