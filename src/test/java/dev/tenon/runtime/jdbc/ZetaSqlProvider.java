package dev.tenon.runtime.jdbc;

import dev.tenon.engine.Engine;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.EngineProvider;

/** Offers ZetaSQL, in the folder that TENON_TEST_ZETASQL names, as the engine "bigquery". */
public final class ZetaSqlProvider implements EngineProvider {
  @Override
  public String name() {
    return "bigquery";
  }

  @Override
  public Engine open(EngineOptions options) {
    return new ZetaSqlEngine(options.environment().get("TENON_TEST_ZETASQL"));
  }
}
