version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://duckdb.org/docs/stable/sql/dialect/friendly_sql
  has: [dollar-strings, escape-strings, continued-strings, nested-comments, caret-binds-first,
    ranked-predicates, symbol-operators, digit-separators, lambdas, json-arrows, dotted-fields,
    interval-of-expression, trailing-commas, from-first, prefix-aliases, positional-join]
  parameters: "$name $1 ?"

names:
  docs: https://duckdb.org/docs/stable/sql/dialect/keywords_and_identifiers
  has: [unicode, lateral-aliases, aliases-in-groups, aliases-in-where]
  lacks: [quotes-keep-case]
  fold: none
  reserved: >-
    analyse analyze asymmetric at authorization binary collation concurrently deferrable describe do
    freeze glob ilike initially isnull lambda notnull only overlaps pivot pivot_longer pivot_wider
    placing positional recursive returning show similar summarize symmetric tablesample unpack
    unpivot variadic verbose
  values-columns: col0

values:
  docs: https://duckdb.org/docs/stable/sql/data_types/numeric
  has: [row-nulls-match, infinite-dates, numbers-as-conditions, integers-compare-as-floats]
  is-nan: "ISNAN({0})"
  null-order: last
  quoted-numbers: rounded

joins:
  docs: https://duckdb.org/docs/stable/sql/query_syntax/from
  has: [natural, lateral, implicit-lateral]
  using-order: in-place
  asof: native
  semi-words: SEMI JOIN
  anti-words: ANTI JOIN
  filter-on-keys: native
  filter-on-keys-and-more: native
  filter-without-keys: join
  unnest: "UNNEST({0}) AS {1} ({2})"
  unnest-with-position: "UNNEST({0}) WITH ORDINALITY AS {1} ({2}, {3})"
  pivot: value-first

queries:
  docs: https://duckdb.org/docs/stable/sql/statements/select
  has: [qualify, qualified-star-except, star-replace, values, groups-frames, recursive-union,
    lazy-recursion]
  star-except: EXCLUDE
  recursive-steps: any
  recursive-types: first

calls:
  has: [date-difference-in-days, quantiles-keep-type, records]
  lacks: [bigint-positions]
  letter-case: simple-and-capital-sharp-s
  filter: native
  ignore-nulls: inside
  date-plus-number: days
  substring: wraps
  trims: separators
  date-format: strftime
  regex: re2
  json-container: compact

casts:
  docs: https://duckdb.org/docs/stable/sql/data_types/typecasting
  number-to-integer: rounds-floats-to-even
  text-to-integer: rounds

workarounds:
  has: [one-range-residual, limit-needs-offset, wide-decimals-lose-digits,
    no-subquery-in-lateral-on]

