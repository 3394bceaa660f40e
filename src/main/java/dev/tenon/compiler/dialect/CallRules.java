package dev.tenon.compiler.dialect;

import java.util.Set;

/**
 * How functions behave, where no template can say it.
 *
 * @param regex whose rules a regular expression follows
 * @param regexAsSource whose rules it is read by, where {@code regex} is basic only to be safe
 * @param otherAggregates aggregates that Tenon does not translate
 * @param otherOrderedAggregates more of those, whose result depends on the order of the rows
 * @param otherVolatile untranslated functions whose result changes from call to call
 */
public record CallRules(
    Filter filter,
    IgnoreNulls ignoreNulls,
    RoundScale roundScale,
    Substring substring,
    CaseMapping letterCase,
    Trims trims,
    CodePoints codePoints,
    DatePlusNumber datePlusNumber,
    DateFormat dateFormat,
    JsonPath jsonPath,
    JsonContainer jsonContainer,
    RegexSyntax regex,
    RegexSyntax regexAsSource,
    Set<String> otherAggregates,
    Set<String> otherOrderedAggregates,
    Set<String> otherVolatile) {
  /** How an aggregate's FILTER is written. */
  public enum Filter {
    CASE,
    NATIVE,
    NOT_IN_WINDOWS
  }

  /** Whether IGNORE NULLS stands after a call's brackets or inside them. */
  public enum IgnoreNulls {
    AFTER,
    INSIDE,
    INSIDE_BUT_LEAD_LAG,
    NONE;

    public boolean isInside() {
      return this == INSIDE || this == INSIDE_BUT_LEAD_LAG;
    }
  }

  /**
   * How many digits ROUND leaves: the fewer of those asked for and the value's own, or one of them.
   */
  public enum RoundScale {
    FEWER,
    GIVEN,
    UNCHANGED
  }

  /**
   * What SUBSTRING does with a start below 1: the results for {@code 'abcde'}, a length of 4, and a
   * start of 0, -2 and -7.
   */
  public enum Substring {
    /** abc, a and nothing. */
    CLIPS,
    /** abc, de and ab; a negative length reads backwards. */
    WRAPS,
    /** abcd, de and ab. */
    WRAPS_FROM_ONE,
    /** Nothing, de and nothing. */
    WRAPS_OR_EMPTY,
    /** abcd, de and abcd. */
    WRAPS_OR_START,
    /** abcd, de and nothing. */
    WRAPS_OR_ONE;

    /** Whether the length may count places before the first character. */
    public boolean mayStartBefore() {
      return this == CLIPS || this == WRAPS || this == WRAPS_FROM_ONE;
    }
  }

  /** Which of Unicode's mappings UPPER and LOWER use: one letter for one, or ß as SS too. */
  public enum CaseMapping {
    VARIES,
    SIMPLE,
    SIMPLE_AND_CAPITAL_SHARP_S,
    FULL
  }

  /** What TRIM removes when it is given no characters. */
  public enum Trims {
    SPACES,
    SEPARATORS,
    WHITE_SPACE,
    BREAKING_WHITE_SPACE
  }

  /** How a string spells a character by its number. */
  public enum CodePoints {
    CALLS,
    UNICODE_STRING,
    BACKSLASH_U,
    UNISTR
  }

  /** What a number adds to a date. */
  public enum DatePlusNumber {
    OTHER,
    DAYS,
    /** The date counts as the number that its digits spell. */
    DIGITS
  }

  /**
   * How a format spells the year, month and minute: YYYY MM MI, yyyy MM mm, %Y %m %M or %Y %m %i.
   */
  public enum DateFormat {
    SQL,
    JAVA,
    STRFTIME,
    MYSQL
  }

  /** How a JSON path is written: $."a b", $['a b'], $["a b"], "a b" or {"a b"}. */
  public enum JsonPath {
    QUOTES,
    BRACKETS,
    DOUBLE_QUOTED_BRACKETS,
    BARE,
    LIST
  }

  /** What a path that is read as text gives for an object or an array. */
  public enum JsonContainer {
    /** Its JSON, with the engine's own blanks or order of keys. */
    OWN_LAYOUT,
    /** Its JSON, with no blanks. */
    COMPACT,
    NULL
  }

  /** Whose rules a regular expression follows. */
  public enum RegexSyntax {
    /** Only what POSIX says. */
    BASIC,
    RE2,
    JAVA,
    /** Perl's, with classes such as {@code \d} that take in every script. */
    UNICODE,
    /** Tcl's, in which the longest match wins and a dot matches any character. */
    TCL,
    /** POSIX's, with Perl's classes and escapes. */
    EXTENDED,
    /** As that, but its classes take in every script, and a backslash in a set is itself. */
    EXTENDED_ANY_SCRIPT;

    /** Whether alternatives are tried in order, where POSIX takes the longest. */
    public boolean takesFirstWay() {
      return this == RE2 || this == JAVA || this == UNICODE;
    }

    public boolean hasAsciiClasses() {
      return this == RE2 || this == JAVA || this == EXTENDED;
    }

    /** Whether a dot matches all but a line feed. */
    public boolean endsLinesAtNewline() {
      return this == RE2 || this == EXTENDED || this == EXTENDED_ANY_SCRIPT;
    }

    /** The anchor that matches at the very end, and not before a last line end. */
    public String endOfText() {
      return this == JAVA || this == UNICODE ? "\\z" : "$";
    }

    /** What opens a group that need not capture. */
    public String plainGroup() {
      return this == BASIC || this == EXTENDED ? "(" : "(?:";
    }
  }
}
