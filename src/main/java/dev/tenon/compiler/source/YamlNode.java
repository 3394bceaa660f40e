package dev.tenon.compiler.source;

import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scalar, list or mapping. Asking for the wrong kind is an error at its place. */
public final class YamlNode {
  private final @Nullable String scalar;
  private final boolean quoted;
  private final @Nullable List<YamlNode> elements;
  private final @Nullable Map<String, YamlNode> entries;
  private final ErrorCode code;
  private final Span at;
  private final Span keyAt;

  YamlNode(
      @Nullable String scalar,
      boolean quoted,
      @Nullable List<YamlNode> elements,
      @Nullable Map<String, YamlNode> entries,
      ErrorCode code,
      Span at,
      Span keyAt) {
    this.scalar = scalar;
    this.quoted = quoted;
    this.elements = elements;
    this.entries = entries;
    this.code = code;
    this.at = at;
    this.keyAt = keyAt;
  }

  public Span at() {
    return at;
  }

  /** The place of this value's key, or its own if it has none. */
  public Span keyAt() {
    return keyAt;
  }

  public boolean isMapping() {
    return entries != null;
  }

  public boolean isList() {
    return elements != null;
  }

  /** Whether this is a scalar in quotes or a block, which is text whatever it spells. */
  public boolean isQuoted() {
    return quoted;
  }

  /** Whether this is nothing at all, {@code null} or {@code ~}. */
  public boolean isNull() {
    return !quoted && ("".equals(scalar) || "null".equals(scalar) || "~".equals(scalar));
  }

  /** The scalar as written: {@code no} and {@code 010} are text. */
  public String text() {
    if (scalar == null) {
      throw error("expected a single value here; put text that has brackets or a colon in quotes");
    }
    return scalar;
  }

  /** Other text, at this place. */
  public YamlNode withText(String text) {
    return new YamlNode(text, true, null, null, code, at, keyAt);
  }

  public Fragment fragment() {
    return new Fragment(text(), at);
  }

  public List<YamlNode> list() {
    if (elements == null && !isNull()) {
      throw error("expected a list here, such as [a, b]");
    }
    return elements == null ? List.of() : elements;
  }

  public Map<String, YamlNode> mapping() {
    if (entries == null && !isNull()) {
      throw error("expected keys and values here, such as {key: value}");
    }
    return entries == null ? Map.of() : entries;
  }

  public boolean flag() {
    if (!text().equals("true") && !text().equals("false")) {
      throw error("expected true or false here");
    }
    return text().equals("true");
  }

  /** A whole number that is not negative. */
  public int count() {
    if (!text().matches("\\d{1,9}")) {
      throw error("expected a whole number here");
    }
    return Integer.parseInt(text());
  }

  /** One of an enum's constants, written in lower case with hyphens. */
  public <E extends Enum<E>> E choice(Class<E> type) {
    return choice(type.getEnumConstants());
  }

  public <E extends Enum<?>> E choice(E[] constants) {
    Map<String, E> byWord = new LinkedHashMap<>();
    for (E constant : constants) {
      byWord.put(word(constant), constant);
    }
    E chosen = byWord.get(text().toLowerCase(Locale.ROOT));
    if (chosen == null) {
      throw error("no such value: " + text() + Suggestions.forName(text(), byWord.keySet()));
    }
    return chosen;
  }

  /** How files spell an enum's constant. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public TenonException error(String message) {
    return new TenonException(code, message, at);
  }
}
