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
  has: [row-nulls-match]
  is-nan: "ISNAN({0})"
  null-safe-equals: "{0} <=> {1}"
  truth: CAST({0} AS BOOLEAN)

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

queries:
  docs: https://spark.apache.org/docs/latest/sql-ref-syntax-qry-select.html
  has: [qualified-star-except, window-needs-order, values]
  star-except: EXCEPT

calls:
  has: [like-backslash, arrays-from-zero, trim-characters-first]
  lacks: [ordered-arrays]
  letter-case: full
  filter: not-in-windows
  date-plus-number: days
  substring: wraps-from-one
  code-points: backslash-u
  json-path: brackets
  date-format: java

casts:
  docs: https://spark.apache.org/docs/latest/sql-ref-ansi-compliance.html
  has: [offset-applied]
  number-to-integer: truncates
  zoneless-type: TIMESTAMP_NTZ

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
