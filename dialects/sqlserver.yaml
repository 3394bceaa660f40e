version: 2
extends: standard

about:
  target-only: true

syntax:
  literal-prefix: "N"

names:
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
  has: [keep-plain-equality]
  exact-matching: "{0} COLLATE Latin1_General_100_BIN2"
  exact-equality: "({0} + NCHAR(1)) COLLATE Latin1_General_100_BIN2"
  exact-order: "({0} + NCHAR(1)) COLLATE Latin1_General_100_BIN2"
  from-exact-order: "REPLACE({0}, NCHAR(1), N'')"
  without-padding: "RTRIM({0})"

values:
  has: [typed-nulls]
  lacks: [booleans]
  null-safe-equals: ""
  truth: "{0} <> 0"

joins:
  lacks: [using]
  null-safe-keys: filler

queries:
  has: [order-needs-limit, window-needs-order, values]
  lacks: [nested-with, recursive-keyword, group-by-position, nulls-first-last, except-all,
    range-offsets]
  limit: "OFFSET 0 ROWS FETCH NEXT {0} ROWS ONLY"
  limit-offset: "OFFSET {1} ROWS FETCH NEXT {0} ROWS ONLY"
  offset: "OFFSET {0} ROWS"
  recursive-steps: listed

calls:
  has: [like-sets]
  lacks: [distinct-string-agg]
  date-format: java

casts:
  number-to-integer: truncates

workarounds:
  has: [cte-clashes-with-table]

functions:
  divide_by_type: "{0} / {1}"
  divide: "{0} * 1.0 / {1}"
  divide of decimal: "{0} / {1}"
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
  strpos: CASE WHEN DATALENGTH({1}) = 0 AND {0} IS NOT NULL THEN 1 ELSE CHARINDEX({1}, {0}) END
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
  avg: AVG({0} * 1.0)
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

types:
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

jdbc:
  schemes: sqlserver jtds
  has: [transactional-ddl, insert-exec]

column-types:
  boolean: BIT
  varchar: NVARCHAR(4000)
  binary: VARBINARY(8000)
  timestamp: DATETIME2(6)
  timestamptz: DATETIMEOFFSET(6)
