package dev.tenon.catalog;

import dev.tenon.compiler.calcite.SchemaTables;
import dev.tenon.compiler.schema.DbtCatalog;
import dev.tenon.compiler.schema.DbtTables;
import dev.tenon.compiler.schema.DdlTables;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.calcite.schema.SchemaPlus;
import org.jspecify.annotations.Nullable;

/** The tables that Tenon knows. Immutable. */
public final class Catalog {
  private final List<Table> tables;
  private final Map<String, List<Table>> byLastName = new HashMap<>();

  private Catalog(List<Table> tables) {
    this.tables = List.copyOf(tables);
    for (Table table : tables) {
      byLastName.computeIfAbsent(lastKey(table.path()), key -> new ArrayList<>(1)).add(table);
    }
  }

  /** A catalog with no tables: stars stay symbolic and columns are taken as written. */
  public static Catalog empty() {
    return builder().build();
  }

  /** Reads CREATE TABLE statements, in which any style of quoting works. */
  public static Catalog fromDdl(String ddl) {
    return fromDdl(new SourceText("<schema>", ddl));
  }

  /**
   * Reads a script, such as a dump. ALTER TABLE and DROP TABLE apply in order, and constraints and
   * other statements are passed over.
   */
  public static Catalog fromDdl(SourceText ddl) {
    return DdlTables.read(ddl);
  }

  /** Reads the models, seeds, snapshots and sources of a dbt properties file. */
  public static Catalog fromDbtYaml(SourceText yaml) {
    return DbtTables.read(yaml);
  }

  /** The tables of a Calcite schema and of the schemas inside it, named from there. */
  public static Catalog fromCalcite(SchemaPlus schema) {
    return SchemaTables.catalog(schema);
  }

  /** Reads the {@code catalog.json} that {@code dbt docs generate} writes. */
  public static Catalog fromDbtCatalog(SourceText json) {
    return DbtCatalog.read(json);
  }

  public static Builder builder() {
    return new Builder();
  }

  public List<Table> tables() {
    return tables;
  }

  /** As {@link #find(List, Span)}, for a name that has no place. */
  public @Nullable Table find(List<Name> path) {
    return find(path, Span.NONE);
  }

  /**
   * The table of that name, or null. Either name may lack the other's database and schema. The
   * fullest match wins, and then the one in the same letter case; a tie is an error.
   */
  public @Nullable Table find(List<Name> path, Span at) {
    List<Table> candidates = byLastName.getOrDefault(lastKey(path), List.of());
    Table best = null;
    Table rival = null;
    int bestScore = 0;
    for (int i = 0; i < candidates.size(); i++) {
      Table candidate = candidates.get(i);
      int score = score(path, candidate.path());
      if (score > bestScore) {
        best = candidate;
        bestScore = score;
        rival = null;
      } else if (score == bestScore && best != null && !candidate.equals(best)) {
        rival = candidate;
      }
    }
    if (best != null && rival != null) {
      throw new TenonException(
          ErrorCode.DUPLICATE_NAME,
          "table %s could be %s or %s; write its whole name, or keep one of them in the schema"
              .formatted(dotted(path), dotted(best.path()), dotted(rival.path())),
          at);
    }
    return best;
  }

  /** How well two names agree; 0 if they differ. */
  public static int score(List<Name> wanted, List<Name> stored) {
    int shared = Math.min(wanted.size(), stored.size());
    boolean sameCase = true;
    for (int i = 1; i <= shared; i++) {
      Name one = wanted.get(wanted.size() - i);
      Name other = stored.get(stored.size() - i);
      if (!one.matches(other)) {
        return 0;
      }
      sameCase &= one.text().equals(other.text());
    }
    return 4 * shared + (wanted.size() == stored.size() ? 2 : 0) + (sameCase ? 1 : 0);
  }

  private static String lastKey(List<Name> path) {
    return path.isEmpty() ? "" : path.get(path.size() - 1).key();
  }

  /** A table's name as a message shows it. */
  public static String dotted(List<Name> path) {
    if (path.size() == 1) {
      return path.get(0).text();
    }
    StringJoiner text = new StringJoiner(".");
    path.forEach(name -> text.add(name.text()));
    return text.toString();
  }

  /** Collects tables. */
  public static final class Builder {
    private final List<Table> tables = new ArrayList<>();

    private Builder() {}

    public Builder table(Table table) {
      tables.add(table);
      return this;
    }

    /** Adds a table whose name may have dots, as in {@code finance.quota}. */
    public Builder table(String name, Column... columns) {
      List<Name> path = Arrays.stream(name.split("\\.", -1)).map(Name::of).toList();
      return table(new Table(path, Columns.of(List.of(columns))));
    }

    public Catalog build() {
      return new Catalog(tables);
    }
  }
}
