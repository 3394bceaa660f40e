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
  parameters: "@name ?"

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
  has: [nan-is-unordered, typed-nulls, wide-integers, integers-compare-as-floats]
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
  unnest-with-offset: "UNNEST({0}) AS {2} WITH OFFSET AS {3}"
  pivot: aggregate-first

queries:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/query-syntax
  has: [qualify, qualified-star-except, star-replace, distinct-after-union, window-needs-order]
  lacks: [column-alias-lists, except-all]
  star-except: EXCEPT
  offset: "LIMIT 9223372036854775807 OFFSET {0}"
  dual: "(SELECT 1)"

calls:
  has: [like-backslash, arrays-from-zero, concat-takes-text, difference-by-type, records]
  letter-case: full
  ignore-nulls: inside-but-lead-lag
  date-plus-number: days
  substring: wraps-or-start
  trims: white-space
  code-points: backslash-u
  date-format: strftime
  regex: re2
  json-container: "null"

casts:
  docs: https://cloud.google.com/bigquery/docs/reference/standard-sql/conversion_functions
  has: [offset-applied, strict-text]
  zoneless-type: DATETIME

workarounds:
  has: [untyped-timestamp-constants, constant-lag-offset]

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
  json_text_compact of text: COALESCE(JSON_VALUE({0}, {1}), NULLIF(JSON_QUERY({0}, {1}), 'null'))
  json_text_compact of json: >-
    COALESCE(JSON_VALUE({0}, {1}), NULLIF(TO_JSON_STRING(JSON_QUERY({0}, {1})), 'null'))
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
  regexp_substr: ""
  array_to_string: ARRAY_TO_STRING({0}, {1})
  snap_microseconds: >-
    DATETIME_ADD({0}, INTERVAL ({2} - MOD(EXTRACT(MICROSECOND FROM {0}) + {2}, {1})) MICROSECOND)
  sign: CAST(SIGN({0}) AS INT64)
  round_to of integer: CAST(ROUND(CAST({0} AS BIGNUMERIC), {1}) AS INT64)
  integer_array: GENERATE_ARRAY({0}, {1}, {2})
  flatten_array: >-
    UNNEST(ARRAY(SELECT AS STRUCT index, value FROM UNNEST(JSON_QUERY_ARRAY(IF(JSON_TYPE({0}) = 'object',
    ERROR('FLATTEN met an object'), {0}))) AS value WITH OFFSET AS index))
  json_as_text: IF(JSON_TYPE({0}) IN ('object', 'array'), TO_JSON_STRING({0}), JSON_VALUE({0}))
  parse_json: PARSE_JSON({0})
  parse_json_or_null: SAFE.PARSE_JSON({0})
  split: SPLIT({0}, {1})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  min_by: MIN_BY({1}, {0})
  max_by: MAX_BY({1}, {0})
  st_x: ST_X({0})
  st_y: ST_Y({0})
  sphere_distance: ST_DISTANCE({0}, {1})
  sphere_length: ST_LENGTH({0})
  sphere_area: ST_AREA({0})
  sphere_centroid: ST_CENTROID({0})
  sphere_intersection: ST_INTERSECTION({0}, {1})
  bitwise_xor: "{0} ^ {1}"
  log: LOG({1}, {0})
  quantile_over: PERCENTILE_CONT({0}, {1})
  regexp_first_group: REGEXP_EXTRACT({0}, {1})
  regexp_contains: REGEXP_CONTAINS({0}, {1})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  md5: TO_HEX(MD5({0}))
  sha1: TO_HEX(SHA1({0}))
  sha256: TO_HEX(SHA256({0}))
  hex: TO_HEX({0})
  unhex: FROM_HEX({0})
  code_point: UNICODE({0})
  from_code_point: CHR({0})
  repeat: REPEAT({0}, GREATEST({1}, 0))
  capitalize_words: INITCAP({0}, ' ')
  epoch_seconds: UNIX_SECONDS(TIMESTAMP({0}))
  epoch_microseconds: UNIX_MICROS(TIMESTAMP({0}))
  from_epoch_microseconds: DATETIME(TIMESTAMP_MICROS({0}))
  sphere_point: ST_GEOGPOINT({0}, {1})
  sphere_from_text: ST_GEOGFROMTEXT({0})
  sphere_from_bytes: ST_GEOGFROMWKB({0})
  date_array: GENERATE_DATE_ARRAY({0}, {2}, INTERVAL {1} {unit})
  array_concat: ARRAY_CONCAT({0}, {1})
  array_contains: CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN {1} IN UNNEST({0}) END
  utc_timestamp: CURRENT_DATETIME('UTC')
  fail: ERROR({0})
  # A quotient or an average of NUMERICs has 9 digits after its point.
  divide of decimal: CAST({0} AS FLOAT64) / {1}
  avg of decimal: AVG(CAST({0} AS FLOAT64))
  fifteen_digits: CAST(FORMAT('%.15g', CAST({0} AS FLOAT64)) AS FLOAT64)
  divide of number: CAST({0} AS FLOAT64) / {1}
  avg of number: AVG(CAST({0} AS FLOAT64))
  array_length of json: ARRAY_LENGTH(JSON_QUERY_ARRAY({0}))
  capitalize_after_marks: INITCAP({0})
  byte_length: BYTE_LENGTH({0})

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
  REGEXP_SUBSTR({0}, {1}): regexp_first_group
  SIGN({0}): sign
  SPLIT({0}): split({0}, ',')
  TRANSLATE({0}, {1}, {2}): replace_characters
  LPAD({0}, {1}): lpad({0}, {1}, ' ')
  RPAD({0}, {1}): rpad({0}, {1}, ' ')
  STRING_AGG({0}): string_agg({0}, ',')
  REPEAT({0}, {1}): repeat
  UNIX_SECONDS({0}): epoch_seconds
  UNIX_MICROS({0}): epoch_microseconds
  TIMESTAMP_SECONDS({0}): from_epoch_seconds
  TIMESTAMP_MICROS({0}): from_epoch_microseconds
  FORMAT_TIMESTAMP({1}, {0}): format_moment
  PARSE_TIMESTAMP({1}, {0}): parse_timestamp
  EXTRACT(ISOWEEK, {0}): extract.week
  EXTRACT(DATE, {0}): to_date
  DATE({0}, 'UTC'): to_date
  GENERATE_ARRAY({0}, {1}): integer_array({0}, {1}, 1)
  GENERATE_DATE_ARRAY({0}, {2}): date_array.day({0}, 1, {2})

