version: 2
extends: standard

syntax:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/queries/select-clause-transact-sql
  has: [bracket-names, nested-comments, implicit-recursion, equals-aliases, convert-to-type, hints,
    batches, hash-in-names, loose-comparisons]
  literal-prefix: "N"
  pipes: concat-as-plus
  parameters: "@name"

names:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/language-elements/reserved-keywords-transact-sql
  has: [unicode]
  lacks: [quotes-keep-case]
  quotes: "[]"
  fold: none
  max-length: 128
  reserved: >-
    add alter authorization backup begin break browse bulk cascade checkpoint close clustered
    coalesce commit compute contains containstable continue convert current cursor database dbcc
    deallocate declare delete deny disk distributed double drop dump errlvl escape exec execute exit
    external file fillfactor freetext freetexttable function goto holdlock identity identity_insert
    identitycol if index insert key kill lineno load merge national nocheck nonclustered nullif of
    off offsets open opendatasource openquery openrowset openxml option over percent pivot plan
    precision print proc procedure public raiserror read readtext reconfigure replication restore
    restrict return revert revoke rollback rowcount rowguidcol rule save schema securityaudit
    semantickeyphrasetable semanticsimilaritydetailstable semanticsimilaritytable set setuser
    shutdown statistics system_user tablesample textsize top tran transaction trigger truncate
    try_convert tsequal unpivot update updatetext use varying view waitfor while within writetext

# Even a binary collation pads with blanks, so a last character that sorts low is added.
text:
  docs:
    - https://learn.microsoft.com/en-us/sql/t-sql/language-elements/string-comparison-assignment
    - https://learn.microsoft.com/en-us/sql/relational-databases/collations/set-or-change-the-server-collation
  has: [keep-plain-equality,
    collation-varies, ignores-trailing-blanks, replace-collates, collation-suffixes]
  exact-matching: "{0} COLLATE Latin1_General_100_BIN2"
  exact-equality: "({0} + NCHAR(1)) COLLATE Latin1_General_100_BIN2"
  exact-order: "({0} + NCHAR(1)) COLLATE Latin1_General_100_BIN2"
  from-exact-order: "REPLACE({0}, NCHAR(1), N'')"
  without-padding: "RTRIM({0})"

values:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/data-types/data-type-precedence-transact-sql
  has: [typed-nulls]
  lacks: [booleans]
  null-safe-equals: ""
  truth: "{0} <> 0"
  quotient-digits: by-precision-cut

joins:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/queries/from-transact-sql
  has: [lateral, apply]
  lacks: [using]
  null-safe-keys: filler
  pivot: bracketed

queries:
  docs:
    - https://learn.microsoft.com/en-us/sql/t-sql/queries/select-order-by-clause-transact-sql
    - https://learn.microsoft.com/en-us/sql/t-sql/queries/with-common-table-expression-transact-sql
  has: [order-needs-limit, window-needs-order, values]
  lacks: [nested-with, recursive-keyword, group-by-position, nulls-first-last, except-all,
    range-offsets, total-of-no-rows]
  limit: "OFFSET 0 ROWS FETCH NEXT {0} ROWS ONLY"
  limit-offset: "OFFSET {1} ROWS FETCH NEXT {0} ROWS ONLY"
  offset: "OFFSET {0} ROWS"
  recursive-steps: listed

calls:
  docs:
    - https://learn.microsoft.com/en-us/sql/t-sql/language-elements/wildcard-character-s-to-match-transact-sql
    - https://learn.microsoft.com/en-us/sql/t-sql/functions/substring-transact-sql
  has: [like-sets]
  lacks: [distinct-string-agg]
  date-format: java
  # For the regular expression that a LIKE with sets becomes.
  regex-as-source: tcl
  round-scale: unchanged
  other-aggregates: checksum_agg
  other-volatile: newsequentialid crypt_gen_random
  json-container: "null"

casts:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/cast-and-convert-transact-sql
  has: [implicit, text-takes-date-type]
  number-to-integer: truncates
  true-as-text: digit
  # As us_english, the default language, reads them.
  date-texts: >-
    uuuuMMdd | uuuu/M/d | uuuu.M.d | M/d/uuuu | M-d-uuuu | M.d.uuuu | M/d/RR | d MMM uuuu |
    d MMMM uuuu | d-MMM-uuuu | d-MMM-RR | MMM d[,] uuuu | MMMM d[,] uuuu | uuuu

