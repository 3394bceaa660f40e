package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.syntax.Term.ConstantKind;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The state of one parse: its limits, its gaps, and its recovery from errors. */
// JavaCC writes the constructor, so the fields are set by open().
@SuppressWarnings("NullAway.Init")
abstract class ParserBase extends Lookahead {
  static final String MACRO = "a Jinja macro";
  private static final int LONGEST_SHOWN = 30;
  private static final int LONGEST_CHAIN = 50_000;

  /** The parser's state before a query, which it returns to if the query cannot be read. */
  record Start(int before, int start, int depth, int nesting, int ctes) {}

  final OperatorSyntax operators = new OperatorSyntax(this);
  final TypeSyntax types = new TypeSyntax(this);
  final Batch batch = new Batch(this);
  final ParameterSyntax parameters = new ParameterSyntax();
  final MacroSyntax macros = new MacroSyntax(this);
  DialectModel dialect;

  /** Whether this is one branch of a model, whose macros are read as values, names and tables. */
  boolean isBranch;

  Gaps gaps;

  /** How many joins have been read. */
  int joins;

  /** The last select with TOP, whose limit applies after an ORDER BY that follows it. */
  @Nullable QuerySyntax topped;

  private Excerpt excerpt;
  private Lexicon lexicon;
  private Lexer lexer;
  private @Nullable Jinja jinja;
  private int nesting;
  private int ctes;

  final void open(Excerpt text, @Nullable Jinja template, DialectModel source, Lexer tokens) {
    excerpt = text;
    jinja = template;
    dialect = source;
    lexicon = Lexicon.of(source);
    lexer = tokens;
    gaps = new Gaps(text, template == null ? List.of() : template.blocksFrom(next().start));
  }

  @Override
  final Excerpt excerpt() {
    return excerpt;
  }

  @Override
  final boolean reads(SyntaxFeature feature) {
    return lexicon.has(feature);
  }

  @Override
  final Token after(Token token) {
    if (token.next == null) {
      token.next = lexer.getNextToken();
    }
    return token.next;
  }

  final Start start() {
    return new Start(last().end, next().start, next().depth, nesting, ctes);
  }

  /** Counts a level of nesting that has no bracket. */
  final void enter() {
    if (++nesting > Limits.NESTING) {
      throw excerpt.tooDeep(last().start, last().end);
    }
  }

  /** Counts the operators of a chain such as {@code a + b + c}, each of which nests the tree. */
  final void link(int count) {
    if (count > LONGEST_CHAIN) {
      throw new TenonException(
          ErrorCode.LIMIT_EXCEEDED,
          "this expression has more than "
              + LONGEST_CHAIN
              + " operators in a row; work it out in parts",
          span(next()));
    }
  }

  final void leave() {
    nesting--;
  }

  final void enterCte() {
    ctes++;
    if (kind(1) == RPAREN && jinja == null) {
      throw error(new ParseException("expected SELECT", next()));
    }
    refuseChange();
  }

  final void leaveCte() {
    ctes--;
  }

