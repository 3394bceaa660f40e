package dev.tenon.compiler.plan;

/** The operators that every dialect shares. The rest are functions in the catalog. */
public enum Operator {
  /** Two or more operands. */
  OR("OR"),
  /** Two or more operands. */
  AND("AND"),
  NOT("NOT"),
  EQ("="),
  NE("<>"),
  LT("<"),
  LE("<="),
  GT(">"),
  GE(">="),
  /** Equality under which NULL matches NULL. */
  NULL_SAFE_EQ("IS NOT DISTINCT FROM"),
  /**
   * Null-safe and exact, whatever the source's rule for text. Rewrites use it to find a row's own
   * values again, so both operands have one type.
   */
  SAME_VALUE("IS NOT DISTINCT FROM"),
  /** As {@link #SAME_VALUE}, but NULL matches nothing. */
  SAME_NOT_NULL("="),
  IS_NULL("IS NULL"),
  IS_NOT_NULL("IS NOT NULL"),
  /** The value, the low bound and the high bound. */
  BETWEEN("BETWEEN"),
  /** The value, then the list. */
  IN("IN"),
  /** Of two numbers, or of operands of unknown type. */
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  NEGATE("-"),
  COALESCE("COALESCE"),
  /** The one column that USING makes of several: a COALESCE that passes values on unchanged. */
  MERGED_KEY("COALESCE");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** Whether this compares two operands. */
  public boolean isComparison() {
    return compareTo(EQ) >= 0 && compareTo(SAME_NOT_NULL) <= 0;
  }

  /** Whether this is one of {@code <, <=, >, >=}. */
  public boolean isOrdering() {
    return compareTo(LT) >= 0 && compareTo(GE) <= 0;
  }

  public boolean isNullSafe() {
    return this == NULL_SAFE_EQ || this == SAME_VALUE;
  }

  public boolean isEquality() {
    return this == EQ || this == SAME_NOT_NULL || isNullSafe();
  }

  /** Whether the result is true, false or unknown. */
  public boolean isPredicate() {
    return compareTo(IN) <= 0;
  }

  /** The comparison that means the same with its operands swapped. */
  public Operator mirrored() {
    return switch (this) {
      case LT -> GT;
      case LE -> GE;
      case GT -> LT;
      case GE -> LE;
      default -> this;
    };
  }

  /** Whether this looks for a row's own values, and so is always exact. */
  public boolean isSameness() {
    return this == SAME_VALUE || this == SAME_NOT_NULL;
  }

  /** Whether this is a comparison, BETWEEN or IN. */
  public boolean comparesValues() {
    return isComparison() || this == BETWEEN || this == IN;
  }

  /** Whether this is AND, OR or NOT. */
  public boolean isConnective() {
    return compareTo(NOT) <= 0;
  }
}
