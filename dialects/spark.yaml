version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://spark.apache.org/docs/latest/sql-ref-literals.html
  has: [substitutes-variables, backslash-escapes, double-quoted-strings, raw-strings,
    adjacent-strings, unicode-escapes, wildcard-escapes, backtick-names, nested-comments,
    ranked-bit-operators, lambdas, colon-paths, dotted-fields, interval-of-expression,
    comma-is-join, join-without-on, number-suffixes, digits-start-names]
  lacks: [doubled-quotes]
  pipes: concat-as-plus
  parameters: ":name ?"

names:
  docs: https://spark.apache.org/docs/latest/sql-ref-identifier.html
  has: [lateral-aliases, aliases-in-groups, aliases-first-in-order]
  lacks: [quotes-keep-case]
  quotes: "``"
  fold: none
  reserved: >-
    authorization call cluster collation distribute escape execute filter only overlaps pivot
    recursive setminus sort tablesample time unknown unpivot
  values-columns: col1

text:
  docs: https://spark.apache.org/docs/latest/sql-ref-datatypes.html
  beside-char: constants
  without-padding: "RTRIM({0})"
  like-on-char: padded

values:
  docs: https://spark.apache.org/docs/latest/sql-ref-null-semantics.html
  has: [row-nulls-match, integers-compare-as-floats]
  is-nan: "ISNAN({0})"
  null-safe-equals: "{0} <=> {1}"
  truth: CAST({0} AS BOOLEAN)
  quotient-digits: by-precision

joins:
  docs: https://spark.apache.org/docs/latest/sql-ref-syntax-qry-select-join.html
  has: [natural, lateral, star-leads-with-keys, using-takes-first]
  unnest-with-position: "LATERAL (SELECT col AS {2}, pos + 1 AS {3} FROM POSEXPLODE({0})) AS {1}"
  full: prefers-key
  semi-words: LEFT SEMI JOIN
  anti-words: LEFT ANTI JOIN
  filter-on-keys: native
  filter-on-keys-and-more: native
  filter-without-keys: native
  unnest: "LATERAL EXPLODE({0}) AS {1} ({2})"
  pivot: sparse

queries:
  docs: https://spark.apache.org/docs/latest/sql-ref-syntax-qry-select.html
  has: [qualified-star-except, window-needs-order, values]
  lacks: [total-of-no-rows]
  star-except: EXCEPT
  recursion-limit: MAX RECURSION LEVEL 2147483647

calls:
  has: [like-backslash, arrays-from-zero, trim-characters-first, dollar-groups, records]
  lacks: [ordered-arrays]
  letter-case: full
  filter: not-in-windows
  date-plus-number: days
  substring: wraps-from-one
  code-points: backslash-u
  json-path: brackets
  date-format: java
  regex: java
  json-container: compact

casts:
  docs: https://spark.apache.org/docs/latest/sql-ref-ansi-compliance.html
  has: [offset-applied]
  number-to-integer: truncates
  zoneless-type: TIMESTAMP_NTZ

workarounds:
  has: [no-distinct-in-windows, constant-lag-offset, constant-round-digits, plain-sort-keys,
    limited-correlation]

