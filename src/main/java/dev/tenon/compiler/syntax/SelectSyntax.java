package dev.tenon.compiler.syntax;

import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One SELECT, up to its ORDER BY. */
public record SelectSyntax(
    boolean distinct,
    List<Term> distinctOn,
    List<Item> items,
    @Nullable FromSyntax from,
    @Nullable Term where,
    @Nullable GroupBy groupBy,
    @Nullable Term having,
    List<WindowSyntax.Named> windows,
    @Nullable Term qualify,
    Gaps gaps,
    Span at)
    implements QuerySyntax {

  /** {@code SELECT * FROM from WHERE where}. */
  static SelectSyntax all(FromSyntax from, @Nullable Term where, Span at) {
    Term star = new Term.Star(List.of(), List.of(), List.of(), List.of(), at);
    return new SelectSyntax(
        false,
        List.of(),
        List.of(new Item(star, null)),
        from,
        where,
        null,
        null,
        List.of(),
        null,
        Gaps.NONE,
        at);
  }

  /** An entry of the select list. */
  public record Item(Term term, @Nullable Word alias) {}

  /** A GROUP BY; GROUP BY ALL has no elements. */
  public record GroupBy(List<Group> elements, Span at) {}

  /** The forms of an element of GROUP BY. */
  public enum GroupKind {
    KEYS,
    ROLLUP,
    CUBE,
    SETS
  }

  /** An element of GROUP BY: its keys if it is of kind KEYS, else the elements inside it. */
  public record Group(GroupKind kind, List<Term> keys, List<Group> inner) {}

  /** The first text in each part of the select that was not read. */
  public record Gaps(@Nullable Unread items, @Nullable Unread from, @Nullable Unread rest) {
    public static final Gaps NONE = new Gaps(null, null, null);

    public boolean any() {
      return items != null || from != null || rest != null;
    }
  }
}
