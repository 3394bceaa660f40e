package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.EnumSet;
import java.util.Set;

/** The rules by which text is cut into tokens. */
final class Lexicon {
  /** For each ASCII character, whether it may stand inside a name that has no quotes. */
  final boolean[] nameParts = new boolean[Lexer.ASCII];

  private final Set<SyntaxFeature> features;

  Lexicon(Set<SyntaxFeature> features) {
    this.features = features;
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
    return features.contains(feature);
  }
}
