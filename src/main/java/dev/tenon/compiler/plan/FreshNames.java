package dev.tenon.compiler.plan;

import dev.tenon.catalog.Name;
import java.util.HashSet;
import java.util.Set;

/** Makes up names that clash with none in use, ignoring case. */
public final class FreshNames {
  /** Short enough, with a number after it, for every engine's limit in bytes. */
  private static final int LONGEST_STEM = 50;

  private final Set<String> taken = new HashSet<>();

  /** Names that clash with no alias, table or CTE of the query. */
  public static FreshNames outside(Query query) {
    FreshNames names = new FreshNames();
    new Rewriter() {
      @Override
      protected Query.Cte cte(Query.Cte cte) {
        names.reserve(cte.name());
        return super.cte(cte);
      }

      @Override
      protected From source(From.Source source) {
        names.reserve(source.range().alias());
        if (source.relation() instanceof Relation.TableRef table) {
          names.reserve(table.path().get(0));
        } else if (source.relation() instanceof Relation.CteRef cte) {
          names.reserve(cte.name());
        }
        return super.source(source);
      }
    }.query(query);
    return names;
  }

  /** Marks the name as in use, and tells whether it was free. */
  public boolean reserve(Name name) {
    return taken.add(name.key());
  }

  /** The name itself if it is free, else one made from it. */
  public Name take(Name wanted) {
    return reserve(wanted) ? wanted : take(wanted.text());
  }

  /** A plain name made of the stem's ASCII letters and digits, with a number if need be. */
  public Name take(String stem) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < stem.length() && i < LONGEST_STEM; i++) {
      char c = stem.charAt(i);
      word.append(c < 128 && Character.isLetterOrDigit(c) ? c : '_');
    }
    if (word.isEmpty() || !Character.isLetter(word.charAt(0))) {
      word.insert(0, 'c');
    }
    Name name = Name.plain(word.toString());
    for (int number = 2; !reserve(name); number++) {
      name = Name.plain(word + "_" + number);
    }
    return name;
  }
}
