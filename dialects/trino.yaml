version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://trino.io/docs/current/language.html
  has: [lambdas, dotted-fields]

names:
  docs: https://trino.io/docs/current/language/reserved.html
  has: [aliases-first-in-order]
  lacks: [quotes-keep-case]
  fold: none
  reserved: >-
    alter cube current_catalog current_path current_role current_schema deallocate delete describe
    drop escape execute extract grouping insert json_array json_exists json_object json_query
    json_table json_value listagg normalize prepare recursive rollup skip tablesample trim uescape
    unnest

text:
  docs: https://trino.io/docs/current/language/types.html
  beside-char: all
  without-padding: "RTRIM(CAST({0} AS VARCHAR))"
  like-on-char: padded

values:
  docs: https://trino.io/docs/current/functions/comparison.html
  has: [nan-is-unordered, integers-compare-as-floats]
  null-order: last
  is-nan: "IS_NAN({0})"
  truth: CAST({0} AS BOOLEAN)

joins:
  docs: https://trino.io/docs/current/sql/select.html
  has: [lateral, star-omits-keys]
  lacks: [qualified-using-keys]
  null-safe-keys: filler
  unnest: "UNNEST({0}) AS {1} ({2})"
  unnest-with-position: "UNNEST({0}) WITH ORDINALITY AS {1} ({2}, {3})"

queries:
  docs: https://trino.io/docs/current/sql/select.html
  has: [recursive-column-list, values, groups-frames, recursive-union]
  limit-offset: "OFFSET {1} LIMIT {0}"

calls:
  has: [empty-search-inserts, concat-takes-text, concat-keeps-padding, lag-widens, dollar-groups,
    records]
  letter-case: simple
  filter: not-in-windows
  substring: wraps-or-empty
  trims: breaking-white-space
  code-points: unicode-string
  json-path: double-quoted-brackets
  date-format: mysql
  round-scale: unchanged
  regex: unicode
  json-container: "null"

