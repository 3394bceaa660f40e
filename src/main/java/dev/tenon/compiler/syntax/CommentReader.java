package dev.tenon.compiler.syntax;

import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.source.Comment.Side;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Collects the comments that the lexer passes, each with the side on which its SQL stands. */
final class CommentReader {
  final List<Comment> found = new ArrayList<>(0);
  private final Excerpt excerpt;
  private int placed;

  CommentReader(Excerpt excerpt) {
    this.excerpt = excerpt;
  }

  void add(int start, int end) {
    Span at = excerpt.span(start, end);
    String text = at.text();
    if (text.startsWith("{#")) {
      found.add(
          new Comment(
              "{# " + StringUtils.strip(text.substring(2, text.length() - 2), "- \t\r\n") + " #}",
              Side.ABOVE,
              at));
    } else if (text.startsWith("/*")) {
      found.add(Comment.block(text.substring(2, text.length() - 2), Side.ABOVE, at));
    } else {
      found.add(Comment.line(text.substring(text.startsWith("#") ? 1 : 2), Side.ABOVE, at));
    }
  }

  /** Settles the sides of the comments between the end of one token and the start of the next. */
  void between(int previous, int next) {
    if (placed == found.size()) {
      return;
    }
    String text = excerpt.text();
    String gap = text.substring(previous, next);
    int firstBreak = gap.indexOf('\n');
    boolean closes = next == text.length() || text.charAt(next) == ')' || text.charAt(next) == ';';
    for (; placed < found.size(); placed++) {
      Comment comment = found.get(placed);
      int start = comment.at().start() - excerpt.whole().start();
      boolean endsLine =
          firstBreak < 0 ? closes || text.charAt(next) == ',' : start < previous + firstBreak;
      if (previous > 0 && endsLine) {
        found.set(placed, new Comment(comment.text(), Side.BESIDE, comment.at()));
      } else if (closes) {
        found.set(placed, new Comment(comment.text(), Side.BELOW, comment.at()));
      }
    }
  }

  /**
   * Those worth writing back. A hint is for one engine, and a Jinja statement is kept elsewhere.
   */
  List<Comment> kept(@Nullable Jinja jinja) {
    return found.isEmpty()
        ? List.of()
        : found.stream()
            .filter(
                comment -> !comment.at().text().startsWith("/*+") && !comment.text().equals("-- "))
            .filter(comment -> jinja == null || !Jinja.hasStatement(comment.text()))
            .toList();
  }
}
