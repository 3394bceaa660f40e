package dev.tenon.app.cli;

import dev.tenon.Tenon;
import dev.tenon.catalog.Name;
import dev.tenon.spec.Advanced;
import dev.tenon.spec.Input;
import dev.tenon.spec.JoinSpec;
import dev.tenon.spec.JoinType;
import dev.tenon.spec.Lookup;
import dev.tenon.spec.Match;
import dev.tenon.spec.Simple;
import dev.tenon.spec.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The values of {@code --on}: comparisons of two columns, and SQL conditions. */
record JoinKeys(List<Match> rows, List<String> conditions) {
  private static final String OPERATOR = "\\s*(<=>|<=|>=|<>|!=|==|=|<|>)\\s*";
  private static final Pattern READS_INPUT = Pattern.compile("(?i)\\bin[01]\\s*\\.");
  private static final Pattern QUALIFIED =
      Pattern.compile("(?iU)in0\\.(\\w+)" + OPERATOR + "in1\\.(\\w+)");
  private static final Pattern PAIR =
      Pattern.compile("(\"[^\"]+\"|[^<>=!]+?)" + OPERATOR + "(\"[^\"]+\"|[^<>=!]+)");

  static JoinKeys parse(List<String> keys, Set<Match.Ignore> ignore) {
    JoinKeys parsed = new JoinKeys(new ArrayList<>(), new ArrayList<>());
    for (String key : keys) {
      boolean sql = READS_INPUT.matcher(key).find();
      for (String part : sql || key.contains("\"") ? new String[] {key} : key.split(",", -1)) {
        Matcher pair = (sql ? QUALIFIED : PAIR).matcher(part.strip());
        if (pair.matches()) {
          Match.Op op = Objects.requireNonNull(Match.Op.find(pair.group(2)));
          parsed.rows.add(new Match(pair.group(1), op, pair.group(3), ignore));
        } else if (sql) {
          parsed.conditions.add(key);
        } else {
          parsed.rows.add(new Match(part.strip(), Match.Op.EQ, part.strip(), ignore));
        }
      }
    }
    return parsed;
  }

  /** The join of two inputs on these keys: a Simple spec where it can be. */
  JoinSpec spec(List<Input> inputs, JoinType type, Lookup lookup) {
    JoinSpec.Builder spec = JoinSpec.builder().inputs(inputs);
    if (conditions.isEmpty() && type.fitsSimple()) {
      return spec.simple(Simple.of(type).withMatch(rows).withLookup(lookup)).build();
    }
    Step step = Step.of("in1", type).withLookup(lookup);
    if (conditions.isEmpty()) {
      return spec.advanced(Advanced.of(rows.isEmpty() ? step : step.matching(rows))).build();
    }
    if (conditions.size() == 1 && rows.isEmpty()) {
      return spec.advanced(Advanced.of(step.on(conditions.get(0)))).build();
    }
    List<String> terms = new ArrayList<>(rows.stream().map(JoinKeys::sql).toList());
    for (String condition : conditions) {
      // Each must be a whole condition by itself, so that none can change the meaning of another.
      Tenon.create()
          .plan(
              new JoinKeys(List.of(), List.of(condition))
                  .spec(inputs, JoinType.INNER, Lookup.NONE));
      terms.add("(" + condition + (condition.contains("--") ? "\n)" : ")"));
    }
    return spec.advanced(Advanced.of(step.on(String.join(" AND ", terms)))).build();
  }

  private static String sql(Match row) {
    String op = row.op() == Match.Op.NULL_SAFE_EQ ? "IS NOT DISTINCT FROM" : row.op().symbol();
    return sql("in0", row.left(), row.ignore())
        + " "
        + op
        + " "
        + sql("in1", row.right(), row.ignore());
  }

  private static String sql(String alias, String key, Set<Match.Ignore> ignore) {
    String[] path = key.startsWith(".") ? key.substring(1).split("\\.", -1) : new String[] {key};
    String value =
        Arrays.stream(path)
            .map(name -> Name.quoted(Name.of(name).text()).written())
            .collect(Collectors.joining(".", alias + ".", ""));
    value = ignore.contains(Match.Ignore.BLANKS) ? "ignore_blanks(" + value + ")" : value;
    return ignore.contains(Match.Ignore.CASE) ? "ignore_case(" + value + ")" : value;
  }
}
