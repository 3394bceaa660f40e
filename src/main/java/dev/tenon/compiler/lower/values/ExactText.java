package dev.tenon.compiler.lower.values;

import com.google.common.base.Suppliers;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.Template;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.function.CallRenderer;
import dev.tenon.compiler.function.cast.Casts;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Comparisons;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Spelled;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Plan.TextRule;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes text compare, group and sort by code point where the target's own collation would not.
 *
 * <pre>{@code
 *    WHERE s < t
 * => WHERE s COLLATE "C" < t COLLATE "C"
 * }</pre>
 */
public final class ExactText {
  private static final Set<Function> BY_CASE =
      Set.of(TextFunction.LOWER, TextFunction.UPPER, TextFunction.ILIKE, TextFunction.ILIKE_ESCAPE);

  private final TargetContext target;
  private final TextRule rule;
  private final @Nullable Template equality;
  private final @Nullable Template order;

  /** Whether MIN or its kin give text that carries the exact collation on. */
  private final Supplier<Boolean> picksText;

  public ExactText(TargetContext target) {
    this(target, target.plan().query());
  }

  ExactText(TargetContext target, Query whole) {
    this.picksText = Suppliers.memoize(() -> picksText(whole));
    this.target = target;
    this.rule = target.isAsWritten() ? TextRule.EXACT : target.plan().text();
    this.equality = target.keepsCollation() ? null : target.dialect().text().exactEquality();
    this.order = target.keepsCollation() ? null : target.dialect().text().exactOrder();
  }

  public boolean changesOrder() {
    return order != null || rule == TextRule.HOME_OR_IGNORE_CASE || hasDictionaryOrder();
  }

  private boolean hasDictionaryOrder() {
    return target.plan().order() == Plan.TextOrder.DICTIONARY && !target.isAsWritten();
  }

  /** Whether the key sorts without its case first, and then with small letters before capitals. */
  boolean isInDictionaryOrder(Expr key) {
    return hasDictionaryOrder() && key.type().isText() && !SourceTextOrder.hasCodePointOrder(key);
  }

  /** The value in a form whose repeats the target finds as the source does. */
  public Expr distinctForm(Expr value) {
    if (!isText(List.of(value))) {
      return value;
    }
    refuseOwnCollation(value, "dropping repeats of");
    return groupable(value);
  }

  /** Folds the case of a comparison's operands, where the source's collation ignores it. */
  List<Expr> ignoringCase(List<Expr> operands) {
    return hasOwnCollation() && isText(operands) ? Rewriter.map(operands, this::folded) : operands;
  }

  /**
   * The comparison, made exact, with null-safe equality in the dialect's words. In HAVING it gets
   * no plain equality for an index: MariaDB would put that one's constant in place of the column.
   */
  Expr comparison(Operation comparison, boolean inHaving) {
    Operator op = comparison.op();
    List<Expr> operands = comparison.args();
    Template exact = op.isOrdering() || op == Operator.BETWEEN ? order : equality;
    if (op.isSameness() && (exact == null || operands.get(0).type().isUnknown())) {
      // Both operands have one type, so comparing their bytes is right whatever it is.
      Template bytes = target.dialect().text().exactValue();
      SqlType type = operands.get(0).type();
      if (bytes != null && (type.isText() || type.isUnknown())) {
        Operation identical =
            comparison.withArgs(Rewriter.map(operands, each -> wrap(bytes, each)));
        return Exprs.and(
            List.of(NullSafeKeys.spell(comparison, target), NullSafeKeys.spell(identical, target)));
      }
    }
    if (exact == null || !isText(operands)) {
      return NullSafeKeys.spell(comparison, target);
    }
    List<Expr> wrapped = new ArrayList<>(operands);
    // A collation on one operand governs them all. It goes on a constant if there is one.
    int only = operands.size() == 2 && operands.get(1) instanceof Literal ? 1 : 0;
    for (int i = 0; i < wrapped.size(); i++) {
      if (i == only || !target.has(TextFeature.EXACT_IS_TEXT)) {
        wrapped.set(i, wrap(exact, operands.get(i)));
      }
    }
    Expr corrected = NullSafeKeys.spell(comparison.withArgs(wrapped), target);
    boolean indexed =
        !inHaving
            && (op.isEquality() || op == Operator.IN)
            && target.has(TextFeature.KEEP_PLAIN_EQUALITY);
    return indexed
        ? Exprs.and(List.of(NullSafeKeys.spell(comparison, target), corrected))
        : corrected;
  }

