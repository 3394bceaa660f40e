package dev.tenon.compiler.dialect;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.compiler.source.YamlNode;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a dialect's file says, laid over what its parents say. */
final class DialectSettings {
  final Set<Feature> features = Collections.newSetFromMap(new IdentityHashMap<>());
  final Map<Section, Map<String, Fragment>> sections = new EnumMap<>(Section.class);

  /** The values given for each setting, a parent's first. No two groups share a setting's key. */
  private final Map<String, List<YamlNode>> values = new HashMap<>();

  void toggle(Feature feature, boolean has) {
    if (has) {
      features.add(feature);
    } else {
      features.remove(feature);
    }
  }

  void set(String key, YamlNode value) {
    values.computeIfAbsent(key, unused -> new ArrayList<>(2)).add(value);
  }

  void clear(String key) {
    values.remove(key);
  }

  @Nullable YamlNode get(String key) {
    List<YamlNode> given = values.get(key);
    return given == null ? null : given.get(given.size() - 1);
  }

  /**
   * One group's settings. One that no file gives is false, 0, empty or its enum's first constant.
   */
  <R extends Record> R bind(Class<R> rules) {
    RecordComponent[] settings = rules.getRecordComponents();
    Object[] arguments = new Object[settings.length];
    for (int i = 0; i < settings.length; i++) {
      arguments[i] = valueOf(Group.keyOf(settings[i]), settings[i].getType());
    }
    try {
      return rules.cast(rules.getConstructors()[0].newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(rules + " does not take its own settings", e);
    }
  }

  private @Nullable Object valueOf(String key, Class<?> type) {
    YamlNode value = get(key);
    if (type == boolean.class) {
      return value != null && value.flag();
    } else if (type == int.class) {
      return value == null ? 0 : value.count();
    } else if (type == Set.class) {
      Set<String> words = new HashSet<>();
      for (YamlNode more : values.getOrDefault(key, List.of())) {
        Collections.addAll(words, StringUtils.split(more.text().toLowerCase(Locale.ROOT)));
      }
      return Collections.unmodifiableSet(words);
    } else if (type.isEnum()) {
      Enum<?>[] choices = (Enum<?>[]) type.getEnumConstants();
      return value == null ? choices[0] : value.choice(choices);
    }
    String text = value == null ? "" : value.text();
    return type == String.class ? text : text.isEmpty() ? null : Template.parse(text);
  }

  /** Refuses a template with a hole that nothing would fill. */
  void checkTemplates() {
    for (Group group : Group.ALL) {
      group
          .settings()
          .forEach(
              (key, setting) -> {
                YamlNode value = get(key);
                if (value != null && setting.getType() == Template.class) {
                  Holes stated = setting.getAnnotation(Holes.class);
                  int holes = stated == null ? 1 : stated.value();
                  if (Template.parse(value.text()).holes().stream()
                      .anyMatch(hole -> hole >= holes)) {
                    throw value.error(
                        "%s.%s has %d holes, from {0}".formatted(group.key(), key, holes));
                  }
                }
              });
    }
  }
}
