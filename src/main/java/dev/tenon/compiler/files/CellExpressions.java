package dev.tenon.compiler.files;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.SqlType.Kind;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.SpatialFunction;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.function.conditional.ConditionalFunction;
import dev.tenon.compiler.function.text.TextFunction;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.Call;
import dev.tenon.compiler.plan.Expr.Cast;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.Literal;
import dev.tenon.compiler.plan.Expr.Operation;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.Function.TextUse;
import dev.tenon.compiler.plan.Operator;
import dev.tenon.compiler.plan.Parameter;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SortKey;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each use of a data file's cell what its parameter takes: the text as written, or the value.
 *
 * <pre>
 * left(coalesce(ship, bill), 2) = k AND price &gt; 5
 * left(coalesce(ship, bill), 2) = k AND CAST(tenon_plain3 AS DECIMAL(6,2)) &gt; 5
 * </pre>
 */
abstract class CellExpressions extends Rewriter {
  /** These ask only whether a cell is NULL, or the same as another. */
  private static final Set<Builtin> OF_IDENTITY =
      Set.of(
          AggregateFunction.COUNT,
          AggregateFunction.GROUPING,
          ConditionalFunction.IS_NULL,
          ConditionalFunction.IS_NOT_NULL);

  /**
   * The group keys in reach that have several spellings, each with its cell for the whole group.
   */
  Map<Expr, FileCell> grouped = Map.of();

  /** A column, a query as a value, or SQL that Tenon does not read. */
  abstract FileCell input(Expr expr);

  @Override
  public Expr expr(Expr expr) {
    return cell(expr).in(new Column(Item.UNNAMED, expr.type())).written();
  }

  final FileCell cell(Expr expr) {
    FileCell ofGroup = grouped.isEmpty() ? null : grouped.get(Sameness.key(expr));
    if (ofGroup != null) {
      return ofGroup;
    }
    boolean unread =
        expr instanceof Verbatim
            || (expr instanceof Expr.Native form
                && form.text().args().isEmpty()
                && form.type().isUnknown());
    if (unread
        || expr instanceof ColumnRef
        || expr instanceof Expr.LooseColumn
        || expr instanceof Subquery) {
      return input(expr);
    }
    if (expr instanceof Operation operation && !operation.op().isConnective()) {
      return operation(operation, cells(operation.args()));
    }
    if (expr instanceof Expr.Case choice) {
      return branches(choice);
    }
    if (expr instanceof Call call) {
      Map<Expr, FileCell> outer = grouped;
      grouped = call.isAggregate() ? Map.of() : outer;
      FileCell result = call((Call) super.expr(call.withArgs(List.of())), call, cells(call.args()));
      grouped = outer;
      return result;
    }
    return FileCell.computed(
        expr instanceof Cast cast
            ? cast.withArg(converted(cell(cast.arg()), cast.type()))
            : super.expr(expr),
        expr);
  }

  private List<FileCell> cells(List<Expr> exprs) {
    return exprs.stream().map(this::cell).toList();
  }

  private static Expr converted(FileCell cell, SqlType type) {
    if (!cell.isStored() || type.isText()) {
      return cell.text();
    }
    boolean direct =
        cell.type().isText()
            || cell.type().kind() == Kind.NULL
            || (cell.type().isNumber() && type.isFloat());
    return type.isTemporal() && cell.has(Trait.SERIAL_DATES)
        ? cell.asMoment().value()
        : direct ? cell.certain() : cell.value();
  }

  private static FileCell operation(Operation operation, List<FileCell> operands) {
    Operator op = operation.op();
    if (op == Operator.COALESCE || op == Operator.MERGED_KEY) {
      return choice(
          operation, operands, (options, type) -> new Operation(op, options, type, operation.at()));
    }
    return FileCell.computed(
        op.comparesValues() && operands.stream().anyMatch(FileCell::isStored)
            ? CellComparisons.of(op, operands, operation.at())
            : operation.withArgs(
                operands.stream()
                    .map(each -> op.isPredicate() ? each.plain() : each.number())
                    .toList()),
        operation);
  }

  private FileCell branches(Expr.Case choice) {
    List<Expr> conditions =
        choice.branches().stream().map(branch -> condition(branch.condition())).toList();
    List<Expr> results =
        Stream.concat(
                choice.branches().stream().map(Expr.When::result),
                Stream.ofNullable(choice.otherwise()))
            .toList();
    return choice(
        choice,
        cells(results),
        (options, type) ->
            new Expr.Case(
                IntStream.range(0, conditions.size())
                    .mapToObj(i -> new Expr.When(conditions.get(i), options.get(i)))
                    .toList(),
                choice.otherwise() == null ? null : options.get(conditions.size()),
                type,
                choice.at()));
  }

