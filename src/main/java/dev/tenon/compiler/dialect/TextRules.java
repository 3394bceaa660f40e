package dev.tenon.compiler.dialect;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The forms that make text compare by code point.
 *
 * @param exactEquality a form of text whose equality is exact; none where plain equality is
 * @param exactOrder a form of text that sorts by code point; none where plain text does
 * @param exactMatching text that LIKE and other searches read exactly
 * @param fromExactOrder turns the sortable form back into text, if it is something else
 * @param defaultCollation text in the collation of the database, where that decides letter case
 * @param exactValue a form of a value of any type that equals another only if the two are identical
 * @param subqueryGuard a true term that keeps a subquery's answers from being reused for text that
 *     is merely equal
 * @param withoutPadding a CHAR value as other text, on an engine that pads it
 * @param codePointCollations the names of collations that order text by code point
 */
public record TextRules(
    @Nullable Template exactEquality,
    @Nullable Template exactOrder,
    @Nullable Template exactMatching,
    @Nullable Template fromExactOrder,
    @Nullable Template defaultCollation,
    @Nullable Template exactValue,
    @Holes(0) @Nullable Template subqueryGuard,
    @Nullable Template withoutPadding,
    BesideChar besideChar,
    LikeOnChar likeOnChar,
    Set<String> codePointCollations) {

  /** Whether LIKE sees the padding of a CHAR. */
  public enum LikeOnChar {
    TRIMMED,
    PADDED,
    /** A pattern with no wildcard is an equality. */
    PADDED_FOR_WILDCARDS
  }

  /** Which text loses its trailing blanks when the engine compares it with a CHAR. */
  public enum BesideChar {
    NONE,
    CONSTANTS,
    /** Constants, and a VARCHAR with a length; not TEXT. */
    SIZED,
    ALL
  }
}
