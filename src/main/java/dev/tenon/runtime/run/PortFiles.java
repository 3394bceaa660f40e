package dev.tenon.runtime.run;

import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.RunOptions;
import dev.tenon.run.RunResult;
import dev.tenon.runtime.FileFaults;
import dev.tenon.runtime.ScratchFolder;
import dev.tenon.runtime.files.DataFile;
import dev.tenon.runtime.files.OutputFolder;
import dev.tenon.runtime.files.TableWriter;
import dev.tenon.runtime.files.XlsxWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a run: one for each port, one workbook, or one file or stream for one port. */
final class PortFiles implements AutoCloseable {
  private static final Pattern SPECIAL = Pattern.compile("[/\\\\:*?\"<>|%\\p{Cntrl}]");

  private final RunOptions options;
  private final OutputFormat format;
  private final Map<Port, String> names = new LinkedHashMap<>();
  private final boolean isOneFile;

  /** Where the file for a stream waits until it is whole. */
  private final @Nullable ScratchFolder spool;

  private final OutputFolder folder;
  private final List<Consumer<XlsxWriter>> sheets = new ArrayList<>();

  PortFiles(RunOptions options, String title, List<Port> ports, Collection<DataFile> inputs) {
    this.options = options;
    this.format = options.format();
    Path out = options.out();
    this.isOneFile = out == null || (OutputFormat.of(out) == format && !Files.isDirectory(out));
    for (Port port : isOneFile && format != OutputFormat.XLSX ? List.of(only(ports)) : ports) {
      names.put(
          port,
          isOneFile && out != null
              ? String.valueOf(out.getFileName())
              : fileName(format == OutputFormat.XLSX ? title : port.name()));
    }
    this.spool = out == null ? ScratchFolder.temporary() : null;
    Path place =
        out == null
            ? Objects.requireNonNull(spool).path()
            : isOneFile ? out.resolveSibling("") : out;
    this.folder = new OutputFolder(place, names.values().stream().distinct().toList(), inputs);
  }

  private Port only(List<Port> ports) {
    if (ports.equals(List.of(Port.OUT0, Port.OUT2, Port.CHANGES))) {
      return Port.CHANGES;
    }
    if (ports.size() == 1 || options.ports().isEmpty()) {
      return ports.stream().filter(Port::isResult).findFirst().orElse(ports.get(0));
    }
    throw new TenonException(
            ErrorCode.INVALID_ARGUMENT,
            "one "
                + format
                + " file holds one port; choose one, or write to a folder or a workbook")
        .fixedBy(Setting.PORT.any(), Setting.OUTPUT.any());
  }

  boolean takes(Port port) {
    return names.containsKey(port);
  }

  /** An alias or a title may hold a slash, which must not lead out of the folder. */
  private String fileName(String stem) {
    return SPECIAL
            .matcher(stem)
            .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)))
        + "."
        + format;
  }

  /** Drafts the port's file or sheet, and gives its number of rows. */
  long add(Port port, String title, TableWriter rows) {
    if (format != OutputFormat.XLSX) {
      return folder.draft(
          Objects.requireNonNull(names.get(port)),
          file ->
              format == OutputFormat.CSV
                  ? rows.csv(file, options.bom())
                  : rows.write(format, file));
    }
    long count = rows.engine().count(rows.query());
    XlsxWriter.checkFits(port.name(), count);
    sheets.add(book -> book.add(title.replaceFirst("\\.\\w+(\\.gz)?$", ""), rows, 0));
    return count;
  }

  /** Drafts a sheet that is no port; see {@link XlsxWriter#add(String, TableWriter, int)}. */
  void addMarked(String title, TableWriter rows, int marks) {
    sheets.add(book -> book.add(title, rows, marks));
  }

  /** Drafts the workbook, whose summary needs the counts. */
  void finish(RunResult result) {
    if (format != OutputFormat.XLSX) {
      return;
    }
    List<List<@Nullable Object>> summary = new ArrayList<>();
    for (RunResult.PortRows port : result.ports()) {
      List<@Nullable Object> row =
          Arrays.asList(port.title(), port.port().name(), port.count(), null, null, null, null);
      for (RunResult.InputCounts input : result.inputs()) {
        if (input.rejects().equals(port.port())) {
          row.set(3, input.alias());
          row.set(4, input.rowsIn());
          row.set(5, input.kept());
          row.set(6, input.unmatched());
        }
      }
      summary.add(row);
    }
    if (result.filtered() != null && result.filtered() > 0) {
      summary.add(Arrays.asList("Joined, then filtered out", null, result.filtered()));
    }
    result.notes().forEach(note -> summary.add(Arrays.asList(note)));
    List<Column> columns =
        List.of(
            Column.of("Contents", SqlType.VARCHAR),
            Column.of("Port", SqlType.VARCHAR),
            Column.of("Rows", SqlType.BIGINT),
            Column.of("Input", SqlType.VARCHAR),
            Column.of("Rows in", SqlType.BIGINT),
            Column.of("Kept", SqlType.BIGINT),
            Column.of("Kept with no partner", SqlType.BIGINT));
    folder.draft(
        names.values().iterator().next(),
        file -> {
          XlsxWriter.write(
              file,
              book -> {
                book.add("Summary", columns, summary);
                sheets.forEach(sheet -> sheet.accept(book));
              });
          return file;
        });
  }

  /** Puts the files in place; see {@link OutputFolder#publish}. */
  List<Path> publish(Supplier<String> run, Consumer<String> notes) {
    List<Path> files = folder.publish(isOneFile ? null : run.get(), notes);
    OutputStream stream = options.stream();
    if (stream == null) {
      return files;
    }
    try {
      Files.copy(files.get(0), stream);
      stream.flush();
      return List.of();
    } catch (IOException e) {
      throw new TenonException(
          ErrorCode.FILE_ACCESS, "cannot write the output (" + FileFaults.reason(e) + ")", e);
    }
  }

  @Override
  public void close() {
    try (spool) {
      folder.close();
    }
  }
}
