package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.FileOptions;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Source;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which rows each table's name stands for. A file compiles to the table named after its
 * stem, and a spec keeps only its own files apart. A stored table, or a file of another spec in the
 * chain, could otherwise become the same table.
 */
public final class TableOwners {
  /** A file as it is read, or with no path a stored table. */
  private record Contents(@Nullable Path path, FileOptions options) {}

  private record Owner(Contents contents, String description) {}

  private final Map<String, Owner> owners = new HashMap<>(4);

  /** The error to give if the table already stands for other rows than this input's; else null. */
  public @Nullable TenonException claim(
      List<Name> table, Source source, JoinSpec holder, String input) {
    Owner owner =
        new Owner(new Contents(null, FileOptions.NONE), "the table " + source.tableName());
    if (source instanceof Source.File file) {
      String sheet = file.options().sheet();
      owner =
          new Owner(
              new Contents(
                  holder.resolve(file.path()).toAbsolutePath().normalize(), file.options()),
              file.path() + (sheet == null ? "" : " (sheet " + sheet + ")"));
    }
    String name = Catalog.dotted(table);
    Owner earlier = owners.putIfAbsent(name.toLowerCase(Locale.ROOT), owner);
    if (earlier == null || earlier.contents().equals(owner.contents())) {
      return null;
    }
    return new TenonException(
            ErrorCode.DUPLICATE_NAME,
            "%s and %s give different rows, but would both compile to the table %s; name the table that holds one of them"
                .formatted(earlier.description(), owner.description(), name))
        .fixedBy(Setting.INPUT.to(input + "=TABLE"));
  }
}
