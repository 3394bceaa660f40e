package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.read.CallResolver;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.diagnostic.Span;
import dev.tenon.spec.Match;
import dev.tenon.spec.Output;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.List;

/**
 * Simple mode's parts as expressions whose names are spelt as in the spec, to be written as SQL.
 */
public final class AsWritten {
  private AsWritten() {}

  public static Expr condition(List<Match> rows, Join join) {
    List<Expr> terms = new ArrayList<>();
    for (Match row : rows) {
      Expr left = value(row.left(), InputScope.of(join.left()), true);
      Expr right = value(row.right(), InputScope.of(join.right()), true);
      terms.add(MatchRows.term(row, left, right, Place.NOWHERE));
    }
    return Exprs.and(terms);
  }

  /** The entry's column, name and type, or its star and the columns left out. */
  public static SelectItem item(Output entry, Join join, DialectModel dialect) {
    InputScope scope = InputScope.of(join);
    if (entry.isStar()) {
      List<Name> except = entry.except().stream().map(Name::of).toList();
      return new SelectItem.Star(scope.split(entry.column()).range(), except, List.of(), Span.NONE);
    }
    Expr value = value(entry.column(), scope, false);
    String type = entry.type();
    if (type != null) {
      value = CallResolver.readCast(dialect, value, type, entry.orNull(), Span.NONE);
    }
    return new SelectItem.Item(value, entry.as() == null ? null : Name.of(entry.as()));
  }

  private static Expr value(String written, InputScope scope, boolean qualify) {
    InputScope.Qualified name = scope.split(written);
    Name spelt =
        name.rest().startsWith(".") ? KeyPath.parse(name.rest()).column() : Name.of(name.rest());
    return new Rewriter() {
      @Override
      public Expr expr(Expr expr) {
        if (!(expr instanceof Expr.ColumnRef ref) || !ref.column().name().matches(spelt)) {
          return super.expr(expr);
        }
        return qualify || name.range() != null
            ? ref.range().ref(ref.column().named(spelt))
            : new Expr.LooseColumn(spelt, List.of(ref.range()), false, Span.NONE);
      }
    }.expr(scope.value(written, Span.NONE));
  }
}
