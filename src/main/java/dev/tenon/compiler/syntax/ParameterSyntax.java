package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.Section;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.diagnostic.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and numbers the parameters of one query. */
final class ParameterSyntax {
  private static final Pattern FORM = Pattern.compile("([?:@$])\\s*+(?:(\\d{1,5})|(\\w*+))");

  private final Map<String, Integer> numbers = new HashMap<>();
  private int highest;

  /** The parameter that stands there, or a form that only the dialect itself reads. */
  Term read(Span at, DialectModel dialect) {
    if (at.text().startsWith("@@")
        && dialect.entries(Section.PARAPHRASES).containsKey(at.text().toUpperCase(Locale.ROOT))) {
      return new Term.Path(List.of(new Word(at.text(), false, at)), at);
    }
    Matcher form = FORM.matcher(at.text());
    if (!form.matches() || meansSomethingElse(form.group(1), form.group(2) != null, dialect)) {
      return new Term.Native("a variable of the engine's", List.of(), true, at);
    }
    String name = Objects.toString(form.group(3), "");
    int number =
        form.group(2) != null
            ? Integer.parseInt(form.group(2))
            : name.isEmpty() ? highest + 1 : numbers.computeIfAbsent(name, unused -> highest + 1);
    highest = Math.max(highest, number);
    return new Term.Supplied(new Placeholder.Bound(name, number, at.length() == 1), at);
  }

  /** In Snowflake {@code $1} is a column, and in PostgreSQL {@code @x} is an absolute value. */
  private static boolean meansSomethingElse(String sign, boolean numbered, DialectModel dialect) {
    return sign.equals("$")
        ? numbered && !sign.equals(dialect.syntax().numberedParameter())
        : sign.equals("@") && dialect.has(SyntaxFeature.SYMBOL_OPERATORS);
  }
}
