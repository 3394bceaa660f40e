package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.diagnostic.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Jinja in a dbt model, and runs none of it. As in dbt, Jinja comes before SQL: it is
 * found inside strings and comments too.
 *
 * <p>The masked text has the same length as the model. Each {@code {{ expression }}} is a run of
 * underscores, and so one word. Statements, and every branch but the first, are blanks. That is
 * plain SQL for the grammar, and {@link Gaps} works out which parts of it the blocks affect.
 */
final class Jinja {
  /**
   * An outermost statement, with all that is inside it.
   *
   * @param hidden the branches that were masked
   * @param names the variables and macros that it defines
   */
  record Block(int start, int end, String hidden, List<String> names) {}

  /** A {@code ref} or {@code source} whose arguments are constants. */
  record Reference(boolean source, List<String> path) {}

  private static final String TEXT = "\\s*+(?:'([^'\\\\]++)'|\"([^\"\\\\]++)\")\\s*+";
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\{\\{-?\\s*+(ref|source|prophecy_tmp_source)\\s*+\\("
              + (TEXT + "(?:," + TEXT + ")?")
              + "(?:,\\s*+v(?:ersion)?\\s*+=\\s*+['\"]?[\\w.]++['\"]?\\s*+)?,?\\s*+\\)\\s*+-?}}");

  /** Jinja that cannot be mistaken for an array or JSON, and so counts inside a string too. */
  private static final Pattern UNMISTAKABLE =
      Pattern.compile(
          "\\{\\{-?(?:\\s++[A-Za-z_]\\w*+\\s*+(?:[(.|\\[~]|-?}})|[A-Za-z_][\\w.]*+\\(|this}})"
              + "|\\{%-?\\s*+(?:if|for|set) ");

  /** A call whose own quotes would end the string that it stands in, if that were plain SQL. */
  private static final Pattern BREAKS_STRING = Pattern.compile("\\{\\{-?\\s*+[\\w.]++\\(\\s*+'\\w");

  private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+");
  private static final Pattern CONFIG = Pattern.compile("\\{\\{-?\\s*+config\\s*+\\(");
  private static final Pattern RAW_END = Pattern.compile("\\{%[-+]?\\s*+endraw\\s*+[-+]?%}");
  private static final Pattern DEPENDENCY = Pattern.compile("--\\s*+depends_on:\\s*+\\{\\{.*+");
  private static final Pattern NEVER_ON_ONE_PASS =
      Pattern.compile("if\\s++(?:not\\s++loop\\.(?:first|last)|loop\\.index\\s*+(?:>|!=)\\s*+1)");
  private static final Set<String> SHOWS_BODY =
      Set.of("if", "for", "raw", "filter", "with", "block", "snapshot", "test");

  private final Excerpt excerpt;
  private final String text;
  private final char[] mask;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Block> settings = new ArrayList<>();
  private final Map<String, Integer> lastUse = new HashMap<>();

  /** Where each tag starts that is more than a reference or a setting. */
  private final List<Integer> logic = new ArrayList<>();

  final List<JinjaTag> tags = new ArrayList<>();
  private final Map<Integer, Integer> comments = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private final StringBuilder hidden = new StringBuilder();
  private final List<String> names = new ArrayList<>();

  /** A block that has not ended, and where its masked branch starts, or -1. */
  private static final class Open {
    final String tag;
    final int start;
    int hiddenFrom = -1;

    Open(String tag, int start) {
      this.tag = tag;
      this.start = start;
    }
  }

  private Jinja(Excerpt excerpt) {
    this.excerpt = excerpt;
    this.text = excerpt.text();
    this.mask = text.toCharArray();
  }

  /**
   * The text's Jinja, or null if it is plain SQL.
   *
   * @param isPiece whether it is a piece of a spec, whose strings are the user's text
   */
  static @Nullable Jinja in(Excerpt excerpt, Lexicon lexicon, boolean isPiece) {
    if (excerpt.text().indexOf('{') < 0 || !isTemplate(excerpt.text(), lexicon, isPiece)) {
      return null;
    }
    return of(excerpt);
  }

  /** The Jinja of a text that is known to be a template. */
  static Jinja of(Excerpt excerpt) {
    Jinja jinja = new Jinja(excerpt);
    jinja.scan();
    return jinja;
  }

  /** A literal such as {@code '{{1,2},{3,4}}'} does not make a template of plain SQL. */
  private static boolean isTemplate(String text, Lexicon lexicon, boolean isPiece) {
    Matcher unmistakable = (isPiece ? BREAKS_STRING : UNMISTAKABLE).matcher(text);
    String closer = "";
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inComment = closer.equals("\n") || closer.equals("*/");
      if (opensTag(text, at)
          && (closer.isEmpty()
              || (unmistakable.region(at, text.length()).lookingAt()
                  && (!inComment || text.startsWith("{%", at))))) {
        return true;
      }
      if (closer.isEmpty()) {
        closer = closerOf(text, at);
      } else if (c == '\\' && !inComment && lexicon.has(SyntaxFeature.BACKSLASH_ESCAPES)) {
        at++;
      } else if (text.startsWith(closer, at)) {
        closer = "";
      }
    }
    return false;
  }

  private static String closerOf(String text, int at) {
    return switch (text.charAt(at)) {
      case '\'' -> "'";
      case '"' -> "\"";
      case '`' -> "`";
      case '-' -> text.startsWith("--", at) ? "\n" : "";
      case '/' -> text.startsWith("/*", at) ? "*/" : "";
      default -> "";
    };
  }

  private static boolean opensTag(String text, int at) {
    return text.charAt(at) == '{'
        && at + 1 < text.length()
        && "{%#".indexOf(text.charAt(at + 1)) >= 0;
  }

  private void scan() {
    for (int at = text.indexOf('{'); at >= 0; at = text.indexOf('{', at)) {
      if (!opensTag(text, at)) {
        at++;
        continue;
      }
      char kind = text.charAt(at + 1);
      int end = kind == '#' ? commentEnd(at) : tagEnd(at, kind == '{' ? "}}" : "%}");
      JinjaTag tag = JinjaTag.of(text, at, end);
      tags.add(tag);
      Arrays.fill(mask, at, end, ' ');
      if (kind == '{') {
        expression(at, end);
      } else if (kind == '%') {
        end = statement(tag);
      } else if (open.isEmpty()) {
        comments.put(at, end);
      }
      at = end;
    }
    Open last = open.peek();
    if (last != null) {
      throw excerpt.error(
          "this Jinja block is not closed; end it with {% end" + last.tag + " %}",
          last.start,
          last.start + 2);
    }
  }

  private int commentEnd(int start) {
    int close = text.indexOf("#}", start + 2);
    if (close < 0) {
      throw excerpt.error("this Jinja comment is not closed; end it with #}", start, start + 2);
    }
    return close + 2;
  }

  private int tagEnd(int start, String closer) {
    int braces = 0;
    char quote = 0;
    for (int at = start + 2; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quote != 0) {
        at += c == '\\' ? 1 : 0;
        quote = c == quote ? 0 : quote;
      } else if (braces <= 0 && text.startsWith(closer, at)) {
        return at + 2;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else {
        braces += c == '{' ? 1 : c == '}' ? -1 : 0;
      }
    }
    throw excerpt.error("this Jinja is not closed; end it with " + closer, start, start + 2);
  }

  private void expression(int start, int end) {
    if (CONFIG.matcher(text).region(start, end).lookingAt()) {
      if (open.isEmpty()) {
        settings.add(new Block(start, end, "", List.of()));
      }
      return;
    }
    Arrays.fill(mask, start, end, '_');
    if (reference(text.substring(start, end)) == null) {
      noteLogic(start, end);
    }
  }

  private void noteLogic(int start, int end) {
    logic.add(start);
    for (Matcher name = NAME.matcher(text).region(start, end); name.find(); ) {
      lastUse.put(name.group(), end);
    }
  }

  /** Takes one {@code {% tag %}} and gives the place to go on from. */
  private int statement(JinjaTag written) {
    int start = written.start();
    int end = written.end();
    noteLogic(start, end);
    String body = written.code();
    Matcher word = NAME.matcher(body);
    String tag = word.find() ? word.group() : "";
    if ((tag.equals("set") || tag.equals("macro")) && word.find()) {
      names.add(word.group());
    }
    Open current = open.peek();
    if (written.endsBranch()) {
      if (current == null || (tag.startsWith("end") && !tag.equals("end" + current.tag))) {
        throw excerpt.error("no open Jinja block takes this " + tag + "; remove it", start, end);
      }
      if (tag.startsWith("end")) {
        close(open.pop(), start, end);
      } else if (current.hiddenFrom < 0) {
        current.hiddenFrom = end;
      }
    } else if (SHOWS_BODY.contains(tag) || written.capturesBody()) {
      if (open.size() >= Limits.NESTING) {
        throw excerpt.tooDeep(start, end);
      }
      Open block = new Open(tag, start);
      boolean shown = SHOWS_BODY.contains(tag) && !NEVER_ON_ONE_PASS.matcher(body).matches();
      block.hiddenFrom = shown ? -1 : end;
      open.push(block);
      Matcher rawEnd = RAW_END.matcher(text);
      return tag.equals("raw") && rawEnd.find(end) ? rawEnd.start() : end;
    } else if (current == null) {
      addBlock(start, end);
    }
    return end;
  }

  private void close(Open block, int tagStart, int end) {
    if (block.hiddenFrom >= 0) {
      if (SHOWS_BODY.contains(block.tag)) {
        hidden.append(mask, block.hiddenFrom, tagStart - block.hiddenFrom);
      }
      Arrays.fill(mask, block.hiddenFrom, tagStart, ' ');
    }
    if (open.isEmpty()) {
      addBlock(block.start, end);
    }
  }

  private void addBlock(int start, int end) {
    blocks.add(new Block(start, end, hidden.toString().strip(), List.copyOf(names)));
    hidden.setLength(0);
    names.clear();
  }

  /** Whether the text has a tag that does more than write a value. */
  static boolean hasStatement(String text) {
    return text.contains("{%") || CONFIG.matcher(text).find();
  }

  /** The end of the Jinja comment that starts here, or -1. */
  int commentAt(int start) {
    return comments.getOrDefault(start, -1);
  }

  String masked() {
    return new String(mask);
  }

  /** What must stand before the query: its settings, and the statements that precede it. */
  List<Block> preamble(int queryStart) {
    List<Block> all = new ArrayList<>(settings);
    int blank = 0;
    for (Block block : blocks) {
      // Out of its comment, a block's body would be SQL.
      if (block.end() <= queryStart && block.start() >= blank) {
        int start = excerpt.commentStart(blank, block.start());
        blank =
            text.startsWith("/*", start)
                ? excerpt.commentEnd(start, block.end(), queryStart)
                : block.end();
        all.add(new Block(start, blank, "", List.of()));
      }
    }
    // dbt reads a model's dependencies from such a comment.
    for (Matcher hint = DEPENDENCY.matcher(text).region(0, queryStart); hint.find(); ) {
      Block line = new Block(hint.start(), hint.end(), "", List.of());
      if (all.stream()
          .noneMatch(block -> block.start() < line.end() && block.end() > line.start())) {
        all.add(line);
      }
    }
    all.sort((one, other) -> Integer.compare(one.start(), other.start()));
    return all;
  }

  /** The blocks within the query. One that defines a name reaches to the last use of it. */
  List<Block> blocksFrom(int queryStart) {
    List<Block> merged = new ArrayList<>();
    for (Block block : blocks) {
      if (block.end() <= queryStart) {
        continue;
      }
      int end = block.end();
      for (String name : block.names()) {
        end = Math.max(end, lastUse.getOrDefault(name, 0));
      }
      Block last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last != null && last.end() > block.start()) {
        String hiddenText = block.hidden().isEmpty() ? last.hidden() : block.hidden();
        merged.set(
            merged.size() - 1,
            new Block(last.start(), Math.max(end, last.end()), hiddenText, List.of()));
      } else {
        merged.add(new Block(block.start(), end, block.hidden(), List.of()));
      }
    }
    return merged;
  }

  /** Whether a macro or a statement starts between the two places. */
  boolean hasLogic(int start, int end) {
    int found = Collections.binarySearch(logic, start);
    int first = found < 0 ? -found - 1 : found;
    return first < logic.size() && logic.get(first) < end;
  }

  static @Nullable Reference reference(String tag) {
    Matcher call = REFERENCE.matcher(tag);
    if (!call.matches()) {
      return null;
    }
    String first = call.group(2) == null ? call.group(3) : call.group(2);
    String second = call.group(4) == null ? call.group(5) : call.group(4);
    if (call.group(1).equals("ref")) {
      return new Reference(false, List.of(second == null ? first : second));
    }
    return second == null ? null : new Reference(true, List.of(first, second));
  }
}
