package dev.tenon;

import dev.tenon.catalog.Columns;
import dev.tenon.dialect.Dialect;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A bound join, from a spec, SQL text or a Calcite plan. Immutable, and safe to share. */
public abstract class JoinPlan {
  /** Only Tenon extends this class; {@link Tenon} makes plans. */
  protected JoinPlan() {}

  /** A spec's title; for one of {@link #joins}, the CTE in which it stands; else "main". */
  public abstract String name();

  /** The line on which the join starts, or 0 if it has no text or the query has no one join. */
  public abstract int line();

  /** The spec, with any inputs replaced; null for SQL text and Calcite plans. */
  public abstract @Nullable JoinSpec spec();

  /** The names given to {@link Tenon#withInput} that named an input of this plan. */
  public abstract Set<String> replacedInputs();

  /** The default ports: out0, out1 and out2 for a Simple spec, and out for anything else. */
  public abstract List<Port> ports();

  /**
   * The result and the rejects, which {@code run} and {@code explain} cover: out0 to out2 for two
   * inputs, and out and each rejects.ALIAS for more. With no join, or several to choose from, out.
   */
  public abstract List<Port> rowPorts();

  /** The inputs' aliases, in the order in which they are joined; none if there is no one join. */
  public abstract List<String> aliases();

  /** The one of {@link #rowPorts} that holds that input's rejects. */
  public abstract Port rejectsOf(String alias);

  /** The port's columns. The list is open where a star's columns are not known. */
  public abstract Columns columns(Port port);

  /** For each of the port's columns, in order, the stored columns that its value comes from. */
  public abstract List<Lineage> lineage(Port port);

  /** The SQL of the result. */
  public final String sql(Dialect target) {
    return sql(target, Port.OUT);
  }

  public abstract String sql(Dialect target, Port port);

  /** As {@link #sql(Dialect, Port)}, but what would be refused is marked in the SQL and listed. */
  public abstract Draft draft(Dialect target, Port port);

  /**
   * The port as Calcite's stock logical nodes, in a cluster of its own whose tables have no rows.
   */
  public abstract RelNode rel(Port port);

  /** The port in the builder's cluster and over its schema, ready to be optimised and run. */
  public abstract RelNode rel(Port port, RelBuilder builder);

  /** The result's relational plan, as text. */
  public abstract String explain();

  /** Whether Simple mode can show the join, and if not, every reason why. */
  public abstract Analysis analyze();

  /** The join as a Simple spec with the same rows on every port; an error if there is none. */
  public abstract JoinSpec toSimple();

  /** The join as an Advanced spec with the same rows on every port. */
  public abstract JoinSpec toAdvanced();

  /** Clears a two-input join's conditions and outputs, and says what that removes. */
  public abstract Reset reset();

  /** One plan for each select that joins, in source order. A spec gives itself. */
  public abstract List<JoinPlan> joins();

  /** The one of {@link #joins} with that name, ignoring case. */
  public abstract JoinPlan join(String name);

  /** This plan's port as an input for another spec. */
  public abstract Input asInput(Port port);
}
