package dev.tenon.compiler.bind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.QueryRules.RecursiveTypes;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.SelfReferences;
import dev.tenon.compiler.syntax.QuerySyntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CTE that may read itself, and the types that its columns have when it does. */
final class RecursiveCte {
  /** A type widens at most from an integer to a decimal, to one of any scale, and to a float. */
  private static final int MOST_ROUNDS = 3;

  final OuterScope.Ctes visible;
  private final Binding binding;
  private final QuerySyntax.Cte cte;
  private final Name name;
  private @Nullable Columns declared;
  private boolean readsItself;
  private int rounds;

  RecursiveCte(Binding binding, QuerySyntax.Cte cte, OuterScope.Ctes visible) {
    this.binding = binding;
    this.cte = cte;
    this.visible = visible;
    this.name = binding.name(cte.name());
  }

  /** Lets the selects after the first read it. */
  void declare(Query first) {
    declared =
        rounds == 0 || declared == null
            ? Outputs.of(binding, first, cte.columns()).columns()
            : declared;
    visible.recursing = new OuterScope.Cte(name, declared, name.text());
    visible.byName.put(name.key(), visible.recursing);
  }

  /**
   * Makes room in each column for its later values, and says whether the body has to be bound
   * again.
   */
  boolean widen(Query body) {
    readsItself = declared != null && visible.recursed && !SelfReferences.in(body, name).isEmpty();
    if (!readsItself || declared == null || declared.isOpen() || rounds == MOST_ROUNDS) {
      return false;
    }
    List<Column> columns = new ArrayList<>(declared.known());
    for (Query operand : operands(body)) {
      Columns given = operand.columns();
      boolean counts =
          !given.isOpen()
              && given.known().size() == columns.size()
              && (!keepsFirstTypes() || SelfReferences.in(operand, name).isEmpty());
      for (int i = 0; counts && i < columns.size(); i++) {
        Column column = columns.get(i);
        SqlType type = wider(column.type(), given.known().get(i).type());
        columns.set(i, type.equals(column.type()) ? column : new Column(column.name(), type));
      }
    }
    if (columns.equals(declared.known())) {
      return false;
    }
    declared = Columns.of(columns);
    visible.byName.remove(name.key());
    rounds++;
    return true;
  }

  private SqlType wider(SqlType type, SqlType later) {
    SqlType common = type.commonWith(later);
    if (common.isUnknown()
        || type.isText()
        || (common.kind() == type.kind() && common.scale() == type.scale())) {
      return type;
    }
    // A scale that grows in two rounds grows in all.
    return rounds > 0 ? SqlType.of(common.kind()) : common;
  }

  private static List<Query> operands(Query body) {
    return body instanceof Query.With with
        ? operands(with.body())
        : body instanceof SetOperation set ? set.operands() : List.of();
  }

  private boolean keepsFirstTypes() {
    return binding.dialect.queries().recursiveTypes() == RecursiveTypes.FIRST;
  }

  /** Its columns for the rest of the query, given those that all of its selects have in common. */
  Columns columns(Columns common) {
    if (!readsItself || declared == null || common.isOpen()) {
      return common;
    }
    List<Column> columns = new ArrayList<>(common.known());
    for (int i = 0; i < columns.size(); i++) {
      SqlType type = declared.known().get(i).type();
      if ((type.isNumber() || type.isTemporal())
          && columns.get(i).form() == null
          && (keepsFirstTypes() || columns.get(i).type().kind() == Kind.DECIMAL)) {
        columns.set(i, new Column(columns.get(i).name(), type));
      }
    }
    return Columns.of(columns);
  }
}
