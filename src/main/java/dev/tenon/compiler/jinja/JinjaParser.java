package dev.tenon.compiler.jinja;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.QueryRules;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.jinja.JinjaNode.Choice;
import dev.tenon.compiler.jinja.JinjaNode.Loop;
import dev.tenon.compiler.jinja.JinjaNode.Output;
import dev.tenon.compiler.jinja.JinjaNode.Statement;
import dev.tenon.compiler.jinja.JinjaNode.Text;
import dev.tenon.compiler.syntax.JinjaTag;
import dev.tenon.compiler.syntax.Lexeme;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Reads a model's tags into a tree. Their nesting was checked when the model was first parsed. */
final class JinjaParser {
  private static final Pattern SILENT =
      Pattern.compile(
          "(?s)(?:config|log|print|exceptions\\.\\w++|[\\w.]+\\.(?:append|extend|update))\\s*+\\(.*");
  private static final Pattern TABLE = Pattern.compile("(?s)this|(?:ref|source)\\s*+\\(.*");
  private static final Pattern GROUP_BY =
      Pattern.compile("dbt_utils\\.group_by\\(\\s*+(?:n\\s*+=\\s*+)?(\\d{1,4})\\s*+\\)");
  private static final Pattern EITHER_TEXT =
      Pattern.compile(
          "(?s)(%1$s)\\s*+if\\b(.+?)(?:\\belse\\s*+(%1$s))?".formatted(JinjaCode.STRING));

  /** Blocks that stand around a whole query, and leave it as it is. */
  private static final Set<String> FRAMES = Set.of("snapshot", "test");

  private final SourceText model;
  private final List<JinjaTag> tags;
  private final String adapter;
  private final boolean keepsGroupBy;

  /** What the innermost open loop goes through. */
  private String items = "";

  private int next;
  private int at;

  /** The tags of a snapshot or a test, which stand around all else. */
  String opening = "";

  String closing = "";

  JinjaParser(SourceText model, DialectModel source, DialectModel target) {
    this.model = model;
    this.tags = JinjaTag.all(model);
    this.adapter = source.name();
    // Lowering has to see the keys where it corrects them, adds to them or writes no positions.
    this.keepsGroupBy =
        target.has(QueryFeature.GROUP_BY_POSITION)
            && target.text().exactEquality() == null
            && !source.has(TextFeature.COLLATION_VARIES)
            && source.queries().ungrouped() == QueryRules.Ungrouped.NONE;
  }

  /** The nodes up to the tag that ends their branch, which is left to take. */
  List<JinjaNode> nodes() {
    List<JinjaNode> nodes = new ArrayList<>();
    while (true) {
      JinjaTag tag = next < tags.size() ? tags.get(next) : null;
      nodes.add(text(tag));
      if (tag == null
          || (tag.endsBranch() && !FRAMES.contains(Strings.CS.removeStart(tag.word(), "end")))) {
        return nodes;
      }
      take();
      switch (tag.kind()) {
        case COMMENT -> nodes.add(comment(tag));
        case OUTPUT -> nodes.add(output(tag));
        case STATEMENT -> statement(tag, nodes);
      }
    }
  }

  private JinjaTag take() {
    JinjaTag tag = tags.get(next++);
    at = tag.end();
    return tag;
  }

  /** The text before a tag. A hyphen in a tag removes white space, unless that parts two words. */
  private Text text(@Nullable JinjaTag before) {
    String text =
        model.text().substring(at, before == null ? model.text().length() : before.start());
    JinjaTag after = next == 0 ? null : tags.get(next - 1);
    int start = at;
    if (after != null && after.trimsAfter()) {
      String rest = text.stripLeading();
      boolean parts =
          standsApart(after, rest.replaceFirst("(?s)\\W.*", "")) && rest.length() < text.length();
      start += text.length() - rest.length() - (parts ? 1 : 0);
      text = (parts ? " " : "") + rest;
    }
    if (before != null && before.trimsBefore()) {
      String rest = text.stripTrailing();
      int word = rest.length();
      while (word > 0 && Character.isLetter(rest.charAt(word - 1))) {
        word--;
      }
      text =
          rest
              + (standsApart(before, rest.substring(word)) && rest.length() < text.length()
                  ? " "
                  : "");
    }
    return new Text(text, start);
  }

  private static boolean standsApart(JinjaTag tag, String word) {
    return TABLE.matcher(tag.code()).matches() || Lexeme.isKeyword(word);
  }

  private Text comment(JinjaTag tag) {
    return new Text(model.text().substring(tag.start(), tag.end()), tag.start());
  }

