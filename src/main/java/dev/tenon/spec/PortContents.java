package dev.tenon.spec;

import java.util.List;

/**
 * What one port of a two-input join holds.
 *
 * @param holds a phrase for a form or a legend
 * @param alwaysEmpty whether the join type leaves it empty, whatever the data
 */
public record PortContents(String port, String holds, boolean alwaysEmpty) {
  static List<PortContents> of(JoinType type) {
    return switch (type) {
      case INNER, NATURAL_INNER -> ports(false, "matched pairs", false);
      case LEFT, NATURAL_LEFT -> ports(true, "matched pairs, and left rows with no partner", false);
      case RIGHT, NATURAL_RIGHT ->
          ports(false, "matched pairs, and right rows with no partner", true);
      case FULL, NATURAL_FULL ->
          ports(true, "matched pairs, and rows of either input with no partner", true);
      case OTHER -> ports(false, "the rows that the warehouse gives this type", false);
      case SEMI -> ports(false, "left rows that have a partner, each once", false);
      case ANTI ->
          List.of(
              new PortContents("out0", "left rows that have a partner", false),
              result("left rows with no partner"),
              rejects("out2", "right", false));
      case CROSS ->
          List.of(
              new PortContents("out0", "every left row, if the right input is empty", false),
              result("every pair"),
              new PortContents("out2", "every right row, if the left input is empty", false));
      case ASOF, ASOF_LEFT ->
          List.of(
              rejects("out0", "left", type == JoinType.ASOF_LEFT),
              result(
                  "each left row with its nearest partner"
                      + (type == JoinType.ASOF ? "" : ", and left rows with no partner")),
              new PortContents("out2", "right rows that are nearest to no left row", false));
    };
  }

  private static List<PortContents> ports(boolean keepsLeft, String result, boolean keepsRight) {
    return List.of(
        rejects("out0", "left", keepsLeft), result(result), rejects("out2", "right", keepsRight));
  }

  private static PortContents result(String holds) {
    return new PortContents("out1", holds, false);
  }

  private static PortContents rejects(String port, String side, boolean kept) {
    String holds = kept ? "nothing: every %s row is kept" : "%s rows with no partner";
    return new PortContents(port, holds.formatted(side), kept);
  }
}
