package dev.tenon.compiler.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import java.util.Map;
import org.junit.jupiter.api.Test;

class YamlTest {
  private static YamlNode read(String text) {
    return Yaml.read(new SourceText("a.yaml", text), ErrorCode.INVALID_SPEC);
  }

  @Test
  void scalarsAreTextAsWrittenWithTheirPlaces() {
    Map<String, YamlNode> keys = read("a: 😀\nno: 010").mapping();
    assertThat(keys.get("no").text()).isEqualTo("010");
    assertThat(keys.get("no").at().text()).isEqualTo("010");
  }

  @Test
  void aliasesTagsAndRepeatedKeysAreRefused() {
    assertThatThrownBy(() -> read("a: &x [1]\nb: *x"))
        .hasMessageContaining("a.yaml:2:4")
        .hasMessageContaining("aliases");
    assertThatThrownBy(() -> read("op: != ")).hasMessageContaining("put it in quotes");
    assertThatThrownBy(() -> read("a: 1\na: 2"))
        .hasMessageContaining("a.yaml:2:1")
        .hasMessageContaining("repeated");
    assertThatThrownBy(() -> read("a:\u00A01\nb: 2")).hasMessageContaining("no-break space");
    assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("500 levels");
  }
}
