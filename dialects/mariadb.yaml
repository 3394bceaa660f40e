version: 2
extends: mysql

about:
  proof: own-engine

# The subquery cache takes 'a' and 'A' for one outer value; a random term turns it off.
text:
  exact-matching: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  exact-equality: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  exact-order: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin"
  subquery-guard: "RAND() >= 0"

joins:
  lacks: [lateral]
  filter-on-keys: join
  filter-on-keys-and-more: join

queries:
  lacks: [column-alias-lists]

calls:
  lacks: [lag-default]

casts:
  lacks: [offset-applied]
  second-fractions: truncates

functions:
  ignore_case: >-
    REPLACE(LOWER(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_uca1400_as_cs), 'ς', 'σ') COLLATE
    utf8mb4_nopad_bin
  # Unlike MySQL's, its GROUP_CONCAT is cut only past 1 MB.
  string_agg: GROUP_CONCAT({0}{order} SEPARATOR {1})
  regexp_substr: CASE WHEN {0} REGEXP {1} THEN REGEXP_SUBSTR({0}, {1}) END
  remove_matches: REGEXP_REPLACE(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_nopad_bin, {1}, '')

types:
  json: CHAR