functions:
  docs: https://spark.apache.org/docs/latest/sql-ref-functions-builtin.html
  int_divide: CAST({0} / {1} AS BIGINT)
  int_divide of integer: "{0} DIV {1}"
  int_divide of decimal: "{0} DIV {1}"
  divide_or_null: TRY_DIVIDE({0}, {1})
  mod: "{0} % {1}"
  trunc: "{0} - {0} % 1"
  round_even: RINT({0})
  random: RAND()
  uuid: UUID()
  greatest: ""
  least: ""
  greatest_skipping_nulls: GREATEST({0}, ...)
  least_skipping_nulls: LEAST({0}, ...)
  contains: CONTAINS({0}, {1})
  starts_with: STARTSWITH({0}, {1})
  ends_with: ENDSWITH({0}, {1})
  split_part: SPLIT_PART({0}, {1}, {2})
  split_part_from_end: SPLIT_PART({0}, {1}, {2})
  trim_chars: TRIM(BOTH {1} FROM {0})
  ltrim_chars: TRIM(LEADING {1} FROM {0})
  rtrim_chars: TRIM(TRAILING {1} FROM {0})
  ilike: "{0} ILIKE {1}"
  ilike_escape: "{0} ILIKE {1} ESCAPE {2}"
  local_timestamp: LOCALTIMESTAMP()
  extract.second: SECOND({0})
  extract.dayofyear: DAYOFYEAR({0})
  extract.isodow: EXTRACT(DAYOFWEEK_ISO FROM {0})
  date_add: "{0} + {1} * INTERVAL 1 {unit}"
  date_add.day: "{0} + MAKE_INTERVAL(0, 0, 0, {1})"
  date_add.day of date: DATE_ADD({0}, CAST({1} AS INT))
  timestamp_trunc: CAST(DATE_TRUNC('{unit}', {0}) AS TIMESTAMP_NTZ)
  edits_between: LEVENSHTEIN({0}, {1})
  microseconds_between of timestamp: TIMESTAMPDIFF(MICROSECOND, {0}, {1})
  microseconds_between of timestamptz: UNIX_MICROS({1}) - UNIX_MICROS({0})
  date_diff.day: DATEDIFF({1}, {0})
  time_elapsed: TIMESTAMPDIFF({unit}, {0}, {1})
  interval: INTERVAL {amount} {unit}
  make_date: MAKE_DATE({0}, {1}, {2})
  try_cast: TRY_CAST({0} AS {type})
  is_integer_text: TRY_CAST({0} AS BIGINT) IS NOT NULL
  is_number_text: TRY_CAST({0} AS DOUBLE) IS NOT NULL
  literal.time: ""
  literal.timestamp: TIMESTAMP_NTZ {0}
  literal.timestamptz: TIMESTAMP {0}
  field: "{0}.{1}"
  element: GET({0}, {1})
  array: ARRAY({0}, ...)
  array_length: ARRAY_SIZE({0})
  json_text: GET_JSON_OBJECT({0}, {1})
  record: NAMED_STRUCT({0})
  record_field: "{2}, {0}"
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  any_value: ANY_VALUE({0}, TRUE)
  string_agg: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  array_agg_skipping_nulls: COLLECT_LIST({0})
  divide_ieee: CASE WHEN {1} = 0 THEN {0} * CAST('Infinity' AS DOUBLE) ELSE CAST({0} AS DOUBLE) / {1} END
  format_moment: DATE_FORMAT({0}, {1})
  parse_timestamp: TO_TIMESTAMP_NTZ({0}, {1})
  utc_to_zone: CONVERT_TIMEZONE('UTC', {1}, {0})
  regexp_substr: CASE WHEN {0} RLIKE {1} THEN REGEXP_EXTRACT({0}, {1}, 0) END
  array_to_string: ARRAY_JOIN({0}, {1})
  ln_or_null: LN({0})
  log10_or_null: LOG10({0})
  snap_microseconds: >-
    TIMESTAMPADD(MICROSECOND, {2} - MOD(CAST(EXTRACT(SECOND FROM {0}) * 1000000 AS INT) + {2}, {1}), {0})
  sign: CAST(SIGN({0}) AS INT)
  sqrt_or_nan: SQRT({0})
  integer_array: IF(({1} - {0}) * SIGN({2}) < 0, ARRAY(), SEQUENCE({0}, {1}, {2}))
  flatten: >-
    (SELECT key, IF(key IS NULL, pos, NULL) AS index, TO_JSON(value) AS value
    FROM VARIANT_EXPLODE(PARSE_JSON({0})))
  json_text_or_null: >-
    CASE WHEN LEFT(TO_JSON(VARIANT_GET(TRY_PARSE_JSON({0}), {1})), 1) NOT IN (CHR(123), '[')
    THEN GET_JSON_OBJECT({0}, {1}) END
  json_value: TO_JSON(VARIANT_GET(PARSE_JSON({0}), {1}))
  json_as_text: CAST(PARSE_JSON({0}) AS STRING)
  parse_json: TO_JSON(PARSE_JSON({0}))
  parse_json_or_null: TO_JSON(TRY_PARSE_JSON({0}))
  split: SPLIT({0}, CONCAT('\\Q', REPLACE({1}, '\\', '\\E\\\\\\Q'), '\\E'))
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  min_by: MIN_BY({1}, {0})
  max_by: MAX_BY({1}, {0})
  bitwise_xor: "{0} ^ {1}"
  quantile: PERCENTILE({0}, {1})
  quantile_over: PERCENTILE({0}, {1})
  regexp_contains: "{0} RLIKE {1}"
  regexp_group: CASE WHEN {0} RLIKE {1} THEN REGEXP_EXTRACT({0}, {1}, {2}) END
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  md5: MD5({0})
  sha1: SHA1({0})
  sha256: SHA2({0}, 256)
  hex: LOWER(HEX({0}))
  unhex: UNHEX({0})
  code_point: ASCII({0})
  repeat: REPEAT({0}, {1})
  capitalize_words: INITCAP({0})
  format_number: FORMAT_NUMBER({0}, {1})
  epoch_seconds: TIMESTAMPDIFF(SECOND, TIMESTAMP_NTZ '0001-01-01', {0}) - 62135596800
  epoch_seconds of timestamptz: UNIX_SECONDS({0})
  epoch_microseconds: TIMESTAMPDIFF(MICROSECOND, TIMESTAMP_NTZ '1970-01-01', {0})
  epoch_microseconds of timestamptz: UNIX_MICROS({0})
  from_epoch_microseconds: TIMESTAMP_NTZ '1970-01-01' + {0} * INTERVAL 1 MICROSECOND
  date_array: IF({2} < {0}, ARRAY(), SEQUENCE({0}, {2}, {1} * INTERVAL 1 DAY))
  array_concat: (CONCAT({0}, {1}))
  array_contains: ARRAY_CONTAINS({0}, {1})
  utc_timestamp: CONVERT_TIMEZONE('UTC', LOCALTIMESTAMP())
  fail: RAISE_ERROR({0})
  # A quotient or an average of decimals may have only 6 digits after its point.
  divide: CAST({0} AS DOUBLE) / {1}
  divide of float: "{0} / {1}"
  divide_or_null of decimal: TRY_DIVIDE(CAST({0} AS DOUBLE), {1})
  avg of decimal: AVG(CAST({0} AS DOUBLE))
  fifteen_digits: CASE WHEN {0} IS NOT NULL THEN CAST(FORMAT_STRING('%.15g', CAST({0} AS DOUBLE)) AS DOUBLE) END
  divide_or_null of number: TRY_DIVIDE(CAST({0} AS DOUBLE), {1})
  avg of number: AVG(CAST({0} AS DOUBLE))
  array_length of json: JSON_ARRAY_LENGTH({0})
  byte_length: OCTET_LENGTH({0})
  capitalize_runs: >-
    ARRAY_JOIN(TRANSFORM(REGEXP_EXTRACT_ALL({0}, '[\\pL\\pN]+|[^\\pL\\pN]+', 0),
    _word -> UPPER(LEFT(_word, 1)) || LOWER(SUBSTRING(_word, 2))), '')
  capitalize_after_marks: >-
    ARRAY_JOIN(TRANSFORM(REGEXP_EXTRACT_ALL({0}, '[\\s!-&(-/:-<>-@\\[-_\\x7B-~]+|[^\\s!-&(-/:-<>-@\\[-_\\x7B-~]+', 0),
    _word -> UPPER(LEFT(_word, 1)) || LOWER(SUBSTRING(_word, 2))), '')

