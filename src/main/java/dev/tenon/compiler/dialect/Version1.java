package dev.tenon.compiler.dialect;

import static java.util.Map.entry;

import dev.tenon.compiler.source.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Migrates a dialect file that has no {@code version}. There each feature was a key of its own,
 * true or false. Most keys keep their names, as a feature or a setting of some group; these tables
 * hold the rest.
 */
final class Version1 {
  /** A key with two values, one of which now stands for a feature. */
  private record Pair(Feature feature, String has, String lacks) {}

  /** A true-or-false key that is now one value of a setting. */
  private record Choice(String setting, String value) {}

  private static final Map<String, List<Feature>> RENAMED_OR_SPLIT =
      Map.of(
          "names.backslash-escapes", List.of(SyntaxFeature.BACKSLASH_IN_NAMES),
          "read.escape-strings",
              List.of(SyntaxFeature.ESCAPE_STRINGS, SyntaxFeature.CONTINUED_STRINGS),
          "read.symbol-operators",
              List.of(SyntaxFeature.SYMBOL_OPERATORS, SyntaxFeature.DIGIT_SEPARATORS),
          "read.from-first",
              List.of(
                  SyntaxFeature.FROM_FIRST,
                  SyntaxFeature.PREFIX_ALIASES,
                  SyntaxFeature.POSITIONAL_JOIN),
          "read.conditional-comments",
              List.of(
                  SyntaxFeature.CONDITIONAL_COMMENTS,
                  SyntaxFeature.SELECT_OPTIONS,
                  SyntaxFeature.CHARSET_OPERATORS));

  private static final Map<String, Pair> PAIRS =
      Map.ofEntries(
          entry("calls.mixed-scales", new Pair(ValueFeature.MIXED_SCALES, "kept", "widened")),
          entry("calls.like-escape", new Pair(CallFeature.LIKE_BACKSLASH, "backslash", "none")),
          entry("calls.like-sets", new Pair(CallFeature.LIKE_SETS, "brackets", "none")),
          entry(
              "calls.empty-search", new Pair(CallFeature.EMPTY_SEARCH_INSERTS, "inserts", "keeps")),
          entry(
              "calls.trim-arguments",
              new Pair(CallFeature.TRIM_CHARACTERS_FIRST, "characters-first", "text-first")),
          entry("calls.true-in-concat", new Pair(CallFeature.TRUE_AS_LETTER, "letter", "as-cast")),
          entry("calls.counts", new Pair(CallFeature.BIGINT_POSITIONS, "any", "no-bigint")),
          entry(
              "calls.date-minus-date",
              new Pair(CallFeature.DATE_DIFFERENCE_IN_DAYS, "days", "other")),
          entry("calls.first-index", new Pair(CallFeature.ARRAYS_FROM_ZERO, "0", "1")),
          entry(
              "calls.fields",
              new Pair(CallFeature.FIELDS_AFTER_BRACKETS, "after-brackets", "plain")),
          entry("calls.ordered-arrays", new Pair(CallFeature.ORDERED_ARRAYS, "native", "none")),
          entry("calls.whole-frame", new Pair(CallFeature.WHOLE_FRAME, "first-and-last", "none")),
          entry("calls.lag-default", new Pair(CallFeature.LAG_DEFAULT, "native", "none")),
          entry("calls.offset-in-text", new Pair(CastFeature.OFFSET_APPLIED, "applied", "dropped")),
          entry("calls.cast-of-json", new Pair(CastFeature.JSON_SCALARS, "scalar", "json")));

  private static final Map<String, Choice> CHOICES =
      Map.of(
          "read.pipes-are-or", new Choice("pipes", "or"),
          "read.pipes-bind-as-plus", new Choice("pipes", "concat-as-plus"),
          "read.pipes-bind-as-times", new Choice("pipes", "concat-as-times"),
          "read.pipes-bind-first", new Choice("pipes", "concat-first"),
          "read.values-from-col0", new Choice("values-columns", "col0"),
          "read.values-from-col1", new Choice("values-columns", "col1"),
          "read.values-from-c1", new Choice("values-columns", "c1"));

  private Version1() {}

  static void migrate(String section, String key, YamlNode value, DialectSettings settings) {
    String path = section + "." + key;
    Pair pair = PAIRS.get(path);
    Choice choice = CHOICES.get(path);
    List<Feature> features = RENAMED_OR_SPLIT.get(path);
    if (pair != null) {
      if (!List.of(pair.has, pair.lacks).contains(value.text())) {
        throw value.error(
            "no such value: %s; write %s or %s".formatted(value.text(), pair.has, pair.lacks));
      }
      settings.toggle(pair.feature, value.text().equals(pair.has));
    } else if (choice != null) {
      YamlNode inherited = settings.get(choice.setting);
      if (value.flag()) {
        settings.set(choice.setting, value.withText(choice.value));
      } else if (inherited != null && inherited.text().equals(choice.value)) {
        settings.clear(choice.setting);
      }
    } else if (features != null) {
      features.forEach(feature -> settings.toggle(feature, value.flag()));
    } else {
      keepName(section, key, value, settings);
    }
  }

  private static void keepName(
      String section, String key, YamlNode value, DialectSettings settings) {
    if (key.equals("has") || key.equals("lacks")) {
      throw value.error(
          key + " belongs to version 2 of the format; start the file with version: 2");
    }
    List<String> known = new ArrayList<>();
    for (Group group : Group.ALL) {
      Feature feature = group.features().get(key);
      if (feature != null) {
        settings.toggle(feature, value.flag());
        return;
      } else if (group.settings().containsKey(key)) {
        settings.set(key, value);
        return;
      }
      known.addAll(group.features().keySet());
      known.addAll(group.settings().keySet());
    }
    throw DialectFile.unknownKey(section + ".", key, value, known);
  }
}
