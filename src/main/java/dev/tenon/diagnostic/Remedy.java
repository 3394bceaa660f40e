package dev.tenon.diagnostic;

/**
 * A setting that would get past a problem. Messages say what to change and leave out where: the
 * command line adds its option, and a form can point to its control.
 *
 * @param value what to set it to, where Tenon can tell; else empty
 */
public record Remedy(Setting setting, String value) {
  /** What a user can set. */
  public enum Setting {
    /** The catalog of tables, or an input's {@code columns}. */
    SCHEMA,
    /** The dialect in which SQL text is read. */
    SOURCE_DIALECT,
    /** How the source's database compares text. */
    SOURCE_TEXT,
    /** Accepts the target's own collation. */
    NATIVE_TARGET_TEXT,
    /** Says that a function exists on the target too. */
    KEPT_FUNCTION,
    /** Takes values of unknown type, and rare values, for the usual ones. */
    ASSUME_TYPES,
    /** Says that a dbt project's own macros exist for the target too. */
    KEPT_MACROS,
    /** Picks one join of a larger query. */
    JOIN,
    /** Clears a join's conditions and outputs. */
    RESET,
    /** Supplies or replaces an input. */
    INPUT,
    /** An option of a data file. The value is its key in a spec. */
    FILE_OPTION,
    ENGINE,
    /** The dialect that a JDBC URL's database speaks. */
    ENGINE_DIALECT,
    DRIVER,
    MEMORY_LIMIT,
    PORT,
    MAX_ROWS,
    /** The folder or file that ports are written to. */
    OUTPUT,
    OUTPUT_FORMAT,
    /** The prefix of the tables that ports are stored in. */
    OUTPUT_TABLES,
    /** Allows existing output to be replaced. */
    OVERWRITE;

    /** This setting, with the value left to the user. */
    public Remedy any() {
      return new Remedy(this, "");
    }

    public Remedy to(String value) {
      return new Remedy(this, value);
    }
  }
}
