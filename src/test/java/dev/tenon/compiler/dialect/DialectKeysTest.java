package dev.tenon.compiler.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.compiler.source.YamlNode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/**
 * The manual's list of keys is made from the model's comments. Run with -Dtenon.update=true to
 * write it.
 */
class DialectKeysTest {
  private static final Path MANUAL = Path.of("docs/dialect-keys.md");
  private static final Path SOURCE = Path.of("src/main/java/dev/tenon/compiler/dialect");
  private static final String COMMENT = "/\\*\\* ((?:(?!\\*/).)*) \\*/ ";

  @Test
  void theManualListsEveryKey() throws IOException {
    StringBuilder page =
        new StringBuilder(
            """
        # Keys of a dialect file

        A setting is written under its group. One that no file gives is false, 0, empty, or the first of its values.
        A feature is listed under its group's `has` or `lacks`. [Dialects](dialects.md#your-own-dialect) has an example.
        """);
    for (Group group : Group.ALL) {
      page.append("\n## ").append(group.key()).append('\n');
      page.append(
          group.settings().isEmpty() ? "" : "\n| Setting | Value | Meaning |\n|---|---|---|\n");
      for (var setting : group.settings().entrySet()) {
        page.append(row(setting.getKey(), setting.getValue()));
      }
      page.append(group.features().isEmpty() ? "" : "\n| Feature | Meaning |\n|---|---|\n");
      for (var feature : group.features().entrySet()) {
        String meaning =
            find(source(feature.getValue().getClass()), COMMENT + feature.getValue() + "\\b");
        assertThat(meaning).as(feature.getKey()).isNotEmpty();
        page.append("| `%s` | %s |\n".formatted(feature.getKey(), meaning));
      }
    }
    if (Boolean.getBoolean("tenon.update")) {
      Files.writeString(MANUAL, page);
    }
    assertThat(MANUAL).hasContent(page.toString());
  }

  private static String row(String key, RecordComponent setting) throws IOException {
    String source = source(setting.getDeclaringRecord());
    Class<?> type = setting.getType();
    String meaning =
        StringUtils.capitalize(
            find(source, "@param " + setting.getName() + " (.*?) (?:@param|\\*/)"));
    String values =
        type == Template.class
            ? "template"
            : type == Set.class
                ? "words"
                : type == int.class ? "number" : type == boolean.class ? "true, false" : "text";
    meaning += meaning.isEmpty() ? "" : ". ";
    if (type.isEnum()) {
      meaning += find(source, COMMENT + "public enum " + type.getSimpleName() + " ");
      String body = source.substring(source.indexOf("enum " + type.getSimpleName() + " "));
      StringJoiner words = new StringJoiner(", ");
      for (Object choice : type.getEnumConstants()) {
        String word = "`" + YamlNode.word((Enum<?>) choice) + "`";
        String note = find(StringUtils.substringBefore(body, "public "), COMMENT + choice + "\\b");
        words.add(word);
        meaning += note.isEmpty() ? "" : " " + word + ": " + note;
      }
      values = words.toString();
    }
    assertThat(meaning).as(key).isNotEmpty();
    return "| `%s` | %s | %s |\n".formatted(key, values, meaning.strip());
  }

  /** The type's file on one line, without the stars that start the lines of a comment. */
  private static String source(Class<?> type) throws IOException {
    return StringUtils.normalizeSpace(
        Files.readString(SOURCE.resolve(type.getSimpleName() + ".java"))
            .replaceAll("(?m)^ *\\*(?!/)", ""));
  }

  private static String find(String source, String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(source);
    return found.find()
        ? found.group(1).replaceAll("\\{@code (.*?)}", "`$1`").replace("|", "\\|")
        : "";
  }
}
