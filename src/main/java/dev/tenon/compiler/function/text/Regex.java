package dev.tenon.compiler.function.text;

import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.CallRules.RegexSyntax;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.TenonException;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A regular expression, read by its source's rules and written by a target's. It may hold
 * characters, sets, {@code \d \w \s}, the dot, anchors, groups, alternatives and counts.
 */
final class Regex {
  private static final String SPECIAL = "\\^$.|?*+()[]{}";
  private static final String SPECIAL_IN_SET = "\\^-[]&";
  private static final String CONTROLS = "\t\n\f\r";
  private static final String CONTROL_LETTERS = "tnfr";
  private static final String JAVA_LINE_ENDS = "\\n\\r\u0085\u2028\u2029";
  private static final Pattern COUNT = Pattern.compile("[*+?]|\\{(\\d{1,2})(?:,\\d{0,2})?}");

  /** Whether a match can have no characters. */
  boolean mayBeEmpty;

  /** Whether the first way to match may be shorter than the longest. */
  boolean hasChoices;

  /** Whether a match takes in a line end that the source's would stop before. */
  boolean takesLineEnd;

  /** How many groups the source's pattern has. */
  int groups;

  /** The groups that may take no part in a match, or match more than once. */
  final BitSet unsure = new BitSet();

  private final CallRenderer out;
  private final String pattern;
  private final RegexSyntax from;
  private final RegexSyntax to;
  private final boolean isTest;
  private final int onlyGroup;
  private final StringBuilder text = new StringBuilder();
  private int at;

  /**
   * Reads the pattern.
   *
   * @param isTest whether all that counts is that it matches
   * @param onlyGroup the one group that is to capture, or -1 for all
   */
  Regex(CallRenderer out, String pattern, boolean isTest, int onlyGroup) {
    this.out = out;
    this.pattern = pattern;
    CallRules source = out.source().calls();
    this.from = source.regex() == RegexSyntax.BASIC ? source.regexAsSource() : source.regex();
    this.to = out.target().calls().regex();
    this.isTest = isTest;
    this.onlyGroup = onlyGroup;
    mayBeEmpty = alternatives(0);
    if (at < pattern.length()) {
      throw refuse(at);
    }
  }

  /** The pattern for the target. */
  String text() {
    return text.toString();
  }

  /** The pattern for the target, where it has to match the whole of a text. */
  String whole() {
    return "^" + (pattern.contains("|") ? "(" + text + ")" : text) + to.endOfText();
  }

  private TenonException refuse(int start) {
    String part = pattern.substring(start, Math.min(pattern.length(), Math.max(at, start + 2)));
    return out.refuse("engines read " + part + " in a pattern differently");
  }

  private boolean take(String word) {
    boolean found = pattern.startsWith(word, at);
    at += found ? word.length() : 0;
    return found;
  }

  /** Each of these gives whether what it has read can match no characters. */
  private boolean alternatives(int depth) {
    int firstGroup = groups + 1;
    boolean empty = sequence(depth);
    while (take("|")) {
      text.append('|');
      empty |= sequence(depth);
      hasChoices = true;
      unsure.set(firstGroup, groups + 1);
    }
    return empty;
  }

