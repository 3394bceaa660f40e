package dev.tenon.compiler.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the columns of data files, which the engine holds as text, their meaning. They are cast
 * inside conditions and calculations and nowhere else. In what this gives they are plain VARCHAR.
 */
public final class StoredText extends Rewriter {
  private static final int LONGEST_NAME = 30;

  private final TargetContext target;
  private final Map<Range, Range> asText = new HashMap<>();

  /** The columns of subqueries that hold a cell with its case or blanks ignored. */
  private final Map<ColumnRef, Column> tidied = new HashMap<>();

  /** Group keys with several spellings of one value, of which one is shown. */
  private Set<ColumnRef> folded = Set.of();

  private StoredText(TargetContext target) {
    this.target = target;
  }

  public static Query apply(Query query, TargetContext target) {
    Query plain = new StoredText(target).query(new ImpliedComparisons(target).query(query));
    return new StoredTextShapes(target).query(plain);
  }

  @Override
  public Query query(Query query) {
    if (!(query instanceof Query.SetOperation set) || !set.columns().hasTextForm()) {
      return super.query(query);
    }
    List<Column> merged = set.columns().known();
    List<Query> operands =
        map(set.operands(), operand -> query(alignedTo(merged, operand, target)));
    return new Query.SetOperation(set.kind(), set.all(), operands, set.at());
  }

  /** The operand, with text wherever another operand has stored text. */
  static Query alignedTo(List<Column> merged, Query operand, TargetContext target) {
    List<Column> own = operand.columns().known();
    Select select =
        operand instanceof Select plain && !plain.distinct() && plain.grouping() == null
            ? plain
            : Select.of(
                List.of(Star.of(null)),
                Source.derived(target.freshName("part"), StoredTextDuplicates.named(operand)));
    List<SelectItem> items = new ArrayList<>();
    boolean changed = false;
    for (Item item : Stars.expand(select, "a union with a data file")) {
      int place = items.size();
      boolean converts = merged.get(place).form() != null && own.get(place).form() == null;
      changed |= converts;
      items.add(converts ? new Item(StoredTextCell.toText(item.expr()), item.outputName()) : item);
    }
    return changed ? select.withItems(items) : operand;
  }

  @Override
  protected Query select(Select select) {
    Set<ColumnRef> outer = folded;
    From from = select.from() == null ? null : from(select.from());
    Expr where = select.where() == null ? null : condition(select.where());
    Select.Grouping grouping = select.grouping();
    Set<ColumnRef> inner = new HashSet<>(outer);
    if (grouping != null) {
      List<Expr> keys = new ArrayList<>();
      for (Expr key : grouping.keys()) {
        Expr value = key instanceof OutputRef ref ? ref.expr() : key;
        StoredTextCell cell = cell(value);
        if (cell == null) {
          keys.add(expr(key));
        } else if (grouping.sets() == null
            && value instanceof ColumnRef ref
            && cell.hasSynonyms()) {
          keys.add(cell.identity());
          inner.add(placeless(ref));
        } else {
          keys.add(cell.text());
        }
      }
      grouping = new Select.Grouping(keys, grouping.sets());
    }
    folded = inner;
    Select rest = clauses(select.withFrom(null).withWhere(null).withGrouping(null));
    folded = outer;
    return rest.withFrom(from).withWhere(where).withGrouping(grouping);
  }

  @Override
  protected From source(Source source) {
    Source inside = (Source) super.source(source);
    if (source.relation() instanceof Relation.Derived derived
        && derived.query() instanceof Select select
        && !select.columns().isOpen()) {
      List<Item> items = Stars.expand(select, "a subquery");
      for (int i = 0; i < items.size(); i++) {
        StoredTextCell cell = cell(items.get(i).expr());
        if (cell != null && items.get(i).column().form() == null) {
          tidied.put(source.range().ref(i), cell.column());
        }
      }
    }
    return new Source(asText(source.range()), inside.relation());
  }

  private Range asText(Range range) {
    if (!range.columns().hasTextForm()) {
      return range;
    }
    return asText.computeIfAbsent(
        range,
        old -> {
          List<Column> known = map(old.columns().known(), StoredText::asText);
          Columns columns = new Columns(known, old.columns().isOpen());
          return new Range(old.alias(), columns, old.table(), old.hidden(), old.at());
        });
  }

  private static Column asText(Column column) {
    return column.form() == null ? column : new Column(column.name(), SqlType.VARCHAR);
  }

