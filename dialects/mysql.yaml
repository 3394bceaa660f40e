version: 2
extends: standard

syntax:
  docs: https://dev.mysql.com/doc/refman/8.4/en/language-structure.html
  has: [backslash-escapes, double-quoted-strings, adjacent-strings, wildcard-escapes,
    backtick-names, hash-comments, conditional-comments, select-options, charset-operators,
    ranked-bit-operators, caret-binds-first, ranked-predicates, json-arrows, interval-of-expression,
    join-without-on, full-is-a-name, digits-start-names]
  pipes: or

names:
  docs: https://dev.mysql.com/doc/refman/8.4/en/keywords.html
  has: [unicode, aliases-in-groups, ungrouped-in-order]
  lacks: [quotes-keep-case]
  quotes: "``"
  fold: none
  max-length: 64
  reserved: >-
    accessible add alter analyze asensitive before bigint binary blob call cascade change char
    character condition continue convert cube cume_dist current_role cursor database databases
    day_hour day_microsecond day_minute day_second dec decimal declare delayed delete
    delete_domain_id dense_rank describe deterministic distinctrow div do_domain_ids double drop
    dual each elseif empty enclosed escaped exit explain first_value float float4 float8 force
    fulltext function generated get grouping groups high_priority hour_microsecond hour_minute
    hour_second if ignore ignore_domain_ids index infile inout insensitive insert int int1 int2 int3
    int4 int8 integer io_after_gtids io_before_gtids iterate json_table key keys kill lag last_value
    lead leave linear lines load lock long longblob longtext loop low_priority manual
    master_demote_to_replica master_demote_to_slave master_ssl_verify_server_cert match maxvalue
    mediumblob mediumint mediumtext member middleint minute_microsecond minute_second mod modifies
    no_write_to_binlog nth_value ntile numeric of optimize optimizer_costs optionally out outfile
    over page_checksum parallel parse_vcol_expr partition percent_rank portion precision procedure
    purge range rank read read_write reads real recursive ref_system_id regexp release rename repeat
    replace require resignal restrict return returning revoke rlike rollup row row_number rows
    schema schemas second_microsecond sensitive separator set show signal smallint spatial specific
    sql sql_big_result sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache sql_small_result
    sqlexception sqlstate sqlwarning ssl starting stats_auto_recalc stats_persistent
    stats_sample_pages stored straight_join system tablesample terminated tinyblob tinyint tinytext
    trigger undo unlock unsigned update usage use utc_date utc_time utc_timestamp varbinary varchar
    varcharacter varying virtual while write xor year_month zerofill

text:
  docs: https://dev.mysql.com/doc/refman/8.4/en/charset-binary-collations.html
  has: [collation-varies, exact-is-text, keep-plain-equality]
  exact-matching: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_bin"
  exact-equality: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_bin"
  exact-order: "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_bin"
  exact-value: "CAST({0} AS BINARY)"

values:
  docs: https://dev.mysql.com/doc/refman/8.4/en/working-with-null.html
  max-digits: 65
  null-safe-equals: "{0} <=> {1}"
  has: [wide-integers, numbers-as-conditions, integers-compare-as-floats]
  quotient-digits: four-more
  quoted-numbers: float-in-arithmetic

joins:
  docs: https://dev.mysql.com/doc/refman/8.4/en/join.html
  has: [natural, lateral]
  using-order: preserved-side-first
  full: union
  max-tables: 61

queries:
  has: [recursive-union]
  docs: https://dev.mysql.com/doc/refman/8.4/en/select.html
  lacks: [star-among-items, grouping-sets, nulls-first-last, limit-under-in, keys-in-expressions,
    total-of-no-rows]
  offset: "LIMIT 18446744073709551615 OFFSET {0}"
  dual: DUAL
  recursive-steps: listed
  recursive-types: first
  recursive-text: CAST({0} AS CHAR(4000000))
  # A cast to SIGNED alone is only as wide as its argument.
  recursive-integer: CAST(CAST({0} AS DECIMAL(19)) AS SIGNED)
  ungrouped: any-row

calls:
  has: [like-backslash, lag-widens, dollar-groups]
  letter-case: simple
  ignore-nulls: none
  date-plus-number: digits
  substring: wraps-or-empty
  date-format: mysql
  round-scale: given
  regex: unicode