function-synonyms:
  "{0} DIV {1}": int_divide
  ISNULL({0}): is_null
  ISNOTNULL({0}): is_not_null
  LTRIM({0}, {1}): ltrim_chars
  RTRIM({0}, {1}): rtrim_chars
  LOG({0}): ln_or_null
  LN({0}): ln_or_null
  LOG10({0}): log10_or_null
  EXTRACT({unit}, {0}): extract_exact
  DATE_PART('{unit}', {0}): extract_exact
  WEEKOFYEAR({0}): extract.week
  DATE_ADD({0}, {1}): add_to_date.day
  DATEADD({0}, {1}): add_to_date.day
  DATE_SUB({0}, {1}): subtract_from_date.day
  ADD_MONTHS({0}, {1}): add_to_date.month
  DATE_DIFF({1}, {0}): date_diff.day
  DATEADD({unit}, {1}, {0}): timestamp_add
  DATE_ADD({unit}, {1}, {0}): timestamp_add
  TIMESTAMPADD({unit}, {1}, {0}): timestamp_add
  DATEDIFF({unit}, {0}, {1}): time_elapsed
  DATE_DIFF({unit}, {0}, {1}): time_elapsed
  TIMEDIFF({unit}, {0}, {1}): time_elapsed
  DATE_TRUNC('{unit}', {0}): timestamp_trunc
  TRUNC({0}, {1}): ""
  TO_DATE({0}): to_date
  TO_TIMESTAMP({0}): to_timestamp
  TIMESTAMP({0}): to_timestamp
  STRING({0}): to_text
  CURRENT_TIMESTAMP(): current_timestamp
  ANY_VALUE({0}): any_value
  FIRST({0}): any_value
  MEAN({0}): avg
  STD({0}): stddev_samp
  EVERY({0}): bool_and
  LISTAGG({0}, {1}): string_agg
  STRING_AGG({0}, {1}): string_agg
  ARRAY_AGG({0}): array_agg_skipping_nulls
  TO_DATE({0}, {1}): parse_date
  TO_TIMESTAMP({0}, {1}): parse_timestamp
  FROM_UTC_TIMESTAMP({0}, {1}): utc_to_zone
  SIGN({0}): sign
  SQRT({0}): sqrt_or_nan
  MEDIAN({0}): median
  PERCENTILE_CONT({0}): percentile_cont
  TRANSLATE({0}, {1}, {2}): replace_characters
  LPAD({0}, {1}): lpad({0}, {1}, ' ')
  RPAD({0}, {1}): rpad({0}, {1}, ' ')
  REGEXP_LIKE({0}, {1}): regexp_contains
  RLIKE({0}, {1}): regexp_contains
  SHA({0}): sha1
  LISTAGG({0}): string_agg({0}, '')
  EXPLODE({0}): each_element
  SPLIT({0}, {1}): split_at_matches
  REGEXP_EXTRACT({0}, {1}, {2}): regexp_group
  UNIX_SECONDS({0}): epoch_seconds
  UNIX_MICROS({0}): epoch_microseconds
  "{0} / {1}": divide
  SEQUENCE({0}, {2}, INTERVAL {1} {unit}): date_array

