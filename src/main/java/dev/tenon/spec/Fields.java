package dev.tenon.spec;

import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.Diagnostic;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of one mapping in a spec. Every error names its field. */
final class Fields {
  private final Place place;
  private final Map<String, YamlNode> entries;

  /** Refuses any key that is not among the known ones. */
  Fields(Place place, List<String> known) {
    this.place = place;
    this.entries = read(place, YamlNode::mapping);
    entries.forEach(
        (key, value) -> {
          if (!known.contains(key)) {
            throw unknownKey(key, value, known);
          }
        });
  }

  private TenonException unknownKey(String key, YamlNode value, List<String> known) {
    // Within braces a comma ends a value, and the rest of it reads as a key with no value.
    boolean cutAtComma = value.isNull() && !key.matches("\\w+");
    String fix =
        cutAtComma
            ? "; put text that has a comma in quotes, and a blank after each key's colon"
            : Suggestions.forName(key, known);
    return new TenonException(
        List.of(
            new Diagnostic(
                ErrorCode.INVALID_SPEC,
                "unknown key " + key + fix,
                value.keyAt(),
                place.at(key).field())));
  }

  static YamlNode node(Place place) {
    return Objects.requireNonNull(place.node());
  }

  static <T> T read(Place place, Function<YamlNode, T> reading) {
    try {
      return reading.apply(node(place));
    } catch (TenonException e) {
      throw place.locate(e);
    }
  }

  static String text(Place place) {
    return read(place, YamlNode::text);
  }

  /** A list's elements; a lone scalar counts as a list of one. */
  static <T> List<T> each(Place place, Function<Place, T> element) {
    YamlNode node = node(place);
    if (!node.isList() && !node.isMapping() && !node.isNull()) {
      return List.of(element.apply(place));
    }
    if (node.isMapping()) {
      throw place.invalid("expected a list here; start each entry with \"- \", or use [ ]");
    }
    List<T> all = new ArrayList<>();
    for (int i = 0; i < node.list().size(); i++) {
      all.add(element.apply(place.at(i)));
    }
    return all;
  }

  Place at(String key) {
    return place.at(key);
  }

  /** Whether the key is there, even with no value. */
  boolean mentions(String key) {
    return entries.containsKey(key);
  }

  boolean has(String key) {
    YamlNode value = entries.get(key);
    return value != null && !value.isNull();
  }

  @Nullable String text(String key) {
    return has(key) ? text(at(key)) : null;
  }

  /** Text as written, so that YAML's {@code null} is a name. JSON's is none. */
  @Nullable String name(String key) {
    YamlNode value = entries.get(key);
    boolean spelt =
        value != null
            && value.isNull()
            && !value.text().isEmpty()
            && !value.keyAt().text().startsWith("\"");
    return spelt ? text(at(key)) : text(key);
  }

  /** A name that an unfinished spec may lack. */
  String nameOrEmpty(String key) {
    return Objects.requireNonNullElse(name(key), "");
  }

  boolean flag(String key) {
    return has(key) && read(at(key), YamlNode::flag);
  }

  <E extends Enum<E>> @Nullable E choice(String key, Class<E> type) {
    return has(key) ? read(at(key), node -> node.choice(type)) : null;
  }

  <T> List<T> list(String key, Function<Place, T> element) {
    return has(key) ? each(at(key), element) : List.of();
  }

  List<String> names(String key) {
    return list(key, Fields::text);
  }

  <T> Map<String, T> pairs(String key, Function<Place, T> value) {
    Map<String, T> pairs = new LinkedHashMap<>();
    if (has(key)) {
      for (String name : read(at(key), YamlNode::mapping).keySet()) {
        pairs.put(name, value.apply(at(key).at(name)));
      }
    }
    return pairs;
  }

  /** A type's name, which a comma within braces may have cut short. */
  static String type(Place place) {
    String type = text(place);
    if (!node(place).isQuoted() && type.matches("[^)]*\\([^)]*|[^>]*<[^>]*")) {
      throw place.invalid(
          "the type " + type + " ends at its comma; put it in quotes, as in \"DECIMAL(12,2)\"");
    }
    return type;
  }
}
