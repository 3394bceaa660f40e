package dev.tenon.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecFormatTest {
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(JoinSpec.jsonSchema());

  @Test
  void whatIsWrittenReadsBackEqualAndFitsTheSchema() {
    for (int seed = 0; seed < 600; seed++) {
      JoinSpec spec = new AnySpec(seed).spec(0);
      assertThat(JoinSpec.parse(spec.toYaml())).as("seed %d", seed).isEqualTo(spec);
      assertThat(JoinSpec.parse(spec.toJson())).as("seed %d", seed).isEqualTo(spec);
      assertThat(SCHEMA.validate(spec.toJson(), InputFormat.JSON)).as("seed %d", seed).isEmpty();
    }
  }

  @Test
  void theSchemaAndTheReaderKnowTheSameKeys() throws Exception {
    JsonNode schema = new ObjectMapper().readTree(JoinSpec.jsonSchema());
    Map<String, List<String>> keys =
        new HashMap<>(
            Map.of(
                "", SpecReader.SPEC_KEYS,
                "/definitions/input", InputReader.KEYS,
                "/definitions/order/anyOf/1", InputReader.ORDER_KEYS,
                "/definitions/simple", SpecReader.SIMPLE_KEYS,
                "/definitions/match/anyOf/1", SpecReader.MATCH_KEYS,
                "/definitions/output/anyOf/1", SpecReader.OUTPUT_KEYS,
                "/definitions/advanced", SpecReader.ADVANCED_KEYS,
                "/definitions/step", SpecReader.STEP_KEYS,
                "/definitions/naming", SpecReader.NAMING_KEYS,
                "/definitions/expect", SpecReader.EXPECT_KEYS));
    keys.put("/definitions/passes/items", SpecReader.PASS_KEYS);
    keys.put("/definitions/compare", SpecReader.COMPARE_KEYS);
    keys.forEach(
        (pointer, known) ->
            assertThat(schema.at(pointer + "/properties").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrderElementsOf(known));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'version': 2}",
        "{'input': []}",
        "{'like': 'excel'}",
        "{'inputs': ['a']}",
        "{'inputs': [{'alias': 'a'}]}",
        "{'inputs': [{'table': 'a', 'file': 'b'}]}",
        "{'inputs': [{'table': 'a', 'sheet': 'b'}]}",
        "{'inputs': [{'source': 'a'}]}",
        "{'inputs': [{'file': 'a', 'header_row': -1}]}",
        "{'simple': {'type': 'sideways'}}",
        "{'simple': {'by': 'name'}}",
        "{'simple': {'match': [{'op': ''}]}}",
        "{'simple': {'match': [{'ignore': ['accents']}]}}",
        "{'simple': {'match': {'left': 'a'}}}",
        "{'simple': {'match': [{'within': '3 weeks'}]}}",
        "{'simple': {'match': [{'within': -1}]}}",
        "{'simple': {'match': [{'similar': 80}]}}",
        "{'simple': {'take': 'best'}}",
        "{'simple': {}, 'advanced': {}}",
        "{'naming': {'keys': 'drop'}}",
        "{'expect': {'max_rows': 1.5}}"
      })
  void theSchemaAndTheReaderRefuseTheSameSpecs(String text) {
    String json = text.replace('\'', '"');
    assertThatThrownBy(() -> JoinSpec.parse(json)).isInstanceOf(TenonException.class);
    assertThat(SCHEMA.validate(json, InputFormat.JSON)).isNotEmpty();
  }

  @Test
  void movingASpecRebasesItsRelativePaths() {
    String text =
        "inputs: [{file: data/*.csv}, {union: [{from: up.join.yaml}, {file: /abs/b.csv}]}]";
    JoinSpec spec = JoinSpec.parse(new SourceText("x", text), Path.of("specs/x.join.yaml"));
    assertThat(spec.movedTo(Path.of("out/deep/x.join.yaml")))
        .isEqualTo(
            JoinSpec.parse(
                text.replace("data/", "../../specs/data/").replace("up.", "../../specs/up.")));
  }

  @Test
  void anInputIsReplacedByAliasOrByTableName() {
    JoinSpec spec = JoinSpec.parse("inputs: [{table: s.a, order_by: [k]}, {table: s.a}]");
    Source other = new Source.Table("b");
    assertThat(spec.withInput("IN1", other))
        .isEqualTo(JoinSpec.parse("inputs: [{table: s.a, order_by: [k]}, {table: b}]"));
    assertThat(spec.withInput("a", other))
        .isEqualTo(JoinSpec.parse("inputs: [{table: b, order_by: [k]}, {table: b}]"));
    assertThatThrownBy(() -> spec.withInput("in3", other)).hasMessageContaining("no input in3");
  }

  @Test
  void aFileIsNamedAfterItsStem() {
    assertThat(List.of("d/sales.csv", "sales.csv.gz", "sales_*.csv", "sales/*.csv", "sales"))
        .allSatisfy(path -> assertThat(Input.file(path).source().tableName()).isEqualTo("sales"));
  }
}
