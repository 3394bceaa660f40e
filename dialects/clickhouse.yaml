version: 2
extends: standard

about:
  target-only: true

syntax:
  docs: https://clickhouse.com/docs/sql-reference/syntax
  has: [backslash-in-names, backslash-escapes]

names:
  docs: https://clickhouse.com/docs/sql-reference/syntax
  has: [lateral-aliases, aliases-hide-columns]
  fold: none
  reserved: >-
    final format global ilike inf nan paste prewhere sample settings top

values:
  docs: https://clickhouse.com/docs/sql-reference/data-types/decimal
  has: [nan-is-unordered]
  max-digits: 76
  null-order: last
  null-safe-equals: ""
  is-nan: "isNaN({0})"
  decimals: float-literals

joins:
  docs: https://clickhouse.com/docs/sql-reference/statements/select/join
  lacks: [using, correlated-subqueries]
  null-safe-keys: filler
  left-and-right: needs-key
  full: needs-key
  semi-words: LEFT SEMI JOIN
  anti-words: LEFT ANTI JOIN
  filter-on-keys: native
  filter-on-keys-and-more: join
  filter-without-keys: matched-values

# By default an outer join fills with 0 and '', and a setting can make joins drop duplicates.
queries:
  docs: https://clickhouse.com/docs/sql-reference/statements/select
  has: [qualify, qualified-star-except, star-replace, distinct-after-union]
  lacks: [column-alias-lists]
  star-except: EXCEPT
  suffix: >-
    SETTINGS join_use_nulls = 1, join_default_strictness = 'ALL', group_by_use_nulls = 1,
    aggregate_functions_null_for_empty = 1

calls:
  has: [like-backslash]
  ignore-nulls: none
  date-format: mysql
  regex: re2

casts:
  docs: https://clickhouse.com/docs/sql-reference/functions/type-conversion-functions
  number-to-integer: truncates

workarounds:
  has: [nested-as-subquery, cte-clashes-with-table, in-ignores-nulls]

