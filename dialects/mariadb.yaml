version: 2
extends: mysql

about:
  proof: own-engine

syntax:
  has: [forward-ctes]

# The subquery cache takes 'a' and 'A' for one outer value; a random term turns it off.
text:
  docs: https://mariadb.com/kb/en/supported-character-sets-and-collations/
  exact-matching: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  exact-equality: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  exact-order: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  subquery-guard: "RAND() >= 0"

joins:
  docs: https://mariadb.com/kb/en/join-syntax/
  lacks: [lateral]
  filter-on-keys: join
  filter-on-keys-and-more: join

queries:
  docs: https://mariadb.com/kb/en/select/
  lacks: [column-alias-lists, correlated-from, nested-with]
  # By default it stops after 1,000 rounds, with no error.
  recursion-prefix: SET STATEMENT max_recursive_iterations = 4294967295 FOR

calls:
  lacks: [lag-default, dollar-groups]
  has: [empty-search-ignores-null]

casts:
  docs: https://mariadb.com/kb/en/cast/
  lacks: [offset-applied]
  second-fractions: truncates

workarounds:
  has: [merges-constants, rounds-range-offsets, keeps-outer-terms]
  lacks: [constant-lag-offset]

functions:
  docs: https://mariadb.com/kb/en/built-in-functions/
  json_text_compact: >-
    CASE WHEN JSON_TYPE(JSON_EXTRACT({0}, {1})) IN ('OBJECT', 'ARRAY')
    THEN JSON_COMPACT(JSON_EXTRACT({0}, {1})) WHEN JSON_TYPE(JSON_EXTRACT({0}, {1})) <> 'NULL'
    THEN JSON_UNQUOTE(JSON_EXTRACT({0}, {1})) END
  ignore_case: >-
    REPLACE(LOWER(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_uca1400_as_cs), 'ς', 'σ') COLLATE
    utf8mb4_nopad_bin
  # A decimal's remainder can be -0.0, which is not equal to 0 until something is added to it.
  mod: MOD({0}, {1}) + 0
  mod of integer: MOD({0}, {1})
  mod_or_null: MOD({0}, {1}) + 0
  mod_or_null of integer: MOD({0}, {1})
  # Unlike MySQL's, its GROUP_CONCAT is cut only past 1 MB.
  string_agg: GROUP_CONCAT({0}{order} SEPARATOR {1})
  regexp_substr: CASE WHEN {0} REGEXP {1} THEN REGEXP_SUBSTR({0}, {1}) END
  remove_matches: REGEXP_REPLACE(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin, {1}, '')
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})

types:
  docs: https://mariadb.com/kb/en/data-types/
  json: CHAR

jdbc:
  docs: https://mariadb.com/kb/en/set-transaction/
  schemes: mariadb
  driver-properties: tinyInt1isBit=false yearIsDateType=false
  temporary-words: TEMPORARY
  drop-scratch: DROP TEMPORARY TABLE {0}
  has: [storing-reads-latest, needs-indexes, prefix-indexes]
  lacks: [ddl-ends-snapshot]
  session-setup: SET time_zone = '+00:00', max_recursive_iterations = 4294967295

column-types:
  sized-text: "{0} CHARACTER SET utf8mb4"
