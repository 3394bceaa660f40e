package dev.tenon.compiler.dialect;

/** The yes-or-no keys that say how a dialect's SQL is read. */
public enum Reading implements Key {
  /** Double quotes make a string, not a name. */
  DOUBLE_QUOTED_STRINGS("read.double-quoted-strings"),
  /** Three quotes open a string that may hold quotes and line breaks. */
  TRIPLE_QUOTED_STRINGS("read.triple-quoted-strings"),
  /** {@code $$text$$} is a string. */
  DOLLAR_STRINGS("read.dollar-strings"),
  /** {@code r'text'} has no escapes. */
  RAW_STRINGS("read.raw-strings"),
  /** {@code E'text'} has backslash escapes. */
  ESCAPE_STRINGS("read.escape-strings"),
  /** Strings that stand side by side are one string. */
  ADJACENT_STRINGS("read.adjacent-strings"),
  /** A backslash also starts a form feed, or a character in octal or hexadecimal. */
  NUMBERED_ESCAPES("read.numbered-escapes"),
  /** A backslash and u start a Unicode code point. */
  UNICODE_ESCAPES("read.unicode-escapes"),
  /** A backslash before % or _ stays in the string, for LIKE. */
  WILDCARD_ESCAPES("read.wildcard-escapes"),
  /** A backslash before any other character is not simply dropped. */
  STRICT_ESCAPES("read.strict-escapes"),
  /** A letter after a number gives its type, as in {@code 1L}. */
  NUMBER_SUFFIXES("read.number-suffixes"),
  /** A name may start with a digit. */
  DIGITS_START_NAMES("read.digits-start-names"),
  BACKTICK_NAMES("read.backtick-names"),
  BRACKET_NAMES("read.bracket-names"),
  /** One pair of quotes may hold a whole path, and a project's name may have hyphens. */
  PROJECT_PATHS("read.project-paths"),
  HASH_COMMENTS("read.hash-comments"),
  SLASH_COMMENTS("read.slash-comments"),
  NESTED_COMMENTS("read.nested-comments"),
  /** Two hyphens start a comment only before a blank, and a comment that opens with ! is run. */
  CONDITIONAL_COMMENTS("read.conditional-comments"),
  /** {@code ||} is OR and {@code &&} is AND. */
  PIPES_ARE_OR("read.pipes-are-or"),
  /** {@code ||} binds as {@code +} does. Without one of these three keys it binds more loosely. */
  PIPES_BIND_AS_PLUS("read.pipes-bind-as-plus"),
  PIPES_BIND_AS_TIMES("read.pipes-bind-as-times"),
  PIPES_BIND_FIRST("read.pipes-bind-first"),
  /** Shifts bind before {@code &}, and that before {@code |}. */
  RANKED_BIT_OPERATORS("read.ranked-bit-operators"),
  /** {@code ^} binds before {@code *}. */
  CARET_BINDS_FIRST("read.caret-binds-first"),
  /** IN, LIKE and BETWEEN bind before a comparison, and IS after it. */
  RANKED_PREDICATES("read.ranked-predicates"),
  /** {@code <} binds before {@code =}, and IS compares any two values. */
  IS_COMPARES_VALUES("read.is-compares-values"),
  /** Operators such as {@code @>}, {@code ?|} and {@code <->} exist. */
  SYMBOL_OPERATORS("read.symbol-operators"),
  /** {@code x -> x + 1} is a function. */
  LAMBDAS("read.lambdas"),
  /** {@code x -> 'key'} reads JSON. */
  JSON_ARROWS("read.json-arrows"),
  /** {@code x:key} reads JSON. */
  COLON_PATHS("read.colon-paths"),
  /** {@code x.y} may be a field of the column x. */
  DOTTED_FIELDS("read.dotted-fields"),
  /** Any expression may follow INTERVAL, and not only a constant. */
  INTERVAL_OF_EXPRESSION("read.interval-of-expression"),
  /** A NULL in one row value equals a NULL in another. */
  ROW_NULLS_MATCH("read.row-nulls-match"),
  TRAILING_COMMAS("read.trailing-commas"),
  /** A query may start with its FROM clause. */
  FROM_FIRST("read.from-first"),
  /** A comma in FROM binds as CROSS JOIN does, and not more loosely. */
  COMMA_IS_JOIN("read.comma-is-join"),
  JOIN_WITHOUT_ON("read.join-without-on"),
  /** The joins after a JOIN with no condition are its right side. */
  BARE_JOIN_NESTS("read.bare-join-nests"),
  /** FULL after a table is an alias for it. */
  FULL_IS_A_NAME("read.full-is-a-name"),
  /** A subquery in FROM may read the items to its left without LATERAL. */
  IMPLICIT_LATERAL("read.implicit-lateral"),
  /** Where a side has two columns of a USING key's name, the first is the key. */
  USING_TAKES_FIRST("read.using-takes-first"),
  /** After USING, {@code r.*} leaves out the keys. */
  STAR_OMITS_KEYS("read.star-omits-keys"),
  /** After USING, {@code r.*} puts the keys first. */
  STAR_LEADS_WITH_KEYS("read.star-leads-with-keys"),
  /** The alias of an UNNEST names its element. */
  ALIAS_NAMES_ELEMENT("read.alias-names-element"),
  /** The fields of an unnested record are columns, and {@code FROM t, t.list} unnests. */
  VALUE_TABLES("read.value-tables"),
  /** A CTE may read itself without RECURSIVE. */
  IMPLICIT_RECURSION("read.implicit-recursion"),
  /** INTERSECT does not bind before UNION. */
  SET_OPERATIONS_IN_ORDER("read.set-operations-in-order"),
  /** GROUP BY and HAVING may read an alias of the select list. */
  ALIASES_IN_GROUPS("read.aliases-in-groups"),
  ALIASES_IN_WHERE("read.aliases-in-where"),
  /** As a whole key of GROUP BY, an alias comes before a column of its name. */
  ALIASES_FIRST_IN_GROUP("read.aliases-first-in-group"),
  /** In HAVING and QUALIFY an alias comes before a column of its name. */
  ALIASES_FIRST_IN_HAVING("read.aliases-first-in-having"),
  /** Inside an ORDER BY expression an alias comes before a column of its name. */
  ALIASES_FIRST_IN_ORDER("read.aliases-first-in-order"),
  /** The vendor does not say which of the two comes first there, so Tenon does not choose. */
  ALIASES_UNRANKED_IN_ORDER("read.aliases-unranked-in-order"),
  /** In HAVING and QUALIFY a column comes before an alias even if it is not grouped. */
  UNGROUPED_IN_HAVING("read.ungrouped-in-having"),
  /** The same holds inside an ORDER BY expression. */
  UNGROUPED_IN_ORDER("read.ungrouped-in-order"),
  /** An output with no alias is named after its function, or the column that it casts. */
  DERIVED_NAMES("read.derived-names"),
  /**
   * The columns of VALUES are col0, col1 and so on. With none of three keys they are column1, ...
   */
  VALUES_FROM_COL0("read.values-from-col0"),
  VALUES_FROM_COL1("read.values-from-col1"),
  VALUES_FROM_C1("read.values-from-c1");

  private final String path;

  Reading(String path) {
    this.path = path;
  }

  @Override
  public String path() {
    return path;
  }
}
