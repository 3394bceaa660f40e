version: 2
extends: standard

syntax:
  docs: https://docs.snowflake.com/en/sql-reference/data-types-text
  has: [backslash-escapes, dollar-strings, numbered-escapes, unicode-escapes, slash-comments,
    lambdas, colon-paths, trailing-commas, join-without-on, implicit-recursion, bare-using-key]
  parameters: ":name :1 ?"

names:
  docs: https://docs.snowflake.com/en/sql-reference/identifiers-syntax
  has: [lateral-aliases, aliases-in-groups, aliases-in-where, aliases-unranked-in-order]
  max-length: 255
  reserved: >-
    account alter connect connection current database delete drop following gscluster ilike
    increment insert issue match_condition of organization regexp revoke rlike row rows sample
    schema set start tablesample trigger try_cast update view whenever

values:
  docs: https://docs.snowflake.com/en/sql-reference/data-types-numeric
  is-nan: "{0} = 'NaN'"
  null-order: high
  has: [wide-integers, integers-compare-as-floats]
  quotient-digits: six-more

# A correlated EXISTS may be refused for anything but equalities of bare columns.
joins:
  docs: https://docs.snowflake.com/en/sql-reference/constructs/join
  has: [natural, lateral]
  asof: match-condition
  filter-on-keys: join
  filter-on-keys-and-more: join
  filter-without-keys: join
  pivot: quoted

queries:
  docs: https://docs.snowflake.com/en/sql-reference/constructs
  has: [qualify, qualified-star-except, star-replace, window-needs-order, values]
  lacks: [except-all]
  star-except: EXCLUDE
  offset: "LIMIT NULL OFFSET {0}"

calls:
  has: [date-difference-in-days, arrays-from-zero, whole-frame, records]
  letter-case: full
  date-plus-number: days
  substring: wraps-or-one
  code-points: backslash-u
  json-path: bare
  regex: extended
  json-container: compact

casts:
  docs: https://docs.snowflake.com/en/sql-reference/data-type-conversion
  has: [json-scalars]
  text-to-integer: rounds
  second-fractions: varies

workarounds:
  has: [cte-clashes-with-table]

