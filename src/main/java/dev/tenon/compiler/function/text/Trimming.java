package dev.tenon.compiler.function.text;

import static dev.tenon.compiler.function.text.TextFunction.CHARACTERS;
import static dev.tenon.compiler.function.text.TextFunction.CHR;
import static dev.tenon.compiler.function.text.TextFunction.LTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.LTRIM_TEXT;
import static dev.tenon.compiler.function.text.TextFunction.REMOVE_MATCHES;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.RTRIM_TEXT;
import static dev.tenon.compiler.function.text.TextFunction.TRIM_CHARS;
import static dev.tenon.compiler.function.text.TextFunction.TRIM_TEXT;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.CallRules;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Rewriter;
import java.util.List;
import java.util.stream.Collectors;

/** Removing characters from one end of text, or from both. */
enum Trimming {
  BOTH,
  LEADING,
  TRAILING;

  private static final String BREAKING_SEPARATORS =
      " \u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F\u3000";
  private static final String SEPARATORS = BREAKING_SEPARATORS + "\u00A0\u2007\u202F";
  private static final String LINE_ENDS = "\t\n\u000B\f\r\u2028\u2029";

  /** Unicode's White_Space property. */
  private static final String WHITE_SPACE = SEPARATORS + LINE_ENDS + "\u0085";

  /** Removes what the source takes for blanks. */
  Expr blanks(CallRenderer out, Call call) {
    CallRules.Trims wanted = out.source().calls().trims();
    if (wanted == out.target().calls().trims()) {
      return out.spell(call);
    }
    String blanks =
        switch (wanted) {
          case SPACES -> " ";
          case SEPARATORS -> SEPARATORS;
          case WHITE_SPACE -> WHITE_SPACE;
          case BREAKING_WHITE_SPACE -> BREAKING_SEPARATORS + LINE_ENDS + "\u001C\u001D\u001E\u001F";
        };
    return anyOf(out, call.arg(0), blanks);
  }

  Expr whiteSpace(CallRenderer out, Call call) {
    return anyOf(out, call.arg(0), WHITE_SPACE);
  }

  Expr given(CallRenderer out, Call call) {
    String given = Constants.text(call.arg(1));
    return given != null && !given.isEmpty() && (isOneCharacter(given) || call.is(ofCharacters()))
        ? anyOf(out, call.arg(0), given)
        : out.spell(call);
  }

  private static boolean isOneCharacter(String text) {
    return text.codePointCount(0, text.length()) == 1;
  }

  private TextFunction ofCharacters() {
    return this == BOTH ? TRIM_CHARS : this == LEADING ? LTRIM_CHARS : RTRIM_CHARS;
  }

  private Expr anyOf(CallRenderer out, Expr text, String characters) {
    TextFunction ofText = this == BOTH ? TRIM_TEXT : this == LEADING ? LTRIM_TEXT : RTRIM_TEXT;
    if (isOneCharacter(characters) && out.has(ofText, text)) {
      return out.spell(ofText, text, Exprs.text(characters));
    }
    if (out.has(ofCharacters(), text)) {
      return out.spell(ofCharacters(), text, visible(out, characters));
    }
    String set =
        characters
            .codePoints()
            .mapToObj(code -> "\\x{" + Integer.toHexString(code) + "}")
            .collect(Collectors.joining("", "[", "]+"));
    String pattern =
        switch (this) {
          case LEADING -> "\\A" + set;
          case TRAILING -> set + "\\z";
          case BOTH -> "\\A" + set + "|" + set + "\\z";
        };
    return out.spell(REMOVE_MATCHES, text, Exprs.text(pattern));
  }

  /** A constant in which blanks other than the space are spelt by number, so that they show. */
  private static Expr visible(CallRenderer out, String characters) {
    if (characters.length() < 2
        || characters.chars().anyMatch(c -> c >= ' ' && WHITE_SPACE.indexOf(c) < 0)) {
      return Exprs.text(characters);
    }
    return switch (out.target().calls().codePoints()) {
      case CALLS -> {
        List<Expr> codes = characters.chars().<Expr>mapToObj(Exprs::integer).toList();
        yield out.has(CHARACTERS)
            ? out.spell(CHARACTERS, codes)
            : Concatenation.of(out, Rewriter.map(codes, code -> out.spell(CHR, code)));
      }
      case UNICODE_STRING -> escaped(out, characters, "U&'", "\\", "'");
      case BACKSLASH_U -> escaped(out, characters, "'", "\\u", "'");
      case UNISTR -> escaped(out, characters, "UNISTR('", "\\", "')");
    };
  }

  private static Expr escaped(
      CallRenderer out, String characters, String opening, String escape, String closing) {
    String literal =
        characters
            .chars()
            .mapToObj(code -> escape + "%04X".formatted(code))
            .collect(Collectors.joining("", opening, closing));
    return out.fill(Template.around(List.of(literal), true), SqlType.VARCHAR, List.of());
  }
}
