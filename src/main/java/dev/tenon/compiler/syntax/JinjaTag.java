package dev.tenon.compiler.syntax;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.SourceText;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One tag of a template, at those offsets of its text.
 *
 * @param code what stands between its markers
 */
public record JinjaTag(
    Kind kind, String code, boolean trimsBefore, boolean trimsAfter, int start, int end) {
  /** What its markers make of it. */
  public enum Kind {
    OUTPUT,
    STATEMENT,
    COMMENT
  }

  private static final Pattern OPENER = Pattern.compile("\\{(?=[{%#])");

  static JinjaTag of(String text, int start, int end) {
    char marker = text.charAt(start + 1);
    String inside = text.substring(start + 2, end - 2);
    return new JinjaTag(
        marker == '{' ? Kind.OUTPUT : marker == '%' ? Kind.STATEMENT : Kind.COMMENT,
        inside.replaceAll("\\A[-+]|[-+]\\z", "").strip(),
        inside.startsWith("-"),
        inside.length() > 1 && inside.endsWith("-"),
        start,
        end);
  }

  /** The tags of a template, in order. */
  public static List<JinjaTag> all(SourceText template) {
    return Jinja.of(Excerpt.of(Fragment.of(template))).tags;
  }

  /** Template text that opens no tag, and renders as this. */
  public static String escaped(String text) {
    return OPENER.matcher(text).replaceAll("{{ '{' }}");
  }

  /** A statement's first word, such as {@code endif}. */
  public String word() {
    return kind == Kind.STATEMENT ? code.replaceFirst("(?s)\\W.*", "") : "";
  }

  public String afterWord() {
    return code.substring(word().length()).strip();
  }

  public boolean endsBranch() {
    return word().equals("else") || word().equals("elif") || word().startsWith("end");
  }

  /** Whether it opens a block whose text is stored, and not written where it stands. */
  public boolean capturesBody() {
    return word().equals("macro")
        || word().equals("call")
        || (word().equals("set") && !code.contains("="));
  }
}
