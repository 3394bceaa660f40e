package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.Branch.Header;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a loop in the translations of one pass and of two: it is what the second pass adds.
 *
 * <pre>
 * SELECT SUM(x1) FROM t
 * SELECT SUM(x1), SUM(x2) FROM t
 * SELECT {% for x in xs %} SUM(x) {% if not loop.last %},{% endif %} {% endfor %} FROM t
 * </pre>
 *
 * @param withoutPasses what the template gives for no items
 */
record ForFolding(List<Piece> template, List<Piece> withoutPasses) {
  /**
   * Null if the second pass does more than repeat the first.
   *
   * @param first what ends the names of the first pass, as {@code second} those of the second
   */
  static @Nullable ForFolding fold(
      Header loop, List<Piece> one, List<Piece> two, String first, String second) {
    ForFolding folded = fold(loop, one, two, first, second, true);
    // All copies of a loop have their commas on one side, so that a loop around it finds them
    // alike.
    boolean mixed =
        folded != null
            && folded.template.stream()
                    .filter(Piece.For.class::isInstance)
                    .map(copy -> ((Piece.For) copy).body())
                    .map(body -> body.get(body.size() - 1).key().equals(","))
                    .distinct()
                    .count()
                > 1;
    return mixed ? fold(loop, one, two, first, second, false) : folded;
  }

  private static @Nullable ForFolding fold(
      Header loop,
      List<Piece> one,
      List<Piece> two,
      String first,
      String second,
      boolean commasLast) {
    List<String> header = new ArrayList<>(loop.setup());
    header.add(0, "{% for " + loop.variables() + " in " + loop.items() + " %}");
    ForFolding folded = new ForFolding(new ArrayList<>(), new ArrayList<>());
    List<Piece> again = new ArrayList<>();
    int done = 0;
    for (int start; (start = find(two, first, done)) < two.size(); ) {
      int next = find(two, second, start);
      int end = next;
      while (end > start && !two.get(end - 1).key().contains(first)) {
        end--;
      }
      int after = next + end - start;
      if (end == start
          || after > two.size()
          || !Piece.keyOf(two.subList(start, end))
              .replace(first, second)
              .equals(Piece.keyOf(two.subList(next, after)))) {
        return null;
      }
      // What stands between the passes' variables ends the one, parts the two, and starts the
      // other.
      List<Piece> between = two.subList(end, next);
      int tail = Piece.sharedStart(between, two.subList(after, two.size()));
      int head = Piece.sharedEnd(between, two.subList(done, start));
      if (head + tail > between.size()) {
        tail = commasLast ? cut(between, between.size() - head, tail) : between.size() - head;
        head = between.size() - tail;
      }
      List<Piece> body =
          new ArrayList<>(Piece.replaced(two.subList(start - head, end + tail), first, ""));
      List<Piece> separator = between.subList(tail, between.size() - head);
      if (!separator.isEmpty()) {
        body.add(new Piece.If(separator.get(0).gap(), "not loop.last", separator, List.of()));
      }
      folded.add(two.subList(done, start - head));
      folded.template.add(new Piece.For(TemplateWriter.gapBefore(body), header, body));
      again.addAll(two.subList(done, end + tail));
      done = after + tail;
    }
    folded.add(two.subList(done, two.size()));
    again.addAll(two.subList(done, two.size()));
    return Piece.keyOf(again).equals(Piece.keyOf(one)) ? folded : null;
  }

  private void add(List<Piece> outside) {
    template.addAll(outside);
    withoutPasses.addAll(outside);
  }

  private static int find(List<Piece> pieces, String suffix, int from) {
    int place = from;
    while (place < pieces.size() && !pieces.get(place).key().contains(suffix)) {
      place++;
    }
    return place;
  }

  /** Of the places at which a pass could end, the one that reads best. */
  private static int cut(List<Piece> between, int earliest, int latest) {
    for (int place = earliest; place <= latest; place++) {
      if (place > 0 && between.get(place - 1).key().equals(",")) {
        return place;
      }
    }
    return latest;
  }
}
