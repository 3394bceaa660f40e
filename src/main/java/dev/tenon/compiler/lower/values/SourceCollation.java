package dev.tenon.compiler.lower.values;

import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.TextFeature;
import dev.tenon.compiler.function.Constants;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.CollationFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.groups.FoldedGroups;
import dev.tenon.compiler.lower.queries.DistinctToGroups;
import dev.tenon.compiler.lower.queries.SetOperations;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.OutputValues;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Plan.TextRule;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelfReferences;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.plan.Window;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * States how the source compares text, where it ignores case or trailing blanks. What this gives
 * compares by code point, so that later rewrites need not know.
 *
 * <pre>{@code
 *    WHERE name = 'Ann '
 * => WHERE ignore_case(RTRIM(name)) = 'ann'
 * }</pre>
 */
public final class SourceCollation extends Rewriter {
  private static final SqlType FOLDED =
      TextFunction.IN_CODE_POINT_ORDER.call(Exprs.text("")).type();

  /** What is done with the values. */
  private enum Use {
    EQUALITY,
    ORDER,
    /** As by LIKE, to which trailing blanks count. */
    SEARCH
  }

  private final Plan plan;
  private final DialectModel source;
  private final @Nullable TargetContext target;
  private final boolean pads;
  private boolean inRecursion;

  private SourceCollation(Plan plan, DialectModel source, @Nullable TargetContext target) {
    this.plan = plan;
    this.source = source;
    this.target = target;
    this.pads = source.has(TextFeature.IGNORES_TRAILING_BLANKS);
  }

  public static Query apply(Query query, TargetContext target) {
    Plan plan = target.plan();
    boolean applies =
        plan.text() == TextRule.HOME_OR_IGNORE_CASE
            || (plan.text() != TextRule.EXACT
                && target.source().has(TextFeature.IGNORES_TRAILING_BLANKS));
    return applies && !target.isAsWritten()
        ? new SourceCollation(plan, target.source(), target).query(query)
        : query;
  }

  /** Only the blanks and any COLLATE, for a spec, which has its own way to ignore case. */
  public static Select forSpec(Select select, Plan plan) {
    DialectModel source = plan.home();
    return source == null
            || plan.text() == TextRule.EXACT
            || !source.has(TextFeature.IGNORES_TRAILING_BLANKS)
        ? select
        : new SourceCollation(
                new Plan(select, source, TextRule.HOME_OR_EXACT, List.of()), source, null)
            .clauses(select);
  }

  /** Whether this has taken the trailing blanks off a value of the condition. */
  public static boolean dropsBlanks(Expr condition) {
    return Walks.any(
        condition,
        part -> part instanceof Call call && call.is(TextFunction.RTRIM) && call.origin() == null);
  }

  @Override
  public Query query(Query query) {
    if (query instanceof SetOperation set
        && target != null
        && !inRecursion
        && !(set.all() && set.kind() == Query.SetKind.UNION)
        && set.columns().known().stream().anyMatch(column -> column.type().isText())) {
      return query(SetOperations.bySelects(set, target));
    }
    return super.query(query);
  }

  @Override
  protected Query.Cte cte(Query.Cte cte) {
    boolean outer = inRecursion;
    inRecursion = !SelfReferences.in(cte.query(), cte.name()).isEmpty();
    Query.Cte changed = super.cte(cte);
    inRecursion = outer;
    return changed;
  }

  @Override
  protected Query select(Select select) {
    if (target == null) {
      return super.select(select);
    }
    boolean hasText = select.columns().known().stream().anyMatch(column -> column.type().isText());
    Select restated =
        select.distinct() && hasText ? DistinctToGroups.grouped(select, target) : null;
    restated = restated == null ? FoldedGroups.staged(select, target) : restated;
    return restated != null
        ? select(restated)
        : FoldedGroups.apply(clauses(select), key -> folded(key, Use.EQUALITY));
  }