casts:
  docs: https://dev.mysql.com/doc/refman/8.4/en/cast-functions.html
  has: [offset-applied, leading-number]
  number-to-integer: rounds-floats-to-even
  text-to-integer: truncates
  true-as-text: digit

workarounds:
  has: [no-distinct-in-windows, constant-lag-offset]

functions:
  docs: https://dev.mysql.com/doc/refman/8.4/en/functions.html
  final_sigma: REGEXP_REPLACE({0}, '(?-i)(?<=\\p{L})Σ(?!\\p{L})', 'ς')
  divide_or_null: "{0} / {1}"
  # A quotient has only 4 more digits after its point than the dividend.
  divide: "{0} * 1.000000000000 / {1}"
  divide of float: "{0} * 1e0 / {1}"
  # There is no infinity. COT(0) is an error, where dividing by zero would give NULL.
  divide_ieee: "{0} / IF({1} = 0, COT({1}), {1})"
  int_divide_or_null: "{0} DIV {1}"
  int_divide: "{0} DIV {1}"
  int_divide of integer: "{0} DIV {1}"
  mod_or_null: MOD({0}, {1})
  trunc: TRUNCATE({0}, 0)
  round: ROUND(CAST({0} AS DECIMAL(65, 20)))
  round of decimal: ROUND({0})
  round_to: ROUND(CAST({0} AS DECIMAL(65, 20)), {1})
  round_to of decimal: ROUND({0}, {1})
  round_floats_to_even: ROUND({0})
  round_floats_to_even_to: ROUND({0}, {1})
  round_even: ROUND(CAST({0} AS DOUBLE))
  random: RAND()
  uuid: UUID()
  concat: CONCAT({0}, ...)
  byte_length: OCTET_LENGTH(CONVERT({0} USING utf8mb4))
  length: CHAR_LENGTH({0})
  # The default collations know the letters of an old Unicode only.
  ignore_case: >-
    REPLACE(LOWER(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_as_cs), 'ς', 'σ') COLLATE
    utf8mb4_0900_bin
  ignore_blanks: >-
    REGEXP_REPLACE({0}, '\\A[\\p{Z}\\t-\\r\\x85]+|[\\p{Z}\\t-\\r\\x85]+\\z', '')
  split_part: >-
    SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT({0}, REPEAT({1}, {2})), {1}, {2}), {1}, -1)
  trim_chars: ""
  ltrim_chars: ""
  rtrim_chars: ""
  trim_text: TRIM(BOTH {1} FROM {0})
  ltrim_text: TRIM(LEADING {1} FROM {0})
  rtrim_text: TRIM(TRAILING {1} FROM {0})
  remove_matches: REGEXP_REPLACE(CONVERT({0} USING utf8mb4) COLLATE utf8mb4_0900_bin, {1}, '')
  current_timestamp: CURRENT_TIMESTAMP(6)
  local_timestamp: LOCALTIMESTAMP(6)
  extract.week: WEEKOFYEAR({0})
  extract.dayofyear: DAYOFYEAR({0})
  extract.isodow: WEEKDAY({0}) + 1
  date_add: DATE_ADD({0}, INTERVAL {1} {unit})
  timestamp_trunc.year: TIMESTAMP(MAKEDATE(YEAR({0}), 1))
  timestamp_trunc.quarter: TIMESTAMP(MAKEDATE(YEAR({0}), 1) + INTERVAL (QUARTER({0}) - 1) QUARTER)
  timestamp_trunc.month: CAST(DATE_FORMAT({0}, '%Y-%m-01') AS DATETIME)
  timestamp_trunc.week: TIMESTAMP(DATE({0}) - INTERVAL WEEKDAY({0}) DAY)
  timestamp_trunc.day: TIMESTAMP(DATE({0}))
  timestamp_trunc.hour: CAST(DATE_FORMAT({0}, '%Y-%m-%d %H:00:00') AS DATETIME)
  timestamp_trunc.minute: CAST(DATE_FORMAT({0}, '%Y-%m-%d %H:%i:00') AS DATETIME)
  timestamp_trunc.second: CAST(DATE_FORMAT({0}, '%Y-%m-%d %H:%i:%s') AS DATETIME)
  microseconds_between of timestamp: TIMESTAMPDIFF(MICROSECOND, {0}, {1})
  date_diff.day: DATEDIFF({1}, {0})
  time_elapsed: TIMESTAMPDIFF({unit}, {0}, {1})
  make_date: CAST(CONCAT({0}, '-', {1}, '-', {2}) AS DATE)
  cast.boolean: ""
  try_cast.date: CAST({0} AS DATE)
  is_integer_text: "{0} REGEXP '^[ \\\\t\\\\n\\\\r]*[+-]?[0-9]+[ \\\\t\\\\n\\\\r]*\\\\z'"
  is_number_text: "{0} REGEXP '^[ \\\\t\\\\n\\\\r]*[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9][0-9]?)?[ \\\\t\\\\n\\\\r]*\\\\z'"
  literal.timestamptz: ""
  json_text: >-
    CASE WHEN JSON_TYPE(JSON_EXTRACT({0}, {1})) <> 'NULL' THEN JSON_UNQUOTE(JSON_EXTRACT({0}, {1})) END
  json_text_or_null: >-
    CASE WHEN JSON_TYPE(JSON_EXTRACT({0}, {1})) NOT IN ('NULL', 'OBJECT', 'ARRAY')
    THEN JSON_UNQUOTE(JSON_EXTRACT({0}, {1})) END
  json_value: JSON_EXTRACT({0}, {1})
  record: JSON_OBJECT({0})
  record_field: "{2}, {0}"
  st_contains of geometry: ST_Contains({0}, {1})
  st_within of geometry: ST_Within({0}, {1})
  st_intersects of geometry: ST_Intersects({0}, {1})
  st_dwithin of geometry: ST_Distance({0}, {1}) <= {2}
  avg: AVG({0} * 1.000000000000)
  stddev_samp: STDDEV_SAMP(CAST({0} AS DOUBLE))
  stddev_pop: STDDEV_POP(CAST({0} AS DOUBLE))
  var_samp: VAR_SAMP(CAST({0} AS DOUBLE))
  var_pop: VAR_POP(CAST({0} AS DOUBLE))
  translate: ""
  format_moment: DATE_FORMAT({0}, {1})
  parse_timestamp: CAST(STR_TO_DATE({0}, {1}) AS DATETIME)
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  sqrt_or_null: SQRT({0})
  ln_or_null: LN({0})
  log10_or_null: LOG10({0})
  snap_microseconds: TIMESTAMPADD(MICROSECOND, {2} - MOD(MICROSECOND({0}) + {2}, {1}), {0})
  cast.timestamp of text: >-
    CAST(REGEXP_REPLACE({0}, '(Z|[-+][0-9][0-9]:[0-9][0-9]|[+][0-9]+)$', '') AS {type})
  timestamp_in_session: >-
    CASE WHEN {0} REGEXP '[-+][0-9][0-9]:[0-9][0-9]$'
    THEN CONVERT_TZ(CAST(LEFT({0}, CHAR_LENGTH({0}) - 6) AS DATETIME(6)), RIGHT({0}, 6), @@time_zone)
    ELSE CAST({0} AS DATETIME(6)) END
  cbrt: SIGN({0}) * POWER(ABS({0}), 1e0 / 3)
  # A whole float would keep its count of no decimals, and so round a quotient that it goes into.
  floor of float: CAST(FLOOR({0}) AS DOUBLE)
  ceil of float: CAST(CEIL({0}) AS DOUBLE)
  trunc of float: CAST(TRUNCATE({0}, 0) AS DOUBLE)
  round of float: CAST(ROUND(CAST({0} AS DECIMAL(65, 20))) AS DOUBLE)
  round_to of float: CAST(ROUND(CAST({0} AS DECIMAL(65, 20)), {1}) AS DOUBLE)
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  regexp_contains: "{0} RLIKE {1}"
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  md5: MD5(CONVERT({0} USING utf8mb4))
  sha1: SHA1(CONVERT({0} USING utf8mb4))
  sha256: SHA2(CONVERT({0} USING utf8mb4), 256)
  hex: LOWER(HEX({0}))
  unhex: UNHEX({0})
  code_point: ORD(CONVERT({0} USING utf32))
  repeat: REPEAT({0}, {1})
  epoch_seconds: TO_SECONDS({0}) - 62167219200
  epoch_microseconds: TIMESTAMPDIFF(MICROSECOND, TIMESTAMP '1970-01-01 00:00:00', {0})
  from_epoch_microseconds: TIMESTAMP '1970-01-01 00:00:00' + INTERVAL ({0}) MICROSECOND
  plane_distance: ST_Distance({0}, {1})
  utc_timestamp: UTC_TIMESTAMP(6)
  fail: ""

