package dev.tenon.compiler.dialect;

import dev.tenon.compiler.source.YamlNode;
import org.jspecify.annotations.Nullable;

/** The sections of a dialect file that map names to one-line texts. A child's entry wins. */
public enum Section {
  /** From a function of the registry to its template. */
  FUNCTIONS,
  /** From another way to write a call to the function that it means. Only read, never written. */
  FUNCTION_SYNONYMS,
  /** From a call that no one function of the registry means to an expression that does. */
  PARAPHRASES,
  /** From a unit of time to the dialect's other words for it, in a paraphrase. */
  UNIT_SYNONYMS,
  /** From one of Tenon's types to the name that a cast gives it. */
  TYPES,
  /** From a type's name to the type that it means, where that is not the usual one. */
  TYPE_SYNONYMS,
  /** From a function of the registry to the type of its result, where that is not the usual one. */
  RESULT_TYPES,
  /** From one of Tenon's types to the type of a column that holds its values. */
  COLUMN_TYPES;

  static @Nullable Section named(String key) {
    for (Section section : values()) {
      if (YamlNode.word(section).equals(key)) {
        return section;
      }
    }
    return null;
  }
}
