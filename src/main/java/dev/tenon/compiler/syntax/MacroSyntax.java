package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.AND;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.AS;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.BETWEEN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.CASE;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.CAST;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.CAST_TO;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.COMMA;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.DOT;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.EOF;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.FROM;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.IN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.INFIX_NOT;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.IS;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.JINJA;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.LIMIT;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.LPAREN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.MATCH_WORD;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.NOT;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.NULL;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.NUMBER;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.OPERATOR;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.OR;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.ORDER;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.QUOTED;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.RPAREN;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.SEMICOLON;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.STAR;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.STRING;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.UNION;
import static dev.tenon.compiler.syntax.SqlGrammarConstants.WORD;

import dev.tenon.compiler.plan.Placeholder;
import dev.tenon.compiler.plan.Verbatim;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tags that are left in one branch of a model. Each is taken to write what its place
 * calls for: a value, a name, a type, a table or a query. In any other text, a tag is a gap.
 */
final class MacroSyntax {
  private static final Pattern GROUP_BY = Pattern.compile("(?s)\\{\\{ dbt_utils\\.group_by\\(.*");
  private static final Pattern AMOUNT = Pattern.compile("\\s*+(\\w*+)\\s*+");

  private final ParserBase parser;

  MacroSyntax(ParserBase parser) {
    this.parser = parser;
  }

  /** Notes the tag just taken as a name. */
  void name() {
    if (!parser.isBranch) {
      parser.gap(ParserBase.MACRO, parser.last().start);
    }
  }

  /** The names just taken as a value. Beside an operator, a macro was trusted to write one term. */
  Term value(List<Word> path, Token before, int start) {
    Word first = path.get(0);
    if (!parser.isBranch || path.size() > 1 || !first.hasJinja() || first.quoted()) {
      return new Term.Path(path, path.size() == 1 ? first.at() : parser.from(start));
    }
    boolean isTerm =
        isOperator(before.kind)
            || isOperator(parser.kind(1))
            || !first.text().matches("(?s)\\{\\{[^{]*}}");
    return new Term.Macro(
        first.text(), isTerm ? Verbatim.Role.TERM : Verbatim.Role.VALUE, first.at());
  }

  private static boolean isOperator(int kind) {
    return switch (kind) {
      case OPERATOR, STAR, AND, OR, NOT, INFIX_NOT, IS, IN, BETWEEN, MATCH_WORD, CAST_TO -> true;
      default -> false;
    };
  }

  /** A macro may end in a comma, so what looks like its alias stays behind it with no AS. */
  Term withBareAlias(Term.Macro macro) {
    return new Term.Macro(
        macro.sql() + " " + parser.getNextToken().image, Verbatim.Role.VALUE, macro.at());
  }

  /** Whether a macro with no comma before it stands here, and so writes more items with theirs. */
  boolean atMoreItems() {
    return parser.isBranch
        && parser.kind(1) == JINJA
        && (parser.kind(2) == COMMA || parser.kind(2) == FROM || parser.kind(2) == JINJA);
  }

  SelectSyntax.Item moreItems() {
    return new SelectSyntax.Item(taken(Verbatim.Role.MORE_ITEMS), null);
  }

  /** Whether an item follows the macro here with no comma, which the macro then writes. */
  boolean atItemsBefore() {
    return parser.isBranch
        && parser.kind(1) == JINJA
        && switch (parser.kind(2)) {
          case WORD, QUOTED ->
              parser.kind(3) == DOT || parser.kind(3) == LPAREN || parser.kind(3) == AS;
          case CASE, CAST, NUMBER, STRING, NULL -> true;
          default -> false;
        };
  }

  /** Whether a macro stands here with no more of its select behind it. */
  boolean endsSelect() {
    return parser.isBranch
        && parser.kind(1) == JINJA
        && switch (parser.kind(2)) {
          case RPAREN, EOF, SEMICOLON, UNION, ORDER, LIMIT -> true;
          default -> false;
        };
  }

  boolean atGroupBy() {
    return parser.isBranch
        && parser.kind(1) == JINJA
        && GROUP_BY.matcher(parser.next().image).matches();
  }

  SelectSyntax.GroupBy groupBy() {
    Term keys = taken(Verbatim.Role.GROUP_BY);
    return new SelectSyntax.GroupBy(
        List.of(new SelectSyntax.Group(SelectSyntax.GroupKind.KEYS, List.of(keys), List.of())),
        keys.at());
  }

  boolean atWindow() {
    return parser.isBranch
        && parser.last().kind == LPAREN
        && parser.kind(1) == JINJA
        && parser.kind(2) == RPAREN;
  }

  /** The tag just taken as all of a window. The plan holds it as the one key of PARTITION BY. */
  List<Term> window() {
    return List.of(taken(Verbatim.Role.WINDOW));
  }

  Term.Macro taken(Verbatim.Role role) {
    return new Term.Macro(parser.last().image, role, parser.span(parser.last()));
  }

  /** The tag just taken as a whole query. */
  QuerySyntax query() {
    Span at = parser.span(parser.last());
    if (parser.isBranch) {
      return new QuerySyntax.Macro(at);
    }
    name();
    return new QuerySyntax.Kept(new Unread(ParserBase.MACRO, at), null, false, at);
  }

  /** Whether the table's name that starts here is kept whole, and not read part by part. */
  boolean atTable() {
    return parser.isBranch
        ? parser.kind(1) == JINJA && parser.kind(2) != DOT && !parser.word(parser.next()).quoted()
        : parser.atNameWithJinja();
  }

  /** The string just taken, which has tags in it. */
  Term string() {
    Span at = parser.span(parser.last());
    String written = at.text();
    char quote = written.charAt(0);
    if (!parser.isBranch
        || (quote != '\'' && quote != '"')
        || written.startsWith(String.valueOf(quote).repeat(3))) {
      return new Term.Kept(new Unread("Jinja in a string", at), at);
    }
    List<String> texts = new ArrayList<>();
    List<String> tags = new ArrayList<>();
    int from = 1;
    for (JinjaTag tag : Jinja.of(Excerpt.whole(written)).tags) {
      texts.add(unescaped(quote + written.substring(from, tag.start()) + quote));
      tags.add(written.substring(tag.start(), tag.end()));
      from = tag.end();
    }
    texts.add(unescaped(quote + written.substring(from)));
    return new Term.Supplied(new Placeholder.Text(texts, tags), at);
  }

  private String unescaped(String string) {
    return new Lexer(Excerpt.whole(string), null, Lexicon.of(parser.dialect)).getNextToken().image;
  }

  /**
   * {@code INTERVAL '{{ n }} days'} is read as {@code INTERVAL {{ n }} days}; null for any other.
   */
  Term.@Nullable Interval interval(Term amount, String unit, Span at) {
    if (amount instanceof Term.Supplied supplied
        && supplied.value() instanceof Placeholder.Text text
        && text.tags().size() == 1
        && text.texts().get(0).matches("\\s*+-?")) {
      Matcher own = AMOUNT.matcher(text.texts().get(1));
      if (own.matches() && own.group(1).isEmpty() != unit.isEmpty()) {
        Term count =
            new Term.Macro(
                text.texts().get(0).strip() + text.tags().get(0), Verbatim.Role.VALUE, amount.at());
        return new Term.Interval(count, true, own.group(1) + unit, at);
      }
    }
    return null;
  }

  /** Whether a macro writes the whole of the type that starts here. */
  boolean atType() {
    return parser.isBranch && parser.kind(1) == JINJA && parser.kind(2) != LPAREN;
  }
}
