package dev.tenon.compiler.files;

import com.google.common.collect.Iterables;
import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.SqlType;
import dev.tenon.catalog.TextForm;
import dev.tenon.catalog.TextForm.Trait;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.function.aggregate.AggregateFunction;
import dev.tenon.compiler.lower.TargetContext;
import dev.tenon.compiler.lower.TargetOptions;
import dev.tenon.compiler.lower.queries.StarsToColumns;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Expr.ColumnRef;
import dev.tenon.compiler.plan.Expr.OutputRef;
import dev.tenon.compiler.plan.Expr.Subquery;
import dev.tenon.compiler.plan.Exprs;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.From.Source;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Query.SetOperation;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Sameness;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.SelectItem.Star;
import dev.tenon.compiler.plan.Stars;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one pass that knows of data files. Their columns are text in what it gives, so lowering has
 * nothing to know. A subquery passes on each cell as written and, beside it, its plain spelling.
 *
 * <pre>
 * SELECT price FROM (SELECT price FROM sales) s ORDER BY price
 * SELECT price FROM (SELECT price, tenon_plain4 AS tenon_plain0 FROM sales) s
 * ORDER BY CAST(tenon_plain0 AS DECIMAL(6,2))
 * </pre>
 */
public final class FileColumns extends CellExpressions {
  private static final int LONGEST_NAME = 30;

  /**
   * Picks a query's items from its cells. The first ones keep their names unless it gives others.
   */
  private interface Projection extends Function<List<FileCell>, List<Item>> {}

  private static final Projection AS_WRITTEN = each(FileCell::written);

  /** A rewritten query whose select list is still to be chosen. */
  private record Cells(List<Column> columns, Function<Projection, Query> select) {
    boolean hasStored() {
      return columns.stream().anyMatch(column -> column.form() != null);
    }
  }

  /** What stands for a range that has files' cells. {@code given} lists them, in its order. */
  private record Carrier(Range range, List<Column> given) {}

  private final TargetContext target;
  private Map<Range, Carrier> carriers = new HashMap<>();
  private Map<String, List<Column>> ctes = new HashMap<>();

  private FileColumns(TargetContext target) {
    this.target = target;
  }

  /** The plan as it is, if it reads no data file. */
  public static Plan resolve(Plan plan, DialectModel dialect, TargetOptions options) {
    if (Walks.sources(plan.query()).stream()
        .noneMatch(source -> source.range().columns().hasTextForm())) {
      return plan;
    }
    TargetContext target = new TargetContext(plan, dialect, options);
    Query explicit = new ImpliedComparisons(target).query(plan.query());
    return plan.withQuery(new BoundingBoxes(target).query(new FileColumns(target).query(explicit)));
  }

  private static Projection each(Function<FileCell, Expr> pick) {
    return cells -> cells.stream().map(cell -> new Item(pick.apply(cell), null)).toList();
  }

  @Override
  public Query query(Query query) {
    return cells(query, false).select.apply(AS_WRITTEN);
  }

  /**
   * With {@code inner}, an item such as {@code coalesce(a, b)} stays a cell for whatever reads it.
   */
  private Cells cells(Query query, boolean inner) {
    if (query instanceof Select select) {
      return cells(select, inner && !select.distinct());
    }
    if (query instanceof SetOperation set) {
      return cells(set);
    }
    if (!(query instanceof Query.With with)) {
      Query done = super.query(query);
      return new Cells(List.of(), projection -> done);
    }
    Map<String, List<Column>> outer = ctes;
    ctes = new HashMap<>(outer);
    List<Query.Cte> named = with.ctes().stream().map(cte -> cte(cte, with.recursive())).toList();
    Cells body = cells(with.body(), inner);
    ctes = outer;
    return new Cells(
        body.columns,
        projection -> new Query.With(named, with.recursive(), body.select.apply(projection)));
  }

  private Query.Cte cte(Query.Cte cte, boolean recursive) {
    // A query that reads itself needs its columns before it has been rewritten.
    List<Column> planned =
        recursive ? named(cte.query().columns().known(), cte.columnNames()) : null;
    if (planned != null) {
      ctes.put(cte.name().key(), planned);
    }
    Cells cells = cells(cte.query(), !recursive);
    List<Column> columns = planned != null ? planned : named(cells.columns, cte.columnNames());
    ctes.put(cte.name().key(), columns);
    return cells.hasStored()
        ? new Query.Cte(cte.name(), List.of(), cells.select.apply(carrying(columns)), cte.at())
        : cte.withQuery(cells.select.apply(AS_WRITTEN));
  }

