package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.Branch.OpenTest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.text.diff.CommandVisitor;
import org.apache.commons.text.diff.StringsComparator;

/**
 * Folds the translations of a test's two outcomes into one template. What they share is written
 * once, and each stretch in which they differ becomes a block.
 *
 * <pre>
 * SELECT a FROM t WHERE a > 1
 * SELECT a FROM t
 * SELECT a FROM t {% if test %} WHERE a > 1 {% endif %}
 * </pre>
 */
final class IfFolding {
  /** A run of lines of each translation. */
  private record Difference(int from, int to, int otherFrom, int otherTo) {}

  private final List<List<Piece>> then;
  private final List<List<Piece>> otherwise;
  private final List<Difference> differences = new ArrayList<>();

  private IfFolding(List<Piece> then, List<Piece> otherwise) {
    this.then = lines(then);
    this.otherwise = lines(otherwise);
  }

  static List<Piece> fold(OpenTest test, List<Piece> then, List<Piece> otherwise) {
    IfFolding folding = new IfFolding(then, otherwise);
    folding.compare();
    folding.joinNeighbours(test);
    return folding.template(test.code());
  }

  private static List<List<Piece>> lines(List<Piece> pieces) {
    List<List<Piece>> lines = new ArrayList<>();
    for (Piece piece : pieces) {
      if (lines.isEmpty() || piece.startsLine()) {
        lines.add(new ArrayList<>());
      }
      lines.get(lines.size() - 1).add(piece);
    }
    return lines;
  }

  /** The library compares characters, so each distinct line is given one. */
  private void compare() {
    Map<String, Character> letters = new HashMap<>();
    String one = spelt(then, letters);
    String other = spelt(otherwise, letters);
    if (letters.size() > Character.MAX_VALUE) {
      differences.add(new Difference(0, one.length(), 0, other.length()));
      return;
    }
    new StringsComparator(one, other)
        .getScript()
        .visit(
            new CommandVisitor<>() {
              private int line;
              private int otherLine;

              @Override
              public void visitKeepCommand(Character same) {
                line++;
                otherLine++;
              }

              @Override
              public void visitDeleteCommand(Character onlyInOne) {
                add(new Difference(line, ++line, otherLine, otherLine));
              }

              @Override
              public void visitInsertCommand(Character onlyInOther) {
                add(new Difference(line, line, otherLine, ++otherLine));
              }
            });
  }

  private static String spelt(List<List<Piece>> lines, Map<String, Character> letters) {
    StringBuilder text = new StringBuilder();
    for (List<Piece> line : lines) {
      text.append(
          letters.computeIfAbsent(indent(line) + Piece.keyOf(line), key -> (char) letters.size()));
    }
    return text.toString();
  }

  private static int indent(List<Piece> line) {
    String gap = line.get(0).gap();
    return gap.length() - gap.lastIndexOf('\n');
  }

  private void add(Difference next) {
    differences.add(next);
    if (differences.size() > 1 && differences.get(differences.size() - 2).to() == next.from()) {
      join(differences.size() - 1);
    }
  }

  private void join(int second) {
    Difference last = differences.remove(second);
    Difference first = differences.get(second - 1);
    differences.set(
        second - 1, new Difference(first.from(), last.to(), first.otherFrom(), last.otherTo()));
  }

  /** Lines that two branches of one block share by chance would cut it in several. */
  private void joinNeighbours(OpenTest test) {
    while (differences.size() > test.blocks()) {
      int nearest = 1;
      for (int i = 2; i < differences.size(); i++) {
        nearest = distance(i) < distance(nearest) ? i : nearest;
      }
      List<Piece> between =
          pieces(then, differences.get(nearest - 1).to(), differences.get(nearest).from());
      if (Piece.keyOf(between).length() > test.longest()) {
        return;
      }
      join(nearest);
    }
  }

  private int distance(int second) {
    return differences.get(second).from() - differences.get(second - 1).to();
  }

  private List<Piece> template(String test) {
    List<Piece> template = new ArrayList<>();
    int line = 0;
    for (int i = 0; i < differences.size(); i++) {
      Difference next =
          aligned(
              differences.get(i),
              line,
              i + 1 < differences.size() ? differences.get(i + 1).from() : then.size());
      template.addAll(pieces(then, line, next.from()));
      addBlock(
          test,
          pieces(then, next.from(), next.to()),
          pieces(otherwise, next.otherFrom(), next.otherTo()),
          template);
      line = next.to();
    }
    template.addAll(pieces(then, line, then.size()));
    return template;
  }

  /**
   * Slides added lines over their like, until they start a clause or a CTE and not the end of one.
   */
  private Difference aligned(Difference added, int earliest, int latest) {
    boolean inThen = added.otherFrom() == added.otherTo();
    if (!inThen && added.from() < added.to()) {
      return added;
    }
    List<List<Piece>> lines = inThen ? then : otherwise;
    int from = inThen ? added.from() : added.otherFrom();
    int to = inThen ? added.to() : added.otherTo();
    int shift = 0;
    while (added.from() + shift > earliest && isSame(lines, from + shift - 1, to + shift - 1)) {
      shift--;
    }
    int best = shift;
    while (added.to() + shift < latest && isSame(lines, from + shift, to + shift)) {
      shift++;
      best = depth(lines.get(from + shift)) <= depth(lines.get(from + best)) ? shift : best;
    }
    return new Difference(
        added.from() + best, added.to() + best, added.otherFrom() + best, added.otherTo() + best);
  }

  private static boolean isSame(List<List<Piece>> lines, int one, int other) {
    return Piece.keyOf(lines.get(one)).equals(Piece.keyOf(lines.get(other)));
  }

  private static int depth(List<Piece> line) {
    return indent(line) + (line.get(0).key().startsWith(")") ? 1 : 0);
  }

  private static List<Piece> pieces(List<List<Piece>> lines, int from, int to) {
    return lines.subList(from, to).stream().flatMap(List::stream).toList();
  }

  /** Whole lines read best, but where one side only adds to the other the block holds just that. */
  private static void addBlock(
      String test, List<Piece> one, List<Piece> other, List<Piece> template) {
    int start = Piece.sharedStart(one, other);
    int end = Piece.sharedEnd(one.subList(start, one.size()), other.subList(start, other.size()));
    boolean adds = start + end == Math.min(one.size(), other.size());
    List<Piece> longer = one.size() > other.size() ? one : other;
    boolean addsLines =
        adds
            && start + end < longer.size()
            && TemplateWriter.gapBefore(longer.subList(start, longer.size())).contains("\n");
    if (!addsLines && (lines(one).size() > 1 || lines(other).size() > 1)) {
      start = 0;
      end = 0;
    }
    List<Piece> yes = one.subList(start, one.size() - end);
    List<Piece> no = other.subList(start, other.size() - end);
    template.addAll(one.subList(0, start));
    if (!yes.isEmpty() || !no.isEmpty()) {
      template.add(new Piece.If(TemplateWriter.gapBefore(yes.isEmpty() ? no : yes), test, yes, no));
    }
    template.addAll(one.subList(one.size() - end, one.size()));
  }
}
