version: 2
extends: standard

syntax:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/r_SELECT_synopsis.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_WHERE_oracle_outer.html
  has: [backslash-escapes,
    dollar-strings, numbered-escapes, continued-strings, nested-comments, caret-binds-first,
    ranked-predicates, symbol-operators, dotted-fields, convert-to-type, connect-by]
  parameters: "$1"

names:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/r_names.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_SELECT_list.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_WHERE_clause.html
  has: [limit-in-bytes, lateral-aliases,
    aliases-in-where, aliases-in-groups, derived-names]
  lacks: [quotes-keep-case]
  fold: lower
  max-length: 127
  reserved: >-
    aes128 aes256 allowoverwrite analyse analyze asymmetric authorization az64 backup binary
    blanksasnull bytedict bzip2 collation concurrently credentials current_catalog current_role
    current_schema current_user_id deferrable deflate defrag delta delta32k disable do emptyasnull
    enable encode encrypt encryption explicit freeze globaldict256 globaldict64k gzip identity
    ignore ilike initially isnull language lun luns lzo lzop mostly16 mostly32 mostly8 new notnull
    nulls off offline oid old only open overlaps parallel partition percent permissions pivot
    placing raw readratio recover rejectlog resort respect restore returning similar snapshot
    symmetric sysdate system tablesample tag tdes text255 text32k timestamp top truncatecolumns
    unnest unpivot variadic verbose wallet without

# Trailing blanks are ignored, so a last character is added; CHR(1) sorts before any in real text.
text:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/r_Character_types.html
  has: [keep-plain-equality, ignores-trailing-blanks]
  exact-equality: "{0} || CHR(1)"
  exact-order: "{0} || CHR(1)"
  from-exact-order: "RTRIM({0}, CHR(1))"
  without-padding: "RTRIM({0})"

values:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/r_ORDER_BY_clause.html
  has: [typed-nulls]
  is-nan: "{0} = CAST('NaN' AS DOUBLE PRECISION)"
  null-order: high
  null-safe-equals: ""

joins:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/r_FROM_clause30.html
  has: [natural]
  null-safe-keys: filler
  full: only-keys
  filter-on-keys: join
  filter-on-keys-and-more: join
  filter-without-keys: join

queries:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/r_SELECT_synopsis.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_UNION.html
  lacks: [nested-with, except-all, range-offsets]
  star-except: EXCLUDE

calls:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/c_Window_functions.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_SUBSTRING.html
  has: [like-backslash, arrays-from-zero,
    date-difference-in-days, dollar-groups]
  lacks: [bigint-positions, lag-default, distinct-string-agg]
  date-plus-number: days
  regex-as-source: tcl
  round-scale: given

casts:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/r_Numeric_types201.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_Boolean_type.html
  has: [short-booleans]
  # A cast rounds a decimal only where enable_numeric_rounding is on.
  number-to-integer: varies
  date-texts: >-
    uuuuMMdd | uuuu/M/d | M/d/uuuu | M-d-uuuu | MMM d[,] uuuu | MMMM d[,] uuuu | d-MMM-uuuu |
    'epoch'

workarounds:
  docs:
    - https://docs.aws.amazon.com/redshift/latest/dg/c_Window_functions.html
    - https://docs.aws.amazon.com/redshift/latest/dg/r_LISTAGG.html
  has: [only-rows-frames, no-distinct-in-windows, one-list-order, lists-skip-empty-text]

