package dev.tenon.compiler.lookup;

import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.SortKey;
import java.util.List;

/**
 * One input of a lookup.
 *
 * @param row a hidden column of the source that numbers its rows in their order
 * @param unnumbered the same rows, which may lack that column and so spare the engine a sort
 * @param order what sorts {@code unnumbered} in the same way
 */
public record Side(From.Source source, Expr row, From.Source unnumbered, List<SortKey> order) {
  public static Side of(From.Source source, Expr row) {
    return new Side(source, row, source, List.of(SortKey.of(row)));
  }

  Range range() {
    return source.range();
  }

  /** These rows as another relation gives them. */
  Side reading(Relation relation) {
    return of(new From.Source(range(), relation), row);
  }

  Extended withoutNumbers() {
    return new Extended(range(), unnumbered);
  }
}
