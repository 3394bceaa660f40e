# The root of every dialect: standard SQL, where engines mostly agree. It is not a target itself.
version: 2

syntax:
  has: [doubled-quotes]
  parameters: "?"

names:
  has: [quotes-keep-case, leading-underscore, as-before-table-alias]
  quotes: '""'
  fold: upper
  # Reserved nearly everywhere, or read as a keyword where a name could stand.
  reserved: >-
    all and anti any array as asc asof between both by case cast check collate column constraint
    create cross current_date current_time current_timestamp current_user default desc distinct else
    end except exists false fetch for foreign from full grant group having in inner intersect
    interval into is join lateral leading left like limit localtime localtimestamp minus natural
    not null offset on or order outer primary qualify references right select semi session_user
    some table then to trailing true union unique user using values when where window with

text:
  beside-char: none

values:
  has: [booleans]
  max-digits: 38
  null-order: low
  null-safe-equals: "{0} IS NOT DISTINCT FROM {1}"

joins:
  has: [using, qualified-using-keys, min-max, correlated-subqueries]
  cross-words: CROSS JOIN
  using-order: keys-first
  null-safe-keys: native
  left-and-right: native
  full: native
  asof: windows
  filter-on-keys: exists
  filter-on-keys-and-more: exists
  filter-without-keys: exists

queries:
  has: [star-among-items, nested-with, recursive-keyword, column-alias-lists, group-by-position,
    grouping-sets, nulls-first-last, except-all, bracketed-operands, correlated-from,
    limit-under-in, range-offsets, keys-in-expressions, total-of-no-rows]
  except-word: EXCEPT
  limit: "LIMIT {0}"
  limit-offset: "LIMIT {0} OFFSET {1}"
  offset: "OFFSET {0}"

calls:
  has: [bigint-positions, ordered-arrays, lag-default, distinct-string-agg]
  other-aggregates: >-
    approx_count_distinct approx_distinct approx_percentile approx_quantile approx_quantiles
    approx_top_count bit_and bit_or bit_xor bitand_agg bitor_agg booland_agg boolor_agg corr count
    count_if countif covar_pop covar_samp every grouping_id histogram hll json_object_agg
    jsonb_object_agg kurtosis logical_and logical_or map_agg max median min object_agg percentile
    percentile_approx percentile_cont percentile_disc product quantile quantile_cont quantile_disc
    regr_intercept regr_r2 regr_slope skew skewness st_union_agg sum total
  other-ordered-aggregates: >-
    any_value arbitrary arg_max arg_min argmax argmin array_agg array_concat_agg array_unique_agg
    arrayagg collect_list collect_set first group_concat json_agg json_arrayagg json_group_array
    jsonb_agg last list listagg max_by min_by mode string_agg
  other-volatile: >-
    clock_timestamp gen_random_uuid generate_uuid monotonically_increasing_id newid nextval normal
    rand randn random random_uuid randomblob randstr secure_rand seq1 seq2 seq4 seq8 shuffle
    sys_guid timeofday uniform uuid uuid_generate_v4 uuid_short uuid_string uuidv4 uuidv7

casts:
  text-to-integer: fails

functions:
  divide: "{0} / {1}"
  divide_floats: CAST({0} AS DOUBLE) / {1}
  divide_floats of float: "{0} / {1}"
  int_divide of integer: "{0} / {1}"
  int_divide: CAST(TRUNC({0} / {1}) AS BIGINT)
  mod: MOD({0}, {1})
  abs: ABS({0})
  sign: SIGN({0})
  floor: FLOOR({0})
  ceil: CEIL({0})
  trunc: TRUNC({0})
  round: ROUND({0})
  round_to: ROUND({0}, {1})
  round_even: >-
    CASE WHEN {0} - FLOOR({0}) = 0.5 THEN 2 * FLOOR({0} / 2 + 0.5) ELSE ROUND({0}, 0) END
  round_for_cast: CAST({0} AS DECIMAL(38, 0))
  power: POWER({0}, {1})
  sqrt: SQRT({0})
  cbrt: CBRT({0})
  exp: EXP({0})
  ln: LN({0})
  log10: LOG10({0})
  coalesce: COALESCE({0}, ...)
  nullif: NULLIF({0}, {1})
  greatest: GREATEST({0}, ...)
  least: LEAST({0}, ...)
  concat: "{0} || ..."
  concat_ws: CONCAT_WS({0}, {1}, ...)
  length: LENGTH({0})
  lower: LOWER({0})
  upper: UPPER({0})
  reverse: REVERSE({0})
  replace: REPLACE({0}, {1}, {2})
  strpos: POSITION({1} IN {0})
  substring: SUBSTRING({0}, {1}, {2})
  substring_from: SUBSTRING({0}, {1})
  left: LEFT({0}, {1})
  right: RIGHT({0}, {1})
  lpad: LPAD({0}, {1}, {2})
  rpad: RPAD({0}, {1}, {2})
  trim: TRIM({0})
  ltrim: LTRIM({0})
  rtrim: RTRIM({0})
  trim_chars: TRIM({0}, {1})
  ltrim_chars: LTRIM({0}, {1})
  rtrim_chars: RTRIM({0}, {1})
  chr: CHR({0})
  # Engines differ on a final sigma, and on whether a capital I with a dot keeps the dot.
  ignore_case: REPLACE(LOWER(REPLACE({0}, 'İ', 'i')), 'ς', 'σ')
  like: "{0} LIKE {1}"
  like_escape: "{0} LIKE {1} ESCAPE {2}"
  current_date: CURRENT_DATE
  current_timestamp: CURRENT_TIMESTAMP
  local_timestamp: LOCALTIMESTAMP
  extract: EXTRACT({unit} FROM {0})
  last_day: LAST_DAY({0})
  cast: CAST({0} AS {type})
  literal.date: DATE {0}
  literal.time: TIME {0}
  literal.timestamp: TIMESTAMP {0}
  literal.timestamptz: TIMESTAMP WITH TIME ZONE {0}
  literal.binary: X{0}
  count: COUNT({0})
  count_rows: COUNT(*)
  sum: SUM({0})
  avg: AVG({0})
  min: MIN({0})
  max: MAX({0})
  stddev_samp: STDDEV_SAMP({0})
  stddev_pop: STDDEV_POP({0})
  var_samp: VAR_SAMP({0})
  var_pop: VAR_POP({0})
  grouping: GROUPING({0}, ...)
  row_number: ROW_NUMBER()
  rank: RANK()
  dense_rank: DENSE_RANK()
  percent_rank: PERCENT_RANK()
  cume_dist: CUME_DIST()
  ntile: NTILE({0})
  lead: LEAD({0}, ...)
  lag: LAG({0}, ...)
  first_value: FIRST_VALUE({0})
  last_value: LAST_VALUE({0})
  nth_value: NTH_VALUE({0}, {1})
  translate: TRANSLATE({0}, {1}, {2})
  sin: SIN({0})
  cos: COS({0})
  tan: TAN({0})
  asin: ASIN({0})
  acos: ACOS({0})
  atan: ATAN({0})
  atan2: ATAN2({0}, {1})
  fail: CAST({0} AS INTEGER) = 0
  # JSON is no array, even where it holds one.
  array_length of json: ""
  array_to_string of json: ""
  array_concat of json: ""
  array_contains of json: ""

