package dev.tenon.compiler.plan;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.SqlType;
import dev.tenon.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * Source text that Tenon does not read, such as a Jinja macro. It is written back unchanged for the
 * plan's home dialect and is an error for any other.
 *
 * @param why what it is or why it was not read, as a phrase: "a Jinja macro"
 * @param at the place of what could not be read, which may be a part of the text
 * @param reading for a query, as much of it as could be bound; only its joins are looked at
 * @param partial whether the text, found inside a reading, cannot be written on its own
 */
public record Verbatim(
    String text, String why, Span at, @Nullable Query reading, boolean partial, Role role)
    implements Query, Expr, Relation {
  /**
   * What the text is known to be. All but the first are Jinja or a position, which any target can
   * be given.
   */
  public enum Role {
    UNREAD,
    /** A value, a table or a query. */
    VALUE,
    /** A value that no operator beside it can split. */
    TERM,
    /** Items of a select list, with the comma before them. */
    MORE_ITEMS,
    /** Items of a select list, with the comma after them. */
    ITEMS_BEFORE,
    /** The clauses after FROM. The plan holds them in the place of QUALIFY. */
    CLAUSES,
    /** The position of an output that Jinja writes, as a key of GROUP BY. */
    POSITION,
    /** All that stands in the brackets after OVER. */
    WINDOW,
    /** A whole GROUP BY clause of positions. */
    GROUP_BY
  }

  public Verbatim(String text, String why, Span at, @Nullable Query reading, boolean partial) {
    this(text, why, at, reading, partial, Role.UNREAD);
  }

  /** Whether the expression is text in that role. */
  public static boolean plays(@Nullable Expr expr, Role role) {
    return expr instanceof Verbatim text && text.role == role;
  }

  public static Verbatim macro(String text, Role role, Span at) {
    return new Verbatim(text, "a Jinja macro", at, null, false, role);
  }

  public Verbatim(String text, String why, Span at) {
    this(text, why, at, null, false);
  }

  @Override
  public Columns columns() {
    return Columns.UNKNOWN;
  }

  @Override
  public SqlType type() {
    return SqlType.UNKNOWN;
  }
}
