package dev.tenon.spec;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kinds of join, in specs, in SQL text and in plans. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI,
  CROSS,
  NATURAL_INNER,
  NATURAL_LEFT,
  NATURAL_RIGHT,
  NATURAL_FULL,
  /** The nearest partner. The condition is an AND of equalities and exactly one inequality. */
  ASOF,
  ASOF_LEFT,
  /** A warehouse's own type, which a step gives in words. {@link #find} never gives this. */
  OTHER;

  private static final Map<String, JoinType> SPELLINGS = spellings();

  private final String words = name().toLowerCase(Locale.ROOT).replace('_', ' ');

  /**
   * Reads a type as people type it: in any case, with or without {@code outer} and {@code join}.
   *
   * @return null for any other words
   */
  public static @Nullable JoinType find(String typed) {
    JoinType asIs = SPELLINGS.get(typed);
    if (asIs != null) {
      return asIs;
    }
    String spaced = typed.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]+", " ").strip();
    return SPELLINGS.get(spaced.replaceFirst(" ?join$", ""));
  }

  private static Map<String, JoinType> spellings() {
    Map<String, JoinType> all = new HashMap<>();
    for (JoinType type : portable()) {
      all.put(type.words, type);
    }
    for (JoinType type :
        List.of(LEFT, RIGHT, FULL, NATURAL_LEFT, NATURAL_RIGHT, NATURAL_FULL, ASOF_LEFT)) {
      all.put(type.words + " outer", type);
      all.put(type.words.replace(" ", "") + "outer", type);
    }
    all.putAll(Map.of("", INNER, "outer", FULL, "natural", NATURAL_INNER));
    all.putAll(Map.of("natural outer", NATURAL_FULL, "asof inner", ASOF, "as of", ASOF));
    all.putAll(Map.of("left semi", SEMI, "leftsemi", SEMI, "left anti", ANTI, "leftanti", ANTI));
    all.putAll(Map.of("inner asof", ASOF, "left asof", ASOF_LEFT, "as of left", ASOF_LEFT));
    return Map.copyOf(all);
  }

  /** The types that Tenon knows on every engine. */
  public static List<JoinType> portable() {
    return List.copyOf(EnumSet.range(INNER, ASOF_LEFT));
  }

  /** The type that a natural join is once its keys are known; any other type is itself. */
  public JoinType withoutNatural() {
    return switch (this) {
      case NATURAL_INNER -> INNER;
      case NATURAL_LEFT -> LEFT;
      case NATURAL_RIGHT -> RIGHT;
      case NATURAL_FULL -> FULL;
      default -> this;
    };
  }

  /** The type as a spec writes it, such as {@code natural left}. */
  public String words() {
    return words;
  }

  /** Whether a Simple spec can hold this type. */
  public boolean fitsSimple() {
    return compareTo(ANTI) <= 0;
  }

  public boolean isNatural() {
    return compareTo(NATURAL_INNER) >= 0 && compareTo(NATURAL_FULL) <= 0;
  }

  /** Whether the result offers only the first input's columns. */
  public boolean isFilter() {
    return this == SEMI || this == ANTI;
  }

  /** What {@code out0}, {@code out1} and {@code out2} hold for a two-input join of this type. */
  public List<PortContents> whereRowsGo() {
    return PortContents.of(this);
  }

  public boolean isAsof() {
    return this == ASOF || this == ASOF_LEFT;
  }

  /** Whether every left row is in the result. */
  public boolean keepsLeft() {
    return withoutNatural() == LEFT || withoutNatural() == FULL || this == ASOF_LEFT;
  }

  /** Whether every right row is in the result. */
  public boolean keepsRight() {
    return withoutNatural() == RIGHT || withoutNatural() == FULL;
  }

  /** Whether filtering the left side gives the same rows as filtering the result. */
  public boolean passesLeftFilter() {
    return !keepsRight() && this != OTHER;
  }

  /** Whether filtering the right side gives the same rows as filtering the result. */
  public boolean passesRightFilter() {
    return withoutNatural() == INNER || withoutNatural() == RIGHT || this == CROSS;
  }
}