  /** A choice among cells and constants is itself a cell: the one that is chosen. */
  private static FileCell choice(
      Expr source, List<FileCell> options, BiFunction<List<Expr>, SqlType, Expr> choose) {
    Supplier<Expr> value =
        () -> choose.apply(options.stream().map(FileCell::value).toList(), source.type());
    boolean passesOn = Exprs.is(source, Operator.MERGED_KEY);
    if (options.stream().noneMatch(FileCell::isStored)
        || !(passesOn
            || options.stream()
                .allMatch(
                    each ->
                        each.isStored()
                            || each.type().isText()
                            || each.written() instanceof Literal))) {
      return FileCell.computed(value.get(), source);
    }
    Column common = options.stream().map(FileCell::column).reduce(TextForm::merged).orElseThrow();
    Expr written =
        choose.apply(
            options.stream()
                .map(each -> FileCell.toText(passesOn ? each.written() : each.text()))
                .toList(),
            SqlType.VARCHAR);
    Expr plain =
        choose.apply(
            options.stream().map(each -> each.in(common).plain()).toList(), SqlType.VARCHAR);
    return new FileCell(
        written, TextForm.has(common, Trait.RESPELT) ? plain : written, common, source, value);
  }

  /** {@code bare} is the call with its clauses rewritten and no arguments. */
  private static FileCell call(Call bare, Call call, List<FileCell> operands) {
    if (operands.stream().noneMatch(FileCell::isStored)) {
      return FileCell.computed(
          bare.withArgs(operands.stream().map(FileCell::written).toList()), call);
    }
    if (call.is(TextFunction.IGNORE_CASE) || call.is(TextFunction.IGNORE_BLANKS)) {
      return operands.get(0).tidiedBy(call);
    }
    if (call.function() instanceof SpatialFunction
        && operands.stream().limit(2).anyMatch(FileCell::isStored)) {
      return FileCell.computed(BoundingBoxes.exactTest(call, operands), call);
    }
    if (call.is(ConditionalFunction.NULLIF)) {
      Expr differs =
          Exprs.predicate(
              Operator.EQ,
              Exprs.flag(CellComparisons.of(Operator.EQ, operands, call.at())),
              Exprs.integer(0));
      return choice(
          call,
          operands.subList(0, 1),
          (options, type) -> Exprs.when(differs, options.get(0), null));
    }
    List<Integer> places =
        IntStream.range(0, operands.size())
            .filter(
                place ->
                    call.function().parameter(place) == Parameter.VALUE
                        && call.function().textUse() == TextUse.NONE)
            .boxed()
            .toList();
    BiFunction<List<Expr>, SqlType, Expr> calling =
        (options, type) ->
            bare.withType(type)
                .withArgs(
                    IntStream.range(0, operands.size())
                        .mapToObj(
                            place ->
                                places.contains(place)
                                    ? options.get(places.indexOf(place))
                                    : argument(call, place, operands.get(place)))
                        .toList());
    return choice(call, places.stream().map(operands::get).toList(), calling);
  }

  private static Expr argument(Call call, int place, FileCell cell) {
    return switch (call.function().parameter(place)) {
      case TEXT, TEXT_PART -> cell.type().fields().isEmpty() ? cell.text() : cell.value();
      case NUMBER, INTEGER, POSITION -> cell.number();
      case MOMENT -> cell.asMoment().number();
      case VALUE -> cell.ordered();
      case CONDITION, NESTED, SHAPE -> cell.value();
      case ANY -> {
        // A record shows as they were written the cells that a value would not give back.
        boolean shown =
            call.type().kind() == Kind.STRUCT
                && !cell.has(Trait.REVERSIBLE)
                && (cell.type().isTemporal()
                    || cell.has(Trait.DRESSED)
                    || cell.has(Trait.NULL_WORDS));
        yield shown
            ? cell.written()
            : OF_IDENTITY.contains(call.function()) ? cell.key() : cell.value();
      }
    };
  }

  @Override
  protected List<SortKey> sortKeys(List<SortKey> keys) {
    List<SortKey> sorted = new ArrayList<>();
    for (SortKey key : keys) {
      FileCell cell = keyCell(key.expr());
      if (!cell.isStored()) {
        sorted.add(key.withExpr(cell.written()));
      } else if (!key.breaksTies()) {
        sorted.add(key.withExpr(cell.has(Trait.MOSTLY_TEXT) ? cell.value() : cell.ordered()));
      } else {
        if (cell.isReadable() && !cell.type().isText()) {
          sorted.add(key.withExpr(cell.value()));
        }
        sorted.add(key.withExpr(cell.written()));
      }
    }
    return sorted;
  }

  /** A key of ORDER BY or GROUP BY, which still names its item unless that is a file's cell. */
  final FileCell keyCell(Expr key) {
    FileCell cell = cell(key instanceof OutputRef ref ? ref.expr() : key);
    return key instanceof OutputRef ref && !cell.isStored()
        ? FileCell.computed(
            new OutputRef(ref.position(), ref.name(), cell.written(), ref.at()), key)
        : cell;
  }

  @Override
  protected Window window(Window window) {
    Window rest = super.window(new Window(List.of(), window.orderBy(), window.frame()));
    return new Window(
        cells(window.partitionBy()).stream().map(FileCell::key).toList(),
        rest.orderBy(),
        rest.frame());
  }
}
