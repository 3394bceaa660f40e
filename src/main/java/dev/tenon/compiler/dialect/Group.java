package dev.tenon.compiler.dialect;

import dev.tenon.compiler.source.YamlNode;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One group of a dialect file. Its settings are the components of a record, and its features, which
 * stand under {@code has} and {@code lacks}, are the constants of an enum.
 */
record Group(String key, Map<String, RecordComponent> settings, Map<String, Feature> features) {
  static final List<Group> ALL =
      List.of(
          of("about", About.class),
          of("syntax", SyntaxRules.class, SyntaxFeature.values()),
          of("names", NameRules.class, NameFeature.values()),
          of("text", TextRules.class, TextFeature.values()),
          of("values", ValueRules.class, ValueFeature.values()),
          of("joins", JoinRules.class, JoinFeature.values()),
          of("queries", QueryRules.class, QueryFeature.values()),
          of("calls", CallRules.class, CallFeature.values()),
          of("casts", CastRules.class, CastFeature.values()),
          of("jdbc", JdbcRules.class, JdbcFeature.values()),
          of("workarounds", null, Workaround.values()));

  private static Group of(
      String key, @Nullable Class<? extends Record> rules, Feature... features) {
    Group group = new Group(key, new LinkedHashMap<>(), new LinkedHashMap<>());
    for (RecordComponent setting :
        rules == null ? new RecordComponent[0] : rules.getRecordComponents()) {
      group.settings.put(keyOf(setting), setting);
    }
    for (Feature feature : features) {
      group.features.put(YamlNode.word((Enum<?>) feature), feature);
    }
    return group;
  }

  static @Nullable Group named(String key) {
    for (Group group : ALL) {
      if (group.key.equals(key)) {
        return group;
      }
    }
    return null;
  }

  /** The key that stands for a component: {@code max-length} for {@code maxLength}. */
  static String keyOf(RecordComponent setting) {
    return String.join("-", StringUtils.splitByCharacterTypeCamelCase(setting.getName()))
        .toLowerCase(Locale.ROOT);
  }
}