workarounds:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/queries/with-common-table-expression-transact-sql
  has: [cte-clashes-with-table, no-distinct-in-windows, groups-of-columns]

functions:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/functions
  divide_by_type: "{0} / {1}"
  # A quotient of decimals may keep as few as 6 digits.
  divide: CAST({0} AS FLOAT) / {1}
  divide of float: "{0} / {1}"
  divide_floats: CAST({0} AS FLOAT) / {1}
  int_divide: CAST({0} / {1} AS BIGINT)
  mod: "{0} % {1}"
  mod of float: "{0} - {1} * ROUND({0} / {1}, 0, 1)"
  ceil: CEILING({0})
  trunc: ROUND({0}, 0, 1)
  round: ROUND({0}, 0)
  power: POWER(CAST({0} AS FLOAT), {1})
  ln: LOG({0})
  random: RAND(CHECKSUM(NEWID()))
  uuid: LOWER(NEWID())
  greatest: ""
  least: ""
  greatest_skipping_nulls: GREATEST({0}, ...)
  least_skipping_nulls: LEAST({0}, ...)
  # + would add two values that turn out to be numbers.
  concat: ""
  concat of text: "{0} + ..."
  concat_skipping_nulls: CONCAT({0}, ...)
  concat_ws: ""
  # LEN leaves out trailing blanks, and only an _SC collation counts a surrogate pair as one.
  length: LEN(({0} + N'.') COLLATE Latin1_General_100_CS_AS_SC) - 1
  lower: LOWER({0} COLLATE Latin1_General_100_CS_AS_SC) COLLATE DATABASE_DEFAULT
  upper: UPPER({0} COLLATE Latin1_General_100_CS_AS_SC) COLLATE DATABASE_DEFAULT
  replace: REPLACE({0} COLLATE Latin1_General_100_BIN2, {1}, {2}) COLLATE DATABASE_DEFAULT
  strpos: >-
    CASE WHEN LEN({1} + N'.') = 1 AND {0} IS NOT NULL THEN 1 ELSE CHARINDEX({1}, {0}) END
  substring: SUBSTRING({0} COLLATE Latin1_General_100_CS_AS_SC, {1}, {2}) COLLATE DATABASE_DEFAULT
  substring_from: >-
    SUBSTRING({0} COLLATE Latin1_General_100_CS_AS_SC, {1}, 2147483647) COLLATE DATABASE_DEFAULT
  left: ""
  right: ""
  lpad: ""
  rpad: ""
  trim_chars: TRIM({1} FROM {0} COLLATE Latin1_General_100_BIN2) COLLATE DATABASE_DEFAULT
  ltrim_chars: LTRIM({0} COLLATE Latin1_General_100_BIN2, {1}) COLLATE DATABASE_DEFAULT
  rtrim_chars: RTRIM({0} COLLATE Latin1_General_100_BIN2, {1}) COLLATE DATABASE_DEFAULT
  chr: NCHAR({0})
  ignore_case: >-
    REPLACE(LOWER(REPLACE({0} COLLATE Latin1_General_100_BIN2, N'İ', N'i')), N'ς', N'σ') COLLATE
    DATABASE_DEFAULT
  current_date: CAST(SYSDATETIME() AS DATE)
  current_timestamp: SYSDATETIMEOFFSET()
  local_timestamp: SYSDATETIME()
  extract: DATEPART({unit}, {0})
  extract.week: DATEPART(ISO_WEEK, {0})
  extract.isodow: (DATEPART(WEEKDAY, {0}) + @@DATEFIRST + 5) % 7 + 1
  date_add: DATEADD({unit}, {1}, {0})
  date_trunc: DATETRUNC({unit}, {0})
  date_trunc.week: DATETRUNC(ISO_WEEK, {0})
  microseconds_between: DATEDIFF_BIG(MICROSECOND, {0}, {1})
  date_diff: DATEDIFF_BIG({unit}, {0}, {1})
  date_diff.week: ""
  time_elapsed.second: DATEDIFF_BIG(MICROSECOND, {0}, {1}) / 1000000
  last_day: EOMONTH({0})
  make_date: DATEFROMPARTS({0}, {1}, {2})
  try_cast: TRY_CAST({0} AS {type})
  # Empty text would be cast to 0.
  try_cast of text: TRY_CAST(NULLIF({0}, N'') AS {type})
  is_integer_text: TRY_CAST(NULLIF({0}, N'') AS BIGINT) IS NOT NULL
  is_number_text: TRY_CAST(NULLIF({0}, N'') AS FLOAT) IS NOT NULL
  literal.date: CAST({0} AS DATE)
  literal.time: CAST({0} AS TIME)
  literal.timestamp: CAST({0} AS DATETIME2)
  literal.timestamptz: CAST({0} AS DATETIMEOFFSET)
  literal.binary: CONVERT(VARBINARY(MAX), {0}, 2)
  json_text: JSON_VALUE({0}, {1})
  json_value: JSON_QUERY({0}, {1})
  record: JSON_OBJECT({0})
  record_field: "{2}: {0}"
  st_contains: "{0}.STContains({1}) = 1"
  st_within: "{0}.STWithin({1}) = 1"
  st_intersects: "{0}.STIntersects({1}) = 1"
  st_dwithin: "{0}.STDistance({1}) <= {2}"
  count: COUNT_BIG({0})
  count_rows: COUNT_BIG(*)
  sum of integer: SUM(CAST({0} AS BIGINT))
  avg: AVG(CAST({0} AS FLOAT))
  avg of decimal: AVG({0})
  stddev_samp: STDEV({0})
  stddev_pop: STDEVP({0})
  var_samp: VAR({0})
  var_pop: VARP({0})
  grouping: GROUPING_ID({0}, ...)
  string_agg: STRING_AGG(CAST({0} AS NVARCHAR(MAX)), {1}) WITHIN GROUP ({order})
  nth_value: ""
  translate: TRANSLATE({0} COLLATE Latin1_General_100_BIN2, {1}, {2}) COLLATE DATABASE_DEFAULT
  format_moment: FORMAT(CAST({0} AS DATETIME2), {1}, 'en-US')
  sign: CAST(SIGN({0}) AS INTEGER)
  timestamp_in_session: CAST(SWITCHOFFSET(CAST({0} AS DATETIMEOFFSET), '+00:00') AS DATETIME2)
  cbrt: SIGN({0}) * POWER(ABS(CAST({0} AS FLOAT)), 1e0 / 3)
  atan2: ATN2({0}, {1})
  pi: PI()
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  bitwise_xor: "{0} ^ {1}"
  quantile_over: PERCENTILE_CONT({1}) WITHIN GROUP (ORDER BY {0})
  utc_timestamp: SYSUTCDATETIME()
  fifteen_digits: CAST(FORMAT(CAST({0} AS FLOAT), 'G15', 'en-US') AS FLOAT)

types:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/data-types/data-types-transact-sql
  boolean: BIT
  integer: INT
  double: FLOAT
  varchar: NVARCHAR(MAX)
  timestamp: DATETIME2
  timestamp(p): DATETIME2({0})
  timestamptz: DATETIMEOFFSET
  binary: VARBINARY(MAX)
  uuid: UNIQUEIDENTIFIER
  geometry: GEOMETRY
  geography: GEOGRAPHY
  varchar(n): NVARCHAR({0})

jdbc:
  schemes: sqlserver jtds
  has: [transactional-ddl, insert-exec]

column-types:
  boolean: BIT
  varchar: NVARCHAR(4000)
  binary: VARBINARY(8000)
  timestamp: DATETIME2(6)
  timestamptz: DATETIMEOFFSET(6)

type-synonyms:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/cast-and-convert-transact-sql
  VARCHAR: VARCHAR(30)
  NVARCHAR: VARCHAR(30)
  CHAR: CHAR(30)
  NCHAR: CHAR(30)
  DECIMAL: DECIMAL(18,0)
  NUMERIC: DECIMAL(18,0)
  # It runs from 0 to 255.
  TINYINT: SMALLINT
  SMALLDATETIME: ""
  TIMESTAMP: ""

result-types:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/count-transact-sql
  count: INTEGER
  count_rows: INTEGER

