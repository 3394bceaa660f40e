package dev.tenon.compiler.lower.queries;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Walks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Writes rows that are given inline: as a VALUES table, or else as a union of selects.
 *
 * <pre>{@code
 *    (VALUES (1), (2)) t (n)
 * => (SELECT 1 AS n UNION ALL SELECT 2) t
 * }</pre>
 */
public final class ValuesToUnion {
  /** Below SQLite's limit of 500 selects in one union. */
  private static final int MOST_OPERANDS = 400;

  private ValuesToUnion() {}

  /** Whether the rows can stand in FROM as they are. */
  public static boolean isTable(Query.Values values, TargetContext target) {
    if (!target.has(QueryFeature.VALUES) || values.rows().isEmpty()) {
      return false;
    }
    // Spark's VALUES takes only constants.
    if (!target.isAsWritten() && !Walks.outerColumns(values).isEmpty()) {
      return false;
    }
    // A column of nothing but bare NULLs would lose its type.
    for (int i = 0; i < values.columns().known().size(); i++) {
      int column = i;
      if (values.rows().stream().allMatch(row -> isBareNull(row.get(column)))) {
        return false;
      }
    }
    return true;
  }

  public static Query apply(Query.Values values, TargetContext target) {
    if (isTable(values, target)) {
      return Select.of(
          List.of(Star.of(null)), Source.derived(target.freshName("inline_rows"), values));
    }
    return asUnion(values);
  }

  static Query asUnion(Query.Values values) {
    List<Column> columns = values.columns().known();
    if (values.rows().isEmpty()) {
      return row(Collections.nCopies(columns.size(), Exprs.nullOf(SqlType.NULL)), columns, true)
          .withWhere(Exprs.FALSE);
    }
    List<Query> operands = new ArrayList<>();
    for (List<Expr> row : values.rows()) {
      operands.add(row(row, columns, operands.size() % MOST_OPERANDS == 0));
    }
    while (operands.size() > MOST_OPERANDS) {
      List<Query> groups = new ArrayList<>();
      for (int from = 0; from < operands.size(); from += MOST_OPERANDS) {
        groups.add(
            SetOperation.unionAll(
                operands.subList(from, Math.min(operands.size(), from + MOST_OPERANDS))));
      }
      operands = groups;
    }
    return SetOperation.unionAll(operands);
  }

  /** The first select of a union gives the columns their names and types. */
  private static Select row(List<Expr> values, List<Column> columns, boolean first) {
    List<SelectItem> items = new ArrayList<>();
    for (Expr value : values) {
      Column column = columns.get(items.size());
      Expr typed = first && isBareNull(value) ? Exprs.nullOf(column.type()) : value;
      items.add(new Item(typed, first ? column.name() : null));
    }
    return Select.of(items, null);
  }

  private static boolean isBareNull(Expr expr) {
    return expr.type().kind() == SqlType.Kind.NULL;
  }
}