functions:
  docs: https://docs.snowflake.com/en/sql-reference/functions-all
  # A quotient is rounded to a few digits, so the remainder is taken off first.
  int_divide: CAST(({0} - MOD({0}, {1})) / {1} AS BIGINT)
  int_divide of integer: CAST(({0} - MOD({0}, {1})) / {1} AS BIGINT)
  divide_or_zero: DIV0({0}, {1})
  log10: LOG(10, {0})
  random: UNIFORM(0::DOUBLE, 1::DOUBLE, RANDOM())
  uuid: UUID_STRING()
  greatest_skipping_nulls: GREATEST_IGNORE_NULLS({0}, ...)
  least_skipping_nulls: LEAST_IGNORE_NULLS({0}, ...)
  concat_ws: ""
  concat_ws_strict: CONCAT_WS({0}, {1}, ...)
  contains: CONTAINS({0}, {1})
  starts_with: STARTSWITH({0}, {1})
  ends_with: ENDSWITH({0}, {1})
  split_part: SPLIT_PART({0}, {1}, {2})
  split_part_from_end: SPLIT_PART({0}, {1}, {2})
  ilike: "{0} ILIKE {1}"
  ilike_escape: "{0} ILIKE {1} ESCAPE {2}"
  local_timestamp: CAST(LOCALTIMESTAMP AS TIMESTAMP_NTZ)
  extract.week: WEEKISO({0})
  extract.isodow: DAYOFWEEKISO({0})
  date_add: DATEADD({unit}, {1}, {0})
  date_trunc: DATE_TRUNC({unit}, {0})
  edits_between: EDITDISTANCE({0}, {1})
  microseconds_between: DATEDIFF(MICROSECOND, {0}, {1})
  date_diff: DATEDIFF({unit}, {0}, {1})
  date_diff.week: ""
  time_elapsed.second: TRUNC(DATEDIFF(MICROSECOND, {0}, {1}) / 1000000)
  make_date: DATE_FROM_PARTS({0}, {1}, {2})
  # TRY_CAST takes only text.
  try_cast of text: TRY_CAST({0} AS {type})
  is_integer_text: "{0} RLIKE ' *[+-]?[0-9]+ *'"
  is_number_text: TRY_CAST({0} AS DOUBLE) IS NOT NULL
  literal.time: CAST({0} AS TIME)
  literal.timestamp: CAST({0} AS TIMESTAMP_NTZ)
  literal.timestamptz: CAST({0} AS TIMESTAMP_TZ)
  array: ARRAY_CONSTRUCT({0}, ...)
  array_length: ARRAY_SIZE({0})
  json_text: CAST(GET_PATH({0}, {1}) AS VARCHAR)
  json_text of text: JSON_EXTRACT_PATH_TEXT({0}, {1})
  json_text_or_null: >-
    CASE WHEN TYPEOF(GET_PATH({0}, {1})) NOT IN ('OBJECT', 'ARRAY')
    THEN CAST(GET_PATH({0}, {1}) AS VARCHAR) END
  json_text_or_null of text: >-
    CASE WHEN TYPEOF(GET_PATH(TRY_PARSE_JSON({0}), {1})) NOT IN ('OBJECT', 'ARRAY')
    THEN JSON_EXTRACT_PATH_TEXT({0}, {1}) END
  json_value: GET_PATH({0}, {1})
  record: OBJECT_CONSTRUCT_KEEP_NULL({0})
  record_field: "{2}, {0}"
  st_contains: ST_CONTAINS({0}, {1})
  st_within: ST_WITHIN({0}, {1})
  st_intersects: ST_INTERSECTS({0}, {1})
  st_dwithin: ST_DISTANCE({0}, {1}) <= {2}
  st_dwithin of geography: ST_DWITHIN({0}, {1}, {2})
  bool_or: BOOLOR_AGG({0})
  bool_and: BOOLAND_AGG({0})
  string_agg_or_empty: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  array_agg_skipping_nulls: ARRAY_AGG({0}) WITHIN GROUP ({order})
  divide_ieee: CASE WHEN {1} = 0 THEN {0} * CAST('inf' AS DOUBLE) ELSE CAST({0} AS DOUBLE) / {1} END
  format_moment: TO_CHAR({0}, {1})
  parse_timestamp: TO_TIMESTAMP_NTZ({0}, {1})
  utc_to_zone: CONVERT_TIMEZONE('UTC', {1}, {0})
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  array_to_string: ARRAY_TO_STRING(ARRAY_COMPACT({0}), {1})
  cast.json of text: PARSE_JSON({0})
  snap_microseconds: >-
    DATEADD(NANOSECOND, {2} * 1000 - MOD(DATE_PART(NANOSECOND, {0}) + {2} * 1000, {1} * 1000), {0})
  timestamp_in_session: CAST(CAST({0} AS TIMESTAMP_LTZ) AS TIMESTAMP_NTZ)
  parse_json: PARSE_JSON({0})
  parse_json_or_null: TRY_PARSE_JSON({0})
  split: SPLIT({0}, {1})
  infinity: CAST('inf' AS DOUBLE)
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  bitwise_and: BITAND({0}, {1})
  bitwise_or: BITOR({0}, {1})
  bitwise_xor: BITXOR({0}, {1})
  min_by: MIN_BY({1}, {0})
  max_by: MAX_BY({1}, {0})
  st_x: ST_X({0})
  st_y: ST_Y({0})
  sphere_distance: ST_DISTANCE({0}, {1})
  sphere_length: ST_LENGTH({0})
  sphere_area: ST_AREA({0})
  sphere_centroid: ST_CENTROID({0})
  sphere_intersection: ST_INTERSECTION({0}, {1})
  log: LOG({0}, {1})
  corr: CORR({0}, {1})
  quantile: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  regexp_contains: REGEXP_INSTR({0}, {1}) > 0
  regexp_matches_all: REGEXP_LIKE({0}, {1})
  regexp_group: REGEXP_SUBSTR({0}, {1}, 1, 1, 'e', {2})
  regexp_replace: REGEXP_REPLACE({0}, {1}, {2})
  regexp_replace_first: REGEXP_REPLACE({0}, {1}, {2}, 1, 1)
  md5: MD5({0})
  sha1: SHA1({0})
  sha256: SHA2({0}, 256)
  hex: HEX_ENCODE({0}, 0)
  unhex: HEX_DECODE_BINARY({0})
  code_point: UNICODE({0})
  from_code_point: CHR({0})
  repeat: REPEAT({0}, GREATEST({1}, 0))
  capitalize_words: INITCAP({0}, ' ')
  format_by_picture: >-
    CASE WHEN {0} < 0 THEN '-' ELSE '' END
    || TO_CHAR(ROUND(ABS(CAST({0} AS NUMBER(38, 12))), {1}, 'HALF_TO_EVEN'), {2})
  epoch_seconds: DATE_PART(EPOCH_SECOND, {0})
  epoch_microseconds: DATE_PART(EPOCH_MICROSECOND, {0})
  from_epoch_microseconds: TO_TIMESTAMP_NTZ({0}, 6)
  sphere_point: ST_MAKEPOINT({0}, {1})
  sphere_from_text: ST_GEOGRAPHYFROMWKT({0})
  sphere_from_bytes: ST_GEOGRAPHYFROMWKB({0})
  plane_distance: ST_DISTANCE({0}, {1})
  array_concat: ARRAY_CAT({0}, {1})
  utc_timestamp: SYSDATE()
  # A quotient or an average has at most 12 digits after its point, unless its dividend has more.
  divide: "{0} * 1.000000000000000 / {1}"
  divide of float: "{0} / {1}"
  avg: AVG({0} * 1.000000000000000)
  avg of float: AVG({0})
  array_length of json: ARRAY_SIZE({0})
  unnest_as_json: TABLE(FLATTEN({0}))
  outer_unnest_as_json: TABLE(FLATTEN({0}, OUTER => TRUE))
  capitalize_after_marks: INITCAP({0})
  byte_length: OCTET_LENGTH({0})

