package dev.tenon.compiler.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** The settings of one dialect: those of its parents, overlaid with its own file's. */
public final class DialectFile {
  private static final String ROOT = "standard";
  private static final String RESERVED = "names.reserved";
  private static final Map<String, Key> KEYS = keys();

  public final Set<Flag> flags = EnumSet.noneOf(Flag.class);
  public final Set<Reading> readings = EnumSet.noneOf(Reading.class);
  public final Map<String, Enum<?>> choices = new HashMap<>();
  public final Map<Bound, Integer> bounds = new EnumMap<>(Bound.class);
  public final Map<Spelling, Template> spellings = new EnumMap<>(Spelling.class);
  private final Map<Section, Map<String, Fragment>> sections = new EnumMap<>(Section.class);
  private final Set<String> reserved = new HashSet<>();
  private String name = "";

  private DialectFile() {}

  private static Map<String, Key> keys() {
    List<Key> all = new ArrayList<>(Choice.ALL);
    Collections.addAll(all, Flag.values());
    Collections.addAll(all, Reading.values());
    Collections.addAll(all, Bound.values());
    Collections.addAll(all, Spelling.values());
    Collections.addAll(all, Section.values());
    Map<String, Key> byPath = new TreeMap<>();
    for (Key key : all) {
      byPath.put(key.path(), key);
    }
    return byPath;
  }

  static Set<String> keyPaths() {
    return KEYS.keySet();
  }

  public static DialectFile builtIn(String name) {
    DialectFile file = new DialectFile();
    file.overlayBuiltIn(name);
    return file;
  }

  public static DialectFile ofUser(SourceText source) {
    YamlNode root = Yaml.read(source, ErrorCode.INVALID_DIALECT);
    YamlNode name = root.mapping().get("name");
    if (name == null || !root.mapping().containsKey("extends")) {
      throw invalid("a dialect file needs name and extends, as in extends: postgres", root.at());
    }
    // The name becomes a folder of the output, and tells the home dialect from the others.
    if (!name.text().matches("[a-z][a-z0-9_-]*") || Dialect.names().contains(name.text())) {
      throw invalid("name must be a lower-case word that no built-in dialect has", name.at());
    }
    DialectFile file = new DialectFile();
    file.overlay(root);
    if (!file.spellings.containsKey(Spelling.QUOTES)
        || file.spellings.get(Spelling.QUOTES).texts().get(0).length() != 2) {
      throw invalid("names.quotes must be two characters: the opening and the closing", root.at());
    }
    return file;
  }

  public String name() {
    return name;
  }

  public Map<String, Fragment> entries(Section section) {
    return Collections.unmodifiableMap(sections.getOrDefault(section, Map.of()));
  }

  public boolean isReserved(String word) {
    return reserved.contains(word);
  }

  private void overlayBuiltIn(String dialect) {
    String file = dialect + ".yaml";
    try (InputStream in = DialectFile.class.getResourceAsStream("/dev/tenon/dialects/" + file)) {
      String text = new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
      overlay(Yaml.read(new SourceText(file, text), ErrorCode.INVALID_DIALECT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void overlay(YamlNode root) {
    YamlNode parent = root.mapping().get("extends");
    if (parent != null) {
      if (!parent.text().equals(ROOT) && !Dialect.names().contains(parent.text())) {
        throw invalid(
            "no dialect " + parent.text() + Suggestions.forName(parent.text(), Dialect.names()),
            parent.at());
      }
      overlayBuiltIn(parent.text());
      // What is said about one dialect's standing does not pass to its children.
      choices.put(Choice.PROOF.path(), Choice.Proof.TEXT_ONLY);
    }
    for (var top : root.mapping().entrySet()) {
      String section = top.getKey();
      if (section.equals("name")) {
        name = top.getValue().text();
      } else if (KEYS.get(section) instanceof Section table) {
        var entries = sections.computeIfAbsent(table, unused -> new LinkedHashMap<>());
        top.getValue().mapping().forEach((key, value) -> entries.put(key, value.fragment()));
      } else if (!section.equals("extends")) {
        if (!top.getValue().isMapping()) {
          throw unknownKey(section, top.getValue());
        }
        top.getValue().mapping().forEach((key, value) -> set(section + "." + key, value));
      }
    }
  }

  private void set(String path, YamlNode value) {
    Key key = KEYS.get(path);
    if (path.equals(RESERVED)) {
      Collections.addAll(reserved, StringUtils.split(value.text().toLowerCase(Locale.ROOT)));
    } else if (key instanceof Flag flag) {
      toggle(flags, flag, value);
    } else if (key instanceof Reading reading) {
      toggle(readings, reading, value);
    } else if (key instanceof Bound bound) {
      bounds.put(bound, value.count());
    } else if (key instanceof Spelling spelling) {
      spell(spelling, value);
    } else if (key instanceof Choice<?> choice) {
      choices.put(path, value.choice(choice.values()));
    } else {
      throw unknownKey(path, value);
    }
  }

  private static <E> void toggle(Set<E> set, E element, YamlNode value) {
    if (value.flag()) {
      set.add(element);
    } else {
      set.remove(element);
    }
  }

  private void spell(Spelling spelling, YamlNode value) {
    if (value.text().isEmpty()) {
      spellings.remove(spelling);
      return;
    }
    Template template = Template.parse(value.text());
    if (template.holes().stream().anyMatch(hole -> hole >= spelling.holes())) {
      throw invalid(spelling.path() + " has " + spelling.holes() + " holes, from {0}", value.at());
    }
    spellings.put(spelling, template);
  }

  private static TenonException unknownKey(String path, YamlNode value) {
    return invalid("no key " + path + Suggestions.forName(path, KEYS.keySet()), value.keyAt());
  }

  private static TenonException invalid(String message, Span at) {
    return new TenonException(ErrorCode.INVALID_DIALECT, message, at);
  }
}
