package dev.tenon.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.relational.ExistsExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.statement.Statement;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedFromItem;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.util.TablesNamesFinder;

/** A query as JSqlParser reads it, which is a second opinion on SQL that no engine here runs. */
final class ParsedSql extends TablesNamesFinder<Void> {
  private static final Pattern QUALIFIER = Pattern.compile("([a-z]\\w*)\\.");

  final String text;
  final List<Join> joins = new ArrayList<>();

  /** For each correlated EXISTS, the terms that read the query around it. */
  final List<List<Expression>> correlations = new ArrayList<>();

  ParsedSql(String sql, String dialect) {
    text = sql;
    Statement statement;
    try {
      statement =
          CCJSqlParserUtil.newParser(withinItsGrammar(sql))
              .withSquareBracketQuotation(dialect.equals("sqlserver"))
              .withBackslashEscapeCharacter(
                  !dialect.equals("sqlserver") && !dialect.equals("oracle"))
              .Statement();
    } catch (ParseException e) {
      throw new AssertionError(
          "JSqlParser cannot read this "
              + dialect
              + " SQL:\n"
              + sql
              + "\n"
              + e.getMessage().lines().limit(2).toList());
    }
    getTables(statement);
  }

  /** Vendors' documented forms that JSqlParser lacks. */
  private static String withinItsGrammar(String sql) {
    return sql.replaceFirst("(?s)\nSETTINGS .*$", "")
        .replace(" ANTI JOIN ", " SEMI JOIN ")
        // It takes two brackets before SELECT for one subquery.
        .replaceAll("([<>=] )(\\(\\(\\s*SELECT)", "$1COALESCE$2")
        .transform(text -> StandInsTest.asofOn(text, "LEFT JOIN"));
  }

  @Override
  public <S> Void visit(PlainSelect select, S context) {
    if (select.getJoins() != null) {
      joins.addAll(select.getJoins());
    }
    return super.visit(select, context);
  }

  @Override
  public <S> Void visit(ParenthesedFromItem brackets, S context) {
    if (brackets.getJoins() != null) {
      joins.addAll(brackets.getJoins());
    }
    return super.visit(brackets, context);
  }

  @Override
  public <S> Void visit(ExistsExpression exists, S context) {
    PlainSelect inner = ((ParenthesedSelect) exists.getRightExpression()).getPlainSelect();
    List<Expression> outward = new ArrayList<>();
    for (Expression term :
        inner.getWhere() == null ? List.<Expression>of() : terms(inner.getWhere())) {
      String from = inner.getFromItem() + " " + inner.getJoins();
      if (QUALIFIER
          .matcher(term.toString())
          .results()
          .anyMatch(alias -> !from.matches("(?s).* " + alias.group(1) + "\\b(?!\\.).*"))) {
        outward.add(term);
      }
    }
    if (!outward.isEmpty()) {
      correlations.add(outward);
    }
    return super.visit(exists, context);
  }

  /** The terms that AND joins. */
  static List<Expression> terms(Expression condition) {
    if (condition instanceof ParenthesedExpressionList<?> brackets && brackets.size() == 1) {
      return terms(brackets.get(0));
    }
    if (condition instanceof AndExpression and) {
      List<Expression> terms = new ArrayList<>(terms(and.getLeftExpression()));
      terms.addAll(terms(and.getRightExpression()));
      return terms;
    }
    return List.of(condition);
  }

  static List<Expression> terms(Join join) {
    return join.getOnExpressions().stream().flatMap(on -> terms(on).stream()).toList();
  }
}