  /** Kept as text, a statement that changes data would be run with each port. */
  private void refuseChange() {
    if (atAny("INSERT", "UPDATE", "DELETE", "MERGE") || kind(1) == INTO) {
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          upper(next()) + " changes data, and Tenon reads only queries; keep just the SELECT",
          span(next()));
    }
  }

  private boolean startsChange() {
    return last().kind == RPAREN && (at("UPDATE") || (at("DELETE") && kind(2) == FROM));
  }

  final boolean allowsTrailingComma() {
    return jinja != null || reads(SyntaxFeature.TRAILING_COMMAS);
  }

  /** Whether a comma stands here that is not merely the last of its list. */
  final boolean atComma() {
    return kind(1) == COMMA && !(endsList(2) && allowsTrailingComma());
  }

  /** Where IS compares any two values, NULL or TRUE after it may only start the second. */
  final boolean atComparedValue(int level) {
    return reads(SyntaxFeature.IS_COMPARES_VALUES)
        && switch (kind(1)) {
          case NULL, TRUE, FALSE -> operators.level(getToken(2)) > level;
          default -> kind(1) != DISTINCT;
        };
  }

  final void requireFromFirst() throws ParseException {
    if (!reads(SyntaxFeature.FROM_FIRST)) {
      throw new ParseException("expected SELECT", last());
    }
  }

  final void expectEndOfQuery() throws ParseException {
    if (kind(1) != RPAREN && kind(1) != EOF && kind(1) != SEMICOLON) {
      throw new ParseException("", next());
    }
  }

  /** Notes that the text from there to here was not read. */
  final void gap(String why, int start) {
    gaps.add(why, start, last().end, false);
  }

  final Gaps.Extent extent(int before, int start) {
    return new Gaps.Extent(before, start, Math.max(start, last().end), next().start);
  }

  final QuerySyntax takeUp(QuerySyntax query, Start start) {
    if (gaps.isEmpty()) {
      return query;
    }
    QuerySyntax taken = gaps.takeUp(query, null, extent(start.before, start.start));
    reach(taken.at());
    return taken;
  }

  /** A term with a join in it is not kept as text, so that the join is still found. */
  final Term takeUp(Term term, int before, int start, int joinsBefore) {
    if (gaps.isEmpty() || joins != joinsBefore || term instanceof Term.Star) {
      return term;
    }
    Term taken = gaps.takeUp(term, extent(before, start));
    reach(taken.at());
    return taken;
  }

  /**
   * Text that ends in Jinja reaches past its last token, and so does every part that ends with it.
   */
  private void reach(Span text) {
    last().end = Math.max(last().end, offsetOf(text) + text.end() - text.start());
  }

  /**
   * Keeps a query as text if it stands in a CTE, or if its Jinja or a known form fails to parse.
   */
  final QuerySyntax recover(ParseException failure, Start start) throws ParseException {
    Token found = failure.found() == null ? next() : failure.found();
    String form = UnreadForms.around(found, excerpt.text());
    if (form == null && start.ctes == 0 && jinja == null) {
      throw failure;
    }
    while (next().depth >= start.depth && kind(1) != EOF && kind(1) != SEMICOLON) {
      if (kind(1) == INTO || (next().depth == start.depth && startsChange())) {
        refuseChange();
      }
      getNextToken();
    }
    boolean ended = start.depth == 0 ? kind(1) != RPAREN && next().depth == 0 : kind(1) == RPAREN;
    boolean hasLogic = jinja != null && jinja.hasLogic(start.start, next().start);
    if (!ended || last().end <= start.start || !(hasLogic || start.ctes > 0 || form != null)) {
      throw failure;
    }
    nesting = start.nesting;
    ctes = start.ctes;
    Unread cause =
        new Unread(
            form == null ? "SQL that Tenon cannot read (" + words(failure) + ")" : form,
            span(found));
    QuerySyntax kept = gaps.takeUp(null, cause, extent(start.before, start.start));
    reach(kept.at());
    return kept;
  }

  final TenonException error(ParseException failure) {
    Token found = failure.found() == null ? next() : failure.found();
    String message = words(failure);
    if (!message.contains(";") || found.kind == SEMICOLON) {
      message += SyntaxHints.forToken(found, shown(found), last(), dialect);
    }
    return excerpt.error(
        message,
        found.kind == EOF ? last().end : found.start,
        found.kind == EOF ? last().end : found.end);
  }

  private String words(ParseException failure) {
    Token found = failure.found() == null ? next() : failure.found();
    String problem = failure.problem();
    if (problem.isEmpty()) {
      return found.kind == EOF ? "the SQL ends too soon" : "unexpected " + shown(found);
    }
    if (!problem.startsWith("expected")) {
      return problem;
    }
    return problem + (found.kind == EOF ? " but the SQL ends" : " but found " + shown(found));
  }

  private String shown(Token token) {
    int end = Math.min(token.end, token.start + LONGEST_SHOWN);
    return excerpt.text().substring(token.start, end).lines().findFirst().orElse("");
  }

  final Term test(Term.Test test, int start, Term... args) {
    return new Term.Predicate(test, List.of(args), from(start));
  }

  /** The first argument of EXTRACT, which means the same with and without quotes. */
  final Term datePart(Token token) {
    return StringUtils.isAlphanumeric(token.image.replace("_", ""))
        ? new Term.Keyword(token.image, span(token))
        : new Term.Constant(ConstantKind.STRING, token.image, span(token));
  }

  /** Passes over the rest of a PIVOT, a TABLESAMPLE or the like. */
  final void skipTableClause() throws ParseException {
    Token first = last();
    while (kind(1) != LPAREN && kind(1) != EOF && kind(1) != NUMBER && !closes(kind(1))) {
      getNextToken();
    }
    if (take(NUMBER)) {
      getNextToken();
    } else if (kind(1) == LPAREN) {
      skipBrackets();
    }
    if (kind(2) == LPAREN && (take("REPEATABLE") || take("SEED"))) {
      skipBrackets();
    }
    gap(upper(first), first.start);
  }
}
