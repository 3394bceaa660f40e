package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.REGEXP_CONTAINS;
import static dev.tenon.compiler.function.text.TextFunction.REGEXP_FIRST_GROUP;
import static dev.tenon.compiler.function.text.TextFunction.REGEXP_GROUP;
import static dev.tenon.compiler.function.text.TextFunction.REGEXP_MATCHES_ALL;
import static dev.tenon.compiler.function.text.TextFunction.REGEXP_SUBSTR;

import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.dialect.CallRules.RegexSyntax;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The functions of regular expressions. */
final class Matching {
  private static final Pattern RUN = Pattern.compile("(\\[[^\\]]+]|\\\\?[^\\\\])\\*");

  private Matching() {}

  private static String constant(CallRenderer out, Expr text, String what) {
    String value = Constants.text(text);
    if (value == null) {
      throw out.refuse(what + " has to be a constant");
    }
    return value;
  }

  private static boolean readAlike(CallRenderer out) {
    RegexSyntax syntax = out.source().calls().regex();
    return syntax == out.target().calls().regex()
        && (syntax == RegexSyntax.RE2 || syntax == RegexSyntax.JAVA);
  }

  /** A pattern of which it matters what it matches. */
  private static Regex matching(CallRenderer out, String pattern, int onlyGroup) {
    Regex regex = new Regex(out, pattern, false, onlyGroup);
    if (regex.hasChoices
        && !(out.source().calls().regex().takesFirstWay()
            && out.target().calls().regex().takesFirstWay())) {
      throw out.refuse(
          "with alternatives or a counted group, some engines take the first match and some the longest");
    }
    return regex;
  }

  static Expr test(CallRenderer out, Call call) {
    if (readAlike(out) && out.has(call)) {
      return out.spell(call);
    }
    Regex regex = new Regex(out, constant(out, call.arg(1), "the pattern"), true, -1);
    if (call.is(REGEXP_MATCHES_ALL) && regex.takesLineEnd) {
      throw out.refuse("engines read $ in a pattern differently");
    }
    return out.has(call) || call.is(REGEXP_CONTAINS)
        ? out.spell((Builtin) call.function(), call.arg(0), Exprs.text(regex.text()))
        : out.spell(REGEXP_CONTAINS, call.arg(0), Exprs.text(regex.whole()));
  }

  static Expr extract(CallRenderer out, Call call) {
    Long given = call.is(REGEXP_GROUP) ? Constants.integer(call.arg(2)) : Long.valueOf(0);
    if (given == null || given < 0) {
      throw out.refuse("the number of the group has to be a constant");
    }
    if (readAlike(out) && out.has(call) && !call.is(REGEXP_GROUP)) {
      return out.spell(call);
    }
    String written = constant(out, call.arg(1), "the pattern");
    Regex regex = matching(out, written, -1);
    if (given > regex.groups) {
      throw out.refuse("the pattern has no group " + given);
    }
    int group = call.is(REGEXP_FIRST_GROUP) ? Math.min(1, regex.groups) : given.intValue();
    if (regex.unsure.get(group)) {
      throw out.refuse("engines give different values for a group that is optional or repeated");
    }
    if (regex.takesLineEnd) {
      throw out.refuse("the source's $ also matches before a last line end");
    }
    Expr pattern = Exprs.text(regex.text());
    if (group == 0 && out.has(REGEXP_SUBSTR)) {
      return out.spell(REGEXP_SUBSTR, call.arg(0), pattern);
    }
    return out.has(REGEXP_FIRST_GROUP)
        ? out.spell(
            REGEXP_FIRST_GROUP, call.arg(0), Exprs.text(matching(out, written, group).text()))
        : out.spell(REGEXP_GROUP, call.arg(0), pattern, Exprs.integer(group));
  }

  static Expr replace(CallRenderer out, Call call) {
    if (readAlike(out)) {
      return out.spell(call);
    }
    String replacement = constant(out, call.arg(2), "the replacement");
    String pattern = constant(out, call.arg(1), "the pattern");
    // To remove every run of a set, of any length, is to remove those that are not empty.
    boolean removesRuns =
        replacement.isEmpty()
            && call.is(TextFunction.REGEXP_REPLACE)
            && RUN.matcher(pattern).matches();
    Regex regex = matching(out, removesRuns ? StringUtils.chop(pattern) + "+" : pattern, -1);
    if (regex.takesLineEnd || regex.mayBeEmpty) {
      throw out.refuse(
          "engines replace an empty match, or one before a last line end, differently");
    }
    return out.spell(
        (Builtin) call.function(),
        call.arg(0),
        Exprs.text(regex.text()),
        Exprs.text(restyled(out, replacement, regex)));
  }

  /** A replacement, in which a group is either {@code $1} or a backslash and its number. */
  private static String restyled(CallRenderer out, String replacement, Regex regex) {
    char from = out.source().has(CallFeature.DOLLAR_GROUPS) ? '$' : '\\';
    char to = out.target().has(CallFeature.DOLLAR_GROUPS) ? '$' : '\\';
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < replacement.length(); i++) {
      char c = replacement.charAt(i);
      if (c == from || c == '\\') {
        char next = ++i < replacement.length() ? replacement.charAt(i) : ' ';
        int group = c == from ? Character.digit(next, 10) : -1;
        boolean moreDigits =
            i + 1 < replacement.length() && Character.isDigit(replacement.charAt(i + 1));
        if (group > 0 && group <= regex.groups && !regex.unsure.get(group) && !moreDigits) {
          text.append(to).append(next);
          continue;
        }
        if (c != '\\' || (next != '\\' && next != from)) {
          throw out.refuse("engines read " + c + next + " in a replacement differently");
        }
        c = next;
      }
      text.append(c == '\\' || c == to ? "\\" : "").append(c);
    }
    return text.toString();
  }
}