  /** Refuses a comparison that is kept as written, where the target would collate its text. */
  void requireExact(Expr.Native form) {
    Operator op = form.compares();
    if (op == null || (op == Operator.BETWEEN || op.isOrdering() ? order : equality) == null) {
      return;
    }
    Expr left = form.text().args().get(0);
    for (Expr value : left instanceof Expr.Native row ? row.text().args() : List.of(left)) {
      if (isText(List.of(value))) {
        throw target
            .lacks(
                "way to compare text exactly in " + form.description(),
                "compare single values, or accept its collation",
                form.at())
            .fixedBy(Setting.NATIVE_TARGET_TEXT.any());
      }
    }
  }

  /** A sort key. One of unknown type is refused only if the order decides which rows there are. */
  Expr sortable(Expr key, boolean picksRows) {
    Expr value = key instanceof OutputRef ref ? ref.expr() : key;
    if ((order == null && !hasOwnCollation())
        || (!picksRows && value.type().isUnknown())
        || !isText(List.of(value))) {
      return key;
    }
    Expr sorted = hasOwnCollation() ? folded(value) : value;
    return order == null ? sorted : wrap(order, sorted);
  }

  /** A key of PARTITION BY, or the argument of COUNT(DISTINCT). */
  Expr groupable(Expr key) {
    if ((equality == null && !hasOwnCollation()) || !isText(List.of(key))) {
      return key;
    }
    Expr grouped = hasOwnCollation() ? folded(key) : key;
    return equality == null ? grouped : wrap(equality, grouped);
  }

  /**
   * The groups, with each text key's exact form as one more key, so that the key can be selected.
   */
  Select.Grouping grouping(Select.Grouping grouping) {
    if (equality == null && !hasOwnCollation()) {
      return grouping;
    }
    List<Expr> keys = new ArrayList<>(grouping.keys());
    Map<Integer, Integer> twins = new HashMap<>();
    for (int i = 0; i < grouping.keys().size(); i++) {
      Expr value = keys.get(i) instanceof OutputRef ref ? ref.expr() : keys.get(i);
      if (!(value instanceof Literal) && isText(List.of(value))) {
        refuseOwnCollation(value, "grouping by");
        twins.put(i, keys.size());
        keys.add(groupable(value));
      }
    }
    if (grouping.sets() == null) {
      return Select.Grouping.by(keys);
    }
    List<List<Integer>> sets = new ArrayList<>();
    for (List<Integer> set : grouping.sets()) {
      List<Integer> widened = new ArrayList<>(set);
      set.stream().filter(twins::containsKey).map(twins::get).forEach(widened::add);
      sets.add(widened);
    }
    return new Select.Grouping(keys, sets);
  }

  /** NULLIF minds trailing blanks no more than = does, so it then picks its value as MIN does. */
  private Function.TextUse textUse(Call call) {
    return call.is(ConditionalFunction.NULLIF)
            && target.has(TextFeature.IGNORES_TRAILING_BLANKS)
            && call.args().stream().anyMatch(arg -> arg.type().isText())
        ? Function.TextUse.ORDERS
        : call.function().textUse();
  }

