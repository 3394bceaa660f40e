package dev.tenon.compiler.dialect;

import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that a dialect's file says. The compiler reads this, and never a dialect's name. */
public final class DialectModel extends Dialect {
  private static final Map<String, DialectModel> LOADED = new ConcurrentHashMap<>();

  private final String name;
  private final DialectFile file;
  private final Map<Class<?>, Object> tables = new ConcurrentHashMap<>();

  private DialectModel(String name, DialectFile file) {
    this.name = name;
    this.file = file;
  }

  public static DialectModel of(Dialect dialect) {
    return (DialectModel) dialect;
  }

  public static DialectModel of(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    if (!names().contains(key)) {
      throw new TenonException(
          ErrorCode.UNKNOWN_DIALECT, "no dialect " + name + Suggestions.forName(name, names()));
    }
    return LOADED.computeIfAbsent(
        key, known -> new DialectModel(known, DialectFile.builtIn(known)));
  }

  public static DialectModel parse(SourceText source) {
    DialectFile file = DialectFile.ofUser(source);
    return new DialectModel(file.name(), file);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isReadable() {
    return !has(Flag.TARGET_ONLY);
  }

  public boolean has(Flag flag) {
    return file.flags.contains(flag);
  }

  public boolean reads(Reading reading) {
    return file.readings.contains(reading);
  }

  public <E extends Enum<E>> E choice(Choice<E> choice) {
    return choice.values().cast(Objects.requireNonNull(file.choices.get(choice.path())));
  }

  public int bound(Bound bound) {
    return Objects.requireNonNullElse(file.bounds.get(bound), 0);
  }

  /** The template, or null if the dialect has no way to say it. */
  public @Nullable Template template(Spelling spelling) {
    return file.spellings.get(spelling);
  }

  /** A spelling that has no holes; empty if the dialect has none. */
  public String word(Spelling spelling) {
    Template template = template(spelling);
    return template == null ? "" : template.texts().get(0);
  }

  /** The section's entries, a parent's first, each with its place in its file. */
  public Map<String, Fragment> entries(Section section) {
    return file.entries(section);
  }

  /** Whether the word, in any case, needs quotes to be a name. */
  public boolean isReserved(String word) {
    return isReservedKey(word.toLowerCase(Locale.ROOT));
  }

  /** As {@link #isReserved}, for a word that is already in lower case. */
  public boolean isReservedKey(String word) {
    return file.isReserved(word);
  }

  /** A lookup table that another stage builds from this dialect's entries, built once. */
  public <T> T table(Class<T> type, Function<DialectModel, T> build) {
    Object table = tables.get(type);
    if (table == null) {
      table = build.apply(this);
      tables.putIfAbsent(type, table);
    }
    return type.cast(table);
  }
}
