package dev.tenon.compiler.specbind;

import dev.tenon.compiler.plan.Join;
import dev.tenon.diagnostic.Suggestions;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Place;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules of the format for join steps, and the plan's kind for each join type. */
public final class Steps {
  /** Words that would end a join's type and start some other part of the query. */
  private static final Set<String> CLAUSE_WORDS =
      Set.of(
          "select",
          "from",
          "where",
          "on",
          "using",
          "join",
          "union",
          "except",
          "intersect",
          "group",
          "order",
          "having",
          "limit",
          "into",
          "as",
          "with");

  private Steps() {}

  public static JoinType kind(@Nullable JoinType type) {
    return type == null ? JoinType.OTHER : type.withoutNatural();
  }

  /** The spec's type for a join; null if it is a warehouse's own. */
  public static @Nullable JoinType type(Join join) {
    for (JoinType type : JoinType.portable()) {
      if (kind(type) == join.kind() && type.isNatural() == join.form().natural()) {
        return type;
      }
    }
    return null;
  }

  /** A typed-in type as it is written out, with nothing in it but the words of a type. */
  static String words(String typed, Place place) {
    String words = typed.strip().replaceAll("\\s+", " ").replaceFirst("(?i) join$", "");
    if (!words.matches("[A-Za-z][A-Za-z_]*( [A-Za-z][A-Za-z_]*){0,4}")
        || Stream.of(words.toLowerCase(Locale.ROOT).split(" ")).anyMatch(CLAUSE_WORDS::contains)) {
      List<String> known = JoinType.portable().stream().map(JoinType::words).toList();
      throw place.invalid(
          "a join type is a few plain words, and this is not one"
              + Suggestions.forName(typed, known));
    }
    return words.toUpperCase(Locale.ROOT);
  }

  /** Reports a step that says how rows meet in two ways, in none, or where its type does not. */
  static void check(Step step, Place place, Problems problems) {
    List<String> ways = new ArrayList<>(1);
    if (step.condition() != null && !step.condition().isBlank()) {
      ways.add("condition");
    }
    if (!step.using().isEmpty()) {
      ways.add("using");
    }
    if (step.using().contains("")) {
      problems.add(place.at("using").invalid("a key has an empty name; give one"));
    }
    if (!step.match().isEmpty()) {
      ways.add("match");
    }
    if (!step.lookup().passes().isEmpty()) {
      ways.add("passes");
    }
    if (step.byPosition()) {
      ways.add("by");
    }
    JoinType type = step.knownType();
    boolean takesNone = type != null && (type.isNatural() || type == JoinType.CROSS);
    if (ways.size() > 1) {
      problems.add(
          place
              .at(ways.get(1))
              .invalid("a join has " + String.join(" or ", ways) + ", not both; remove one"));
    } else if (takesNone && !ways.isEmpty()) {
      problems.add(
          place
              .at(ways.get(0))
              .invalid(
                  "a " + step.type() + " join has no condition; remove it, or change the type"));
    } else if (type != null && !takesNone && ways.isEmpty()) {
      problems.add(
          place
              .at("condition")
              .invalid("this join has no condition; give one, or make it a cross join"),
          Problems.Blocks.PORTS);
    } else if (step.byPosition() && (type == null || !type.fitsSimple())) {
      problems.add(
          place.at("type").invalid("a join by position is inner, left, right, full, semi or anti"));
    }
  }
}