function-synonyms:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/functions
  "{0} / {1}": divide_by_type
  COUNT({0}): count
  COUNT(*): count_rows
  GROUPING({0}): grouping
  IIF({0}, {1}, {2}): if
  CONCAT({0}, ...): concat_skipping_nulls
  CONCAT_WS({0}, {1}, ...): concat_ws
  LEFT({0}, {1}): left
  RIGHT({0}, {1}): right
  STRING_AGG({0}, {1}): string_agg
  SIGN({0}): sign
  REPLACE({0}, {1}, {2}): replace
  RAND(): ""
  TRIM({0}, {1}): trim_chars
  LTRIM({0}, {1}): ltrim_chars
  RTRIM({0}, {1}): rtrim_chars
  PERCENTILE_CONT({0}): percentile_cont
  GETDATE(): local_timestamp
  FORMAT({0}, {1}): format_moment
  FORMAT({0}, {1}, 'en-US'): format_moment
  CURRENT_TIMESTAMP: local_timestamp

unit-synonyms:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/datepart-transact-sql
  quarter: qq q
  month: m
  dayofyear: dy y
  week: wk ww
  weekday: dw w
  isoweek: iso_week isowk isoww
  minute: n

paraphrases:
  docs: https://learn.microsoft.com/en-us/sql/t-sql/functions/functions
  # Beside a number, a value of unknown type is taken for a number.
  "{0 unknown} + {1 integer|decimal|float}": "{0} + {1}"
  "{0 integer|decimal|float} + {1 unknown}": "{0} + {1}"
  "{0 text} + {1 text}": "{0} || {1}"
  "{0 text} + {1 number}": convert_like({0}, {1}) + {1}
  "{0 number} + {1 text}": "{0} + convert_like({1}, {0})"
  "{0 timestamp} + {1 integer}": timestamp_add.day({0}, {1})
  "{0 integer} + {1 timestamp}": timestamp_add.day({1}, {0})
  "{0 timestamp} + {1 number}": timestamp_add.second({0}, round({1} * 86400))
  "{0 unknown} - {1}": "{0} - {1}"
  "{0 number} - {1 unknown}": "{0} - {1}"
  "{0 text} - {1 number}": convert_like({0}, {1}) - {1}
  "{0 number} - {1 text}": "{0} - convert_like({1}, {0})"
  "{0 timestamp} - {1 integer}": timestamp_subtract.day({0}, {1})
  "{0 timestamp} - {1 number}": timestamp_subtract.second({0}, round({1} * 86400))
  "{0 timestamp} - {1 timestamp}": >-
    timestamp_add.second(TIMESTAMP '1900-01-01 00:00:00', time_elapsed.second({1}, {0}))
  "{0 unknown} * {1}": "{0} * {1}"
  "{0} * {1 unknown}": "{0} * {1}"
  "{0 text} * {1 number}": convert_like({0}, {1}) * {1}
  "{0 number} * {1 text}": "{0} * convert_like({1}, {0})"
  "{0 unknown} / {1}": divide_by_type({0}, {1})
  "{0} / {1 unknown}": divide_by_type({0}, {1})
  "{0 decimal} / {1 integer|decimal}": cut_quotient({0}, {1}, 6)
  "{0 integer} / {1 decimal}": cut_quotient({0}, {1}, 6)
  "{0 text} / {1 number}": divide_by_type(convert_like({0}, {1}), {1})
  "{0 number} / {1 text}": divide_by_type({0}, convert_like({1}, {0}))
  AVG({0 integer}): int_divide(sum({0}), count({0}))
  AVG({0 decimal}): cut_average(sum({0}), count({0}), 6)
  AVG({0}): avg({0})
  ISNULL({0}, {1}): coalesce({0}, cast_like({1}, {0}))
  "@@DATEFIRST": "7"
  ROUND({0}, {1}, 0): round_to({0}, {1})
  ROUND({0}, {1}, {2 constant}): cut({0}, {1})
  POWER({0 integer|decimal}, {1}): cast_like(power({0}, {1}), {0})
  POWER({0}, {1}): power({0}, {1})
  SQUARE({0}): power({0}, 2)
  LOG({0}, 10): log10({0})
  LOG({0}, {1}): ln({0}) / ln({1})
  LEN({0}): length(rtrim({0}))
  CHARINDEX({1}, {0}): CASE WHEN length({1}) = 0 THEN 0 * length({0}) ELSE strpos({0}, {1}) END
  CHARINDEX({1}, {0}, {2}): >-
    CASE WHEN length({1}) = 0 OR strpos(substring_from({0}, greatest({2}, 1)), {1}) = 0 THEN 0
    ELSE strpos(substring_from({0}, greatest({2}, 1)), {1}) + greatest({2}, 1) - 1 END
  STUFF({0}, {1}, {2}, {3}): >-
    CASE WHEN {1} BETWEEN 1 AND length({0}) AND {2} >= 0
    THEN substring({0}, 1, {1} - 1) || coalesce({3}, '') || substring_from({0}, {1} + {2}) END
  TRANSLATE({0}, {1}, {2}): replace_characters({0}, {1}, {2})
  REPLICATE({0}, {1}): CASE WHEN {1} >= 0 THEN repeat({0}, {1}) END
  SPACE({0}): CASE WHEN {0} >= 0 THEN repeat(' ', {0}) END
  ASCII({0}): nullif(code_point({0}), 0)
  UNICODE({0}): nullif(code_point({0}), 0)
  GETUTCDATE(): utc_timestamp()
  SYSUTCDATETIME(): utc_timestamp()
  # One letter names a whole format of the culture.
  FORMAT({0}, 'd'|'m'|'a'): ""
  FORMAT({0 unknown}, {1}): own.format({0}, {1})
  FORMAT({0 number}, {1}): ""
  NEWID(): upper(uuid())
  CHAR({0}): chr({0})
  NCHAR({0}): chr({0})
  EOMONTH({0}, {1}): last_day(date_add.month({0}, {1}))
  DATEADD(dayofyear|weekday, {1}, {0}): date_add.day({0}, {1})
  DATEADD({unit}, {1}, {0}): date_add.unit({0}, {1})
  # A week always turns on Sunday.
  DATEDIFF(week, {0}, {1}): >-
    int_divide(date_diff.day({0}, {1}) + extract.isodow({0}) % 7 - extract.isodow({1}) % 7, 7)
  DATEDIFF(dayofyear|weekday, {0}, {1}): date_diff.day({0}, {1})
  DATEDIFF({unit}, {0}, {1}): date_diff.unit({0}, {1})
  DATEDIFF_BIG(week, {0}, {1}): ""
  DATEDIFF_BIG({unit}, {0}, {1}): date_diff.unit({0}, {1})
  DATEPART(weekday, {0}): extract.isodow({0}) % 7 + 1
  DATEPART(week, {0}): int_divide(extract.dayofyear({0}) - extract.isodow({0}) % 7 + 12, 7)
  DATEPART(isoweek, {0}): extract.week({0})
  DATEPART({unit}, {0}): extract.unit({0})
  DATENAME(weekday, {0}): >-
    CASE extract.isodow({0}) WHEN 1 THEN 'Monday' WHEN 2 THEN 'Tuesday' WHEN 3 THEN 'Wednesday'
    WHEN 4 THEN 'Thursday' WHEN 5 THEN 'Friday' WHEN 6 THEN 'Saturday' WHEN 7 THEN 'Sunday' END
  DATENAME(month, {0}): >-
    CASE extract.month({0}) WHEN 1 THEN 'January' WHEN 2 THEN 'February' WHEN 3 THEN 'March'
    WHEN 4 THEN 'April' WHEN 5 THEN 'May' WHEN 6 THEN 'June' WHEN 7 THEN 'July' WHEN 8 THEN 'August'
    WHEN 9 THEN 'September' WHEN 10 THEN 'October' WHEN 11 THEN 'November' WHEN 12 THEN 'December' END
  DATENAME(week, {0}): to_text(int_divide(extract.dayofyear({0}) - extract.isodow({0}) % 7 + 12, 7))
  DATENAME({unit}, {0}): to_text(extract.unit({0}))
  DATETRUNC(week, {0}): date_subtract.day(date_trunc.day({0}), extract.isodow({0}) % 7)
  DATETRUNC(isoweek, {0}): date_trunc.week({0})
  DATETRUNC({unit}, {0}): date_trunc.unit({0})
  # A DATETIME is a number of days from 1900, and text of blanks alone is 0.
  CAST({0 unknown} AS integer|float|timestamp): "{0}"
  CAST({0 integer} AS timestamp): timestamp_add.day(TIMESTAMP '1900-01-01 00:00:00', {0})
  CAST({0 number} AS timestamp): >-
    timestamp_add.second(timestamp_add.day(TIMESTAMP '1900-01-01 00:00:00', {0}),
    round(({0} - trunc({0})) * 86400))
  CAST({0 timestamp} AS integer): >-
    date_diff.day(DATE '1900-01-01', timestamp_add.hour({0}, 12))
  CAST({0 timestamp} AS float): >-
    CAST(date_diff.second(TIMESTAMP '1900-01-01 00:00:00', {0}) AS DOUBLE) / 86400
  CAST({0 text} AS integer|float): CASE WHEN length(trim({0})) = 0 THEN '0' ELSE {0} END
  CONVERT(text, {0 moment}, 1): format_moment({0}, 'MM/DD/YY')
  CONVERT(text, {0 moment}, 101): format_moment({0}, 'MM/DD/YYYY')
  CONVERT(text, {0 moment}, 2): format_moment({0}, 'YY.MM.DD')
  CONVERT(text, {0 moment}, 102): format_moment({0}, 'YYYY.MM.DD')
  CONVERT(text, {0 moment}, 3): format_moment({0}, 'DD/MM/YY')
  CONVERT(text, {0 moment}, 103): format_moment({0}, 'DD/MM/YYYY')
  CONVERT(text, {0 moment}, 4): format_moment({0}, 'DD.MM.YY')
  CONVERT(text, {0 moment}, 104): format_moment({0}, 'DD.MM.YYYY')
  CONVERT(text, {0 moment}, 5): format_moment({0}, 'DD-MM-YY')
  CONVERT(text, {0 moment}, 105): format_moment({0}, 'DD-MM-YYYY')
  CONVERT(text, {0 moment}, 6): format_moment({0}, 'DD Mon YY')
  CONVERT(text, {0 moment}, 106): format_moment({0}, 'DD Mon YYYY')
  CONVERT(text, {0 moment}, 7): format_moment({0}, 'Mon DD, YY')
  CONVERT(text, {0 moment}, 107): format_moment({0}, 'Mon DD, YYYY')
  CONVERT(text, {0 moment}, 8|24|108): format_moment({0}, 'HH24:MI:SS')
  CONVERT(text, {0 moment}, 10): format_moment({0}, 'MM-DD-YY')
  CONVERT(text, {0 moment}, 110): format_moment({0}, 'MM-DD-YYYY')
  CONVERT(text, {0 moment}, 11): format_moment({0}, 'YY/MM/DD')
  CONVERT(text, {0 moment}, 111): format_moment({0}, 'YYYY/MM/DD')
  CONVERT(text, {0 moment}, 12): format_moment({0}, 'YYMMDD')
  CONVERT(text, {0 moment}, 112): format_moment({0}, 'YYYYMMDD')
  CONVERT(text, {0 moment}, 23): format_moment({0}, 'YYYY-MM-DD')
  CONVERT(text, {0 date}, 20|120|21|25|121|126): format_moment({0}, 'YYYY-MM-DD')
  CONVERT(text, {0 timestamp}, 20|120): format_moment({0}, 'YYYY-MM-DD HH24:MI:SS')
  # Short text ends before the fraction of a second, whose digits depend on the type.
  CONVERT(short, {0 timestamp}, 21|25|121): format_moment({0}, 'YYYY-MM-DD HH24:MI:SS')
  CONVERT(short, {0 timestamp}, 126|127): >-
    format_moment({0}, 'YYYY-MM-DD') || 'T' || format_moment({0}, 'HH24:MI:SS')
  CONVERT(date|timestamp, {0 text}, 20|120|21|25|121|23|126): to_timestamp({0})
  CONVERT(date|timestamp, {0 text}, 101): parse_timestamp({0}, 'MM/DD/YYYY')
  CONVERT(date|timestamp, {0 text}, 102): parse_timestamp({0}, 'YYYY.MM.DD')
  CONVERT(date|timestamp, {0 text}, 103): parse_timestamp({0}, 'DD/MM/YYYY')
  CONVERT(date|timestamp, {0 text}, 104): parse_timestamp({0}, 'DD.MM.YYYY')
  CONVERT(date|timestamp, {0 text}, 105): parse_timestamp({0}, 'DD-MM-YYYY')
  CONVERT(date|timestamp, {0 text}, 106): parse_timestamp({0}, 'DD Mon YYYY')
  CONVERT(date|timestamp, {0 text}, 107): parse_timestamp({0}, 'Mon DD, YYYY')
  CONVERT(date|timestamp, {0 text}, 110): parse_timestamp({0}, 'MM-DD-YYYY')
  CONVERT(date|timestamp, {0 text}, 111): parse_timestamp({0}, 'YYYY/MM/DD')
  CONVERT(date|timestamp, {0 text}, 112): parse_timestamp({0}, 'YYYYMMDD')
