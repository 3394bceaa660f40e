package dev.tenon.compiler.modes;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.plan.CrossJoins;
import dev.tenon.compiler.plan.Join;
import dev.tenon.compiler.plan.Plan;
import dev.tenon.compiler.plan.Select;
import dev.tenon.compiler.plan.SelectItem;
import dev.tenon.compiler.specbind.AsWritten;
import dev.tenon.compiler.specbind.BoundSpec;
import dev.tenon.compiler.specbind.SpecBinder;
import dev.tenon.compiler.specbind.Steps;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.roundtrip.Analysis;
import dev.tenon.roundtrip.Reason;
import dev.tenon.roundtrip.Reset;
import dev.tenon.roundtrip.Verdict;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Expression;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Naming;
import dev.tenon.spec.Output;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Source;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The round trip of a spec. Only its join block changes. */
final class SpecModes implements Modes {
  private final BoundSpec bound;
  private final JoinSpec spec;
  private final Plan plan;
  private final Function<JoinSpec, BoundSpec> binder;

  SpecModes(BoundSpec bound, Plan plan, Function<JoinSpec, BoundSpec> binder) {
    this.bound = bound;
    this.spec = bound.spec();
    this.plan = plan;
    this.binder = binder;
  }

  @Override
  public Analysis analyze() {
    Simple simple = spec.simple();
    if (simple == null) {
      return analyzer().findings().analysis();
    }
    boolean past =
        simple.byPosition()
            || simple.type() == JoinType.FULL
            || simple.type().isFilter()
            || simple.match().stream().anyMatch(SpecModes::isPastSimple)
            || simple.output().stream().anyMatch(SpecModes::isPastSimple);
    return new Analysis(past ? Verdict.RECOGNIZED : Verdict.SIMPLE, List.of(), List.of());
  }

  private static boolean isPastSimple(Match row) {
    return row.op() == Match.Op.NULL_SAFE_EQ
        || !row.ignore().isEmpty()
        || isPath(row.left())
        || isPath(row.right());
  }

  private static boolean isPastSimple(Output entry) {
    return entry.type() != null || !entry.retype().isEmpty() || isPath(entry.column());
  }

  private static boolean isPath(String name) {
    int dot = name.indexOf('.');
    return dot == 0 || name.startsWith("..", dot);
  }

  private Naming naming() {
    return spec.naming().orDefaultsOf(spec.like());
  }

  private Select joined() {
    return CrossJoins.withConditions(bound.select(), term -> true, false);
  }

  /** Outputs are judged as they are written: naming applies in either mode. */
  private Analyzer analyzer() {
    Analyzer analyzer = new Analyzer(joined(), true);
    List<SelectItem> items = new ArrayList<>();
    bound.written().forEach(items::addAll);
    Advanced advanced = spec.advanced();
    boolean onlySql =
        advanced == null || advanced.expressions().stream().noneMatch(Output.class::isInstance);
    analyzer.outputs(items, onlySql && naming().shape() != Naming.Shape.NESTED);
    if (advanced != null) {
      advanced
          .joins()
          .forEach(
              step ->
                  analyzer
                      .findings()
                      .recognize(step.match().stream().anyMatch(SpecModes::isPastSimple)));
      for (Expression entry : advanced.expressions()) {
        analyzer.findings().recognize(entry instanceof Output output && isPastSimple(output));
      }
    }
    for (Diagnostic problem : bound.problems().lackedByJoin()) {
      analyzer.findings().add(Reason.Code.NEEDS_SCHEMA, problem.message(), problem.at());
    }
    return analyzer;
  }

  @Override
  public JoinSpec toSimple() {
    if (spec.simple() != null) {
      return spec;
    }
    Analyzer analyzer = analyzer();
    analyzer.findings().requireSimple();
    Advanced advanced = Objects.requireNonNull(spec.advanced());
    Step step = advanced.joins().get(0);
    Join join = (Join) Objects.requireNonNull(joined().from());
    SimpleWriter writer = writer(advanced);
    List<Match> match = step.match().isEmpty() ? writer.match(analyzer.rows()) : step.match();
    List<Output> outputs = new ArrayList<>();
    BitSet fromStars = new BitSet();
    boolean everyColumn = advanced.expressions().isEmpty() && !join.form().mergesKeys();
    for (int i = 0; i < bound.written().size() && !everyColumn; i++) {
      List<Output> entries = outputs(advanced, i, writer);
      boolean isStar =
          advanced.expressions().isEmpty()
              || (advanced.expressions().get(i) instanceof Expression.Sql sql
                  && SpecBinder.isStar(sql.text(), entries.size()));
      fromStars.set(outputs.size(), outputs.size() + entries.size(), isStar);
      outputs.addAll(entries);
    }
    // A star's columns that are now listed one by one must still give way to other entries.
    Map<String, Long> counts =
        outputs.stream().collect(Collectors.groupingBy(SpecModes::nameKey, Collectors.counting()));
    for (int i = fromStars.nextSetBit(0); i >= 0; i = fromStars.nextSetBit(i + 1)) {
      boolean contested =
          advanced.expressions().size() > 1
              || !naming().equals(Naming.DEFAULT)
              || counts.getOrDefault(nameKey(outputs.get(i)), 0L) > 1;
      if (contested && !outputs.get(i).isStar()) {
        outputs.set(i, outputs.get(i).withOptional(true));
      }
    }
    JoinType type = Objects.requireNonNull(Steps.type(join));
    return withOwnDialects(advanced)
        .simple(new Simple(type, match, step.byPosition(), outputs))
        .naming(writer.naming(spec.naming()))
        .build();
  }

