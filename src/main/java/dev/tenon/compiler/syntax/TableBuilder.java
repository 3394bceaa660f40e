package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.syntax.FromSyntax.Alias;
import dev.tenon.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Collects one FROM item and the clauses that follow it. */
final class TableBuilder {
  private final ParserBase parser;
  private boolean lateral;
  private FromSyntax.@Nullable Position position;
  private List<Word> path = List.of();
  private @Nullable QuerySyntax query;
  private @Nullable Term call;
  private @Nullable FromSyntax inner;
  private @Nullable Unread kept;
  private String keptName = "";
  private @Nullable Alias alias;
  private FromSyntax.@Nullable Pivot pivot;
  private boolean takesAlias = true;
  private @Nullable String file;
  private Span at = Span.NONE;

  TableBuilder(ParserBase parser) {
    this.parser = parser;
  }

  /** The item's query, if it is nothing but one in brackets. */
  static @Nullable QuerySyntax bareQuery(FromSyntax item) {
    return item instanceof FromSyntax.Subquery subquery && subquery.alias() == null
        ? subquery.query()
        : null;
  }

  void lateral() {
    lateral = true;
  }

  /** ONLY leaves out the rows of tables that inherit, and would pass for a table with an alias. */
  void takeOnly() {
    if (parser.at("ONLY") && parser.atName(2) && parser.dialect.isReserved("only")) {
      parser.gap("ONLY", parser.getNextToken().start);
    }
  }

  void query(QuerySyntax body) {
    query = body;
  }

  void bracketed(FromSyntax item) {
    query = bareQuery(item);
    inner = query == null ? item : null;
  }

  void function(Term term, List<Word> name) {
    call = term;
    path = name;
  }

  void path(List<Word> written) throws ParseException {
    path = written;
    if (!parser.reads(SyntaxFeature.PROJECT_PATHS)) {
      return;
    }
    List<Word> words = parser.atOperator(1, "-") ? List.of(hyphenated(written.get(0))) : written;
    path = new ArrayList<>();
    for (Word word : words) {
      for (String part : word.text().split(word.hasJinja() ? "\\.(?![^{]*}})" : "\\.", -1)) {
        if (part.isEmpty()) {
          throw new ParseException(
              "a part of this name is empty; remove the extra dot", parser.last());
        }
        path.add(new Word(part, word.quoted(), word.hasJinja() && part.contains("{{"), word.at()));
      }
    }
  }

  /** The whole of a name such as {@code my-project-12.sales.orders}, as if it stood in quotes. */
  private Word hyphenated(Word first) {
    while (parser.next().start == parser.last().end && continuesName(parser.next())) {
      parser.getNextToken();
    }
    Span whole = parser.from(parser.offsetOf(first.at()));
    return new Word(whole.text().replace("`", ""), true, whole);
  }

  private static boolean continuesName(Token token) {
    return switch (token.kind) {
      case WORD, QUOTED, NUMBER, NATIVE, DOT -> true;
      default -> token.keyword != 0 || (token.kind == OPERATOR && token.image.equals("-"));
    };
  }

  void file(Token name) {
    kept = new Unread("a file that the engine reads", parser.span(name));
    file = StringUtils.unwrap(name.image, '\'').replace("''", "'");
    String last = file.substring(file.lastIndexOf('/') + 1);
    keptName = last.indexOf('.') > 0 ? last.substring(0, last.indexOf('.')) : "";
  }

  void jinja(Span name) throws ParseException {
    kept = new Unread(ParserBase.MACRO, name);
    keptName = parser.last().kind == WORD ? parser.last().image : "";
    if (parser.kind(1) == LPAREN) {
      parser.skipBrackets();
      parser.gap(ParserBase.MACRO, parser.offsetOf(name));
    }
  }

  void end(int start) {
    at = parser.from(start);
  }

  void alias(Alias name) {
    alias = name;
    takesAlias = false;
  }

