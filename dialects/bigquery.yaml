version: 2
extends: standard

about:
  proof: stand-in

syntax:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/lexical
  has: [backslash-in-names, backslash-escapes, double-quoted-strings, triple-quoted-strings,
    raw-strings, adjacent-strings, numbered-escapes, unicode-escapes, strict-escapes,
    backtick-names, project-paths, hash-comments, ranked-bit-operators, dotted-fields,
    interval-of-expression, trailing-commas, comma-is-join, wildcard-tables]
  lacks: [doubled-quotes]
  pipes: concat-as-times

names:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/lexical
  has: [aliases-in-groups, aliases-first-in-group, aliases-first-in-having, aliases-first-in-order]
  lacks: [quotes-keep-case]
  quotes: "``"
  fold: none
  max-length: 300
  forbidden-in-columns: '!"$()*,./;?@[\]^`{}~'
  reserved: >-
    assert_rows_modified at contains cube current define enum escape exclude extract following
    graph_table grouping groups hash if ignore lookup match_recognize merge new no nulls of over
    partition preceding proto range recursive respect rollup rows set struct tablesample treat
    unbounded unnest within

values:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/data-types
  has: [nan-is-unordered, typed-nulls, wide-integers]
  max-digits: 76
  is-nan: "IS_NAN({0})"
  float-partition: "CAST({0} + 0.0 AS STRING)"
  decimals: float-literals
  truth: CAST({0} AS BOOLEAN)
  quotient-digits: nine

# Outer joins and EXISTS may be refused without a plain equality between the sides.
joins:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/query-syntax
  has: [alias-names-element, value-tables]
  unnest-with-position: >-
    UNNEST(ARRAY(SELECT AS STRUCT element AS {2}, place + 1 AS {3}
    FROM UNNEST({0}) AS element WITH OFFSET AS place)) AS {1}
  null-safe-keys: filler
  left-and-right: needs-key
  full: needs-key
  filter-on-keys-and-more: join
  filter-without-keys: matched-values
  unnest: "UNNEST({0}) AS {2}"

queries:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/query-syntax
  has: [qualify, qualified-star-except, star-replace, distinct-after-union, window-needs-order]
  lacks: [column-alias-lists, except-all]
  star-except: EXCEPT
  offset: "LIMIT 9223372036854775807 OFFSET {0}"
  dual: "(SELECT 1)"

calls:
  has: [like-backslash, arrays-from-zero, concat-takes-text, difference-by-type]
  letter-case: full
  ignore-nulls: inside-but-lead-lag
  date-plus-number: days
  substring: wraps-or-start
  trims: white-space
  code-points: backslash-u
  date-format: strftime

casts:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/conversion_functions
  has: [offset-applied, strict-text]
  zoneless-type: DATETIME

workarounds:
  has: [untyped-timestamp-constants]

functions:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/functions-all
  divide_or_null: SAFE_DIVIDE({0}, {1})
  divide_ieee: IEEE_DIVIDE({0}, {1})
  divide_floats: CAST({0} AS FLOAT64) / {1}
  int_divide: CAST(TRUNC({0} / {1}) AS INT64)
  int_divide of integer: DIV({0}, {1})
  mod of float: "{0} - {1} * TRUNC({0} / {1})"
  random: RAND()
  uuid: GENERATE_UUID()
  concat_ws: ""
  strpos: STRPOS({0}, {1})
  starts_with: STARTS_WITH({0}, {1})
  ends_with: ENDS_WITH({0}, {1})
  substring: SUBSTR({0}, {1}, {2})
  substring_from: SUBSTR({0}, {1})
  split_part: COALESCE(SPLIT({0}, {1})[SAFE_ORDINAL({2})], LEFT({0}, 0))
  split_part_or_null: SPLIT({0}, {1})[SAFE_ORDINAL({2})]
  ignore_blanks: TRIM({0})
  like_escape: ""
  current_date: CURRENT_DATE()
  current_timestamp: CURRENT_TIMESTAMP()
  local_timestamp: CURRENT_DATETIME()
  extract.week: EXTRACT(ISOWEEK FROM {0})
  extract.isodow: MOD(EXTRACT(DAYOFWEEK FROM {0}) + 5, 7) + 1
  date_add: DATE_ADD({0}, INTERVAL {1} {unit})
  date_add of timestamp: DATETIME_ADD({0}, INTERVAL {1} {unit})
  date_add of timestamptz: TIMESTAMP_ADD({0}, INTERVAL {1} {unit})
  date_trunc: DATE_TRUNC({0}, {unit})
  date_trunc of timestamp: DATETIME_TRUNC({0}, {unit})
  date_trunc.week: DATE_TRUNC({0}, ISOWEEK)
  date_trunc.week of timestamp: DATETIME_TRUNC({0}, ISOWEEK)
  edits_between: EDIT_DISTANCE({0}, {1})
  microseconds_between of timestamp: DATETIME_DIFF({1}, {0}, MICROSECOND)
  microseconds_between of timestamptz: TIMESTAMP_DIFF({1}, {0}, MICROSECOND)
  date_diff: DATETIME_DIFF(DATETIME({1}), DATETIME({0}), {unit})
  date_diff.day: DATE_DIFF(DATE({1}), DATE({0}), DAY)
  date_diff.week: ""
  time_elapsed.second: DIV(DATETIME_DIFF({1}, {0}, MICROSECOND), 1000000)
  make_date: DATE({0}, {1}, {2})
  cast.decimal: ROUND(CAST({0} AS {type}), {scale})
  cast.date of text: DATE(CAST({0} AS DATETIME))
  cast.varchar of decimal: ""
  cast.varchar of number: ""
  cast.json of text: PARSE_JSON({0})
  try_cast: SAFE_CAST({0} AS {type})
  try_cast.decimal: ROUND(SAFE_CAST({0} AS {type}), {scale})
  is_integer_text: SAFE_CAST({0} AS INT64) IS NOT NULL
  is_number_text: SAFE_CAST({0} AS FLOAT64) IS NOT NULL
  round_for_cast: ROUND(CAST({0} AS BIGNUMERIC))
  literal.decimal: BIGNUMERIC {0}
  literal.timestamp: DATETIME {0}
  literal.timestamptz: TIMESTAMP {0}
  literal.binary: FROM_HEX({0})
  field: "{0}.{1}"
  element: "{0}[SAFE_OFFSET({1})]"
  array: "[{0}, ...]"
  array_length: ARRAY_LENGTH({0})
  json_text: JSON_VALUE({0}, {1})
  json_value: JSON_QUERY({0}, {1})
  record: STRUCT({0})
  record_field: "{0} AS {1}"
  st_contains: ST_CONTAINS({0}, {1})
  st_within: ST_WITHIN({0}, {1})
  st_intersects: ST_INTERSECTS({0}, {1})
  st_dwithin: ST_DWITHIN({0}, {1}, {2})
  st_contains of geometry: ""
  st_within of geometry: ""
  st_intersects of geometry: ""
  st_dwithin of geometry: ""
  bool_or: LOGICAL_OR({0})
  bool_and: LOGICAL_AND({0})
  string_agg: STRING_AGG({0}, {1})
  array_agg: ARRAY_AGG({0})
  empty_array: "[]"
  short_decimal: NUMERIC {0}
  left: ""
  right: ""
  format_moment: FORMAT_DATETIME({1}, DATETIME({0}))
  parse_timestamp: PARSE_DATETIME({1}, {0})
  utc_to_zone: DATETIME(TIMESTAMP({0}), {1})
  regexp_substr: REGEXP_EXTRACT({0}, {1})
  array_to_string: ARRAY_TO_STRING({0}, {1})
  snap_microseconds: >-
    DATETIME_ADD({0}, INTERVAL ({2} - MOD(EXTRACT(MICROSECOND FROM {0}) + {2}, {1})) MICROSECOND)
  sign: CAST(SIGN({0}) AS INT64)
  round_to of integer: CAST(ROUND(CAST({0} AS BIGNUMERIC), {1}) AS INT64)

