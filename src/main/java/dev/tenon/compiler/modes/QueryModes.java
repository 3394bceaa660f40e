package dev.tenon.compiler.modes;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.lower.values.SourceCollation;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.FreshNames;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.plan.Relation;
import dev.tenon.compiler.plan.Rewriter;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.plan.SelectItem.Item;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.compiler.plan.Walks;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.specbind.Steps;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reason;
import dev.tenon.roundtrip.Reset;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expression;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Makes specs of a join in SQL text or in a Calcite plan. */
final class QueryModes implements Modes {
  private static final String AROUND = "query around the join";

  private final JoinSite site;
  private final Plan plan;
  private final boolean alone;

  QueryModes(JoinSite site, Plan plan, boolean alone) {
    this.site = site;
    this.plan = plan;
    this.alone = alone;
  }

  @Override
  public Analysis analyze() {
    return analyzer(site.select()).findings().analysis();
  }

  private Analyzer analyzer(Select select) {
    Analyzer analyzer = new Analyzer(select, false);
    analyzer.outputs(select.items(), true);
    if (!isResult()) {
      analyzer
          .findings()
          .add(
              Reason.Code.EXTRA_CLAUSE,
              "Simple mode has no "
                  + AROUND
                  + ", which picking the join "
                  + site.name()
                  + " leaves out",
              site.written().at());
    }
    return analyzer;
  }

  /** Whether the join's own select gives the plan's result. */
  @SuppressWarnings("ReferenceEquality") // The select itself, and not one that reads the same.
  private boolean isResult() {
    if (alone || plan.query() == site.written()) {
      return true;
    }
    Query query = QueryInputs.unwrapped(read(plan.query()));
    while (query instanceof Query.With with) {
      query = with.body();
    }
    return read(query) == site.written();
  }

  /** A query that is kept as text, as far as it could be read. */
  private static Query read(Query query) {
    return query instanceof Verbatim text && text.reading() != null ? text.reading() : query;
  }

  private JoinSpec.Builder builder() {
    return JoinSpec.builder().inputs(QueryInputs.of(site, plan));
  }

