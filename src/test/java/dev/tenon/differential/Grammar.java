package dev.tenon.differential;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The forms of each kind of expression that one dialect has, from {@code grammar.txt}. */
final class Grammar {
  /** Marks a comparison of two types. With no schema, its sides would be taken to share one. */
  static final String MIXES_TYPES = "/* mixed */";

  private final Map<String, List<String>> forms = new HashMap<>();

  Grammar(String dialect) {
    for (String line : read().lines().filter(it -> !it.isBlank() && !it.startsWith("#")).toList()) {
      String[] sides = line.split(":", 2);
      List<String> head = List.of(sides[0].split(" ", -1));
      boolean excludes = head.contains("not");
      if (head.size() == 1 || head.contains(dialect) != excludes) {
        forms
            .computeIfAbsent(head.get(0), unused -> new ArrayList<>())
            .addAll(List.of(sides[1].strip().split(" ; ", -1)));
      }
    }
  }

  /** None if the dialect has no such thing. */
  List<String> forms(String symbol) {
    return forms.getOrDefault(symbol, List.of());
  }

  private static String read() {
    try (InputStream in = Grammar.class.getResourceAsStream("grammar.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
