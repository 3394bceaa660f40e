package dev.tenon.compiler.function;

import java.util.List;
import java.util.Locale;

/** The keys of a dialect file's {@code calls} section. The first value of each is the default. */
enum Habit {
  /** How an aggregate's FILTER is written. */
  FILTER("case", "native", "not-in-windows"),
  /** Whether IGNORE NULLS stands inside a call's brackets or after them. */
  IGNORE_NULLS("after", "inside", "inside-but-lead-lag", "none"),
  /** What a cast to an integer does with the fraction of a number. */
  NUMBER_TO_INTEGER("rounds", "rounds-floats-to-even", "rounds-floats-up", "truncates", "varies"),
  /** What a cast to an integer does with text such as 2.5. */
  TEXT_TO_INTEGER("fails", "rounds", "truncates"),
  /** What TRUE becomes when it is cast to text. */
  TRUE_AS_TEXT("lower", "upper", "digit"),
  /** What a number such as 0.1 is. With {@code floats}, the engine has no exact decimals. */
  DECIMALS("exact", "float-literals", "floats"),
  /** Whether a choice among decimals gives all of them the largest scale, or each its own. */
  MIXED_SCALES("widened", "kept"),
  /** What a cast to a coarser time does with the digits that do not fit. */
  SECOND_FRACTIONS("rounds", "truncates", "varies"),
  /** What a cast to a timestamp does with text that ends in an offset such as +02:00. */
  OFFSET_IN_TEXT("dropped", "applied"),
  /** Which integers may give a place or a length in text. */
  COUNTS("any", "no-bigint"),
  /** How many digits ROUND leaves after the point, beside those asked for and the value's own. */
  ROUND_SCALE("fewer", "given", "unchanged"),
  /** What TRUE becomes in CONCAT: what a cast makes of it, or its first letter. */
  TRUE_IN_CONCAT("as-cast", "letter"),
  /** With {@code digits}, a date in a sum counts as the number that its digits spell. */
  DATE_PLUS_NUMBER("other", "days", "digits"),
  DATE_MINUS_DATE("other", "days"),
  /** Whether the function that collects an array takes an ORDER BY. */
  ORDERED_ARRAYS("native", "none"),
  /** Which comes first in {@code TRIM(a, b)}. */
  TRIM_ARGUMENTS("text-first", "characters-first"),
  /**
   * How a format spells the year, month and minute: YYYY MM MI, yyyy MM mm, %Y %m %M or %Y %m %i.
   */
  DATE_FORMAT("sql", "java", "strftime", "mysql"),
  /** What SUBSTRING does with a start below 1; see {@link Substrings}. */
  SUBSTRING("clips", "wraps", "wraps-from-one", "wraps-or-empty", "wraps-or-start", "wraps-or-one"),
  /** Whether REPLACE of empty text keeps the text, or inserts around each character. */
  EMPTY_SEARCH("keeps", "inserts"),
  /** Which of Unicode's mappings UPPER and LOWER use: one letter for one, or ß as SS too. */
  LETTER_CASE("varies", "simple", "simple-and-capital-sharp-s", "full"),
  /** What TRIM removes when it is given no characters. */
  TRIMS("spaces", "separators", "white-space", "breaking-white-space"),
  /** The escape character of a LIKE that names none. */
  LIKE_ESCAPE("none", "backslash"),
  /** What stands for a set of characters in a LIKE pattern. */
  LIKE_SETS("none", "brackets"),
  /** How a string spells a character by its number. */
  CODE_POINTS("calls", "unicode-string", "backslash-u", "unistr"),
  /** The index of an array's first element. */
  FIRST_INDEX("1", "0"),
  /** Whether a record has to stand in brackets before the dot of its field. */
  FIELDS("plain", "after-brackets"),
  /** How a JSON path is written: $."a b", $['a b'], $["a b"], "a b" or {"a b"}. */
  JSON_PATH("quotes", "brackets", "double-quoted-brackets", "bare", "list"),
  /** Whether casting a JSON string to text keeps its quotes or gives the scalar. */
  CAST_OF_JSON("json", "scalar"),
  /** The window functions that read the whole partition when no frame is given. */
  WHOLE_FRAME("none", "first-and-last"),
  /** Whether LEAD and LAG take a third argument, the value past the edge. */
  LAG_DEFAULT("native", "none");

  @SuppressWarnings("ImmutableEnumChecker") // List.of makes it immutable.
  private final List<String> choices;

  Habit(String... choices) {
    this.choices = List.of(choices);
  }

  String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<String> choices() {
    return choices;
  }
}
