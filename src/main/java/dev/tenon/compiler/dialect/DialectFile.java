package dev.tenon.compiler.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.compiler.source.Yaml;
import dev.tenon.compiler.source.YamlNode;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a dialect file, and those that it extends. */
final class DialectFile {
  private static final int VERSION = 2;
  static final String ROOT = "standard";

  /** Any group or section may have this key, for the vendor's pages that it rests on. */
  private static final String DOCS = "docs";

  private static final Set<String> HEADER = Set.of("version", "name", "extends", "same-engine");

  private final DialectSettings settings = new DialectSettings();

  /** The nearest dialect that is an engine of its own. */
  private String engine = ROOT;

  private DialectFile() {}

  static DialectModel builtIn(String name) {
    DialectFile file = new DialectFile();
    file.overlayBuiltIn(name);
    return new DialectModel(name, file.engine, file.settings);
  }

  static DialectModel ofUser(SourceText source) {
    YamlNode root = Yaml.read(source, ErrorCode.INVALID_DIALECT);
    YamlNode name = root.mapping().get("name");
    if (name == null || !root.mapping().containsKey("extends")) {
      throw root.error("a dialect file needs name and extends, as in extends: postgres");
    }
    // The name becomes a folder of the output, and tells one engine from another.
    if (!name.text().matches("[a-z][a-z0-9_-]*") || Dialect.names().contains(name.text())) {
      throw name.error("name must be a lower-case word that no built-in dialect has");
    }
    DialectFile file = new DialectFile();
    file.overlay(name.text(), root);
    file.settings.checkTemplates();
    DialectModel dialect = new DialectModel(name.text(), file.engine, file.settings);
    if (dialect.naming().quotes().length() != 2) {
      throw root.error("names.quotes must be two characters: the opening and the closing");
    }
    return dialect;
  }

  private void overlayBuiltIn(String name) {
    String file = name + ".yaml";
    try (InputStream in = DialectFile.class.getResourceAsStream("/dev/tenon/dialects/" + file)) {
      String text = new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
      overlay(name, Yaml.read(new SourceText(file, text), ErrorCode.INVALID_DIALECT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void overlay(String name, YamlNode root) {
    Map<String, YamlNode> top = root.mapping();
    YamlNode parent = top.get("extends");
    if (parent != null) {
      if (!parent.text().equals(ROOT) && !Dialect.names().contains(parent.text())) {
        throw parent.error(
            "no dialect " + parent.text() + Suggestions.forName(parent.text(), Dialect.names()));
      }
      overlayBuiltIn(parent.text());
      settings.clear("proof");
    }
    YamlNode sameEngine = top.get("same-engine");
    engine = sameEngine != null && sameEngine.flag() ? engine : name;
    YamlNode version = top.get("version");
    if (version != null && version.count() > VERSION) {
      throw version.error(
          "this release reads dialect files up to version " + VERSION + "; upgrade Tenon");
    }
    boolean current = version != null && version.count() == VERSION;
    for (var part : top.entrySet()) {
      if (!HEADER.contains(part.getKey())) {
        part(part.getKey(), part.getValue(), current);
      }
    }
  }

  private void part(String key, YamlNode part, boolean current) {
    Section section = Section.named(key);
    Group group = Group.named(key);
    if (section == null && (!part.isMapping() || (current && group == null))) {
      List<String> known = new ArrayList<>(HEADER);
      Group.ALL.forEach(each -> known.add(each.key()));
      Stream.of(Section.values()).map(YamlNode::word).forEach(known::add);
      throw unknownKey("", key, part, known);
    }
    for (var entry : part.mapping().entrySet()) {
      if (entry.getKey().equals(DOCS)) {
        continue;
      }
      if (section != null) {
        settings
            .sections
            .computeIfAbsent(section, unused -> new LinkedHashMap<>())
            .put(entry.getKey(), entry.getValue().fragment());
      } else if (current && group != null) {
        set(group, entry.getKey(), entry.getValue());
      } else {
        Version1.migrate(key, entry.getKey(), entry.getValue(), settings);
      }
    }
  }

  private void set(Group group, String key, YamlNode value) {
    if (key.equals("has") || key.equals("lacks")) {
      for (YamlNode word : value.list()) {
        Feature feature = group.features().get(word.text());
        if (feature == null) {
          throw word.error(
              "%s has no feature %s%s"
                  .formatted(
                      group.key(),
                      word.text(),
                      Suggestions.forName(word.text(), group.features().keySet())));
        }
        settings.toggle(feature, key.equals("has"));
      }
    } else if (group.settings().containsKey(key)) {
      settings.set(key, value);
    } else if (group.features().containsKey(key)) {
      throw value.error("%s is a feature; write has: [%1$s] or lacks: [%1$s]".formatted(key));
    } else {
      throw unknownKey(group.key() + ".", key, value, group.settings().keySet());
    }
  }

  static TenonException unknownKey(
      String prefix, String key, YamlNode value, Collection<String> known) {
    return new TenonException(
        ErrorCode.INVALID_DIALECT,
        "no key "
            + prefix
            + key
            + Suggestions.forName(prefix + key, known.stream().map(each -> prefix + each).toList()),
        value.keyAt());
  }
}
