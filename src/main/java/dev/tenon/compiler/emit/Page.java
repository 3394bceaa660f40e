package dev.tenon.compiler.emit;

import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.syntax.SqlSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** Gives written SQL its last form: long lines wrapped, and each comment by its own part. */
final class Page {
  private Page() {}

  static String of(SqlBuffer out, List<Comment> comments) {
    if (comments.isEmpty() && !out.hasLongLine()) {
      return out.toString();
    }
    List<String> lines = out.lines();
    Map<Integer, List<Comment>> byLine = new HashMap<>();
    for (Comment comment : notYetWritten(comments, out)) {
      byLine.computeIfAbsent(out.lineOf(comment), line -> new ArrayList<>()).add(comment);
    }
    StringJoiner page = new StringJoiner("\n");
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      String wrapped =
          out.isAsWritten(i) ? line : LineWrapper.wrap(line, out.dialect(), out.isTemplate());
      List<Comment> own = byLine.get(i);
      page.add(own == null ? wrapped : withComments(wrapped, own, i == lines.size() - 1));
    }
    return page.toString();
  }

  /** The last line ends in no open comment, so that a bracket or a semicolon can follow it. */
  private static String withComments(String line, List<Comment> comments, boolean isLast) {
    String indent = line.substring(0, line.length() - line.stripLeading().length());
    StringBuilder above = new StringBuilder();
    StringBuilder after = new StringBuilder();
    int width = line.length() - line.lastIndexOf('\n');
    for (Comment comment : comments) {
      String text = (isLast ? comment.closed() : comment).text();
      if (comment.side() == Comment.Side.ABOVE
          || comment.side() == Comment.Side.ON
          || (comment.side() == Comment.Side.BESIDE
              && (!after.isEmpty() || width + text.length() > LineWrapper.WIDTH))) {
        above.append(indent).append(comment.text()).append('\n');
      } else {
        after.append(comment.side() == Comment.Side.BESIDE ? " " : "\n" + indent).append(text);
      }
    }
    return above + line + after;
  }

  /** Text that was kept as it is has its comments in it. */
  private static List<Comment> notYetWritten(List<Comment> comments, SqlBuffer out) {
    if (comments.isEmpty()) {
      return comments;
    }
    Set<String> written = new HashSet<>();
    String sql = out.toString();
    if (StringUtils.indexOfAny(sql, "--", "/*", "#", "//") >= 0) {
      SqlSyntax.comments(sql, out.dialect()).forEach(comment -> written.add(comment.text()));
    }
    return comments.stream().filter(comment -> !written.contains(comment.text())).toList();
  }
}