function-synonyms:
  "{0} / {1}": divide_or_null
  "{0} DIV {1}": int_divide_or_null
  "{0} % {1}": mod_or_null
  MOD({0}, {1}): mod_or_null
  ROUND({0}): round_floats_to_even
  ROUND({0}, {1}): round_floats_to_even_to
  ISNULL({0}): is_null
  MID({0}, {1}, {2}): substring
  TRIM({0}, {1}): trim_text
  LTRIM({0}, {1}): ltrim_text
  RTRIM({0}, {1}): rtrim_text
  CURDATE(): current_date
  CURRENT_TIMESTAMP(): current_timestamp
  DATE_SUB({0}, INTERVAL {1} {unit}): date_subtract
  ADDDATE({0}, INTERVAL {1} {unit}): date_add
  SUBDATE({0}, INTERVAL {1} {unit}): date_subtract
  TIMESTAMPADD({unit}, {1}, {0}): date_add
  TIMESTAMP({0}): to_timestamp
  "{0} -> {1}": json_value
  STDDEV({0}): stddev_pop
  STD({0}): stddev_pop
  VARIANCE({0}): var_pop
  STDDEV_SAMP({0}): stddev_samp
  STDDEV_POP({0}): stddev_pop
  VAR_SAMP({0}): var_samp
  VAR_POP({0}): var_pop
  SQRT({0}): sqrt_or_null
  LN({0}): ln_or_null
  LOG10({0}): log10_or_null
  MD5({0}): md5
  SHA1({0}): sha1
  SHA2({0}, 256): sha256