  /** Takes the clauses that stand here, and says whether an alias follows them. */
  boolean takeClauses() throws ParseException {
    while (true) {
      int start = parser.next().start;
      if (parser.kind(1) == TABLE_CLAUSE && parser.atAny("PIVOT", "UNPIVOT")) {
        parser.getNextToken();
        FromSyntax.Pivot next = new PivotReader(parser).read(finish());
        if (next != null) {
          pivot = next;
          alias = null;
        }
        takesAlias = true;
      } else if (parser.take(TABLE_CLAUSE)) {
        parser.skipTableClause();
        takesAlias = true;
      } else if (call != null && parser.kind(1) == WITH) {
        takePosition();
      } else if (parser.kind(1) == PARTITION
          || (parser.kind(1) == WITH && parser.kind(2) == LPAREN)) {
        String what =
            parser.kind(1) == WITH
                ? "a table hint that changes the rows"
                : "a partitioned outer join";
        parser.getNextToken();
        parser.take("BY");
        parser.skipBrackets();
        parser.gap(what, start);
      } else if (parser.kind(1) == NATIVE && parser.last().end == start) {
        do {
          parser.getNextToken();
        } while (parser.take(DOT));
        parser.gap("a database link", start);
      } else if (atVersion()) {
        skipVersion(start);
      } else if ((parser.at(2, "INDEX") || parser.at(2, "KEY"))
          && parser.atAny("USE", "FORCE", "IGNORE")) {
        skipIndexHint();
      } else {
        return takesAlias && parser.atTableAlias() && !parser.atNearest();
      }
    }
  }

  private void takePosition() throws ParseException {
    parser.getNextToken();
    boolean fromZero = !parser.take("ORDINALITY");
    Word name = null;
    if (fromZero) {
      parser.expect("OFFSET");
      if (parser.atTableAlias()) {
        parser.take(AS);
        name = parser.word(parser.getNextToken());
      }
    }
    position = new FromSyntax.Position(fromZero, name);
  }

  private boolean atVersion() {
    int ahead = parser.kind(1) == FOR ? 2 : 1;
    return parser.kind(ahead) == WORD && parser.kind(ahead + 1) == AS && parser.at(ahead + 2, "OF");
  }

  private void skipVersion(int start) throws ParseException {
    while (!parser.take("OF")) {
      parser.getNextToken();
    }
    ((SqlGrammar) parser).expression();
    parser.gap("a read of an earlier version", start);
  }

  /** Which index is used does not change the rows. */
  private void skipIndexHint() throws ParseException {
    while (parser.kind(1) != LPAREN && parser.kind(1) != EOF) {
      parser.getNextToken();
    }
    parser.skipBrackets();
  }

  FromSyntax finish() {
    if (pivot != null) {
      return pivot.as(alias);
    }
    if (query != null) {
      return new FromSyntax.Subquery(query, lateral, alias, at);
    }
    if (call != null) {
      return new FromSyntax.Function(
          call, path.get(path.size() - 1).text(), lateral, position, alias, alias != null);
    }
    if (inner != null) {
      return alias == null ? inner : aliased(inner);
    }
    if (kept == null
        && parser.reads(SyntaxFeature.WILDCARD_TABLES)
        && path.get(path.size() - 1).text().endsWith("*")) {
      return new FromSyntax.Kept(
          new Unread("a wildcard table", at), path.get(path.size() - 1).text(), null, alias);
    }
    if (kept == null) {
      return new FromSyntax.Table(path, alias, at);
    }
    Jinja.Reference reference = Jinja.reference(at.text());
    if (reference != null) {
      return new FromSyntax.DbtRef(reference.source(), reference.path(), alias, at);
    }
    // With no name of its own, a macro may stand for several tables, or for a table and its alias.
    if (!parser.isBranch
        && alias == null
        && keptName.isEmpty()
        && !at.text().matches("\\{\\{-?\\s*this\\s*-?}}")) {
      parser.gaps.add(kept.why(), parser.offsetOf(at), parser.last().end, true);
    }
    return new FromSyntax.Kept(kept, keptName, file, alias);
  }

  /** A join in brackets with an alias is a subquery over it. */
  private FromSyntax aliased(FromSyntax join) {
    return new FromSyntax.Subquery(SelectSyntax.all(join, null, at), lateral, alias, at);
  }
}
