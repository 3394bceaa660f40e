package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

import dev.tenon.compiler.dialect.SyntaxFeature;
import dev.tenon.compiler.source.Fragment;
import dev.tenon.diagnostic.ErrorCode;
import dev.tenon.diagnostic.SourceText;
import dev.tenon.diagnostic.TenonException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds what a script says about tables and their columns, and passes over the rest of it. */
public final class DdlSyntax extends TokenCursor {
  /** What the statements do, in order. */
  public interface Listener {
    /** Starts a table. The calls that follow are about it. */
    void create(List<Word> path, boolean replace, boolean ifMissing);

    /** Turns to an earlier table, and says whether there is one. */
    boolean alter(List<Word> path);

    void drop(List<Word> path);

    void addColumn(Word name, String type);

    /** Changes a column's name, or its type if that is not empty. */
    void changeColumn(Word name, Word newName, String type);

    /** Gives the column that was named last a collation. */
    void collate(String collation);

    void dropColumn(Word name);

    void rename(List<Word> path);

    /** The table has columns that the statement does not list. */
    void hasMoreColumns();
  }

  private static final Set<String> MODIFIERS =
      words(
          "OR REPLACE TEMP TEMPORARY GLOBAL LOCAL UNLOGGED EXTERNAL FOREIGN TRANSIENT VOLATILE CACHED"
              + " MEMORY DYNAMIC ICEBERG HYBRID SET MULTISET STREAMING MATERIALIZED SECURE RECURSIVE");
  private static final Set<String> AFTER_TYPE =
      words(
          "NOT NULL DEFAULT PRIMARY REFERENCES UNIQUE CHECK CONSTRAINT COLLATE COMMENT GENERATED AS"
              + " AUTO_INCREMENT AUTOINCREMENT IDENTITY OPTIONS ENCODE CHARSET ON MASK MASKING TAG"
              + " DISTKEY SORTKEY ENABLE USING FIRST AFTER CODEC MATERIALIZED ALIAS TTL SRID SPARSE"
              + " ROWGUIDCOL INVISIBLE VISIBLE STORAGE COMPRESSION KEY FOREIGN GO");
  private static final Set<String> OTHER_OBJECTS =
      words("CONSTRAINT PRIMARY FOREIGN UNIQUE CHECK INDEX KEY FULLTEXT SPATIAL PARTITION DEFAULT");

  /** A dump's rows and its client's commands are not SQL. */
  private static final Pattern NOT_SQL =
      Pattern.compile(
          "(?im)^COPY [^\\n]*? FROM stdin;$(?s:.*?)^\\\\\\.$|^\\\\[a-z].*+$|^(?<![(,]\\s{1,9})(?:REM|PROMPT) .*+$");

  private static final Pattern BACKTICK_NAME =
      Pattern.compile("(?i)(?:[(,.]|TABLE|EXISTS|VIEW)\\s*+`[^`\\n]++`");

  private final Listener listener;
  private final Excerpt excerpt;
  private final Lexer lexer;
  private Token current = new Token();

  /** Whether the ALTER TABLE being read has said ADD, which SQL Server does not repeat. */
  private boolean adding;

  private DdlSyntax(SourceText source, Listener listener) {
    this.listener = listener;
    Excerpt whole = Excerpt.of(Fragment.of(source));
    String sql =
        NOT_SQL.matcher(whole.text()).replaceAll(match -> " ".repeat(match.group().length()));
    this.excerpt = new Excerpt(sql, whole.whole());
    Set<SyntaxFeature> readings =
        EnumSet.of(
            SyntaxFeature.BACKTICK_NAMES,
            SyntaxFeature.BRACKET_NAMES,
            SyntaxFeature.ESCAPE_STRINGS,
            SyntaxFeature.UNKNOWN_NAMES_ARE_STRINGS);
    // The dialects that quote names with backticks are those that have backslash escapes.
    boolean backticks = sql.indexOf('`') >= 0 && BACKTICK_NAME.matcher(sql).find();
    readings.add(backticks ? SyntaxFeature.HASH_COMMENTS : SyntaxFeature.DOLLAR_STRINGS);
    if (backticks) {
      readings.add(SyntaxFeature.BACKSLASH_ESCAPES);
    } else {
      Collections.addAll(readings, SyntaxFeature.HASH_IN_NAMES, SyntaxFeature.DELIMITED_STRINGS);
    }
    this.lexer = new Lexer(excerpt, null, new Lexicon(readings));
  }

