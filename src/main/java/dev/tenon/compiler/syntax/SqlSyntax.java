package dev.tenon.compiler.syntax;

import dev.tenon.compiler.dialect.DialectModel;
import dev.tenon.compiler.source.Comment;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.Limits;
import dev.tenon.diagnostic.Span;
import dev.tenon.diagnostic.TenonException;
import dev.tenon.dialect.Dialect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a whole query, or one piece of one. */
public final class SqlSyntax {
  /**
   * A query or a dbt model.
   *
   * @param hasLogic whether its Jinja is more than references and settings
   * @param preamble the Jinja that stands before the query
   */
  public record Statement(
      QuerySyntax query,
      boolean hasJinja,
      boolean hasLogic,
      List<Unread> preamble,
      List<Comment> comments) {}

  private enum Unit {
    FILE,
    PIECE,
    BRANCH
  }

  private final Excerpt excerpt;
  private final @Nullable Jinja jinja;
  private final Lexer lexer;
  private final SqlGrammar parser;

  /** Where the first token starts. */
  private final int start;

  private SqlSyntax(Fragment sql, DialectModel dialect, Unit unit) {
    if (!dialect.isReadable()) {
      List<String> sources =
          Dialect.names().stream().filter(name -> DialectModel.of(name).isReadable()).toList();
      throw new TenonException(
          ErrorCode.UNSUPPORTED,
          "Tenon writes "
              + dialect
              + " but does not read it; choose from "
              + String.join(", ", sources));
    }
    Lexicon lexicon = Lexicon.of(dialect);
    excerpt = Excerpt.of(sql);
    jinja =
        unit == Unit.BRANCH ? Jinja.of(excerpt) : Jinja.in(excerpt, lexicon, unit == Unit.PIECE);
    lexer = new Lexer(excerpt, jinja, lexicon);
    parser = new SqlGrammar(lexer);
    parser.isBranch = unit == Unit.BRANCH;
    parser.open(excerpt, jinja, dialect, lexer);
    start = parser.next().start;
  }

  public static Statement statement(Fragment sql, DialectModel dialect) {
    return new SqlSyntax(sql, dialect, Unit.FILE).statement();
  }

  /**
   * One way through a model's blocks, in which each tag that is left stands for what its place
   * takes.
   */
  public static Statement branch(Fragment sql, DialectModel dialect) {
    return new SqlSyntax(sql, dialect, Unit.BRANCH).statement();
  }

  /** Exactly one expression. */
  public static Term expression(Fragment sql, DialectModel dialect) {
    SqlSyntax syntax = new SqlSyntax(sql, dialect, Unit.PIECE);
    try {
      Term term = syntax.parser.whole();
      return syntax.endPiece("one expression") ? term : syntax.keptWhole();
    } catch (ParseException failure) {
      throw syntax.parser.error(failure);
    }
  }

  /** Exactly one entry of a select list. */
  public static SelectSyntax.Item item(Fragment sql, DialectModel dialect) {
    SqlSyntax syntax = new SqlSyntax(sql, dialect, Unit.PIECE);
    try {
      SelectSyntax.Item item = syntax.parser.item();
      return syntax.endPiece("one output") ? item : new SelectSyntax.Item(syntax.keptWhole(), null);
    } catch (ParseException failure) {
      throw syntax.parser.error(failure);
    }
  }

  /** The comments of SQL that Tenon wrote; none if it is past what Tenon reads. */
  public static List<Comment> comments(String sql, DialectModel dialect) {
    Excerpt excerpt = Excerpt.whole(sql);
    Lexicon lexicon = Lexicon.of(dialect);
    try {
      Lexer lexer = new Lexer(excerpt, Jinja.in(excerpt, lexicon, false), lexicon);
      for (int kind = -1; kind != SqlGrammarConstants.EOF; ) {
        kind = lexer.getNextToken().kind;
      }
      return lexer.comments.found;
    } catch (TenonException unreadable) {
      return List.of();
    }
  }

  public static TenonException tooManyInputs(Span at) {
    return new TenonException(
        ErrorCode.LIMIT_EXCEEDED,
        "this join has more than " + Limits.INPUTS + " inputs; split it into several steps",
        at);
  }

  /** Checks that the text ends here, and says whether all of it was read. */
  private boolean endPiece(String what) {
    Token extra = parser.next();
    if (extra.kind != SqlGrammarConstants.EOF) {
      throw excerpt.error(
          "this must be exactly "
              + what
              + ", but more follows; remove it, or check for a missing operator",
          extra.start,
          extra.end);
    }
    return parser.gaps.isEmpty() && (jinja == null || jinja.preamble(start).isEmpty());
  }

  /** The piece as text, less a comment at its end that would swallow what follows. */
  private Term keptWhole() {
    int end = parser.last().end;
    String text = excerpt.text().stripTrailing();
    Span at = excerpt.span(0, jinja != null && text.endsWith("}") ? text.length() : end);
    return new Term.Kept(
        new Unread(jinja == null ? "SQL that Tenon cannot read" : "Jinja", at), at);
  }

  private Statement statement() {
    QuerySyntax query;
    try {
      query = parser.batch.query(parser);
    } catch (ParseException failure) {
      throw parser.error(failure);
    }
    boolean ended = false;
    while (parser.take(SqlGrammarConstants.SEMICOLON)) {
      ended = true;
    }
    Token extra = parser.next();
    if (extra.kind != SqlGrammarConstants.EOF) {
      throw ended
          ? excerpt.error(
              "a second statement starts here; keep one query in a file", extra.start, extra.end)
          : parser.error(new ParseException("", extra));
    }
    if (!parser.gaps.isEmpty()) {
      QuerySyntax reading = query instanceof QuerySyntax.Kept kept ? kept.reading() : query;
      query =
          parser.gaps.takeUp(
              reading, null, new Gaps.Extent(0, start, parser.last().end, excerpt.text().length()));
    }
    List<Unread> preamble = new ArrayList<>(0);
    if (jinja != null) {
      jinja
          .preamble(start)
          .forEach(
              block ->
                  preamble.add(
                      new Unread(
                          "Jinja before the query", excerpt.span(block.start(), block.end()))));
    }
    return new Statement(
        query,
        jinja != null,
        jinja != null && jinja.hasLogic(0, excerpt.text().length()),
        preamble,
        lexer.comments.kept(jinja));
  }
}
