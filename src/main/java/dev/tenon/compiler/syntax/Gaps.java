package dev.tenon.compiler.syntax;

import dev.tenon.compiler.syntax.Jinja.Block;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text that was passed over: Jinja, and clauses that the plan has no place for. As the parser
 * finishes each expression or query, that part takes up the gaps inside it and is kept as text. So
 * each gap ends up in the smallest part that can be written back whole.
 */
final class Gaps {
  /**
   * Where a part stands.
   *
   * @param before the end of the token before it
   * @param after the start of the token after it
   */
  record Extent(int before, int start, int end, int after) {}

  /** A gap of whole tokens. One that {@code changesJoin} does so from wherever it stands. */
  private record Gap(String why, int start, int end, boolean changesJoin) {}

  private static final String BLOCK = "a Jinja block";
  private static final Pattern CONNECTIVE = Pattern.compile("(?i)\\s*+(and|or)\\b");

  private final Excerpt excerpt;

  /** The gaps not yet taken up, in the order met. */
  private final List<Gap> gaps = new ArrayList<>(0);

  private final NavigableMap<Integer, Block> blocks = new TreeMap<>();

  Gaps(Excerpt excerpt, List<Block> all) {
    this.excerpt = excerpt;
    for (Block block : all) {
      blocks.put(block.start(), block);
    }
  }

  boolean isEmpty() {
    return gaps.isEmpty() && blocks.isEmpty();
  }

  void add(String why, int start, int end, boolean changesJoin) {
    gaps.add(new Gap(why, start, end, changesJoin));
  }

  /** The term, or its text if it holds Jinja and nothing else depends on that. */
  Term takeUp(Term term, Extent extent) {
    List<Gap> own = gapsFrom(extent.start());
    List<Block> inside = new ArrayList<>();
    for (Block block : touching(extent)) {
      if (contains(extent, block)) {
        // At the edge, another branch could hold the next clause.
        boolean interior = block.start() > extent.start() && block.end() < extent.end();
        if (!interior && (!block.hidden().isEmpty() || !overlaps(extent, block))) {
          return term;
        }
        inside.add(block);
      } else if (overlaps(extent, block)) {
        return term;
      }
    }
    if ((own.isEmpty() && inside.isEmpty()) || own.stream().anyMatch(Gap::changesJoin)) {
      return term;
    }
    Unread cause = cause(own, inside);
    own.clear();
    inside.forEach(block -> blocks.remove(block.start()));
    return new Term.Kept(cause, widened(extent, inside));
  }

  /**
   * The query, or its text if it has gaps.
   *
   * @param failure why there is no {@code query}
   */
  QuerySyntax takeUp(@Nullable QuerySyntax query, @Nullable Unread failure, Extent extent) {
    List<Gap> own = gapsFrom(extent.start());
    List<Block> inside = new ArrayList<>();
    Block crossing = null;
    for (Block block : touching(extent)) {
      if (contains(extent, block)) {
        inside.add(block);
      } else if (affects(extent, block)) {
        crossing = block;
      }
    }
    if (query != null && own.isEmpty() && inside.isEmpty() && crossing == null) {
      return query;
    }
    Unread cause =
        crossing != null ? unread(crossing) : failure != null ? failure : cause(own, inside);
    own.clear();
    inside.forEach(block -> blocks.remove(block.start()));
    return new QuerySyntax.Kept(cause, query, crossing != null, widened(extent, inside));
  }

  /**
   * The gaps in each part of a select.
   *
   * @param from its FROM clause, from that word on; empty, after the select list, if it has none
   */
  SelectSyntax.Gaps in(Extent select, Extent from) {
    Unread[] first = new Unread[3];
    for (Gap gap : gapsFrom(select.start())) {
      int part = gap.start() < from.start() ? 0 : gap.start() < from.end() ? 1 : 2;
      part = gap.changesJoin() ? 1 : part;
      first[part] = first[part] == null ? unread(gap) : first[part];
    }
    for (Block block : touching(select)) {
      if (!affects(select, block) && !(contains(select, block) && !block.hidden().isEmpty())) {
        continue;
      }
      boolean inItems = block.start() < from.start();
      boolean inFrom = from.start() < from.end() && affectsFrom(from, block);
      boolean inRest = block.end() > from.after() || !(inItems || inFrom);
      boolean[] affected = {inItems, inFrom, inRest};
      for (int part = 0; part < first.length; part++) {
        first[part] = first[part] == null && affected[part] ? unread(block) : first[part];
      }
    }
    return new SelectSyntax.Gaps(first[0], first[1], first[2]);
  }

  private boolean affectsFrom(Extent from, Block block) {
    if (overlaps(from, block)) {
      return true;
    }
    if (block.start() < from.end() || block.start() > from.after()) {
      return false;
    }
    // Another branch, or what follows the block when it is left out, may go on with the last ON.
    String text = excerpt.text();
    return (!block.hidden().isEmpty() && !startsLaterClause(block.hidden()))
        || CONNECTIVE.matcher(text).region(block.end(), text.length()).lookingAt();
  }

  private static boolean startsLaterClause(String sql) {
    return sql.startsWith(")") || sql.regionMatches(true, 0, "where", 0, "where".length());
  }

  private List<Gap> gapsFrom(int start) {
    int first = gaps.size();
    while (first > 0 && gaps.get(first - 1).start() >= start) {
      first--;
    }
    return gaps.subList(first, gaps.size());
  }

  /** The blocks that reach into the part or the blanks around it. */
  private List<Block> touching(Extent extent) {
    List<Block> found = new ArrayList<>();
    var earlier = blocks.lowerEntry(extent.before());
    if (earlier != null && earlier.getValue().end() > extent.before()) {
      found.add(earlier.getValue());
    }
    found.addAll(blocks.subMap(extent.before(), extent.after()).values());
    return found;
  }

  private static boolean contains(Extent extent, Block block) {
    return block.start() >= extent.before() && block.end() <= extent.after();
  }

  private static boolean overlaps(Extent extent, Block block) {
    return block.start() < extent.end() && block.end() > extent.start();
  }

  /** A block beside a query leaves it alone if every branch opens, or closes, its bracket. */
  private static boolean affects(Extent extent, Block block) {
    if (overlaps(extent, block)) {
      return true;
    }
    String hidden = block.hidden();
    return !hidden.isEmpty()
        && !(block.end() <= extent.start() ? hidden.endsWith("(") : hidden.startsWith(")"));
  }

  /** The part with the blocks at its edges, and any comment that their tags stand in. */
  private Span widened(Extent extent, List<Block> inside) {
    int first = inside.isEmpty() ? extent.start() : inside.get(0).start();
    int last = inside.isEmpty() ? extent.end() : inside.get(inside.size() - 1).end();
    return excerpt.span(
        first < extent.start() ? excerpt.commentStart(extent.before(), first) : extent.start(),
        last > extent.end()
            ? excerpt.commentEnd(extent.end(), last, extent.after())
            : extent.end());
  }

  private Unread cause(List<Gap> own, List<Block> inside) {
    boolean gapFirst =
        inside.isEmpty() || (!own.isEmpty() && own.get(0).start() < inside.get(0).start());
    return gapFirst ? unread(own.get(0)) : unread(inside.get(0));
  }

  private Unread unread(Gap gap) {
    return new Unread(gap.why(), excerpt.span(gap.start(), gap.end()));
  }

  private Unread unread(Block block) {
    return new Unread(BLOCK, excerpt.span(block.start(), block.end()));
  }
}
