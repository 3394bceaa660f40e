package dev.tenon.compiler.jinja;

import java.util.List;
import java.util.stream.Stream;

/**
 * Lays out a translated template. A block that starts a line has its tags on lines of their own.
 */
final class TemplateWriter {
  private final StringBuilder text = new StringBuilder();

  /** What the next piece must stand behind, if its own gap is less. */
  private String owed = "";

  private TemplateWriter() {}

  static String write(List<Piece> pieces) {
    TemplateWriter writer = new TemplateWriter();
    writer.pieces(pieces);
    return writer.text.toString().strip();
  }

  /** The gap of a block with that body. A comma at its start belongs on the line that follows. */
  static String gapBefore(List<Piece> body) {
    return body.get(body.size() > 1 && body.get(0).key().equals(",") ? 1 : 0).gap();
  }

  private void pieces(List<Piece> pieces) {
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      String line = piece.startsLine() ? piece.gap() : "";
      if (piece instanceof Piece.If choice) {
        choice(choice, "if", line);
        tag("{% endif %}", line);
      } else if (piece instanceof Piece.For loop) {
        open(loop.header().get(0), piece.gap());
        loop.header().stream().skip(1).forEach(statement -> tag(statement, line));
        pieces(loop.body());
        tag("{% endfor %}", line);
      } else {
        boolean afterLeadingComma = i == 1 && pieces.get(0).key().equals(",");
        run((Piece.Run) piece, afterLeadingComma ? " " : piece.gap());
      }
    }
  }

  private void run(Piece.Run run, String gap) {
    pieces(run.notes().stream().filter(Piece::startsLine).toList());
    boolean closes = run.key().equals(",") || run.key().equals(")");
    text.append(gap.contains("\n") || owed.isEmpty() || (closes && owed.equals(" ")) ? gap : owed)
        .append(run.key());
    owed = run.isComment() && run.key().startsWith("--") ? "\n" : "";
    pieces(run.notes().stream().filter(note -> !note.startsLine()).toList());
  }

  private void choice(Piece.If choice, String word, String line) {
    boolean onlyElse = choice.then().isEmpty();
    String tag = "{% " + word + " " + (onlyElse ? negated(choice.test()) : choice.test()) + " %}";
    if (word.equals("if")) {
      open(tag, choice.gap());
    } else {
      tag(tag, line);
    }
    pieces(onlyElse ? choice.otherwise() : choice.then());
    List<Piece> rest = onlyElse ? List.of() : choice.otherwise();
    if (rest.size() == 1 && rest.get(0) instanceof Piece.If next) {
      choice(next, "elif", line);
    } else if (!rest.isEmpty()) {
      tag("{% else %}", line);
      pieces(rest);
    }
  }

  private static String negated(String test) {
    boolean isOneTerm =
        Stream.of("and", "or", "if").allMatch(word -> JinjaCode.split(test, word).size() == 1);
    return !isOneTerm
        ? "not (" + test + ")"
        : test.startsWith("not ") ? test.substring("not ".length()) : "not " + test;
  }

  private void open(String tag, String gap) {
    if (!gap.contains("\n") && !owed.contains("\n")) {
      text.append(gap);
    }
    tag(tag, gap.contains("\n") ? gap : "");
  }

  /** SQL on the two sides of a tag must not run together, whichever branch is taken. */
  private void tag(String tag, String line) {
    text.append(line.isEmpty() && owed.contains("\n") ? owed : line).append(tag);
    owed = line.isEmpty() ? " " : line;
  }
}
