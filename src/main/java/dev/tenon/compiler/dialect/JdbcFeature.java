package dev.tenon.compiler.dialect;

/** How a database and its driver treat tables, transactions and values. */
public enum JdbcFeature implements Feature {
  /** A rollback undoes CREATE TABLE and DROP TABLE. */
  TRANSACTIONAL_DDL,
  /** Making a scratch table ends the transaction, and with it the snapshot. */
  DDL_ENDS_SNAPSHOT,
  /** Any failed statement spoils the transaction. */
  ERRORS_END_TRANSACTION,
  /** Only a plain SELECT reads the snapshot; a statement that stores rows reads the latest. */
  STORING_READS_LATEST,
  /** There is no CREATE TABLE AS, so a result is described and then inserted by EXEC. */
  INSERT_EXEC,
  /** A view follows its table to a new name. */
  VIEWS_FOLLOW_RENAMES,
  /** A schema is a user, so scratch tables cannot have one of their own. */
  SCHEMAS_ARE_USERS,
  /** A join on an equality compares every pair of rows unless the key has an index. */
  NEEDS_INDEXES,
  /** An index holds only the start of text with no length. */
  PREFIX_INDEXES,
  /** An INSERT takes one row of VALUES. */
  SINGLE_ROW_INSERTS,
  /** Rows are loaded as one JSON text, since a VALUES list is slow. */
  LOADS_JSON,
  /** Parameters are sent as text and cast, which keeps every digit whatever the driver. */
  CASTS_PARAMETERS,
  /**
   * Dates and times travel as text, since the driver refuses or changes {@code java.time} values.
   */
  TIMES_AS_TEXT,
  /** A type belongs to a value and not to its column, and every number has 64 bits. */
  DYNAMIC_TYPES,
  /** A float cannot be infinite or NaN. */
  FINITE_FLOATS,
  /** A time with a zone is stored as its time in UTC. */
  STORES_UTC,
  /** A DATE column holds a time of day too. */
  DATES_HAVE_TIMES,
  /** A BIT column of several bits holds a number. */
  BIT_NUMBERS
}
