package dev.tenon.compiler.bind;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.syntax.FromSyntax;
import dev.tenon.compiler.syntax.FromSyntax.Alias;
import dev.tenon.compiler.syntax.Term;
import dev.tenon.compiler.syntax.Word;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Binds one FROM item and adds it to its select's scope. */
final class SourceBinder {
  private final Binding binding;
  private final Scope scope;
  private final TermBinder terms;

  SourceBinder(Binding binding, Scope scope, TermBinder terms) {
    this.binding = binding;
    this.scope = scope;
    this.terms = terms;
  }

  Source bind(FromSyntax item) {
    if (item instanceof FromSyntax.Table table) {
      return table(table);
    }
    if (item instanceof FromSyntax.Subquery subquery) {
      return subquery(subquery);
    }
    if (item instanceof FromSyntax.Pivot pivot) {
      Query query = new PivotBinder(binding, scope.surroundings, pivot).bind(scope.size() == 0);
      Alias written = pivot.alias();
      Name alias = written == null ? binding.madeUpAlias("pivoted") : binding.name(written.name());
      Source source =
          Outputs.of(binding, query, written == null ? List.of() : written.columns())
              .source(alias, false, pivot.at());
      scope.lenient |= query instanceof Verbatim;
      scope.add(new FromItem(source.range()));
      return source;
    }
    if (item instanceof FromSyntax.DbtRef ref) {
      List<Name> path = ref.path().stream().map(Name::plain).toList();

      Relation relation = new Relation.DbtRef(ref.source(), path, ref.text());
      return stored(path, relation, ref.alias(), ref.at());
    }
    if (item instanceof FromSyntax.Function function) {
      return new TableFunctions(binding, scope, terms).bind(function);
    }
    FromSyntax.Kept kept = (FromSyntax.Kept) item;
    Span at = kept.cause().at();
    Name own = Name.plain(kept.name());
    Relation text =
        binding.isBranch && kept.file() == null
            ? Verbatim.macro(kept.cause().text(), Verbatim.Role.VALUE, at)
            : new Verbatim(kept.cause().text(), kept.cause().why(), at);
    if (kept.alias() == null && scope.input(own) != null) {
      own = binding.madeUpAlias("input");
      text = binding.keep(kept.cause().why(), at);
    }
    Name alias = kept.alias() == null ? own : binding.name(kept.alias().name());
    String file = kept.file();
    Table supplied =
        file == null || binding.tables == null
            ? null
            : binding.tables.find(List.of(Name.plain(file)), alias);
    Range range =
        new Range(
            alias,
            supplied == null ? Columns.UNKNOWN : supplied.columns(),
            file == null ? kept.cause().text() : file,
            List.of(),
            at);
    return add(
        new Source(range, supplied == null ? text : new Relation.TableRef(supplied.path())),
        List.of(),
        kept.alias());
  }

  private Source table(FromSyntax.Table table) {
    List<Name> path = binding.names(table.path());
    OuterScope.Cte cte = path.size() == 1 ? scope.surroundings.cte(path.get(0)) : null;
    if (cte != null) {
      Name alias = table.alias() == null ? cte.name() : binding.name(table.alias().name());
      Range range = new Range(alias, cte.columns(), cte.table(), List.of(), table.at());
      return add(new Source(range, new Relation.CteRef(cte.name())), path, table.alias());
    }
    if (path.size() > 1 && binding.reads(JoinFeature.VALUE_TABLES) && isInput(path.get(0))) {
      Term array = new Term.Path(table.path(), table.at());
      Alias alias =
          table.alias() != null
              ? table.alias()
              : new Alias(table.path().get(path.size() - 1), List.of());
      return new TableFunctions(binding, scope, terms)
          .unnest(array, "unnest", alias, null, table.at());
    }
    return stored(path, null, table.alias(), table.at());
  }

