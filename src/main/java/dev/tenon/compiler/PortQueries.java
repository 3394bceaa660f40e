package dev.tenon.compiler;

import dev.tenon.Port;
import dev.tenon.compiler.plan.From;
import dev.tenon.compiler.plan.Query;
import dev.tenon.compiler.plan.Range;
import dev.tenon.compiler.ports.JoinSite;
import dev.tenon.compiler.ports.Summary;
import dev.tenon.compiler.ports.Violations;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.spec.Expect;
import java.util.List;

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

  public static boolean isReport(Port port) {
    return port.equals(Port.SUMMARY) || port.equals(Port.VIOLATIONS);
  }

  public static Query of(JoinSite site, Port port, Expect expect) {
    if (isReport(port)) {
      return port.equals(Port.SUMMARY) ? Summary.of(site) : Violations.of(site, expect);
    }
    return site.rejects(rejected(site, port));
  }
}
