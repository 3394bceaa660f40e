package dev.tenon.compiler.emit;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.QueryFeature;
import dev.tenon.compiler.dialect.QueryRules;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.Workaround;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.Cte;
import dev.tenon.compiler.plan.Query.SetKind;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SelfReferences;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a lowered query: a clause to a line, and an item or a term to a line within it. */
final class QueryWriter {
  private final SqlBuffer out;
  private final DialectModel dialect;
  private final ColumnWriter columns;
  private final ExprWriter exprs;
  private final FromWriter froms;

  QueryWriter(SqlBuffer out) {
    this.out = out;
    this.dialect = out.dialect();
    this.columns = new ColumnWriter(out);
    this.exprs = new ExprWriter(out, this, columns);
    this.froms = new FromWriter(out, this, exprs);
  }

  ExprWriter exprs() {
    return exprs;
  }

  void query(Query query) {
    if (query instanceof Select select) {
      select(select);
    } else if (query instanceof Query.With with) {
      with(with);
    } else if (query instanceof SetOperation set) {
      setOperation(set);
    } else if (query instanceof Query.Values values) {
      out.starts(values.at()).append("VALUES").indent();
      for (int i = 0; i < values.rows().size(); i++) {
        out.append(i == 0 ? "" : ",").newLine().append('(');
        exprs.list(values.rows().get(i));
        out.append(')');
      }
      out.outdent();
    } else {
      out.asWritten((Verbatim) query);
    }
  }

  void bracketed(Query query) {
    out.append('(').indent().newLine();
    query(query);
    out.outdent().newLine().append(')');
  }

  private void with(Query.With with) {
    out.append(
        with.recursive() && dialect.has(QueryFeature.RECURSIVE_KEYWORD)
            ? "WITH RECURSIVE "
            : "WITH ");
    for (int i = 0; i < with.ctes().size(); i++) {
      Cte cte = with.ctes().get(i);
      if (i > 0) {
        out.append(',').newLine();
      }
      out.starts(cte.at()).name(cte.name(), cte.at());
      List<Name> names = columnNames(cte, with.recursive());
      if (!names.isEmpty()) {
        out.append(" (").names(names, ", ", cte.at()).append(')');
      }
      String limit = dialect.queries().recursionLimit();
      if (with.recursive()
          && !limit.isEmpty()
          && !SelfReferences.in(cte.query(), cte.name()).isEmpty()) {
        out.append(' ').append(limit);
      }
      out.append(" AS ");
      bracketed(cte.query());
    }
    out.newLine();
    query(with.body());
  }

  /** Some engines want a recursive CTE's columns listed. */
  private List<Name> columnNames(Cte cte, boolean recursive) {
    if (!cte.columnNames().isEmpty()
        || !recursive
        || !dialect.has(QueryFeature.RECURSIVE_COLUMN_LIST)) {
      return cte.columnNames();
    }
    Columns outputs = cte.query().columns();
    return outputs.isOpen() ? List.of() : outputs.known().stream().map(Column::name).toList();
  }

  private void setOperation(SetOperation set) {
    String word = set.kind() == SetKind.EXCEPT ? dialect.queries().exceptWord() : set.kind().name();
    String quantifier =
        set.all() ? " ALL" : dialect.has(QueryFeature.DISTINCT_AFTER_UNION) ? " DISTINCT" : "";
    for (int i = 0; i < set.operands().size(); i++) {
      if (i > 0) {
        out.newLine().append(word).append(quantifier).newLine();
      }
      Query operand = set.operands().get(i);
      if ((i == 0 && operand instanceof SetOperation first && readsInOrder(first, set))
          || (operand instanceof Verbatim text && text.role() == Verbatim.Role.UNREAD)
          || (operand instanceof Select select
              && select.orderBy().isEmpty()
              && select.limit() == null)) {
        query(operand);
      } else {
        out.append(dialect.has(QueryFeature.BRACKETED_OPERANDS) ? "" : "SELECT * FROM ");
        bracketed(operand);
      }
    }
  }

  /**
   * Whether the first operation needs no brackets before the second. H2 can take two opening ones
   * for a join's, and the dialects that say UNION DISTINCT want them wherever operators mix.
   */
  private boolean readsInOrder(SetOperation first, SetOperation then) {
    return (first.kind() == then.kind() && first.all() == then.all())
        || (first.kind() != SetKind.INTERSECT
            && then.kind() != SetKind.INTERSECT
            && !dialect.has(QueryFeature.DISTINCT_AFTER_UNION));
  }

