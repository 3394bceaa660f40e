package dev.tenon.runtime.files;

import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.spec.FileOptions;
import java.util.List;

/** Tells which changes of a cell's text may be no change of its value, as from 1.0 to 1.00. */
public final class Respellings {
  private static final String NUMBER = "-?(0|[1-9][0-9]*)(\\.[0-9]+)?";
  private static final String MOMENT =
      "\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?)?";

  private Respellings() {}

  /** Whether {@link #among} knows all the ways in which a file so read spells its values. */
  public static boolean covers(FileOptions options) {
    return options.decimal() == null && options.dateFormat() == null && options.nulls().isEmpty();
  }

  /**
   * The columns in which some change may be none, whatever their types turn out to be.
   *
   * @param changes DuckDB SQL for the port of that name, with the cells compared as text
   */
  public static List<String> among(String changes, DuckDbEngine engine) {
    String isNull =
        "{0} IS NULL OR "
            + CellSql.among("{0}", ColumnTyper.NULLS)
            + " OR "
            + CellSql.among("lower({0})", ColumnTyper.NULLS_AMONG_VALUES);
    // With another decimal mark, 1.234 is a thousand times as much.
    String query =
        """
        SELECT DISTINCT "column" FROM (SELECT "column", "left" AS a, "right" AS b FROM (
        %s
        )) WHERE CASE WHEN %s THEN true
          WHEN %s THEN a::DOUBLE = b::DOUBLE OR abs(a::DOUBLE / b::DOUBLE - 1000) < 1e-6 OR abs(b::DOUBLE / a::DOUBLE - 1000) < 1e-6
          WHEN %s THEN coalesce(TRY_CAST(a AS TIMESTAMP) = TRY_CAST(b AS TIMESTAMP), true)
          WHEN %s THEN lower(a) = lower(b) ELSE %s END"""
            .formatted(
                changes,
                "(" + isNull.replace("{0}", "a") + ") AND (" + isNull.replace("{0}", "b") + ")",
                bothMatch(NUMBER),
                bothMatch(MOMENT),
                bothMatch("(?i)true|false"),
                bothMatch("(?:" + NumberCell.ANY + ")|(?:" + DateLayout.ANY + ")|(?s:[\\[{].*)"));
    return engine.query(query).rows().stream().map(row -> String.valueOf(row.get(0))).toList();
  }

  private static String bothMatch(String regex) {
    return "regexp_full_match(a, %s) AND regexp_full_match(b, %1$s)"
        .formatted(DuckDbEngine.text(regex));
  }
}
