package dev.tenon.compiler.lower;

import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds and replaces parts of a FROM clause, which are told apart by identity. */
@SuppressWarnings("ReferenceEquality")
public final class Trees {
  private Trees() {}

  /** The first join, in the order in which joins are applied, that passes the test. */
  public static @Nullable Join first(@Nullable From from, Predicate<Join> test) {
    if (!(from instanceof Join join)) {
      return null;
    }
    Join found = first(join.left(), test);
    found = found == null ? first(join.right(), test) : found;
    return found == null && test.test(join) ? join : found;
  }

  /**
   * Whether filtering the clause's rows is the same as filtering that part. False if it is no part.
   */
  public static boolean passesFilter(From from, From part) {
    if (from == part || !(from instanceof Join join)) {
      return from == part;
    }
    return (join.kind().passesRightFilter() && passesFilter(join.right(), part))
        || (join.kind().passesLeftFilter() && passesFilter(join.left(), part));
  }

  public static boolean isRoot(Select select, From part) {
    return select.from() == part;
  }

  public static Select replace(Select select, From part, From replacement) {
    return select.withFrom(replace(Objects.requireNonNull(select.from()), part, replacement));
  }

  private static From replace(From from, From part, From replacement) {
    if (from == part) {
      return replacement;
    }
    if (!(from instanceof Join join)) {
      return from;
    }
    From left = replace(join.left(), part, replacement);
    From right = left == join.left() ? replace(join.right(), part, replacement) : join.right();
    return left == join.left() && right == join.right() ? join : join.withSides(left, right);
  }

  public static List<Range> ranges(From from) {
    return from.sources().stream().map(Source::range).toList();
  }

  /** What errors call the tables of these sources whose columns are not known. */
  public static String table(From from) {
    List<Range> ranges = ranges(from);
    return ranges.stream()
        .filter(range -> range.columns().isOpen())
        .findFirst()
        .orElse(ranges.get(0))
        .table();
  }
}