functions:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/c_SQL_functions.html
  divide_by_type: "{0} / {1}"
  divide: CAST({0} AS DOUBLE PRECISION) / {1}
  divide of decimal: "{0} / {1}"
  divide_floats: CAST({0} AS DOUBLE PRECISION) / {1}
  mod of float: "{0} - {1} * TRUNC({0} / {1})"
  # A table's decimals are an error in a logarithm.
  ln: LN(CAST({0} AS DOUBLE PRECISION))
  ln of float: LN({0})
  log10: LOG(CAST({0} AS DOUBLE PRECISION))
  log10 of float: LOG({0})
  random: RANDOM()
  greatest: ""
  least: ""
  greatest_skipping_nulls: GREATEST({0}, ...)
  least_skipping_nulls: LEAST({0}, ...)
  concat_ws: ""
  # LENGTH leaves out trailing blanks of CHAR values and of constants.
  length: LENGTH({0} || '.') - 1
  split_part: SPLIT_PART({0}, {1}, {2})
  trim_chars: BTRIM({0}, {1})
  local_timestamp: SYSDATE
  extract.dayofyear: EXTRACT(DOY FROM {0})
  extract.isodow: MOD(EXTRACT(DOW FROM {0}) + 6, 7) + 1
  timestamp_add: DATEADD({unit}, {1}, {0})
  # DATEADD takes February 29 a year on to March 1.
  timestamp_add.year: DATEADD(MONTH, 12 * {1}, {0})
  timestamp_trunc: DATE_TRUNC('{unit}', {0})
  microseconds_between of timestamp: DATEDIFF(MICROSECOND, {0}, {1})
  date_diff: DATEDIFF({unit}, {0}, {1})
  date_diff.week: ""
  time_elapsed.second: DATEDIFF(MICROSECOND, {0}, {1}) / 1000000
  try_cast: TRY_CAST({0} AS {type})
  is_integer_text: "{0} ~ '^ *[+-]?[0-9]+ *$'"
  is_number_text: "{0} ~ '^ *[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)? *$'"
  literal.binary: FROM_HEX({0})
  field: "{0}.{1}"
  element: "{0}[{1}]"
  array: ARRAY({0}, ...)
  array_length: GET_ARRAY_LENGTH({0})
  json_scalar: CAST({0} AS VARCHAR(MAX))
  json_scalar of text: ""
  record: OBJECT({0})
  record_field: "{2}, {0}"
  st_contains of geometry: ST_Contains({0}, {1})
  st_within of geometry: ST_Within({0}, {1})
  st_intersects of geometry: ST_Intersects({0}, {1})
  st_dwithin of geometry: ST_DWithin({0}, {1}, {2})
  avg: AVG(CAST({0} AS DOUBLE PRECISION))
  bool_or: BOOL_OR({0})
  bool_and: BOOL_AND({0})
  string_agg: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  round_for_cast: ROUND(CAST({0} AS DECIMAL(38, 18)))
  cast.decimal of decimal: CAST(ROUND({0}, {scale}) AS {type})
  cast.decimal of number: CAST(ROUND({0}, {scale}) AS {type})
  cast.json of text: JSON_PARSE({0})
  left: ""
  right: ""
  format_moment: TO_CHAR(CAST({0} AS TIMESTAMP), {1})
  parse_timestamp: CAST(TO_TIMESTAMP({0}, {1}) AS TIMESTAMP)
  utc_to_zone: CONVERT_TIMEZONE('UTC', {1}, {0})
  regexp_substr: CASE WHEN {0} ~ {1} THEN REGEXP_SUBSTR({0}, {1}) END
  sign: CAST(SIGN({0}) AS INTEGER)
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  md5: MD5({0})
  sha1: SHA1({0})
  sha256: SHA2({0}, 256)
  regexp_contains: "{0} ~ {1}"
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  utc_timestamp: TIMEZONE('UTC', CURRENT_TIMESTAMP)
  capitalize_runs: INITCAP({0})
  byte_length: OCTET_LENGTH({0})

types:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/c_Supported_data_types.html
  double: DOUBLE PRECISION
  varchar: VARCHAR(MAX)
  binary: VARBYTE
  json: SUPER
  geometry: GEOMETRY
  geography: GEOGRAPHY
  varchar(n): VARCHAR({0})

jdbc:
  schemes: redshift
  temporary-words: TEMPORARY
  has: [transactional-ddl, errors-end-transaction]

column-types:
  varchar: VARCHAR(65535)
  time: TIME
  timestamp: TIMESTAMP
  timestamptz: TIMESTAMPTZ

type-synonyms:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/c_Supported_data_types.html
  CHAR: CHAR(1)
  CHARACTER: CHAR(1)
  DECIMAL: DECIMAL(18,0)
  NUMERIC: DECIMAL(18,0)

