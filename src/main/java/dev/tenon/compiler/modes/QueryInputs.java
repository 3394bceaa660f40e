package dev.tenon.compiler.modes;

import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lower.values.SourceTextOrder;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a spec's inputs of a query's FROM items. */
final class QueryInputs {
  private QueryInputs() {}

  /** The dialect in which a spec holds the plan's SQL: its own, if a spec can name that. */
  static DialectModel dialect(Plan plan) {
    DialectModel home = plan.home();
    return home != null && Dialect.names().contains(home.name())
        ? home
        : DialectModel.of(Advanced.DEFAULT_DIALECT);
  }

  static List<Input> of(JoinSite site, Plan plan) {
    List<Input> inputs = new ArrayList<>();
    for (From.Source source : site.from().sources()) {
      Range range = source.range();
      if (source.isDependent()) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            range
                + " reads the input before it, which a spec's input cannot; keep this join as SQL",
            range.at());
      }
      Query rows = site.plan(Select.of(List.of(SelectItem.Star.of(null)), source)).query();
      String alias = SimpleWriter.withoutNeedlessQuotes(range.alias()).written();
      Input input = of(rows, plan).as(alias.equals("in" + inputs.size()) ? null : alias);
      inputs.add(withColumns(input, range.columns()));
    }
    return inputs;
  }

  /** The simplest input that has the query's rows. */
  static Input of(Query query, Plan plan) {
    Query inner = unwrapped(query);
    From.Source source = passedOn(inner);
    if (source != null && source.relation() instanceof Relation.TableRef table) {
      return Input.table(
          table.path().stream().map(QueryInputs::tablePart).collect(Collectors.joining(".")));
    }
    if (source != null && source.relation() instanceof Relation.DbtRef dbt && isPlainCall(dbt)) {
      List<Name> path = dbt.path();
      return dbt.source()
          ? Input.dbtSource(path.get(0).text(), path.get(1).text())
          : Input.ref(path.get(0).text());
    }
    DialectModel dialect = dialect(plan);
    String sql =
        new SpecSql(plan, dialect)
            .ofInput(new SpecText(plan).query(SourceTextOrder.forSpec(plan.withQuery(inner))));
    for (Verbatim before : plan.preamble()) {
      if (!before.text().matches("(?s)\\{\\{-?\\s*config\\s*\\(.*")
          && sql.matches("(?s).*\\{[{%].*")) {
        throw PlanErrors.unplaced(before, "a spec");
      }
    }
    return Input.query(sql, dialect.name());
  }

  private static String tablePart(Name part) {
    return (part.text().contains(".")
            ? Name.quoted(part.text())
            : SimpleWriter.withoutNeedlessQuotes(part))
        .written();
  }

  /** A package or a version in the call has no place in a {@code ref} input. */
  private static boolean isPlainCall(Relation.DbtRef dbt) {
    int names = dbt.source() ? 2 : 1;
    return dbt.path().size() == names && dbt.text().split(",", -1).length == names;
  }

  /** The query less each outer layer that only passes on a subquery or its last CTE. */
  static Query unwrapped(Query query) {
    List<Query.Cte> ctes = new ArrayList<>();
    Query body = query;
    while (true) {
      From.Source source = passedOn(body);
      Relation relation = source == null ? null : source.relation();
      Query.Cte last = ctes.isEmpty() ? null : ctes.get(ctes.size() - 1);
      if (body instanceof Query.With with && !with.recursive() && ctes.isEmpty()) {
        ctes.addAll(with.ctes());
        body = with.body();
      } else if (relation instanceof Relation.Derived derived && derived.columnNames().isEmpty()) {
        body = derived.query();
      } else if (relation instanceof Relation.CteRef cte
          && last != null
          && last.name().matches(cte.name())
          && last.columnNames().isEmpty()) {
        body = ctes.remove(ctes.size() - 1).query();
      } else {
        return Query.With.of(ctes, body);
      }
    }
  }

  /** The source of a bare {@code SELECT * FROM source}; null for any other query. */
  private static From.@Nullable Source passedOn(Query query) {
    return query instanceof Select select
            && select.from() instanceof From.Source source
            && select.items().size() == 1
            && select.items().get(0) instanceof SelectItem.Star star
            && star.except().isEmpty()
            && star.replace().isEmpty()
            && Analyzer.extraClauses(select).isEmpty()
        ? source
        : null;
  }

  /** The input with its schema, so that the spec compiles with no catalog. */
  static Input withColumns(Input input, Columns columns) {
    Set<String> names = new HashSet<>();
    if (columns.isOpen()
        || !columns.known().stream().allMatch(column -> names.add(column.name().text()))) {
      return input;
    }
    boolean typed = columns.known().stream().anyMatch(column -> typeName(column.type()) != null);
    if (!typed && input.source() instanceof Source.Query query && !query.sql().contains("*")) {
      return input;
    }
    return input.withColumns(
        columns.known().stream()
            .map(
                column ->
                    new Input.Declared(
                        SimpleWriter.withoutNeedlessQuotes(column.name()).written(),
                        typeName(column.type())))
            .toList());
  }

  /** The type as a spec writes it; null if a spec cannot. */
  static @Nullable String typeName(SqlType type) {
    return type.isUnknown() || type.kind() == SqlType.Kind.NULL || hasOwnType(type)
        ? null
        : type.toString();
  }

  private static boolean hasOwnType(SqlType type) {
    return type.kind() == SqlType.Kind.OTHER
        || type.fields().stream().anyMatch(field -> hasOwnType(field.type()));
  }
}
