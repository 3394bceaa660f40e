package dev.tenon.run;

import dev.tenon.Port;
import dev.tenon.files.OutputFormat;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run computes and where it puts the rows.
 *
 * @param ports empty for the result and every input's rejects
 * @param out the folder for the ports' files, or a file whose name ends as the format's do; null to
 *     write none. Such a file, unless it is a workbook, takes the result or the only port.
 * @param stream takes what such a file would, in place of {@code out}; it is not closed
 * @param bom whether CSV starts with a byte-order mark
 * @param anyOrder whether rows may leave in any order, which is faster than the first input's
 * @param into the start of the names of tables for the ports; null to create none
 * @param replaceTables whether those tables may replace ones that exist
 * @param maxRows the largest result that is built; null for the spec's {@code max_rows}, or else
 *     100 million or twice the rows of the inputs, whichever is more
 */
public record RunOptions(
    List<Port> ports,
    int previewRows,
    @Nullable Path out,
    @Nullable OutputStream stream,
    OutputFormat format,
    boolean bom,
    boolean anyOrder,
    @Nullable String into,
    boolean replaceTables,
    @Nullable Long maxRows) {
  public static final RunOptions DEFAULT =
      new RunOptions(List.of(), 10, null, null, OutputFormat.CSV, false, false, null, false, null);

  public RunOptions {
    ports = ports.stream().distinct().toList();
  }

  /** Whether the rows go to a file, a folder or a stream. */
  public boolean writesFiles() {
    return out != null || stream != null;
  }

  public RunOptions withPorts(List<Port> other) {
    return new RunOptions(
        other, previewRows, out, stream, format, bom, anyOrder, into, replaceTables, maxRows);
  }

  public RunOptions withPreviewRows(int other) {
    return new RunOptions(
        ports, other, out, stream, format, bom, anyOrder, into, replaceTables, maxRows);
  }

  public RunOptions withOutput(Path place, OutputFormat kind) {
    return new RunOptions(
        ports, previewRows, place, null, kind, bom, anyOrder, into, replaceTables, maxRows);
  }

  public RunOptions withOutput(OutputStream bytes, OutputFormat kind) {
    return new RunOptions(
        ports, previewRows, null, bytes, kind, bom, anyOrder, into, replaceTables, maxRows);
  }

  public RunOptions withBom(boolean other) {
    return new RunOptions(
        ports, previewRows, out, stream, format, other, anyOrder, into, replaceTables, maxRows);
  }

  public RunOptions withAnyOrder(boolean other) {
    return new RunOptions(
        ports, previewRows, out, stream, format, bom, other, into, replaceTables, maxRows);
  }

  public RunOptions withTables(String prefix, boolean replace) {
    return new RunOptions(
        ports, previewRows, out, stream, format, bom, anyOrder, prefix, replace, maxRows);
  }

  public RunOptions withMaxRows(long other) {
    return new RunOptions(
        ports, previewRows, out, stream, format, bom, anyOrder, into, replaceTables, other);
  }
}