  /** The call, with the arguments that it compares made exact. */
  Call arguments(Call call) {
    Template usual = caseCollation(call);
    if (usual != null) {
      return call.withArgs(
          Rewriter.map(call.args(), arg -> arg instanceof Literal ? arg : wrap(usual, arg)));
    }
    Function.TextUse use = textUse(call);
    if (use == Function.TextUse.NONE) {
      if (call.modifiers().distinct()
          && !call.modifiers().orderBy().isEmpty()
          && equality == null
          && order != null
          && target.has(TextFeature.EXACT_IS_TEXT)) {
        return sortedByArgument(call);
      }
      boolean counts = call.modifiers().distinct() && (equality != null || hasOwnCollation());
      return counts && (call.type().isNumber() || target.has(TextFeature.EXACT_IS_TEXT))
          ? call.withArgs(
              Rewriter.map(call.args(), arg -> arg instanceof Literal ? arg : groupable(arg)))
          : call;
    }
    Template exact = use == Function.TextUse.ORDERS ? order : matching();
    if ((exact == null && !hasOwnCollation()) || !isText(call.args())) {
      return call;
    }
    List<Expr> args = call.args();
    if (hasOwnCollation()) {
      if (call.type().kind() != SqlType.Kind.BOOLEAN && !call.type().isNumber()) {
        refuseOwnCollation(call, "comparing");
      }
      args = Rewriter.map(args, arg -> mayBeText(arg) ? folded(arg) : arg);
    }
    if (exact == null) {
      return call.withArgs(args);
    }
    boolean all = use == Function.TextUse.ORDERS && !target.has(TextFeature.EXACT_IS_TEXT);
    List<Expr> wrapped = new ArrayList<>(args);
    for (int i = 0; i < wrapped.size() && (all || i == 0); i++) {
      wrapped.set(i, wrap(exact, args.get(i)));
    }
    return call.withArgs(wrapped);
  }

  /**
   * With DISTINCT, the key of an aggregate's order has to be its very argument, type and collation.
   */
  private Call sortedByArgument(Call call) {
    Expr value = call.arg(0);
    if (!isText(List.of(value))) {
      return call;
    }
    Expr text = Casts.plain(new CallRenderer(target.dialect(), value), value, SqlType.VARCHAR);
    List<Expr> args = new ArrayList<>(call.args());
    args.set(0, sortable(text, true));
    List<SortKey> keys =
        Rewriter.map(
            call.modifiers().orderBy(),
            key -> Sameness.key(key.expr()).equals(Sameness.key(value)) ? key.withExpr(text) : key);
    return call.withArgs(args).withModifiers(call.modifiers().withOrderBy(keys));
  }

  /** The collation to change or ignore case in: PostgreSQL's exact one knows only A to Z. */
  private @Nullable Template caseCollation(Call call) {
    return order != null
            && BY_CASE.contains(call.function())
            && !hasOwnCollation()
            && picksText.get()
        ? target.dialect().text().defaultCollation()
        : null;
  }

  private boolean picksText(Query whole) {
    List<Expr> picks = new ArrayList<>();
    Walks.visiting(
            expr -> {
              if (expr instanceof Call call
                  && textUse(call) == Function.TextUse.ORDERS
                  && call.type().isText()) {
                picks.add(call);
              }
            })
        .query(whole);
    return !picks.isEmpty();
  }

  /** Turns what MIN, MAX and their kin picked among sortable forms back into text. */
  Expr result(Call call, Expr spelled) {
    if (order != null && caseCollation(call) != null && call.type().isText()) {
      // Two stated collations may not meet, and every other one is the exact one.
      return wrap(order, spelled);
    }
    Template back = order == null ? null : target.dialect().text().fromExactOrder();
    return back != null && textUse(call) == Function.TextUse.ORDERS && isText(call.args())
        ? wrap(back, spelled)
        : spelled;
  }

  /**
   * The subquery, with an IN made exact and with no answer reused for text that is merely equal.
   */
  Subquery subquery(Subquery subquery) {
    Expr operand = subquery.operand();
    Query query = subquery.query();
    if (operand != null && (equality != null || hasOwnCollation())) {
      Column column = query.columns().known().stream().findFirst().orElse(null);
      Expr member = Exprs.nullOf(column == null ? SqlType.UNKNOWN : column.type());
      if (isText(List.of(operand, member))) {
        operand = groupable(operand.type().isText() ? operand : asText(operand));
        query =
            target.has(TextFeature.EXACT_IS_TEXT) && !hasOwnCollation()
                ? query
                : withGroupableValue(query);
      }
    }
    Template guard = target.dialect().text().subqueryGuard();
    if (guard != null && query instanceof Select select && readsOuterText(select)) {
      query = select.filtered(Spelled.of(guard, SqlType.BOOLEAN));
    }
    return new Subquery(subquery.kind(), operand, query, subquery.type(), subquery.at());
  }

