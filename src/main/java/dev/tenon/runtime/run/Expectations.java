package dev.tenon.runtime.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import dev.tenon.diagnostic.Remedy.Setting;
import dev.tenon.engine.Engine;
import dev.tenon.engine.Rows;
import dev.tenon.run.BrokenExpectation;
import dev.tenon.spec.JoinSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds a plan to its spec's {@code expect}. */
final class Expectations {
  private static final int SHOWN = 10;
  private static final int NAMED = 3;

  private Expectations() {}

  static void check(JoinPlan plan, Engine engine) {
    JoinSpec spec = plan.spec();
    if (spec == null || spec.expect().isEmpty()) {
      return;
    }
    StoredPairs.with(
        plan,
        engine,
        paired -> {
          check(plan, spec, new PortSql(engine, paired, UnaryOperator.identity()));
          return true;
        });
  }

  private static void check(JoinPlan plan, JoinSpec spec, PortSql queries) {
    Rows first = queries.first(Port.VIOLATIONS, null, SHOWN);
    if (first.rows().isEmpty()) {
      return;
    }
    long count = first.rows().size() < SHOWN ? first.rows().size() : queries.count(Port.VIOLATIONS);
    List<String> named =
        first.rows().stream().limit(NAMED).map(row -> describe(first, row)).toList();
    String more = count > NAMED ? String.format(Locale.ROOT, ", and %,d more", count - NAMED) : "";
    throw new BrokenExpectation(
            "the data breaks what %s expects: %s%s; nothing was written, and the port violations lists them all"
                .formatted(plan.name(), String.join(", ", named), more),
            spec.place().at("expect").span(),
            count,
            first)
        .fixedBy(Setting.PORT.to("violations"));
  }

  private static String describe(Rows rows, List<@Nullable Object> row) {
    List<String> facts = new ArrayList<>();
    for (int i = 1; i < row.size(); i++) {
      if (row.get(i) != null) {
        facts.add(rows.names().get(i) + " " + row.get(i));
      }
    }
    return row.get(0) + " (" + String.join(", ", facts) + ")";
  }
}