function-synonyms:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/c_SQL_functions.html
  "{0} / {1}": divide_by_type
  "{0} ^ {1}": power
  "{0} ILIKE {1}": ilike
  "{0} ILIKE {1} ESCAPE {2}": ilike_escape
  "{0} + INTERVAL {1} {unit}": timestamp_add
  "{0} - INTERVAL {1} {unit}": timestamp_subtract
  NVL({0}, ...): coalesce
  ISNULL({0}, {1}): ifnull
  LN({0}): ln
  LOG({0}): log10
  DLOG10({0}): log10
  DLOG1({0}): ln
  DEXP({0}): exp
  SIGN({0}): sign
  LEFT({0}, {1}): left
  RIGHT({0}, {1}): right
  LENGTH({0}): length
  TEXTLEN({0}): length
  TO_CHAR({0}, {1}): format_moment
  TO_DATE({0}, {1}): parse_date
  TO_TIMESTAMP({0}, {1}): parse_timestamp
  MEDIAN({0}): median
  PERCENTILE_CONT({0}): percentile_cont
  REGEXP_REPLACE({0}, {1}, {2}): regexp_replace
  REGEXP_REPLACE({0}, {1}): regexp_replace({0}, {1}, '')
  REGEXP_SUBSTR({0}, {1}): regexp_substr
  TRANSLATE({0}, {1}, {2}): replace_characters
  REPEAT({0}, {1}): repeat
  REPLICATE({0}, {1}): repeat
  ASCII({0}): code_point
  REGEXP_LIKE({0}, {1}): regexp_contains
  ANY_VALUE({0}): any_value

unit-synonyms:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/r_Dateparts_for_datetime_functions.html
  year: "y"
  quarter: qtrs
  week: w
  dayofweek: dow dw weekday
  dayofyear: dy yearday
  minute: m

