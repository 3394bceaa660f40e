package dev.tenon.doctor;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What the doctor learnt about a join.
 *
 * @param steps the facts of each join of the chain, in order
 * @param findings what looks like a fault; none on clean data
 */
public record Diagnosis(List<Step> steps, List<Finding> findings) {
  /** The findings in one line. */
  @JsonProperty
  public String verdict() {
    if (!findings.isEmpty()) {
      return Words.count(findings.size(), "finding");
    }
    return steps.stream().anyMatch(step -> step.left.unmatched + step.right.unmatched > 0)
        ? "No findings. Some rows have no partner, but the doctor sees no fault in their keys."
        : "No findings.";
  }

  /**
   * One join of the chain. Its left side is the result of the steps before it.
   *
   * @param number from 1
   * @param relationship such as {@code many-to-one}, judged on actual matches; {@code none} if
   *     nothing matches
   * @param rows how many rows there are after this step
   * @param matchRows empty unless the condition is an AND and some rows have no partner
   */
  public record Step(
      int number,
      String type,
      String condition,
      String relationship,
      long rows,
      Side left,
      Side right,
      List<MatchRow> matchRows) {}

  /**
   * One side of a step.
   *
   * @param input its alias, or those of the inputs that the condition reads
   * @param label what its counts are of: an input's alias, or {@code in0 + in1} for the rows that
   *     earlier steps leave
   * @param keys the values that it is matched on
   * @param unmatched the rows with no partner
   * @param nullKeys those of them that have a NULL key
   * @param multiplyingKeys how many keys have more than one partner
   * @param multipliedRows how many rows have those keys
   * @param multiplyMost those of the keys that make the most pairs
   * @param commonestUnmatched the commonest keys that have no partner and no NULL
   */
  public record Side(
      String input,
      String label,
      List<String> keys,
      long rows,
      long unmatched,
      long nullKeys,
      long mostPartners,
      long multiplyingKeys,
      long multipliedRows,
      List<Example> multiplyMost,
      List<Example> commonestUnmatched) {}

  /**
   * One term of a condition. The terms apply in turn, equalities first.
   *
   * @param rejects the rows of {@code input}, with no NULL key, that lose their last partner here
   */
  public record MatchRow(String condition, String input, long rejects) {}
}
