package dev.tenon.run;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.Table;
import dev.tenon.engine.DuckDbOptions;
import dev.tenon.files.DataFiles;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.files.FileLoader;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A resolver for work that runs nothing. It reads the specs that {@code from} names, and the data
 * files that a spec gives no {@code columns}. A missing file has unknown columns.
 */
public final class FileSchemas implements Resolver {
  private record Request(Path path, FileOptions options) {}

  private final Map<Request, Columns> known = new ConcurrentHashMap<>();

  private final boolean asStored;

  /** For compiling: the table named after a file is taken to hold the types that its cells have. */
  public FileSchemas() {
    this(false);
  }

  private FileSchemas(boolean asStored) {
    this.asStored = asStored;
  }

  /** For analyzing, explaining and converting: columns compare as they do when the spec is run. */
  public static FileSchemas asInRuns() {
    return new FileSchemas(true);
  }

  @Override
  public JoinSpec spec(String path, JoinSpec holder) {
    return SPEC_FILES.spec(path, holder);
  }

  @Override
  public @Nullable Description describe(Input input, JoinSpec holder, boolean numbered) {
    if (!(input.source() instanceof Source.File file) || !input.columns().isEmpty()) {
      return null;
    }
    Path path = holder.resolve(file.path());
    if (!DataFiles.exists(path)) {
      return null;
    }
    Columns columns = known.computeIfAbsent(new Request(path, file.options()), this::read);
    return new Description(new Table(List.of(Name.plain(holder.tableOf(file))), columns));
  }

  private Columns read(Request request) {
    try (DuckDbEngine engine = DuckDbEngine.open(DuckDbOptions.DEFAULT)) {
      Columns stored =
          new FileLoader(engine, true, file -> {}, () -> {})
              .load(request.path(), request.options(), Set.of())
              .columns(List.of(), origin -> true);
      return asStored
          ? stored
          : Columns.of(stored.known().stream().map(FileSchemas::inWarehouse).toList());
    }
  }

  private static Column inWarehouse(Column column) {
    boolean empty = column.type().kind() == SqlType.Kind.NULL;
    return new Column(column.name(), empty ? SqlType.UNKNOWN : column.type());
  }
}
