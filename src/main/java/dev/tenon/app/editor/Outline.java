package dev.tenon.app.editor;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Columns;
import dev.tenon.catalog.Name;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Match;
import dev.tenon.spec.Naming;
import dev.tenon.spec.PortContents;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that the form needs to know about a spec, finished or not, without running it.
 *
 * @param compiles whether it has SQL to show
 * @param runs whether it has no problems
 * @param ports the result and the rejects, in the order in which they are drawn
 * @param portNames those, and the reports
 * @param sharedColumns those that both of two inputs have, which {@code compare} can cover
 * @param keeps what the join type keeps, as a phrase
 */
record Outline(
    boolean compiles,
    boolean runs,
    List<Problem> problems,
    List<InputOutline> inputs,
    List<PortOutline> ports,
    List<String> portNames,
    String resultPort,
    List<String> resultColumns,
    List<String> sharedColumns,
    String keeps,
    String defaultOp,
    String rightPrefix,
    boolean alwaysPrefixes) {

  /**
   * One input.
   *
   * @param notes what was skipped or found odd in its file
   * @param inResult false for the second input of a semi or anti join
   */
  record InputOutline(
      String alias,
      String label,
      List<ColumnChoice> columns,
      List<String> notes,
      boolean inResult) {}

  /**
   * One port.
   *
   * @param input the alias of the input whose rejects it holds; null for the result
   */
  record PortOutline(String name, @Nullable String input, String holds) {}

  static Outline of(JoinSpec spec, Planner planner) {
    List<Problem> problems = new ArrayList<>();
    List<InputOutline> inputs = new ArrayList<>();
    for (int place = 0; place < spec.inputs().size(); place++) {
      inputs.add(input(spec, place, planner, problems));
    }
    List<String> resultColumns = List.of();
    boolean compiles = false;
    if (problems.isEmpty()) {
      try {
        Optional<JoinPlan> overFiles = planner.planOverFiles(spec);
        Columns result =
            overFiles.orElseGet(() -> planner.planForWarehouse(spec)).columns(Port.OUT);
        resultColumns = result.isOpen() ? List.of() : result.names();
        compiles = true;
        overFiles.ifPresent(
            plan ->
                DryRun.problems(spec, plan, planner.engine())
                    .forEach(each -> problems.add(Problem.of(each))));
      } catch (TenonException e) {
        problems.addAll(Problem.all(e));
      }
    }
    List<PortOutline> ports = ports(spec);
    PortOutline result = result(spec);
    List<String> portNames = new ArrayList<>(ports.stream().map(PortOutline::name).toList());
    if (spec.compare() != null) {
      portNames.add(Port.CHANGES.name());
    }
    portNames.add(Port.SUMMARY.name());
    if (!spec.expect().isEmpty()) {
      portNames.add(Port.VIOLATIONS.name());
    }
    Naming naming = spec.naming().orDefaultsOf(spec.like());
    String lastAlias = inputs.isEmpty() ? "" : inputs.get(inputs.size() - 1).alias;
    return new Outline(
        compiles,
        problems.isEmpty(),
        problems,
        inputs,
        ports,
        portNames,
        result.name,
        resultColumns,
        sharedColumns(inputs),
        result.holds,
        defaultOp(spec).symbol(),
        Objects.requireNonNullElse(naming.rightPrefix(), lastAlias + "_"),
        naming.prefixWhen() == Naming.PrefixWhen.ALWAYS);
  }

  private static List<String> sharedColumns(List<InputOutline> inputs) {
    if (inputs.size() != 2) {
      return List.of();
    }
    Set<String> right =
        inputs.get(1).columns.stream()
            .map(column -> Name.of(column.name()).key())
            .collect(Collectors.toSet());
    return inputs.get(0).columns.stream()
        .filter(column -> !column.nested())
        .map(ColumnChoice::name)
        .filter(name -> right.contains(Name.of(name).key()))
        .toList();
  }

  private static Match.Op defaultOp(JoinSpec spec) {
    Simple probe = JoinSpec.builder().like(spec.like()).match("", "").build().simple();
    return Objects.requireNonNull(probe).match().get(0).op();
  }

  private static InputOutline input(
      JoinSpec spec, int place, Planner planner, List<Problem> problems) {
    String alias = spec.aliases().get(place);
    List<ColumnChoice> columns = List.of();
    List<String> notes = List.of();
    try {
      JoinPlan alone = planner.planForForm(Planner.onlyInput(spec, place));
      columns = ColumnChoice.all(spec, alias, alone.columns(Port.OUT));
      notes =
          spec.inputs().get(place).source() instanceof Source.File
              ? planner.session().notes()
              : notes;
    } catch (TenonException e) {
      Problem.all(e).forEach(problem -> problems.add(problem.inField("inputs[" + place + "]")));
    }
    Simple simple = spec.simple();
    boolean inResult = place == 0 || simple == null || !simple.type().isFilter();
    return new InputOutline(
        alias, label(spec.inputs().get(place).source()), columns, notes, inResult);
  }

  private static String label(Source source) {
    if (source instanceof Source.File file) {
      return file.path();
    }
    if (source instanceof Source.From from) {
      return from.port() + " of " + from.path();
    }
    if (source instanceof Source.Inline inline) {
      return inline.port() + " of a join written in this spec";
    }
    if (source instanceof Source.Union union) {
      return "union of "
          + String.join(", ", union.inputs().stream().map(input -> label(input.source())).toList());
    }
    if (source.tableName() != null) {
      return "table " + source.tableName();
    }
    return source instanceof Source.Query ? "a query" : "rows written in this spec";
  }

  static PortOutline result(JoinSpec spec) {
    return ports(spec).stream().filter(port -> port.input == null).findFirst().orElseThrow();
  }

  static List<PortOutline> ports(JoinSpec spec) {
    List<String> aliases = spec.aliases();
    if (aliases.size() == 2) {
      JoinType type = type(spec);
      List<String> holds =
          type == null
              ? List.of("rejected left rows", "the result", "rejected right rows")
              : type.whereRowsGo().stream().map(PortContents::holds).toList();
      return List.of(
          new PortOutline(Port.OUT0.name(), aliases.get(0), holds.get(0)),
          new PortOutline(Port.OUT1.name(), null, holds.get(1)),
          new PortOutline(Port.OUT2.name(), aliases.get(1), holds.get(2)));
    }
    List<PortOutline> ports = new ArrayList<>();
    for (String alias : aliases.size() > 2 ? aliases : List.<String>of()) {
      ports.add(
          new PortOutline(
              Port.rejects(alias).name(),
              alias,
              "rows of " + alias + " that are in no joined row"));
    }
    ports.add(ports.size() / 2, new PortOutline(Port.OUT.name(), null, "the result"));
    return ports;
  }

  /** The type of a two-input join; null if it is not one that Tenon knows. */
  private static @Nullable JoinType type(JoinSpec spec) {
    Simple simple = spec.simple();
    Advanced advanced = spec.advanced();
    if (simple != null) {
      return simple.type();
    }
    return advanced == null || advanced.joins().isEmpty()
        ? null
        : advanced.joins().get(0).knownType();
  }
}
