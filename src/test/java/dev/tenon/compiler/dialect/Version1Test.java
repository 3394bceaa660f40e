package dev.tenon.compiler.dialect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.diagnostic.SourceText;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class Version1Test {
  private static DialectModel parse(String text) {
    return DialectModel.parse(
        new SourceText("mine.yaml", "name: mine\nextends: standard\n" + text));
  }

  private static List<Object> allThatItSays(DialectModel dialect) {
    List<Feature> features =
        Group.ALL.stream()
            .flatMap(group -> group.features().values().stream())
            .filter(dialect::has)
            .toList();
    return List.of(
        features,
        dialect.about(),
        dialect.syntax(),
        dialect.naming(),
        dialect.text(),
        dialect.values(),
        dialect.joins(),
        dialect.queries(),
        dialect.calls(),
        dialect.casts());
  }

  @ParameterizedTest
  @CsvFileSource(resources = "version-1-keys.txt", delimiter = '|')
  void anOldKeyMeansWhatItDid(String old, String current) {
    assertThat(allThatItSays(parse(old))).isEqualTo(allThatItSays(parse("version: 2\n" + current)));
  }

  @Test
  void aFileOfALaterVersionIsRefused() {
    assertThatThrownBy(() -> parse("version: 3")).hasMessageContaining("upgrade Tenon");
  }

  @Test
  void aListOfFeaturesAsksForTheVersion() {
    assertThatThrownBy(() -> parse("joins: {has: [natural]}")).hasMessageContaining("version: 2");
  }
}
