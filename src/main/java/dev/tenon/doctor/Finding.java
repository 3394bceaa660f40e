package dev.tenon.doctor;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.tenon.catalog.Name;
import dev.tenon.spec.Match;
import dev.tenon.spec.Tolerance;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One cause of lost or multiplied rows.
 *
 * @param step the step's number, from 1
 * @param input the side whose rows are counted
 * @param rows how many of its rows this concerns
 * @param otherRows how many rows of the other side the same fix would give a partner
 * @param fix what to do about it
 * @param condition the step's whole condition with the fix made, as an Advanced spec takes it; null
 *     where the fix is not a condition
 * @param looser the same fix as a match row, where it is a {@code within} or a {@code similar}
 */
public record Finding(
    Kind kind,
    int step,
    String input,
    long rows,
    long otherRows,
    String message,
    List<Example> examples,
    String fix,
    @Nullable String condition,
    @Nullable LooserRow looser) {

  /** An equality of two columns, with one of {@code within} and {@code similar} to give it. */
  public record LooserRow(
      String left, String right, @Nullable String within, @Nullable String similar) {
    /** The row with this setting if it is that equality, and otherwise as it is. */
    public Match appliedTo(Match row) {
      if (row.op() != Match.Op.EQ
          || !Name.of(row.left()).matches(Name.of(left))
          || !Name.of(row.right()).matches(Name.of(right))) {
        return row;
      }
      return within != null
          ? row.within(Tolerance.parse(within))
          : row.similar(Match.similarity(Objects.requireNonNull(similar)));
    }
  }

  Finding(
      Kind kind,
      int step,
      String input,
      long rows,
      String message,
      List<Example> examples,
      String fix,
      @Nullable String condition) {
    this(kind, step, input, rows, 0, message, examples, fix, condition, null);
  }

  /** This finding and the same one seen from the other side, as one. */
  Finding with(Finding mirror, String mirrorLabel) {
    String both =
        message + ", and so would " + Words.count(mirror.rows, "row") + " of " + mirrorLabel;
    return new Finding(
        kind, step, input, rows, mirror.rows, both, examples, fix, condition, looser);
  }

  /** This finding for a lookup, whose match rows no SQL condition can replace. */
  Finding inLookup(String pass) {
    return new Finding(
        kind, step, input, rows, otherRows, pass + message, examples, fix, null, null);
  }

  Finding with(@Nullable LooserRow row) {
    return new Finding(kind, step, input, rows, otherRows, message, examples, fix, condition, row);
  }

  /** The causes that the doctor knows. */
  public enum Kind {
    DUPLICATE_KEYS,
    NULL_KEYS,
    BLANKS,
    CASE,
    LEADING_ZEROS,
    /** More than one of blanks, case and leading zeros at once. */
    SEVERAL,
    CAST,
    /** Keys that differ only in how an accent is encoded, or in characters of no width. */
    LOOK_ALIKES,
    /** Ids that a spreadsheet has turned into an exponent, such as 1.23457E+15. */
    ROUNDED_IDS,
    /** Words such as N/A that match each other as text. */
    PLACEHOLDERS,
    MATCH_ROW,
    /** Numbers or dates that are a little apart. */
    WITHIN,
    /** Texts that are a few edits apart. */
    SIMILAR,
    /** Rows that fail only a {@code within} or a {@code similar}. */
    CLOSEST_MISS,
    /** Rows whose partners went to other rows under {@code once}. */
    TAKEN;

    /** The stable spelling, such as {@code leading-zeros}. */
    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
