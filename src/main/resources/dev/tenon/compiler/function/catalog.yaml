# The functions that Tenon translates. Each has one meaning, whatever a dialect calls it, and gives
# NULL for a NULL argument unless its comment says otherwise.
#
# name: ARGUMENTS RESULT TRAITS
#   ARGUMENTS  how many; with + at least so many
#   RESULT     a type, or first (argument's), common, branches (all but the first), number, fraction,
#              sum, moment (a DATE becomes a TIMESTAMP) or array
#   unit, part   the name is followed by a length of time, or by any part of a date: date_add.month
#   typed        the name is followed by a type: cast.date
#   operands     an entry "of" a type goes by all the arguments, not by the first
#   matches, orders   the result depends on how text compares
#   volatile     the result changes from call to call
#   by-order     the result depends on the order of the rows
#   keeps-nulls  NULL arguments count, so FILTER cannot become a CASE
#   internal     a piece of another function's spelling; never read
#   or NAME      that function serves where a dialect has no entry for this one

scalar:
  # The quotient with its fraction. Dividing by zero is an error, or with _or_null gives NULL.
  divide: 2 fraction operands
  divide_or_null: 2 fraction operands
  divide_or_zero: 2 fraction operands
  # In double precision. With _ieee, dividing by zero gives infinity or NaN.
  divide_floats: 2 double operands internal
  divide_ieee: 2 double operands or divide_floats
  # The quotient, cut toward zero.
  int_divide: 2 bigint operands
  int_divide_or_null: 2 bigint operands
  # As int_divide, for BIGINTs that the engine may hold as decimals because they are sums.
  int_divide_sums: 2 bigint internal
  # As int_divide for two integers, else as divide.
  divide_by_type: 2 number operands
  divide_by_type_or_null: 2 number operands
  # The remainder, with the sign of the first argument.
  mod: 2 number operands
  mod_or_null: 2 number operands
  mod_integers: 2 number operands
  mod_integers_or_null: 2 number operands
  abs: 1 first
  sign: 1 integer
  floor: 1 number
  ceil: 1 number
  trunc: 1 number
  # A half goes away from zero. _to takes the digits after the point, and _to_any also before it.
  round: 1 number
  round_to: 2 number
  round_to_any: 2 number internal
  # As round_to, but a negative count of digits is taken for 0.
  round_to_or_whole: 2 number
  # A float's half goes to the even neighbour; a decimal's, with _floats, still goes away from zero.
  round_even: 1 number internal
  round_floats_to_even: 1 number
  round_floats_to_even_to: 2 number
  power: 2 double
  exp: 1 double
  # With _or_null, an argument outside the domain gives NULL.
  sqrt: 1 double
  ln: 1 double
  log10: 1 double
  sqrt_or_null: 1 double
  ln_or_null: 1 double
  log10_or_null: 1 double
  random: 0 double volatile
  uuid: 0 varchar volatile

  # These do not give NULL for every NULL argument.
  if: 3 branches
  if_not_null: 3 branches
  ifnull: 2 common
  zero_if_null: 1 first
  null_if_zero: 1 first
  nullif: 2 first matches
  is_null: 1 boolean
  is_not_null: 1 boolean
  greatest_skipping_nulls: 1+ common orders
  least_skipping_nulls: 1+ common orders
  concat_skipping_nulls: 1+ varchar
  # The separator, then the parts. NULL parts are skipped, except with _strict.
  concat_ws: 2+ varchar
  concat_ws_strict: 2+ varchar

  greatest: 1+ common orders
  least: 1+ common orders

  # Places and lengths count code points, from 1.
  concat: 1+ varchar
  length: 1 integer
  lower: 1 varchar
  upper: 1 varchar
  # The text with ς for each Σ that ends a word.
  final_sigma: 1 varchar internal
  # Only A to Z change.
  lower_ascii: 1 varchar
  upper_ascii: 1 varchar
  translate: 3 varchar internal
  reverse: 1 varchar
  replace: 3 varchar
  # The text, then what is looked for; 0 if it is not found.
  strpos: 2 integer matches
  contains: 2 boolean matches
  starts_with: 2 boolean matches
  ends_with: 2 boolean matches
  # The text, a start of 1 or more, and a length of 0 or more. With _any, see calls.substring.
  substring: 3 varchar
  substring_from: 2 varchar
  substring_any: 3 varchar internal
  substring_from_any: 2 varchar internal
  # A negative count gives empty text, or with _or_drop all but so many characters.
  left: 2 varchar
  right: 2 varchar
  left_or_drop: 2 varchar
  right_or_drop: 2 varchar
  # The text, the width and the filler. Longer text is cut.
  lpad: 3 varchar
  rpad: 3 varchar
  # The text, the separator and the place. Past the last part it is empty, or with _or_null NULL.
  # With _or_empty, NULL text gives empty text too.
  split_part: 3 varchar
  split_part_or_null: 3 varchar
  split_part_or_empty: 3 varchar
  split_part_from_end: 3 varchar internal
  # What calls.trims says; with _chars any of the given characters; with _text repeats of the text.
  trim: 1 varchar
  ltrim: 1 varchar
  rtrim: 1 varchar
  trim_chars: 2 varchar
  ltrim_chars: 2 varchar
  rtrim_chars: 2 varchar
  trim_text: 2 varchar
  ltrim_text: 2 varchar
  rtrim_text: 2 varchar
  # The text, less every match of a regular expression.
  remove_matches: 2 varchar internal
  # The character of a code point, and the text of several.
  chr: 1 varchar internal
  characters: 1+ varchar internal
  # The same for texts that differ only in letter case, or in outer white space.
  ignore_case: 1 varchar internal
  ignore_blanks: 1 varchar internal
  # The value, the pattern and the escape character; see calls.like-escape.
  like: 2 boolean matches
  like_escape: 3 boolean matches
  ilike: 2 boolean matches
  ilike_escape: 3 boolean matches
  like_ascii_case: 2+ boolean matches
  glob: 2 boolean internal
  # The first match of a regular expression, or NULL if there is none.
  regexp_substr: 2 varchar matches

  current_date: 0 date
  current_timestamp: 0 unknown
  local_timestamp: 0 timestamp
  extract: 1 integer part
  # As extract, but a DECIMAL, in which seconds have their fraction.
  extract_exact: 1 decimal part
  # The value and the amount. A month after January 31 is the last day of February.
  # A DATE stays a DATE with date_, and becomes a TIMESTAMP with timestamp_.
  date_add: 2 first unit
  date_subtract: 2 first unit
  timestamp_add: 2 moment unit
  timestamp_subtract: 2 moment unit
  date_trunc: 1 first unit
  timestamp_trunc: 1 moment unit
  # As date_add, on the date part of the value.
  add_to_date: 2 date unit
  subtract_from_date: 2 date unit
  # From the first argument to the second: the boundaries crossed, and the whole units that pass.
  date_diff: 2 integer unit
  time_elapsed: 2 integer unit
  # A DATE less a value of unknown type.
  date_minus: 2 unknown internal
  # Sums of values that may be numbers or dates, and the test that tells them apart row by row.
  untyped_plus: 2 unknown internal
  untyped_minus: 2 unknown internal
  holds_date: 1 boolean internal
  # A constant length of time, whose entry has {amount}. Where there is one, it is what is added.
  interval: 1 interval unit internal
  # A TIMESTAMP, a step and an offset in microseconds: the last whole step up to it plus the offset.
  snap_microseconds: 3 timestamp internal
  last_day: 1 date
  make_date: 3 date
  # The value or the text, then a format in the style of calls.date-format.
  format_moment: 2 varchar
  parse_timestamp: 2 timestamp
  parse_date: 2 date
  # The time in a zone when it is the given time in UTC.
  utc_to_zone: 2 timestamp

  to_date: 1 date
  to_timestamp: 1 timestamp
  to_text: 1 varchar
  # Text as a time in the session's zone, for a dialect that cannot cast it to a zoned time first.
  timestamp_in_session: 1 timestamp internal
  cast: 1 unknown typed internal
  try_cast: 1 unknown typed internal
  # A constant of up to 15 digits, at most 9 of them after the point.
  short_decimal: 1 decimal internal
  literal: 1 unknown typed internal
  # A value of any type, in a form whose cast to an integer takes a half away from zero.
  round_for_cast: 1 unknown internal
  is_integer_text: 1 boolean internal
  is_number_text: 1 boolean internal

  # The value, the field as a name, and the field as text.
  field: 3 unknown internal
  field_of_column: 3 unknown internal or field
  # The array, and an index from calls.first-index; NULL past the end.
  element: 2 unknown internal
  array: 1+ array
  empty_array: 0 unknown internal
  array_length: 1 integer
  # The elements that are not NULL, with a separator between them.
  array_to_string: 2 varchar
  # The JSON and a path: the scalar there as text, and the value there as JSON.
  json_text: 2 varchar
  json_value: 2 json
  json_scalar: 1 varchar internal
  path: 2+ unknown internal
  path_to_json: 2+ json internal
  # The fields, and their names with their types. Each field is as record_field writes it.
  record: 2 struct internal
  record_field: 3 unknown internal
  record_merge: 1+ struct internal

  # A distance is in the units of a GEOMETRY's coordinates, or in metres for a GEOGRAPHY.
  st_contains: 2 boolean
  st_within: 2 boolean
  st_intersects: 2 boolean
  st_dwithin: 3 boolean

