package dev.tenon.runtime.run;

import dev.tenon.Port;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The tables of a run, one for each port. They are created only once every port has its rows. */
final class PortTables {
  private final Engine engine;

  private final Map<Port, List<Name>> paths = new LinkedHashMap<>();
  private final Map<List<Name>, String> rows = new LinkedHashMap<>();

  PortTables(
      Engine engine, String prefix, List<Port> ports, boolean replace, Set<List<Name>> inputs) {
    this.engine = engine;

    List<Name> start = Planning.path(prefix);
    Name stem = start.get(start.size() - 1);
    String joint = stem.text().isEmpty() || stem.text().endsWith("_") ? "" : "_";
    for (Port port : ports) {
      Name name = new Name(stem + joint + port.name().replace('.', '_'), stem.exact());
      List<Name> path = new ArrayList<>(start.subList(0, start.size() - 1));
      path.add(name);
      if (engine.describe(path) != null) {
        // Two paths can name one table, so its last name is enough to refuse.
        boolean isInput =
            inputs.stream().anyMatch(input -> input.get(input.size() - 1).matches(name));
        if (isInput || !replace) {
          throw new TenonException(
                  ErrorCode.OUTPUT_EXISTS,
                  "table "
                      + Planning.dotted(path)
                      + (isInput
                          ? " is an input of this join; choose another prefix"
                          : " already exists; allow it to be replaced"))
              .fixedBy((isInput ? Setting.OUTPUT_TABLES : Setting.OVERWRITE).any());
        }
      }
      paths.put(port, path);
    }
  }

  /** Notes the query for a port's rows, which are already stored. */
  void add(Port port, String stored) {
    rows.put(Objects.requireNonNull(paths.get(port)), stored);
  }

  /** Creates the tables and gives their names. */
  List<String> publish() {
    engine.replaceTables(rows);
    return paths.values().stream().map(Planning::dotted).toList();
  }
}
