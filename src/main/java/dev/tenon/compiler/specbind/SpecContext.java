package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Catalog;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lookup.Ctes;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Resolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a spec's inputs are found in. */
public interface SpecContext extends Ctes {
  /**
   * Another spec's port, as a CTE that the caller puts before the query.
   *
   * @param order a hidden column that gives its rows an order, if it has one
   * @param blockers what keeps its SQL from being written, though its columns are known
   */
  record Piped(Name cte, Columns columns, @Nullable Name order, List<Diagnostic> blockers) {}

  Catalog catalog();

  Resolver resolver();

  TableOwners tableOwners();

  /** Whether a join of two inputs gets a list of its pairs even though it keeps them all. */
  boolean listsEveryPair();

  /** What the caller has put in the place of the tables that query inputs name, if anything. */
  SqlBinder.@Nullable Tables suppliedTables();

  /** The port, with its own row order if that is wanted and it has one. */
  Piped port(JoinSpec upstream, String port, boolean ordered);

  /** Notes that part of the plan was written in that dialect. */
  void wrote(DialectModel dialect);
}