function-synonyms:
  DIV({0}, {1}): int_divide
  LOG({0}): ln
  "{0} + INTERVAL {1} {unit}": timestamp_add
  "{0} - INTERVAL {1} {unit}": timestamp_subtract
  DATE_SUB({0}, INTERVAL {1} {unit}): date_subtract
  DATETIME_ADD({0}, INTERVAL {1} {unit}): timestamp_add
  DATETIME_SUB({0}, INTERVAL {1} {unit}): timestamp_subtract
  TIMESTAMP_ADD({0}, INTERVAL {1} {unit}): timestamp_add
  TIMESTAMP_SUB({0}, INTERVAL {1} {unit}): timestamp_subtract
  DATETIME_TRUNC({0}, {unit}): timestamp_trunc
  TIMESTAMP_TRUNC({0}, {unit}): timestamp_trunc
  DATETIME_TRUNC({0}, WEEK): ""
  TIMESTAMP_TRUNC({0}, WEEK): ""
  DATE_DIFF({1}, {0}, {unit}): date_diff
  DATETIME_DIFF({1}, {0}, {unit}): date_diff
  TIMESTAMP_DIFF({1}, {0}, {unit}): time_elapsed
  TIME_DIFF({1}, {0}, {unit}): ""
  TIME_TRUNC({0}, {unit}): ""
  LAST_DAY({0}, {unit}): ""
  LAST_DAY({0}, MONTH): last_day
  DATETIME({0}): to_timestamp
  TIMESTAMP({0}): to_timestamp
  JSON_EXTRACT_SCALAR({0}, {1}): json_text
  JSON_EXTRACT({0}, {1}): json_value
  ARRAY({0}, ...): array
  COUNTIF({0}): count_if
  LEFT({0}, {1}): left
  RIGHT({0}, {1}): right
  ANY_VALUE({0}): any_value
  FORMAT_DATE({1}, {0}): format_moment
  FORMAT_DATETIME({1}, {0}): format_moment
  PARSE_DATE({1}, {0}): parse_date
  REGEXP_SUBSTR({0}, {1}): regexp_substr
  SIGN({0}): sign

types:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/data-types
  boolean: BOOL
  tinyint: INT64
  smallint: INT64
  integer: INT64
  bigint: INT64
  decimal: BIGNUMERIC
  decimal(p,s): BIGNUMERIC
  real: FLOAT64
  double: FLOAT64
  varchar: STRING
  timestamp: DATETIME
  timestamptz: TIMESTAMP
  binary: BYTES
  json: JSON
  geography: GEOGRAPHY

type-synonyms:
  INT: BIGINT
  INTEGER: BIGINT
  SMALLINT: BIGINT
  TINYINT: BIGINT
  NUMERIC: DECIMAL(38,9)
  DECIMAL: DECIMAL(38,9)

jdbc:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/data-definition-language
  schemes: bigquery
  snapshot: none
  rename-table: ALTER TABLE {0} RENAME TO {2}

column-types:
  decimal: BIGNUMERIC
  sized-decimal: ""
  real: FLOAT64
  double: FLOAT64
  varchar: STRING
  binary: BYTES
  time: TIME
  timestamp: DATETIME
  timestamptz: TIMESTAMP
