package dev.tenon.compiler.files;

import dev.tenon.catalog.Column;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import java.util.ArrayList;
import java.util.List;

/** Subqueries over data files that stand for all their rows, and so cannot be cast whole. */
final class StoredTextMembers {
  private StoredTextMembers() {}

  static Source source(Subquery subquery, TargetContext target) {
    return Source.derived(
        target.freshName("members"), StoredTextDuplicates.named(subquery.query()));
  }

  /** An operand of ALL or of a row value's IN, selecting values where it passed cells on. */
  static Expr asValues(Expr operand, TargetContext target) {
    if (!(operand instanceof Subquery subquery)
        || subquery.kind() != Expr.SubqueryKind.SCALAR
        || !subquery.query().columns().hasTextForm()) {
      return operand;
    }
    Source members = source(subquery, target);
    List<SelectItem> values = new ArrayList<>();
    for (Column column : members.range().columns().known()) {
      Expr value = Expr.Spelled.of(Template.UNCHANGED, column.type(), members.range().ref(column));
      values.add(new Item(value, column.name()));
    }
    return new Subquery(
        subquery.kind(), null, Select.of(values, members), subquery.type(), subquery.at());
  }
}
