package dev.tenon.compiler.emit;

import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.LooseColumn;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.plan.Verbatim;
import java.util.List;

/** Writes lowered expressions, with brackets only where some engine needs them. */
final class ExprWriter {
  // How tightly a form binds. All comparisons are one level, and none chains without brackets.
  private static final int ANY = 0;
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int NOT = 3;
  private static final int COMPARISON = 4;
  private static final int DIALECT_OPERATOR = 5;
  private static final int SUM = 6;
  private static final int PRODUCT = 7;
  private static final int SIGN = 8;
  private static final int TERM = 9;

  private final SqlBuffer out;
  private final QueryWriter queries;
  private final ColumnWriter columns;
  private final OrderWriter orders;

  ExprWriter(SqlBuffer out, QueryWriter queries, ColumnWriter columns) {
    this.out = out;
    this.queries = queries;
    this.columns = columns;
    this.orders = new OrderWriter(out, this);
  }

  OrderWriter orders() {
    return orders;
  }

  void value(Expr expr) {
    write(expr, ANY);
  }

  /** A value that no operator beside it can split. */
  void term(Expr expr) {
    write(expr, TERM);
  }

  void list(List<Expr> exprs) {
    for (int i = 0; i < exprs.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      value(exprs.get(i));
    }
  }

  /** A condition, with each term of an AND on its own line, and the later ones indented or not. */
  void termsOnLines(Expr condition, boolean hanging) {
    if (!Exprs.is(condition, Operator.AND)) {
      value(condition);
      return;
    }
    List<Expr> terms = Exprs.conjuncts(condition);
    write(terms.get(0), NOT);
    if (hanging) {
      out.indent();
    }
    for (int i = 1; i < terms.size(); i++) {
      out.newLine().append("AND ");
      write(terms.get(i), NOT);
    }
    if (hanging) {
      out.outdent();
    }
  }

  void groupKey(Expr key) {
    Expr value = key instanceof OutputRef ref ? ref.expr() : key;
    // A bare number would be read as a position, and some engines refuse other constants.
    value(value instanceof Literal ? Exprs.coalesce(value, value) : value);
  }

  private void write(Expr expr, int least) {
    out.starts(expr.at());
    if (expr instanceof ColumnRef ref) {
      columns.column(ref);
      return;
    }
    out.requireRoom(expr.at());
    boolean brackets = binding(expr) < least;
    out.append(brackets ? "(" : "");
    if (expr instanceof Operation operation) {
      operation(operation);
    } else if (expr instanceof Literal literal) {
      literal(literal);
    } else if (expr instanceof Spelled spelled) {
      fill(spelled.template(), spelled.args());
      if (spelled.over() != null) {
        orders.window(spelled.over());
      }
    } else if (expr instanceof Expr.Case choice) {
      choice(choice);
    } else if (expr instanceof Subquery subquery) {
      subquery(subquery, false);
    } else if (expr instanceof LooseColumn loose) {
      out.name(loose.name(), loose.at());
    } else if (expr instanceof Expr.Identifier word) {
      out.name(word.name(), word.at());
    } else if (expr instanceof Expr.Native form
        && form.placeholder() instanceof Placeholder.Text text) {
      out.string(text.texts(), text.tags(), form.at());
    } else if (expr instanceof Expr.Native form
        && form.placeholder() instanceof Placeholder.Bound parameter) {
      out.append(out.parameters.write(parameter, form.at()));
    } else if (expr instanceof Expr.Native form) {
      write(form.text(), 0);
    } else if (expr instanceof OutputRef ref) {
      write(ref.expr(), least);
    } else if (expr instanceof Verbatim text) {
      out.append(text.text());
    } else {
      throw new IllegalStateException("not lowered: " + expr);
    }
    out.append(brackets ? ")" : "").ends(expr.at());
  }

  private static int binding(Expr expr) {
    if (expr instanceof Operation operation) {
      return switch (operation.op()) {
        case OR -> OR;
        case AND -> AND;
        case NOT -> NOT;
        case PLUS, MINUS -> SUM;
        case TIMES -> PRODUCT;
        case NEGATE -> SIGN;
        case COALESCE, MERGED_KEY -> TERM;
        default -> COMPARISON;
      };
    }
    if (expr instanceof Spelled spelled && !spelled.template().isTerm()) {
      if (spelled.type().kind() != SqlType.Kind.BOOLEAN) {
        return DIALECT_OPERATOR;
      }
      return spelled.template().isConnective() ? ANY : COMPARISON;
    }
    if (expr instanceof Verbatim text && text.role() == Verbatim.Role.TERM) {
      return TERM;
    }
    if (expr
        instanceof
        Verbatim
            text) { // Only a string with Jinja in it is one term; any other text may hold an OR.
      return text.text().matches("(?s)'[^{]*\\{.*'|\"[^{]*\\{.*\"") ? TERM : ANY;
    }
    if (expr instanceof Literal literal && literal.type().isNumber()) {
      return literal.value() != null && literal.value().startsWith("-") ? SIGN : TERM;
    }
    return expr instanceof Subquery subquery && subquery.kind() != Expr.SubqueryKind.SCALAR
        ? COMPARISON
        : TERM;
  }

