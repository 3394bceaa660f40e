package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a FROM item reads. */
public sealed interface Relation
    permits Relation.TableRef,
        Relation.CteRef,
        Relation.DbtRef,
        Relation.Derived,
        Relation.Unnest,
        Relation.TableCall,
        Verbatim {

  /** A stored table or view. */
  record TableRef(List<Name> path) implements Relation {}

  /** The nearest CTE of that name. */
  record CteRef(Name name) implements Relation {}

  /**
   * A dbt {@code ref} or {@code source}, which is written back as it is for every dialect.
   *
   * @param path the model's name, or the source's and the table's
   * @param text the whole Jinja call
   */
  record DbtRef(boolean source, List<Name> path, String text) implements Relation {}

  /**
   * A subquery.
   *
   * @param lateral whether it reads the FROM items to its left
   * @param columnNames names for its columns, where they cannot be put on its select list
   */
  record Derived(Query query, boolean lateral, List<Name> columnNames) implements Relation {
    public Derived(Query query) {
      this(query, false, List.of());
    }
  }

  /**
   * One row for each element of an array. The range's first column is the element.
   *
   * @param position the range's column that counts the elements, if it has one
   * @param fromZero whether it counts from 0 and not from 1
   */
  record Unnest(Expr array, @Nullable Name position, boolean fromZero) implements Relation {
    public Unnest(Expr array, @Nullable Name position) {
      this(array, position, false);
    }
  }

  /**
   * A function that gives rows.
   *
   * @param lateral whether the word LATERAL stands before it
   * @param columnNames the list after its alias
   */
  record TableCall(Expr call, boolean lateral, List<Name> columnNames) implements Relation {}
}
