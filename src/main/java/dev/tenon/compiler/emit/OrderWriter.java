package dev.tenon.compiler.emit;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;

/** Writes ORDER BY and OVER clauses. */
final class OrderWriter {
  private final SqlBuffer out;
  private final DialectModel dialect;
  private final ExprWriter exprs;

  OrderWriter(SqlBuffer out, ExprWriter exprs) {
    this.out = out;
    this.dialect = out.dialect();
    this.exprs = exprs;
  }

  void orderBy(List<SortKey> keys) {
    for (int i = 0; i < keys.size(); i++) {
      SortKey key = keys.get(i);
      out.append(i == 0 ? "ORDER BY " : ", ").starts(key.expr().at());
      if (key.expr() instanceof OutputRef ref && ref.position() > 0) {
        out.append(Integer.toString(ref.position()));
      } else if (key.expr() instanceof OutputRef ref && ref.name() != null) {
        out.name(ref.name(), ref.at());
      } else {
        exprs.value(key.expr());
      }
      out.append(key.descending() ? " DESC" : "");
      if (key.nullsFirst() != dialect.values().nullOrder().isFirst(key.descending())) {
        out.append(key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
      }
    }
  }

  void window(Window window) {
    out.append(" OVER (");
    if (!window.partitionBy().isEmpty()
        && window.partitionBy().get(0) instanceof Verbatim macro
        && macro.role() == Verbatim.Role.WINDOW) {
      if (!window.equals(new Window(List.of(macro), List.of(), null))) {
        throw new TenonException(
            ErrorCode.UNREADABLE_TEXT,
            "the SQL for "
                + dialect
                + " has to add to this window, which Jinja writes; write it out",
            macro.at());
      }
      out.append(macro.text()).append(')');
      return;
    }
    String gap = "";
    if (!window.partitionBy().isEmpty()) {
      out.append("PARTITION BY ");
      exprs.list(window.partitionBy());
      gap = " ";
    }
    if (!window.orderBy().isEmpty()) {
      out.append(gap);
      orderBy(window.orderBy());
      gap = " ";
    }
    Window.Frame frame = window.frame();
    if (frame != null) {
      out.append(gap).append(frame.unit().name()).append(" BETWEEN ");
      bound(frame.start());
      out.append(" AND ");
      bound(frame.end());
    }
    out.append(')');
  }

  private void bound(Window.Bound bound) {
    if (bound.side() == Window.Side.CURRENT_ROW) {
      out.append("CURRENT ROW");
      return;
    }
    if (bound.offset() == null) {
      out.append("UNBOUNDED");
    } else {
      exprs.value(bound.offset());
    }
    out.append(' ').append(bound.side().name());
  }
}
