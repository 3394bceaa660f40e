package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.type.RelDataType;

/** Makes up the names that a Calcite plan lacks. */
final class Aliases {
  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> tried = new HashMap<>();

  /** The name itself the first time, then with 2, 3 and so on after it. */
  Name fresh(String wanted) {
    String key = Name.plain(wanted).key();
    while (true) {
      int number = tried.merge(key, 1, Integer::sum);
      Name name = Name.plain(number == 1 ? wanted : wanted + number);
      if (taken.add(name.key())) {
        return name;
      }
    }
  }

  /** Names for the fields that differ even ignoring case, as those of a subquery must. */
  static List<Name> unique(RelDataType row) {
    Aliases names = new Aliases();
    return row.getFieldNames().stream().map(names::fresh).toList();
  }

  /** The fields' own names: plain, as in a spec, unless only their case tells two apart. */
  static List<Name> own(RelDataType row) {
    Map<String, Long> counts =
        row.getFieldNames().stream()
            .distinct()
            .collect(Collectors.groupingBy(name -> Name.plain(name).key(), Collectors.counting()));
    return row.getFieldNames().stream()
        .map(name -> new Name(name, counts.getOrDefault(Name.plain(name).key(), 0L) > 1))
        .toList();
  }
}
