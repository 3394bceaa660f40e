version: 2
extends: standard

syntax:
  docs:
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/SELECT.html
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/About-SQL-Operators.html
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Hierarchical-Queries.html
  has: [implicit-recursion, set-operations-in-order, hash-in-names, delimited-strings,
    loose-comparisons, rownum, connect-by]
  pipes: concat-as-plus
  parameters: ":name :1"

names:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Database-Object-Names-and-Qualifiers.html
  has: [limit-in-bytes,
    aliases-first-in-order]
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
  docs:
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Nulls.html
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Data-Type-Comparison-Rules.html
  has: [empty-is-null]
  without-padding: "RTRIM({0})"
  beside-char: constants

values:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Data-Types.html
  has: [typed-nulls, wide-integers]
  lacks: [booleans]
  is-nan: "{0} = BINARY_DOUBLE_NAN"
  null-order: high
  null-safe-equals: ""
  truth: "{0} <> 0"

joins:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Joins.html
  has: [lateral]
  lacks: [qualified-using-keys]
  null-safe-keys: filler
  pivot: quoted

queries:
  docs:
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/SELECT.html
    - https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/The-UNION-ALL-INTERSECT-MINUS-Operators.html
  has: [from-required, recursive-column-list, window-needs-order]
  lacks: [star-among-items, nested-with, recursive-keyword, column-alias-lists, group-by-position,
    except-all, total-of-no-rows]
  except-word: MINUS
  limit: "FETCH FIRST {0} ROWS ONLY"
  limit-offset: "OFFSET {1} ROWS FETCH NEXT {0} ROWS ONLY"
  offset: "OFFSET {0} ROWS"
  dual: DUAL

calls:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/SUBSTR.html
  code-points: unistr
  substring: wraps-or-one
  regex-as-source: extended-any-script
  round-scale: given
  other-volatile: dbms_random.value dbms_random.random dbms_random.string dbms_random.normal
  json-container: "null"

casts:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Data-Type-Comparison-Rules.html
  has: [implicit]
  text-to-integer: rounds
  # As the default format, DD-MON-RR, reads them.
  date-texts: d-MMM-uuuu | d-MMM-RR | d-MMMM-uuuu | d/MMM/uuuu | d/MMM/RR | d MMM uuuu

workarounds:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/SELECT.html
  has: [cte-clashes-with-table, limit-needs-unique-names, groups-of-columns]

functions:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Functions.html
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
  json_text_compact: COALESCE(JSON_VALUE({0}, {1}), NULLIF(JSON_QUERY({0}, {1}), 'null'))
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
  covar_pop: COVAR_POP({0}, {1})
  covar_samp: COVAR_SAMP({0}, {1})
  corr: CORR({0}, {1})
  quantile: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  regexp_contains: REGEXP_LIKE({0}, {1})
  utc_timestamp: SYS_EXTRACT_UTC(SYSTIMESTAMP)
  capitalize_runs: INITCAP({0})

types:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Data-Types.html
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
  varchar(n): VARCHAR2({0})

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

type-synonyms:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Data-Types.html
  INT: BIGINT
  INTEGER: BIGINT
  SMALLINT: BIGINT
  CHAR: CHAR(1)
  FLOAT: DECIMAL
  REAL: DECIMAL
  DOUBLE PRECISION: DECIMAL

function-synonyms:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Functions.html
  LISTAGG({0}, {1}): string_agg
  INSTR({0}, {1}): strpos
  GROUPING({0}): grouping
  TO_DATE({0}, {1}): parse_timestamp
  MEDIAN({0}): median
  PERCENTILE_CONT({0}): percentile_cont
  REGEXP_REPLACE({0}, {1}, {2}): regexp_replace
  ASCII({0}): code_point
  DBMS_RANDOM.VALUE(): random