paraphrases:
  ASIN({0}): CASE WHEN abs({0}) <= 1 THEN asin({0}) END
  ACOS({0}): CASE WHEN abs({0}) <= 1 THEN acos({0}) END
  TRUNCATE({0}, {1 constant}): cut({0}, {1})
  SPACE({0}): repeat(' ', {0})
  DAYOFWEEK({0}): extract.isodow({0}) % 7 + 1
  WEEKDAY({0}): extract.isodow({0}) - 1
  DAYNAME({0}): format_moment({0}, 'FMDay')
  MONTHNAME({0}): format_moment({0}, 'FMMonth')

types:
  docs: https://dev.mysql.com/doc/refman/8.4/en/data-types.html
  boolean: SIGNED
  tinyint: SIGNED
  smallint: SIGNED
  integer: SIGNED
  bigint: SIGNED
  decimal: DECIMAL(65, 27)
  real: FLOAT
  varchar: CHAR
  varchar(n): CHAR({0})
  time: TIME(6)
  timestamp: DATETIME(6)
  timestamptz: ""
  binary: BINARY
  json: JSON

type-synonyms:
  SIGNED: BIGINT
  SIGNED INTEGER: BIGINT
  INTEGER: BIGINT
  INT: BIGINT
  UNSIGNED: ""
  FLOAT: REAL
  REAL: DOUBLE
  CHAR: VARCHAR
  DECIMAL: DECIMAL(10,0)
  TIME: TIME(0)
  DATETIME: TIMESTAMP(0)

# A query cannot read a temporary table twice, so scratch tables are ordinary ones.
jdbc:
  docs: https://dev.mysql.com/doc/refman/8.4/en/temporary-table-problems.html
  schemes: mysql
  driver-properties: tinyInt1isBit=false yearIsDateType=false useCursorFetch=true
  session-setup: SET time_zone = '+00:00'
  snapshot: repeatable-read
  has: [ddl-ends-snapshot, times-as-text, finite-floats, stores-utc, bit-numbers]

column-types:
  decimal: DECIMAL(65,25)
  real: FLOAT
  varchar: LONGTEXT CHARACTER SET utf8mb4
  sized-text: "{0}"
  binary: LONGBLOB
  timestamp: DATETIME(6)
  timestamptz: DATETIME(6)
  uuid: CHAR(36)
  json: JSON
  struct: JSON
