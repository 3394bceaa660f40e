package dev.tenon.compiler;

import dev.tenon.Tenon;
import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.specbind.InputBinder;
import dev.tenon.compiler.specbind.TableOwners;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables that {@link Tenon#withInput} puts in the place of those that SQL text names. */
public final class SuppliedTables {
  private final CompilerSettings settings;
  private final Set<String> used = new HashSet<>(0);
  private final TableOwners owners = new TableOwners();

  public SuppliedTables(CompilerSettings settings) {
    this.settings = settings;
  }

  public Set<String> used() {
    return used;
  }

  /** The replacement for that alias, else the one for that table, else null. */
  @Nullable Table find(List<Name> path, Name alias) {
    Input written = Input.table(Catalog.dotted(path));
    Optional<Map.Entry<String, Source>> chosen =
        settings.inputs().entrySet().stream()
            .filter(
                input ->
                    alias.matches(Name.of(input.getKey())) || written.readsTable(input.getKey()))
            .min(
                Comparator.<Map.Entry<String, Source>, Boolean>comparing(
                        input -> !alias.matches(Name.of(input.getKey())))
                    // Two files' paths may differ in case alone.
                    .thenComparing(input -> !input.getKey().equals(Catalog.dotted(path))));
    if (chosen.isEmpty()) {
      return null;
    }
    used.add(chosen.get().getKey());
    Table table = table(chosen.get().getValue(), path);
    TenonException clash =
        owners.claim(
            table.path(),
            chosen.get().getValue(),
            JoinSpec.builder().build(),
            chosen.get().getKey());
    if (clash != null) {
      throw clash;
    }
    return table;
  }

  private Table table(Source source, List<Name> replaced) {
    if (!(source instanceof Source.Table || source instanceof Source.File)) {
      throw new TenonException(
          ErrorCode.INVALID_ARGUMENT, "only a table or a file can replace a table in SQL text");
    }
    Resolver.Description described =
        settings.resolver().describe(Input.of(source), JoinSpec.builder().build(), false);
    if (described != null) {
      return described.table();
    }
    List<Name> path = InputBinder.path(source);
    Table known = settings.catalog().find(path);
    known = known != null ? known : settings.catalog().find(replaced);
    return new Table(path, known == null ? Columns.UNKNOWN : known.columns());
  }
}
