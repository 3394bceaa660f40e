package dev.tenon.compiler.jinja;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The test of an {@code if}, as a formula over parts whose values Tenon cannot know. */
sealed interface Condition {
  /** Its value where the parts have those; null if that does not settle it. */
  @Nullable Boolean value(Map<Part, Boolean> known);

  /** A part on which an unsettled value hangs. */
  Part unsettled(Map<Part, Boolean> known);

  /** A test of its own; or, with a {@code constant}, whether the subject equals that. */
  record Part(String subject, @Nullable String constant) implements Condition {
    @Override
    public @Nullable Boolean value(Map<Part, Boolean> known) {
      if (constant != null
          && JinjaCode.isString(subject)
          && JinjaCode.tokens(subject).size() == 1) {
        return JinjaCode.unquoted(subject).equals(constant);
      }
      if (constant != null && !known.containsKey(this)) {
        for (var other : known.entrySet()) {
          if (other.getValue()
              && other.getKey().constant != null
              && other.getKey().subject.equals(subject)) {
            return false;
          }
        }
      }
      return known.get(this);
    }

    @Override
    public Part unsettled(Map<Part, Boolean> known) {
      return this;
    }
  }

  /** Whether all of the terms hold, or with {@code negated} whether they do not. */
  record All(List<Condition> terms, boolean negated) implements Condition {
    @Override
    public @Nullable Boolean value(Map<Part, Boolean> known) {
      boolean settled = true;
      for (Condition term : terms) {
        Boolean value = term.value(known);
        if (Boolean.FALSE.equals(value)) {
          return negated;
        }
        settled &= value != null;
      }
      return settled ? !negated : null;
    }

    @Override
    public Part unsettled(Map<Part, Boolean> known) {
      return terms.stream()
          .filter(term -> term.value(known) == null)
          .findFirst()
          .orElseThrow()
          .unsettled(known);
    }
  }

  static Condition not(Condition term) {
    return new All(List.of(term), true);
  }

  /** Whether there are values of the parts under which all of these hold. */
  static boolean canHold(List<Condition> all) {
    return canHold(new All(all, false), new HashMap<>());
  }

  private static boolean canHold(Condition all, Map<Part, Boolean> known) {
    Boolean value = all.value(known);
    if (value != null) {
      return value;
    }
    Part part = all.unsettled(known);
    known.put(part, true);
    boolean holds = canHold(all, known);
    known.put(part, false);
    holds = holds || canHold(all, known);
    known.remove(part);
    return holds;
  }

  static Condition parse(String code) {
    if (JinjaCode.split(code, "if").size() > 1) {
      return new Part(code, null);
    }
    List<String> either = JinjaCode.split(code, "or");
    if (either.size() > 1) {
      return new All(either.stream().map(term -> not(parse(term))).toList(), true);
    }
    List<String> both = JinjaCode.split(code, "and");
    if (both.size() > 1) {
      return new All(both.stream().map(Condition::parse).toList(), false);
    }
    List<String> words = JinjaCode.tokens(code).stream().map(MatchResult::group).toList();
    if (words.size() > 1 && words.get(0).equals("not")) {
      return not(parse(code.strip().substring("not".length())));
    }
    if (words.size() > 2
        && words.get(0).equals("(")
        && JinjaCode.split(code, ")").size() == 2
        && JinjaCode.split(code, ")").get(1).isEmpty()) {
      return parse(code.substring(code.indexOf('(') + 1, code.lastIndexOf(')')));
    }
    return comparison(
        words.stream()
            .map(
                word ->
                    JinjaCode.isString(word) ? JinjaCode.quoted(JinjaCode.unquoted(word)) : word)
            .collect(Collectors.joining(" ")));
  }

  /** Reads one test, whose tokens are parted by single blanks. */
  private static Condition comparison(String test) {
    Matcher constants =
        Pattern.compile(
                "(.+?) (==|!=|in [(\\[]|not in [(\\[]) ((?:(?:"
                    + JinjaCode.STRING
                    + ")(?: , )?)++)(?: [)\\]])?")
            .matcher(test);
    if (constants.matches()) {
      List<Condition> differs =
          JinjaCode.tokens(constants.group(3)).stream()
              .map(MatchResult::group)
              .filter(JinjaCode::isString)
              .map(string -> not(new Part(constants.group(1), JinjaCode.unquoted(string))))
              .toList();
      return new All(differs, constants.group(2).matches("==|in.*"));
    }
    return switch (test) {
      case "true", "True", "false", "False" -> new All(List.of(), test.equalsIgnoreCase("false"));
      default ->
          new Part(test.replaceFirst(" \\| (?:length|count)(?: > 0| != 0)?$| != \\[ ]$", ""), null);
    };
  }
}
