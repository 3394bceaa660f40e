package dev.tenon.compiler.function.text;

import static dev.tenon.catalog.SqlType.VARCHAR;
import static dev.tenon.compiler.function.Definition.scalar;
import static dev.tenon.compiler.function.Definition.test;
import static dev.tenon.compiler.plan.Parameter.ANY;
import static dev.tenon.compiler.plan.Parameter.INTEGER;
import static dev.tenon.compiler.plan.Parameter.POSITION;
import static dev.tenon.compiler.plan.Parameter.TEXT;
import static dev.tenon.compiler.plan.Parameter.TEXT_PART;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.Definition.Nulls;
import dev.tenon.compiler.plan.Function.TextUse;
import dev.tenon.compiler.plan.Function.Volatility;
import dev.tenon.compiler.plan.Parameter;

/** Functions of text. Places and lengths count code points, from 1. */
@SuppressWarnings("ImmutableEnumChecker") // A definition is not changed once it is built.
public enum TextFunction implements Builtin {
  CONCAT(text(TEXT).andMore(TEXT).translatedBy((out, call) -> Concatenation.of(out, call.args()))),
  CONCAT_SKIPPING_NULLS(
      text(TEXT_PART)
          .andMore(TEXT_PART)
          .nulls(Nulls.SKIPPED)
          .translatedBy(Concatenation::skippingNulls)),
  /** The separator, then the parts. */
  CONCAT_WS(
      text(TEXT_PART, TEXT_PART)
          .andMore(TEXT_PART)
          .nulls(Nulls.SKIPPED)
          .otherwise(Concatenation::withSeparator)),
  CONCAT_WS_STRICT(
      text(TEXT_PART, TEXT_PART).andMore(TEXT_PART).otherwise(Concatenation::withSeparator)),
  LENGTH(scalar(TEXT).returns(SqlType.INTEGER)),
  /** The bytes that the text takes in UTF-8. */
  BYTE_LENGTH(scalar(TEXT).returns(SqlType.INTEGER)),
  REVERSE(text(TEXT)),
  /** Unicode's normal form NFC: a letter and its accent become one code point where they can. */
  COMPOSE_ACCENTS(text(TEXT)),
  REPLACE(text(TEXT, TEXT, TEXT).translatedBy(TextSearch::replace)),
  TRANSLATE(text(TEXT, TEXT, TEXT).internal()),
  /** The character of a code point. */
  CHR(text(INTEGER).internal()),
  CHARACTERS(text(INTEGER).andMore(INTEGER).internal()),
  UUID(text().is(Volatility.VOLATILE)),

  LOWER(text(TEXT).translatedBy(LetterCase::lower)),
  UPPER(text(TEXT).translatedBy(LetterCase::upper)),
  /** Small letters, but a capital at the start and after each space. */
  CAPITALIZE_WORDS(text(TEXT)),
  /** As that, and after any other character that is no letter or digit. */
  CAPITALIZE_RUNS(text(TEXT)),
  /** As {@link #CAPITALIZE_WORDS}, and after white space or any ASCII mark but ' ` and =. */
  CAPITALIZE_AFTER_MARKS(text(TEXT)),
  /** A float with commas between its thousands, rounded half to even to that many decimals. */
  FORMAT_NUMBER(text(Parameter.NUMBER, INTEGER).translatedBy(GroupedDigits::grouped)),
  /** As {@link #FORMAT_NUMBER}, by way of a decimal and with a picture such as {@code 9,990.00}. */
  FORMAT_BY_PICTURE(text(Parameter.NUMBER, INTEGER, TEXT).internal()),
  /** Only A to Z change. */
  LOWER_ASCII(text(TEXT).otherwise(LetterCase::ascii)),
  UPPER_ASCII(text(TEXT).otherwise(LetterCase::ascii)),
  /** The text with ς for each Σ that ends a word. */
  FINAL_SIGMA(text(TEXT).internal()),
  /** The same for texts that differ only in letter case. */
  IGNORE_CASE(text(TEXT).own().otherwise(LetterCase::folded)),