  /** Reads the script, and says whether it holds anything but blanks and comments. */
  public static boolean read(SourceText source, Listener listener) {
    DdlSyntax script = new DdlSyntax(source, listener);
    boolean any = script.kind(1) != EOF;
    try {
      while (script.kind(1) != EOF) {
        script.statement();
      }
    } catch (ParseException e) {
      Token found = e.found() == null ? script.next() : e.found();
      throw new TenonException(
          ErrorCode.INVALID_SCHEMA,
          e.problem() + " here; write CREATE TABLE name (column TYPE, ...)",
          script.span(found));
    }
    return any;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  @Override
  public Token getToken(int ahead) {
    Token token = current;
    for (int i = 0; i < ahead; i++) {
      if (token.next == null) {
        token.next = lexer.getNextToken();
      }
      token = token.next;
    }
    return token;
  }

  @Override
  public Token getNextToken() {
    current = getToken(1);
    return current;
  }

  @Override
  Excerpt excerpt() {
    return excerpt;
  }

  private boolean atWordOf(Set<String> words) {
    return isWord(1) && words.contains(upper(next()));
  }

  private boolean isWord(int ahead) {
    return kind(ahead) == WORD || getToken(ahead).keyword != 0;
  }

  private void statement() throws ParseException {
    if (take("CREATE")) {
      boolean replace = at("OR");
      while (atWordOf(MODIFIERS)) {
        getNextToken();
      }
      if (take("TABLE") && !at("FUNCTION")) {
        create(replace);
      } else if (take("VIEW")) {
        boolean ifMissing = takeIfExists();
        listener.create(path(), true, ifMissing);
        listener.hasMoreColumns();
      }
    } else if (at(2, "TABLE") && take("ALTER") && take("TABLE")) {
      takeIfExists();
      take("ONLY");
      adding = false;
      if (listener.alter(path())) {
        do {
          alteration();
          skipElement(0);
        } while (take(COMMA));
      }
    } else if (at(2, "TABLE") && take("DROP") && take("TABLE")) {
      takeIfExists();
      do {
        listener.drop(path());
      } while (take(COMMA));
    } else {
      getNextToken();
    }
  }

  private boolean takeIfExists() {
    boolean found = at("IF") && (at(2, "EXISTS") || at(2, "NOT"));
    if (found) {
      take("IF");
      take("NOT");
      take("EXISTS");
    }
    return found;
  }

  private Word name() throws ParseException {
    boolean quoted = kind(1) == QUOTED || kind(1) == STRING;
    if (!quoted && !isWord(1) && !(kind(1) == NATIVE && !next().image.isEmpty())) {
      throw new ParseException("expected a name", next());
    }
    Token token = getNextToken();
    return new Word(token.image, quoted, span(token));
  }

  private List<Word> path() throws ParseException {
    List<Word> path = new ArrayList<>();
    do {
      Word part = name();
      boolean mayHoldPath = part.at().text().startsWith("`") && !part.text().endsWith(".");
      for (String text : mayHoldPath ? part.text().split("\\.", -1) : new String[] {part.text()}) {
        path.add(new Word(text, part.quoted(), part.at()));
      }
    } while (take(DOT));
    return path;
  }

  private void create(boolean replace) throws ParseException {
    boolean ifMissing = takeIfExists();
    listener.create(path(), replace, ifMissing);
    if (kind(1) == LPAREN && kind(2) != SELECT && kind(2) != WITH) {
      elements();
    } else if (isWord(1) || kind(1) == LPAREN) {
      listener.hasMoreColumns();
    } else {
      throw new ParseException("expected (", next());
    }
    while (!atEndOfStatement()) {
      if (take("INHERITS")) {
        listener.hasMoreColumns();
      } else if (at("PARTITIONED")
          && kind(3) == LPAREN
          && (isWord(4) || kind(4) == QUOTED)
          && isWord(5)) {
        // Partition columns that are given types are columns of their own.
        take("PARTITIONED");
        take("BY");
        elements();
      } else {
        getNextToken();
      }
    }
  }

  /** Some scripts end their statements with GO, or with nothing. */
  private boolean atEndOfStatement() {
    return kind(1) == EOF
        || kind(1) == SEMICOLON
        || at("CREATE")
        || (at(2, "TABLE") && atAny("ALTER", "DROP"));
  }

  private void elements() throws ParseException {
    int depth = getNextToken().depth + 1;
    while (!take(RPAREN)) {
      if (at("LIKE") && kind(3) != LPAREN) {
        listener.hasMoreColumns();
      } else if (!atConstraint()) {
        listener.addColumn(name(), type());
      }
      skipElement(depth);
      if (!take(COMMA) && kind(1) != RPAREN) {
        throw new ParseException("expected )", next());
      }
    }
  }

  /** KEY and INDEX also name columns: {@code key VARCHAR(9)} against {@code KEY k (a)}. */
  private boolean atConstraint() {
    if (atAny("KEY", "INDEX", "EXCLUDE", "CHECK", "UNIQUE", "FULLTEXT", "SPATIAL")) {
      int open = kind(2) == LPAREN ? 2 : kind(3) == LPAREN ? 3 : 0;
      return atAny("CHECK", "UNIQUE")
          || at(2, "KEY")
          || at(2, "INDEX")
          || kind(2) == USING
          || kind(3) == USING
          || (open > 0
              && kind(open + 1) != NUMBER
              && kind(open + 1) != STRING
              && !at(open + 1, "MAX"));
    }
    return at("CONSTRAINT")
        || (at(2, "KEY") && atAny("PRIMARY", "FOREIGN"))
        || (at("PERIOD") && at(2, "FOR"))
        || (at("SUPPLEMENTAL") && at(2, "LOG"));
  }

  private void skipElement(int depth) throws ParseException {
    while (!atEndOfStatement()
        && next().depth >= depth
        && !(kind(1) == COMMA && next().depth == depth)) {
      if (next().depth == depth && (kind(2) == QUOTED || isWord(2)) && take("COLLATE")) {
        List<Word> collation = path();
        listener.collate(collation.get(collation.size() - 1).text());
      } else {
        getNextToken();
      }
    }
  }

  /** Takes a type and gives its text, less comments and the quotes around its name. */
  private String type() {
    StringBuilder text = new StringBuilder();
    int depth = next().depth + (kind(1) == RPAREN ? 1 : 0);
    int angles = 0;
    while (!atEndOfStatement() && next().depth >= depth) {
      boolean outermost = angles <= 0 && next().depth == depth;
      if (outermost && (kind(1) == COMMA || endsType())) {
        break;
      }
      if (!outermost && at("COMMENT") && kind(2) == STRING && take("COMMENT") && take(STRING)) {
        continue;
      }
      boolean apart = next().start > last().end && !text.isEmpty();
      Token token = getNextToken();
      if (token.kind == OPERATOR) {
        angles +=
            token.image.equals("<") ? 1 : token.image.startsWith(">") ? -token.image.length() : 0;
      }
      text.append(apart ? " " : "")
          .append(outermost && token.kind == QUOTED ? token.image : span(token).text());
    }
    // In brackets it is SQL Server's row version, and no time.
    return span(last()).text().equalsIgnoreCase("[timestamp]") ? "BINARY(8)" : text.toString();
  }

  private boolean endsType() {
    return atWordOf(AFTER_TYPE)
        || (at("CHARACTER") && at(2, "SET"))
        || (at("WITH") && !at(2, "TIME") && !at(2, "LOCAL"));
  }

  private void alteration() throws ParseException {
    adding = take("ADD") || (adding && kind(1) == QUOTED) || (adding && isWord(1) && isType(2));
    if (adding) {
      boolean isColumn = take("COLUMN") || take("COLUMNS");
      takeIfExists();
      if (kind(1) == LPAREN) {
        elements();
      } else if (isColumn || !(atWordOf(OTHER_OBJECTS) || atConstraint())) {
        listener.addColumn(name(), type());
      }
    } else if (take("DROP")) {
      if (take("COLUMN") || !atWordOf(OTHER_OBJECTS)) {
        takeIfExists();
        listener.dropColumn(name());
      }
    } else if (take("RENAME")) {
      rename();
    } else if (take("CHANGE")) {
      take("COLUMN");
      listener.changeColumn(name(), name(), type());
    } else if (atAny("MODIFY", "ALTER")) {
      retype();
    }
  }

  private boolean isType(int ahead) {
    return isWord(ahead)
        && !atAny(
            "DROP",
            "RENAME",
            "CHANGE",
            "MODIFY",
            "ALTER",
            "OWNER",
            "SET",
            "ENABLE",
            "DISABLE",
            "CONVERT",
            "ORDER",
            "VALIDATE",
            "CLUSTER",
            "REPLICA");
  }

  private void rename() throws ParseException {
    if (take("TO") || take(AS)) {
      listener.rename(path());
    } else if (take("COLUMN") || at(2, "TO")) {
      Word old = name();
      expect("TO");
      listener.changeColumn(old, name(), "");
    }
  }

  private void retype() throws ParseException {
    getNextToken();
    if (take(LPAREN)) {
      do {
        if (!atConstraint()) {
          Word column = name();
          listener.changeColumn(column, column, type());
        }
        skipElement(1);
      } while (take(COMMA));
      return;
    }
    if (!take("COLUMN") && atWordOf(OTHER_OBJECTS)) {
      return;
    }
    Word column = name();
    if (at(2, "DATA") && take("SET")) {
      take("DATA");
    }
    if (take("TYPE") || !atAny("SET", "DROP", "ADD", "RESET", "RESTART", "UNSET")) {
      listener.changeColumn(column, column, type());
    }
  }
}