paraphrases:
  REGEXP_EXTRACT({0}, {1}): CASE WHEN {0} IS NOT NULL THEN coalesce(own.regexp_extract({0}, {1}, 1), '') END
  REGEXP_EXTRACT({0}, {1}, {2}): CASE WHEN {0} IS NOT NULL THEN coalesce(own.regexp_extract({0}, {1}, {2}), '') END
  ASIN({0}): CASE WHEN abs({0}) <= 1 THEN asin({0}) WHEN {0} IS NOT NULL THEN CAST('NaN' AS DOUBLE) END
  ACOS({0}): CASE WHEN abs({0}) <= 1 THEN acos({0}) WHEN {0} IS NOT NULL THEN CAST('NaN' AS DOUBLE) END
  PMOD({0}, {1}): CASE WHEN {0} % {1} < 0 THEN ({0} % {1} + {1}) % {1} ELSE {0} % {1} END
  CORR({0}, {1}): corr({0}, {1})
  LOG2({0}): log(2, CASE WHEN {0} > 0 THEN {0} END)
  DECODE({0}, {1}, {2}, ...): first_match({0}, {1}, {2}, ...)
  EQUAL_NULL({0}, {1}): coalesce({0} = {1}, {0} IS NULL AND {1} IS NULL)
  SPACE({0}): repeat(' ', {0})
  DAYOFWEEK({0}): extract.isodow({0}) % 7 + 1
  WEEKDAY({0}): extract.isodow({0}) - 1
  UNIX_DATE({0}): date_diff.day(DATE '1970-01-01', {0})
  DATE_FROM_UNIX_DATE({0}): date_add.day(DATE '1970-01-01', {0})
  TRUNC({0}, 'year'|'yyyy'|'yy'): date_trunc.year(CAST({0} AS DATE))
  TRUNC({0}, 'quarter'): date_trunc.quarter(CAST({0} AS DATE))
  TRUNC({0}, 'month'|'mm'|'mon'): date_trunc.month(CAST({0} AS DATE))
  TRUNC({0}, 'week'): date_trunc.week(CAST({0} AS DATE))

types:
  docs: https://spark.apache.org/docs/latest/sql-ref-datatypes.html
  tinyint: TINYINT
  integer: INT
  real: FLOAT
  varchar: STRING
  time: ""
  timestamp: TIMESTAMP_NTZ
  timestamptz: TIMESTAMP
  binary: BINARY

type-synonyms:
  FLOAT: REAL
  DECIMAL: DECIMAL(10,0)
  NUMERIC: DECIMAL(10,0)

result-types:
  avg of integer: DOUBLE
  sign: DOUBLE

jdbc:
  docs: https://spark.apache.org/docs/latest/sql-distributed-sql-engine.html
  schemes: hive2 spark sc
  snapshot: none

column-types:
  double: DOUBLE
  varchar: STRING
  binary: BINARY
  timestamp: TIMESTAMP_NTZ
  timestamptz: TIMESTAMP
