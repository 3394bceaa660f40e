package dev.tenon.doctor;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One key, with its values as text.
 *
 * @param rows how many rows have it
 * @param partners how many partners each of them has
 * @param nearly a key of the other side that it nearly matches; empty if that is not in question
 */
public record Example(
    List<@Nullable String> key, long rows, long partners, List<@Nullable String> nearly) {

  /** No-break spaces, characters of no width, and accents that stand apart from their letters. */
  private static final Pattern UNSEEN = Pattern.compile("[\\u00a0\\p{Cf}\\u0300-\\u036f]");

  /** The example on one line. Values stand in quotes, so that outer blanks show. */
  @JsonProperty
  public String text() {
    String text = quoted(key) + " in " + Words.count(rows, "row");
    if (!nearly.isEmpty()) {
      return text + ", against " + quoted(nearly);
    }
    return partners == 0
        ? text
        : text + (rows == 1 ? ", with " : ", each with ") + Words.count(partners, "partner");
  }

  static String quoted(List<@Nullable String> values) {
    List<String> shown = new ArrayList<>();
    for (String value : values) {
      shown.add(
          value == null
              ? "NULL"
              : '"'
                  + UNSEEN
                      .matcher(value)
                      .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)))
                      .replace("\t", "\\t")
                      .replace("\r", "\\r")
                      .replace("\n", "\\n")
                  + '"');
    }
    return shown.size() == 1 ? shown.get(0) : "(" + String.join(", ", shown) + ")";
  }
}
