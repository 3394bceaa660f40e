version: 2
extends: standard

about:
  target-only: true

syntax:
  has: [backslash-escapes]

names:
  has: [limit-in-bytes, lateral-aliases]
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
  has: [keep-plain-equality]
  exact-equality: "{0} || CHR(1)"
  exact-order: "{0} || CHR(1)"
  from-exact-order: "RTRIM({0}, CHR(1))"
  without-padding: "RTRIM({0})"

values:
  has: [typed-nulls]
  is-nan: "{0} = CAST('NaN' AS DOUBLE PRECISION)"
  null-order: high
  null-safe-equals: ""

joins:
  has: [natural]
  null-safe-keys: filler
  full: only-keys
  filter-on-keys: join
  filter-on-keys-and-more: join
  filter-without-keys: join

queries:
  lacks: [nested-with, except-all, range-offsets]
  star-except: EXCLUDE

calls:
  has: [like-backslash, arrays-from-zero]
  lacks: [bigint-positions]

casts:
  # A cast rounds a decimal only where enable_numeric_rounding is on.
  number-to-integer: varies

functions:
  divide_by_type: "{0} / {1}"
  divide: CAST({0} AS DOUBLE PRECISION) / {1}
  divide of decimal: "{0} / {1}"
  divide_floats: CAST({0} AS DOUBLE PRECISION) / {1}
  mod of float: "{0} - {1} * TRUNC({0} / {1})"
  log10: LOG({0})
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

types:
  double: DOUBLE PRECISION
  varchar: VARCHAR(MAX)
  binary: VARBYTE
  json: SUPER
  geometry: GEOMETRY
  geography: GEOGRAPHY

jdbc:
  schemes: redshift
  temporary-words: TEMPORARY
  has: [transactional-ddl, errors-end-transaction]

column-types:
  varchar: VARCHAR(65535)
  time: TIME
  timestamp: TIMESTAMP
  timestamptz: TIMESTAMPTZ
