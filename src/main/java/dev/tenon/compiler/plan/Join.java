package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.JoinType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One join.
 *
 * @param kind never one of the natural types: the form says whether the join is natural
 * @param on the condition, with USING and NATURAL spelt out. It is null for a cross join, for a
 *     typed-in join with none, and where unknown columns keep a USING or NATURAL from being spelt
 *     out.
 * @param at the join's keywords, or a spec's {@code type}
 */
public record Join(JoinType kind, From left, From right, @Nullable Expr on, Form form, Span at)
    implements From {

  /** What Tenon knows of a join because it made or changed the join itself. */
  public enum Role {
    ASKED_FOR,
    /** An as-of join whose right side has no ties left. */
    ASOF_WITHOUT_TIES,
    /** The anti join that finds an as-of join's rejects, whose keys have many rows each. */
    ASOF_REJECTS
  }

  /**
   * How the join was asked for.
   *
   * @param using the keys of a USING, or of a NATURAL join if they are known
   * @param words a typed-in type: plain words, without JOIN
   */
  public record Form(
      boolean natural, List<Name> using, boolean byPosition, String words, Role role) {
    public static final Form PLAIN = new Form(false, List.of(), false, "");

    public Form(boolean natural, List<Name> using, boolean byPosition, String words) {
      this(natural, using, byPosition, words, Role.ASKED_FOR);
    }

    public static Form of(Role role) {
      return new Form(false, List.of(), false, "", role);
    }

    /** Whether same-named keys become one column. */
    public boolean mergesKeys() {
      return natural || !using.isEmpty();
    }
  }

  public static Join of(JoinType kind, From left, From right, @Nullable Expr on) {
    return new Join(kind, left, right, on, Form.PLAIN, Span.NONE);
  }

  public Join withSides(From newLeft, From newRight) {
    return new Join(kind, newLeft, newRight, on, form, at);
  }

  public Join withKind(JoinType other) {
    return new Join(other, left, right, on, form, at);
  }

  public Join withOn(@Nullable Expr other) {
    return new Join(kind, left, right, other, form, at);
  }

  /** Whether this is a USING or NATURAL join that could not be spelt out. */
  public boolean hasUnplacedKeys() {
    return on == null && form.mergesKeys();
  }

  public Join withForm(Form other) {
    return new Join(kind, left, right, on, other, at);
  }

  /** Whether a join is the right side of this one or of one before it. */
  public boolean hasBrackets() {
    return hasJoin(join -> join.right instanceof Join);
  }
}