  private void select(Select select) {
    ColumnWriter.Scope outer = columns.enter(select);
    out.starts(select.at()).append(select.distinct() ? "SELECT DISTINCT" : "SELECT");
    List<SelectItem> items = select.items();
    // Some engines name a joined column "alias.name" unless it is given its own.
    boolean nameAll =
        select.from() instanceof Join join
            && (dialect.has(NameFeature.ALIASES_HIDE_COLUMNS)
                || (dialect.has(Workaround.NESTED_JOIN_RENAMES) && join.hasBrackets()));
    if (items.size() == 1) {
      out.append(' ');
      item(items.get(0), nameAll);
    } else {
      out.indent();
      for (int i = 0; i < items.size(); i++) {
        boolean ownComma =
            isMacro(items.get(i), Verbatim.Role.MORE_ITEMS)
                || (i > 0 && isMacro(items.get(i - 1), Verbatim.Role.ITEMS_BEFORE));
        out.append(i == 0 || ownComma ? "" : ",").newLine();
        item(items.get(i), nameAll);
      }
      out.outdent();
    }
    if (select.from() != null) {
      out.newLine().append("FROM ");
      froms.from(select.from());
    } else if (!dialect.queries().dual().isEmpty()
        && (select.where() != null || dialect.has(QueryFeature.FROM_REQUIRED))) {
      out.newLine().append("FROM ").append(dialect.queries().dual());
    }
    clause("WHERE ", select.where());
    if (select.grouping() != null) {
      groupBy(select.grouping());
    }
    clause("HAVING ", select.having());
    clause(
        Verbatim.plays(select.qualify(), Verbatim.Role.CLAUSES) ? "" : "QUALIFY ",
        select.qualify());
    if (!select.orderBy().isEmpty()) {
      out.newLine();
      exprs.orders().orderBy(select.orderBy());
    }
    if (select.limit() != null) {
      limit(
          select.limit(),
          dialect.has(Workaround.LIMIT_NEEDS_OFFSET)
              && select.orderBy().isEmpty()
              && select.mayReadOuterJoin());
    }
    columns.leave(outer);
  }

  void item(SelectItem entry, boolean alwaysNamed) {
    if (entry instanceof Star star) {
      star(star);
      return;
    }
    Item item = (Item) entry;
    exprs.value(item.expr());
    Name name = alwaysNamed ? item.outputName() : item.name();
    boolean keepsName = item.expr() instanceof ColumnRef ref && ref.column().name().equals(name);
    if (name != null && (alwaysNamed || !keepsName)) {
      out.append(" AS ").columnName(name, item.expr().at());
    }
  }

  private void star(Star star) {
    out.starts(star.at());
    Range range = star.range();
    if (range != null && columns.isElement(range)) {
      exprs.value(range.ref(0));
      return;
    }
    if (range != null) {
      out.name(range.alias(), star.at()).append('.');
    }
    out.append('*');
    if (!star.except().isEmpty()) {
      String word = dialect.queries().starExcept();
      out.append(' ').append(word.isEmpty() ? "EXCEPT" : word);
      out.append(" (").names(star.except(), ", ", star.at()).append(')');
    }
    for (int i = 0; i < star.replace().size(); i++) {
      out.append(i == 0 ? " REPLACE (" : ", ");
      item(star.replace().get(i), true);
    }
    out.append(star.replace().isEmpty() ? "" : ")");
  }

  private void clause(String keyword, @Nullable Expr condition) {
    if (condition != null) {
      out.newLine().append(keyword);
      exprs.termsOnLines(condition, true);
    }
  }

  private void groupBy(Select.Grouping grouping) {
    List<Expr> keys = grouping.keys();
    List<List<Integer>> sets = grouping.sets();
    if (keys.size() == 1 && Verbatim.plays(keys.get(0), Verbatim.Role.GROUP_BY)) {
      out.newLine();
      exprs.value(keys.get(0));
      return;
    }
    if (sets == null) {
      for (int i = 0; i < keys.size(); i++) {
        (i == 0 ? out.newLine() : out).append(i == 0 ? "GROUP BY " : ", ");
        if (keys.get(i) instanceof OutputRef ref
            && ref.position() > 0
            && dialect.has(QueryFeature.GROUP_BY_POSITION)) {
          out.starts(ref.at()).append(Integer.toString(ref.position()));
        } else {
          exprs.groupKey(keys.get(i));
        }
      }
      return;
    }
    out.newLine().append("GROUP BY ");
    if (isRollup(sets)) {
      out.append("ROLLUP ");
      keySet(sets.get(0), keys);
      return;
    }
    for (int i = 0; i < sets.size(); i++) {
      out.append(i == 0 ? "GROUPING SETS (" : ", ");
      keySet(sets.get(i), keys);
    }
    out.append(')');
  }

  private static boolean isMacro(SelectItem entry, Verbatim.Role role) {
    return entry instanceof Item item && Verbatim.plays(item.expr(), role);
  }

  private void keySet(List<Integer> set, List<Expr> keys) {
    out.append('(');
    exprs.list(
        set.stream()
            .map(keys::get)
            .map(key -> key instanceof OutputRef ref ? ref.expr() : key)
            .toList());
    out.append(')');
  }

  private static boolean isRollup(List<List<Integer>> sets) {
    List<Integer> all = sets.get(0);
    boolean rollup = !all.isEmpty() && sets.size() == all.size() + 1;
    for (int i = 1; rollup && i < sets.size(); i++) {
      rollup = sets.get(i).equals(all.subList(0, all.size() - i));
    }
    return rollup;
  }

  private void limit(Select.Limit limit, boolean needsOffset) {
    Expr count = limit.writtenCount();
    Expr skipped = limit.writtenOffset();
    if (count == null && skipped == null) {
      return;
    }
    QueryRules words = dialect.queries();
    Template template =
        count == null
            ? words.offset()
            : skipped == null && !needsOffset ? words.limit() : words.limitOffset();
    if (template == null) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED, dialect + " has no way to write this limit", limit.at());
    }
    Expr offset = skipped == null ? Exprs.integer(0) : skipped;
    out.newLine().starts(limit.at());
    exprs.fill(template, count == null ? List.of(offset) : List.of(count, offset));
  }
}
