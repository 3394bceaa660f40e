package dev.tenon.compiler.dialect;

import java.util.List;

/** A key whose value is one of an enum's constants, written in lower case with hyphens. */
public record Choice<E extends Enum<E>>(String path, Class<E> values) implements Key {
  public static final Choice<Proof> PROOF = new Choice<>("about.proof", Proof.class);
  public static final Choice<Fold> FOLD = new Choice<>("names.fold", Fold.class);
  public static final Choice<NullOrder> NULL_ORDER =
      new Choice<>("values.null-order", NullOrder.class);
  public static final Choice<NullSafeKeys> NULL_SAFE_KEYS =
      new Choice<>("joins.null-safe-keys", NullSafeKeys.class);
  public static final Choice<UsingOrder> USING_ORDER =
      new Choice<>("joins.using-order", UsingOrder.class);
  public static final Choice<OuterJoin> ONE_SIDED_JOIN =
      new Choice<>("joins.left-and-right", OuterJoin.class);
  public static final Choice<OuterJoin> FULL_JOIN = new Choice<>("joins.full", OuterJoin.class);
  public static final Choice<BesideChar> BESIDE_CHAR =
      new Choice<>("text.beside-char", BesideChar.class);
  public static final Choice<AsofJoin> ASOF_JOIN = new Choice<>("joins.asof", AsofJoin.class);
  public static final Choice<FilterShape> FILTER_ON_KEYS =
      new Choice<>("joins.filter-on-keys", FilterShape.class);
  public static final Choice<FilterShape> FILTER_ON_KEYS_AND_MORE =
      new Choice<>("joins.filter-on-keys-and-more", FilterShape.class);
  public static final Choice<FilterShape> FILTER_WITHOUT_KEYS =
      new Choice<>("joins.filter-without-keys", FilterShape.class);

  static final List<Choice<?>> ALL =
      List.of(
          PROOF,
          FOLD,
          NULL_ORDER,
          NULL_SAFE_KEYS,
          USING_ORDER,
          ONE_SIDED_JOIN,
          FULL_JOIN,
          ASOF_JOIN,
          BESIDE_CHAR,
          FILTER_ON_KEYS,
          FILTER_ON_KEYS_AND_MORE,
          FILTER_WITHOUT_KEYS);

  /** How a dialect's SQL has been checked. */
  public enum Proof {
    OWN_ENGINE,
    STAND_IN,
    TEXT_ONLY
  }

  /** The case in which the engine stores a name that has no quotes. */
  public enum Fold {
    NONE,
    LOWER,
    UPPER
  }

  /** Where NULLs sort if a query does not say. */
  public enum NullOrder {
    /** First when ascending, last when descending. */
    LOW,
    /** Last when ascending, first when descending. */
    HIGH,
    /** Last in both directions. */
    LAST;

    public boolean isFirst(boolean descending) {
      return this != LAST && descending == (this == HIGH);
    }
  }

  /** How a null-safe equality is written when it is a join's key. */
  public enum NullSafeKeys {
    /** As anywhere else. */
    NATIVE,
    /** As plain equalities, of each value with a filler for NULL and of their being NULL. */
    FILLER
  }

  /** Where a bare star puts the keys of USING and NATURAL. */
  public enum UsingOrder {
    /** First, in the order of the USING list. */
    KEYS_FIRST,
    /** In their places among the left side's columns. */
    IN_PLACE,
    /** First, in the order of the preserved side, whose other columns come next. */
    PRESERVED_SIDE_FIRST
  }

  /** Which conditions an outer join takes; the rest are rewritten as a union. */
  public enum OuterJoin {
    NATIVE,
    /** Any, but with no equality between the sides a union is faster, where one can be written. */
    PREFERS_KEY,
    /** Those with an equality between the sides. */
    NEEDS_KEY,
    /** Those that are nothing but equalities between the sides. */
    ONLY_KEYS,
    UNION
  }

  /** Which text loses its trailing blanks when the engine compares it with a CHAR. */
  public enum BesideChar {
    NONE,
    CONSTANTS,
    /** Constants, and a VARCHAR with a length; not TEXT. */
    SIZED,
    ALL
  }

  /** How an as-of join is written. */
  public enum AsofJoin {
    /** As a join on equalities, to right rows that window functions have picked. */
    WINDOWS,
    /** {@code ASOF [LEFT] JOIN ... ON}. */
    NATIVE,
    /** {@code ASOF JOIN ... MATCH_CONDITION (...) ON}, which is always a left join. */
    MATCH_CONDITION
  }

  /** How a semi or anti join, and so a reject port, is written. */
  public enum FilterShape {
    NATIVE,
    EXISTS,
    /** A join to the other side, and a test of whether it found a partner. */
    JOIN,
    /** A join, on equalities alone, to the distinct values that have a partner. */
    MATCHED_VALUES
  }
}