functions:
  docs: https://duckdb.org/docs/stable/sql/functions/overview
  compose_accents: NFC_NORMALIZE({0})
  final_sigma: REGEXP_REPLACE({0}, '(\pL)Σ(\PL|$)', '\1ς\2', 'g')
  divide_ieee: "{0} / {1}"
  divide_floats: "{0} / {1}"
  divide_by_type: "{0} // {1}"
  int_divide of integer: "{0} // {1}"
  mod: "{0} % {1}"
  round_even: ROUND_EVEN({0}, 0)
  random: RANDOM()
  uuid: CAST(UUID() AS VARCHAR)
  greatest: ""
  least: ""
  greatest_skipping_nulls: GREATEST({0}, ...)
  least_skipping_nulls: LEAST({0}, ...)
  concat_skipping_nulls: CONCAT({0}, ...)
  strpos: STRPOS({0}, {1})
  contains: CONTAINS({0}, {1})
  starts_with: STARTS_WITH({0}, {1})
  ends_with: ENDS_WITH({0}, {1})
  left: ""
  right: ""
  left_or_drop: LEFT({0}, {1})
  right_or_drop: RIGHT({0}, {1})
  split_part: SPLIT_PART({0}, {1}, {2})
  split_part_from_end: SPLIT_PART({0}, {1}, {2})
  ignore_case: REPLACE(LOWER({0}), 'ς', 'σ')
  ignore_blanks: REGEXP_REPLACE({0}, '^[\pZ\t-\r\x85]+|[\pZ\t-\r\x85]+$', '', 'g')
  ilike: "{0} ILIKE {1}"
  ilike_escape: "{0} ILIKE {1} ESCAPE {2}"
  timestamp_add: "{0} + INTERVAL ({1}) {unit}"
  timestamp_trunc: DATE_TRUNC('{unit}', {0})
  # LEVENSHTEIN counts bytes. Short texts are recoded as ASCII, and long ones worked out row by row.
  edits_between: >-
    CASE WHEN STRLEN({0}) = LENGTH({0}) AND STRLEN({1}) = LENGTH({1}) THEN LEVENSHTEIN({0}, {1})
    WHEN LENGTH({0} || {1}) < 128 THEN LIST_TRANSFORM([ARRAY_TO_STRING(LIST_TRANSFORM(RANGE(1, 128),
    lambda _code: CHR(CAST(_code AS INTEGER))), '')], lambda _ascii: LEVENSHTEIN(TRANSLATE({0}, {0} ||
    {1}, _ascii), TRANSLATE({1}, {0} || {1}, _ascii)))[1] ELSE LIST_REDUCE(REGEXP_EXTRACT_ALL({0},
    '(?s).'), lambda _above, _letter: LIST_REDUCE(RANGE(1, LENGTH({1}) + 1), lambda _row, _at:
    LIST_APPEND(_row, LEAST(_row[_at] + 1, _above[_at + 1] + 1, _above[_at] + CAST(SUBSTRING({1}, _at, 1)
    <> _letter AS INTEGER))), [_above[1] + 1]), RANGE(LENGTH({1}) + 1))[-1] END
  microseconds_between: EPOCH_US({1}) - EPOCH_US({0})
  date_diff: DATE_DIFF('{unit}', {0}, {1})
  date_diff.week: ""
  time_elapsed: DATE_SUB('{unit}', {0}, {1})
  interval: INTERVAL {amount} {unit}
  make_date: MAKE_DATE({0}, {1}, {2})
  try_cast: TRY_CAST({0} AS {type})
  is_integer_text: REGEXP_FULL_MATCH({0}, '\s*[+-]?[0-9]+\s*')
  is_number_text: TRY_CAST({0} AS DOUBLE) IS NOT NULL
  literal.timestamptz: TIMESTAMPTZ {0}
  literal.binary: UNHEX({0})
  field: "{0}.{1}"
  element: "{0}[{1}]"
  array: "[{0}, ...]"
  array_length: ARRAY_LENGTH({0})
  json_text: JSON_EXTRACT_STRING({0}, {1})
  json_text_or_null: >-
    CASE WHEN JSON_TYPE({0}, {1}) NOT IN ('OBJECT', 'ARRAY') THEN JSON_EXTRACT_STRING({0}, {1}) END
  json_value: JSON_EXTRACT({0}, {1})
  record: STRUCT_PACK({0})
  record_field: "{1} := {0}"
  st_contains: ST_Contains({0}, {1})
  st_within: ST_Within({0}, {1})
  st_intersects: ST_Intersects({0}, {1})
  st_dwithin: ST_DWithin({0}, {1}, {2})
  st_dwithin of geography: ""
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  any_value: ANY_VALUE({0})
  string_agg: STRING_AGG({0}, {1})
  array_agg: ARRAY_AGG({0})
  empty_array: "[]"
  format_moment: STRFTIME({0}, {1})
  parse_timestamp: STRPTIME({0}, {1})
  utc_to_zone: TIMEZONE({1}, TIMEZONE('UTC', {0}))
  regexp_substr: REGEXP_EXTRACT_ALL({0}, {1})[1]
  array_to_string: CASE WHEN {0} IS NOT NULL THEN COALESCE(ARRAY_TO_STRING({0}, {1}), '') END
  snap_microseconds: "{0} + TO_MICROSECONDS({2} - (MICROSECOND({0}) + {2}) % {1})"
  fifteen_digits: CAST(PRINTF('%.15g', CAST({0} AS DOUBLE)) AS DOUBLE)
  series: GENERATE_SERIES({0}, {1}, {2})
  flatten: >-
    (SELECT CASE WHEN fullkey LIKE '$.%' THEN key END AS key,
    CASE WHEN fullkey LIKE '$[%' THEN CAST(key AS BIGINT) END AS index, value
    FROM JSON_EACH({0}) WHERE key IS NOT NULL)
  parse_json: JSON({0})
  parse_json_or_null: TRY_CAST({0} AS JSON)
  split: STRING_SPLIT({0}, {1})
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  st_x: ST_X({0})
  st_y: ST_Y({0})
  bitwise_xor: XOR({0}, {1})
  log: LOG({0}, {1})
  quantile: QUANTILE_CONT({0}, {1})
  quantile_over: QUANTILE_CONT({0}, {1})
  min_by: ARG_MIN_NULL({1}, {0})
  max_by: ARG_MAX_NULL({1}, {0})
  regexp_contains: REGEXP_MATCHES({0}, {1})
  regexp_matches_all: REGEXP_FULL_MATCH({0}, {1})
  regexp_group: REGEXP_EXTRACT_ALL({0}, {1}, {2})[1]
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2}, 'g')
  regexp_replace_first: REGEXP_REPLACE({0}, {1}, {2})
  md5: MD5({0})
  sha1: SHA1({0})
  sha256: SHA256({0})
  hex: LOWER(HEX({0}))
  unhex: UNHEX({0})
  code_point: ASCII({0})
  from_code_point: CHR({0})
  repeat: REPEAT({0}, {1})
  capitalize_words: >-
    ARRAY_TO_STRING(LIST_TRANSFORM(STRING_SPLIT({0}, ' '),
    lambda _word: UPPER(_word[1]) || LOWER(_word[2:])), ' ')
  format_number: >-
    REPLACE(REPLACE(FORMAT('{:,.' || {1} || 'f}', {0}), 'nan', 'NaN'), 'inf', '∞')
  epoch_seconds: EPOCH_US(DATE_TRUNC('second', {0})) // 1000000
  epoch_microseconds: EPOCH_US({0})
  from_epoch_microseconds: MAKE_TIMESTAMP({0})
  # It has no GEOGRAPHY. A point is kept as a GEOMETRY, and nothing is measured on the plane.
  sphere_point: ST_Point({0}, {1})
  plane_distance: ST_Distance({0}, {1})
  st_contains of geography: ""
  st_within of geography: ""
  st_intersects of geography: ""
  integer_array: GENERATE_SERIES({0}, {1}, {2})
  date_array: CAST(GENERATE_SERIES({0}, {2}, INTERVAL ({1}) DAY) AS DATE[])
  array_concat: ({0} || {1})
  array_contains: >-
    CASE WHEN LIST_CONTAINS({0}, {1}) OR LIST_COUNT({0}) = LEN({0}) THEN LIST_CONTAINS({0}, {1}) END
  utc_timestamp: TIMEZONE('UTC', CURRENT_TIMESTAMP)
  fail: ERROR({0})
  array_length of json: CASE WHEN JSON_TYPE({0}) = 'ARRAY' THEN JSON_ARRAY_LENGTH({0}) END
  byte_length: STRLEN({0})
  capitalize_runs: >-
    CASE WHEN {0} IS NOT NULL THEN COALESCE(ARRAY_TO_STRING(LIST_TRANSFORM(
    REGEXP_EXTRACT_ALL({0}, '[\pL\pN]+|[^\pL\pN]+'),
    lambda _word: UPPER(_word[1]) || LOWER(_word[2:])), ''), '') END
  capitalize_after_marks: >-
    CASE WHEN {0} IS NOT NULL THEN COALESCE(ARRAY_TO_STRING(LIST_TRANSFORM(
    REGEXP_EXTRACT_ALL({0}, '[\s!-&(-/:-<>-@\[-_\x7B-~]+|[^\s!-&(-/:-<>-@\[-_\x7B-~]+'),
    lambda _word: UPPER(_word[1]) || LOWER(_word[2:])), ''), '') END

