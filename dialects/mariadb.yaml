version: 2
extends: mysql

about:
  proof: own-engine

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
  lacks: [column-alias-lists]

calls:
  lacks: [lag-default]
  has: [empty-search-ignores-null]

casts:
  docs: https://mariadb.com/kb/en/cast/
  lacks: [offset-applied]
  second-fractions: truncates

functions:
  docs: https://mariadb.com/kb/en/built-in-functions/
  ignore_case: >-
    REPLACE(LOWER(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_uca1400_as_cs), 'ς', 'σ') COLLATE
    utf8mb4_nopad_bin
  # Unlike MySQL's, its GROUP_CONCAT is cut only past 1 MB.
  string_agg: GROUP_CONCAT({0}{order} SEPARATOR {1})
  regexp_substr: CASE WHEN {0} REGEXP {1} THEN REGEXP_SUBSTR({0}, {1}) END
  remove_matches: REGEXP_REPLACE(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin, {1}, '')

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

column-types:
  sized-text: "{0} CHARACTER SET utf8mb4"