# These skip NULLs unless they say keeps-nulls. Over no rows, counts are 0 and the rest are NULL.
aggregate:
  count: 1 bigint
  count_rows: 0 bigint
  count_if: 1 bigint
  # As count_if, but NULL if the condition is NULL in every row.
  sum_if: 1 bigint
  sum: 1 sum
  avg: 1 fraction
  min: 1 first orders
  max: 1 first orders
  bool_or: 1 boolean
  bool_and: 1 boolean
  stddev_samp: 1 double
  stddev_pop: 1 double
  var_samp: 1 double
  var_pop: 1 double
  any_value: 1 first by-order
  # The values and the separator. With _or_empty, no values give empty text.
  string_agg: 2 varchar by-order
  string_agg_or_empty: 2 varchar by-order
  array_agg: 1 array by-order keeps-nulls
  # No values give an empty array.
  array_agg_skipping_nulls: 1 array by-order
  grouping: 1+ integer

window:
  row_number: 0 bigint by-order
  rank: 0 bigint
  dense_rank: 0 bigint
  percent_rank: 0 double
  cume_dist: 0 double
  ntile: 1 integer by-order
  # The value, then the offset and the value past the edge if they are given.
  lead: 1+ first by-order keeps-nulls
  lag: 1+ first by-order keeps-nulls
  first_value: 1 first by-order keeps-nulls
  last_value: 1 first by-order keeps-nulls
  nth_value: 2 first by-order keeps-nulls

