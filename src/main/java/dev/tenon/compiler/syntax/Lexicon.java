package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Flag;
import dev.tenon.compiler.dialect.Reading;
import java.util.EnumSet;
import java.util.Set;

/** The rules by which text is cut into tokens. */
record Lexicon(Set<Reading> readings, boolean backslashInStrings, boolean backslashInNames) {
  static Lexicon of(DialectModel dialect) {
    return dialect.table(Lexicon.class, Lexicon::build);
  }

  private static Lexicon build(DialectModel dialect) {
    Set<Reading> readings = EnumSet.allOf(Reading.class);
    readings.removeIf(reading -> !dialect.reads(reading));
    return new Lexicon(
        readings, dialect.has(Flag.BACKSLASH_IN_STRINGS), dialect.has(Flag.BACKSLASH_IN_NAMES));
  }

  boolean has(Reading reading) {
    return readings.contains(reading);
  }
}
