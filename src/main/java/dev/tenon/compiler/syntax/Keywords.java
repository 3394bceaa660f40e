package dev.tenon.compiler.syntax;

import static dev.tenon.compiler.syntax.SqlGrammarConstants.*;

/**
 * Decides which words are keywords. Few words are reserved in every dialect, so most are keywords
 * only between certain neighbours. That lets the grammar choose on one token.
 */
final class Keywords {
  private static final int SLOTS = 512;
  private static final int LONGEST = 16;
  private static final String[] WORDS = new String[SLOTS];
  private static final int[] KINDS = new int[SLOTS];

  static {
    for (int kind = SELECT; kind <= WITHIN; kind++) {
      add(kind, tokenImage[kind].substring(1, tokenImage[kind].length() - 1));
    }
    add(JOIN_WORD, "INNER LEFT RIGHT FULL OUTER CROSS NATURAL SEMI ANTI ASOF POSITIONAL");
    add(MATCH_WORD, "LIKE ILIKE RLIKE REGEXP GLOB SIMILAR");
    add(OPERATOR, "DIV MOD XOR");
    add(CAST, "TRY_CAST SAFE_CAST");
    add(JOIN, "STRAIGHT_JOIN");
    add(NULL_TEST, "ISNULL NOTNULL");
    add(NULL_RULE, "IGNORE RESPECT");
    add(TABLE_CLAUSE, "PIVOT UNPIVOT TABLESAMPLE SAMPLE MATCH_RECOGNIZE BEFORE CHANGES");
    add(LAST_CLAUSE, "CLUSTER DISTRIBUTE SORT CONNECT START");
  }

  private Keywords() {}

  private static void add(int kind, String words) {
    for (String word : words.split(" ", -1)) {
      int slot = slot(word);
      while (WORDS[slot] != null) {
        slot = (slot + 1) % SLOTS;
      }
      WORDS[slot] = word;
      KINDS[slot] = kind;
    }
  }

  private static int slot(String word) {
    int length = word.length();
    int hash = (word.charAt(0) | 32) * 31 + (word.charAt(length - 1) | 32);
    return ((hash * 31 + (word.charAt(length / 2) | 32)) * 7 + length) % SLOTS;
  }

  /** The kind of keyword that the word spells in any case, or 0. */
  static int spelledBy(String word) {
    if (word.length() < 2 || word.length() > LONGEST) {
      return 0;
    }
    for (int slot = slot(word); WORDS[slot] != null; slot = (slot + 1) % SLOTS) {
      if (spells(word, WORDS[slot])) {
        return KINDS[slot];
      }
    }
    return 0;
  }