function-synonyms:
  GET_PATH({0}, {1}): ""
  "{0} : {1}": json_value
  ARRAY({0}, ...): array
  DATE_PART({unit}, {0}): extract
  DATEADD({unit}, {1}, {0}): date_add
  TIMEADD({unit}, {1}, {0}): date_add
  TIMESTAMPADD({unit}, {1}, {0}): date_add
  TIMEDIFF({unit}, {0}, {1}): date_diff
  TIMESTAMPDIFF({unit}, {0}, {1}): date_diff
  LAST_DAY({0}, {unit}): ""
  LAST_DAY({0}, MONTH): last_day
  TO_DATE({0}): to_date
  TO_TIMESTAMP({0}): to_timestamp_or_epoch
  TO_TIMESTAMP_NTZ({0}): to_timestamp_or_epoch
  TO_VARCHAR({0}): to_text
  TO_CHAR({0}): to_text
  CURRENT_TIMESTAMP(): current_timestamp
  GETDATE(): current_timestamp
  LISTAGG({0}, {1}): string_agg_or_empty
  ARRAY_AGG({0}): array_agg_skipping_nulls
  ANY_VALUE({0}): any_value
  TO_VARCHAR({0}, {1}): format_moment
  TO_DATE({0}, {1}): parse_date
  TO_TIMESTAMP({0}, {1}): parse_timestamp
  FLATTEN({0}): flatten
  GENERATOR({0}): blank_rows
  MEDIAN({0}): median
  PERCENTILE_CONT({0}): percentile_cont
  TRANSLATE({0}, {1}, {2}): replace_characters
  LPAD({0}, {1}): lpad({0}, {1}, ' ')
  RPAD({0}, {1}): rpad({0}, {1}, ' ')
  TO_TIMESTAMP({0}, 6): from_epoch_microseconds
  TO_TIMESTAMP_NTZ({0}, 6): from_epoch_microseconds
  EXTRACT(EPOCH_SECOND, {0}): epoch_seconds
  EXTRACT(EPOCH, {0}): epoch_seconds
  DATE_PART(EPOCH, {0}): epoch_seconds
  LISTAGG({0}): string_agg_or_empty({0}, '')
  "{0} RLIKE {1}": regexp_matches_all
  RLIKE({0}, {1}): regexp_matches_all
  REGEXP_REPLACE({0}, {1}): regexp_replace({0}, {1}, '')
  REGEXP_SUBSTR({0}, {1}, 1, 1, 'e'): regexp_first_group
  MD5_HEX({0}): md5
  SHA2({0}): sha256
  CHAR({0}): from_code_point
  REPEAT({0}, {1}): repeat
  DATEFROMPARTS({0}, {1}, {2}): make_date
  ST_POINT({0}, {1}): sphere_point
  ST_GEOGFROMWKB({0}): sphere_from_bytes
  ST_GEOGFROMTEXT({0}): sphere_from_text
  ST_DISTANCE({0}, {1}): st_distance
  "{0} / {1}": divide

