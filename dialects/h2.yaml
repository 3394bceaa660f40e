version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://h2database.com/html/grammar.html
  has: [dollar-strings, backtick-names, slash-comments, nested-comments, join-without-on,
    bare-join-nests]
  parameters: "?1 ?"

names:
  docs: https://h2database.com/html/advanced.html#keywords
  has: [unicode, aliases-in-groups, aliases-first-in-group, ungrouped-in-having, ungrouped-in-order]
  max-length: 256
  reserved: >-
    _rowid_ asymmetric authorization current_catalog current_path current_role current_schema day
    hour if key minute month recursive row rownum second set symmetric system_user top uescape
    unknown value year
  values-columns: c1

# H2 orders text by UTF-16 unit, which differs from code point order past U+FFFF.
text:
  docs: https://h2database.com/html/commands.html#set_collation
  beside-char: all
  exact-order: "STRINGTOUTF8({0})"
  from-exact-order: "UTF8TOSTRING({0})"
  without-padding: "RTRIM({0})"
  like-on-char: padded-for-wildcards

values:
  docs: https://h2database.com/html/datatypes.html
  has: [typed-nulls, mixed-scales, numbers-as-conditions]
  max-digits: 0
  is-nan: "{0} = CAST('NaN' AS DOUBLE PRECISION)"
  quotient-digits: by-divisor

joins:
  docs: https://h2database.com/html/grammar.html#table_expression
  full: union

queries:
  docs: https://h2database.com/html/commands.html#select
  has: [recursive-column-list, qualified-star-except, qualify, values, groups-frames]
  lacks: [group-by-position, grouping-sets, except-all, nested-with, correlated-from,
    keys-in-expressions]
  star-except: EXCEPT
  offset: "OFFSET {0} ROWS"
  recursive-steps: bracketed
  recursive-types: each
  ungrouped: any-row

calls:
  has: [like-backslash, fields-after-brackets, utf16-positions, concat-keeps-padding,
    dollar-groups]
  letter-case: full
  filter: native
  date-plus-number: days
  substring: wraps-from-one
  code-points: unicode-string
  date-format: java
  regex: java

casts:
  docs: https://h2database.com/html/grammar.html#cast_specification
  has: [offset-applied]
  true-as-text: upper
  number-to-integer: rounds-floats-up

workarounds:
  has: [nested-as-subquery, table-hides-cte, untyped-recursion, rounds-range-offsets,
    filters-before-qualify, repeats-subqueries]

