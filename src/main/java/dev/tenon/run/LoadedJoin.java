package dev.tenon.run;

import dev.tenon.JoinPlan;
import dev.tenon.Port;
import java.util.function.Function;

/**
 * A join whose files, and the pairs of whose lookups, are on a session's engine.
 *
 * @param plan has SQL for every port, even under {@code once} with a distance
 * @param orderedSql gives a port's SQL with its rows in the order in which a run writes them
 */
public record LoadedJoin(JoinPlan plan, Function<Port, String> orderedSql) {}