  private Cells cells(SetOperation set) {
    List<Cells> parts = set.operands().stream().map(operand -> cells(operand, false)).toList();
    boolean stored = parts.stream().anyMatch(Cells::hasStored);
    List<Cells> listed =
        stored ? map(parts, part -> part.hasStored() ? part : listed(part)) : parts;
    List<Column> merged = stored ? set.columns().known() : List.of();
    return new Cells(
        merged,
        projection ->
            new SetOperation(
                set.kind(),
                set.all(),
                listed.stream()
                    .map(
                        part ->
                            part.select.apply(
                                stored ? cells -> projection.apply(in(cells, merged)) : AS_WRITTEN))
                    .toList(),
                set.at()));
  }

  /** A query with no file's cell, as a subquery whose every column can be converted. */
  private Cells listed(Cells part) {
    Source rows = ImpliedComparisons.subquery(part.select.apply(AS_WRITTEN), target);
    List<Item> items = Stars.expand(Star.of(null), rows, "a union with a data file");
    List<FileCell> cells =
        items.stream().map(item -> FileCell.computed(item.expr(), item.expr())).toList();
    return new Cells(
        List.of(),
        projection -> projected(Select.of(List.copyOf(items), rows), projection.apply(cells)));
  }

  private static List<FileCell> in(List<FileCell> cells, List<Column> columns) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            place ->
                place < columns.size() ? cells.get(place).in(columns.get(place)) : cells.get(place))
        .toList();
  }

  private Cells cells(Select select, boolean inner) {
    Map<Range, Carrier> outerCarriers = carriers;
    Map<Expr, FileCell> outerGroups = grouped;
    carriers = new HashMap<>(carriers);
    From from = select.from() == null ? null : from(select.from());
    Expr where = select.where() == null ? null : condition(select.where());
    Select.Grouping grouping = select.grouping() == null ? null : grouping(select.grouping());
    List<SelectItem> items = new ArrayList<>();
    List<FileCell> cells = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (SelectItem item : withoutStars(select).items()) {
      if (item instanceof Item one) {
        FileCell cell = cell(one.expr());
        cell = inner && cell.isStored() ? cell : cell.in(one.column());
        cells.add(cell);
        columns.add(cell.column().named(one.column().name()));
        items.add(new Item(cell.written(), nameOf(one, cell.written())));
      } else {
        Star star = (Star) super.item(item);
        items.add(
            new Star(
                star.range() == null ? null : now(star.range()),
                star.except(),
                star.replace(),
                star.at()));
      }
    }
    Select done =
        clauses(select.withItems(List.of()).withFrom(null).withWhere(null).withGrouping(null))
            .withItems(items)
            .withFrom(from)
            .withWhere(where)
            .withGrouping(grouping);
    carriers = outerCarriers;
    grouped = outerGroups;
    return new Cells(columns, projection -> projected(done, projection.apply(cells)));
  }

  /** A star would take in plain spellings too. */
  private Select withoutStars(Select select) {
    List<Source> sources = select.from() == null ? List.of() : select.from().sources();
    boolean hasCells =
        select.columns().hasTextForm()
            || sources.stream().anyMatch(source -> carriers.containsKey(source.range()));
    Select listed = select;
    for (Source source : sources) {
      if (hasCells && !source.range().columns().isOpen()) {
        listed = StarsToColumns.expanding(listed, source, "a data file");
      }
    }
    return listed;
  }

  /** The engine would name an unnamed calculation after its casts. */
  private static @Nullable Name nameOf(Item item, Expr value) {
    String text = item.expr().at().text();
    if (item.outputName() != null || text.isEmpty() || item.expr() instanceof Verbatim) {
      return value instanceof ColumnRef ref && ref.column().name().equals(item.outputName())
          ? item.name()
          : item.outputName();
    }
    return Name.quoted(StringUtils.abbreviate(StringUtils.normalizeSpace(text), LONGEST_NAME));
  }

  private static Select projected(Select select, List<Item> picked) {
    Iterator<Item> next = picked.iterator();
    List<SelectItem> items = new ArrayList<>();
    for (SelectItem item : select.items()) {
      Item pick = item instanceof Item ? next.next() : null;
      items.add(
          pick == null || (pick.name() == null && pick.expr().equals(((Item) item).expr()))
              ? item
              : new Item(
                  pick.expr(), pick.name() == null ? ((Item) item).outputName() : pick.name()));
    }
    next.forEachRemaining(items::add);
    // An item that has become text must not be what orders the rows.
    return select
        .withItems(items)
        .withOrderBy(
            map(
                select.orderBy(),
                key ->
                    key.expr() instanceof OutputRef ref
                            && picked.stream().noneMatch(item -> item.expr().equals(ref.expr()))
                        ? key.withExpr(ref.expr())
                        : key));
  }

  /**
   * Groups by value. Of several spellings of one value, the group shows the first in code order.
   */
  private Select.Grouping grouping(Select.Grouping grouping) {
    Map<Expr, FileCell> inReach = new HashMap<>(grouped);
    List<Expr> keys = new ArrayList<>();
    for (Expr key : grouping.keys()) {
      FileCell cell = keyCell(key);
      keys.add(cell.key());
      if (!cell.key().equals(cell.written())
          || !cell.plain().equals(cell.written())
          || cell.chosen() != null) {
        UnaryOperator<Expr> least =
            text ->
                grouping.sets() == null
                    ? AggregateFunction.MIN.call(text)
                    : Exprs.when(
                        Exprs.isNotNull(cell.key()), AggregateFunction.MIN.call(text), null);
        inReach.put(
            Sameness.key(key),
            new FileCell(
                least.apply(cell.written()), least.apply(cell.plain()), cell.column(), key));
      }
    }
    grouped = inReach;
    return new Select.Grouping(keys, grouping.sets());
  }

  /** The columns under the names that a FROM item gives them, made unique. */
  private static List<Column> named(List<Column> columns, List<Name> given) {
    FreshNames names = new FreshNames();
    return IntStream.range(0, columns.size())
        .mapToObj(
            place ->
                columns
                    .get(place)
                    .named(
                        names.take(
                            place < given.size() ? given.get(place) : columns.get(place).name())))
        .toList();
  }

  /** Each cell as written, and then the plain spellings that differ. */
  private static Projection carrying(List<Column> columns) {
    return own -> {
      List<FileCell> cells = in(own, columns);
      List<Item> items = new ArrayList<>();
      List<Item> plain = new ArrayList<>();
      for (FileCell cell : cells) {
        if (cell.has(Trait.RESPELT)) {
          plain.add(new Item(cell.plain(), TextForm.plainName(items.size())));
        }
        items.add(new Item(cell.written(), columns.get(items.size()).name()));
      }
      items.addAll(plain);
      return items;
    };
  }

  @Override
  protected From source(Source source) {
    Range old = source.range();
    Relation relation = source.relation();
    List<Column> given = old.columns().known();
    if (relation instanceof Relation.Derived derived) {
      Cells cells = cells(derived.query(), true);
      given = named(cells.columns, derived.columnNames());
      relation =
          cells.hasStored()
              ? new Relation.Derived(
                  cells.select.apply(carrying(given)), derived.lateral(), List.of())
              : new Relation.Derived(
                  cells.select.apply(AS_WRITTEN), derived.lateral(), derived.columnNames());
    } else if (relation instanceof Relation.CteRef ref) {
      given = ctes.getOrDefault(ref.name().key(), given);
    } else {
      relation = ((Source) super.source(source)).relation();
    }
    if (!Columns.of(given).hasTextForm()) {
      carriers.remove(old);
      return new Source(old, relation);
    }
    List<Column> stored = new ArrayList<>(map(given, FileColumns::asText));
    stored.addAll(TextForm.plainColumns(given));
    Columns columns = new Columns(stored, old.columns().isOpen());
    List<Name> hidden =
        new ArrayList<>(old.hidden().stream().filter(name -> columns.find(name) == null).toList());
    if (columns.isOpen()) {
      TextForm.plainColumns(given).forEach(plain -> hidden.add(plain.name()));
    }
    Range range = new Range(old.alias(), columns, old.table(), hidden, old.at());
    carriers.put(old, new Carrier(range, given));
    return new Source(range, relation);
  }

  private static Column asText(Column column) {
    return column.form() == null ? column : new Column(column.name(), SqlType.VARCHAR);
  }

  private Range now(Range range) {
    Carrier carrier = carriers.get(range);
    return carrier == null ? range : carrier.range;
  }

  @Override
  protected From join(Join join) {
    Join done = (Join) super.join(join);
    // USING would compare the text, where the condition compares the values.
    return done.on() != null && done.form().mergesKeys()
        ? done.withForm(new Join.Form(false, List.of(), false, done.form().words()))
        : done;
  }

  @Override
  FileCell input(Expr expr) {
    if (expr instanceof Expr.LooseColumn loose) {
      return FileCell.computed(
          new Expr.LooseColumn(
              loose.name(), map(loose.owners(), this::now), loose.mayBeAlias(), loose.at()),
          expr);
    }
    if (expr instanceof Subquery subquery) {
      return subquery(subquery);
    }
    if (!(expr instanceof ColumnRef ref)) {
      // It may stand for every column, as COLUMNS(*) does, and would then show plain spellings too.
      if (carriers.values().stream()
          .anyMatch(carrier -> !TextForm.plainColumns(carrier.given).isEmpty())) {
        throw new TenonException(
            ErrorCode.UNREADABLE_TEXT,
            "Tenon cannot tell which of a data file's columns this reads; name the columns, or give it an alias",
            expr.at());
      }
      return FileCell.computed(expr, expr);
    }

    Carrier carrier = carriers.get(ref.range());
    int place = carrier == null ? -1 : placeOf(ref, carrier.given);
    Column column = carrier == null || place < 0 ? ref.column() : carrier.given.get(place);
    Expr written = new ColumnRef(now(ref.range()), asText(column), ref.at());
    Column plain = new Column(TextForm.plainName(place), SqlType.VARCHAR);
    return new FileCell(
        written,
        TextForm.has(column, Trait.RESPELT)
            ? new ColumnRef(now(ref.range()), plain, ref.at())
            : written,
        column,
        expr);
  }

  @SuppressWarnings("ReferenceEquality") // A subquery may have two columns that are alike.
  private static int placeOf(ColumnRef ref, List<Column> given) {
    Range range = ref.range();
    int own =
        range.columns().isOpen()
            ? -1
            : Iterables.indexOf(range.columns().known(), column -> column == ref.column());
    List<Column> visible =
        range.hidden().isEmpty()
            ? given
            : given.stream().filter(column -> !range.hidden().contains(column.name())).toList();
    Column found =
        own >= 0 && own < visible.size()
            ? visible.get(own)
            : Columns.of(given).find(ref.column().name());
    return Iterables.indexOf(given, column -> column == found);
  }

  private FileCell subquery(Subquery subquery) {
    Expr operand = subquery.operand();
    if (operand != null
        && !subquery.query().columns().known().isEmpty()
        && (subquery.query().columns().hasTextForm()
            || Walks.any(
                operand,
                part -> part instanceof ColumnRef ref && carriers.containsKey(ref.range())))) {
      Source members = ImpliedComparisons.subquery(subquery.query(), target);
      From from = source(members);
      List<Expr> sides = CellComparisons.equatable(cell(operand), cell(members.range().ref(0)));
      Select values = Select.of(List.of(new Item(sides.get(1), Name.plain("member"))), from);
      return FileCell.computed(
          new Subquery(subquery.kind(), sides.get(0), values, subquery.type(), subquery.at()),
          subquery);
    }
    Cells cells = cells(subquery.query(), subquery.kind() == Expr.SubqueryKind.SCALAR);
    BiFunction<Function<FileCell, Expr>, SqlType, Expr> of =
        (pick, type) ->
            new Subquery(
                subquery.kind(),
                operand == null ? null : expr(operand),
                cells.select.apply(each(pick)),
                type,
                subquery.at());
    if (subquery.kind() != Expr.SubqueryKind.SCALAR
        || cells.columns.size() != 1
        || !cells.hasStored()) {
      return FileCell.computed(
          of.apply(
              subquery.kind() == Expr.SubqueryKind.EXISTS ? FileCell::written : FileCell::value,
              subquery.type()),
          subquery);
    }
    Column column = cells.columns.get(0);
    return new FileCell(
        of.apply(FileCell::text, SqlType.VARCHAR),
        of.apply(FileCell::plain, SqlType.VARCHAR),
        new Column(
            column.name(), column.type(), TextForm.formOf(column).with(Trait.NULL_WORDS, false)),
        subquery,
        () -> of.apply(FileCell::value, column.type()));
  }
}
