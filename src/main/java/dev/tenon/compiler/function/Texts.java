package dev.tenon.compiler.function;

import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.Flag;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Joining and trimming text. */
final class Texts {
  private static final String BREAKING_SEPARATORS =
      " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F\u3000";
  private static final String SEPARATORS = BREAKING_SEPARATORS + "\u00A0\u2007\u202F";
  private static final String LINE_ENDS = "\t\n\u000B\f\r\u2028\u2029";

  /** Unicode's White_Space property. */
  private static final String WHITE_SPACE = SEPARATORS + LINE_ENDS + "\u0085";

  /** Types for which a text function's name stands for another function. */
  private static final Set<Kind> NOT_TEXT =
      EnumSet.of(Kind.ARRAY, Kind.STRUCT, Kind.BINARY, Kind.JSON);

  private Texts() {}

  static @Nullable Expr rule(Site site, String name, List<Expr> args) {
    return switch (name) {
      case "concat" -> concat(site, args);
      case "concat_skipping_nulls" -> concatSkippingNulls(site, withTruths(site, args));
      case "concat_ws", "concat_ws_strict" -> withSeparator(site, name, withTruths(site, args));
      case "trim", "ltrim", "rtrim" ->
          site.agreesOn(Habit.TRIMS)
              ? site.entry(name, asText(site, args.get(0)))
              : trim(site, name, asText(site, args.get(0)), blanks(site.sourceHabit(Habit.TRIMS)));
      case "trim_chars", "ltrim_chars", "rtrim_chars", "trim_text", "ltrim_text", "rtrim_text" ->
          trimGiven(site, name, args);
      case "ignore_blanks" ->
          site.has(name, args)
              ? site.entry(name, asText(site, args.get(0)))
              : trim(site, "trim", asText(site, args.get(0)), WHITE_SPACE);
      case "replace" -> replace(site, asTexts(site, args));
      case "ignore_case" ->
          site.has(name, args)
              ? site.entry(name, asText(site, args.get(0)))
              : LetterCase.folded(site, asText(site, args.get(0)));
      case "lower" -> LetterCase.lower(site, asText(site, args.get(0)));
      case "upper" -> LetterCase.upper(site, asText(site, args.get(0)));
      case "length", "reverse" -> site.entry(name, asText(site, args.get(0)));
      case "lower_ascii", "upper_ascii" -> {
        if (site.has(name, args)) {
          yield null;
        }
        String lower = "abcdefghijklmnopqrstuvwxyz";
        List<Expr> cases = Written.texts(lower.toUpperCase(Locale.ROOT), lower);
        int from = name.equals("lower_ascii") ? 0 : 1;
        yield site.entry(
            "translate", asText(site, args.get(0)), cases.get(from), cases.get(1 - from));
      }
      case "like", "like_escape", "ilike", "ilike_escape", "like_ascii_case" ->
          LikePatterns.spell(site, name, args);
      default -> Substrings.rule(site, name, args);
    };
  }

  /** A number or a date as text, since few engines convert one unasked. */
  static Expr asText(Site site, Expr value) {
    SqlType type = value.type();
    if (NOT_TEXT.contains(type.kind())) {
      throw site.refuse("it is translated for text, not " + type.kind());
    }
    boolean converts = type.isNumber() || type.isTemporal() || type.equals(SqlType.BOOLEAN);
    return converts ? site.cast(value, SqlType.VARCHAR) : value;
  }

  static List<Expr> asTexts(Site site, List<Expr> args) {
    return args.stream().map(arg -> asText(site, arg)).toList();
  }

  /** PostgreSQL's CONCAT writes t where its casts write true. */
  private static List<Expr> withTruths(Site site, List<Expr> args) {
    boolean letters = site.sourceHabit(Habit.TRUE_IN_CONCAT).equals("letter");
    return args.stream()
        .map(
            arg ->
                letters && arg.type().equals(SqlType.BOOLEAN)
                    ? Choices.either(arg, Exprs.text("t"), Exprs.text("f"))
                    : arg)
        .toList();
  }

  private static Expr concat(Site site, List<Expr> args) {
    List<Expr> texts = asTexts(site, args);
    if (texts.size() == 1) {
      return texts.get(0);
    }
    boolean allText = texts.stream().allMatch(text -> text.type().isText());
    if (site.has("concat", allText ? texts : List.of())) {
      return site.entry("concat", texts);
    }
    if (site.has("concat_skipping_nulls", texts)) {
      return unlessNull(texts, site.entry("concat_skipping_nulls", texts));
    }
    return site.entry(
        "concat",
        texts.stream()
            .map(text -> text.type().isText() ? text : site.cast(text, SqlType.VARCHAR))
            .toList());
  }

  private static Expr unlessNull(List<Expr> args, Expr result) {
    List<Expr> missing =
        args.stream().filter(arg -> !Choices.isValue(arg)).map(Exprs::isNull).toList();
    return missing.isEmpty() ? result : Exprs.when(Exprs.not(Exprs.or(missing)), result, null);
  }