  private boolean isInput(Name name) {
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      if (select.input(name) != null) {
        return true;
      }
    }
    return false;
  }

  /** A table of the warehouse, or a dbt reference to one. */
  private Source stored(
      List<Name> path, @Nullable Relation reference, @Nullable Alias written, Span at) {
    Name alias = written == null ? ownAlias(path) : binding.name(written.name());
    Table supplied = binding.tables == null ? null : binding.tables.find(path, alias);
    Table table = supplied != null ? supplied : binding.catalog.find(path, at);
    if (table == null
        && reference == null
        && !path.get(path.size() - 1).isTemplate()
        && !binding.catalog.tables().isEmpty()) {
      refuseTypo(path, at);
    }
    Relation relation =
        supplied == null && reference != null
            ? reference
            : new Relation.TableRef(supplied == null ? path : supplied.path());
    Columns columns = table == null ? Columns.UNKNOWN : table.columns();
    Range range = new Range(alias, columns, Catalog.dotted(path), List.of(), at);
    binding.storedTables.add(range);
    return add(new Source(range, relation), path, written);
  }

  /** The table's own name, unless a table of another schema has taken it. */
  private Name ownAlias(List<Name> path) {
    Name name = path.get(path.size() - 1);
    FromItem namesake = path.size() > 1 ? scope.input(name) : null;
    return namesake != null && !namesake.hasOwnAlias && ColumnBinder.byPath(scope, path) == null
        ? binding.madeUpAlias(name.text())
        : name;
  }

  /** A schema may list only some tables, so only a slip of a letter or two is an error. */
  private void refuseTypo(List<Name> path, Span at) {
    String wanted = path.get(path.size() - 1).key();
    var distance = new LevenshteinDistance(wanted.length() < 4 ? 0 : wanted.length() < 6 ? 1 : 2);
    List<String> near = new ArrayList<>();
    for (Table table : binding.catalog.tables()) {
      Name name = table.path().get(table.path().size() - 1);
      // sales_2023 is no slip for sales_2024.
      if (distance.apply(wanted, name.key()) > 0
          && !name.key().replaceAll("\\d", "").equals(wanted.replaceAll("\\d", ""))) {
        near.add(name.text());
      }
    }
    if (!near.isEmpty()) {
      throw new TenonException(
          ErrorCode.UNKNOWN_TABLE,
          "no table " + Catalog.dotted(path) + " in the schema" + Suggestions.forName(wanted, near),
          at);
    }
  }

  private Source add(Source source, List<Name> path, @Nullable Alias written) {
    Source named =
        written == null || written.columns().isEmpty()
            ? source
            : renamed(source, written.columns());
    FromItem input = new FromItem(named.range());
    input.path = path;
    input.hasOwnAlias = written != null;
    scope.add(input);
    return named;
  }

  /** A table with a list of column names is a subquery that renames them. */
  private Source renamed(Source table, List<Word> names) {
    Query all = Select.of(List.of(SelectItem.Star.of(null)), table);
    Range range = table.range();
    return Outputs.of(binding, all, names).source(range.alias(), false, range.at());
  }

  private Source subquery(FromSyntax.Subquery subquery) {
    boolean mayRead =
        subquery.lateral() || (binding.reads(JoinFeature.IMPLICIT_LATERAL) && scope.size() > 0);
    OuterScope outside =
        mayRead ? scope.surroundings.inside(scope, !subquery.lateral()) : scope.surroundings;
    int readsBefore = scope.reads;
    Query query = new QueryBinder(binding, outside).whole(subquery.query());
    Alias written = subquery.alias();
    Name alias = written == null ? binding.madeUpAlias("subquery") : binding.name(written.name());
    boolean lateral = subquery.lateral() || scope.reads != readsBefore;
    Source source =
        Outputs.of(binding, query, written == null ? List.of() : written.columns())
            .source(alias, lateral, subquery.at());
    scope.add(new FromItem(source.range()));
    return source;
  }
}
