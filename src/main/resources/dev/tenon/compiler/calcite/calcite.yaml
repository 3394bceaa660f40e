# What a Calcite plan can hold. A join is written in this dialect and read again, which leaves only
# the joins and functions that are listed, each with one meaning. It is not Calcite's own SQL.
version: 2
name: calcite
extends: standard

syntax:
  has: [dotted-fields, backslash-escapes, unicode-escapes]

names:
  has: [unicode]
  fold: none

text:
  without-padding: "RTRIM({0}, ' ')"

values:
  has: [typed-nulls]
  max-digits: 1000
  is-nan: "{0} = CAST('NaN' AS DOUBLE)"
  null-order: high

# Calcite 1.42 runs its own as-of join to the farthest partner, so that join is left to windows.
joins:
  has: [lateral]
  lacks: [using, min-max]
  full: needs-key
  semi-words: SEMI JOIN
  anti-words: ANTI JOIN
  filter-on-keys: native
  filter-on-keys-and-more: native
  filter-without-keys: native
  unnest: "UNNEST({0}) AS {1} ({2})"
  unnest-with-position: "UNNEST({0}) WITH ORDINALITY AS {1} ({2}, {3})"

# Calcite's ROLLUP gives no total of no rows.
queries:
  has: [qualify, values, recursive-union]
  lacks: [grouping-sets]

calls:
  has: [dollar-groups]
  lacks: [lag-default]
  regex: java
  letter-case: full
  filter: not-in-windows
  ignore-nulls: none
  code-points: backslash-u
  date-format: java
  json-container: compact

functions:
  divide: DIVIDE({0}, {1})
  divide_ieee: DIVIDE_IEEE({0}, {1})
  random: RANDOM()
  translate: REPLACE_CHARACTERS({0}, {1}, {2})
  lower_ascii: LOWER_ASCII({0})
  upper_ascii: UPPER_ASCII({0})
  ignore_case: IGNORE_CASE({0})
  ignore_blanks: IGNORE_BLANKS({0})
  concat_ws: ""
  left: ""
  right: ""
  strpos: STRPOS({0}, {1})
  split_part: SPLIT_PART({0}, {1}, {2})
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  regexp_group: REGEXP_GROUP({0}, {1}, {2})
  regexp_contains: REGEXP_CONTAINS({0}, {1})
  regexp_matches_all: REGEXP_MATCHES_ALL({0}, {1})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  regexp_replace_first: REGEXP_REPLACE_FIRST({0}, {1}, {2})
  md5: MD5({0})
  sha1: SHA1({0})
  sha256: SHA256({0})
  code_point: CODE_POINT({0})
  repeat: REPEAT({0}, {1})
  split: SPLIT({0}, {1})
  bitwise_and: BITWISE_AND({0}, {1})
  bitwise_or: BITWISE_OR({0}, {1})
  bitwise_xor: BITWISE_XOR({0}, {1})
  epoch_seconds: EPOCH_SECONDS({0})
  epoch_microseconds: EPOCH_MICROSECONDS({0})
  from_epoch_microseconds: FROM_EPOCH_MICROSECONDS({0})
  is_integer_text: REGEXP_MATCHES_ALL({0}, ' *[+-]?[0-9]+ *')
  is_number_text: TRY_CAST({0} AS DOUBLE) IS NOT NULL
  try_cast: TRY_CAST({0} AS {type})
  extract: DATE_PART('{unit}', {0})
  date_add: DATE_ADD('{unit}', {0}, {1})
  date_trunc: DATE_TRUNC('{unit}', {0})
  date_diff.day: DATE_DIFF('day', {0}, {1})
  time_elapsed.second: TIME_ELAPSED('second', {0}, {1})
  make_date: MAKE_DATE({0}, {1}, {2})
  format_moment: FORMAT_MOMENT({0}, {1})
  parse_timestamp: PARSE_TIMESTAMP({0}, {1})
  utc_to_zone: UTC_TO_ZONE({0}, {1})
  field: "({0}).{1}"
  element: "({0})[{1}]"
  array: ARRAY[{0}, ...]
  array_length: ARRAY_LENGTH({0})
  array_to_string: ARRAY_TO_STRING({0}, {1})
  json_text: JSON_TEXT({0}, {1})
  json_text_or_null: >-
    CASE WHEN SUBSTRING(CAST(JSON_VALUE({0}, {1}) AS VARCHAR), 1, 1) NOT IN (CHR(123), '[')
    THEN JSON_TEXT({0}, {1}) END
  json_value: JSON_VALUE({0}, {1})
  edits_between: EDITS_BETWEEN({0}, {1})
  microseconds_between: MICROSECONDS_BETWEEN({0}, {1})
  st_contains: ST_CONTAINS({0}, {1})
  st_contains of geography: ""
  st_within: ST_WITHIN({0}, {1})
  st_within of geography: ""
  st_intersects: ST_INTERSECTS({0}, {1})
  st_intersects of geography: ""
  st_dwithin: ST_DWITHIN({0}, {1}, {2})
  st_dwithin of geography: ""
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  string_agg: STRING_AGG({0}, {1})

function-synonyms:
  "{0} / {1}": divide_by_type
  ARRAY({0}, ...): array
  REPLACE_CHARACTERS({0}, {1}, {2}): replace_characters
  DATE_DIFF('{unit}', {0}, {1}): date_diff
  TIME_ELAPSED('{unit}', {0}, {1}): time_elapsed

types:
  tinyint: TINYINT
  decimal: DECIMAL
  binary: VARBINARY
  uuid: UUID
  json: JSON