  @Override
  protected From join(Join join) {
    Join done = (Join) super.join(join);
    // USING would compare the text, where the condition compares the values.
    boolean spelledOut = done.on() != null && done.form().mergesKeys();
    return spelledOut
        ? done.withForm(new Join.Form(false, List.of(), false, done.form().words()))
        : done;
  }

  @Override
  protected SelectItem item(SelectItem item) {
    if (item instanceof Star star) {
      List<Item> replace = map(star.replace(), single -> (Item) item(single));
      Range range = star.range() == null ? null : asText(star.range());
      return new Star(range, star.except(), replace, star.at());
    }
    Item single = (Item) item;
    boolean passes = single.column().form() != null || StoredTextCalls.tidies(single.expr());
    StoredTextCell cell = passes || isTidied(single.expr()) ? cell(single.expr()) : null;
    if (cell != null) {
      return new Item(
          cell.text(), cell.text() instanceof ColumnRef ? single.name() : single.outputName());
    }
    // The engine would name an unnamed calculation after its casts.
    String written = single.expr().at().text();
    boolean unnamed =
        single.outputName() == null && !written.isEmpty() && written.length() <= LONGEST_NAME;
    return new Item(expr(single.expr()), unnamed ? Name.quoted(written) : single.outputName());
  }

  private boolean isTidied(Expr expr) {
    return expr instanceof ColumnRef ref && tidied.containsKey(placeless(ref));
  }

  @Override
  protected List<SortKey> sortKeys(List<SortKey> keys) {
    List<SortKey> sorted = new ArrayList<>();
    for (SortKey key : keys) {
      StoredTextCell cell = cell(key.expr() instanceof OutputRef ref ? ref.expr() : key.expr());
      if (cell == null) {
        sorted.add(key.withExpr(expr(key.expr())));
      } else if (key.expr().at().isKnown() || key.expr() instanceof OutputRef) {
        sorted.add(key.withExpr(cell.value()));
      } else {
        // A key that no user wrote breaks ties, so it must also order the spellings of one value.
        boolean leads = sorted.isEmpty() && keys.size() == 1;
        sorted.add(key.withExpr(cell.isReadable() || leads ? cell.value() : cell.text()));
        if (cell.hasSynonyms()) {
          sorted.add(key.withExpr(cell.text()));
        }
      }
    }
    return sorted;
  }

  @Override
  protected Window window(Window window) {
    List<Expr> parts = new ArrayList<>();
    for (Expr key : window.partitionBy()) {
      StoredTextCell cell = cell(key);
      parts.add(cell == null ? expr(key) : cell.identity());
    }
    Window rest = super.window(new Window(List.of(), window.orderBy(), window.frame()));
    return new Window(parts, rest.orderBy(), rest.frame());
  }

  @Override
  public Expr expr(Expr expr) {
    StoredTextCell cell = cell(expr);
    if (cell != null) {
      return StoredTextCalls.tidies(expr) || isTidied(expr) ? cell.text() : cell.value();
    }
    if (expr instanceof ColumnRef ref) {
      return new ColumnRef(asText(ref.range()), ref.column(), ref.at());
    }
    if (expr instanceof Expr.LooseColumn loose) {
      List<Range> owners = map(loose.owners(), this::asText);
      return new Expr.LooseColumn(loose.name(), owners, loose.mayBeAlias(), loose.at());
    }
    if (expr instanceof Expr.Cast cast && cast.type().isText()) {
      return cast.withArg(text(cast.arg()));
    }
    if (expr instanceof Expr.Case choice && hasTextResult(choice)) {
      List<Expr.When> branches =
          map(
              choice.branches(),
              when -> new Expr.When(expr(when.condition()), text(when.result())));
      Expr otherwise = choice.otherwise() == null ? null : text(choice.otherwise());
      return new Expr.Case(branches, otherwise, SqlType.VARCHAR, choice.at());
    }
    if (expr instanceof Subquery subquery && subquery.operand() != null) {
      return membership(subquery, subquery.operand());
    }
    if (expr instanceof Call call) {
      return call(call);
    }
    if (expr instanceof Expr.Native form) {
      return super.expr(
          form.withText(
              form.text()
                  .withArgs(
                      map(form.text().args(), arg -> StoredTextMembers.asValues(arg, target)))));
    }
    return expr instanceof Operation operation ? operation(operation) : super.expr(expr);
  }

  private boolean hasTextResult(Expr.Case choice) {
    List<Expr> results =
        new ArrayList<>(choice.branches().stream().map(Expr.When::result).toList());
    if (choice.otherwise() != null) {
      results.add(choice.otherwise());
    }
    return mixesWithText(results);
  }

