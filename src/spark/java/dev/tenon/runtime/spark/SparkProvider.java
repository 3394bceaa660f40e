package dev.tenon.runtime.spark;

import dev.tenon.engine.Engine;
import dev.tenon.engine.EngineOptions;
import dev.tenon.engine.EngineProvider;

/** Offers Spark to {@link dev.tenon.engine.Engines}. */
public final class SparkProvider implements EngineProvider {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Engine open(EngineOptions options) {
    return new SparkEngine(options);
  }
}
