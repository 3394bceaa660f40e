version: 2
extends: standard

about:
  target-only: true

names:
  has: [limit-in-bytes]
  lacks: [leading-underscore, as-before-table-alias]
  max-length: 128
  forbidden: '"'
  reserved: >-
    access add alter audit char cluster column_value comment compress connect current date decimal
    delete drop exclusive file float identified immediate increment index initial insert integer
    level lock long maxextents mlslabel mode modify nested_table_id noaudit nocompress nowait number
    of offline online option pctfree prior public raw rename resource revoke row rowid rownum rows
    session set share size smallint start successful synonym sysdate trigger uid update validate
    varchar varchar2 view whenever

text:
  has: [empty-is-null]
  without-padding: "RTRIM({0})"

values:
  has: [typed-nulls, wide-integers]
  lacks: [booleans]
  is-nan: "{0} = BINARY_DOUBLE_NAN"
  null-order: high
  null-safe-equals: ""
  truth: "{0} <> 0"

joins:
  has: [lateral]
  lacks: [qualified-using-keys]
  null-safe-keys: filler

queries:
  has: [from-required, recursive-column-list, window-needs-order]
  lacks: [star-among-items, nested-with, recursive-keyword, column-alias-lists, group-by-position,
    except-all]
  except-word: MINUS
  limit: "FETCH FIRST {0} ROWS ONLY"
  limit-offset: "OFFSET {1} ROWS FETCH NEXT {0} ROWS ONLY"
  offset: "OFFSET {0} ROWS"
  dual: DUAL

calls:
  code-points: unistr

casts:
  text-to-integer: rounds

workarounds:
  has: [cte-clashes-with-table]