  /** Whether cells stand beside text, as in {@code coalesce(zip, '')}, and so are text too. */
  private boolean mixesWithText(List<Expr> choices) {
    return choices.stream().anyMatch(each -> each.type().isText())
        && choices.stream().allMatch(each -> isTextOrNull(each) || cell(each) != null);
  }

  private static boolean isTextOrNull(Expr expr) {
    return expr.type().isText() || expr.type().kind() == Kind.NULL;
  }

  private Expr operation(Operation operation) {
    Operator op = operation.op();
    if (op == Operator.IS_NULL || op == Operator.IS_NOT_NULL) {
      return operation.withArgs(List.of(text(operation.arg(0))));
    }
    if (op == Operator.COALESCE && mixesWithText(operation.args())) {
      return new Operation(op, map(operation.args(), this::text), SqlType.VARCHAR, operation.at());
    }
    if (op == Operator.AND || op == Operator.OR || op == Operator.NOT) {
      return super.expr(operation);
    }
    List<StoredTextCell> operands = operation.args().stream().map(this::operand).toList();
    if (op.isPredicate() && operands.stream().anyMatch(StoredTextCell::isStored)) {
      return StoredTextComparisons.of(op, operands, operation.at());
    }
    boolean computes = !op.isPredicate() && op != Operator.COALESCE && op != Operator.MERGED_KEY;
    return operation.withArgs(
        operands.stream().map(each -> computes ? each.number() : each.value()).toList());
  }

  private Expr call(Call call) {
    Set<ColumnRef> outer = folded;
    folded = call.isAggregate() ? Set.of() : outer;
    List<StoredTextCell> operands = call.args().stream().map(this::operand).toList();
    Call bare = (Call) super.expr(call.withArgs(List.of()));
    folded = outer;
    return StoredTextCalls.of(bare, operands);
  }

  /** {@code x IN (SELECT ...)}, whose two sides meet as those of an equality do. */
  private Expr membership(Subquery subquery, Expr operand) {
    Columns columns = subquery.query().columns();
    if (columns.known().isEmpty() || (!columns.hasTextForm() && cell(operand) == null)) {
      return super.expr(subquery);
    }
    Source members = StoredTextMembers.source(subquery, target);
    From from = source(members);
    List<Expr> sides =
        StoredTextComparisons.equatable(
            operand(operand), operand(members.range().ref(0)), subquery.at());
    Select values = Select.of(List.of(new Item(sides.get(1), Name.plain("member"))), from);
    return new Subquery(subquery.kind(), sides.get(0), values, subquery.type(), subquery.at());
  }

  private Expr text(Expr expr) {
    return operand(expr).text();
  }

  private StoredTextCell operand(Expr expr) {
    StoredTextCell cell = cell(expr);
    return cell == null ? StoredTextCell.computed(expr(expr), expr) : cell;
  }

  /** The stored text that the expression stands for, or null if the engine computes it. */
  private @Nullable StoredTextCell cell(Expr expr) {
    if (expr instanceof ColumnRef ref) {
      Column column = ref.column().form() == null ? tidied.get(placeless(ref)) : ref.column();
      if (column == null) {
        return null;
      }
      Expr text = new ColumnRef(asText(ref.range()), asText(ref.column()), ref.at());
      boolean oneOfMany = folded.contains(placeless(ref));
      return new StoredTextCell(oneOfMany ? AggregateFunction.MIN.call(text) : text, column, expr);
    }
    if (expr instanceof Operation merged && merged.op() == Operator.MERGED_KEY) {
      Column column = Exprs.passedColumn(merged);
      if (column == null || column.form() == null) {
        return null;
      }
      List<Expr> keys = map(merged.args(), key -> StoredTextCell.toText(text(key)));
      Expr text = new Operation(merged.op(), keys, SqlType.VARCHAR, merged.at());
      return new StoredTextCell(text, column, expr);
    }
    if (expr instanceof Call call && StoredTextCalls.tidies(call)) {
      StoredTextCell inside = cell(call.args().get(0));
      return inside == null ? null : inside.tidiedBy(call);
    }
    if (expr instanceof Subquery subquery
        && subquery.kind() == Expr.SubqueryKind.SCALAR
        && subquery.query().columns().hasTextForm()) {
      Column column = Objects.requireNonNull(subquery.query().columns().known().get(0));
      Query query = query(subquery.query());
      Expr text = new Subquery(subquery.kind(), null, query, SqlType.VARCHAR, subquery.at());
      return new StoredTextCell(text, column, expr);
    }
    return null;
  }

  private static ColumnRef placeless(ColumnRef ref) {
    return ref.range().ref(ref.column());
  }
}