functions:
  docs: https://h2database.com/html/functions.html
  divide_by_type: "{0} / {1}"
  divide: "{0} * 1.000000000000000000 / {1}"
  divide of float: CAST({0} AS DOUBLE) / CAST({1} AS DOUBLE)
  # A DOUBLE beside a BIGINT or a NUMERIC would be worked out in decimals.
  divide_floats: CAST({0} AS DOUBLE) / CAST({1} AS DOUBLE)
  divide_floats of float: CAST({0} AS DOUBLE) / CAST({1} AS DOUBLE)
  # MOD gives its result the type of the divisor.
  mod: "{0} - {1} * TRUNC({0} / {1})"
  mod of integer: MOD({0}, {1})
  random: RAND()
  uuid: CAST(RANDOM_UUID() AS VARCHAR)
  concat_skipping_nulls: CONCAT({0}, ...)
  concat_ws: ""
  # H2's own functions count UTF-16 units, and so would split a character past U+FFFF.
  length: CHAR_LENGTH(REGEXP_REPLACE({0}, '(?s).', '.'))
  strpos: CHAR_LENGTH(REGEXP_REPLACE(LEFT({0} || '.', LOCATE({1}, {0})), '(?s).', '.'))
  substring: REGEXP_REPLACE({0}, '(?s)^.{0,' || ({1} - 1) || '}(.{0,' || {2} || '}).*', '$1')
  substring_from: REGEXP_REPLACE({0}, '(?s)^.{0,' || ({1} - 1) || '}', '')
  left: ""
  right: ""
  lpad: ""
  rpad: ""
  reverse: ""
  trim_chars: BTRIM({0}, {1})
  ilike: ""
  extract.week: EXTRACT(ISO_WEEK FROM {0})
  extract.dayofyear: EXTRACT(DAY_OF_YEAR FROM {0})
  extract.isodow: EXTRACT(ISO_DAY_OF_WEEK FROM {0})
  date_add: DATEADD({unit}, {1}, {0})
  date_trunc: DATE_TRUNC({unit}, {0})
  date_trunc.week: DATE_TRUNC(ISO_WEEK, {0})
  microseconds_between: DATEDIFF(MICROSECOND, {0}, {1})
  date_diff: DATEDIFF({unit}, {0}, {1})
  date_diff.week: ""
  time_elapsed.second: DATEDIFF(MICROSECOND, {0}, {1}) / 1000000
  is_integer_text: REGEXP_LIKE({0}, '^\s*[+-]?[0-9]+\s*\z')
  is_number_text: REGEXP_LIKE({0}, '^\s*[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)?\s*\z')
  field: "({0}).{1}"
  element: CASE WHEN CARDINALITY({0}) >= {1} THEN {0}[{1}] END
  array: ARRAY[{0}, ...]
  array_length: CARDINALITY({0})
  record: JSON_OBJECT({0})
  record_field: "{2}: {0}"
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  any_value: ANY_VALUE({0})
  string_agg: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  array_agg: ARRAY_AGG({0})
  empty_array: ARRAY[]
  make_date: CAST({0} || '-' || {1} || '-' || {2} AS DATE)
  divide_ieee: CASE WHEN {1} = 0 THEN CAST({0} AS DOUBLE) * CAST('Infinity' AS DOUBLE) ELSE CAST({0} AS DOUBLE) / CAST({1} AS DOUBLE) END
  format_moment: FORMATDATETIME({0}, {1})
  parse_timestamp: CAST(PARSEDATETIME({0}, {1}) AS TIMESTAMP)
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  cast.json of text: ""
  snap_microseconds: DATEADD(MICROSECOND, {2} - MOD(EXTRACT(MICROSECOND FROM {0}) + {2}, {1}), {0})
  int_divide_sums: CAST(TRUNC({0} / {1}) AS BIGINT)
  cast.date of text: CAST(REGEXP_REPLACE({0}, '(?<=[0-9])[ T].*', '') AS DATE)
  cast.timestamp of text: >-
    CAST(REGEXP_REPLACE({0}, '(Z|[-+][0-9][0-9]:[0-9][0-9]|[+][0-9]+)$', '') AS {type})
  timestamp_in_session: CAST({0} AS TIMESTAMP)
  cbrt: SIGN({0}) * POWER(ABS({0}), CAST(1 AS DOUBLE PRECISION) / 3)
  sqrt_or_nan: SQRT({0})
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: BITAND({0}, {1})
  bitwise_or: BITOR({0}, {1})
  bitwise_xor: BITXOR({0}, {1})
  corr: CORR({0}, {1})
  quantile: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  regexp_contains: REGEXP_LIKE({0}, {1})
  regexp_group: REGEXP_SUBSTR({0}, {1}, 1, 1, '', {2})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  md5: RAWTOHEX(HASH('MD5', {0}))
  sha1: RAWTOHEX(HASH('SHA-1', {0}))
  sha256: RAWTOHEX(HASH('SHA-256', {0}))
  hex: RAWTOHEX({0})
  repeat: REPEAT({0}, {1})
  epoch_seconds: CAST(FLOOR(EXTRACT(EPOCH FROM {0})) AS BIGINT)
  epoch_microseconds: CAST(EXTRACT(EPOCH FROM {0}) * 1000000 AS BIGINT)
  from_epoch_microseconds: DATEADD(MICROSECOND, {0}, TIMESTAMP '1970-01-01 00:00:00')
  # An average has only 10 more digits than its values.
  avg: AVG({0} * 1.000000000000000000)
  avg of float: AVG(CAST({0} AS DOUBLE))
  # A float beside a decimal is a DECFLOAT, whose quotient has 100,000 digits.
  round_even: CASE WHEN {0} - FLOOR({0}) = 0.5 THEN 2 * FLOOR({0} * 0.5 + 0.5) ELSE ROUND({0}, 0) END
  byte_length: OCTET_LENGTH({0})

function-synonyms:
  "{0} / {1}": divide_by_type
  "{0} % {1}": mod_integers
  MOD({0}, {1}): mod_integers
  CONCAT({0}, ...): concat_skipping_nulls
  LENGTH({0}): length
  LEFT({0}, {1}): left
  RIGHT({0}, {1}): right
  LPAD({0}, {1}, {2}): lpad
  RPAD({0}, {1}, {2}): rpad
  "{0} ILIKE {1}": ilike
  TIMESTAMPADD({unit}, {1}, {0}): date_add
  TIMESTAMPDIFF({unit}, {0}, {1}): date_diff
  ARRAY({0}, ...): array
  EVERY({0}): bool_and
  STRING_AGG({0}, {1}): string_agg
  LISTAGG({0}, {1}): string_agg
  SQRT({0}): sqrt_or_nan

types:
  docs: https://h2database.com/html/datatypes.html
  tinyint: TINYINT
  decimal: DECFLOAT
  varchar(n): VARCHAR({0})
  time: TIME(6)
  timestamp(p): TIMESTAMP({0})
  binary: VARBINARY
  uuid: UUID
  json: JSON
  geometry: GEOMETRY

type-synonyms:
  CHAR: CHAR(1)
  CHARACTER: CHAR(1)
  DECIMAL: DECIMAL(38,0)
  NUMERIC: DECIMAL(38,0)
  TIME: TIME(0)

result-types:
  sum of bigint: DECIMAL(38,0)
  avg of integer: DOUBLE
  avg of bigint: DECIMAL

jdbc:
  docs: https://h2database.com/html/advanced.html#transaction_isolation
  schemes: h2
  session-setup: SET TIME ZONE 'UTC'
  snapshot: h2-snapshot
  temporary-words: LOCAL TEMPORARY
  temporary-options: TRANSACTIONAL
  has: [needs-indexes, views-follow-renames]

column-types:
  decimal: DECFLOAT
  varchar: VARCHAR
  sized-text: "{0}"
  uuid: UUID
  json: VARCHAR
