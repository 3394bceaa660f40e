package dev.tenon;

import java.util.List;

/**
 * The columns from which one output column takes its value. A column that only decides which rows
 * there are, such as a join's key, is not among them.
 *
 * @param name the output column, or {@code *} for those of a star that no schema lists
 * @param sources in the order in which they are read; none for a constant
 * @param exact false if a name could belong to several tables with no schema, which are then all
 *     listed, or if the value comes through text that Tenon does not read
 */
public record Lineage(String name, List<Lineage.SourceColumn> sources, boolean exact) {
  /**
   * A column of a stored table, a file or a dbt model.
   *
   * @param input the alias of the port's input through which it is reached
   * @param table the table's dotted name; for rows that are written out, their alias
   * @param column its name, or {@code *} for all that no schema lists
   */
  public record SourceColumn(String input, String table, String column) {}

  public Lineage {
    sources = List.copyOf(sources);
  }
}
