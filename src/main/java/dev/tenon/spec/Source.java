package dev.tenon.spec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where an input's rows come from. */
public sealed interface Source {
  /** The name by which {@code --input} finds it besides its alias, or null if it has none. */
  default @Nullable String tableName() {
    return null;
  }

  /** A data file or a glob, relative to the spec. */
  record File(String path, FileOptions options) implements Source {
    public File {
      path = Objects.requireNonNullElse(path, "");
    }

    /** The file's name less its extensions, which is the table that it compiles to. */
    @Override
    public String tableName() {
      String[] parts = path.split("[/\\\\]", -1);
      for (int i = parts.length - 1; i >= 0; i--) {
        String stem =
            i < parts.length - 1
                ? parts[i]
                : parts[i].replaceFirst("(?i)(?<=.)\\.[^.]*(\\.(gz|zst))?$", "");
        // A glob is named after what its files have in common, or else after their folder.
        String fixed = stem.replaceFirst("[-_. ]*[*?].*", "");
        if (!fixed.isEmpty() && !fixed.matches("\\.+")) {
          return fixed;
        }
      }
      return "files";
    }
  }

  /** A stored table, such as {@code finance.quota}. */
  record Table(String name) implements Source {
    public Table {
      name = Objects.requireNonNullElse(name, "");
    }

    @Override
    public String tableName() {
      return name;
    }
  }

  /**
   * A SELECT.
   *
   * @param dialect how it is read; if null, as the spec's own SQL is
   */
  record Query(String sql, @Nullable String dialect) implements Source {
    public Query {
      sql = Objects.requireNonNullElse(sql, "");
    }
  }

  /** A dbt model. */
  record Ref(String model) implements Source {
    public Ref {
      model = Objects.requireNonNullElse(model, "");
    }

    @Override
    public String tableName() {
      return model;
    }
  }

  /** A table of a dbt source. */
  record DbtSource(String source, String table) implements Source {
    @Override
    public String tableName() {
      return source + "." + table;
    }
  }

  /** Rows written out, each value as text or null. The input's columns give names and types. */
  record Rows(List<List<@Nullable String>> rows) implements Source {
    public Rows {
      List<List<@Nullable String>> copy = new ArrayList<>(rows.size());
      for (List<@Nullable String> row : rows) {
        copy.add(Collections.<@Nullable String>unmodifiableList(new ArrayList<>(row)));
      }
      rows = Collections.unmodifiableList(copy);
    }
  }

  /** A port of the spec in another file, relative to this one. */
  record From(String path, String port) implements Source {}

  /** A port of a spec that is written in place. */
  record Inline(JoinSpec spec, String port) implements Source {}

  /** The rows of several inputs, duplicates kept. */
  record Union(List<Input> inputs, Align align) implements Source {
    public Union {
      inputs = List.copyOf(inputs);
    }
  }

  /** How a union lines up its inputs' columns. */
  enum Align {
    /** By name, with NULL where an input lacks a column. */
    NAME,
    /** By name, keeping only the columns that every input has. */
    COMMON,
    /** By position, with the first input's names. */
    POSITION
  }
}
