package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.GLOB;
import static dev.tenon.compiler.function.text.TextFunction.ILIKE;
import static dev.tenon.compiler.function.text.TextFunction.ILIKE_ESCAPE;
import static dev.tenon.compiler.function.text.TextFunction.LIKE;
import static dev.tenon.compiler.function.text.TextFunction.LIKE_ASCII_CASE;
import static dev.tenon.compiler.function.text.TextFunction.LIKE_ESCAPE;
import static dev.tenon.compiler.function.text.TextFunction.LOWER;
import static dev.tenon.compiler.function.text.TextFunction.REPLACE;

import dev.tenon.compiler.dialect.CallFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** LIKE and ILIKE, whose escape character, letter case and wildcards differ by dialect. */
final class LikePatterns {
  private static final String BACKSLASH = "\\";

  private final CallRenderer out;
  private final Expr value;
  private final boolean anyCase;

  /** The source's escape character; empty if it has none. */
  private final String escape;

  private LikePatterns(CallRenderer out, Expr value, boolean anyCase, String escape) {
    this.out = out;
    this.value = value;
    this.anyCase = anyCase;
    this.escape = escape;
  }

  static Expr spell(CallRenderer out, Call call) {
    List<Expr> args = call.args();
    String escape = out.source().has(CallFeature.LIKE_BACKSLASH) ? BACKSLASH : "";
    if (args.size() > 2) {
      escape = Constants.text(args.get(2));
      if (escape == null || escape.length() > 1 || StringUtils.containsAny(escape, "%_")) {
        throw out.refuse("ESCAPE has to be one constant character, and not a wildcard");
      }
    }
    String constant = Constants.text(args.get(1));
    boolean anyCase = call.is(ILIKE) || call.is(ILIKE_ESCAPE);
    if (call.is(LIKE_ASCII_CASE)) {
      if (constant == null || !StringUtils.isAsciiPrintable(constant)) {
        throw out.refuse("the source ignores the case of A to Z alone; use a constant in ASCII");
      }
      anyCase = constant.chars().anyMatch(Character::isLetter);
    }
    boolean readsSets = out.source().has(CallFeature.LIKE_SETS);
    if (readsSets && constant != null && constant.contains("[")) {
      String plain = LikeSets.plain(constant, escape, BACKSLASH);
      if (plain != null) {
        return new LikePatterns(out, args.get(0), anyCase, BACKSLASH).constant(plain);
      }
      return anyCase
          ? LikeSets.matching(
              out,
              out.spell(LOWER, args.get(0)),
              constant.toLowerCase(Locale.ROOT),
              escape.toLowerCase(Locale.ROOT))
          : LikeSets.matching(out, args.get(0), constant, escape);
    }
    var like = new LikePatterns(out, args.get(0), anyCase, escape);
    if (constant != null) {
      return like.constant(constant);
    }
    return readsSets
        ? LikeSets.guarded(out, args.get(1), like.calculated(args.get(1)))
        : like.calculated(args.get(1));
  }

  private boolean globs() {
    return !out.has(LIKE);
  }

  private boolean hasSets() {
    return out.target().has(CallFeature.LIKE_SETS);
  }

  private boolean escapesByDefault() {
    return out.target().has(CallFeature.LIKE_BACKSLASH);
  }

  private Expr constant(String pattern) {
    String mark = escapesByDefault() ? BACKSLASH : "!";
    StringBuilder plain = new StringBuilder();
    StringBuilder marked = new StringBuilder();
    boolean needsMarks = escapesByDefault();
    for (int i = 0; i < pattern.length(); i++) {
      boolean escaped = !escape.isEmpty() && pattern.startsWith(escape, i);
      if (escaped && ++i == pattern.length()) {
        throw out.refuse("the pattern ends with its escape character");
      }
      char c = pattern.charAt(i);
      boolean isWildcard = c == '%' || c == '_';
      if (globs()) {
        boolean special = c == '*' || c == '?' || c == '[';
        plain.append(isWildcard && !escaped ? (c == '%' ? "*" : "?") : special ? "[" + c + "]" : c);
      } else {
        boolean special = (isWildcard && escaped) || (c == '[' && hasSets());
        needsMarks |= special;
        plain.append(c);
        marked.append(special || c == mark.charAt(0) ? mark : "").append(c);
      }
    }
    if (globs() || !needsMarks) {
      return write(Exprs.text(plain.toString()), "");
    }
    return write(Exprs.text(marked.toString()), escapesByDefault() ? "" : mark);
  }

  private Expr calculated(Expr pattern) {
    if (globs()) {
      return write(asGlob(pattern), "");
    }
    if (escape.isEmpty()) {
      Expr safe = hasSets() ? replace(pattern, "[", "[[]") : pattern;
      return write(escapesByDefault() ? replace(safe, BACKSLASH, BACKSLASH.repeat(2)) : safe, "");
    }
    Expr safe = hasSets() ? replace(pattern, "[", escape + "[") : pattern;
    return write(safe, escape.equals(BACKSLASH) && escapesByDefault() ? "" : escape);
  }

  private Expr asGlob(Expr pattern) {
    if (StringUtils.containsAny(escape, "[]*?")) {
      throw out.refuse("a calculated pattern cannot have this escape character");
    }
    Expr glob = pattern;
    for (String special : List.of("[", "*", "?")) {
      glob = replace(glob, special, "[" + special + "]");
    }
    // After the first step no bracket is followed by a second and then a third.
    String escapeItself = "[[[";
    glob = escape.isEmpty() ? glob : replace(glob, escape.repeat(2), escapeItself);
    glob = replace(replace(glob, "%", "*"), "_", "?");
    if (escape.isEmpty()) {
      return glob;
    }
    glob = replace(replace(glob, escape + "*", "%"), escape + "?", "_");
    return replace(replace(glob, escape, ""), escapeItself, escape);
  }

  private Expr replace(Expr text, String old, String with) {
    return out.spell(REPLACE, text, Exprs.text(old), Exprs.text(with));
  }

  private Expr write(Expr pattern, String mark) {
    TextFunction ilike = mark.isEmpty() ? ILIKE : ILIKE_ESCAPE;
    boolean isNative = anyCase && out.has(ilike);
    boolean folds = anyCase && !isNative;
    Expr left = folds ? out.spell(LOWER, value) : value;
    Expr right = folds ? lower(pattern) : pattern;
    TextFunction name = globs() ? GLOB : isNative ? ilike : mark.isEmpty() ? LIKE : LIKE_ESCAPE;
    return mark.isEmpty()
        ? out.spell(name, left, right)
        : out.spell(name, left, right, Exprs.text(mark));
  }

  private Expr lower(Expr pattern) {
    String constant = Constants.text(pattern);
    return constant != null && StringUtils.isAsciiPrintable(constant)
        ? Exprs.text(constant.toLowerCase(Locale.ROOT))
        : out.spell(LOWER, pattern);
  }
}
