package dev.tenon.runtime.files;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.runtime.FileFaults;
import dev.tenon.runtime.ScratchFolder;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.duckdb.DuckDbTextTable;
import dev.tenon.spec.FileOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The data files of one session. Each is read once, and again only if it has changed. */
public final class FileLoader {
  private record Request(Path pattern, FileChoices choices) {}

  private final DuckDbEngine engine;
  private final boolean parquetInPlace;
  private final Consumer<Path> beforeReading;
  private final Map<Request, DataFile> loaded = new HashMap<>();
  private final Runnable checkpoint;

  /** The tables of the load that is under way, to drop if it fails. */
  private final List<Name> unfinished = new ArrayList<>();

  private int tables;

  /**
   * Starts with no file.
   *
   * @param parquetInPlace whether Parquet rows stay in their files, behind a view
   * @param beforeReading is shown each file before it is opened, and may throw to refuse it
   * @param checkpoint is run often, and may throw to stop the reading
   */
  public FileLoader(
      DuckDbEngine engine,
      boolean parquetInPlace,
      Consumer<Path> beforeReading,
      Runnable checkpoint) {
    this.checkpoint = checkpoint;
    this.parquetInPlace = parquetInPlace;
    this.engine = engine;
    this.beforeReading = beforeReading;
  }

  /**
   * The rows of a file, or of all the files that a glob finds, aligned by name.
   *
   * @param keys columns in which a merged number belongs to each row that it covers
   */
  public DataFile load(Path pattern, FileOptions options, Set<Name> keys) {
    Path current = pattern;
    try {
      List<Path> files = Glob.files(pattern);
      List<String> stamps = new ArrayList<>();
      for (Path file : files) {
        current = file;
        stamps.add(stamp(file));
      }
      FileChoices choices = new FileChoices(options, keys);
      Request request = new Request(pattern.toAbsolutePath(), choices);
      DataFile earlier = loaded.get(request);
      if (earlier != null && earlier.stamps().equals(stamps)) {
        return earlier;
      }
      if (earlier != null) {
        loaded.remove(request);
        earlier.drop(parquetInPlace);
      }
      Name table = Name.plain("tenon_file" + ++tables);
      List<Part> parts = new ArrayList<>();
      if (files.stream().allMatch(file -> FileKind.of(file) == FileKind.PARQUET)) {
        files.forEach(beforeReading);
        parts.add(
            ParquetReader.read(
                engine, pattern, files, table, parquetInPlace, options.fileColumn()));
        if (!parquetInPlace) {
          unfinished.add(table);
        }
      } else {
        for (Path file : files) {
          current = file;
          try {
            for (Part part : read(file, choices)) {
              parts.add(part.withColumn(engine, options.fileColumn(), Glob.below(pattern, file)));
            }
          } catch (TenonException | IOException fault) {
            // A file that is being written looks broken, and is not.
            requireUnchanged(file, stamps.get(files.indexOf(file)));
            throw fault;
          }
        }
        unfinished.add(table);
        parts = combine(parts, table);
      }
      for (int i = 0; i < files.size(); i++) {
        requireUnchanged(files.get(i), stamps.get(i));
      }
      DataFile file = new DataFile(engine, pattern, files, stamps, table, parts, choices);
      loaded.put(request, file);
      unfinished.clear();
      return file;
    } catch (AccessDeniedException e) {
      throw new TenonException(ErrorCode.FILE_ACCESS, "no permission to read " + e.getFile(), e);
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.INVALID_DATA,
          "cannot read %s (%s); check that it is whole and is what its name says"
              .formatted(current, FileFaults.reason(e)),
          e);
    } finally {
      unfinished.forEach(table -> engine.dropTable(List.of(table)));
      unfinished.clear();
    }
  }

  /** The names of a workbook's sheets; none for any other path. */
  public static List<String> sheetNames(Path file) throws IOException {
    if (!Files.isRegularFile(file) || FileKind.of(file) != FileKind.WORKBOOK) {
      return List.of();
    }
    FileSource source =
        new FileSource(file, file, new FileChoices(FileOptions.NONE, Set.of()), () -> {});
    try (ScratchFolder scratch = ScratchFolder.temporary();
        Workbook book = Workbook.open(source, scratch.path())) {
      return book.sheetNames();
    }
  }

  private void requireUnchanged(Path file, String stamp) throws IOException {
    if (!stamp(file).equals(stamp)) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS,
          file + " changed while it was being read; run again once it is complete");
    }
  }

  private Name newPart() {
    Name table = Name.plain("tenon_part" + unfinished.size());
    unfinished.add(table);
    return table;
  }

  private String stamp(Path file) throws IOException {
    if (!engine.mayRead(file)) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, file + " is outside the folders that this session may read");
    }
    BasicFileAttributes about = Files.readAttributes(file, BasicFileAttributes.class);
    return about.isRegularFile()
        ? file.toAbsolutePath().normalize()
            + " "
            + about.fileKey()
            + " "
            + about.size()
            + " "
            + about.lastModifiedTime()
        : file.toString();
  }

  private List<Part> read(Path file, FileChoices choices) throws IOException {
    checkpoint.run();
    beforeReading.accept(file);
    Path bytes = file;
    if (!Files.isRegularFile(file)) {
      // A pipe can be read only once.
      bytes = engine.scratch().resolve("pipe");
      try (InputStream in = Files.newInputStream(file)) {
        Files.copy(in, bytes, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    FileSource source = new FileSource(file, bytes, choices, checkpoint);
    return switch (FileKind.of(file)) {
      case CSV ->
          List.of(
              CsvReader.read(engine, source, newPart())
                  .withoutRowCount(engine)
                  .withoutEmptyNamelessColumns(engine));
      case JSON ->
          List.of(
              new JsonReader(engine, source).read(newPart()).withoutEmptyNamelessColumns(engine));
      case WORKBOOK -> SheetReader.read(engine, source, this::newPart);
      case PARQUET ->
          throw new TenonException(
              ErrorCode.INVALID_DATA,
              "one glob finds " + file + " and files of text; end the glob with one extension");
    };
  }

  /** Moves the rows of the files or sheets into one table. */
  private List<Part> combine(List<Part> parts, Name table) {
    if (parts.size() == 1) {
      engine.execute(
          "ALTER TABLE %s RENAME TO %s"
              .formatted(DuckDbEngine.name(parts.get(0).table()), DuckDbEngine.name(table)));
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
      checkpoint.run();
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
