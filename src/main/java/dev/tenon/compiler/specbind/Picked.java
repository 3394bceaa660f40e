package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.spec.Place;
import org.jspecify.annotations.Nullable;

/**
 * One output before names are made unique.
 *
 * @param item a star only where its columns are not known
 * @param owner the input whose column it is; null for a calculation
 * @param source the column that it passes on, perhaps with another name or type
 */
record Picked(
    SelectItem item, @Nullable Range owner, @Nullable Name source, Claim claim, Place place) {
  /** How strongly an output holds on to its name. */
  enum Claim {
    /** The spec gives the name. */
    RENAMED,
    /** The spec names the column. */
    LISTED,
    /** A star's column, which takes a prefix if it clashes. */
    STARRED,
    /** A star's column that has the star's own prefix. */
    PREFIXED,
    /** A calculation with no name. */
    UNNAMED
  }

  boolean isExplicit() {
    return claim == Claim.RENAMED || claim == Claim.LISTED;
  }

  Picked with(SelectItem other) {
    return new Picked(other, owner, source, claim, place);
  }
}
