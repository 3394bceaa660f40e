package dev.tenon;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One output of a join: its result, the rejects of an input, or a report. */
public record Port(String name) {
  private static final String REJECTS = "rejects.";
  private static final List<String> FIXED =
      List.of("out", "out0", "out1", "out2", "summary", "violations", "changes");

  /** The result. */
  public static final Port OUT = new Port("out");

  /** The rejects of the first of two inputs. */
  public static final Port OUT0 = new Port("out0");

  /** The result of a two-input join. */
  public static final Port OUT1 = new Port("out1");

  /** The rejects of the second of two inputs. */
  public static final Port OUT2 = new Port("out2");

  /** One row of counts for each input. */
  public static final Port SUMMARY = new Port("summary");

  /** The keys that break a spec's {@code expect}. */
  public static final Port VIOLATIONS = new Port("violations");

  /** The cells in which the rows of a pair differ, for a spec with {@code compare}. */
  public static final Port CHANGES = new Port("changes");

  /** Refuses a name that is not a port's. */
  public Port {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.startsWith(REJECTS) && name.length() > REJECTS.length()) {
      name = REJECTS + name.substring(REJECTS.length());
    } else if (FIXED.contains(lower)) {
      name = lower;
    } else {
      List<String> known =
          List.of(
              "out", "out0", "out1", "out2", "rejects.ALIAS", "summary", "violations", "changes");
      throw new TenonException(
          ErrorCode.UNKNOWN_PORT, "no port " + name + Suggestions.forName(name, known));
    }
  }

  public static Port of(String name) {
    return new Port(name);
  }

  /** The rejects of the input with that alias. */
  public static Port rejects(String alias) {
    return new Port(REJECTS + alias);
  }

  /** The alias in {@code rejects.ALIAS}; null for any other port. */
  public @Nullable String alias() {
    return name.startsWith(REJECTS) ? name.substring(REJECTS.length()) : null;
  }

  /** Whether this is {@code out} or {@code out1}. */
  public boolean isResult() {
    return equals(OUT) || equals(OUT1);
  }

  /** Whether this holds facts about the join, and not rows of its inputs. */
  public boolean isReport() {
    return equals(SUMMARY) || equals(VIOLATIONS) || equals(CHANGES);
  }

  @Override
  public String toString() {
    return name;
  }
}
