package dev.tenon.compiler.function.read;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.function.Builtin;
import dev.tenon.compiler.function.Definition;
import dev.tenon.compiler.function.DialectFunctions;
import dev.tenon.compiler.function.FunctionRegistry;
import dev.tenon.compiler.function.FunctionRegistry.Reference;
import dev.tenon.compiler.function.Spelling;
import dev.tenon.compiler.plan.DatePart;
import dev.tenon.compiler.plan.Expr;
import dev.tenon.compiler.plan.Function;
import dev.tenon.compiler.source.Fragment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The calls that one dialect reads, by name. Synonyms are tried first, a child's before its
 * parent's, and then the functions' own spellings in the order of the files.
 */
public final class CallPatterns {
  private final Map<String, List<CallPattern>> byName = new HashMap<>();
  private final Map<String, List<CallPattern>> tables = new HashMap<>();
  private final DialectFunctions functions;

  private CallPatterns(DialectModel dialect) {
    functions = DialectFunctions.of(dialect);
    dialect.entries(Section.FUNCTION_SYNONYMS).forEach(this::addSynonym);
    functions.entries().forEach(this::addSpelling);
  }

  public static CallPatterns of(DialectModel dialect) {
    return dialect.table(CallPatterns.class, CallPatterns::new);
  }

  /** Whether the dialect spells the function as one call of its own, with that call's behaviour. */
  public static boolean isPlainCall(DialectModel dialect, Builtin function) {
    Spelling spelling = DialectFunctions.of(dialect).spelling(function, null);
    return spelling != null
        && dialect.isReadable()
        && CallPattern.parse(spelling.text(), null) != null;
  }

  private void addSynonym(String template, Fragment entry) {
    String function = StringUtils.substringBefore(entry.text(), '(');
    Reference meaning = function.isEmpty() ? null : FunctionRegistry.parse(function, entry);
    CallPattern pattern = CallPattern.parse(template, meaning);
    if (pattern == null) {
      throw DialectFunctions.invalid("a synonym is one call or operator, such as LEN({0})", entry);
    }
    if (!function.equals(entry.text())) {
      pattern =
          pattern.implying(
              entry
                  .text()
                  .substring(
                      function.length() + 1,
                      Math.max(function.length() + 1, entry.text().length() - 1)));
    }
    if (meaning != null && !fits(pattern, meaning)) {
      throw DialectFunctions.invalid(
          template + " must have a hole for each argument of " + entry.text(), entry);
    }
    listOf(pattern).add(0, pattern);
  }

  private void addSpelling(DialectFunctions.Entry entry) {
    Reference meaning = new Reference(entry.function(), entry.variant());
    CallPattern pattern =
        entry.typeClass().isEmpty() ? CallPattern.parse(entry.spelling().text(), meaning) : null;
    if (pattern != null && fits(pattern, meaning)) {
      listOf(pattern).add(pattern);
    }
  }

  private List<CallPattern> listOf(CallPattern pattern) {
    Reference meaning = pattern.meaning();
    boolean inFrom = meaning != null && meaning.function().kind() == Function.Kind.TABLE;
    return (inFrom ? tables : byName).computeIfAbsent(pattern.name(), name -> new ArrayList<>());
  }

  private static boolean fits(CallPattern pattern, Reference meaning) {
    Definition definition = meaning.function().definition();
    boolean needsUnit = definition.takes(DatePart.DAY) && meaning.variant() == null;
    return pattern.fills(definition)
        && pattern.hasUnit() == needsUnit
        && definition.access() == Definition.Access.SQL;
  }

  /** Whether some form of that name is listed. */
  public boolean lists(String name) {
    return byName.containsKey(name);
  }

  List<CallPattern> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The forms of the function of that name in FROM. */
  List<CallPattern> tablesNamed(String name) {
    return tables.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  /** What the call means; null if nothing that Tenon knows. */
  CallPattern.@Nullable Match match(String name, List<Expr> args) {
    for (CallPattern pattern : named(name)) {
      if (pattern.fits(args)) {
        CallPattern.Match match = pattern.match(args);
        if (match == null || !pattern.hasUnit() || !isOtherWeek(match)) {
          return match;
        }
      }
    }
    return null;
  }

  /** Weeks start on other days in some dialects, which then spell the ISO week apart. */
  private boolean isOtherWeek(CallPattern.Match match) {
    return match.unit() == DatePart.WEEK
        && functions.entries(match.function()).stream()
            .anyMatch(entry -> entry.variant() == DatePart.WEEK && entry.typeClass().isEmpty());
  }
}
