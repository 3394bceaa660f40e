package dev.tenon.compiler.bind;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Plan.TextRule;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.syntax.SqlSyntax;
import dev.tenon.compiler.syntax.Unread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds one whole query or dbt model. */
public final class SqlBinder {
  /** Puts other tables in the place of those that a query names. */
  @FunctionalInterface
  public interface Tables {
    /** What to read for a stored table or a dbt reference, or null to read it as named. */
    @Nullable Table find(List<Name> path, Name alias);
  }

  private SqlBinder() {}

  /** The plan's text rule is HOME_ONLY where the dialect's collation varies, else HOME_OR_EXACT. */
  public static Plan bind(Fragment sql, DialectModel dialect, Catalog catalog) {
    return bind(sql, dialect, catalog, null);
  }

  public static Plan bind(
      Fragment sql, DialectModel dialect, Catalog catalog, @Nullable Tables tables) {
    return bind(
        SqlSyntax.statement(sql, dialect), sql, new Binding(dialect, catalog, tables, false));
  }

  /** Binds one way through a model's blocks. */
  public static Plan branch(
      Fragment sql, DialectModel dialect, Catalog catalog, @Nullable Tables tables) {
    Binding binding = new Binding(dialect, catalog, tables, false);
    binding.isBranch = true;
    return bind(SqlSyntax.branch(sql, dialect), sql, binding);
  }

  private static Plan bind(SqlSyntax.Statement statement, Fragment sql, Binding binding) {
    DialectModel dialect = binding.dialect;
    binding.keepsFaultyCtes =
        statement.hasJinja() && binding.catalog.tables().isEmpty() && binding.tables == null;
    Query query = new QueryBinder(binding, OuterScope.NONE).whole(statement.query());
    List<Verbatim> preamble = new ArrayList<>(statement.preamble().size());
    for (Unread jinja : statement.preamble()) {
      preamble.add(new Verbatim(jinja.text(), jinja.why(), jinja.at()));
    }
    TextRule text =
        dialect.has(TextFeature.COLLATION_VARIES) ? TextRule.HOME_ONLY : TextRule.HOME_OR_EXACT;
    return new Plan(
        query,
        dialect,
        text,
        preamble,
        statement.comments(),
        statement.hasLogic() ? sql.alone() : null);
  }
}