  @Override
  protected List<SortKey> sortKeys(List<SortKey> keys) {
    return map(
        super.sortKeys(keys),
        key -> {
          Expr value = Exprs.value(key.expr());
          Expr folded = folded(value, Use.ORDER);
          return folded.equals(value) ? key : key.withExpr(folded);
        });
  }

  @Override
  protected Window window(Window written) {
    Window window = super.window(written);
    return new Window(
        map(window.partitionBy(), key -> folded(key, Use.EQUALITY)),
        window.orderBy(),
        window.frame());
  }

  @Override
  public Expr expr(Expr written) {
    Expr expr = super.expr(written);
    if (expr instanceof Operation test && test.op().comparesValues() && !test.op().isSameness()) {
      boolean orders = test.op().isOrdering() || test.op() == Operator.BETWEEN;
      return test.withArgs(folded(test.args(), orders ? Use.ORDER : Use.EQUALITY));
    }
    if (expr instanceof Subquery in && in.operand() != null && in.operand().type().isText()) {
      return membership(in, in.operand());
    }
    return expr instanceof Call call && call.isKnown() ? call(call) : expr;
  }

  private Expr membership(Subquery in, Expr value) {
    Query members = in.query();
    if (members.columns().isOpen()) {
      return in;
    }
    boolean isPlain =
        members instanceof Select select && !select.distinct() && select.limit() == null;
    if (!isPlain) {
      From.Source rows = From.Source.derived(Name.plain("members"), members);
      members = Select.of(List.of(new Item(rows.range().ref(0), null)), rows);
    }
    List<Expr> pair = folded(List.of(value, OutputValues.at(members, 0).get(0)), Use.EQUALITY);
    return new Subquery(
        in.kind(),
        pair.get(0),
        OutputValues.map(members, 0, unused -> pair.get(1)),
        in.type(),
        in.at());
  }

  private Expr call(Call call) {
    List<Expr> args = call.args();
    if (call.is(ConditionalFunction.NULLIF)) {
      List<Expr> pair = folded(args, Use.EQUALITY);
      return pair.equals(args)
          ? call
          : Exprs.when(
              Exprs.predicate(Operator.EQ, pair.get(0), pair.get(1)),
              Exprs.nullOf(SqlType.NULL),
              args.get(0));
    }
    if (call.is(AggregateFunction.COUNT) && call.modifiers().distinct()) {
      return call.withArgs(folded(args, Use.EQUALITY));
    }
    if (call.is(TextFunction.REPLACE)
        && source.has(TextFeature.REPLACE_COLLATES)
        && caseOf(args.subList(0, 2), Use.SEARCH) != TextRule.HOME_OR_EXACT) {
      throw new TenonException(
              ErrorCode.NEEDS_COLLATION,
              "REPLACE finds letters by the collation, and is translated only for one that minds case; add COLLATE Latin1_General_BIN2, or say that text compares exactly",
              call.at())
          .fixedBy(Setting.SOURCE_TEXT.to("exact"));
    }
    boolean ignoresCase = caseOf(args, Use.SEARCH) == TextRule.HOME_OR_IGNORE_CASE;
    if (call.is(TextFunction.LIKE) && ignoresCase) {
      return call.withFunction(TextFunction.ILIKE).withArgs(map(args, SourceCollation::settled));
    }
    if ((call.is(AggregateFunction.MIN) || call.is(AggregateFunction.MAX))
        && call.type().isText()
        && ignoresCase) {
      return extreme(call);
    }
    boolean searches =
        call.function().textUse() == Function.TextUse.MATCHES && !call.type().isText();
    return searches ? call.withArgs(folded(args, Use.SEARCH)) : call;
  }

  /**
   * The least or greatest without case: each value follows its folded form, and is cut out again.
   */
  private Expr extreme(Call call) {
    Expr mark = TextFunction.CHR.call(Exprs.integer(1));
    Expr keyed =
        TextFunction.CONCAT
            .call(folded(call.arg(0), Use.ORDER), mark, call.arg(0))
            .withType(FOLDED);
    Expr found = call.withArgs(List.of(keyed)).withType(SqlType.VARCHAR);
    Expr start = Constants.plus(TextFunction.STRPOS.call(found, mark), 1);
    return CollationFunction.IN_DEFAULT_COLLATION.call(
        TextFunction.SUBSTRING_FROM.call(found, start));
  }