functions:
  divide_floats: CAST({0} AS BINARY_DOUBLE) / {1}
  int_divide: TRUNC({0} / {1})
  int_divide of integer: TRUNC({0} / {1})
  # MOD(x, 0) is x.
  mod: "{0} - {1} * TRUNC({0} / {1})"
  round: ROUND(CAST({0} AS NUMBER))
  round of decimal: ROUND({0})
  round_for_cast: ROUND(CAST({0} AS NUMBER))
  log10: LOG(10, {0})
  random: DBMS_RANDOM.VALUE
  concat: ""
  concat_skipping_nulls: "{0} || ..."
  concat_ws: ""
  reverse: ""
  strpos: INSTR({0}, {1})
  substring: SUBSTR({0}, {1}, {2})
  substring_from: SUBSTR({0}, {1})
  left: ""
  right: ""
  trim_chars: LTRIM(RTRIM({0}, {1}), {1})
  # Blanks alone would leave empty text, which is NULL here and would match nothing.
  ignore_blanks: >-
    CASE WHEN {0} IS NOT NULL THEN NVL(REGEXP_REPLACE({0}, UNISTR('^[\0009-\000D
    \0085\00A0\1680\2000-\200A\2028\2029\202F\205F\3000]+|[\0009-\000D
    \0085\00A0\1680\2000-\200A\2028\2029\202F\205F\3000]+$')), ' ') END
  current_date: TRUNC(CURRENT_DATE)
  extract.quarter: TO_NUMBER(TO_CHAR({0}, 'Q'))
  extract.week: TO_NUMBER(TO_CHAR({0}, 'IW'))
  extract.second: TO_NUMBER(TO_CHAR({0}, 'SS'))
  extract.dayofyear: TO_NUMBER(TO_CHAR({0}, 'DDD'))
  extract.isodow: TRUNC({0}) - TRUNC({0}, 'IW') + 1
  date_add: "{0} + NUMTODSINTERVAL({1}, '{unit}')"
  # ADD_MONTHS takes the last day of a month to the last day of another.
  date_add.month: >-
    {0} + NUMTODSINTERVAL(LEAST(ADD_MONTHS(TRUNC({0}), {1}), ADD_MONTHS(TRUNC({0}, 'MM'), {1}) +
    EXTRACT(DAY FROM {0}) - 1) - TRUNC({0}), 'day')
  date_add.year: >-
    {0} + NUMTODSINTERVAL(LEAST(ADD_MONTHS(TRUNC({0}), 12 * {1}), ADD_MONTHS(TRUNC({0}, 'MM'), 12 *
    {1}) + EXTRACT(DAY FROM {0}) - 1) - TRUNC({0}), 'day')
  date_trunc.year: TRUNC({0}, 'YYYY')
  date_trunc.quarter: TRUNC({0}, 'Q')
  date_trunc.month: TRUNC({0}, 'MM')
  date_trunc.week: TRUNC({0}, 'IW')
  date_trunc.day: TRUNC({0})
  date_trunc.hour: TRUNC({0}, 'HH')
  date_trunc.minute: TRUNC({0}, 'MI')
  date_diff.day: TRUNC({1}) - TRUNC({0})
  last_day: LAST_DAY(TRUNC({0}))
  # A DATE has a time of day, and text is read and written in the session's format.
  cast.date: ""
  cast.date of timestamp: TRUNC({0})
  cast.date of text: TO_DATE(SUBSTR({0}, 1, 10), 'YYYY-MM-DD')
  cast.timestamp of text: TO_TIMESTAMP({0}, 'YYYY-MM-DD HH24:MI:SS.FF')
  cast.varchar of date: TO_CHAR({0}, 'YYYY-MM-DD')
  cast.varchar of decimal: ""
  cast.varchar of number: ""
  cast.boolean: ""
  try_cast of text: CAST({0} AS {type} DEFAULT NULL ON CONVERSION ERROR)
  try_cast.date of text: TO_DATE({0} DEFAULT NULL ON CONVERSION ERROR, 'YYYY-MM-DD')
  try_cast.timestamp of text: ""
  is_integer_text: REGEXP_LIKE({0}, '^ *[+-]?[0-9]+ *$')
  is_number_text: VALIDATE_CONVERSION({0} AS NUMBER) = 1
  literal.time: ""
  literal.timestamptz: TO_TIMESTAMP_TZ({0}, 'YYYY-MM-DD HH24:MI:SS.FFTZH:TZM')
  literal.binary: HEXTORAW({0})
  json_text: JSON_VALUE({0}, {1})
  json_value: JSON_QUERY({0}, {1})
  record: JSON_OBJECT({0})
  record_field: "{2} VALUE {0}"
  grouping: GROUPING_ID({0}, ...)
  any_value: ANY_VALUE({0})
  string_agg: LISTAGG({0}, {1}) WITHIN GROUP ({order})
  format_moment: TO_CHAR({0}, {1})
  parse_timestamp: TO_TIMESTAMP({0}, {1})
  utc_to_zone: CAST(FROM_TZ({0}, 'UTC') AT TIME ZONE {1} AS TIMESTAMP)
  regexp_substr: REGEXP_SUBSTR({0}, {1})
  cbrt: SIGN({0}) * POWER(ABS(CAST({0} AS BINARY_DOUBLE)), 1d / 3)

types:
  boolean: NUMBER(1)
  tinyint: NUMBER(3)
  smallint: NUMBER(5)
  integer: NUMBER(10)
  bigint: NUMBER(19)
  decimal: NUMBER
  decimal(p,s): NUMBER({0}, {1})
  real: BINARY_FLOAT
  double: BINARY_DOUBLE
  varchar: VARCHAR2(4000)
  time: ""
  timestamp(p): TIMESTAMP({0})
  binary: RAW(2000)

jdbc:
  schemes: oracle
  rename-table: ALTER TABLE {0} RENAME TO {2}
  has: [ddl-ends-snapshot, schemas-are-users, single-row-inserts, dates-have-times]

column-types:
  boolean: NUMBER(1)
  bigint: NUMBER(19)
  decimal: NUMBER
  real: BINARY_FLOAT
  double: BINARY_DOUBLE
  varchar: VARCHAR2(4000)
  binary: RAW(2000)
