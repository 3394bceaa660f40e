package dev.tenon.catalog;

import java.text.Normalizer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The name of a table, column or alias. Immutable. */
public final class Name {
  private final String text;
  private final boolean exact;
  private final boolean asciiWord;
  private final String key;
  private final boolean template;

  /**
   * Makes a name.
   *
   * @param exact whether its letter case is part of it. A name that is not exact is written without
   *     quotes where it can be, so that the warehouse folds it as usual.
   */
  public Name(String text, boolean exact) {
    this(text, exact, false);
  }

  private Name(String text, boolean exact, boolean template) {
    this.template = template;
    this.text = text;
    this.exact = exact;
    boolean word = !text.isEmpty() && text.charAt(0) > '9';
    boolean lower = true;
    for (int i = 0; word && i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_') {
        lower = false;
        word = c >= 'A' && c <= 'Z';
      }
    }
    this.asciiWord = word;
    String folded = word && lower ? text : text.toLowerCase(Locale.ROOT);
    // macOS saves an accent apart from its letter, and a keyboard types them as one.
    this.key = word ? folded : Normalizer.normalize(folded, Normalizer.Form.NFC);
  }

  public String text() {
    return text;
  }

  public boolean exact() {
    return exact;
  }

  /** Whether it is ASCII letters, digits and underscores, and does not start with a digit. */
  public boolean isAsciiWord() {
    return asciiWord;
  }

  /** Whether it has Jinja in it, and so is written as it stands. */
  public boolean isTemplate() {
    return template;
  }

  /** A name of a dbt model's that Jinja completes, such as <code>total_{{ kind }}</code>. */
  public static Name template(String text, boolean quoted) {
    return new Name(text, quoted, true);
  }

  public static Name plain(String text) {
    return new Name(text, false);
  }

  public static Name quoted(String text) {
    return new Name(text, true);
  }

  /** Reads a name as a spec gives it: plain text, or exact if it stands in double quotes. */
  public static Name of(String written) {
    boolean inQuotes = written.length() > 2 && written.startsWith("\"") && written.endsWith("\"");
    return inQuotes
        ? quoted(written.substring(1, written.length() - 1).replace("\"\"", "\""))
        : plain(written);
  }

  /** The form that {@link #of} reads back. */
  public String written() {
    return exact ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  /** Whether the two are the same, ignoring case. */
  public boolean matches(Name other) {
    return key.equals(other.key);
  }

  /** A key that is equal for names that are the same, ignoring case. */
  public String key() {
    return key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Name that && exact == that.exact && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }

  /** This name in one letter case, unless its case is part of it. */
  public Name folded() {
    return exact || template ? this : plain(text.toLowerCase(Locale.ROOT));
  }
}
