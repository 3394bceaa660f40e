package dev.tenon.compiler.jinja;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.syntax.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A part of a translated template. Pieces are equal if they differ in white space alone. */
sealed interface Piece {
  /** The white space before it. */
  String gap();

  /** Its text with no layout. */
  String key();

  /** This piece with one text replaced by another wherever it stands. */
  Piece replacing(String old, String now);

  default boolean startsLine() {
    return gap().indexOf('\n') >= 0;
  }

  /**
   * A comment, or SQL up to the next place where white space may be put.
   *
   * @param notes comments above or beside it that take no part in comparing
   */
  record Run(String gap, String key, boolean isComment, List<Piece> notes) implements Piece {
    @Override
    public Piece replacing(String old, String now) {
      return new Run(gap, key.replace(old, now), isComment, replaced(notes, old, now));
    }
  }

  /** An {@code if}. */
  record If(String gap, String test, List<Piece> then, List<Piece> otherwise) implements Piece {
    @Override
    public String key() {
      return "{% if "
          + test
          + " %}"
          + keyOf(then)
          + "{% else %}"
          + keyOf(otherwise)
          + "{% endif %}";
    }

    @Override
    public Piece replacing(String old, String now) {
      return new If(
          gap, test.replace(old, now), replaced(then, old, now), replaced(otherwise, old, now));
    }
  }

  /**
   * A {@code for}.
   *
   * @param header its tag, and the statements that each pass starts with
   */
  record For(String gap, List<String> header, List<Piece> body) implements Piece {
    @Override
    public String key() {
      return String.join("", header) + keyOf(body) + "{% endfor %}";
    }

    @Override
    public Piece replacing(String old, String now) {
      return new For(
          gap,
          header.stream().map(tag -> tag.replace(old, now)).toList(),
          replaced(body, old, now));
    }
  }

  static String keyOf(List<Piece> pieces) {
    return pieces.stream().map(Piece::key).collect(Collectors.joining(" "));
  }

  static boolean areAlike(List<Piece> one, List<Piece> other) {
    return keyOf(one).equals(keyOf(other));
  }

  static List<Piece> replaced(List<Piece> pieces, String old, String now) {
    return pieces.stream().map(piece -> piece.replacing(old, now)).toList();
  }

  /** How many pieces the two lists start with alike. */
  static int sharedStart(List<Piece> one, List<Piece> other) {
    int count = 0;
    while (count < Math.min(one.size(), other.size())
        && one.get(count).key().equals(other.get(count).key())) {
      count++;
    }
    return count;
  }

  static int sharedEnd(List<Piece> one, List<Piece> other) {
    int count = 0;
    while (count < Math.min(one.size(), other.size())
        && one.get(one.size() - 1 - count)
            .key()
            .equals(other.get(other.size() - 1 - count).key())) {
      count++;
    }
    return count;
  }

  /**
   * Cuts a translation. With {@code commentsAsNotes} they do not count, since a comment beside a
   * loop stands by other SQL for each number of passes.
   */
  static List<Piece> cut(String sql, DialectModel dialect, boolean commentsAsNotes) {
    List<Piece> pieces = new ArrayList<>();
    List<Piece> notes = new ArrayList<>();
    for (Lexeme token : Lexeme.cut(sql, dialect, true)) {
      Run last = pieces.isEmpty() ? null : (Run) pieces.get(pieces.size() - 1);
      String gap = last == null ? "\n" : token.gap();
      if (token.isComment()
          && commentsAsNotes
          && last != null
          && notes.isEmpty()
          && !gap.contains("\n")) {
        List<Piece> more = new ArrayList<>(last.notes());
        more.add(new Run(gap, token.text(), true, List.of()));
        pieces.set(pieces.size() - 1, new Run(last.gap(), last.key(), false, more));
      } else if (token.isComment() && commentsAsNotes) {
        notes.add(new Run(gap, token.text(), true, List.of()));
      } else if (last != null
          && notes.isEmpty()
          && token.gap().isEmpty()
          && !token.is(",")
          && !token.is(")")
          && !last.key().endsWith("(")) {
        pieces.set(
            pieces.size() - 1,
            new Run(last.gap(), last.key() + token.text(), token.isComment(), last.notes()));
      } else {
        pieces.add(new Run(gap, token.text(), token.isComment(), List.copyOf(notes)));
        notes.clear();
      }
    }
    pieces.addAll(notes);
    return pieces;
  }
}
