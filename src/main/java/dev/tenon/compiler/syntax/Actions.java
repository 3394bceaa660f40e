package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.syntax.SelectSyntax.GroupKind;
import dev.tenon.compiler.syntax.Term.ConstantKind;
import dev.tenon.diagnostic.Span;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actions of the grammar that need more than a line. */
abstract class Actions extends ParserBase {
  private static final Set<String> SELECT_OPTIONS =
      Set.of(
          "DISTINCTROW",
          "HIGH_PRIORITY",
          "STRAIGHT_JOIN",
          "SQL_SMALL_RESULT",
          "SQL_BIG_RESULT",
          "SQL_BUFFER_RESULT",
          "SQL_CACHE",
          "SQL_NO_CACHE",
          "SQL_CALC_FOUND_ROWS");

  /** The string just taken, with those that go on from it. */
  final Term string() {
    Token first = last();
    if (kind(1) != STRING) {
      return new Term.Constant(ConstantKind.STRING, first.image, span(first));
    }
    StringBuilder value = new StringBuilder(first.image);
    while (kind(1) == STRING && (reads(SyntaxFeature.ADJACENT_STRINGS) || continuesOnNextLine())) {
      value.append(getNextToken().image);
    }
    return new Term.Constant(ConstantKind.STRING, value.toString(), from(first.start));
  }

  private boolean continuesOnNextLine() {
    return reads(SyntaxFeature.CONTINUED_STRINGS)
        && excerpt().text().substring(last().end, next().start).contains("\n");
  }

  final Term one() {
    return new Term.Constant(ConstantKind.NUMBER, "1", span(last()));
  }

  final Term nativeConstant(Token token) throws ParseException {
    Term variable = batch.variable(token);
    if (variable != null) {
      return variable;
    }
    String written = span(token).text();
    if (Character.isDigit(written.charAt(0)) && reads(SyntaxFeature.NUMBER_SUFFIXES)) {
      String suffix = written.replaceFirst("^[\\d.]+", "").toUpperCase(Locale.ROOT);
      String type = TypeSyntax.NUMBER_SUFFIXES.get(suffix);
      if (type != null) {
        String digits = written.substring(0, written.length() - suffix.length());
        return new Term.Typed(
            type, new Term.Constant(ConstantKind.NUMBER, digits, span(token)), span(token));
      }
    }
    boolean isParameter = "?@$".indexOf(written.charAt(0)) >= 0;
    return isParameter
        ? parameters.read(span(token), dialect)
        : new Term.Native("this form of constant", List.of(), true, span(token));
  }

  final Term star(Term qualifier, int start) throws ParseException {
    if (qualifier instanceof Term.Path path) {
      return new Term.Star(path.parts(), List.of(), List.of(), List.of(), from(start));
    }
    while (kind(2) == LPAREN
        && kind(3) != SELECT
        && (take(EXCEPT) || take("EXCLUDE") || take("REPLACE"))) {
      skipBrackets();
    }
    gap("a star after an expression", start);
    return qualifier;
  }

  final void skipCallOptions(int start) {
    if (atCallOption()) {
      skipToClosing();
      gap("this form of call", start);
    }
  }

  final Term outerMark(List<Word> column, int start) {
    Span name = column.get(0).at().to(column.get(column.size() - 1).at());
    return new Term.OuterMark(new Term.Path(column, name), from(start));
  }

  /** A word such as PRIOR before its operand. */
  final Term prefixed(Word word, Term operand, int start) {
    return reads(SyntaxFeature.CONNECT_BY) && !word.is("APPROXIMATE")
        ? new Term.Call(word.text(), List.of(operand), CallClauses.NONE, from(start))
        : new Term.Native(word.text(), List.of(operand), false, from(start));
  }

  final Term convert(String type, Term value, @Nullable Term style, boolean orNull, int start) {
    if (style == null) {
      return new Term.Cast(value, type, orNull, from(start));
    }
    return style instanceof Term.Constant number && number.value().matches("\\d{1,9}")
        ? new Term.Convert(value, type, Long.parseLong(number.value()), orNull, from(start))
        : new Term.Native(
            "a CONVERT whose style is calculated", List.of(value, style), true, from(start));
  }

