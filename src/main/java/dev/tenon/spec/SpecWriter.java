package dev.tenon.spec;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a spec as YAML or JSON that reads back as an equal spec. */
final class SpecWriter {
  /** Text that some YAML reader, of version 1.1 too, would take for something else. */
  private static final Pattern NEEDS_QUOTES =
      Pattern.compile(
          "(?is)|y|n|yes|no|on|off|true|false|null|~|\\.(inf|nan)|([-+=<>!*]|\\.?\\d).*");

  private static final Pattern BLOCK_TEXT =
      Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp} ][[^\\p{C}\\p{Zl}\\p{Zp}]\\n]*");

  /** Characters that JSON may hold as they are, and YAML only as escapes. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7F-\\x9F\\u2028\\u2029\\uFEFF\\uFFFE\\uFFFF]");

  private static final Set<String> ONE_A_LINE =
      Set.of(
          "",
          "inputs",
          "union",
          "rows",
          "from",
          "simple",
          "match",
          "output",
          "select",
          "advanced",
          "joins",
          "expressions",
          "naming",
          "expect",
          "passes");
  private static final Set<String> BLOCK_ELEMENTS = Set.of("inputs", "joins", "passes");
  private static final int LINE = 84;

  private SpecWriter() {}

  static String yaml(JoinSpec spec) {
    DumpSettings settings =
        DumpSettings.builder()
            .setSchema(new CoreSchema())
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setSplitLines(false)
            .build();
    Node root = node(SpecTree.of(spec), "", false);
    class Text extends StringWriter implements StreamDataWriter {}
    Text text = new Text();
    new Dump(settings).dumpNode(root, text);
    return text.toString();
  }

  static String json(JoinSpec spec) {
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER);
    DefaultPrettyPrinter layout =
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter);
    try {
      String json =
          new ObjectMapper()
              .writer(layout)
              .with(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
              .writeValueAsString(SpecTree.of(spec));
      return UNPRINTABLE
              .matcher(json)
              .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)))
          + "\n";
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("maps, lists and text are always JSON", e);
    }
  }

  private static Node node(@Nullable Object value, String key, boolean element) {
    boolean block = (element ? BLOCK_ELEMENTS : ONE_A_LINE).contains(key);
    if (value instanceof Map<?, ?> map) {
      List<NodeTuple> entries = new ArrayList<>();
      map.forEach(
          (name, entry) ->
              entries.add(
                  new NodeTuple(text(name.toString()), node(entry, name.toString(), false))));
      return new MappingNode(Tag.MAP, entries, style(block, value));
    }
    if (value instanceof List<?> list) {
      List<Node> elements = new ArrayList<>();
      list.forEach(entry -> elements.add(node(entry, key, true)));
      boolean row = element && key.equals("rows");
      return new SequenceNode(Tag.SEQ, elements, row ? FlowStyle.FLOW : style(block, value));
    }
    if (value instanceof String text) {
      return text(text);
    }
    if (value instanceof BigDecimal number) {
      return new ScalarNode(
          number.scale() > 0 ? Tag.FLOAT : Tag.INT, number.toPlainString(), ScalarStyle.PLAIN);
    }
    Tag tag = value == null ? Tag.NULL : value instanceof Boolean ? Tag.BOOL : Tag.INT;
    return new ScalarNode(tag, String.valueOf(value), ScalarStyle.PLAIN);
  }

  private static FlowStyle style(boolean block, Object value) {
    return block || value.toString().length() > LINE ? FlowStyle.BLOCK : FlowStyle.FLOW;
  }

  private static Node text(String text) {
    boolean lines = text.contains("\n");
    ScalarStyle style =
        lines && BLOCK_TEXT.matcher(text).matches()
            ? ScalarStyle.LITERAL
            : lines || NEEDS_QUOTES.matcher(text).matches() || UNPRINTABLE.matcher(text).find()
                ? ScalarStyle.DOUBLE_QUOTED
                : ScalarStyle.PLAIN;
    return new ScalarNode(Tag.STR, text, style);
  }
}
