package dev.tenon.compiler.calcite;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Range;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/** The fields that the expressions of one node read, and the scopes around it. */
final class RelScope {
  private final Conversion conversion;
  private final @Nullable RelScope outer;
  private final List<RelDataTypeField> fields;
  private final Layout layout;
  private final IdentityHashMap<Expr, Integer> computed;
  private final ImmutableBitSet.Builder correlated = ImmutableBitSet.builder();
  private @Nullable RexCorrelVariable variable;

  /**
   * Makes a scope.
   *
   * @param computed the expressions that an aggregate below has already made into fields
   */
  RelScope(
      Conversion conversion,
      @Nullable RelScope outer,
      List<RelDataTypeField> fields,
      Layout layout,
      IdentityHashMap<Expr, Integer> computed) {
    this.conversion = conversion;
    this.outer = outer;
    this.fields = fields;
    this.layout = layout;
    this.computed = computed;
  }

  RelScope(
      Conversion conversion,
      @Nullable RelScope outer,
      List<RelDataTypeField> fields,
      Layout layout) {
    this(conversion, outer, fields, layout, new IdentityHashMap<>(0));
  }

  /** The variable through which subqueries read this scope; empty if none does. */
  Set<CorrelationId> variables() {
    return variable == null ? Set.of() : Set.of(variable.id);
  }

  /** The fields that were read through that variable. */
  ImmutableBitSet correlatedFields() {
    return correlated.build();
  }

  /** The field that already holds the expression's value, or null. */
  @Nullable RexNode computed(Expr expr) {
    boolean isColumn = expr instanceof Expr.ColumnRef || expr instanceof Expr.LooseColumn;
    Integer own = computed.get(expr);
    if (own != null) {
      return read(this, own);
    }
    for (RelScope scope = this; isColumn && scope != null; scope = scope.outer) {
      Integer field = scope.computed.get(expr);
      if (field != null) {
        return read(scope, field);
      }
      if (expr instanceof Expr.ColumnRef ref && scope.layout.part(ref.range()) != null) {
        return null;
      }
    }
    return null;
  }

  /** The column, which belongs to one of these ranges. */
  RexNode column(List<Range> owners, Column column) {
    List<RexNode> places = new ArrayList<>();
    for (Range owner : owners) {
      for (RelScope scope = this; scope != null; scope = scope.outer) {
        Layout.Part part = scope.layout.part(owner);
        if (part == null) {
          continue;
        }
        int field = part.find(column);
        if (field >= 0 && owners.size() == 1) {
          return read(scope, field);
        }
        for (int place : field >= 0 ? List.of(field) : part.rest()) {
          places.add(read(scope, place));
        }
        break;
      }
    }
    RexNode name = conversion.literals().text(column.name().text());
    if (owners.size() == 1 && places.size() == 1) {
      // Calcite's own form for a column of a table with no schema.
      return conversion
          .rex()
          .makeCall(
              conversion.types().any(), SqlStdOperatorTable.ITEM, List.of(places.get(0), name));
    }
    places.add(0, name);
    return conversion.opaque("COLUMN_NAMED", conversion.types().any(), places);
  }

  RexNode field(int field) {
    return read(this, field);
  }

  private RexNode read(RelScope owner, int field) {
    if (owner == this) {
      return new RexInputRef(field, fields.get(field).getType());
    }
    owner.correlated.set(field);
    return conversion.rex().makeFieldAccess(owner.declareVariable(), field);
  }

  RexCorrelVariable declareVariable() {
    if (variable == null) {
      RelDataType row = conversion.types().row(Pair.right(fields), Pair.left(fields));
      variable =
          (RexCorrelVariable) conversion.rex().makeCorrel(row, conversion.cluster().createCorrel());
    }
    return variable;
  }
}