  private boolean readsOuterText(Select select) {
    boolean exact =
        !target.keepsCollation()
            || (select.where() != null
                && Walks.any(select.where(), e -> e instanceof Operation o && o.op().isSameness()));
    return exact && Walks.outerColumns(select).stream().anyMatch(ExactText::mayBeText);
  }

  private Query withGroupableValue(Query query) {
    if (!(query instanceof Select select) || select.distinct() || select.limit() != null) {
      throw target.lacks(
          "exact IN over this kind of subquery", "select from it in a plain subquery", Span.NONE);
    }
    Expr value = Stars.expand(select, target.purpose("IN")).get(0).expr();
    return select.withItems(
        List.of(new Item(groupable(value.type().isText() ? value : asText(value)), null)));
  }

  private static Expr asText(Expr value) {
    return Spelled.of(Template.UNCHANGED, SqlType.VARCHAR, value);
  }

  /** The form for LIKE and its kin, which must still be the same text. */
  private @Nullable Template matching() {
    return equality == null ? null : target.dialect().text().exactMatching();
  }

  private boolean hasOwnCollation() {
    return rule == TextRule.HOME_ONLY || rule == TextRule.HOME_OR_IGNORE_CASE;
  }

  private static boolean mayBeText(Expr value) {
    return value.type().isText() || value.type().isUnknown();
  }

  /** Whether values that share a type are text; an error if nothing says. */
  private boolean isText(List<Expr> values) {
    Expr unknown = null;
    boolean quoted = false;
    for (Expr value : values) {
      if (value.type().isText()) {
        if (!(value instanceof Literal literal && mayBeOtherType(literal))) {
          return true;
        }
        quoted = true;
      } else if (value.type().isUnknown()) {
        unknown = unknown == null ? value : unknown;
      } else if (value.type().kind() != SqlType.Kind.NULL) {
        return false;
      }
    }
    if (unknown == null) {
      return quoted;
    }
    if (rule == TextRule.HOME_ONLY) {
      throw needsCollation(unknown);
    }
    String purpose = target.purpose("comparing values exactly");
    throw hasOwnCollation()
        ? PlanErrors.needsType(unknown, purpose, "")
        : PlanErrors.needsType(unknown, purpose, ", or accept the target's collation")
            .fixedBy(Setting.NATIVE_TARGET_TEXT.any());
  }

  /** Text in quotes may stand for a date or a number, unless it could be neither. */
  private static boolean mayBeOtherType(Literal literal) {
    String value = literal.value();
    return value == null || value.chars().anyMatch(Character::isDigit);
  }

  private Expr folded(Expr value) {
    if (SourceTextOrder.hasCodePointOrder(value)) {
      return value;
    }
    if (rule == TextRule.HOME_ONLY) {
      throw needsCollation(value);
    }
    return TextFunction.IGNORE_CASE.call(value);
  }

  private void refuseOwnCollation(Expr value, String action) {
    if (SourceTextOrder.hasCodePointOrder(value)) {
      return;
    }
    if (rule == TextRule.HOME_ONLY) {
      throw needsCollation(value);
    }
    if (rule == TextRule.HOME_OR_IGNORE_CASE) {
      throw new TenonException(
              ErrorCode.UNSUPPORTED,
              "%s %s without case gives whichever spelling the engine meets first; apply LOWER to it and say that text compares exactly"
                  .formatted(action, Comparisons.describe(value)),
              value.at())
          .fixedBy(Setting.SOURCE_TEXT.to("exact"));
    }
  }

  private TenonException needsCollation(Expr value) {
    return new TenonException(
            ErrorCode.NEEDS_COLLATION,
            "how %s compares %s depends on its database's collation; say whether that is exact or ignores case"
                .formatted(target.plan().home(), Comparisons.describe(value)),
            value.at())
        .fixedBy(Setting.SOURCE_TEXT.to("exact"), Setting.SOURCE_TEXT.to("ignore-case"));
  }

  private Expr wrap(Template template, Expr value) {
    Template unpadded =
        value.type().kind() == SqlType.Kind.CHAR ? target.dialect().text().withoutPadding() : null;
    return Spelled.of(
        template,
        value.type(),
        unpadded == null ? value : Spelled.of(unpadded, SqlType.VARCHAR, value));
  }
}