  /** The same text, under a collation that orders by code point. */
  IN_CODE_POINT_ORDER(
      scalar(TEXT)
          .returns(VARCHAR.inCodePointOrder())
          .internal()
          .translatedBy((out, call) -> call.arg(0))),
  /** The text, then what is looked for; 0 if it is not found. */
  STRPOS(scalar(TEXT, TEXT).returns(SqlType.INTEGER).text(TextUse.MATCHES)),
  CONTAINS(search().otherwise(TextSearch::contains)),
  STARTS_WITH(search().otherwise(TextSearch::atEdge)),
  ENDS_WITH(search().otherwise(TextSearch::atEdge)),
  /** The value, the pattern, and with {@code _ESCAPE} the escape character. */
  LIKE(search().translatedBy(LikePatterns::spell)),
  LIKE_ESCAPE(test(TEXT, TEXT, TEXT).text(TextUse.MATCHES).translatedBy(LikePatterns::spell)),
  ILIKE(search().translatedBy(LikePatterns::spell)),
  ILIKE_ESCAPE(test(TEXT, TEXT, TEXT).text(TextUse.MATCHES).translatedBy(LikePatterns::spell)),
  /** A LIKE that ignores the case of A to Z alone. */
  LIKE_ASCII_CASE(search().andMore(TEXT).translatedBy(LikePatterns::spell)),
  GLOB(test(TEXT, TEXT).internal()),
  /** The first match of a regular expression, or NULL if there is none. */
  REGEXP_SUBSTR(matched().translatedBy(Matching::extract)),
  /** As {@link #REGEXP_SUBSTR}, but what the first group matched if the pattern has one. */
  REGEXP_FIRST_GROUP(matched().translatedBy(Matching::extract)),
  /** As {@link #REGEXP_SUBSTR}, but what the group of that number matched. */
  REGEXP_GROUP(text(TEXT, TEXT, INTEGER).text(TextUse.MATCHES).translatedBy(Matching::extract)),
  REGEXP_CONTAINS(search().translatedBy(Matching::test)),
  REGEXP_MATCHES_ALL(search().translatedBy(Matching::test)),
  /** The text, the pattern, and what replaces each match. */
  REGEXP_REPLACE(text(TEXT, TEXT, TEXT).text(TextUse.MATCHES).translatedBy(Matching::replace)),
  REGEXP_REPLACE_FIRST(
      text(TEXT, TEXT, TEXT).text(TextUse.MATCHES).translatedBy(Matching::replace)),
  /** A digest of the text in UTF-8, as hexadecimal digits in lower case. */
  MD5(text(TEXT)),
  SHA1(text(TEXT)),
  SHA256(text(TEXT)),
  /** Bytes as hexadecimal digits in lower case. */
  HEX(text(ANY).preparedBy(Encodings::ofDigest).translatedBy(Encodings::hex)),
  UNHEX(scalar(TEXT).returns(SqlType.of(SqlType.Kind.BINARY))),
  /** That of the first character, or 0 for empty text. */
  CODE_POINT(scalar(TEXT).returns(SqlType.INTEGER)),
  FROM_CODE_POINT(text(INTEGER).translatedBy(Encodings::character)),
  /** A count below 1 gives empty text. */
  REPEAT(text(TEXT, POSITION)),
  /** The text, some characters, and their replacements. One that has none is removed. */
  REPLACE_CHARACTERS(text(TEXT, TEXT, TEXT).translatedBy(Encodings::translated)),
  /** The text, less every match of a regular expression. */
  REMOVE_MATCHES(text(TEXT, TEXT).internal()),