functions:
  docs: https://clickhouse.com/docs/sql-reference/functions
  # A quotient of decimals has no more digits after its point than the dividend.
  divide: toFloat64({0}) / {1}
  divide of integer: "{0} / {1}"
  divide of float: "{0} / {1}"
  divide_floats: toFloat64({0}) / {1}
  int_divide: intDiv({0}, {1})
  int_divide of integer: intDiv({0}, {1})
  mod: "{0} % {1}"
  sign: sign({0})
  trunc: trunc({0})
  round: round(toDecimal256({0}, 20))
  round of decimal: round({0})
  round_to: round(toDecimal256({0}, 20), {1})
  round_to of decimal: round({0}, {1})
  round_floats_to_even: round({0})
  round_floats_to_even_to: round({0}, {1})
  round_even: roundBankers({0})
  round_for_cast: round(toDecimal256({0}, 20))
  random: randCanonical()
  uuid: toString(generateUUIDv4())
  greatest: ""
  least: ""
  greatest_skipping_nulls: greatest({0}, ...)
  least_skipping_nulls: least({0}, ...)
  concat_ws: ""
  length: lengthUTF8({0})
  lower: lowerUTF8({0})
  upper: upperUTF8({0})
  reverse: reverseUTF8({0})
  replace: replaceAll({0}, {1}, {2})
  strpos: positionUTF8({0}, {1})
  starts_with: startsWith({0}, {1})
  ends_with: endsWith({0}, {1})
  substring: substringUTF8({0}, {1}, {2})
  substring_from: substringUTF8({0}, {1})
  left: ""
  right: ""
  lpad: leftPadUTF8({0}, {1}, {2})
  rpad: rightPadUTF8({0}, {1}, {2})
  trim_chars: ""
  ltrim_chars: ""
  rtrim_chars: ""
  remove_matches: replaceRegexpAll({0}, {1}, '')
  ignore_case: replaceAll(lowerUTF8(replaceAll({0}, 'İ', 'i')), 'ς', 'σ')
  ignore_blanks: replaceRegexpAll({0}, '^[\\pZ\\t-\\r\\x85]+|[\\pZ\\t-\\r\\x85]+$', '')
  like_escape: ""
  ilike: "{0} ILIKE {1}"
  current_date: today()
  current_timestamp: now64(6)
  local_timestamp: now64(6)
  extract.week: toISOWeek({0})
  extract.dayofyear: toDayOfYear({0})
  extract.isodow: toDayOfWeek({0})
  date_add: "{0} + INTERVAL ({1}) {unit}"
  timestamp_trunc: toDateTime64(dateTrunc('{unit}', toDateTime64({0}, 6)), 6)
  edits_between: editDistanceUTF8({0}, {1})
  microseconds_between: dateDiff('microsecond', {0}, {1})
  date_diff: dateDiff('{unit}', {0}, {1})
  date_diff.week: ""
  time_elapsed.second: intDiv(dateDiff('microsecond', {0}, {1}), 1000000)
  last_day: toLastDayOfMonth({0})
  make_date: makeDate32({0}, {1}, {2})
  cast: CAST({0} AS Nullable({type}))
  cast.decimal: CAST(round(toDecimal256({0}, 30), {scale}) AS Nullable({type}))
  cast.varchar of decimal: ""
  cast.varchar of number: ""
  try_cast: accurateCastOrNull({0}, '{type}')
  try_cast.decimal: ""
  is_integer_text: match({0}, '^[+-]?[0-9]+$') = 1
  is_number_text: toFloat64OrNull({0}) IS NOT NULL
  literal.decimal: toDecimal256({0}, {scale})
  literal.date: toDate32({0})
  literal.time: ""
  literal.timestamp: toDateTime64({0}, 6)
  literal.timestamptz: parseDateTime64BestEffort({0}, 6)
  literal.binary: unhex({0})
  field: tupleElement({0}, {2})
  element: arrayElementOrNull({0}, {1})
  array: "[{0}, ...]"
  array_length: length({0})
  json_text: if(JSON_EXISTS({0}, {1}), nullIf(JSON_VALUE({0}, {1}), 'null'), NULL)
  record: CAST(tuple({0}) AS Tuple({1}))
  record_field: "{0}"
  stddev_samp: stddevSamp({0})
  stddev_pop: stddevPop({0})
  var_samp: varSamp({0})
  var_pop: varPop({0})
  any_value: any({0})
  percent_rank: percent_rank()
  cume_dist: ""
  lead: lead(toNullable({0}), ...)
  lag: lag(toNullable({0}), ...)
  first_value: first_value_respect_nulls({0})
  last_value: last_value_respect_nulls({0})
  nth_value: nth_value(toNullable({0}), {1})
  translate: translateUTF8({0}, {1}, {2})
  format_moment: formatDateTime({0}, replaceAll({1}, '%s', '%S'))
  short_decimal: toDecimal128({0}, {scale})
  pi: pi()
  md5: lower(hex(MD5({0})))
  sha1: lower(hex(SHA1({0})))
  sha256: lower(hex(SHA256({0})))

types:
  docs: https://clickhouse.com/docs/sql-reference/data-types
  boolean: Bool
  tinyint: Int8
  smallint: Int16
  integer: Int32
  bigint: Int64
  decimal: Decimal(76, 30)
  decimal(p,s): Decimal({0}, {1})
  real: Float32
  double: Float64
  varchar: String
  date: Date32
  time: ""
  timestamp: DateTime64(6)
  timestamptz: DateTime64(6, 'UTC')
  binary: String
  uuid: UUID
  array(t): Array({0})
  struct(t): Tuple({0})

type-synonyms:
  INT8: TINYINT

jdbc:
  docs: https://clickhouse.com/docs/sql-reference/statements/create/table
  schemes: clickhouse ch
  snapshot: none
  temporary-words: TEMPORARY
  rename-table: RENAME TABLE {0} TO {1}

column-types:
  varchar: String
  date: Date32
  timestamp: DateTime64(6, 'UTC')
  timestamptz: DateTime64(6, 'UTC')
  nullable: Nullable({0})