# A DATE has a time of day, so each is cast to a TIMESTAMP, whichever the target's column is.
paraphrases:
  docs: https://docs.oracle.com/en/database/oracle/oracle-database/23/sqlrf/Functions.html
  "{0} || {1}": join_or_null({0}, {1})
  CONCAT({0}, {1}, ...): join_or_null({0}, {1}, ...)
  "{0} + {1 interval}": moved({0}, {1}, 1)
  "{0 interval} + {1}": moved({1}, {0}, 1)
  "{0} - {1 interval}": moved({0}, {1}, -1)
  NUMTODSINTERVAL({0 integer}, {unit}): interval.unit({0})
  NUMTODSINTERVAL({0}, 'DAY'): interval.second(round({0} * 86400))
  NUMTODSINTERVAL({0}, 'HOUR'): interval.second(round({0} * 3600))
  NUMTODSINTERVAL({0}, 'MINUTE'): interval.second(round({0} * 60))
  NUMTOYMINTERVAL({0 integer}, {unit}): interval.unit({0})
  "{0 unknown} + {1 number|unknown}": "{0} + {1}"
  "{0 number} + {1 unknown}": "{0} + {1}"
  "{0 moment} + {1 integer}": timestamp_add.day(CAST({0} AS TIMESTAMP), {1})
  "{0 integer} + {1 moment}": timestamp_add.day(CAST({1} AS TIMESTAMP), {0})
  "{0 moment} + {1 number|text}": timestamp_add.second(CAST({0} AS TIMESTAMP), round({1} * 86400))
  "{0 number} + {1 moment}": timestamp_add.second(CAST({1} AS TIMESTAMP), round({0} * 86400))
  "{0 text} + {1 number|text}": "{0} + {1}"
  "{0 number} + {1 text}": "{0} + {1}"
  "{0 number} - {1 unknown}": "{0} - {1}"
  "{0 moment} - {1 moment}": >-
    time_elapsed.second(CAST({1} AS TIMESTAMP), CAST({0} AS TIMESTAMP)) / 86400
  "{0 unknown} - {1 number}": "{0} - {1}"
  "{0 moment} - {1 integer}": timestamp_subtract.day(CAST({0} AS TIMESTAMP), {1})
  "{0 moment} - {1 number}": timestamp_subtract.second(CAST({0} AS TIMESTAMP), round({1} * 86400))
  "{0 text} - {1 number|text}": "{0} - {1}"
  "{0 number} - {1 text}": "{0} - {1}"
  "{0 unknown} * {1 number|unknown}": "{0} * {1}"
  "{0 number} * {1 unknown}": "{0} * {1}"
  "{0 text} * {1 number|text}": "{0} * {1}"
  "{0 number} * {1 text}": "{0} * {1}"
  MOD({0}, 0): "{0}"
  MOD({0}, {1 constant}): "{0} % {1}"
  MOD({0}, {1}): CASE WHEN {1} = 0 THEN {0} ELSE {0} % {1} END
  LOG(10, {0}): log10({0})
  LOG({1}, {0}): ln({0}) / ln({1})
  DECODE({0}, {1}, {2}, ...): first_match({0}, {1}, {2}, ...)
  NVL({0}, {1}): coalesce({0}, convert_like({1}, {0}))
  NVL2({0}, {1}, {2}): if_not_null({0}, {1}, convert_like({2}, {1}))
  LNNVL({0}): NOT coalesce({0}, FALSE)
  # Of one value, the spread is 0.
  STDDEV({0}): CASE WHEN count({0}) = 1 THEN 0 ELSE stddev_samp({0}) END
  VARIANCE({0}): CASE WHEN count({0}) = 1 THEN 0 ELSE var_samp({0}) END
  RATIO_TO_REPORT({0}): divide_or_null({0}, sum({0}))
  LISTAGG({0}): string_agg({0}, '')
  LISTAGG({0}, {1 constant}): string_agg({0}, {1})
  # Empty text is NULL, also as a result.
  SUBSTR({0}, {1}): nullif(own.substr({0}, {1}), '')
  SUBSTR({0}, {1}, {2}): nullif(own.substr({0}, {1}, {2}), '')
  TRIM({0}): nullif(trim({0}), '')
  LTRIM({0}): nullif(ltrim({0}), '')
  RTRIM({0}): nullif(rtrim({0}), '')
  TRIM({0}, {1}): nullif(trim_chars({0}, {1}), '')
  LTRIM({0}, {1}): nullif(ltrim_chars({0}, {1}), '')
  RTRIM({0}, {1}): nullif(rtrim_chars({0}, {1}), '')
  REPLACE({0}, {1 constant}, {2 constant}): replace({0}, {1}, {2})
  REPLACE({0}, {1 constant}, {2 null}): nullif(replace({0}, {1}, ''), '')
  REPLACE({0}, {1}): nullif(replace({0}, coalesce({1}, ''), ''), '')
  REPLACE({0}, {1}, {2}): >-
    nullif(replace({0}, coalesce(to_text({1}), ''), coalesce(to_text({2}), '')), '')
  TRANSLATE({0}, {1}, {2}): nullif(replace_characters({0}, {1}, {2}), '')
  LPAD({0}, {1}): nullif(lpad({0}, {1}, ' '), '')
  RPAD({0}, {1}): nullif(rpad({0}, {1}, ' '), '')
  LPAD({0}, {1}, {2}): nullif(lpad({0}, {1}, {2}), '')
  RPAD({0}, {1}, {2}): nullif(rpad({0}, {1}, {2}), '')
  REGEXP_SUBSTR({0}, {1}): nullif(own.regexp_substr({0}, {1}), '')
  REGEXP_SUBSTR({0}, {1}, 1, 1): nullif(own.regexp_substr({0}, {1}), '')
  REGEXP_REPLACE({0}, {1}): nullif(own.regexp_replace({0}, {1}, ''), '')
  REGEXP_REPLACE({0}, {1}, {2 constant}): own.regexp_replace({0}, {1}, {2})
  REGEXP_REPLACE({0}, {1}, {2 null}): nullif(own.regexp_replace({0}, {1}, ''), '')
  CHR({0}): chr({0})
  UNISTR({0}): unescaped({0})
  INSTR({0}, {1}, {2}): nth_place({0}, {1}, {2}, 1)
  INSTR({0}, {1}, {2}, {3}): nth_place({0}, {1}, {2}, {3})
  TO_CHAR({0}): to_text({0})
  TO_CHAR({0 moment|unknown}, {1}): moment_text({0}, {1}, 1)
  TO_CHAR({0 number}, {1}): number_text({0}, {1})
  TO_NUMBER({0 text|unknown}): CAST({0} AS DECIMAL)
  TO_NUMBER({0}): "{0}"
  TO_DATE({0}): to_timestamp({0})
  TO_DATE({0 constant}, {1}): constant_moment({0}, {1})
  SYSDATE: timestamp_trunc.second(local_timestamp())
  CURRENT_DATE: timestamp_trunc.second(local_timestamp())
  SYSTIMESTAMP: current_timestamp()
  TRUNC({0 number|text}): trunc({0})
  TRUNC({0}): timestamp_trunc.day(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'YYYY'|'SYYYY'|'YEAR'|'YYY'|'YY'|'Y'): timestamp_trunc.year(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'Q'): timestamp_trunc.quarter(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'MM'|'MON'|'MONTH'|'RM'): timestamp_trunc.month(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'IW'): timestamp_trunc.week(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'DD'|'DDD'|'J'): timestamp_trunc.day(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'HH'|'HH12'|'HH24'): timestamp_trunc.hour(CAST({0} AS TIMESTAMP))
  TRUNC({0}, 'MI'): timestamp_trunc.minute(CAST({0} AS TIMESTAMP))
  TRUNC({0}, {1 number}): cut({0}, {1})
  ROUND({0 number|text}): round({0})
  ROUND({0}): timestamp_trunc.day(timestamp_add.hour(CAST({0} AS TIMESTAMP), 12))
  ROUND({0}, 'MM'|'MON'|'MONTH'): >-
    timestamp_add.month(timestamp_trunc.month(timestamp_subtract.day(CAST({0} AS TIMESTAMP), 15)), 1)
  ROUND({0}, 'YYYY'|'YEAR'|'YY'): timestamp_trunc.year(timestamp_add.month(CAST({0} AS TIMESTAMP), 6))
  ROUND({0}, {1 text}): ""
  LAST_DAY({0}): >-
    timestamp_add.day(CAST({0} AS TIMESTAMP), extract.day(last_day({0})) - extract.day({0}))
  # The last day of a month goes to the last day of another.
  ADD_MONTHS({0}, {1}): >-
    CASE WHEN extract.day({0}) = extract.day(last_day({0}))
    THEN timestamp_subtract.day(timestamp_add.month(timestamp_add.day({0}, 1), {1}), 1)
    ELSE timestamp_add.month({0}, {1}) END
  MONTHS_BETWEEN({0}, {1}): >-
    date_diff.month({1}, {0}) + CASE WHEN extract.day({0}) = extract.day({1})
    OR (extract.day({0}) = extract.day(last_day({0})) AND extract.day({1}) = extract.day(last_day({1})))
    THEN 0 ELSE (time_elapsed.second(timestamp_trunc.month({0}), {0})
    - time_elapsed.second(timestamp_trunc.month({1}), {1})) / 2678400 END
  NEXT_DAY({0}, 'MONDAY'|'MON'): timestamp_add.day({0}, (7 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'TUESDAY'|'TUE'): timestamp_add.day({0}, (8 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'WEDNESDAY'|'WED'): timestamp_add.day({0}, (9 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'THURSDAY'|'THU'): timestamp_add.day({0}, (10 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'FRIDAY'|'FRI'): timestamp_add.day({0}, (11 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'SATURDAY'|'SAT'): timestamp_add.day({0}, (12 - extract.isodow({0})) % 7 + 1)
  NEXT_DAY({0}, 'SUNDAY'|'SUN'): timestamp_add.day({0}, (13 - extract.isodow({0})) % 7 + 1)
  EXTRACT(second, {0}): ""
  CAST({0 unknown} AS text): "{0}"
  CAST({0 decimal} AS text): shortest_text({0})
  # The text of a date is in the session's format.
  CAST({0 moment} AS text): ""
  CAST({0 text} AS date|timestamp): ""
  CAST({0 moment} AS date): timestamp_trunc.second(CAST({0} AS TIMESTAMP))
