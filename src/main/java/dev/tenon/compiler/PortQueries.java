package dev.tenon.compiler;

import dev.tenon.Port;
import dev.tenon.compiler.lookup.Changes;
import dev.tenon.compiler.lookup.Pairing;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.Summary;
import dev.tenon.compiler.ports.Violations;
import dev.tenon.compiler.specbind.BoundSpec;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Expect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the query of each port other than the result. */
public final class PortQueries {
  private PortQueries() {}

  public static List<Range> inputs(JoinSite site) {
    return site.from().sources().stream().map(From.Source::range).toList();
  }

  /** Refuses out0, out1 and out2 unless the join has two inputs. */
  public static void requireTwoInputs(JoinSite site, Port port) {
    List<From.Source> inputs = site.from().sources();
    if (inputs.size() != 2) {
      throw new TenonException(
          ErrorCode.UNKNOWN_PORT,
          "%s is a port of a two-input join, and this has %d; use out, or rejects.%s"
              .formatted(port, inputs.size(), inputs.get(0).range()));
    }
  }

  /** The input whose rejects the port holds. */
  public static Range rejected(JoinSite site, Port port) {
    String alias = port.alias();
    if (alias == null) {
      requireTwoInputs(site, port);
      return site.from().sources().get(port.equals(Port.OUT0) ? 0 : 1).range();
    }
    List<Range> inputs = inputs(site);
    Range found = null;
    for (Range input : inputs) {
      if (input.alias().text().equals(alias)) {
        return input;
      }
      found = found == null && input.alias().text().equalsIgnoreCase(alias) ? input : found;
    }
    if (found == null) {
      List<String> known = inputs.stream().map(input -> "rejects." + input).toList();
      throw new TenonException(
          ErrorCode.UNKNOWN_PORT, "no port " + port + Suggestions.forName(port.name(), known));
    }
    return found;
  }

  /** The port's query; {@code bound} is null for SQL text. */
  public static Query of(JoinSite site, Port port, @Nullable BoundSpec bound) {
    Pairing pairing = bound == null ? null : bound.pairing();
    if (port.equals(Port.SUMMARY)) {
      return Summary.of(site, pairing);
    }
    if (port.equals(Port.VIOLATIONS)) {
      return Violations.of(site, bound == null ? Expect.NONE : bound.spec().expect(), pairing);
    }
    if (port.equals(Port.CHANGES)) {
      Changes changes = bound == null ? null : bound.changes();
      if (changes == null) {
        throw new TenonException(
            ErrorCode.UNKNOWN_PORT,
            "changes is a port of a spec that compares its inputs; add compare: {} to the spec");
      }
      return changes.query();
    }
    return site.rejects(rejected(site, port));
  }
}
