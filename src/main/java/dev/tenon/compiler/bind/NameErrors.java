package dev.tenon.compiler.bind;

import dev.tenon.catalog.Name;
import dev.tenon.compiler.plan.Range;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The errors for names that were not found. */
final class NameErrors {
  private static final int MOST_NAMED = 4;

  private NameErrors() {}

  static TenonException noColumn(
      Name name, List<Range> ranges, Collection<String> others, Span at) {
    Set<String> known = new LinkedHashSet<>();
    ranges.forEach(range -> known.addAll(range.columns().names()));
    known.addAll(others);
    String where =
        ranges.size() > MOST_NAMED
            ? "any input"
            : ranges.stream().map(Range::toString).collect(Collectors.joining(" or "));
    String message =
        ranges.isEmpty()
            ? "no column " + name + ", since this select has no FROM; put text in single quotes"
            : "no column " + name + " in " + where + Suggestions.forName(name.text(), known);
    return new TenonException(ErrorCode.UNKNOWN_COLUMN, message, at);
  }

  static TenonException noColumn(Scope scope, Name name, Span at) {
    for (FromItem input : scope.inputs()) {
      if (!input.visible && input.range.columns().find(name) != null) {
        return new TenonException(ErrorCode.UNKNOWN_COLUMN, filtered(input), at);
      }
    }
    if (scope.aliases.find(name) != null) {
      return new TenonException(
          ErrorCode.UNKNOWN_COLUMN,
          "%s is an alias, which %s cannot read in this dialect; repeat its expression"
              .formatted(name, scope.clause),
          at);
    }
    Scope nearest = scope;
    while (nearest.size() == 0 && nearest.surroundings.outer() != null) {
      nearest = nearest.surroundings.outer();
    }
    boolean seesAliases = scope.clause == Clause.ORDER;
    return noColumn(name, nearest.visible(), seesAliases ? scope.aliases.names() : List.of(), at);
  }

  static TenonException noInput(Scope scope, Name name, Span at) {
    List<String> aliases = new ArrayList<>();
    for (Scope select = scope; select != null; select = select.surroundings.outer()) {
      for (FromItem input : select.inputs()) {
        if (!input.visible && input.range.alias().matches(name)) {
          return new TenonException(ErrorCode.UNKNOWN_INPUT, filtered(input), at);
        }
        if (isTableOf(input, name)) {
          String alias = input.range.alias().text();
          return new TenonException(
              ErrorCode.UNKNOWN_INPUT, name + " is called " + alias + " here; write " + alias, at);
        }
        aliases.add(input.range.alias().text());
      }
    }
    String where = scope.clause == Clause.ON ? " has been joined by this step" : "";
    return new TenonException(
        ErrorCode.UNKNOWN_INPUT,
        "no input " + name + where + Suggestions.forName(name.text(), aliases),
        at);
  }

  private static String filtered(FromItem input) {
    return "a semi or anti join gives no columns of "
        + input.range
        + "; use an inner or left join to read them";
  }

  private static boolean isTableOf(FromItem input, Name name) {
    return !input.path.isEmpty() && input.path.get(input.path.size() - 1).matches(name);
  }

  /** Whether a qualifier is more likely a mistaken input than a record that no schema lists. */
  static boolean looksLikeInput(Scope scope, Name name) {
    var distance = new LevenshteinDistance(name.text().length() < 6 ? 1 : 2);
    for (FromItem input : scope.inputs()) {
      if (isTableOf(input, name) || distance.apply(name.key(), input.range.alias().key()) >= 0) {
        return true;
      }
    }
    return false;
  }
}