  private void literal(Literal literal) {
    String value = literal.value();
    if (value == null) {
      out.append("NULL");
    } else if (literal.type().isNumber()) {
      out.append(value);
    } else if (literal.type().kind() == SqlType.Kind.BOOLEAN) {
      out.append(Boolean.parseBoolean(value) ? "TRUE" : "FALSE");
    } else {
      out.string(value, literal.at());
    }
  }

  private void operation(Operation operation) {
    List<Expr> args = operation.args();
    Operator op = operation.op();
    switch (op) {
      // An AND inside an OR needs no brackets, but readers expect them.
      case OR -> chain(args, " OR ", NOT, NOT);
      case AND -> chain(args, " AND ", AND, AND);
      case PLUS -> chain(args, " + ", SUM, PRODUCT);
      case MINUS -> chain(args, " - ", SUM, PRODUCT);
      case TIMES -> chain(args, " * ", PRODUCT, SIGN);
      case NOT -> not(args.get(0));
      case NEGATE -> {
        out.append('-');
        write(args.get(0), TERM);
      }
      case IS_NULL, IS_NOT_NULL -> {
        write(args.get(0), SUM);
        out.append(' ').append(op.symbol());
      }
      case COALESCE, MERGED_KEY -> {
        out.append("COALESCE(");
        list(args);
        out.append(')');
      }
      case BETWEEN, IN -> membership(operation, "");
      default -> {
        write(args.get(0), DIALECT_OPERATOR);
        out.append(' ').append(op.symbol()).append(' ');
        write(args.get(1), DIALECT_OPERATOR);
      }
    }
  }

  private void chain(List<Expr> args, String symbol, int first, int rest) {
    for (int i = 0; i < args.size(); i++) {
      out.append(i == 0 ? "" : symbol);
      write(args.get(i), i == 0 ? first : rest);
    }
  }

  private void not(Expr arg) {
    if (Exprs.is(arg, Operator.IN) || Exprs.is(arg, Operator.BETWEEN)) {
      membership((Operation) arg, "NOT ");
    } else if (arg instanceof Subquery subquery && subquery.kind() != Expr.SubqueryKind.SCALAR) {
      subquery(subquery, true);
    } else {
      out.append("NOT ");
      write(arg, TERM);
    }
  }

  private void membership(Operation operation, String not) {
    List<Expr> rest = operation.args().subList(1, operation.args().size());
    write(operation.arg(0), DIALECT_OPERATOR);
    out.append(' ').append(not);
    if (operation.op() == Operator.IN) {
      out.append("IN (");
      list(rest);
      out.append(')');
    } else {
      out.append("BETWEEN ");
      chain(rest, " AND ", SUM, SUM);
    }
  }

  private void subquery(Subquery subquery, boolean negated) {
    if (subquery.operand() != null) {
      write(subquery.operand(), DIALECT_OPERATOR);
      out.append(negated ? " NOT IN " : " IN ");
    } else if (subquery.kind() == Expr.SubqueryKind.EXISTS) {
      out.append(negated ? "NOT EXISTS " : "EXISTS ");
    }
    columns.inSubquery(() -> queries.bracketed(subquery.query()));
  }

  private void choice(Expr.Case choice) {
    boolean onLines = choice.branches().size() > 1;
    out.append("CASE").indent();
    for (Expr.When branch : choice.branches()) {
      separate(onLines).append("WHEN ");
      value(branch.condition());
      out.append(" THEN ");
      value(branch.result());
    }
    if (choice.otherwise() != null) {
      separate(onLines).append("ELSE ");
      value(choice.otherwise());
    }
    out.outdent();
    separate(onLines).append("END");
  }

  private SqlBuffer separate(boolean onLines) {
    return onLines ? out.newLine() : out.append(' ');
  }

  void fill(Template template, List<Expr> args) {
    List<String> texts = template.texts();
    for (int i = 0; i < template.holes().size(); i++) {
      out.append(texts.get(i));
      write(args.get(template.holes().get(i)), template.isDelimited(i) ? ANY : TERM);
    }
    out.append(texts.get(texts.size() - 1));
  }
}