  /** The text, a start of 1 or more, and a length of 0 or more. */
  SUBSTRING(text(TEXT, POSITION, POSITION).refinedBy(Substrings::refined)),
  SUBSTRING_FROM(text(TEXT, POSITION).refinedBy(Substrings::refined)),
  /** With any start and length, which mean what the source says. */
  SUBSTRING_ANY(text(TEXT, POSITION, POSITION).internal().translatedBy(Substrings::anyStart)),
  SUBSTRING_FROM_ANY(text(TEXT, POSITION).internal().translatedBy(Substrings::anyStart)),
  /** A negative count gives empty text. */
  LEFT(text(TEXT, POSITION).translatedBy(Substrings::end)),
  RIGHT(text(TEXT, POSITION).translatedBy(Substrings::end)),
  /** A negative count gives all but so many characters. */
  LEFT_OR_DROP(text(TEXT, POSITION).translatedBy(Substrings::end)),
  RIGHT_OR_DROP(text(TEXT, POSITION).translatedBy(Substrings::end)),
  /** The text, the width and the filler. Longer text is cut. */
  LPAD(text(TEXT, POSITION, TEXT).translatedBy(Substrings::pad)),
  RPAD(text(TEXT, POSITION, TEXT).translatedBy(Substrings::pad)),
  /** The parts between a separator, as an array. Empty text has one part. */
  SPLIT(scalar(TEXT, TEXT).returns(SqlType.array(VARCHAR)).translatedBy(Splitting::all)),
  /** As {@link #SPLIT}, where the separator is a regular expression. */
  SPLIT_AT_MATCHES(
      scalar(TEXT, TEXT).returns(SqlType.array(VARCHAR)).translatedBy(Splitting::atMatches)),
  /** The text, the separator and the place. Past the last part it is empty. */
  SPLIT_PART(text(TEXT, TEXT, INTEGER).translatedBy(Splitting::part)),
  /** Past the last part it is NULL. */
  SPLIT_PART_OR_NULL(text(TEXT, TEXT, INTEGER).translatedBy(Splitting::part)),
  /** NULL text gives empty text too. */
  SPLIT_PART_OR_EMPTY(text(TEXT, TEXT, INTEGER).nulls(Nulls.COUNTED).translatedBy(Splitting::part)),
  SPLIT_PART_FROM_END(text(TEXT, TEXT, INTEGER).internal()),

  /** Removes what the source takes for blanks. */
  TRIM(text(TEXT).translatedBy(Trimming.BOTH::blanks)),
  LTRIM(text(TEXT).translatedBy(Trimming.LEADING::blanks)),
  RTRIM(text(TEXT).translatedBy(Trimming.TRAILING::blanks)),
  /** Removes any of the given characters. */
  TRIM_CHARS(text(TEXT, TEXT).translatedBy(Trimming.BOTH::given)),
  LTRIM_CHARS(text(TEXT, TEXT).translatedBy(Trimming.LEADING::given)),
  RTRIM_CHARS(text(TEXT, TEXT).translatedBy(Trimming.TRAILING::given)),
  /** Removes repeats of the given text. */
  TRIM_TEXT(text(TEXT, TEXT).translatedBy(Trimming.BOTH::given)),
  LTRIM_TEXT(text(TEXT, TEXT).translatedBy(Trimming.LEADING::given)),
  RTRIM_TEXT(text(TEXT, TEXT).translatedBy(Trimming.TRAILING::given)),
  /**
   * The fewest insertions, deletions and replacements of a code point that make one text the other.
   */
  EDITS_BETWEEN(
      scalar(TEXT, TEXT)
          .returns(SqlType.INTEGER)
          .own()
          .otherwise(
              (out, call) -> {
                throw out.refuse(
                    "similar",
                    "it has no function that counts the edits between two texts; run the join on duckdb");
              })),
  /** The same for texts that differ only in outer white space. */
  IGNORE_BLANKS(text(TEXT).own().otherwise(Trimming.BOTH::whiteSpace));

  private final Definition definition;

  TextFunction(Definition definition) {
    this.definition = definition;
  }

  @Override
  public Definition definition() {
    return definition;
  }

  private static Definition text(Parameter... parameters) {
    return scalar(parameters).returns(VARCHAR);
  }

  private static Definition matched() {
    return text(TEXT, TEXT).text(TextUse.MATCHES);
  }

  private static Definition search() {
    return test(TEXT, TEXT).text(TextUse.MATCHES);
  }
}
