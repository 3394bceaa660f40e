package dev.tenon.compiler.specbind;

import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Everything that is wrong with one spec, each with how much it stands in the way of. */
public final class Problems {
  /** What a problem prevents, from the least to the most. */
  public enum Blocks {
    /** The SQL of every port. Their columns are known. */
    SQL,
    /** The result's columns, and so its SQL. */
    RESULT,
    /** Every port. The spec can still be analyzed and converted. */
    PORTS,
    EVERYTHING
  }

  private record Problem(Diagnostic diagnostic, Blocks blocks) {}

  private final List<Problem> found = new ArrayList<>(0);

  private int ofInputs;

  /** Marks the problems so far as those of the inputs, and not of the join. */
  void endInputs() {
    ofInputs = found.size();
  }

  /** What the join's own SQL could not be bound without. */
  public List<Diagnostic> lackedByJoin() {
    return found.subList(ofInputs, found.size()).stream()
        .filter(problem -> problem.blocks == Blocks.PORTS)
        .map(Problem::diagnostic)
        .toList();
  }

  void add(TenonException failure, Blocks blocks) {
    failure.diagnostics().forEach(each -> found.add(new Problem(each, blocks)));
  }

  void add(TenonException failure) {
    add(failure, Blocks.EVERYTHING);
  }

  /** The step's result, or null if it failed. A missing schema blocks only as much as is given. */
  <T> @Nullable T attempt(Place place, Blocks withoutSchema, Supplier<@Nullable T> step) {
    try {
      return step.get();
    } catch (TenonException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      boolean lacking = e.code() == ErrorCode.NEEDS_SCHEMA;
      add(place.locate(e), lacking ? withoutSchema : Blocks.EVERYTHING);
      return null;
    }
  }

  /** The problems of those kinds, in the order found. */
  public List<Diagnostic> blocking(Blocks... kinds) {
    if (found.isEmpty()) {
      return List.of();
    }
    List<Blocks> wanted = List.of(kinds);
    return found.stream()
        .filter(problem -> wanted.contains(problem.blocks))
        .map(Problem::diagnostic)
        .distinct()
        .toList();
  }

  /** Throws the problems of those kinds, if there are any. */
  public void refuse(Blocks... kinds) {
    List<Diagnostic> blocking = blocking(kinds);
    if (!blocking.isEmpty()) {
      throw new TenonException(blocking);
    }
  }
}