functions:
  docs: https://trino.io/docs/current/functions.html
  # Its MAX passes over NaN, which is the greatest value elsewhere.
  max of float: MAX_BY({0}, IF(IS_NAN({0}), INFINITY(), {0}))
  final_sigma: REGEXP_REPLACE({0}, '(?<=\p{L})Σ(?!\p{L})', 'ς')
  # A quotient of decimals has no more digits after its point than they have.
  divide: CAST({0} AS DOUBLE) / {1}
  divide of float: "{0} / {1}"
  int_divide: CAST(({0} - {0} % {1}) / {1} AS BIGINT)
  mod: "{0} % {1}"
  trunc: TRUNCATE({0})
  random: RANDOM()
  uuid: CAST(UUID() AS VARCHAR)
  strpos: STRPOS({0}, {1})
  starts_with: STARTS_WITH({0}, {1})
  left: ""
  right: ""
  split_part: COALESCE(SPLIT_PART({0}, {1}, {2}), SUBSTRING({0}, 1, 0))
  split_part_or_null: SPLIT_PART({0}, {1}, {2})
  extract.dayofyear: EXTRACT(DOY FROM {0})
  extract.isodow: EXTRACT(DOW FROM {0})
  date_add: DATE_ADD('{unit}', {1}, {0})
  date_trunc: DATE_TRUNC('{unit}', {0})
  edits_between: LEVENSHTEIN_DISTANCE({0}, {1})
  date_diff.day: DATE_DIFF('day', CAST({0} AS DATE), CAST({1} AS DATE))
  time_elapsed: DATE_DIFF('{unit}', {0}, {1})
  last_day: LAST_DAY_OF_MONTH({0})
  make_date: CAST(FORMAT('%04d-%02d-%02d', {0}, {1}, {2}) AS DATE)
  cast.date of text: CAST(CAST(REGEXP_REPLACE({0}, '(?<=[0-9])T', ' ') AS TIMESTAMP(6)) AS DATE)
  cast.timestamp of text: CAST(REGEXP_REPLACE({0}, '(?<=[0-9])T', ' ') AS {type})
  cast.timestamptz of text: CAST(REGEXP_REPLACE({0}, '(?<=[0-9])T', ' ') AS {type})
  timestamp_in_session: >-
    CAST(AT_TIMEZONE(CAST(REGEXP_REPLACE({0}, '(?<=[0-9])T', ' ') AS TIMESTAMP(6) WITH TIME ZONE), CURRENT_TIMEZONE()) AS TIMESTAMP(6))
  cast.json of text: JSON_PARSE({0})
  try_cast: TRY_CAST({0} AS {type})
  is_integer_text: REGEXP_LIKE({0}, '^ *[+-]?[0-9]+ *\z')
  is_number_text: TRY_CAST({0} AS DOUBLE) IS NOT NULL
  literal.decimal: DECIMAL {0}
  literal.timestamptz: TIMESTAMP {0}
  field: "{0}.{1}"
  element: ELEMENT_AT({0}, {1})
  array: ARRAY[{0}, ...]
  array_length: CARDINALITY({0})
  json_text: JSON_EXTRACT_SCALAR({0}, {1})
  json_text_compact: >-
    COALESCE(JSON_EXTRACT_SCALAR({0}, {1}), NULLIF(JSON_FORMAT(JSON_EXTRACT({0}, {1})), 'null'))
  json_value: JSON_EXTRACT({0}, {1})
  record: CAST(ROW({0}) AS ROW({1}))
  record_field: "{0}"
  st_contains: ST_Contains({0}, {1})
  st_within: ST_Within({0}, {1})
  st_intersects: ST_Intersects({0}, {1})
  st_dwithin: ST_Distance({0}, {1}) <= {2}
  st_contains of geography: ""
  st_within of geography: ""
  st_intersects of geography: ""
  avg: AVG(CAST({0} AS DOUBLE))
  avg of integer: AVG({0})
  avg of float: AVG({0})
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  any_value: ARBITRARY({0})
  string_agg: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  array_agg: ARRAY_AGG({0})
  empty_array: ARRAY[]
  concat: ""
  concat of text: "{0} || ..."
  # DATE_FORMAT would round 23:59:59.9999 into the next day.
  format_moment: DATE_FORMAT(DATE_TRUNC('second', CAST({0} AS TIMESTAMP(6))), {1})
  parse_timestamp: DATE_PARSE({0}, {1})
  utc_to_zone: CAST(AT_TIMEZONE(WITH_TIMEZONE({0}, 'UTC'), {1}) AS TIMESTAMP(6))
  regexp_substr: REGEXP_EXTRACT({0}, {1})
  array_to_string: ARRAY_JOIN({0}, {1})
  # A subquery cannot read a field of an outer column, but can read one of an expression.
  field_of_column: COALESCE({0}, NULL).{1}
  sign: CAST(SIGN({0}) AS INTEGER)
  sqrt_or_nan: SQRT({0})
  ln_or_nan: LN({0})
  log10_or_nan: LOG10({0})
  parse_json: JSON_PARSE({0})
  parse_json_or_null: TRY(JSON_PARSE({0}))
  split: SPLIT({0}, {1})
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  # Integers would be taken for REALs.
  covar_pop: COVAR_POP(CAST({0} AS DOUBLE), {1})
  covar_samp: COVAR_SAMP(CAST({0} AS DOUBLE), {1})
  min_by: MIN_BY({1}, {0})
  max_by: MAX_BY({1}, {0})
  bitwise_and: BITWISE_AND({0}, {1})
  bitwise_or: BITWISE_OR({0}, {1})
  bitwise_xor: BITWISE_XOR({0}, {1})
  log: LOG({0}, {1})
  regexp_contains: REGEXP_LIKE({0}, {1})
  regexp_group: REGEXP_EXTRACT({0}, {1}, {2})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  md5: LOWER(TO_HEX(MD5(TO_UTF8({0}))))
  sha1: LOWER(TO_HEX(SHA1(TO_UTF8({0}))))
  sha256: LOWER(TO_HEX(SHA256(TO_UTF8({0}))))
  hex: LOWER(TO_HEX({0}))
  unhex: FROM_HEX({0})
  from_code_point: CHR({0})
  epoch_seconds: DATE_DIFF('second', TIMESTAMP '1970-01-01', DATE_TRUNC('second', {0}))
  epoch_seconds of timestamptz: CAST(TO_UNIXTIME(DATE_TRUNC('second', {0})) AS BIGINT)
  from_epoch_microseconds: >-
    CAST(AT_TIMEZONE(FROM_UNIXTIME_NANOS(CAST({0} AS DECIMAL(30, 0)) * 1000), 'UTC') AS TIMESTAMP(6))
  array_concat: ({0} || {1})
  array_contains: CONTAINS({0}, {1})
  utc_timestamp: CAST(CURRENT_TIMESTAMP(6) AT TIME ZONE 'UTC' AS TIMESTAMP(6))
  fifteen_digits: CASE WHEN {0} IS NOT NULL THEN CAST(FORMAT('%.15g', CAST({0} AS DOUBLE)) AS DOUBLE) END
  byte_length: LENGTH(TO_UTF8({0}))

