package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The data files of one session. Each is read once, and again only if it has changed. */
public final class FileLoader {
  private record Request(Path pattern, FileOptions options) {}

  private record Loaded(List<String> stamps, DataFile file) {}

  private final DuckDbEngine engine;
  private final boolean parquetInPlace;
  private final Consumer<Path> beforeReading;
  private final Map<Request, Loaded> loaded = new HashMap<>();
  private int tables;

  /**
   * Starts with no file.
   *
   * @param parquetInPlace whether Parquet rows stay in their files, behind a view
   * @param beforeReading is shown each file before it is opened, and may throw to refuse it
   */
  public FileLoader(DuckDbEngine engine, boolean parquetInPlace, Consumer<Path> beforeReading) {
    this.parquetInPlace = parquetInPlace;
    this.engine = engine;
    this.beforeReading = beforeReading;
  }

  /** The rows of a file, or of all the files that a glob finds, aligned by name. */
  public DataFile load(Path pattern, FileOptions options) {
    Path current = pattern;
    try {
      List<Path> files = Glob.files(pattern);
      List<String> stamps = new ArrayList<>();
      for (Path file : files) {
        current = file;
        stamps.add(stamp(file));
      }
      Request request = new Request(pattern.toAbsolutePath(), options);
      Loaded earlier = loaded.get(request);
      if (earlier != null && earlier.stamps().equals(stamps)) {
        return earlier.file();
      }
      if (earlier != null) {
        loaded.remove(request);
        earlier.file().drop(parquetInPlace);
      }
      FileChoices choices = new FileChoices(options);
      Name table = Name.plain("tenon_file" + ++tables);
      List<Part> parts = new ArrayList<>();
      if (files.stream().allMatch(file -> FileKind.of(file) == FileKind.PARQUET)) {
        files.forEach(beforeReading);
        parts.add(ParquetReader.read(engine, pattern, files, table, parquetInPlace));
      } else {
        for (Path file : files) {
          current = file;
          Name into = files.size() == 1 ? table : Name.plain(table + "_" + parts.size());
          parts.add(read(file, choices, into));
        }
      }
      DataFile file = new DataFile(engine, pattern, files, table, combine(parts, table), choices);
      loaded.put(request, new Loaded(stamps, file));
      return file;
    } catch (AccessDeniedException e) {
      throw new TenonException(ErrorCode.FILE_ACCESS, "no permission to read " + e.getFile(), e);
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.INVALID_DATA,
          "cannot read %s (%s); check that it is whole and is what its name says"
              .formatted(current, e.getMessage()),
          e);
    }
  }

  /** The names of a workbook's sheets; none for any other path. */
  public static List<String> sheetNames(Path file) throws IOException {
    if (!Files.isRegularFile(file) || FileKind.of(file) != FileKind.XLSX) {
      return List.of();
    }
    try (Workbook book = Workbook.open(file)) {
      return book.sheetNames();
    }
  }

  private String stamp(Path file) throws IOException {
    if (!engine.mayRead(file)) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, file + " is outside the folders that this session may read");
    }
    BasicFileAttributes about = Files.readAttributes(file, BasicFileAttributes.class);
    return about.isRegularFile()
        ? file + " " + about.fileKey() + " " + about.size() + " " + about.lastModifiedTime()
        : file.toString();
  }

  private Part read(Path file, FileChoices choices, Name table) throws IOException {
    beforeReading.accept(file);
    Path bytes = file;
    if (!Files.isRegularFile(file)) {
      // A pipe can be read only once.
      bytes = engine.scratch().resolve(table.text());
      try (InputStream in = Files.newInputStream(file)) {
        Files.copy(in, bytes);
      }
    }
    FileSource source = new FileSource(file, bytes, choices);
    Part part =
        switch (FileKind.of(file)) {
          case CSV -> new CsvReader(engine, source).read(table);
          case JSON -> new JsonReader(engine, source).read(table);
          case XLSX -> new XlsxReader(engine, source).read(table);
          case PARQUET ->
              throw new TenonException(
                  ErrorCode.INVALID_DATA,
                  "one glob finds " + file + " and files of text; end the glob with one extension");
        };
    return part.withoutEmptyNamelessColumns(engine);
  }

  /** Moves the rows of several files into one table. */
  private List<Part> combine(List<Part> parts, Name table) {
    if (parts.size() == 1) {
      return parts;
    }
    Map<String, Name> names = new LinkedHashMap<>();
    parts.forEach(part -> part.names().forEach(name -> names.putIfAbsent(name.key(), name)));
    engine.createTemporaryTable(
        table,
        names.values().stream()
            .map(name -> "CAST(NULL AS VARCHAR) AS " + DuckDbEngine.name(name))
            .collect(Collectors.joining(", ", "SELECT ", " LIMIT 0")));
    List<Part> noted = new ArrayList<>();
    for (Part part : parts) {
      engine.execute(
          "INSERT INTO %s BY NAME FROM %s"
              .formatted(DuckDbEngine.name(table), DuckDbEngine.name(part.table())));
      engine.dropTable(List.of(part.table()));
      List<String> lacking =
          names.values().stream()
              .filter(name -> part.names().stream().noneMatch(name::matches))
              .map(Name::text)
              .toList();
      noted.add(
          lacking.isEmpty()
              ? part
              : part.noting("has no column " + String.join(", ", lacking) + "; it is NULL there"));
    }
    return noted;
  }

  /** Gives the columns of a filled {@link DuckDbTextTable} their names. */
  static void nameColumns(DuckDbEngine engine, Name table, List<Name> names) {
    List<String> items = new ArrayList<>();
    for (Name name : names) {
      items.add(DuckDbTextTable.column(items.size()) + " AS " + DuckDbEngine.name(name));
    }
    engine.createTemporaryTable(
        table, "SELECT " + String.join(", ", items) + " FROM " + DuckDbEngine.name(table));
  }
}