  private Expr folded(Expr value, Use use) {
    return folded(List.of(value), use).get(0);
  }

  /**
   * The values as they are if they are not known to be text, which {@link ExactText} looks into.
   */
  private List<Expr> folded(List<Expr> values, Use use) {
    if (!values.stream()
        .allMatch(value -> value.type().isText() || value.type().kind() == SqlType.Kind.NULL)) {
      return values;
    }
    TextRule rule = caseOf(values, use);
    if (rule == TextRule.HOME_ONLY) {
      return values;
    }
    return map(
        values,
        value -> {
          Expr trimmed = pads && use != Use.SEARCH ? trimmed(value) : value;
          return rule == TextRule.HOME_OR_IGNORE_CASE
              ? withoutCase(trimmed)
              : plan.text() == rule ? trimmed : settled(trimmed);
        });
  }

  /** The rule that a COLLATE states for the values, else the plan's. */
  private TextRule caseOf(List<Expr> values, Use use) {
    for (Expr value : values) {
      Function stated = collationOf(value);
      if (stated == CollationFunction.MINDING_CASE && use == Use.ORDER) {
        throw new TenonException(
            ErrorCode.UNSUPPORTED,
            "the order of this collation is not translated; use one that ends in _BIN2 or _CI_AS",
            value.at());
      }
      if (stated != null) {
        return stated == CollationFunction.IGNORING_CASE
            ? TextRule.HOME_OR_IGNORE_CASE
            : TextRule.HOME_OR_EXACT;
      }
    }
    boolean hasNoLetters =
        values.size() > 1
            && use != Use.ORDER
            && pads
            && (values.stream().skip(1).allMatch(SourceCollation::hasNoLetters)
                || (use == Use.EQUALITY && hasNoLetters(values.get(0))));
    return hasNoLetters ? TextRule.HOME_OR_EXACT : plan.text();
  }

  private static boolean hasNoLetters(Expr value) {
    String text = Constants.text(value);
    return text == null
        ? value instanceof Call call
            && call.is(TextFunction.CHR)
            && Constants.integer(call.arg(0)) != null
            && Objects.requireNonNull(Constants.integer(call.arg(0))) < 'A'
        : text.codePoints().noneMatch(Character::isLetter);
  }

  /** A COLLATE passes through the functions of text around it. */
  private static @Nullable Function collationOf(Expr value) {
    if (value instanceof Call call && call.function() instanceof CollationFunction stated) {
      return stated == CollationFunction.IN_DEFAULT_COLLATION ? null : stated;
    }
    if (value.type().codePointOrder()) {
      return TextFunction.IN_CODE_POINT_ORDER;
    }
    List<Expr> operands = value.type().isText() ? Exprs.operands(value) : List.of();
    return operands.stream()
        .map(SourceCollation::collationOf)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static Expr trimmed(Expr value) {
    if (value instanceof Literal constant) {
      return constant.value() == null
          ? value
          : new Literal(StringUtils.stripEnd(constant.value(), " "), value.type(), value.at());
    }
    // The padding of a CHAR is no part of its value anywhere.
    return value.type().kind() == SqlType.Kind.CHAR ? value : TextFunction.RTRIM.call(value);
  }

  private static Expr withoutCase(Expr value) {
    String text = Constants.text(value);
    return StringUtils.isAsciiPrintable(text)
        ? new Literal(Objects.requireNonNull(text).toLowerCase(Locale.ROOT), FOLDED, value.at())
        : TextFunction.IGNORE_CASE.call(value).withType(FOLDED);
  }

  /** The same text, with a type that says that no collation is left to apply. */
  private static Expr settled(Expr value) {
    if (value instanceof Literal constant) {
      return constant.value() == null ? value : new Literal(constant.value(), FOLDED, value.at());
    }
    return value.type().isText() ? TextFunction.IN_CODE_POINT_ORDER.call(value) : value;
  }
}