paraphrases:
  docs: https://docs.aws.amazon.com/redshift/latest/dg/c_SQL_functions.html
  "{0 unknown} + {1 number|unknown}": "{0} + {1}"
  "{0 number} + {1 unknown}": "{0} + {1}"
  "{0 text} + {1 text}": "{0} || {1}"
  "{0 timestamp} + {1 integer}": timestamp_add.day({0}, {1})
  "{0 unknown} - {1 number}": "{0} - {1}"
  "{0 timestamp} - {1 integer}": timestamp_subtract.day({0}, {1})
  "{0 unknown} / {1}": divide_by_type({0}, {1})
  "{0} / {1 unknown}": divide_by_type({0}, {1})
  "{0 decimal} / {1 integer|decimal}": cut_quotient_by_whole_digits({0}, {1}, 4)
  "{0 integer} / {1 decimal}": cut_quotient_by_whole_digits({0}, {1}, 4)
  AVG({0 integer}): int_divide(sum({0}), count({0}))
  AVG({0 decimal}): cut_average(sum({0}), count({0}), 0)
  AVG({0}): avg({0})
  RATIO_TO_REPORT({0}): CAST({0} AS DOUBLE) / nullif(sum({0}), 0)
  DECODE({0}, {1}, {2}, ...): first_match({0}, {1}, {2}, ...)
  # It skips empty text as it skips NULL.
  LISTAGG({0}): string_agg(CASE WHEN length({0}) > 0 THEN to_text({0}) END, '')
  LISTAGG({0}, {1}): string_agg(CASE WHEN length({0}) > 0 THEN to_text({0}) END, {1})
  LPAD({0}, {1}): lpad({0}, {1}, ' ')
  RPAD({0}, {1}): rpad({0}, {1}, ' ')
  BTRIM({0}): trim({0})
  CHR({0}): chr({0})
  REGEXP_SUBSTR({0}, {1}): >-
    CASE WHEN {0} IS NOT NULL THEN coalesce(own.regexp_substr({0}, {1}), '') END
  "{0} !~ {1}": NOT own.regexp_like({0}, {1})
  TO_CHAR({0 moment|unknown}, {1}): moment_text({0}, {1}, 0)
  # An abbreviation is a fixed offset, whatever the season.
  CONVERT_TIMEZONE('EDT', {0 timestamp}): timestamp_subtract.hour({0}, 4)
  CONVERT_TIMEZONE('EST'|'CDT', {0 timestamp}): timestamp_subtract.hour({0}, 5)
  CONVERT_TIMEZONE('CST'|'MDT', {0 timestamp}): timestamp_subtract.hour({0}, 6)
  CONVERT_TIMEZONE('MST'|'PDT', {0 timestamp}): timestamp_subtract.hour({0}, 7)
  CONVERT_TIMEZONE('PST', {0 timestamp}): timestamp_subtract.hour({0}, 8)
  CONVERT_TIMEZONE({1}, {0}): utc_to_zone({0}, {1})
  EXTRACT(epoch, {0}): epoch_seconds({0})
  DATE_PART(epoch, {0}): CAST(epoch_microseconds({0}) AS DOUBLE) / 1000000
  SYSDATE: local_timestamp()
  GETDATE(): timestamp_trunc.second(local_timestamp())
  TRUNC({0 moment}): to_date({0})
  TRUNC({0}, {1}): cut({0}, {1})
  # A year after February 29 is March 1.
  DATEADD(year|years|yr|yrs, {1}, {0}): >-
    timestamp_add.day(timestamp_add.year(timestamp_subtract.day({0}, extract.day({0}) - 1), {1}),
    extract.day({0}) - 1)
  DATEADD({unit}, {1}, {0}): timestamp_add.unit({0}, {1})
  DATE_ADD(year|years|yr|yrs, {1}, {0}): ""
  DATE_ADD({unit}, {1}, {0}): timestamp_add.unit({0}, {1})
  ADD_MONTHS({0}, {1}): >-
    CASE WHEN extract.day({0}) = extract.day(last_day({0}))
    THEN timestamp_subtract.day(timestamp_add.month(timestamp_add.day({0}, 1), {1}), 1)
    ELSE timestamp_add.month({0}, {1}) END
  MONTHS_BETWEEN({0}, {1}): >-
    date_diff.month({1}, {0}) + CASE WHEN extract.day({0}) = extract.day({1})
    OR (extract.day({0}) = extract.day(last_day({0})) AND extract.day({1}) = extract.day(last_day({1})))
    THEN 0 ELSE CAST(time_elapsed.second(timestamp_trunc.month({0}), {0})
    - time_elapsed.second(timestamp_trunc.month({1}), {1}) AS DOUBLE) / 2678400 END
  DATEDIFF(week|weeks, {0}, {1}): >-
    int_divide(date_diff.day({0}, {1}) + extract.isodow({0}) % 7 - extract.isodow({1}) % 7, 7)
  DATEDIFF({unit}, {0}, {1}): date_diff.unit({0}, {1})
  DATE_DIFF(week|weeks, {0}, {1}): ""
  DATE_DIFF({unit}, {0}, {1}): date_diff.unit({0}, {1})
  DATE_TRUNC({unit}, {0}): timestamp_trunc.unit({0})
  EXTRACT(dayofweek, {0}): extract.isodow({0}) % 7
  EXTRACT({unit}, {0}): extract.unit({0})
  DATE_PART(dayofweek, {0}): CAST(extract.isodow({0}) % 7 AS DOUBLE)
  DATE_PART({unit}, {0}): CAST(extract_exact.unit({0}) AS DOUBLE)
  DATE_PART_YEAR({0}): extract.year({0})
  NEXT_DAY({0}, 'MONDAY'|'MON'): date_add.day(to_date({0}), (7 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'TUESDAY'|'TUE'): date_add.day(to_date({0}), (8 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'WEDNESDAY'|'WED'): date_add.day(to_date({0}), (9 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'THURSDAY'|'THU'): date_add.day(to_date({0}), (10 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'FRIDAY'|'FRI'): date_add.day(to_date({0}), (11 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'SATURDAY'|'SAT'): date_add.day(to_date({0}), (12 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'SUNDAY'|'SUN'): date_add.day(to_date({0}), (13 - extract.isodow({0})) % 7 + 1)
  DATE_CMP({0}, {1}): CASE WHEN {0} < {1} THEN -1 WHEN {0} > {1} THEN 1 WHEN {0} = {1} THEN 0 END
  TIMESTAMP_CMP({0}, {1}): CASE WHEN {0} < {1} THEN -1 WHEN {0} > {1} THEN 1 WHEN {0} = {1} THEN 0 END
  DATE_CMP_TIMESTAMP({0}, {1}): CASE WHEN {0} < {1} THEN -1 WHEN {0} > {1} THEN 1 WHEN {0} = {1} THEN 0 END
  TIMESTAMP_CMP_DATE({0}, {1}): CASE WHEN {0} < {1} THEN -1 WHEN {0} > {1} THEN 1 WHEN {0} = {1} THEN 0 END
  # A cast rounds a constant and a float, and cuts any other decimal.
  CAST({0 constant} AS decimal): "{0}"
  CAST({0 decimal} AS decimal): cut({0}, {1})
  CAST({0 decimal} AS integer): trunc({0})
  CAST({0 float} AS integer): round_even({0})
  CAST({0 unknown} AS text): "{0}"
  CAST({0 timestamp} AS text): >-
    format_moment({0}, 'YYYY-MM-DD HH24:MI:SS') || rtrim_chars(rtrim_chars('.' ||
    lpad((epoch_microseconds({0}) % 1000000 + 1000000) % 1000000, 6, '0'), '0'), '.')