  private boolean sequence(int depth) {
    int start = at;
    boolean empty = true;
    while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
      empty &= piece(depth);
    }
    if (at == start && (from == RegexSyntax.BASIC || to == RegexSyntax.BASIC)) {
      throw refuse(start);
    }
    return empty;
  }

  private boolean piece(int depth) {
    int start = at;
    if (take("^")) {
      text.append('^');
      return true;
    }
    if (take("$")) {
      end(start, depth);
      return true;
    }
    int firstGroup = groups + 1;
    boolean isGroup = take("(");
    boolean empty = isGroup ? group(start, depth) : character(start);
    Matcher count = COUNT.matcher(pattern).region(at, pattern.length());
    if (!count.lookingAt()) {
      return empty;
    }
    at = count.end();
    text.append(count.group());
    if (take("?")) {
      if (!isTest && !(from.takesFirstWay() && to.takesFirstWay())) {
        throw refuse(count.start());
      }
      text.append(isTest ? "" : "?");
    }
    if (empty && !isTest) {
      throw refuse(start);
    }
    hasChoices |= isGroup;
    unsure.set(firstGroup, groups + 1);
    return empty
        || "*?".contains(count.group())
        || (count.group(1) != null && Integer.parseInt(count.group(1)) == 0);
  }

  private void end(int start, int depth) {
    if (from == to && from != RegexSyntax.BASIC) {
      text.append('$');
    } else if (from.endOfText().equals("$")
        && from != RegexSyntax.BASIC
        && to != RegexSyntax.BASIC) {
      text.append(to.endOfText());
    } else if (from == RegexSyntax.JAVA
        && to != RegexSyntax.BASIC
        && depth == 0
        && (at == pattern.length() || pattern.charAt(at) == '|')) {
      // Java's also matches before a last line end.
      takesLineEnd = true;
      text.append(to.plainGroup())
          .append("\\r\\n|[" + JAVA_LINE_ENDS + "])?")
          .append(to.endOfText());
    } else {
      throw refuse(start);
    }
  }

  private boolean group(int start, int depth) {
    boolean captures = !take("?:");
    if (pattern.startsWith("?", at)
        || depth >= Limits.NESTING
        || (!captures && !isTest && to.plainGroup().equals("("))) {
      throw refuse(start);
    }
    groups += captures ? 1 : 0;
    text.append(captures && (onlyGroup < 0 || onlyGroup == groups) ? "(" : to.plainGroup());
    boolean empty = alternatives(depth + 1);
    if (!take(")")) {
      throw refuse(start);
    }
    text.append(')');
    return empty;
  }

  private boolean character(int start) {
    if (take(".")) {
      text.append(dot(start));
    } else if (take("[")) {
      set(start);
    } else if (atClass()) {
      String members = members();
      boolean negated = Character.isUpperCase(pattern.charAt(at - 1));
      text.append(members.length() == 2 ? members : (negated ? "[^" : "[") + members + "]");
    } else if (pattern.startsWith("\\b", at) && from == to && from.takesFirstWay()) {
      text.append("\\b");
      at += 2;
      return true;
    } else if (pattern.charAt(at) != '\\' && SPECIAL.indexOf(pattern.charAt(at)) >= 0) {
      throw refuse(start);
    } else {
      write(literal(), SPECIAL);
    }
    return false;
  }

  private String dot(int start) {
    if (from == RegexSyntax.BASIC || to == RegexSyntax.BASIC || from == RegexSyntax.UNICODE) {
      throw refuse(start);
    }
    if (from == to || (from.endsLinesAtNewline() && to.endsLinesAtNewline())) {
      return ".";
    }
    return from == RegexSyntax.JAVA
        ? "[^" + JAVA_LINE_ENDS + "]"
        : from == RegexSyntax.TCL ? "[\\s\\S]" : "[^\\n]";
  }

  private boolean atClass() {
    return pattern.startsWith("\\", at)
        && at + 1 < pattern.length()
        && "dwsDWS".indexOf(pattern.charAt(at + 1)) >= 0;
  }

  /** The class as it is if the target reads it alike, and else the members of its small form. */
  private String members() {
    int start = at;
    at += 2;
    char letter = Character.toLowerCase(pattern.charAt(at - 1));
    if (!from.hasAsciiClasses() || (letter == 's' && to == RegexSyntax.BASIC)) {
      throw refuse(start);
    }
    if (to.hasAsciiClasses() && (letter != 's' || from == to)) {
      return pattern.substring(start, at);
    }
    return letter == 'd'
        ? "0-9"
        : letter == 'w'
            ? "0-9A-Za-z_"
            : " \\t\\n\\f\\r" + (from == RegexSyntax.JAVA ? "\\x0B" : "");
  }

  private void set(int start) {
    text.append(take("^") ? "[^" : "[");
    int first = at;
    while (at == first || !take("]")) {
      int member = at;
      if (at == pattern.length() || "[]".indexOf(pattern.charAt(at)) >= 0 || take("&&")) {
        throw refuse(start);
      }
      if (atClass()) {
        String members = members();
        if (members.length() > 2 && Character.isUpperCase(pattern.charAt(at - 1))) {
          throw refuse(member);
        }
        text.append(members);
      } else if (pattern.charAt(at) == '-' && (at == first || pattern.startsWith("-]", at))) {
        text.append(pattern.charAt(at++));
      } else if (pattern.charAt(at) == '-'
          || ((from == RegexSyntax.BASIC || from == RegexSyntax.EXTENDED_ANY_SCRIPT)
              && take("\\"))) {
        throw refuse(member);
      } else {
        writeMember(literal(), member);
        if (!pattern.startsWith("-]", at) && take("-")) {
          text.append('-');
          writeMember(literal(), member);
        }
      }
    }
    text.append(']');
  }

  private void writeMember(int character, int start) {
    if (to == RegexSyntax.BASIC && SPECIAL_IN_SET.indexOf(character) >= 0) {
      throw refuse(start);
    }
    write(character, SPECIAL_IN_SET);
  }

  /** One character, which may follow a backslash. */
  private int literal() {
    int start = at;
    boolean escaped = take("\\");
    if (at == pattern.length()) {
      throw refuse(start);
    }
    int character = pattern.codePointAt(at);
    at += Character.charCount(character);
    if (!escaped || (character < 128 && !Character.isLetterOrDigit(character))) {
      return character;
    }
    if (CONTROL_LETTERS.indexOf(character) < 0 || from == RegexSyntax.BASIC) {
      throw refuse(start);
    }
    return CONTROLS.charAt(CONTROL_LETTERS.indexOf(character));
  }

  private void write(int character, String special) {
    int control = to == RegexSyntax.BASIC ? -1 : CONTROLS.indexOf(character);
    if (control >= 0) {
      text.append('\\').append(CONTROL_LETTERS.charAt(control));
    } else {
      text.append(special.indexOf(character) >= 0 ? "\\" : "").appendCodePoint(character);
    }
  }
}
