package dev.tenon.compiler.dialect;

/** How a dialect cuts text into tokens, and what its grammar has. */
public enum SyntaxFeature implements Feature {
  /** Double quotes make a string, not a name. */
  DOUBLE_QUOTED_STRINGS,
  /** Three quotes open a string that may hold quotes and line breaks. */
  TRIPLE_QUOTED_STRINGS,
  /** {@code $$text$$} is a string. */
  DOLLAR_STRINGS,
  /** {@code r'text'} has no escapes. */
  RAW_STRINGS,
  /** {@code E'text'} has backslash escapes. */
  ESCAPE_STRINGS,
  /** Strings that stand side by side are one string. */
  ADJACENT_STRINGS,
  /** A string goes on in one that starts the next line. */
  CONTINUED_STRINGS,
  /** A quote in a string is written twice, and not after a backslash. */
  DOUBLED_QUOTES,
  /** A backslash in a string starts an escape. */
  BACKSLASH_ESCAPES,
  /** A backslash also starts a form feed, or a character in octal or hexadecimal. */
  NUMBERED_ESCAPES,
  /** A backslash and u start a Unicode code point. */
  UNICODE_ESCAPES,
  /** A backslash before % or _ stays in the string, for LIKE. */
  WILDCARD_ESCAPES,
  /** A backslash before any other character is not simply dropped. */
  STRICT_ESCAPES,
  /**
   * The engine replaces a variable in braces after a dollar sign before it parses, even inside
   * quotes.
   */
  SUBSTITUTES_VARIABLES,
  /** A letter after a number gives its type, as in {@code 1L}. */
  NUMBER_SUFFIXES,
  /** An underscore may stand between digits. */
  DIGIT_SEPARATORS,
  /** A name may start with a digit. */
  DIGITS_START_NAMES,
  /** Backticks quote a name. */
  BACKTICK_NAMES,
  /** Square brackets quote a name. */
  BRACKET_NAMES,
  /** One key after USING needs no brackets. */
  BARE_USING_KEY,
  /** A name in double quotes that is no column is a string. */
  UNKNOWN_NAMES_ARE_STRINGS,
  /** A backslash in a quoted name starts an escape. */
  BACKSLASH_IN_NAMES,
  /** One pair of quotes may hold a whole path, and a project's name may have hyphens. */
  PROJECT_PATHS,
  /** {@code #} starts a comment. */
  HASH_COMMENTS,
  /** {@code //} starts a comment. */
  SLASH_COMMENTS,
  /** Block comments nest. */
  NESTED_COMMENTS,
  /** Two hyphens start a comment only before a blank, and a comment that opens with ! is run. */
  CONDITIONAL_COMMENTS,
  /** Operators such as {@code @>}, {@code ?|} and {@code <->} exist. */
  SYMBOL_OPERATORS,
  /** {@code BINARY x} and {@code _utf8'x'} give a value a character set. */
  CHARSET_OPERATORS,
  /** Shifts bind before {@code &}, and that before {@code |}. */
  RANKED_BIT_OPERATORS,
  /** {@code ^} binds before {@code *}. */
  CARET_BINDS_FIRST,
  /** IN, LIKE and BETWEEN bind before a comparison, and IS after it. */
  RANKED_PREDICATES,
  /** {@code <} binds before {@code =}, and IS compares any two values. */
  IS_COMPARES_VALUES,
  /** {@code x -> x + 1} is a function. */
  LAMBDAS,
  /** {@code x -> 'key'} reads JSON. */
  JSON_ARROWS,
  /** {@code x:key} reads JSON. */
  COLON_PATHS,
  /** {@code x.y} may be a field of the column x. */
  DOTTED_FIELDS,
  /** Any expression may follow INTERVAL, and not only a constant. */
  INTERVAL_OF_EXPRESSION,
  /** A select list may end in a comma. */
  TRAILING_COMMAS,
  /** A query may start with its FROM clause. */
  FROM_FIRST,
  /** An item may be written {@code name: value}. */
  PREFIX_ALIASES,
  /** Words such as {@code SQL_NO_CACHE} and {@code DISTINCTROW} may follow SELECT. */
  SELECT_OPTIONS,
  /** INTERSECT does not bind before UNION. */
  SET_OPERATIONS_IN_ORDER,
  /** A CTE may read itself without RECURSIVE. */
  IMPLICIT_RECURSION,
  /** A comma in FROM binds as CROSS JOIN does, and not more loosely. */
  COMMA_IS_JOIN,
  /** A JOIN with no ON pairs every row. */
  JOIN_WITHOUT_ON,
  /** The joins after a JOIN with no condition are its right side. */
  BARE_JOIN_NESTS,
  /** FULL after a table is an alias for it. */
  FULL_IS_A_NAME,
  /** POSITIONAL JOIN exists. */
  POSITIONAL_JOIN,
  /** A table name that ends in a star stands for every table that starts so. */
  WILDCARD_TABLES,
  /** In a recursive WITH, a CTE may read one that is listed after it. */
  FORWARD_CTES,
  /** An item may be written {@code name = value}. */
  EQUALS_ALIASES,
  /** {@code CONVERT(type, value, style)} is a cast. */
  CONVERT_TO_TYPE,
  /** Table, join and query hints such as {@code WITH (NOLOCK)} exist. */
  HINTS,
  /** DECLARE, SET and USE may stand before the query, and a line of GO ends a statement. */
  BATCHES,
  /** A name may hold {@code #}. */
  HASH_IN_NAMES,
  /** {@code q'[text]'} is a string with no escapes. */
  DELIMITED_STRINGS,
  /** {@code !<}, {@code !>} and {@code ^=} compare, and a blank may stand inside {@code <=}. */
  LOOSE_COMPARISONS,
  /** ROWNUM numbers the rows that pass WHERE. */
  ROWNUM,
  /** START WITH and CONNECT BY walk a hierarchy. */
  CONNECT_BY
}
