package dev.tenon.compiler.dialect;

import org.jspecify.annotations.Nullable;

/**
 * What a database needs besides queries: how to connect, hold a snapshot and keep scratch data.
 *
 * @param schemes the words after {@code jdbc:} by which a URL names this database
 * @param driverProperties pairs such as {@code a=b}, without which values would change on their way
 * @param sessionSetup a statement that starts each session
 * @param temporaryWords the words between CREATE and TABLE; none where scratch tables have to be
 *     ordinary ones
 * @param temporaryOptions the words after a temporary table's columns
 * @param dropScratch drops a scratch table
 * @param renameTable renames a table: its path, the new path, and that path's last name
 * @param afterLoading a statement for a table that has just been filled
 */
public record JdbcRules(
    String schemes,
    String driverProperties,
    String sessionSetup,
    Snapshot snapshot,
    String temporaryWords,
    String temporaryOptions,
    @Nullable Template dropScratch,
    @Holes(3) @Nullable Template renameTable,
    @Nullable Template afterLoading) {
  /** The isolation level under which several queries read the same data. */
  public enum Snapshot {
    NONE,
    REPEATABLE_READ,
    /** H2's level above REPEATABLE READ, which sees no rows added later. */
    H2_SNAPSHOT,
    SERIALIZABLE
  }

  public boolean hasTemporaryTables() {
    return !temporaryWords.isEmpty();
  }
}