  /** The rest of a TOP or a FETCH, after its amount: PERCENT, ROWS, and WITH TIES or ONLY. */
  final QuerySyntax.Limit limitOf(@Nullable Term amount, long offset, int start) {
    BigDecimal percent = null;
    Long count = null;
    if (amount != null && take("PERCENT")) {
      String digits = constantIn(amount) instanceof Term.Constant number ? number.value() : "";
      percent =
          digits.matches("\\d{1,3}(\\.\\d{0,6})?|\\.\\d{1,6}") ? new BigDecimal(digits) : null;
      if (percent == null) {
        gap("a limit that is not a constant", start);
      }
    } else {
      count = amount == null ? Long.valueOf(1) : count(amount);
    }
    if (kind(1) == WORD && (at(2, "ONLY") || at(3, "TIES"))) {
      takeRows();
      take("ONLY");
    }
    boolean ties = at(2, "TIES") && take(WITH) && take("TIES");
    return new QuerySyntax.Limit(count, offset, percent, ties, null, null, from(start));
  }

  /** What follows FETCH FIRST. A share or ties need constants. */
  final QuerySyntax.Limit fetch(
      @Nullable Term amount, long offset, @Nullable Term laterOffset, int start) {
    boolean isLater = amount != null && isLater(amount);
    QuerySyntax.Limit limit = limitOf(isLater ? one() : amount, offset, start);
    if (!limit.isPlain() && (isLater || laterOffset != null)) {
      gap("a limit that is not a constant", start);
    }
    return limit.with(isLater ? amount : null, laterOffset);
  }

  /** Whether a parameter or a tag gives the term's value. */
  static boolean isLater(Term term) {
    return term instanceof Term.Macro
        || (term instanceof Term.Supplied supplied
            && supplied.value() instanceof Placeholder.Bound);
  }

  private static Term constantIn(Term term) {
    return term instanceof Term.Variable variable ? constantIn(variable.value()) : term;
  }

  /** In a select list, {@code @name = value} is an assignment. */
  final void refuseAssignment() throws ParseException {
    if (reads(SyntaxFeature.EQUALS_ALIASES) && kind(1) == NATIVE && atOperator(2, "=")) {
      throw new ParseException(
          "this select sets a variable and gives no rows; write SET @name = (SELECT ...)", next());
    }
  }

  /** A macro may end in a comma, which makes what looks like its alias the next item. */
  final void keepBareAlias(Term term) {
    if (term instanceof Term.Kept && term.at().text().endsWith("}")) {
      gap(MACRO, offsetOf(term.at()));
    }
  }

  static boolean isBare(Term term) {
    return term instanceof Term.Path || term instanceof Term.Star || term instanceof Term.Macro;
  }

  static List<Term> fieldsOf(Term term) {
    if (term instanceof Term.Row row) {
      return row.fields();
    }
    return term instanceof Term.Call call && call.name().equalsIgnoreCase("row")
        ? call.args()
        : List.of(term);
  }

  static GroupKind groupKind(Token word) {
    return Keywords.isWord(word, "GROUPING") ? GroupKind.SETS : GroupKind.valueOf(upper(word));
  }

  final QuerySyntax ordered(
      QuerySyntax body, List<SortSyntax> order, QuerySyntax.@Nullable Limit limit, int start) {
    if (order.isEmpty() && limit == null) {
      return body;
    }
    if (limit == null && body instanceof QuerySyntax.Ordered top && top.equals(topped)) {
      return new QuerySyntax.Ordered(top.body(), order, top.limit(), from(start));
    }
    return new QuerySyntax.Ordered(body, order, limit, from(start));
  }

