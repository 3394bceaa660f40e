package dev.tenon.compiler.function;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.source.Fragment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The calls that one dialect reads, by name. Synonyms are tried first, a child's before its
 * parent's, and then the functions' own templates in the order of the files.
 */
final class Readings {
  private final Map<String, List<CallPattern>> byName = new HashMap<>();
  private final Map<String, Fragment> functions;

  private Readings(DialectModel dialect) {
    // The function entries are checked there.
    Phrasebook.of(dialect);
    functions = dialect.entries(Section.FUNCTIONS);
    dialect.entries(Section.FUNCTION_SYNONYMS).forEach(this::addSynonym);
    functions.forEach(this::addFunction);
  }

  static Readings of(DialectModel dialect) {
    return dialect.table(Readings.class, Readings::new);
  }

  private void addSynonym(String template, Fragment meaning) {
    CallPattern pattern = CallPattern.parse(template, meaning.text());
    if (pattern == null) {
      throw Phrasebook.invalid("a synonym is one call or operator, such as LEN({0})", meaning);
    }
    if (!meaning.text().isEmpty()
        && !fits(pattern, Phrasebook.checkName(meaning.text(), meaning))) {
      throw Phrasebook.invalid(
          template + " must have a hole for each argument of " + meaning.text(), meaning);
    }
    byName.computeIfAbsent(pattern.name(), name -> new ArrayList<>()).add(0, pattern);
  }

  private void addFunction(String key, Fragment entry) {
    CallPattern pattern = key.contains(Phrasebook.OF) ? null : CallPattern.parse(entry.text(), key);
    if (pattern != null && fits(pattern, Signature.of(key))) {
      byName.computeIfAbsent(pattern.name(), name -> new ArrayList<>()).add(pattern);
    }
  }

  private static boolean fits(CallPattern pattern, Signature signature) {
    boolean needsUnit = signature.takes(Unit.DAY) && !pattern.function().contains(".");
    return pattern.fills(signature)
        && pattern.hasUnit() == needsUnit
        && !signature.traits().contains("internal");
  }

  List<CallPattern> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** What the call means; null if nothing that Tenon knows. */
  CallPattern.@Nullable Match match(String name, List<Expr> args) {
    for (CallPattern pattern : named(name)) {
      CallPattern.Match match = pattern.match(args);
      if (match != null && !isSpecial(pattern, match.function())) {
        return match.function().isEmpty() ? null : match;
      }
    }
    return null;
  }

  /** Weeks start on other days in some dialects, which then give the week an entry of its own. */
  private boolean isSpecial(CallPattern pattern, String function) {
    return function.endsWith(".week")
        && pattern.hasUnit()
        && functions.containsKey(function)
        && !function.equals(pattern.function());
  }
}
