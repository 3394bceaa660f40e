package dev.tenon.compiler.emit;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.JoinFeature;
import dev.tenon.compiler.dialect.JoinRules;
import dev.tenon.compiler.dialect.NameFeature;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.JoinTerms;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes a FROM clause, a join to a line. */
final class FromWriter {
  private final SqlBuffer out;
  private final DialectModel dialect;
  private final QueryWriter queries;
  private final ExprWriter exprs;

  FromWriter(SqlBuffer out, QueryWriter queries, ExprWriter exprs) {
    this.out = out;
    this.dialect = out.dialect();
    this.queries = queries;
    this.exprs = exprs;
  }

  void from(From from) {
    if (!(from instanceof Join join)) {
      source((Source) from);
      return;
    }
    from(join.left());
    if (dialect.has(JoinFeature.APPLY)
        && join.right() instanceof Source source
        && source.relation() instanceof Relation.Derived derived
        && derived.lateral()) {
      apply(join, source);
      return;
    }
    out.newLine()
        .starts(join.at())
        .append(join.form().natural() && join.on() == null ? "NATURAL " : "");
    out.append(words(join)).append(' ');
    if (join.right() instanceof Source source) {
      source(source);
    } else {
      out.append('(').indent().newLine();
      from(join.right());
      out.outdent().newLine().append(')');
    }
    condition(join);
  }

  /** APPLY has no ON, so a condition filters the subquery's rows. */
  private void apply(Join join, Source source) {
    if (join.kind().keepsRight()) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          dialect + " has no RIGHT or FULL join to a LATERAL subquery; write it as a LEFT join",
          join.at());
    }
    out.newLine()
        .starts(join.at())
        .append(join.kind().keepsLeft() ? "OUTER APPLY " : "CROSS APPLY ");
    Expr on = join.on();
    boolean keepsAll =
        on == null
            || (on instanceof Expr.Operation test
                && test.op() == Operator.EQ
                && test.args().stream().allMatch(Exprs.integer(1)::equals));
    Select rows = Select.of(List.of(SelectItem.Star.of(null)), source).withWhere(on);
    source(keepsAll ? source : new Source(source.range(), new Relation.Derived(rows)));
  }

  private String words(Join join) {
    return switch (join.kind()) {
      case INNER, NATURAL_INNER ->
          join.form().natural() && join.on() == null ? "JOIN" : "INNER JOIN";
      case LEFT, NATURAL_LEFT -> "LEFT JOIN";
      case RIGHT, NATURAL_RIGHT -> "RIGHT JOIN";
      case FULL, NATURAL_FULL -> "FULL JOIN";
      case CROSS -> dialect.joins().crossWords();
      case SEMI -> dialect.joins().semiWords();
      case ANTI -> dialect.joins().antiWords();
      case ASOF -> "ASOF JOIN";
      case ASOF_LEFT -> hasMatchCondition() ? "ASOF JOIN" : "ASOF LEFT JOIN";
      case OTHER -> join.form().words().toUpperCase(Locale.ROOT) + " JOIN";
    };
  }

  private boolean hasMatchCondition() {
    return dialect.joins().asof() == JoinRules.AsofJoin.MATCH_CONDITION;
  }

  private void condition(Join join) {
    Expr on = join.on();
    if (on != null && join.kind().isAsof() && hasMatchCondition()) {
      JoinTerms terms = JoinTerms.of(join);
      List<Expr> match = new ArrayList<>(terms.inequalities());
      match.addAll(terms.others());
      out.append(" MATCH_CONDITION (");
      exprs.value(Exprs.and(match));
      out.append(')');
      if (terms.keys().isEmpty()) {
        return;
      }
      on = Exprs.and(List.copyOf(terms.keys()));
    }
    if (on != null && Exprs.is(on, Operator.AND)) {
      out.indent().newLine().append("ON ");
      exprs.termsOnLines(on, false);
      out.outdent();
    } else if (on != null) {
      out.append(" ON ");
      exprs.value(on);
    } else if (!join.form().natural() && !join.form().using().isEmpty()) {
      out.append(" USING (").names(join.form().using(), ", ", join.at()).append(')');
    } else if (!join.form().natural()
        && join.kind() != JoinType.CROSS
        && join.kind() != JoinType.OTHER) {
      out.append(" ON 1 = 1");
    }
  }

  private void source(Source source) {
    Range range = source.range();
    out.starts(range.at());
    Relation relation = source.relation();
    Name implied = null;
    List<Name> columnNames = List.of();
    if (relation instanceof Relation.TableRef table) {
      out.names(table.path(), ".", range.at());
      implied = table.path().size() == 1 ? table.path().get(0) : null;
    } else if (relation instanceof Relation.CteRef cte) {
      out.name(cte.name(), range.at());
      implied = cte.name();
    } else if (relation instanceof Relation.Derived derived) {
      out.append(
          derived.lateral() && dialect.has(JoinFeature.LATERAL) && !dialect.has(JoinFeature.APPLY)
              ? "LATERAL "
              : "");
      queries.bracketed(derived.query());
      columnNames =
          derived.query() instanceof Query.Values values && derived.columnNames().isEmpty()
              ? values.columns().known().stream().map(Column::name).toList()
              : derived.columnNames();
    } else if (relation instanceof Relation.Unnest unnest) {
      unnest(unnest, range);
      return;
    } else if (relation instanceof Relation.TableCall table) {
      out.append(table.lateral() && dialect.has(JoinFeature.LATERAL) ? "LATERAL " : "");
      exprs.value(table.call());
      columnNames = table.columnNames();
    } else {
      out.append(
          relation instanceof Relation.DbtRef dbt ? dbt.text() : ((Verbatim) relation).text());
      implied = range.alias().text().isEmpty() ? range.alias() : null;
    }
    if (!range.alias().equals(implied)) {
      out.append(dialect.has(NameFeature.AS_BEFORE_TABLE_ALIAS) ? " AS " : " ")
          .name(range.alias(), range.at());
    }
    if (!columnNames.isEmpty()) {
      out.append(" (").names(columnNames, ", ", range.at()).append(')');
    }
  }

  private void unnest(Relation.Unnest unnest, Range range) {
    Name position = unnest.position();
    Template template = dialect.joins().unnest(position != null, unnest.fromZero());
    if (template == null) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          dialect + " has no UNNEST that gives the same rows; store the elements in a table",
          range.at());
    }
    Name element = range.columns().known().get(0).name();
    exprs.fill(
        template,
        List.of(
            unnest.array(),
            bare(range.alias()),
            bare(element),
            bare(position == null ? element : position)));
  }

  private static Expr bare(Name name) {
    return new Expr.Identifier(name, Span.NONE);
  }
}
