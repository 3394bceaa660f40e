package dev.tenon.run;

import dev.tenon.Port;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a run went.
 *
 * @param inputs those whose rejects were among the ports
 * @param filtered the joined rows that WHERE, QUALIFY or LIMIT took out; null if there are no
 *     {@code inputs} to account for
 * @param notes what was skipped, renamed or found odd in the files, as sentences
 * @param files the files that were written
 * @param tables the tables that were created
 */
public record RunResult(
    List<InputCounts> inputs,
    List<PortRows> ports,
    @Nullable Long filtered,
    List<String> notes,
    List<Path> files,
    List<String> tables) {

  /**
   * One input.
   *
   * @param source the files or tables that it reads
   * @param rejects the port that holds its rejected rows
   * @param unmatched those of the kept rows that an outer join kept with no partner
   */
  public record InputCounts(
      String alias, String source, long rowsIn, long rejected, Port rejects, long unmatched) {
    /** The rows that are part of some joined row. */
    public long kept() {
      return rowsIn - rejected;
    }
  }

  /**
   * One port.
   *
   * @param title what it holds, in plain words
   * @param preview its first rows. A value from a text file is the text that was read.
   */
  public record PortRows(Port port, String title, long count, Rows preview) {}

  public PortRows port(Port port) {
    return ports.stream()
        .filter(each -> each.port().equals(port))
        .findFirst()
        .orElseThrow(
            () -> new TenonException(ErrorCode.UNKNOWN_PORT, "this run had no port " + port));
  }
}