paraphrases:
  MD5({0 text}): unhex(md5({0}))
  SHA1({0 text}): unhex(sha1({0}))
  SHA256({0 text}): unhex(sha256({0}))
  TRUNC({0}, {1 constant}): cut({0}, {1})
  CORR({0}, {1}): >-
    CASE WHEN covar_samp({0}, {1}) IS NOT NULL THEN coalesce(corr({0}, {1}), CAST('NaN' AS DOUBLE)) END
  UNIX_MILLIS({0}): int_divide(epoch_microseconds({0}) - (epoch_microseconds({0}) % 1000 + 1000) % 1000, 1000)
  TIMESTAMP_MILLIS({0}): from_epoch_microseconds(CAST({0} AS BIGINT) * 1000)
  UNIX_DATE({0}): date_diff.day(DATE '1970-01-01', {0})
  DATE_FROM_UNIX_DATE({0}): date_add.day(DATE '1970-01-01', {0})
  EXTRACT(DAYOFWEEK, {0}): extract.isodow({0}) % 7 + 1
  EXTRACT(ISOYEAR, {0}): extract.year(date_add.day(date_trunc.week(CAST({0} AS DATE)), 3))
  # Its weeks begin on Sunday.
  EXTRACT(WEEK, {0}): int_divide(extract.dayofyear({0}) + 6 - extract.isodow({0}) % 7, 7)
  DATE_TRUNC({0}, WEEK): date_subtract.day(date_trunc.week(date_add.day({0}, 1)), 1)
  TIMESTAMP_TRUNC({0}, WEEK): date_subtract.day(date_trunc.week(date_add.day({0}, 1)), 1)
  DATETIME_TRUNC({0}, WEEK): date_subtract.day(date_trunc.week(date_add.day({0}, 1)), 1)
  DATE_DIFF({1}, {0}, WEEK): >-
    int_divide(date_diff.day(date_trunc.week(date_add.day({0}, 1)), date_trunc.week(date_add.day({1}, 1))), 7)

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
