package dev.tenon.app.cli;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.engine.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import picocli.CommandLine.ITypeConverter;

/** The values of {@code --from} and {@code --to}; it lists the built-in names for completion. */
final class Dialects implements Iterable<String> {
  /** Reads the value of an option. */
  static final class Converter implements ITypeConverter<Dialect> {
    @Override
    public Dialect convert(String value) {
      try {
        return of(value);
      } catch (IOException e) {
        throw FileErrors.of(e);
      }
    }
  }

  /** Starts to read the dialects that the arguments name, while this thread reads the options. */
  static void preload(String[] args) {
    Thread reader =
        new Thread(
            () -> {
              for (String word : String.join(",", args).split(",", -1)) {
                if (Dialect.names().contains(word)) {
                  Dialect.of(word);
                }
              }
            });
    reader.setDaemon(true);
    reader.start();
  }

  /** A built-in dialect by its name, or the user's own by the path of its file. */
  static Dialect of(String nameOrPath) throws IOException {
    if (Engines.isJdbcUrl(nameOrPath)) {
      throw new TenonException(
          ErrorCode.UNKNOWN_DIALECT, "a JDBC URL is not a dialect; name one, such as postgres");
    }
    boolean isPath = nameOrPath.contains(".") || nameOrPath.contains("/");
    return isPath ? Dialect.parse(SourceText.read(Path.of(nameOrPath))) : Dialect.of(nameOrPath);
  }

  @Override
  public Iterator<String> iterator() {
    return Dialect.names().iterator();
  }
}