paraphrases:
  TRY_TO_NUMBER({0}): TRY_CAST({0} AS DECIMAL(38, 0))
  TRY_TO_DECIMAL({0}): TRY_CAST({0} AS DECIMAL(38, 0))
  TRY_TO_NUMERIC({0}): TRY_CAST({0} AS DECIMAL(38, 0))
  TRY_TO_DOUBLE({0}): TRY_CAST({0} AS DOUBLE)
  TRY_TO_DATE({0}): TRY_CAST({0} AS DATE)
  TO_NUMBER({0 text|number}): CAST({0} AS DECIMAL(38, 0))
  TO_DECIMAL({0 text|number}): CAST({0} AS DECIMAL(38, 0))
  TO_DOUBLE({0 text|number}): CAST({0} AS DOUBLE)
  DIV0NULL({0}, {1}): divide_or_zero({0}, coalesce({1}, 0))
  SQUARE({0}): power({0}, 2)
  TRUNC({0 number}, {1 constant}): cut({0}, {1})
  EQUAL_NULL({0}, {1}): coalesce({0} = {1}, {0} IS NULL AND {1} IS NULL)
  DECODE({0}, {1}, {2}, ...): first_match({0}, {1}, {2}, ...)
  RATIO_TO_REPORT({0}): divide_or_null({0}, sum({0}))
  SPACE({0}): repeat(' ', {0})
  # With the default WEEK_START, weeks begin on Monday and Sunday is 0.
  DAYOFWEEK({0}): extract.isodow({0}) % 7
  EXTRACT(DAYOFWEEK|DOW, {0}): extract.isodow({0}) % 7
  DATE_PART(DAYOFWEEK|DOW, {0}): extract.isodow({0}) % 7
  YEAROFWEEKISO({0}): extract.year(date_add.day(date_trunc.week(CAST({0} AS DATE)), 3))
  DATEDIFF(WEEK, {0}, {1}): int_divide(date_diff.day(date_trunc.week({0}), date_trunc.week({1})), 7)
  LAST_DAY({0}, WEEK): date_add.day(date_trunc.week(CAST({0} AS DATE)), 6)
  LAST_DAY({0}, QUARTER): last_day(date_add.month(date_trunc.quarter(CAST({0} AS DATE)), 2))
  LAST_DAY({0}, YEAR): last_day(date_add.month(date_trunc.year(CAST({0} AS DATE)), 11))
  DAYNAME({0}): format_moment({0}, 'Dy')
  MONTHNAME({0}): format_moment({0}, 'Mon')
  ADD_MONTHS({0 date}, {1}): >-
    CASE WHEN {0} = last_day({0}) THEN last_day(date_add.month({0}, {1}))
    ELSE date_add.month({0}, {1}) END
  EXTRACT(EPOCH_MILLISECOND, {0}): int_divide(epoch_microseconds({0}) - (epoch_microseconds({0}) % 1000 + 1000) % 1000, 1000)
  DATE_PART(EPOCH_MILLISECOND, {0}): int_divide(epoch_microseconds({0}) - (epoch_microseconds({0}) % 1000 + 1000) % 1000, 1000)
  TO_TIMESTAMP({0 integer}, 3): from_epoch_microseconds(CAST({0} AS BIGINT) * 1000)
  TO_TIMESTAMP_NTZ({0 integer}, 3): from_epoch_microseconds(CAST({0} AS BIGINT) * 1000)

types:
  docs: https://docs.snowflake.com/en/sql-reference/intro-summary-data-types
  real: DOUBLE
  timestamp: TIMESTAMP_NTZ
  timestamptz: TIMESTAMP_TZ
  binary: BINARY
  json: VARIANT
  geometry: GEOMETRY
  geography: GEOGRAPHY

type-synonyms:
  INT: BIGINT
  INTEGER: BIGINT
  SMALLINT: BIGINT
  TINYINT: BIGINT
  NUMBER: DECIMAL(38,0)
  NUMERIC: DECIMAL(38,0)
  DECIMAL: DECIMAL(38,0)
  REAL: DOUBLE
  FLOAT4: DOUBLE

jdbc:
  docs: https://docs.snowflake.com/en/sql-reference/parameters
  schemes: snowflake
  session-setup: >-
    ALTER SESSION SET TIMEZONE = 'UTC', DATE_OUTPUT_FORMAT = 'YYYY-MM-DD',
    TIME_OUTPUT_FORMAT = 'HH24:MI:SS.FF9', TIMESTAMP_NTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9',
    TIMESTAMP_LTZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM',
    TIMESTAMP_TZ_OUTPUT_FORMAT = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'
  snapshot: none
  temporary-words: TEMPORARY
  has: [casts-parameters, times-as-text]

column-types:
  varchar: VARCHAR
  timestamp: TIMESTAMP_NTZ(6)
  timestamptz: TIMESTAMP_TZ(6)
