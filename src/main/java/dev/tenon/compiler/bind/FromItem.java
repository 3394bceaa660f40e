package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Range;
import java.util.ArrayList;
import java.util.List;

/** One FROM item, as names see it. */
final class FromItem {
  final Range range;

  /** The table's name, if it has one. */
  List<Name> path = List.of();

  boolean hasOwnAlias = true;

  /** Whether its one column may be a record whose fields are read as columns. */
  boolean isValueTable;

  /** False once it is the right side of a finished semi or anti join. */
  boolean visible = true;

  /** Its columns that USING or NATURAL has merged with another input's. */
  final List<Name> mergedKeys = new ArrayList<>(0);

  int place;

  FromItem(Range range) {
    this.range = range;
  }

  void noteMerged(Name key) {
    if (mergedKeys.stream().noneMatch(key::matches)) {
      mergedKeys.add(key);
    }
  }

  /** Whether a name that is not among its known columns may be its. */
  boolean isOpen() {
    return range.columns().isOpen() || isValueTable;
  }
}
