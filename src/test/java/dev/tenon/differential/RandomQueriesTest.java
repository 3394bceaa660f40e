package dev.tenon.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.differential.Trial.Outcome;
import dev.tenon.engine.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code -Dtenon.queries} and {@code -Dtenon.seed} make this the long run. */
class RandomQueriesTest {
  @Test
  void aTranslationGivesTheRowsOfItsSource() throws IOException {
    int queries = Integer.getInteger("tenon.queries", 150);
    try (Trial trial = new Trial(TestEngines.available())) {
      trial.run(Long.getLong("tenon.seed", 1), queries);
      List<String> faults = trial.faults();
      Files.writeString(
          Path.of("target", "random-queries.txt"),
          trial.summary() + "\n\n" + String.join("\n", faults));
      assertThat(faults.stream().limit(3)).as(trial.summary()).isEmpty();
      assertThat(trial.count(Outcome.RIGHT))
          .as(trial.summary())
          .isGreaterThan(4 * trial.count(Outcome.REFUSED));
    }
  }
}
