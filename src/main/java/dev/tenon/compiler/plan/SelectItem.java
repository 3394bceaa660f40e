package dev.tenon.compiler.plan;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a select list. */
public sealed interface SelectItem {
  /**
   * One output column.
   *
   * @param name its alias; if null, a column keeps its name and the engine names anything else
   */
  record Item(Expr expr, @Nullable Name name) implements SelectItem {
    /** What a column is called when the engine chooses its name. */
    public static final Name UNNAMED = Name.plain("expr");

    /** The output's name, or null if the engine chooses it. */
    public @Nullable Name outputName() {
      if (name != null) {
        return name;
      }
      if (expr instanceof Expr.ColumnRef ref) {
        return ref.column().name();
      }
      return expr instanceof Expr.LooseColumn loose ? loose.name() : null;
    }

    /** Whether it may be several columns, or has a name that is not known. */
    public boolean isWrittenByJinja() {
      Name output = outputName();
      return output == null ? expr instanceof Verbatim : output.isTemplate();
    }

    public Column column() {
      Name output = outputName();
      Column passed = Exprs.passedColumn(expr);
      Name named = output == null ? UNNAMED : output;
      return passed == null || passed.form() == null
          ? new Column(named, expr.type())
          : passed.named(named);
    }
  }

  /**
   * Every column of one range, or of the whole FROM clause if {@code range} is null. A binder
   * expands a bare star over USING or NATURAL when it knows the columns, and keeps it otherwise.
   *
   * @param replace expressions that take the place of the columns of their names
   */
  record Star(@Nullable Range range, List<Name> except, List<Item> replace, Span at)
      implements SelectItem {
    public static Star of(@Nullable Range range) {
      return new Star(range, List.of(), List.of(), Span.NONE);
    }
  }
}