  private static String nameKey(Output entry) {
    String name =
        entry.as() != null ? entry.as() : entry.column().substring(entry.column().indexOf('.') + 1);
    return Name.of(name).key();
  }

  private SimpleWriter writer(Advanced advanced) {
    return new SimpleWriter(
        (Join) Objects.requireNonNull(joined().from()), DialectModel.of(advanced.dialect()), true);
  }

  private List<Output> outputs(Advanced advanced, int place, SimpleWriter writer) {
    if (place < advanced.expressions().size()
        && advanced.expressions().get(place) instanceof Output entry) {
      return List.of(entry);
    }
    return bound.written().get(place).stream()
        .flatMap(item -> writer.outputs(item).stream())
        .toList();
  }

  /** A Simple spec has no dialect, so each query input must name the one that it was read in. */
  private JoinSpec.Builder withOwnDialects(@Nullable Advanced advanced) {
    if (advanced == null || advanced.dialect().equalsIgnoreCase(Advanced.DEFAULT_DIALECT)) {
      return spec.toBuilder();
    }
    return spec.toBuilder().inputs(inDialect(spec.inputs(), advanced.dialect()));
  }

  private static List<Input> inDialect(List<Input> inputs, String dialect) {
    List<Input> named = new ArrayList<>();
    for (Input input : inputs) {
      Source source = input.source();
      if (source instanceof Source.Query query && query.dialect() == null) {
        source = new Source.Query(query.sql(), dialect);
      } else if (source instanceof Source.Union union) {
        source = new Source.Union(inDialect(union.inputs(), dialect), union.align());
      }
      named.add(input.withSource(source));
    }
    return named;
  }

  /**
   * Each part becomes SQL if that SQL reads back as the same part. One that SQL cannot say, such as
   * a prefix on a star, stays as it is.
   */
  @Override
  public JoinSpec toAdvanced() {
    Simple simple = spec.simple();
    if (simple == null) {
      return spec.advanced() != null ? spec : spec.toBuilder().advanced(Advanced.of()).build();
    }
    DialectModel dialect =
        Objects.requireNonNullElse(plan.home(), DialectModel.of(Advanced.DEFAULT_DIALECT));
    Plan atHome = new Plan(plan.query(), dialect, plan.text(), List.of());
    Join join = (Join) Objects.requireNonNull(bound.select().from());
    SpecSql writer = new SpecSql(atHome, dialect);
    Step bare = Step.of(spec.aliases().get(1), simple.type());
    Step kept = simple.byPosition() ? bare.positional() : bare.matching(simple.match());
    String condition =
        simple.match().isEmpty()
            ? null
            : sql(() -> writer.of(AsWritten.condition(simple.match(), join)));
    List<Expression> entries = new ArrayList<>();
    for (Output entry : simple.output()) {
      String text = sql(() -> writer.of(AsWritten.item(entry, join, dialect)));
      entries.add(text == null ? entry : Expression.sql(text));
    }
    Advanced trial =
        new Advanced(
            dialect.name(), List.of(condition == null ? kept : bare.on(condition)), null, entries);
    SpecModes back =
        new SpecModes(binder.apply(spec.toBuilder().advanced(trial).build()), atHome, binder);
    return spec.toBuilder().advanced(back.faithfulTo(trial, simple, kept)).build();
  }

  private static @Nullable String sql(Supplier<String> writing) {
    try {
      return writing.get();
    } catch (TenonException unsayable) {
      return null;
    }
  }

  /** This spec's join, with each piece of SQL that does not read back replaced by its original. */
  private Advanced faithfulTo(Advanced trial, Simple original, Step kept) {
    SimpleWriter writer = writer(trial);
    boolean sameRows = writer.match(new Analyzer(joined(), true).rows()).equals(original.match());
    List<Expression> entries = new ArrayList<>(trial.expressions());
    for (int i = 0; i < entries.size(); i++) {
      Output entry = original.output().get(i);
      boolean readable = bound.written().get(i).stream().allMatch(SpecModes::isPickOrStar);
      if (!readable || !outputs(trial, i, writer).equals(List.of(entry))) {
        entries.set(i, entry);
      }
    }
    return trial.withJoins(sameRows ? trial.joins() : List.of(kept)).withExpressions(entries);
  }

  private static boolean isPickOrStar(SelectItem item) {
    Pick pick = item instanceof SelectItem.Item single ? Pick.of(single.expr()) : null;
    return item instanceof SelectItem.Star || (pick != null && pick.convertsAsSpecs());
  }

  @Override
  public Reset reset() {
    Removals removals = new Removals(spec.inputs().size(), spec.place().at("inputs").span());
    Simple simple = spec.simple();
    Advanced advanced = spec.advanced();
    if (simple != null) {
      removals.add(
          new Step(
              "", simple.type().words(), null, List.of(), simple.match(), simple.byPosition()));
      simple.output().forEach(removals::add);
    } else if (advanced != null) {
      advanced.joins().forEach(removals::add);
      if (advanced.where() != null) {
        removals.add("the filter", advanced.where());
      }
      advanced.expressions().forEach(removals::add);
    }
    return removals.from(withOwnDialects(advanced));
  }
}
