package dev.tenon.app.cli;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the files of {@code --input} through a conversion to a spec. Each stands in the plan as a
 * table named by its path, which is how a query input reads a file.
 */
final class FilesByPath implements Resolver {
  private final Path folder;
  private final Resolver schemas;
  private final Map<String, Source.File> files = new LinkedHashMap<>();

  FilesByPath(Path folder, Resolver schemas) {
    this.folder = folder;
    this.schemas = schemas;
  }

  @Override
  public @Nullable Description describe(Input input, JoinSpec holder, boolean numbered) {
    Description found = schemas.describe(input, holder, numbered);
    if (!(input.source() instanceof Source.File file)) {
      return found;
    }
    Path path = Path.of(file.path());
    String written = (path.startsWith(folder) ? folder.relativize(path) : path).toString();
    Name table = Name.quoted(written);
    files.put(table.written(), new Source.File(written, file.options()));
    return new Description(
        new Table(List.of(table), found == null ? Columns.UNKNOWN : found.table().columns()));
  }

  /** The converted spec, reading the files and typing their columns afresh. */
  JoinSpec readBy(JoinSpec converted) {
    List<Input> inputs = new ArrayList<>();
    for (Input input : converted.inputs()) {
      Source.File file = files.get(input.source().tableName());
      boolean mayReadFiles = input.source() instanceof Source.Query && !files.isEmpty();
      Input reading = file == null ? input : input.withSource(file);
      inputs.add(file != null || mayReadFiles ? reading.withColumns(List.of()) : reading);
    }
    return converted.toBuilder().inputs(inputs).build();
  }

  List<Path> paths() {
    return files.values().stream().map(file -> folder.resolve(file.path())).toList();
  }
}