# Names, in any dialect, of functions that pass through untranslated but whose nature matters.
untranslated:
  aggregates: >-
    approx_count_distinct approx_distinct approx_percentile approx_quantile approx_quantiles
    approx_top_count bit_and bit_or bit_xor bitand_agg bitor_agg booland_agg boolor_agg corr count
    count_if countif covar_pop covar_samp every grouping_id histogram hll json_object_agg
    jsonb_object_agg kurtosis logical_and logical_or map_agg max median min object_agg percentile
    percentile_approx percentile_cont percentile_disc product quantile quantile_cont quantile_disc
    regr_intercept regr_r2 regr_slope skew skewness st_union_agg sum total
  # Aggregates whose result depends on the order of the rows.
  picks: >-
    any_value arbitrary arg_max arg_min argmax argmin array_agg array_concat_agg array_unique_agg
    arrayagg collect_list collect_set first group_concat json_agg json_arrayagg json_group_array
    jsonb_agg last list listagg max_by min_by mode string_agg
  volatile: >-
    clock_timestamp gen_random_uuid generate_uuid monotonically_increasing_id newid nextval normal
    rand randn random random_uuid randomblob randstr secure_rand seq1 seq2 seq4 seq8 shuffle
    sys_guid timeofday uniform uuid uuid_generate_v4 uuid_short uuid_string uuidv4 uuidv7
