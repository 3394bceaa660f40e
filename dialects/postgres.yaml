version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://www.postgresql.org/docs/current/sql-syntax-lexical.html
  has: [dollar-strings, escape-strings, continued-strings, nested-comments, caret-binds-first,
    ranked-predicates, symbol-operators, digit-separators, json-arrows, forward-ctes]
  parameters: "$1"

names:
  docs: https://www.postgresql.org/docs/current/sql-keywords-appendix.html
  has: [unicode, limit-in-bytes, aliases-in-groups, derived-names]
  fold: lower
  max-length: 63
  reserved: >-
    analyse analyze asymmetric authorization binary collation concurrently current_catalog
    current_role current_schema deferrable do freeze ilike initially isnull notnull only overlaps
    placing returning similar symmetric tablesample variadic verbose

text:
  docs: https://www.postgresql.org/docs/current/collation.html
  has: [exact-is-text, order-varies]
  beside-char: sized
  exact-order: '{0} COLLATE "C"'
  without-padding: "CAST({0} AS TEXT)"
  code-point-collations: C POSIX ucs_basic
  like-on-char: padded
  default-collation: '{0} COLLATE "default"'

# IS NOT DISTINCT FROM is never hashed. Arrays are, and their NULL elements are equal.
values:
  docs: https://www.postgresql.org/docs/current/datatype-numeric.html
  has: [typed-nulls, mixed-scales, infinite-dates, integers-compare-as-floats]
  max-digits: 1000
  is-nan: "{0} = CAST('NaN' AS DOUBLE PRECISION)"
  null-order: high
  # Arrays of two types do not compare. Each CASE has the common type, and the planner folds it away.
  null-safe-key: "ARRAY[CASE WHEN TRUE THEN {0} ELSE {1} END] = ARRAY[CASE WHEN FALSE THEN {0} ELSE {1} END]"
  # The constant takes the other side's type, be that boolean or a number.
  truth: "{0} <> '0'"

joins:
  docs: https://www.postgresql.org/docs/current/queries-table-expressions.html
  has: [natural, lateral, alias-names-element]
  null-safe-keys: filler
  full: needs-key
  unnest: "UNNEST({0}) AS {1} ({2})"
  unnest-with-position: "UNNEST({0}) WITH ORDINALITY AS {1} ({2}, {3})"

queries:
  docs: https://www.postgresql.org/docs/current/sql-select.html
  has: [values, groups-frames, recursive-union, lazy-recursion]
  recursive-steps: any-under-with
  ungrouped: by-primary-key
  # Every round has to have one collation.
  recursive-text: CAST({0} AS TEXT) COLLATE "default"

calls:
  has: [date-difference-in-days, like-backslash, fields-after-brackets, true-as-letter, lag-widens]
  lacks: [bigint-positions]
  filter: native
  ignore-nulls: none
  date-plus-number: days
  code-points: unicode-string
  json-path: list
  round-scale: given
  regex: tcl

casts:
  docs: https://www.postgresql.org/docs/current/typeconv.html
  number-to-integer: rounds-floats-to-even

workarounds:
  has: [no-distinct-in-windows]

