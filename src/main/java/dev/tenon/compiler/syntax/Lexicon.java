package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.SyntaxFeature;
import java.util.EnumSet;
import java.util.Set;

/** The rules by which text is cut into tokens. */
record Lexicon(Set<SyntaxFeature> features) {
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
