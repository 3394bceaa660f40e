package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.dialect.TextRules;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.OutputValues;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Says what the source does with the padding of a CHAR where that is part of the result. Its LIKE
 * may see the blanks, and a choice or a union that starts with a CHAR may make one of the other
 * text.
 *
 * <pre>{@code
 *    code LIKE 'ab'
 * => RPAD(code, 4, ' ') LIKE 'ab'
 * }</pre>
 */
public final class SourcePadding extends Rewriter {
  private static final Set<Function> LIKES =
      Set.of(
          TextFunction.LIKE,
          TextFunction.LIKE_ESCAPE,
          TextFunction.ILIKE,
          TextFunction.ILIKE_ESCAPE);

  private final TextRules rules;

  private SourcePadding(TextRules rules) {
    this.rules = rules;
  }

  public static Query apply(Query query, TargetContext target) {
    return target.isAsWritten() || target.plan().text() == Plan.TextRule.EXACT
        ? query
        : new SourcePadding(target.source().text()).query(query);
  }

  @Override
  public Query query(Query written) {
    Query query = super.query(written);
    List<Column> first =
        query instanceof SetOperation set ? set.operands().get(0).columns().known() : List.of();
    for (int place = 0; place < first.size(); place++) {
      query =
          first.get(place).type().kind() == Kind.CHAR
              ? OutputValues.map(query, place, this::asChar)
              : query;
    }
    return query;
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (expr instanceof Call like
        && LIKES.contains(like.function())
        && isChar(like.arg(0))
        && seesPadding(like.arg(1))) {
      List<Expr> args = new ArrayList<>(like.args());
      args.set(
          0,
          TextFunction.RPAD.call(
              like.arg(0),
              Exprs.integer(Math.max(1, like.arg(0).type().precision())),
              Exprs.text(" ")));
      return like.withArgs(args);
    }
    if (expr instanceof Call choice
        && choice.function().parameter(0) == Parameter.VALUE
        && !choice.args().isEmpty()
        && isChar(choice.arg(0))) {
      return choice.withArgs(map(choice.args(), this::asChar));
    }
    if (expr instanceof Operation choice
        && choice.op() == Operator.COALESCE
        && isChar(choice.arg(0))) {
      return choice.withArgs(map(choice.args(), this::asChar));
    }
    // The type of a CASE is sought from its ELSE first.
    return expr instanceof Expr.Case choice
            && isChar(
                Objects.requireNonNullElse(choice.otherwise(), choice.branches().get(0).result()))
        ? new Expr.Case(
            map(choice.branches(), when -> new Expr.When(when.condition(), asChar(when.result()))),
            choice.otherwise(),
            choice.type(),
            choice.at())
        : expr;
  }

  private boolean seesPadding(Expr pattern) {
    String constant = Constants.text(pattern);
    return rules.likeOnChar() == TextRules.LikeOnChar.PADDED
        || (rules.likeOnChar() == TextRules.LikeOnChar.PADDED_FOR_WILDCARDS
            && (constant == null || StringUtils.containsAny(constant, "%_")));
  }

  private Expr asChar(Expr value) {
    String constant = Constants.text(value);
    boolean converts =
        constant == null
            ? value.type().kind() == Kind.VARCHAR && value.type().precision() >= 0
            : constant.endsWith(" ");
    return converts && rules.besideChar() == TextRules.BesideChar.SIZED
        ? TextFunction.RTRIM_CHARS.call(value, Exprs.text(" "))
        : value;
  }

  private static boolean isChar(Expr value) {
    return value.type().kind() == Kind.CHAR;
  }
}
