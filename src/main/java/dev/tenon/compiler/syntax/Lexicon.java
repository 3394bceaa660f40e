package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.EnumSet;
import java.util.Set;

/** The rules by which text is cut into tokens, as tables, since each character is looked up. */
final class Lexicon {
  /** For each ASCII character, whether it may stand inside a name that has no quotes. */
  final boolean[] nameParts = new boolean[Lexer.ASCII];

  private final boolean[] features = new boolean[SyntaxFeature.values().length];

  Lexicon(Set<SyntaxFeature> wanted) {
    wanted.forEach(feature -> features[feature.ordinal()] = true);
    for (char c = 0; c < nameParts.length; c++) {
      nameParts[c] = Lexer.isNamePart(c) || (c == '#' && has(SyntaxFeature.HASH_IN_NAMES));
    }
  }

  static Lexicon of(DialectModel dialect) {
    return dialect.table(Lexicon.class, Lexicon::build);
  }

  private static Lexicon build(DialectModel dialect) {
    Set<SyntaxFeature> features = EnumSet.allOf(SyntaxFeature.class);
    features.removeIf(feature -> !dialect.has(feature));
    return new Lexicon(features);
  }

  boolean has(SyntaxFeature feature) {
    return features[feature.ordinal()];
  }
}
