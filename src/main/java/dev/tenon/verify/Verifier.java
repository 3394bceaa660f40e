package dev.tenon.verify;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.catalog.Column;
import dev.tenon.compiler.CompiledJoin;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.engine.Rows;
import dev.tenon.runtime.duckdb.DuckDbEngine;
import dev.tenon.runtime.run.StoredPairs;
import dev.tenon.verify.Reference.Answer;
import dev.tenon.verify.Verification.Check;
import dev.tenon.verify.Verification.Counterexample;
import dev.tenon.verify.Verification.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a join's ports on engines and compares their rows with a reference's. It works in temporary
 * tables, and drops them. Closing it leaves the targets open.
 */
public final class Verifier implements AutoCloseable {
  /** Enough for every awkward value to be tried. */
  public static final int DEFAULT_ROUNDS = 8;

  private final List<Target> targets;
  private final Reference reference;

  public Verifier(List<Target> targets) {
    this.targets = List.copyOf(targets);
    this.reference = new Reference(this.targets);
  }

  /** Checks the result and every reject port, on generated rows. */
  public Verification verify(JoinPlan join) {
    return verify(join, join.rowPorts(), Sample.NONE, DEFAULT_ROUNDS, 1);
  }

  /**
   * Checks those ports.
   *
   * @param given the user's rows; those of any other table are generated
   * @param rounds how many samples to generate, besides those with an empty input
   */
  public Verification verify(JoinPlan join, List<Port> ports, Sample given, int rounds, long seed) {
    List<String> generated = generatedTables(join, given);
    List<Sample> samples =
        generated.isEmpty() ? List.of(given) : new EdgeCaseData(join, given, seed).samples(rounds);
    List<Tally> tallies = new ArrayList<>();
    for (Port port : ports) {
      targets.forEach(target -> tallies.add(new Tally(join, port, target)));
    }
    for (Sample sample : samples) {
      Map<Port, Answer> answers = new LinkedHashMap<>();
      for (Target target : targets) {
        try (Stage stage = new Stage(target, sample)) {
          for (Tally tally : tallies) {
            if (tally.target.equals(target) && tally.isOpen()) {
              tally.add(
                  stage,
                  sample,
                  answers.computeIfAbsent(
                      tally.port, port -> reference.answer(join, port, sample)));
            }
          }
        }
      }
    }
    return new Verification(samples.size(), generated, tallies.stream().map(Tally::check).toList());
  }

  private static List<String> generatedTables(JoinPlan join, Sample given) {
    return Sample.needed(join).keySet().stream()
        .filter(table -> !given.tables().containsKey(table))
        .toList();
  }

  /**
   * Compares a port with another tool's output for the same input. Its columns are found by name.
   * The missing rows are those that only Tenon gives.
   */
  public Difference against(JoinPlan join, Port port, Sample input, Rows theirs) {
    for (String table : generatedTables(join, input)) {
      throw new TenonException(
              ErrorCode.INVALID_ARGUMENT,
              "comparing with another tool needs the rows that it read; give those of %s"
                  .formatted(table))
          .fixedBy(Setting.INPUT.to(table + "=FILE"));
    }
    Answer answer = reference.answer(join, port, input);
    if (answer.rows() == null) {
      throw new TenonException(
          ErrorCode.UNSTABLE_ROWS,
          "there is no one right answer for " + port + ": " + answer.why());
    }
    return OtherToolOutput.compare(answer.rows(), theirs);
  }

  @Override
  public void close() {
    reference.close();
  }

  /** The findings for one port on one engine, over the samples so far. */
  private final class Tally {
    final JoinPlan join;
    final Port port;
    final Target target;
    Status status = Status.SKIPPED;
    final Set<String> judges = new LinkedHashSet<>();
    String detail = "";
    long rows;
    @Nullable Counterexample counterexample;

    Tally(JoinPlan join, Port port, Target target) {
      this.join = join;
      this.port = port;
      this.target = target;
      try {
        if (CompiledJoin.of(join).needsStoredPairs()) {
          StoredPairs.statements(join, target.dialect(), port);
        } else {
          join.sql(target.dialect(), port);
        }
      } catch (TenonException e) {
        note(Status.REFUSED, e);
      }
    }

    boolean isOpen() {
      return status.compareTo(Status.REFUSED) < 0;
    }

    void add(Stage stage, Sample sample, Answer answer) {
      Rows expected = answer.rows();
      if (expected == null) {
        detail = answer.why();
        return;
      }
      judges.add(answer.why());
      rows += expected.rows().size();
      if (target.equals(answer.engine())) {
        status = status == Status.SAME ? status : Status.REFERENCE;
        return;
      }
      try {
        Difference difference = ChangedValues.between(port, expected, stage.rows(join, port));
        status = difference.isEmpty() ? Status.SAME : Status.DIFFERENT;
        if (!difference.isEmpty()) {
          detail = "";
          counterexample = new Counterexample(sample.labelled(Sample.needed(join)), difference);
          Shrinker.shrink(sample, Sample.needed(join), this::differsOn);
        }
      } catch (TenonException e) {
        // The SQL is known to compile, so UNSUPPORTED is a value that the engine cannot hold.
        note(e.code() == ErrorCode.UNSUPPORTED ? status : Status.FAILED, e);
        Column special = sample.columnOnlyDuckDbReads();
        if (status == Status.FAILED
            && special != null
            && !(target.engine() instanceof DuckDbEngine)) {
          status = Status.REFUSED;
          detail =
              "only duckdb reads the file's column "
                  + special.name()
                  + "; give the rows as Parquet";
        }
      }
    }

    private boolean differsOn(Sample sample) {
      Rows expected = reference.answer(join, port, sample).rows();
      if (expected == null) {
        return false;
      }
      try (Stage stage = new Stage(target, sample)) {
        Difference difference = ChangedValues.between(port, expected, stage.rows(join, port));
        counterexample =
            difference.isEmpty()
                ? counterexample
                : new Counterexample(sample.labelled(Sample.needed(join)), difference);
        return !difference.isEmpty();
      } catch (TenonException e) {
        note(status, e);
        return false;
      }
    }

    private void note(Status found, TenonException error) {
      if (error.code() == ErrorCode.CANCELLED || error.code() == ErrorCode.UNKNOWN_PORT) {
        throw error;
      }
      status = found;
      detail = error.diagnostics().get(0).message();
      String prefix = target.name().replaceFirst(".*@", "") + ": ";
      detail = detail.startsWith(prefix) ? detail.substring(prefix.length()) : detail;
    }

    Check check() {
      String judge =
          judges.isEmpty() ? Check.EVALUATOR : String.join("; for other sets of rows, ", judges);
      return new Check(port, target.name(), status, judge, rows, detail, counterexample);
    }
  }
}