function-synonyms:
  "{0} / {1}": divide_by_type
  RAND(): random
  WEEK({0}): extract.week
  DAY_OF_WEEK({0}): extract.isodow
  DAY_OF_YEAR({0}): extract.dayofyear
  DATE_DIFF('{unit}', {0}, {1}): time_elapsed
  ARRAY({0}, ...): array
  ANY_VALUE({0}): any_value
  EVERY({0}): bool_and
  LISTAGG({0}, {1}): string_agg
  DATE_FORMAT({0}, {1}): format_moment
  SIGN({0}): sign
  SQRT({0}): sqrt_or_nan
  LN({0}): ln_or_nan
  LOG10({0}): log10_or_nan
  TRANSLATE({0}, {1}, {2}): replace_characters
  REGEXP_REPLACE({0}, {1}): regexp_replace({0}, {1}, '')
  COVAR_POP({0}, {1}): covar_pop
  COVAR_SAMP({0}, {1}): covar_samp

paraphrases:
  ASIN({0}): CASE WHEN abs({0}) <= 1 THEN asin({0}) WHEN {0} IS NOT NULL THEN CAST('NaN' AS DOUBLE) END
  ACOS({0}): CASE WHEN abs({0}) <= 1 THEN acos({0}) WHEN {0} IS NOT NULL THEN CAST('NaN' AS DOUBLE) END
  LOG2({0}): log(2, {0})
  CORR({0}, {1}): corr({0}, {1})

types:
  docs: https://trino.io/docs/current/language/types.html
  tinyint: TINYINT
  varchar(n): VARCHAR({0})
  time: TIME(6)
  timestamp: TIMESTAMP(6)
  timestamp(p): TIMESTAMP({0})
  timestamptz: TIMESTAMP(6) WITH TIME ZONE
  binary: VARBINARY
  uuid: UUID
  json: JSON
  array(t): ARRAY({0})
  struct(t): ROW({0})

type-synonyms:
  CHAR: CHAR(1)
  DECIMAL: DECIMAL(38,0)
  TIME: TIME(3)
  TIMESTAMP: TIMESTAMP(3)
  TIMESTAMP WITHOUT TIME ZONE: TIMESTAMP(3)
  TIMESTAMP WITH TIME ZONE: TIMESTAMPTZ(3)

result-types:
  avg of integer: DOUBLE
  sign of number: DECIMAL(38,0)
  sign of float: DOUBLE

jdbc:
  docs: https://trino.io/docs/current/client/jdbc.html
  schemes: trino presto
  driver-properties: timezone=UTC
  snapshot: none
  has: [loads-json, casts-parameters, times-as-text]

column-types:
  varchar: VARCHAR
  sized-text: "{0}"
  uuid: UUID
  array: ARRAY({0})
  record: ROW({0})
