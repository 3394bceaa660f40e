package dev.tenon.compiler.specbind;

import dev.tenon.catalog.Column;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.catalog.Table;
import dev.tenon.compiler.bind.SqlBinder;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.PlanErrors;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.specbind.Problems.Blocks;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.Place;
import dev.tenon.spec.Resolver;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a FROM item of each input. */
public final class InputBinder {
  private static final Pattern NAME_PART =
      Pattern.compile("(\"(?:[^\"]++|\"\")++\"|[^.]+)(?:\\.(?=.)|\\z)");

  private final JoinSpec spec;
  private final SpecContext surroundings;
  private final Problems problems;

  InputBinder(JoinSpec spec, SpecContext surroundings, Problems problems) {
    this.spec = spec;
    this.surroundings = surroundings;
    this.problems = problems;
  }

  /** An input that has a problem is bound as a table with the columns that it declares. */
  BoundInput bind(Input input, Name alias, Numbering numbering, Place place) {
    boolean numbered = numbering != Numbering.NONE;
    Numbering order = input.orderBy().isEmpty() ? numbering : Numbering.NONE;
    Columns declared =
        input.columns().isEmpty()
            ? null
            : SpecTypes.declared(input.columns(), place.at("columns"), problems);
    Blocks blocks = declared == null ? Blocks.PORTS : Blocks.SQL;
    BoundInput raw =
        problems.attempt(place, blocks, () -> source(input, alias, declared, order, place));
    if (raw == null) {
      Range range = new Range(alias, declared == null ? Columns.UNKNOWN : declared);
      BoundInput standIn =
          new BoundInput(new From.Source(range, new Relation.TableRef(List.of(alias))));
      return selected(numbered ? RowOrder.unordered(standIn) : standIn, input, place);
    }
    if (!numbered) {
      return selected(raw, input, place);
    }
    // An input with no order is numbered last, so that a lookup can do without the numbers.
    boolean hasOrder = order != Numbering.ANY_ORDER || raw.rowNumber() != null;
    if (input.select().isEmpty() || (hasOrder && RowOrder.fits(raw, input))) {
      return selected(RowOrder.numbered(raw, input, numbering, place, problems), input, place);
    }
    return RowOrder.numbered(selected(raw, input, place), input, numbering, place, problems);
  }

  private BoundInput selected(BoundInput raw, Input input, Place place) {
    if (input.select().isEmpty()) {
      return raw;
    }
    OutputList list = new OutputList(raw.source(), KeyMerge.NONE, problems, Blocks.PORTS);
    list.addAll(input.select(), place.at("select"));
    return raw.selecting(list.items(OutputNames.PLAIN, place.at("select")));
  }

  private BoundInput source(
      Input input, Name alias, @Nullable Columns declared, Numbering order, Place place) {
    boolean ownOrder = order != Numbering.NONE;
    Source source = input.source();
    if (source instanceof Source.Rows rows) {
      return RowsBinder.bind(rows, declared, alias, ownOrder, place);
    }
    if (source instanceof Source.Query query) {
      Query bound = query(query, place);
      return input(
          alias,
          described(bound.columns(), declared, place),
          alias.text(),
          List.of(),
          new Relation.Derived(bound),
          place);
    }
    if (source instanceof Source.Union union) {
      Unions.Aligned aligned = union(union, order, place.at("union"));
      Columns columns = described(aligned.columns(), declared, place);
      return input(
          alias,
          columns,
          alias.text(),
          aligned.order(),
          new Relation.Derived(aligned.query()),
          place);
    }
    if (source instanceof Source.From from) {
      return piped(
          upstream(from, place.at("from")),
          from.port(),
          alias,
          declared,
          order == Numbering.OWN_ORDER,
          place);
    }
    if (source instanceof Source.Inline inline) {
      return piped(
          inline.spec(), inline.port(), alias, declared, order == Numbering.OWN_ORDER, place);
    }
    return stored(input, alias, declared, ownOrder, place);
  }

  /** An input over a query, numbered if that has hidden columns which give its {@code order}. */
  private static BoundInput input(
      Name alias, Columns columns, String table, List<Name> order, Relation relation, Place place) {
    Range range = new Range(alias, columns, table, order, place.span());
    BoundInput input = new BoundInput(new From.Source(range, relation));
    return order.isEmpty() ? input : RowOrder.byHidden(input);
  }

  /** What a query gives, with whatever {@code columns} adds to it. */
  private static Columns described(Columns given, @Nullable Columns declared, Place place) {
    if (declared == null) {
      return given;
    }
    if (given.isOpen()) {
      return declared;
    }
    for (Column column : declared.known()) {
      if (given.find(column.name()) == null) {
        String name = column.name().text();
        throw place
            .at("columns")
            .at(column.name().written())
            .error(
                ErrorCode.UNKNOWN_COLUMN,
                "this input gives no column " + name + Suggestions.forName(name, given.names()));
      }
    }
    List<Column> typed = new ArrayList<>();
    for (Column column : given.known()) {
      Column told = column.type().isUnknown() ? declared.find(column.name()) : null;
      typed.add(told == null ? column : new Column(column.name(), told.type(), column.form()));
    }
    return Columns.of(typed);
  }

  private Query query(Source.Query query, Place place) {
    Advanced advanced = spec.advanced();
    String own = advanced == null ? Advanced.DEFAULT_DIALECT : advanced.dialect();
    DialectModel dialect =
        SpecBinder.dialect(Objects.requireNonNullElse(query.dialect(), own), place.at("dialect"));
    surroundings.wrote(dialect);
    Place text = place.at("query");
    try {
      Plan plan =
          SqlBinder.bind(
              new Fragment(query.sql(), text.span()),
              dialect,
              surroundings.catalog(),
              surroundings.suppliedTables());
      for (Verbatim before : plan.preamble()) {
        throw PlanErrors.unplaced(before, "a query input");
      }
      return plan.query();
    } catch (TenonException e) {
      throw text.locate(e);
    }
  }