  @Override
  public JoinSpec toSimple() {
    analyzer(site.select()).findings().requireSimple();
    Select select = SpecText.of(withoutInputs(site.select()), plan);
    Join join = (Join) Objects.requireNonNull(select.from());
    if (join.on() != null && SourceCollation.dropsBlanks(join.on())) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          plan.home()
              + " ignores trailing blanks in these keys, and Simple mode cannot say that; convert to Advanced",
          join.at());
    }
    SimpleWriter writer = new SimpleWriter(join, plan.home(), false);
    List<Output> outputs = new ArrayList<>();
    uniquelyNamed(select.items()).forEach(item -> outputs.addAll(writer.outputs(item)));
    Simple simple =
        new Simple(
            Objects.requireNonNull(Steps.type(join)),
            writer.match(new Analyzer(select, false).rows()),
            false,
            outputs.equals(List.of(Output.of("*"))) ? List.of() : outputs);
    return builder().simple(simple).naming(writer.naming(Naming.DEFAULT)).build();
  }

  /** The select with a bare name for each input, since inputs are converted apart. */
  private static Select withoutInputs(Select select) {
    Rewriter names =
        new Rewriter() {
          @Override
          protected From source(From.Source source) {
            return new From.Source(
                source.range(), new Relation.TableRef(List.of(source.range().alias())));
          }

          @Override
          public Expr expr(Expr expr) {
            return expr;
          }
        };
    return names.clauses(select);
  }

  /** SQL may give two outputs one name, and a spec may not. */
  private static List<SelectItem> uniquelyNamed(List<SelectItem> items) {
    FreshNames wanted = new FreshNames();
    items.forEach(item -> name(item).ifPresent(wanted::reserve));
    FreshNames given = new FreshNames();
    List<SelectItem> unique = new ArrayList<>();
    for (SelectItem item : items) {
      Name name = name(item).orElse(null);
      if (name == null || given.reserve(name)) {
        unique.add(item);
        continue;
      }
      Expr value = ((Item) item).expr();
      Pick pick = Pick.of(value);
      Range owner = pick == null ? null : pick.range();
      unique.add(
          new Item(
              value,
              wanted.take(owner == null ? name : new Name(owner + "_" + name, name.exact()))));
    }
    return unique;
  }

  private static Optional<Name> name(SelectItem item) {
    if (!(item instanceof Item single)) {
      return Optional.empty();
    }
    Expr value = single.expr() instanceof Expr.Cast cast ? cast.arg() : single.expr();
    return Optional.ofNullable(single.name())
        .or(() -> Optional.ofNullable(Pick.of(value)).map(pick -> pick.found().path().name()));
  }

  @Override
  public JoinSpec toAdvanced() {
    Map<String, Span> clauses = Analyzer.extraClauses(site.written());
    clauses.remove("WHERE");
    if (!isResult()) {
      clauses.put(
          AROUND + " (picking the join " + site.name() + " leaves it out)", site.written().at());
    }
    clauses.forEach(
        (clause, at) -> {
          throw noPlace(clause, at);
        });
    JoinSpec.Builder builder = builder();
    Select select = SpecText.of(withoutInputs(site.written()), plan);
    refuseOuterReads(select);
    DialectModel dialect = QueryInputs.dialect(plan);
    SpecSql sql = new SpecSql(plan, dialect);
    Deque<Step> steps = new ArrayDeque<>();
    for (From from = select.from(); from instanceof Join join; from = join.left()) {
      steps.push(step(join, sql));
    }
    List<Expression> entries =
        uniquelyNamed(select.items()).stream().map(item -> Expression.sql(sql.of(item))).toList();
    Expr where = select.where();
    return builder
        .advanced(
            new Advanced(
                dialect.name(),
                List.copyOf(steps),
                where == null ? null : sql.of(where),
                entries.equals(List.of(Expression.sql("*"))) ? List.of() : entries))
        .build();
  }

  private static TenonException noPlace(String what, Span at) {
    return new TenonException(
        ErrorCode.UNSUPPORTED,
        "a spec has no " + what + "; remove it, or keep this join as SQL",
        at);
  }

  /** In a spec, the name of a CTE would be read as a table's. */
  private void refuseOuterReads(Select select) {
    if (site.plan(select).query() instanceof Query.With with) {
      throw noPlace("subquery that reads a CTE", with.ctes().get(0).at());
    }
  }

  private Step step(Join join, SpecSql sql) {
    if (!(join.right() instanceof From.Source right)) {
      throw noPlace("join within a join, as brackets or a comma before a JOIN make", join.at());
    }
    JoinType type = Steps.type(join);
    Step step =
        Step.of(
            SimpleWriter.withoutNeedlessQuotes(right.range().alias()).written(),
            type == null ? join.form().words().toLowerCase(Locale.ROOT) : type.words());
    Expr on = join.on();
    if (join.form().mergesKeys()) {
      if (on != null
          && plan.text() == Plan.TextRule.HOME_OR_IGNORE_CASE
          && Walks.any(on, Expr.Call.class::isInstance)) {
        throw noPlace("USING that ignores case", join.at());
      }
      if (on != null && SourceCollation.dropsBlanks(on)) {
        throw noPlace("USING that ignores trailing blanks", join.at());
      }
      return join.form().natural()
          ? step
          : step.using(
              join.form().using().stream()
                  .map(key -> SimpleWriter.withoutNeedlessQuotes(key).written())
                  .toList());
    }
    return on == null ? step : step.on(sql.of(on));
  }

  @Override
  public Reset reset() {
    Select select = site.written();
    List<From.Source> sources = site.from().sources();
    Removals removals = new Removals(sources.size(), select.at());
    Join join = (Join) Objects.requireNonNull(select.from());
    JoinType type = Steps.type(join);
    if (type != JoinType.INNER) {
      removals.add("the join type", type == null ? join.form().words() : type.words());
    }
    if (!join.form().using().isEmpty()) {
      removals.add(
          "the keys", String.join(", ", join.form().using().stream().map(Name::text).toList()));
    } else if (join.on() != null) {
      removals.add("the condition", join.on().at().oneLine());
    }
    Analyzer.extraClauses(select)
        .forEach(
            (clause, at) ->
                removals.add(
                    "the " + clause, clause.matches("WHERE|HAVING|QUALIFY") ? at.oneLine() : ""));
    if (!isResult()) {
      removals.add("the " + AROUND, "");
    }
    for (SelectItem item : select.items()) {
      removals.add(
          "the output",
          (item instanceof Item single ? single.expr().at() : ((SelectItem.Star) item).at())
              .oneLine());
    }
    return removals.from(builder());
  }
}