function-synonyms:
  "{0} / {1}": divide_ieee
  "{0} ** {1}": power
  "{0} ^ {1}": power
  LOG({0}): log10
  CONCAT({0}, ...): concat_skipping_nulls
  "{0} + INTERVAL {1} {unit}": timestamp_add
  "{0} - INTERVAL {1} {unit}": timestamp_subtract
  DATE_ADD({0}, INTERVAL {1} {unit}): timestamp_add
  DATEDIFF('{unit}', {0}, {1}): date_diff
  DATETRUNC('{unit}', {0}): timestamp_trunc
  DATE_PART('{unit}', {0}): extract
  DATEPART('{unit}', {0}): extract
  WEEK({0}): extract.week
  WEEKOFYEAR({0}): extract.week
  ISODOW({0}): extract.isodow
  TODAY(): current_date
  LEN({0}): length
  "{0} ->> {1}": json_text
  "{0} -> {1}": json_value
  LIST_VALUE({0}, ...): array
  ARRAY({0}, ...): array
  COUNT_IF({0}): sum_if
  MEAN({0}): avg
  LIST({0}): array_agg
  LISTAGG({0}, {1}): string_agg
  GROUP_CONCAT({0}, {1}): string_agg
  GENERATE_SERIES({0}, {1}): series({0}, {1}, 1)
  GENERATE_SERIES({1}): series(0, {1}, 1)
  RANGE({1}): series_before(0, {1}, 1)
  RANGE({0}, {1}): series_before({0}, {1}, 1)
  RANGE({0}, {1}, {2}): series_before
  STR_SPLIT({0}, {1}): split
  SPLIT({0}, {1}): split
  STRING_TO_ARRAY({0}, {1}): split
  MEDIAN({0}): median
  PERCENTILE_CONT({0}): percentile_cont
  TRANSLATE({0}, {1}, {2}): replace_characters
  ST_POINT({0}, {1}): ""
  ST_DISTANCE({0}, {1}): st_distance
  "{0} ~ {1}": regexp_matches_all
  STRING_AGG({0}): string_agg({0}, ',')
  GROUP_CONCAT({0}): string_agg({0}, ',')
  LISTAGG({0}): string_agg({0}, ',')
  UNNEST({0}): each_element
  REGEXP_EXTRACT({0}, {1}, {2}): regexp_group