  /** Compares in ASCII alone, since a dotless i is no keyword's letter. */
  static boolean spells(String word, String upper) {
    if (word.length() != upper.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if ((c >= 'a' && c <= 'z' ? c - 32 : c) != upper.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The kind of a word that spells a keyword. {@code next} has not been given its own yet. */
  static int kindOf(Token word, Token previous, Token next, boolean intervalOfExpression) {
    int kind = word.keyword;
    int before = previous.kind;
    if (before == DOT || (next.kind == DOT && next.start == word.end)) {
      return WORD;
    }
    if (before == AS && (kind > NOT || next.kind == COMMA || next.keyword == FROM)) {
      return WORD;
    }
    boolean infix = endsOperand(before);
    if (kind <= INTO) {
      return kind == NOT && infix ? INFIX_NOT : kind;
    }
    boolean afterClause = infix || before == ALL || before == STAR;
    boolean holds =
        switch (kind) {
          case END, ASC, DESC -> afterClause;
          case FOR -> infix;
          case BY ->
              before == GROUP
                  || before == ORDER
                  || before == PARTITION
                  || before == LAST_CLAUSE
                  || isWord(previous, "SIBLINGS");
          case GROUP, PARTITION -> next.keyword == BY;
          case ORDER -> next.keyword == BY || isWord(next, "SIBLINGS");
          case LIMIT -> afterClause ? startsOperand(next) : before == COMMA && next.kind == NUMBER;
          case OFFSET, QUALIFY, WINDOW -> afterClause && startsOperand(next);
          case FETCH -> isWord(next, "FIRST") || isWord(next, "NEXT");
          case MINUS -> afterClause && (next.kind == LPAREN || startsOperandOfSet(next));
          case JOIN_WORD ->
              (infix || before == JOIN_WORD)
                  && (next.keyword == JOIN || next.keyword == JOIN_WORD || isWord(next, "APPLY"));
          case MATCH_WORD -> (infix || before == INFIX_NOT) && startsOperand(next);
          case OPERATOR, ESCAPE, COLLATE -> infix && startsOperand(next);
          case NULL_TEST -> infix && next.kind != LPAREN;
          case NULL_RULE -> next.keyword == NULLS;
          case NULLS -> isWord(next, "FIRST") || isWord(next, "LAST");
          case OVER -> (before == RPAREN || previous.keyword == NULLS) && startsOperand(next);
          case FILTER -> before == RPAREN && next.kind == LPAREN;
          case WITHIN -> next.keyword == GROUP;
          case AT -> infix && isWord(next, "TIME");
          case TOP -> (before == SELECT || before == DISTINCT) && next.kind == NUMBER;
          case CAST, EXTRACT, TRIM, POSITION, SUBSTRING, MATCH_CONDITION -> next.kind == LPAREN;
          case INTERVAL -> before != CAST_TO && startsAmount(next, intervalOfExpression);
          case LATERAL -> infix ? isWord(next, "VIEW") : startsOperand(next);
          case VALUES -> (!infix || before == RPAREN) && startsRows(next);
          case TABLE_CLAUSE -> infix && (next.kind == LPAREN || isTableClause(word, next));
          case LAST_CLAUSE -> afterClause && (next.keyword == BY || next.keyword == WITH);
          default -> false;
        };
    if (kind == AT && infix && next.kind == LPAREN) {
      return TABLE_CLAUSE;
    }
    if (kind == LAST_CLAUSE && next.keyword == WITH && !isWord(word, "START")) {
      return WORD;
    }
    return holds ? kind : WORD;
  }

  static boolean endsOperand(int kind) {
    return switch (kind) {
      case WORD, QUOTED, JINJA, STRING, JINJA_STRING, NUMBER, BYTES, NATIVE -> true;
      case RPAREN, RBRACKET, RBRACE -> true;
      case END, NULL, TRUE, FALSE, ASC, DESC, NULL_TEST -> true;
      default -> false;
    };
  }

  private static boolean startsOperand(Token next) {
    return switch (next.kind) {
      case QUOTED, JINJA, STRING, JINJA_STRING, NUMBER, BYTES, NATIVE -> true;
      case LPAREN, LBRACKET, COLON -> true;
      case OPERATOR -> next.image.equals("-") || next.image.equals("+");
      case WORD ->
          switch (next.keyword) {
            case NOT, NULL, TRUE, FALSE, CASE, ALL -> true;
            case GROUP, ORDER, END -> false;
            default -> next.keyword == 0 || next.keyword > INTO;
          };
      default -> false;
    };
  }

  private static boolean startsOperandOfSet(Token next) {
    return next.keyword == SELECT || next.keyword == ALL || next.keyword == DISTINCT;
  }

  private static boolean startsAmount(Token next, boolean anyExpression) {
    return switch (next.kind) {
      case STRING, NUMBER, JINJA, JINJA_STRING -> true;
      default ->
          anyExpression && startsOperand(next) && next.keyword != ASC && next.keyword != DESC;
    };
  }

  private static boolean startsRows(Token next) {
    return next.kind == LPAREN || next.kind == NUMBER || next.kind == STRING || isWord(next, "ROW");
  }

  private static boolean isTableClause(Token word, Token next) {
    return isWord(word, "TABLESAMPLE")
        || (isWord(word, "UNPIVOT") && (isWord(next, "INCLUDE") || isWord(next, "EXCLUDE")))
        || (isWord(word, "SAMPLE") && next.kind == WORD && next.keyword == 0);
  }

  /** Whether the token is that word with no quotes, be it a keyword here or not. */
  static boolean isWord(Token token, String upper) {
    return (token.kind == WORD || token.keyword != 0) && spells(token.image, upper);
  }
}
