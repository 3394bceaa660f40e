package dev.tenon.compiler.jinja;

import dev.tenon.compiler.jinja.Branch.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a loop in the translation of two passes: it is what the second repeats.
 *
 * <pre>
 * SELECT SUM(x1), SUM(x2) FROM t
 * SELECT {% for x in xs %} SUM(x) {% if not loop.last %},{% endif %} {% endfor %} FROM t
 * </pre>
 *
 * @param withoutPasses what the template gives for no items, as the next two do for one and three
 */
record ForFolding(
    List<Piece> template, List<Piece> withoutPasses, List<Piece> onePass, List<Piece> threePasses) {
  /**
   * Null if the second pass does more than repeat the first.
   *
   * @param suffix what ends the names of each pass
   */
  static @Nullable ForFolding fold(Header loop, List<Piece> two, IntFunction<String> suffix) {
    ForFolding folded = fold(loop, two, suffix, true);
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
    return mixed ? fold(loop, two, suffix, false) : folded;
  }

  private static @Nullable ForFolding fold(
      Header loop, List<Piece> two, IntFunction<String> suffix, boolean commasLast) {
    String first = suffix.apply(1);
    String second = suffix.apply(2);

    ForFolding folded =
        new ForFolding(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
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
      folded.template.add(new Piece.For(TemplateWriter.gapBefore(body), tags(loop), body));
      folded.onePass.addAll(two.subList(start - head, end + tail));
      folded.threePasses.addAll(two.subList(start - head, after));
      folded.threePasses.addAll(
          Piece.replaced(two.subList(end, after + tail), second, suffix.apply(3)));
      done = after + tail;
    }
    folded.add(two.subList(done, two.size()));
    return folded;
  }

  /** The translation of a single pass, in which a loop still gives each variable its value. */
  static List<Piece> single(Header loop, List<Piece> one, String suffix) {
    return one.stream()
        .map(
            piece ->
                piece.key().contains(suffix)
                    ? new Piece.For(piece.gap(), tags(loop), List.of(piece.replacing(suffix, "")))
                    : piece)
        .toList();
  }

  private static List<String> tags(Header loop) {
    return Stream.concat(
            Stream.of("{% for " + loop.variables() + " in " + loop.items() + " %}"),
            loop.setup().stream())
        .toList();
  }

  private void add(List<Piece> outside) {
    template.addAll(outside);
    withoutPasses.addAll(outside);
    onePass.addAll(outside);
    threePasses.addAll(outside);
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