  private static Expr concatSkippingNulls(Site site, List<Expr> args) {
    List<Expr> texts = asTexts(site, args);
    if (site.has("concat_skipping_nulls", texts) && texts.size() > 1) {
      return site.entry("concat_skipping_nulls", texts);
    }
    List<Expr> filled = new ArrayList<>(texts.size());
    for (Expr text : texts) {
      // COALESCE needs one type, so a value of unknown type is made text first.
      Expr typed = text.type().isUnknown() ? site.cast(text, SqlType.VARCHAR) : text;
      filled.add(Choices.isValue(text) ? text : Exprs.coalesce(typed, Exprs.text("")));
    }
    return filled.size() == 1 ? filled.get(0) : concat(site, filled);
  }

  private static Expr withSeparator(Site site, String name, List<Expr> args) {
    List<Expr> texts = asTexts(site, args);
    if (site.has(name, texts)) {
      return site.entry(name, texts);
    }
    Expr separator = texts.get(0);
    boolean strict = name.equals("concat_ws_strict");
    if (!strict && site.target().has(Flag.EMPTY_TEXT_IS_NULL)) {
      throw site.refuse("it cannot tell empty text from NULL");
    }
    List<Expr> parts = new ArrayList<>();
    for (Expr text : texts.subList(1, texts.size())) {
      if (strict) {
        parts.addAll(parts.isEmpty() ? List.of(text) : List.of(separator, text));
      } else {
        parts.add(Exprs.coalesce(concat(site, List.of(separator, text)), Exprs.text("")));
      }
    }
    Expr joined = concat(site, parts);
    return strict
        ? unlessNull(parts.size() == 1 ? List.of(separator) : List.of(), joined)
        : site.call("substring_from", joined, Constants.plus(site.call("length", separator), 1));
  }

  private static Expr replace(Site site, List<Expr> args) {
    Expr replaced = site.entry("replace", args);
    if (StringUtils.isNotEmpty(Constants.text(args.get(1))) || site.agreesOn(Habit.EMPTY_SEARCH)) {
      return replaced;
    }
    if (site.book().is(Habit.EMPTY_SEARCH, "keeps")) {
      throw site.refuse("the source finds empty text everywhere; search for a constant");
    }
    Expr isEmpty = Exprs.predicate(Operator.EQ, args.get(1), Exprs.text(""));
    return Exprs.when(isEmpty, unlessNull(args.subList(2, 3), args.get(0)), replaced);
  }

  private static String blanks(String habit) {
    return switch (habit) {
      case "separators" -> SEPARATORS;
      case "white-space" -> WHITE_SPACE;
      case "breaking-white-space" -> BREAKING_SEPARATORS + LINE_ENDS + "\u001C\u001D\u001E\u001F";
      default -> " ";
    };
  }

  private static Expr trimGiven(Site site, String name, List<Expr> args) {
    String side = name.substring(0, name.indexOf('_'));
    String given = Constants.text(args.get(1));
    Expr text = asText(site, args.get(0));
    boolean single = given != null && given.codePointCount(0, given.length()) == 1;
    if (given != null && !given.isEmpty() && (single || name.endsWith("_chars"))) {
      return trim(site, side, text, given);
    }
    return site.entry(name, text, args.get(1));
  }

  /** Removes any of the characters from one side of the text, or from both. */
  private static Expr trim(Site site, String side, Expr text, String characters) {
    List<Expr> args = List.of(text, Exprs.text(characters));
    if (characters.codePointCount(0, characters.length()) == 1 && site.has(side + "_text", args)) {
      return site.entry(side + "_text", args);
    }
    if (site.has(side + "_chars", args)) {
      return site.entry(side + "_chars", text, visible(site, characters));
    }
    String set =
        characters
            .codePoints()
            .mapToObj(code -> "\\x{" + Integer.toHexString(code) + "}")
            .collect(Collectors.joining("", "[", "]+"));
    String pattern =
        switch (side) {
          case "ltrim" -> "\\A" + set;
          case "rtrim" -> set + "\\z";
          default -> "\\A" + set + "|" + set + "\\z";
        };
    return site.entry("remove_matches", text, Exprs.text(pattern));
  }

  /** A constant in which blanks other than the space are spelt by number, so that they show. */
  private static Expr visible(Site site, String characters) {
    if (characters.length() < 2
        || characters.chars().anyMatch(c -> c >= ' ' && WHITE_SPACE.indexOf(c) < 0)) {
      return Exprs.text(characters);
    }
    String habit = site.book().habit(Habit.CODE_POINTS);
    if (habit.equals("calls")) {
      List<Expr> codes = characters.chars().<Expr>mapToObj(Exprs::integer).toList();
      return site.has("characters", codes)
          ? site.entry("characters", codes)
          : concat(site, codes.stream().map(code -> site.entry("chr", code)).toList());
    }
    String escape = habit.equals("backslash-u") ? "\\u" : "\\";
    String quoted =
        characters
            .chars()
            .mapToObj(code -> escape + "%04X".formatted(code))
            .collect(Collectors.joining("", "'", "'"));
    String literal =
        switch (habit) {
          case "unicode-string" -> "U&" + quoted;
          case "unistr" -> "UNISTR(" + quoted + ")";
          default -> quoted;
        };
    return site.spelled(Template.around(List.of(literal), true), SqlType.VARCHAR, List.of());
  }
}
