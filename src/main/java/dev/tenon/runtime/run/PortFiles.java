package dev.tenon.runtime.run;

import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.files.OutputFormat;
import dev.tenon.run.RunResult;
import dev.tenon.runtime.files.DataFile;
import dev.tenon.runtime.files.OutputFolder;
import dev.tenon.runtime.files.TableWriter;
import dev.tenon.runtime.files.XlsxWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files of a run: one for each port, or one workbook. */
final class PortFiles implements AutoCloseable {
  private static final Pattern SPECIAL = Pattern.compile("[/\\\\:*?\"<>|%\\p{Cntrl}]");

  private final OutputFormat format;
  private final String workbook;
  private final OutputFolder folder;
  private final List<Map.Entry<String, TableWriter>> sheets = new ArrayList<>();

  PortFiles(
      Path out, OutputFormat format, String title, List<Port> ports, Collection<DataFile> inputs) {
    this.format = format;
    this.workbook = fileName(title);
    List<String> names =
        format == OutputFormat.XLSX
            ? List.of(workbook)
            : ports.stream().map(port -> fileName(port.name())).toList();
    this.folder = new OutputFolder(out, names, inputs);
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
      return rows.write(format, folder.draft(fileName(port.name())));
    }
    long count = rows.engine().count(rows.query());
    XlsxWriter.checkFits(port.name(), count);
    sheets.add(Map.entry(title.replaceFirst("\\.\\w+(\\.gz)?$", ""), rows));
    return count;
  }

  /** Drafts the workbook, whose summary needs the counts. */
  void finish(RunResult result) {
    if (format != OutputFormat.XLSX) {
      return;
    }
    List<List<@Nullable Object>> summary = new ArrayList<>();
    for (RunResult.PortRows port : result.ports()) {
      List<@Nullable Object> row =
          Arrays.asList(port.title(), port.port().name(), port.count(), null, null, null);
      for (RunResult.InputCounts input : result.inputs()) {
        if (input.rejects().equals(port.port())) {
          row.set(3, input.alias());
          row.set(4, input.rowsIn());
          row.set(5, input.kept());
        }
      }
      summary.add(row);
    }
    result.notes().forEach(note -> summary.add(Arrays.asList(note, null, null, null, null, null)));
    List<Column> columns =
        List.of(
            Column.of("Contents", SqlType.VARCHAR),
            Column.of("Port", SqlType.VARCHAR),
            Column.of("Rows", SqlType.BIGINT),
            Column.of("Input", SqlType.VARCHAR),
            Column.of("Rows in", SqlType.BIGINT),
            Column.of("Kept", SqlType.BIGINT));
    XlsxWriter.write(
        folder.draft(workbook),
        book -> {
          book.add("Summary", columns, summary);
          sheets.forEach(sheet -> book.add(sheet.getKey(), sheet.getValue()));
        });
  }

  List<Path> publish() {
    return folder.publish();
  }

  @Override
  public void close() {
    folder.close();
  }
}
