package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.plan.RelOptSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.tools.RelBuilder;

/** The tables of a Calcite schema, as a builder finds them. */
public record SchemaTables(RelBuilder builder) {
  /** The tables of the schema and of those inside it, by their paths from there. */
  public static Catalog catalog(SchemaPlus schema) {
    Catalog.Builder catalog = Catalog.builder();
    collect(schema, List.of(), catalog);
    return catalog.build();
  }

  private static void collect(SchemaPlus schema, List<String> path, Catalog.Builder catalog) {
    for (String name : new TreeSet<>(schema.tables().getNames(LikePattern.any()))) {
      RelDataType row = Objects.requireNonNull(schema.tables().get(name)).getRowType(Setup.TYPES);
      catalog.table(new Table(below(path, name).stream().map(Name::plain).toList(), columns(row)));
    }
    for (String name : new TreeSet<>(schema.subSchemas().getNames(LikePattern.any()))) {
      collect(Objects.requireNonNull(schema.subSchemas().get(name)), below(path, name), catalog);
    }
  }

  private static List<String> below(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  private static Columns columns(RelDataType row) {
    List<Name> names = Aliases.own(row);
    return Columns.of(
        row.getFieldList().stream()
            .map(
                field -> new Column(names.get(field.getIndex()), RelTypes.fromRel(field.getType())))
            .toList());
  }

  Columns columns(List<Name> path, Span at) {
    return columns(find(path, at).getRowType());
  }

  RelNode scan(List<Name> path) {
    return builder.scan(find(path, Span.NONE).getQualifiedName()).build();
  }

  /** A plain name matches ignoring case, an exact match first. */
  private RelOptTable find(List<Name> path, Span at) {
    List<String> names = path.stream().map(Name::text).toList();
    RelOptSchema schema = builder.getRelOptSchema();
    RelOptTable table = schema == null ? null : schema.getTableForMember(names);
    if (table == null
        && schema instanceof CalciteCatalogReader reader
        && path.stream().noneMatch(Name::exact)) {
      CalciteConnectionConfig anyCase =
          CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false");
      table =
          new CalciteCatalogReader(
                  reader.getRootSchema(),
                  reader.getSchemaPaths().get(0),
                  builder.getTypeFactory(),
                  anyCase)
              .getTable(names);
    }
    if (table == null) {
      throw new TenonException(
          ErrorCode.UNKNOWN_TABLE,
          "the Calcite schema has no table "
              + Catalog.dotted(path)
              + "; add it, or name its schema too",
          at);
    }
    return table;
  }
}