  private JinjaNode output(JinjaTag tag) {
    String code = tag.code();
    if (SILENT.matcher(code).matches()) {
      return whole(tag);
    }
    Matcher either = EITHER_TEXT.matcher(code);
    if (either.matches()
        && JinjaCode.split(code, "if").size() == 2
        && JinjaCode.split(code, "else").size() == (either.group(3) == null ? 1 : 2)) {
      return new Choice(
          test(either.group(2)),
          List.of(constant(either.group(1), tag)),
          List.of(constant(Objects.toString(either.group(3), "''"), tag)),
          tag.start(),
          tag.end());
    }
    if (code.matches("dbt(?:_utils)?\\.(?:except|intersect)\\(\\)")) {
      return new Text(StringUtils.substringBetween(code, ".", "(") + " DISTINCT", tag.start());
    }
    Matcher groupBy = GROUP_BY.matcher(code);
    if (!keepsGroupBy && groupBy.matches()) {
      return new Text(
          IntStream.rangeClosed(1, Integer.parseInt(groupBy.group(1)))
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(", ", "GROUP BY ", "")),
          tag.start());
    }
    return new Output(code, tag.start(), tag.end());
  }

  private static Text constant(String string, JinjaTag tag) {
    return new Text(JinjaTag.escaped(JinjaCode.unquoted(string)), tag.start());
  }

  private void statement(JinjaTag tag, List<JinjaNode> nodes) {
    switch (tag.word()) {
      case "if" -> nodes.add(orStatement(choice(tag), tag));
      case "for" -> nodes.add(orStatement(loop(tag), tag));
      case "raw" -> {
        nodes.add(new Text(JinjaTag.escaped(text(tags.get(next)).sql()), at));
        take();
      }
      case "set", "macro", "call", "do", "import", "from" -> {
        while (tag.capturesBody() && !tags.get(next - 1).word().equals("end" + tag.word())) {
          nodes();
          take();
        }
        nodes.add(whole(tag));
      }
      case "snapshot", "test" -> opening = "{% " + tag.code() + " %}";
      case "endsnapshot", "endtest" -> closing = "{% " + tag.word() + " %}";
      default ->
          throw new TenonException(
              ErrorCode.UNREADABLE_TEXT,
              "cannot translate Jinja's "
                  + tag.word()
                  + " among SQL; rewrite it with if, for and set",
              model.span(tag.start(), tag.end()));
    }
  }

  /**
   * From that tag to the last one taken. A hyphen at either end would join it to its neighbours.
   */
  private Statement whole(JinjaTag first) {
    StringBuilder text = new StringBuilder(model.text().substring(first.start(), at));
    if (tags.get(next - 1).trimsAfter()) {
      text.deleteCharAt(text.length() - "-%}".length());
    }
    return new Statement(
        (first.trimsBefore() ? text.deleteCharAt(2) : text).toString(), first.start(), at);
  }

  private JinjaNode orStatement(JinjaNode block, JinjaTag first) {
    return writesSql(block) ? block : whole(first);
  }

  private static boolean writesSql(JinjaNode node) {
    if (node instanceof Text text) {
      return !text.sql().isBlank() && !text.sql().startsWith("{#");
    }
    if (node instanceof Choice choice) {
      return Stream.concat(choice.then().stream(), choice.otherwise().stream())
          .anyMatch(JinjaParser::writesSql);
    }
    if (node instanceof Loop loop) {
      return Stream.concat(loop.body().stream(), loop.otherwise().stream())
          .anyMatch(JinjaParser::writesSql);
    }
    return node instanceof Output;
  }

  private Choice choice(JinjaTag tag) {
    List<JinjaNode> then = nodes();
    JinjaTag end = take();
    List<JinjaNode> otherwise = end.word().equals("elif") ? List.of(choice(end)) : otherwise(end);
    return new Choice(test(tag.afterWord()), then, otherwise, tag.start(), at);
  }

  /**
   * A test in its plainest words. The rows to keep are those of the branch that the source's
   * adapter takes.
   */
  private String test(String code) {
    String isLast =
        "\\bloop\\.index\\s*+(==|!=|<)\\s*+(?:loop\\.length|"
            + Pattern.quote(items)
            + "\\s*+\\|\\s*+length)\\b(?!\\s*+[-+*/])";
    return Pattern.compile(isLast)
        .matcher(code.strip())
        .replaceAll(test -> test.group(1).equals("==") ? "loop.last" : "not loop.last")
        .replaceAll("\\btarget\\.type\\b", Matcher.quoteReplacement(JinjaCode.quoted(adapter)));
  }

  private Loop loop(JinjaTag tag) {
    List<String> sides = JinjaCode.split(tag.afterWord(), "in");
    String outer = items;
    items = String.join(" in ", sides.subList(1, sides.size()));
    List<JinjaNode> body = nodes();
    String own = items;
    items = outer;
    List<JinjaNode> otherwise = otherwise(take());
    return new Loop(sides.get(0), own, List.of(), body, otherwise, tag.start(), at);
  }

  private List<JinjaNode> otherwise(JinjaTag end) {
    if (!end.word().equals("else")) {
      return List.of();
    }
    List<JinjaNode> nodes = nodes();
    take();
    return nodes;
  }
}