  /** A count of rows; null for no bound, which several dialects spell as -1 or a huge number. */
  final @Nullable Long count(Term term) {
    if (constantIn(term) instanceof Term.Constant constant) {
      String digits = constant.value();
      if (constant.kind() == ConstantKind.NULL || digits.equals("-1")) {
        return null;
      }
      if (constant.kind() == ConstantKind.NUMBER && digits.chars().allMatch(Character::isDigit)) {
        return digits.length() > 18 ? null : Long.valueOf(digits);
      }
    }
    gap("a limit that is not a whole number", offsetOf(term.at()));
    return null;
  }

  final void takeRows() {
    if (!take("ROWS")) {
      take("ROW");
    }
  }

  final void takeLimitOption() {
    int start = next().start;
    if (take("PERCENT") || (at(2, "TIES") && take(WITH) && take("TIES"))) {
      gap("a limit with " + upper(last()), start);
    }
  }

  final void takeByName() {
    int start = next().start;
    if (take("CORRESPONDING") || (at(2, "NAME") && take("BY") && take("NAME"))) {
      gap("a set operation by name", start);
    }
  }

  /** Takes the hints after SELECT, and says whether one of them means DISTINCT. */
  final boolean takeSelectOptions() {
    boolean distinct = false;
    while (reads(SyntaxFeature.SELECT_OPTIONS)
        && kind(1) != QUOTED
        && SELECT_OPTIONS.contains(upper(next()))
        && kind(1) != STRING) {
      distinct |= Keywords.isWord(getNextToken(), "DISTINCTROW");
    }
    return distinct;
  }

  /** The SEARCH and CYCLE clauses of a recursive CTE. */
  final void skipSearchOrder() throws ParseException {
    while (atAny("SEARCH", "CYCLE") && atName(2)) {
      Token first = getNextToken();
      String lastWord = Keywords.isWord(first, "CYCLE") ? "USING" : "SET";
      while (kind(1) != EOF && !at(lastWord)) {
        getNextToken();
      }
      expect(lastWord);
      getNextToken();
      gap(upper(first), first.start);
    }
  }

  /** The limit only decides whether a recursion fails. */
  final void skipRecursionLimit() throws ParseException {
    if (take("MAX")) {
      expect("RECURSION");
      expect("LEVEL");
      getNextToken();
    }
  }

  /** Takes {@code [APPROX | EXACT] NEAREST [count] BY}, and gives the count. */
  final long takeNearest() throws ParseException {
    while (!take("NEAREST")) {
      getNextToken();
    }
    Long count =
        take(NUMBER)
            ? count(new Term.Constant(ConstantKind.NUMBER, last().image, span(last())))
            : Long.valueOf(1);
    expect("BY");
    return count == null ? Long.MAX_VALUE : count;
  }

  /** The second half of MATCH (columns) AGAINST (words). */
  final void skipSearch(int start) throws ParseException {
    if (at("AGAINST") && kind(2) == LPAREN && take("AGAINST")) {
      skipBrackets();
      gap("a full-text search", start);
    }
  }

  final void skipLastClause() throws ParseException {
    Token first = last();
    boolean known =
        switch (first.kind) {
          case USING -> at("SAMPLE");
          case FOR -> atAny("UPDATE", "SHARE", "NO", "KEY", "XML", "JSON", "BROWSE");
          default -> first.kind == LAST_CLAUSE;
        };
    if (!known) {
      throw new ParseException("", first);
    }
    String words = upper(first) + " " + upper(next());
    skipToClosing();
    gap(words, first.start);
  }

  /** The rest of a test such as IS JSON. */
  final void expectKindOfValue() throws ParseException {
    if (!atAny("JSON", "NAN", "INFINITE", "NORMALIZED", "DOCUMENT")) {
      throw new ParseException("expected NULL, TRUE, FALSE or DISTINCT FROM", next());
    }
    getNextToken();
  }

  /** The name of the function that TRIM( stands for. */
  final String takeTrimSide() {
    if (kind(2) == RPAREN || kind(2) == COMMA) {
      return "trim";
    }
    take("BOTH");
    return take("LEADING") ? "ltrim" : take("TRAILING") ? "rtrim" : "trim";
  }
}