  private Unions.Aligned union(Source.Union union, Numbering order, Place place) {
    if (union.inputs().isEmpty()) {
      throw place.invalid("this union has no inputs; list them");
    }
    if (union.inputs().size() > Limits.INPUTS) {
      throw SpecBinder.tooManyInputs(place);
    }
    List<BoundInput> parts = new ArrayList<>();
    for (Input part : union.inputs()) {
      Name alias = Name.of(Objects.requireNonNullElse(part.alias(), "part" + parts.size()));
      parts.add(bind(part, alias, order, place.at(parts.size())));
    }
    return Unions.align(parts, union.align(), place);
  }

  private JoinSpec upstream(Source.From from, Place place) {
    try {
      return surroundings.resolver().spec(from.path(), spec);
    } catch (TenonException e) {
      throw place.locate(e);
    }
  }

  private BoundInput piped(
      JoinSpec upstream,
      String port,
      Name alias,
      @Nullable Columns declared,
      boolean ownOrder,
      Place place) {
    SpecContext.Piped piped = surroundings.port(upstream, port, ownOrder);
    if (!piped.blockers().isEmpty()) {
      problems.add(new TenonException(piped.blockers()), Blocks.SQL);
    }
    Columns columns = described(piped.columns(), declared, place);
    List<Name> order = piped.order() == null ? List.of() : List.of(piped.order());
    return input(
        alias,
        columns,
        port + " of " + upstream.title(),
        order,
        new Relation.CteRef(piped.cte()),
        place);
  }

  private BoundInput stored(
      Input input, Name alias, @Nullable Columns declared, boolean ownOrder, Place place) {
    Source source = input.source();
    List<Name> path = path(source);
    if (source instanceof Source.File file) {
      path = List.of(Name.plain(spec.tableOf(file)));
    }
    String table = Objects.requireNonNull(source.tableName());
    Resolver.Description described = surroundings.resolver().describe(input, spec, ownOrder);
    TenonException clash =
        surroundings
            .tableOwners()
            .claim(described == null ? path : described.table().path(), source, spec, alias.text());
    if (clash != null) {
      problems.add(place.locate(clash), Blocks.SQL);
    }
    if (described != null) {
      Name number = described.rowNumber();
      List<Name> hidden = number == null ? List.of() : List.of(number);
      Range range = new Range(alias, described.table().columns(), table, hidden, place.span());
      Relation relation = new Relation.TableRef(described.table().path());
      return new BoundInput(new From.Source(range, relation), ownOrder ? number : null, null);
    }
    Table known = declared == null ? surroundings.catalog().find(path, place.span()) : null;
    Columns columns =
        declared != null ? declared : known != null ? known.columns() : Columns.UNKNOWN;
    Range range = new Range(alias, columns, table, List.of(), place.span());
    return new BoundInput(new From.Source(range, relation(source, path, known)));
  }

  /** The name of the table that a file, table, ref or source input reads. */
  public static List<Name> path(Source source) {
    if (source instanceof Source.DbtSource dbt) {
      return List.of(dbtName(dbt.source()), dbtName(dbt.table()));
    }
    String name = Objects.requireNonNull(source.tableName());
    if (name.isBlank() || (source instanceof Source.File file && file.path().isBlank())) {
      throw new TenonException(ErrorCode.INVALID_SPEC, "this input has an empty name; give one");
    }
    if (!(source instanceof Source.Table)) {
      return List.of(source instanceof Source.Ref ? dbtName(name) : Name.plain(name));
    }
    if (name.indexOf('.') < 0) {
      return List.of(Name.of(name));
    }
    List<Name> path = new ArrayList<>();
    Matcher part = NAME_PART.matcher(name);
    for (int at = 0; at < name.length(); at = part.end()) {
      if (!part.region(at, name.length()).lookingAt()) {
        throw new TenonException(
            ErrorCode.INVALID_SPEC,
            "the table name "
                + name
                + " has an empty part; put a part with a dot in double quotes");
      }
      path.add(Name.of(part.group(1)));
    }
    return path;
  }

  /** The name goes into a Jinja string, where nothing can be escaped for every reader. */
  private static Name dbtName(String name) {
    if (!name.matches("[\\p{L}\\p{N}_ .$-]+")) {
      throw new TenonException(
          ErrorCode.INVALID_SPEC,
          "\"" + name + "\" is not a dbt name; use letters, digits, underscores and hyphens");
    }
    return Name.plain(name);
  }

  private static Relation relation(Source source, List<Name> path, @Nullable Table known) {
    if (source instanceof Source.Ref ref) {
      return new Relation.DbtRef(false, path, "{{ ref('" + ref.model() + "') }}");
    }
    if (source instanceof Source.DbtSource dbt) {
      String call = "{{ source('" + dbt.source() + "', '" + dbt.table() + "') }}";
      return new Relation.DbtRef(true, path, call);
    }
    return new Relation.TableRef(known == null ? path : speltAsIn(known.path(), path));
  }

  /** A plain name finds a table whose name is exact, and must then be written exactly. */
  private static List<Name> speltAsIn(List<Name> stored, List<Name> written) {
    List<Name> path = new ArrayList<>(written);
    for (int back = 1; back <= Math.min(stored.size(), path.size()); back++) {
      Name part = stored.get(stored.size() - back);
      if (!path.get(path.size() - back).exact()) {
        path.set(path.size() - back, part);
      }
    }
    return path;
  }
}
