package dev.tenon.compiler;

import dev.tenon.Draft;
import dev.tenon.catalog.Catalog;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.emit.Sql;
import dev.tenon.compiler.jinja.ModelTranslator;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.function.UnaryOperator;

/** Compiles the branches of one dbt model for {@link ModelTranslator}. */
record Models(
    CompilerSettings settings, DialectModel source, Dialect target, UnaryOperator<Plan> port)
    implements ModelTranslator.Compiler {
  Draft translate(SourceText model) {
    DialectModel wanted = DialectModel.of(target);
    return new ModelTranslator(model, source, wanted, this)
        .translate(settings.options().keepsMacros() || source.isSameEngine(wanted));
  }

  @Override
  public Draft branch(SourceText sql) {
    try {
      return Sql.draft(port.apply(bind(sql)), target, settings.options(), true);
    } catch (TenonException refusal) {
      return Draft.of(sql, refusal);
    }
  }

  @Override
  public Draft snippet(SourceText sql, boolean itemOnly) {
    if (!itemOnly) {
      return Sql.draft(bind(sql), target, settings.options(), true);
    }
    Plan plan = SqlBinder.branch(Fragment.of(sql), source, Catalog.empty(), null);
    return Sql.argument(
        plan.withSourceText(settings.sourceText()), DialectModel.of(target), settings.options());
  }

  private Plan bind(SourceText sql) {
    SqlBinder.Tables supplied =
        settings.inputs().isEmpty() ? null : new SuppliedTables(settings)::find;
    return SqlBinder.branch(Fragment.of(sql), source, settings.catalog(), supplied)
        .withSourceText(settings.sourceText());
  }
}