# A name here means the same in every dialect that has it, unless that dialect says otherwise.
function-synonyms:
  "{0} % {1}": mod
  MOD({0}, {1}): mod
  CEILING({0}): ceil
  POW({0}, {1}): power
  ROUND({0}): round
  ROUND({0}, {1}): round_to
  IF({0}, {1}, {2}): if
  IFF({0}, {1}, {2}): if
  IFNULL({0}, {1}): ifnull
  NVL({0}, {1}): ifnull
  NVL2({0}, {1}, {2}): if_not_null
  ZEROIFNULL({0}): zero_if_null
  NULLIFZERO({0}): null_if_zero
  CONCAT({0}, ...): concat
  CHAR_LENGTH({0}): length
  CHARACTER_LENGTH({0}): length
  LEN({0}): length
  LOWER({0}): lower
  UPPER({0}): upper
  LCASE({0}): lower
  UCASE({0}): upper
  POSITION({1}, {0}): strpos
  STRPOS({0}, {1}): strpos
  INSTR({0}, {1}): strpos
  LOCATE({1}, {0}): strpos
  CHARINDEX({1}, {0}): strpos
  SUBSTRING({0}, {1}, {2}): substring
  SUBSTRING({0}, {1}): substring_from
  SUBSTR({0}, {1}, {2}): substring
  SUBSTR({0}, {1}): substring_from
  TRIM({0}, {1}): trim_chars
  BTRIM({0}, {1}): trim_chars
  YEAR({0}): extract.year
  QUARTER({0}): extract.quarter
  MONTH({0}): extract.month
  DAY({0}): extract.day
  DAYOFMONTH({0}): extract.day
  DAYOFYEAR({0}): extract.dayofyear
  HOUR({0}): extract.hour
  MINUTE({0}): extract.minute
  SECOND({0}): extract.second
  DATE({0}): to_date
  CURRENT_DATE(): current_date
  NOW(): current_timestamp
  "{0} + INTERVAL {1} {unit}": date_add
  "{0} - INTERVAL {1} {unit}": date_subtract
  AVG({0}): avg
  COUNT_IF({0}): count_if
  STDDEV({0}): stddev_samp
  VARIANCE({0}): var_samp
  ST_CONTAINS({0}, {1}): st_contains
  ST_WITHIN({0}, {1}): st_within
  ST_INTERSECTS({0}, {1}): st_intersects
  ST_DWITHIN({0}, {1}, {2}): st_dwithin
  "{0} || ...": concat

types:
  boolean: BOOLEAN
  tinyint: SMALLINT
  smallint: SMALLINT
  integer: INTEGER
  bigint: BIGINT
  decimal: DECIMAL(38, 18)
  decimal(p,s): DECIMAL({0}, {1})
  real: REAL
  double: DOUBLE
  varchar: VARCHAR
  date: DATE
  time: TIME
  timestamp: TIMESTAMP
  timestamptz: TIMESTAMP WITH TIME ZONE

jdbc:
  snapshot: serializable
  drop-scratch: DROP TABLE {0}
  rename-table: ALTER TABLE {0} RENAME TO {1}

column-types:
  boolean: BOOLEAN
  tinyint: SMALLINT
  smallint: SMALLINT
  integer: INTEGER
  bigint: BIGINT
  decimal: DECIMAL(38,12)
  sized-decimal: "{0}"
  real: REAL
  double: DOUBLE PRECISION
  varchar: VARCHAR(4000)
  binary: VARBINARY
  date: DATE
  time: TIME(6)
  timestamp: TIMESTAMP(6)
  timestamptz: TIMESTAMP(6) WITH TIME ZONE
