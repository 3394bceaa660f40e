package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT.
 *
 * @param grouping not null in any select that aggregates, with or without GROUP BY
 */
public record Select(
    boolean distinct,
    List<SelectItem> items,
    @Nullable From from,
    @Nullable Expr where,
    @Nullable Grouping grouping,
    @Nullable Expr having,
    @Nullable Expr qualify,
    List<SortKey> orderBy,
    @Nullable Limit limit,
    Span at)
    implements Query {

  /**
   * The groups of an aggregating select.
   *
   * @param sets null for a plain GROUP BY; else the grouping sets, as places in {@code keys}, to
   *     which ROLLUP and CUBE are expanded
   */
  public record Grouping(List<Expr> keys, @Nullable List<List<Integer>> sets) {
    /** All rows form one group. */
    public static final Grouping ALL_ROWS = by(List.of());

    public static Grouping by(List<Expr> keys) {
      return new Grouping(keys, null);
    }

    /** The same with more keys, in every set. */
    public Grouping with(List<Expr> more) {
      List<Integer> places =
          IntStream.range(keys.size(), keys.size() + more.size()).boxed().toList();
      return new Grouping(
          Stream.concat(keys.stream(), more.stream()).toList(),
          sets == null
              ? null
              : sets.stream()
                  .map(set -> Stream.concat(set.stream(), places.stream()).toList())
                  .toList());
    }
  }

  /**
   * Skips {@code offset} rows and keeps {@code count}, or all the rest if that is null. A parameter
   * or a tag may stand for either, and then whatever asks for that number is refused.
   */
  public record Limit(
      @Nullable Long count,
      long offset,
      @Nullable Expr laterCount,
      @Nullable Expr laterOffset,
      Span at) {
    public Limit(@Nullable Long count, long offset, Span at) {
      this(count, offset, null, null, at);
    }

    @Override
    public @Nullable Long count() {
      requireConstant(laterCount);
      return count;
    }

    @Override
    public long offset() {
      requireConstant(laterOffset);
      return offset;
    }

    /** What to write for the count; null if there is none. */
    public @Nullable Expr writtenCount() {
      return laterCount != null || count == null ? laterCount : Exprs.integer(count);
    }

    /** What to write for the offset; null if there is none. */
    public @Nullable Expr writtenOffset() {
      return laterOffset != null || offset == 0 ? laterOffset : Exprs.integer(offset);
    }

    public Limit withLater(UnaryOperator<Expr> change) {
      return new Limit(
          count,
          offset,
          laterCount == null ? null : change.apply(laterCount),
          laterOffset == null ? null : change.apply(laterOffset),
          at);
    }

    private void requireConstant(@Nullable Expr later) {
      if (later != null) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "this limit has to be worked with, so it must be a number; write one",
            later.at());
      }
    }
  }

  /** Whether its rows come from an outer join, or from a subquery or CTE that may hold one. */
  public boolean mayReadOuterJoin() {
    return from != null
        && (from.hasJoin(join -> join.kind().keepsLeft() || join.kind().keepsRight())
            || !from.sources().stream()
                .allMatch(source -> source.relation() instanceof Relation.TableRef));
  }

  public static Select of(List<SelectItem> items, @Nullable From from) {
    return new Select(false, items, from, null, null, null, null, List.of(), null, Span.NONE);
  }

  public Select withDistinct(boolean other) {
    return new Select(other, items, from, where, grouping, having, qualify, orderBy, limit, at);
  }

  public Select withItems(List<SelectItem> other) {
    return new Select(distinct, other, from, where, grouping, having, qualify, orderBy, limit, at);
  }

  public Select withFrom(@Nullable From other) {
    return new Select(distinct, items, other, where, grouping, having, qualify, orderBy, limit, at);
  }

  public Select withWhere(@Nullable Expr other) {
    return new Select(distinct, items, from, other, grouping, having, qualify, orderBy, limit, at);
  }

  public Select withGrouping(@Nullable Grouping other) {
    return new Select(distinct, items, from, where, other, having, qualify, orderBy, limit, at);
  }

  public Select withHaving(@Nullable Expr other) {
    return new Select(distinct, items, from, where, grouping, other, qualify, orderBy, limit, at);
  }

  public Select withQualify(@Nullable Expr other) {
    return new Select(distinct, items, from, where, grouping, having, other, orderBy, limit, at);
  }

  public Select withOrderBy(List<SortKey> other) {
    return new Select(distinct, items, from, where, grouping, having, qualify, other, limit, at);
  }

  public Select withLimit(@Nullable Limit other) {
    return new Select(distinct, items, from, where, grouping, having, qualify, orderBy, other, at);
  }

  /** Whether it has a select list and a FROM clause, and nothing else. */
  public boolean isBare() {
    return !distinct
        && where == null
        && grouping == null
        && having == null
        && qualify == null
        && orderBy.isEmpty()
        && limit == null;
  }

  /** This select with one more term in its WHERE. */
  public Select filtered(Expr term) {
    return withWhere(where == null ? term : Exprs.and(List.of(where, term)));
  }

  @Override
  public Columns columns() {
    List<Column> known = new ArrayList<>();
    boolean open = false;
    for (SelectItem item : items) {
      if (item instanceof SelectItem.Item single) {
        known.add(single.column());
        open |= single.isWrittenByJinja();
      } else if (item instanceof SelectItem.Star star) {
        Stars.known(star, from).forEach(single -> known.add(single.column()));
        open |= Stars.firstOpen(star, from) != null;
      }
    }
    return new Columns(known, open);
  }
}