paraphrases:
  REGEXP_EXTRACT({0}, {1}): CASE WHEN {0} IS NOT NULL THEN coalesce(own.regexp_extract({0}, {1}, 0), '') END
  REGEXP_EXTRACT({0}, {1}, {2 integer}): >-
    CASE WHEN {0} IS NOT NULL THEN coalesce(own.regexp_extract({0}, {1}, {2}), '') END
  CORR({0}, {1}): >-
    CASE WHEN covar_pop({0}, {1}) IS NOT NULL THEN coalesce(corr({0}, {1}), CAST('NaN' AS DOUBLE)) END
  LOG2({0}): log(2, {0})
  LIST_CONTAINS({0}, {1}): >-
    CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN coalesce(array_contains({0}, {1}), FALSE) END
  EPOCH({0}): CAST(epoch_microseconds({0}) AS DOUBLE) / 1000000
  EXTRACT(EPOCH, {0}): CAST(epoch_microseconds({0}) AS DOUBLE) / 1000000
  EPOCH_MS({0 integer}): from_epoch_microseconds(CAST({0} AS BIGINT) * 1000)
  DAYOFWEEK({0}): extract.isodow({0}) % 7
  EXTRACT(DOW|DAYOFWEEK, {0}): extract.isodow({0}) % 7
  DATE_PART('dow'|'dayofweek', {0}): extract.isodow({0}) % 7
  ISOYEAR({0}): extract.year(date_add.day(date_trunc.week(CAST({0} AS DATE)), 3))
  DAYNAME({0}): format_moment({0}, 'FMDay')
  MONTHNAME({0}): format_moment({0}, 'FMMonth')

types:
  docs: https://duckdb.org/docs/stable/sql/data_types/overview
  tinyint: TINYINT
  timestamptz: TIMESTAMPTZ
  binary: BLOB
  uuid: UUID
  json: JSON
  geometry: GEOMETRY

type-synonyms:
  FLOAT: REAL
  DECIMAL: DECIMAL(18,3)
  NUMERIC: DECIMAL(18,3)
  BIT: ""
  TIMESTAMP_S: TIMESTAMP(0)
  TIMESTAMP_MS: TIMESTAMP(3)
  TIMESTAMP(1): TIMESTAMP(3)
  TIMESTAMP(2): TIMESTAMP(3)
  TIMESTAMP(4): TIMESTAMP
  TIMESTAMP(5): TIMESTAMP

result-types:
  avg: DOUBLE
  floor of integer: DECIMAL
  ceil of integer: DECIMAL
  series: BIGINT
  series_before: BIGINT

jdbc:
  docs: https://duckdb.org/docs/stable/clients/java
  schemes: duckdb
  session-setup: SET TIME ZONE 'UTC'
  snapshot: repeatable-read
  temporary-words: TEMPORARY

column-types:
  varchar: VARCHAR
  uuid: UUID