functions:
  docs: https://www.postgresql.org/docs/current/functions.html
  compose_accents: NORMALIZE({0})
  final_sigma: REGEXP_REPLACE({0}, '(?<=[[:alpha:]])Σ(?![[:alpha:]])', 'ς', 'g')
  divide_by_type: "{0} / {1}"
  divide: "{0} * 1.0 / {1}"
  divide of decimal: "{0} / {1}"
  divide of number: "{0} * 1.0 / {1}"
  divide of float: "{0} / {1}"
  divide_floats: CAST({0} AS DOUBLE PRECISION) / {1}
  int_divide: CAST(DIV(CAST({0} AS NUMERIC), CAST({1} AS NUMERIC)) AS BIGINT)
  mod: "{0} % {1}"
  mod of float: "{0} - {1} * TRUNC({0} / {1})"
  sign: CAST(SIGN({0}) AS INTEGER)
  round: ROUND(CAST({0} AS NUMERIC))
  round of decimal: ROUND({0})
  round_to: ROUND(CAST({0} AS NUMERIC), CAST({1} AS INTEGER))
  round_to of decimal: ROUND({0}, {1})
  round_floats_to_even: ROUND({0})
  round_even: ROUND(CAST({0} AS DOUBLE PRECISION))
  round_for_cast: ROUND(CAST({0} AS NUMERIC))
  random: RANDOM()
  uuid: CAST(GEN_RANDOM_UUID() AS TEXT)
  greatest: ""
  least: ""
  greatest_skipping_nulls: GREATEST({0}, ...)
  least_skipping_nulls: LEAST({0}, ...)
  concat_skipping_nulls: CONCAT({0}, ...)
  strpos: STRPOS({0}, {1})
  starts_with: STARTS_WITH({0}, {1})
  substring: SUBSTR({0}, {1}, {2})
  substring_from: SUBSTR({0}, {1})
  left: ""
  right: ""
  left_or_drop: LEFT({0}, {1})
  right_or_drop: RIGHT({0}, {1})
  split_part: SPLIT_PART({0}, {1}, {2})
  split_part_from_end: SPLIT_PART({0}, {1}, {2})
  trim_chars: BTRIM({0}, {1})
  # Under the C locale LOWER would change only A to Z.
  ignore_case: >-
    REPLACE(LOWER(REPLACE({0}, 'İ', 'i') COLLATE "und-x-icu"), 'ς', 'σ') COLLATE "C"
  ilike: "{0} ILIKE {1}"
  ilike_escape: "{0} ILIKE {1} ESCAPE {2}"
  extract: CAST(EXTRACT({unit} FROM {0}) AS INTEGER)
  extract.second: CAST(FLOOR(EXTRACT(SECOND FROM {0})) AS INTEGER)
  extract.dayofyear: CAST(EXTRACT(DOY FROM {0}) AS INTEGER)
  date_add.day of date: "{0} + CAST({1} AS INTEGER)"
  timestamp_add: "{0} + {1} * INTERVAL '1 {unit}'"
  timestamp_trunc: DATE_TRUNC('{unit}', CAST({0} AS TIMESTAMP))
  timestamp_trunc of timestamp: DATE_TRUNC('{unit}', {0})
  # From the extension fuzzystrmatch, which takes up to 255 characters.
  edits_between: LEVENSHTEIN({0}, {1})
  microseconds_between: CAST(EXTRACT(EPOCH FROM {1} - {0}) * 1000000 AS BIGINT)
  date_diff.day: CAST({1} AS DATE) - CAST({0} AS DATE)
  date_diff.day of date: CAST({1} AS DATE) - {0}
  time_elapsed.second: CAST(TRUNC(EXTRACT(EPOCH FROM {1} - {0})) AS BIGINT)
  interval: INTERVAL '{amount} {unit}'
  last_day: CAST(DATE_TRUNC('month', CAST({0} AS TIMESTAMP)) + INTERVAL '1 month - 1 day' AS DATE)
  make_date: MAKE_DATE({0}, {1}, {2})
  is_integer_text: "{0} ~ '^\\s*[+-]?[0-9]+\\s*$'"
  is_number_text: "{0} ~ '^\\s*[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)?\\s*$'"
  literal.binary: DECODE({0}, 'hex')
  element: "({0})[{1}]"
  array: ARRAY[{0}, ...]
  array_length: CARDINALITY({0})
  json_text: "CAST({0} AS JSONB) #>> {1}"
  json_text of json: "{0} #>> {1}"
  json_text of struct: "{0} #>> {1}"
  json_text_or_null: >-
    CASE WHEN JSONB_TYPEOF(CAST({0} AS JSONB) #> {1}) NOT IN ('object', 'array')
    THEN CAST({0} AS JSONB) #>> {1} END
  # JSON keeps the order of keys, which JSONB does not.
  json_text_compact: >-
    CASE WHEN JSON_TYPEOF(CAST({0} AS JSON) #> {1}) IN ('object', 'array')
    THEN REGEXP_REPLACE(CAST({0} AS JSON) #>> {1}, '("([^"\\]|\\.)*")|\s+', '\1', 'g')
    ELSE CAST({0} AS JSONB) #>> {1} END
  json_value: "CAST({0} AS JSONB) #> {1}"
  json_value of json: "{0} #> {1}"
  json_value of struct: "{0} #> {1}"
  record: JSONB_BUILD_OBJECT({0})
  record_field: "{2}, {0}"
  record_merge: "{0} || ..."
  st_contains: ST_Contains({0}, {1})
  st_within: ST_Within({0}, {1})
  # PostGIS has only ST_Covers for a GEOGRAPHY, which also takes in the boundary.
  st_contains of geography: ST_Covers({0}, {1}) AND NOT ST_Touches(CAST({0} AS GEOMETRY), CAST({1} AS GEOMETRY))
  st_within of geography: ST_Covers({1}, {0}) AND NOT ST_Touches(CAST({0} AS GEOMETRY), CAST({1} AS GEOMETRY))
  st_intersects: ST_Intersects({0}, {1})
  st_dwithin: ST_DWithin({0}, {1}, {2})
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  string_agg: STRING_AGG({0}, {1})
  array_agg: ARRAY_AGG({0})
  empty_array: "'{}'"
  divide_ieee: CASE WHEN {1} = 0 THEN {0} * CAST('Infinity' AS DOUBLE PRECISION) ELSE CAST({0} AS DOUBLE PRECISION) / {1} END
  format_moment: TO_CHAR(CAST({0} AS TIMESTAMP), {1})
  parse_timestamp: CAST(TO_TIMESTAMP({0}, {1}) AS TIMESTAMP)
  utc_to_zone: TIMEZONE({1}, TIMEZONE('UTC', {0}))
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  array_to_string: ARRAY_TO_STRING({0}, {1})
  snap_microseconds: >-
    {0} + ({2} - (CAST(EXTRACT(MICROSECONDS FROM {0}) AS INTEGER) + {2}) % {1}) * INTERVAL '1 microsecond'
  int_divide_sums: CAST(DIV({0}, {1}) AS BIGINT)
  round_to of integer: CAST(ROUND({0}, CAST({1} AS INTEGER)) AS BIGINT)
  series: GENERATE_SERIES({0}, {1}, {2})
  flatten: >-
    (SELECT CAST(NULL AS TEXT) AS key, place - 1 AS index, value
    FROM JSONB_ARRAY_ELEMENTS(CASE WHEN JSONB_TYPEOF({0}) = 'array' THEN {0} END)
    WITH ORDINALITY AS json_elements (value, place) UNION ALL SELECT key, NULL, value
    FROM JSONB_EACH(CASE WHEN JSONB_TYPEOF({0}) = 'object' THEN {0} END))
  parse_json: CAST({0} AS JSONB)
  split: CASE WHEN {0} = '' THEN ARRAY[''] ELSE STRING_TO_ARRAY({0}, {1}) END
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  bitwise_xor: "{0} # {1}"
  corr: CORR({0}, {1})
  quantile: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  regexp_contains: "{0} ~ {1}"
  regexp_group: REGEXP_SUBSTR({0}, {1}, 1, 1, '', {2})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2}, 'g')
  regexp_replace_first: REGEXP_REPLACE({0}, {1}, {2})
  md5: MD5({0})
  sha256: ENCODE(SHA256(CONVERT_TO({0}, 'UTF8')), 'hex')
  hex: ENCODE({0}, 'hex')
  unhex: DECODE({0}, 'hex')
  code_point: ASCII({0})
  from_code_point: CHR({0})
  repeat: REPEAT({0}, {1})
  epoch_seconds: CAST(FLOOR(EXTRACT(EPOCH FROM {0})) AS BIGINT)
  epoch_microseconds: CAST(EXTRACT(EPOCH FROM {0}) * 1000000 AS BIGINT)
  from_epoch_microseconds: TIMESTAMP '1970-01-01' + {0} * INTERVAL '1 microsecond'
  sphere_point: CAST(ST_Point({0}, {1}, 4326) AS GEOGRAPHY)
  sphere_from_text: ST_GeogFromText({0})
  sphere_from_bytes: ST_GeogFromWKB({0})
  st_x: ST_X(CAST({0} AS GEOMETRY))
  st_y: ST_Y(CAST({0} AS GEOMETRY))
  plane_distance: ST_Distance({0}, {1})
  # PostGIS's sphere has a radius of 6,371,008.7714 metres.
  sphere_distance: ST_Distance({0}, {1}, FALSE) * 1.000000192839939
  sphere_length: ST_Length({0}, FALSE) * 1.000000192839939
  integer_array: CASE WHEN {0} + {1} IS NOT NULL THEN ARRAY(SELECT GENERATE_SERIES({0}, {1}, {2})) END
  date_array: >-
    CASE WHEN {2} - {0} IS NOT NULL THEN ARRAY(SELECT {0} + GENERATE_SERIES(0, {2} - {0}, {1})) END
  array_concat: CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL THEN {0} || {1} END
  array_contains: CASE WHEN {1} IS NOT NULL THEN {1} = ANY({0}) END
  utc_timestamp: TIMEZONE('UTC', CURRENT_TIMESTAMP)
  array_length of json: CASE WHEN JSONB_TYPEOF({0}) = 'array' THEN JSONB_ARRAY_LENGTH({0}) END
  byte_length: OCTET_LENGTH({0})

function-synonyms:
  "{0} / {1}": divide_by_type
  "{0} ^ {1}": power
  DIV({0}, {1}): int_divide
  SIGN({0}): sign
  LOG({0}): log10
  ROUND({0}): round_floats_to_even
  CONCAT({0}, ...): concat_skipping_nulls
  "{0} + INTERVAL {1} {unit}": timestamp_add
  "{0} - INTERVAL {1} {unit}": timestamp_subtract
  DATE_TRUNC('{unit}', {0}): timestamp_trunc
  EXTRACT({unit}, {0}): extract_exact
  DATE_PART('{unit}', {0}): extract_exact
  "{0} ->> {1}": json_text
  "{0} -> {1}": json_value
  ARRAY({0}, ...): array
  EVERY({0}): bool_and
  TO_CHAR({0}, {1}): format_moment
  TO_DATE({0}, {1}): parse_date
  GENERATE_SERIES({0}, {1}): series({0}, {1}, 1)
  TRANSLATE({0}, {1}, {2}): replace_characters
  LPAD({0}, {1}): lpad({0}, {1}, ' ')
  RPAD({0}, {1}): rpad({0}, {1}, ' ')
  PERCENTILE_CONT({0}): percentile_cont
  LOG({0}, {1}): log
  REGEXP_LIKE({0}, {1}): regexp_contains
  ST_X({0}): st_x
  ST_Y({0}): st_y
  ST_DISTANCE({0}, {1}): st_distance
  UNNEST({0}): each_element

paraphrases:
  FLOAT8({0 number|text}): CAST({0} AS DOUBLE)
  TRUNC({0}, {1 constant}): cut({0}, {1})
  EXTRACT(EPOCH, {0}): epoch_microseconds({0}) * 0.000001
  DATE_PART('epoch', {0}): CAST(epoch_microseconds({0}) AS DOUBLE) / 1000000
  EXTRACT(DOW, {0}): CAST(extract.isodow({0}) % 7 AS DECIMAL(38, 0))
  DATE_PART('dow', {0}): CAST(extract.isodow({0}) % 7 AS DOUBLE)
  EXTRACT(ISOYEAR, {0}): CAST(extract.year(date_add.day(date_trunc.week(CAST({0} AS DATE)), 3)) AS DECIMAL(38, 0))

types:
  docs: https://www.postgresql.org/docs/current/datatype.html
  decimal: NUMERIC
  decimal(p,s): NUMERIC({0}, {1})
  double: DOUBLE PRECISION
  varchar: TEXT
  varchar(n): VARCHAR({0})
  timestamp(p): TIMESTAMP({0})
  binary: BYTEA
  uuid: UUID
  json: JSONB
  geometry: GEOMETRY
  geography: GEOGRAPHY

type-synonyms:
  CHAR: CHAR(1)
  CHARACTER: CHAR(1)
  BIT: ""
  MONEY: ""
  POINT: ""
  POLYGON: ""

result-types:
  sum of bigint: DECIMAL(38,0)
  floor of integer: DECIMAL(38,0)
  ceil of integer: DECIMAL(38,0)
  trunc of integer: DECIMAL(38,0)
  sign: DECIMAL(38,0)
  round_floats_to_even of integer: DECIMAL(38,0)
  round_to of integer: DECIMAL
  nullif of number: DECIMAL
  nullif of float: DOUBLE

jdbc:
  docs: https://www.postgresql.org/docs/current/transaction-iso.html
  schemes: postgresql
  session-setup: SET TIME ZONE 'UTC'
  snapshot: repeatable-read
  temporary-words: TEMPORARY
  after-loading: ANALYZE {0}
  has: [transactional-ddl, errors-end-transaction, casts-parameters]

column-types:
  decimal: NUMERIC
  varchar: TEXT
  sized-text: "{0}"
  binary: BYTEA
  uuid: UUID
  json: JSONB
  struct: JSONB
  array: "{0}[]"
  geometry: GEOMETRY
  geography: GEOGRAPHY
