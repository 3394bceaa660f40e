package dev.tenon.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One comparison between a column of each side. Names are plain text, not SQL; one that starts with
 * a dot is a path into nested data. An unfinished row has an empty name, for which null may be
 * given.
 *
 * @param within on an {@code =} row, how far apart two numbers or dates may be
 * @param similar on an {@code =} row, the least that two texts may have of 1 - edits / the longer
 *     length
 */
public record Match(
    String left,
    Op op,
    String right,
    Set<Ignore> ignore,
    @Nullable Tolerance within,
    @Nullable BigDecimal similar) {
  private static final int MOST_PLACES = 6;

  /** The operators of a match row. */
  public enum Op {
    EQ("="),
    NE("!="),
    LT("<"),
    LE("<="),
    GT(">"),
    GE(">="),
    /** Equality under which NULL matches NULL. */
    NULL_SAFE_EQ("<=>");

    private final String symbol;

    Op(String symbol) {
      this.symbol = symbol;
    }

    /** The operator with that symbol, or null; {@code <>} and {@code ==} are understood too. */
    public static @Nullable Op find(String symbol) {
      for (Op op : values()) {
        if (op.symbol.equals(symbol)) {
          return op;
        }
      }
      return symbol.equals("<>") ? NE : symbol.equals("==") ? EQ : null;
    }

    public String symbol() {
      return symbol;
    }
  }

  /** Differences between two texts that a match row can overlook. */
  public enum Ignore {
    CASE,
    /** Outer white space, no-break space included. */
    BLANKS;

    /** As a spec writes it. */
    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Match {
    left = Objects.requireNonNullElse(left, "");
    right = Objects.requireNonNullElse(right, "");
    ignore = ignore.isEmpty() ? Set.of() : Collections.unmodifiableSet(EnumSet.copyOf(ignore));
    similar = similar == null ? null : similar.stripTrailingZeros();
    if (similar != null
        && (similar.signum() < 0
            || similar.compareTo(BigDecimal.ONE) > 0
            || similar.scale() > MOST_PLACES)) {
      throw notASimilarity();
    }
  }

  /** Reads a value of {@code similar}, such as {@code 0.8}. */
  public static BigDecimal similarity(String text) {
    if (!text.strip().matches("[01]|0?\\.\\d{1,6}0*|1\\.0+")) {
      throw notASimilarity();
    }
    return new BigDecimal(text.strip());
  }

  private static TenonException notASimilarity() {
    return new TenonException(
        ErrorCode.INVALID_SPEC,
        "similar is a number from 0 to 1 with at most six places, such as 0.8");
  }

  public Match(String left, Op op, String right, Set<Ignore> ignore) {
    this(left, op, right, ignore, null, null);
  }

  public static Match of(String left, String right) {
    return of(left, Op.EQ, right);
  }

  public static Match of(String left, Op op, String right) {
    return new Match(left, op, right, Set.of());
  }

  public Match ignoring(Ignore... differences) {
    return new Match(left, op, right, Set.copyOf(List.of(differences)), within, similar);
  }

  public Match withOp(Op other) {
    return new Match(left, other, right, ignore, within, similar);
  }

  /** The operator that a spec's text leaves out. */
  Op usualOp(@Nullable Like like) {
    return hasDistance() ? Op.EQ : JoinSpec.defaultOp(like);
  }

  public Match within(@Nullable Tolerance tolerance) {
    return new Match(left, op, right, ignore, tolerance, similar);
  }

  public Match similar(@Nullable BigDecimal least) {
    return new Match(left, op, right, ignore, within, least);
  }

  /** Whether the two values need only be close. */
  public boolean hasDistance() {
    return within != null || similar != null;
  }
}
