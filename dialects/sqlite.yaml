version: 2
extends: standard

about:
  proof: own-engine

syntax:
  docs: https://www.sqlite.org/lang_expr.html
  has: [backtick-names, bracket-names, is-compares-values, json-arrows, comma-is-join,
    join-without-on, implicit-recursion, set-operations-in-order, forward-ctes,
    unknown-names-are-strings]
  pipes: concat-first
  parameters: ":name ?1 ?"

# Backticks, because a name in double quotes that is not found becomes a string.
names:
  docs: https://www.sqlite.org/lang_keywords.html
  has: [unicode, aliases-in-groups, aliases-in-where, ungrouped-in-having, ungrouped-in-order]
  lacks: [quotes-keep-case]
  quotes: "``"
  fold: none
  reserved: >-
    add alter autoincrement commit deferrable delete drop escape index insert isnull nothing notnull
    raise recursive returning set transaction update

values:
  docs: https://www.sqlite.org/datatype3.html
  max-digits: 0
  null-safe-equals: "{0} IS {1}"
  date-as-timestamp: "DATETIME({0})"
  decimals: floats
  has: [wide-integers, numbers-as-conditions]
  quoted-numbers: beside-columns

joins:
  docs: https://www.sqlite.org/lang_select.html
  has: [natural, using-takes-first]
  # CROSS JOIN would fix the order of the tables.
  cross-words: JOIN
  using-order: in-place
  filter-on-keys: join
  filter-on-keys-and-more: join
  max-tables: 64

queries:
  has: [groups-frames, recursive-union, lazy-recursion]
  docs: https://www.sqlite.org/lang_select.html
  lacks: [column-alias-lists, grouping-sets, except-all, bracketed-operands]
  offset: "LIMIT -1 OFFSET {0}"
  recursive-steps: listed
  recursive-types: each
  ungrouped: extreme-row

calls:
  letter-case: simple
  filter: native
  ignore-nulls: none
  date-plus-number: digits
  substring: wraps
  date-format: strftime
  has: [empty-search-ignores-null, lag-widens]
  lacks: [distinct-string-agg]
  json-container: compact

casts:
  docs: https://www.sqlite.org/lang_expr.html#castexpr
  has: [leading-number]
  number-to-integer: truncates
  text-to-integer: truncates
  true-as-text: digit

workarounds:
  has: [nested-join-renames, cte-clashes-with-table, no-distinct-in-windows, affinity-blocks-index]

# A date is text as 2024-01-31, and a timestamp as 2024-01-31 10:00:00 with any fraction after it.
# SQLite's own functions would round that fraction, so it is cut off and put back.
functions:
  docs: https://www.sqlite.org/lang_corefunc.html
  divide_by_type_or_null: "{0} / {1}"
  # A DECIMAL column keeps 5.00 as the integer 5.
  divide: CAST({0} AS REAL) / {1}
  divide_or_null: CAST({0} AS REAL) / {1}
  divide_floats: CAST({0} AS REAL) / {1}
  divide_floats of float: CAST({0} AS REAL) / {1}
  divide_ieee: CASE WHEN {1} = 0 THEN {0} * 9e999 ELSE CAST({0} AS REAL) / {1} END
  int_divide: CAST({0} / {1} AS INTEGER)
  mod: "{0} - {1} * CAST({0} / {1} AS INTEGER)"
  mod of integer: "{0} % {1}"
  mod_integers_or_null: "{0} % {1}"
  round_to_any: ROUND({0} * POWER(10, {1})) / POWER(10, {1})
  round_for_cast: CASE WHEN TYPEOF({0} + 0) = 'real' THEN ROUND({0}) ELSE {0} END
  random: (RANDOM() & 9007199254740991) / 9007199254740992.0
  greatest: MAX({0}, ...)
  least: MIN({0}, ...)
  concat_skipping_nulls: CONCAT({0}, ...)
  reverse: ""
  strpos: INSTR({0}, {1})
  substring: SUBSTR({0}, {1}, {2})
  substring_from: SUBSTR({0}, {1})
  left: ""
  right: ""
  lpad: ""
  rpad: ""
  characters: CHAR({0}, ...)
  like: ""
  like_escape: ""
  glob: "{0} GLOB {1}"
  local_timestamp: DATETIME('now', 'localtime')
  extract: ""
  extract.year: CAST(SUBSTR({0}, 1, 4) AS INTEGER)
  extract.quarter: (SUBSTR({0}, 6, 2) + 2) / 3
  extract.month: CAST(SUBSTR({0}, 6, 2) AS INTEGER)
  extract.week: CAST(STRFTIME('%V', SUBSTR({0}, 1, 10)) AS INTEGER)
  extract.day: CAST(SUBSTR({0}, 9, 2) AS INTEGER)
  extract.hour: CAST(SUBSTR({0}, 12, 2) AS INTEGER)
  extract.minute: CAST(SUBSTR({0}, 15, 2) AS INTEGER)
  extract.second: CAST(SUBSTR({0}, 18, 2) AS INTEGER)
  extract.dayofyear: CAST(STRFTIME('%j', SUBSTR({0}, 1, 10)) AS INTEGER)
  extract.isodow: CAST(STRFTIME('%u', SUBSTR({0}, 1, 10)) AS INTEGER)
  date_add: DATETIME(SUBSTR({0}, 1, 19), {1} || ' {unit}') || SUBSTR({0}, 20)
  date_add of date: DATE({0}, {1} || ' {unit}', 'floor')
  date_add.year: DATE(SUBSTR({0}, 1, 10), {1} || ' year', 'floor') || SUBSTR({0}, 11)
  date_add.month: DATE(SUBSTR({0}, 1, 10), {1} || ' month', 'floor') || SUBSTR({0}, 11)
  date_add.day: DATE(SUBSTR({0}, 1, 10), {1} || ' day') || SUBSTR({0}, 11)
  date_add.year of date: DATE({0}, {1} || ' year', 'floor')
  date_add.month of date: DATE({0}, {1} || ' month', 'floor')
  date_add.day of date: DATE({0}, {1} || ' day')
  timestamp_trunc: DATETIME(SUBSTR({0}, 1, 10), 'start of {unit}')
  timestamp_trunc.quarter: >-
    DATETIME(SUBSTR({0}, 1, 10), 'start of month', -((SUBSTR({0}, 6, 2) - 1) % 3) || ' month')
  timestamp_trunc.week: DATETIME(SUBSTR({0}, 1, 10), '-6 day', 'weekday 1')
  timestamp_trunc.hour: STRFTIME('%Y-%m-%d %H:00:00', SUBSTR({0}, 1, 19))
  timestamp_trunc.minute: STRFTIME('%Y-%m-%d %H:%M:00', SUBSTR({0}, 1, 19))
  timestamp_trunc.second: DATETIME(SUBSTR({0}, 1, 19))
  microseconds_between of timestamp: >-
    (UNIXEPOCH(SUBSTR({1}, 1, 19)) - UNIXEPOCH(SUBSTR({0}, 1, 19))) * 1000000 +
    CAST(ROUND((SUBSTR({1}, 20) - SUBSTR({0}, 20)) * 1000000) AS INTEGER)
  date_diff.day: CAST(JULIANDAY(SUBSTR({1}, 1, 10)) - JULIANDAY(SUBSTR({0}, 1, 10)) AS INTEGER)
  time_elapsed.second: >-
    CAST(UNIXEPOCH(SUBSTR({1}, 1, 19)) - UNIXEPOCH(SUBSTR({0}, 1, 19)) + (SUBSTR({1}, 20) -
    SUBSTR({0}, 20)) AS INTEGER)
  holds_date: "{0} GLOB '????-??-??*'"
  last_day: DATE(SUBSTR({0}, 1, 10), 'start of month', '1 month', '-1 day')
  make_date: DATE(FORMAT('%04d-%02d-%02d', {0}, {1}, {2}))
  cast.decimal: ROUND({0}, {scale})
  cast.decimal of integer: "{0}"
  cast.varchar of decimal: ""
  cast.varchar of number: ""
  cast.boolean: ""
  cast.date: DATE(SUBSTR({0}, 1, 10))
  cast.time: TIME({0})
  cast.timestamp: DATETIME(SUBSTR({0}, 1, 19)) || RTRIM(SUBSTR({0}, 20), '.0')
  cast.timestamp of date: DATETIME({0})
  is_integer_text: >-
    CAST({0} AS NUMERIC) = TRIM({0}) AND TRIM({0}) NOT GLOB '*[^0-9+-]*'
  is_number_text: CAST({0} AS NUMERIC) = TRIM({0})
  literal.date: "{0}"
  literal.time: "{0}"
  literal.timestamp: "{0}"
  literal.timestamptz: ""
  json_text: >-
    CASE JSON_TYPE({0}, {1}) WHEN 'true' THEN 'true' WHEN 'false' THEN 'false' WHEN 'real' THEN
    {0} -> {1} ELSE CAST({0} ->> {1} AS TEXT) END
  json_text_or_null: >-
    CASE WHEN JSON_TYPE({0}, {1}) IN ('true', 'false', 'real') THEN {0} -> {1}
    WHEN JSON_TYPE({0}, {1}) IN ('integer', 'text') THEN CAST({0} ->> {1} AS TEXT) END
  json_value: "{0} -> {1}"
  record: JSON_OBJECT({0})
  record_field: "{2}, {0}"
  stddev_samp: ""
  stddev_pop: ""
  var_samp: ""
  var_pop: ""
  string_agg: GROUP_CONCAT({0}, {1})
  lower_ascii: LOWER({0})
  upper_ascii: UPPER({0})
  translate: ""
  ignore_case: ""
  final_sigma: >-
    (WITH RECURSIVE sigmas(done, rest) AS (SELECT '', {0} UNION ALL SELECT done || SUBSTR(rest, 1,
    INSTR(rest, 'Σ') - 1) || CASE WHEN done || SUBSTR(rest, 1, INSTR(rest, 'Σ')) GLOB
    '*[A-Za-zÀ-ɏΆ-ԯḀ-ῼ]Σ' AND SUBSTR(rest, INSTR(rest, 'Σ')) NOT GLOB 'Σ[A-Za-zÀ-ɏΆ-ԯḀ-ῼ]*' THEN 'ς'
    ELSE 'σ' END, SUBSTR(rest, INSTR(rest, 'Σ') + 1) FROM sigmas WHERE INSTR(rest, 'Σ'))
    SELECT done || rest FROM sigmas WHERE NOT INSTR(rest, 'Σ'))
  # SQLite changes only A to Z, so any other letter follows Unicode's simple mappings: by its
  # range, in which capital and small letters are a fixed step apart, or else from a list.
  lower: >-
    (WITH RECURSIVE letters(done, rest) AS (SELECT '', LOWER({0}) UNION ALL SELECT done || CASE WHEN
    rest GLOB '[À-ÖØ-ÞΑ-ΡΣ-ΫА-ЯＡ-Ｚ𑢠-𑢿𖹀-𖹟]*' THEN CHAR(UNICODE(rest) + 32) WHEN rest GLOB
    '[Ā-ĮĲ-ĶŊ-ŶƂ-ƄƠ-ƤǞ-Ǯǲ-ǴǸ-ȞȢ-ȲɆ-ɎͰ-ͲϘ-ϮѠ-ҀҊ-ҾӐ-ԮḀ-ẔẠ-ỾⲀ-ⳢꙀ-ꙬꚀ-ꚚꜢ-ꜮꜲ-ꝮꝾ-Ꞇ' || 'Ꞑ-ꞒꞖ-ꞨꞴ-ꟂꟖ-Ꟙ]*'
    THEN CHAR(UNICODE(rest) | 1) WHEN rest GLOB '[Ĺ-ŇŹ-ŽƳ-Ƶǋ-ǛӁ-ӍⱧ-ⱫⳫ-ⳭꝹ-ꝻꟇ-Ꟊ]*' THEN
    CHAR((UNICODE(rest) + 1) & ~1) WHEN rest GLOB '[Ό𐲀-𐲲]*' THEN CHAR(UNICODE(rest) + 64) WHEN rest
    GLOB '[Ѐ-Џ]*' THEN CHAR(UNICODE(rest) + 80) WHEN rest GLOB '[Ա-ՖⰀ-Ⱟ]*' THEN CHAR(UNICODE(rest) +
    48) WHEN rest GLOB '[Ⴀ-ჅჇჍ]*' THEN CHAR(UNICODE(rest) + 7264) WHEN rest GLOB '[Ꭰ-Ꮿ]*' THEN
    CHAR(UNICODE(rest) + 38864) WHEN rest GLOB '[Ა-ᲺᲽ-Ჿ]*' THEN CHAR(UNICODE(rest) - 3008) WHEN rest
    GLOB '[Ἀ-ἏἘ-ἝἨ-ἯἸ-ἿὈ-ὍὙὛὝὟὨ-Ὧᾈ-ᾏᾘ-ᾟᾨ-ᾯᾸ-ᾹῘ-ῙῨ-Ῡ]*' THEN CHAR(UNICODE(rest) - 8) WHEN rest GLOB
    '[Ⅰ-Ⅿ]*' THEN CHAR(UNICODE(rest) + 16) WHEN rest GLOB '[Ⓐ-Ⓩ]*' THEN CHAR(UNICODE(rest) + 26)
    WHEN rest GLOB '[𐐀-𐐧𐒰-𐓓]*' THEN CHAR(UNICODE(rest) + 40) WHEN rest GLOB '[𐕰-𐕺𐕼-𐖊𐖌-𐖒𐖔-𐖕]*' THEN
    CHAR(UNICODE(rest) + 39) WHEN rest GLOB '[𞤀-𞤡]*' THEN CHAR(UNICODE(rest) + 34) ELSE
    COALESCE(NULLIF(SUBSTR('iÿɓɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵʀƨʃƭʈưʊʋʒƹƽǆǆǉǉǌǳƕƿƞⱥȼƚⱦɂƀʉʌͷϳάέήίύώϗθϸϲϻͻͼͽӏᏸᏹᏺᏻᏼ'
    || 'ᏽßὰάᾳὲέὴήῃὶίὺύῥὸόὼώῳωkåⅎↄⱡɫᵽɽɑɱɐɒⱳⱶȿɀⳳᵹꞌɥɦɜɡɬɪʞʇʝꭓꞔʂᶎꟑꟶ',
    INSTR('İŸƁƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƦƧƩƬƮƯƱƲƷƸƼǄǅǇǈǊǱǶǷȠȺȻȽȾɁɃɄɅͶͿΆΈΉΊΎΏϏϴϷϹϺϽϾϿӀᏰᏱᏲᏳᏴ' ||
    'ᏵẞᾺΆᾼῈΈῊΉῌῚΊῪΎῬῸΌῺΏῼΩKÅℲↃⱠⱢⱣⱤⱭⱮⱯⱰⱲⱵⱾⱿⳲꝽꞋꞍꞪꞫꞬꞭꞮꞰꞱꞲꞳꟄꟅꟆꟐꟵ', SUBSTR(rest, 1, 1)), 1), ''),
    SUBSTR(rest, 1, 1)) END, SUBSTR(rest, 2) FROM letters WHERE rest GLOB '*[^ -~]*') SELECT done ||
    rest FROM letters WHERE rest NOT GLOB '*[^ -~]*')
  upper: >-
    (WITH RECURSIVE letters(done, rest) AS (SELECT '', UPPER({0}) UNION ALL SELECT done || CASE WHEN
    rest GLOB '[à-öø-þα-ρσ-ϋа-яａ-ｚ𑣀-𑣟𖹠-𖹿]*' THEN CHAR(UNICODE(rest) - 32) WHEN rest GLOB
    '[ĺ-ňź-žƴ-ƶǎ-ǜӂ-ӎⱨ-ⱬⳬ-ⳮꝺ-ꝼꟈ-ꟊ]*' THEN CHAR((UNICODE(rest) - 1) | 1) WHEN rest GLOB
    '[ā-įĳ-ķŋ-ŷƃ-ƅơ-ƥǟ-ǯǹ-ȟȣ-ȳɇ-ɏͱ-ͳϙ-ϯѡ-ҁҋ-ҿӑ-ԯḁ-ẕạ-ỿⲁ-ⳣꙁ-ꙭꚁ-ꚛꜣ-ꜯꜳ-ꝯꝿ-ꞇꞑ-ꞓ' || 'ꞗ-ꞩꞵ-ꟃꟗ-ꟙ]*' THEN
    CHAR(UNICODE(rest) & ~1) WHEN rest GLOB '[ό𐳀-𐳲]*' THEN CHAR(UNICODE(rest) - 64) WHEN rest GLOB
    '[ϱѐ-џ]*' THEN CHAR(UNICODE(rest) - 80) WHEN rest GLOB '[ա-ֆⰰ-ⱟ]*' THEN CHAR(UNICODE(rest) - 48)
    WHEN rest GLOB '[ა-ჺჽ-ჿ]*' THEN CHAR(UNICODE(rest) + 3008) WHEN rest GLOB
    '[ἀ-ἇἐ-ἕἠ-ἧἰ-ἷὀ-ὅὑὓὕὗὠ-ὧᾰ-ᾱῐ-ῑῠ-ῡ]*' THEN CHAR(UNICODE(rest) + 8) WHEN rest GLOB '[ⅰ-ⅿ]*' THEN
    CHAR(UNICODE(rest) - 16) WHEN rest GLOB '[ⓐ-ⓩ]*' THEN CHAR(UNICODE(rest) - 26) WHEN rest GLOB
    '[ⴀ-ⴥⴧⴭ]*' THEN CHAR(UNICODE(rest) - 7264) WHEN rest GLOB '[ꭰ-ꮿ]*' THEN CHAR(UNICODE(rest) -
    38864) WHEN rest GLOB '[𐐨-𐑏𐓘-𐓻]*' THEN CHAR(UNICODE(rest) - 40) WHEN rest GLOB '[𐖗-𐖡𐖣-𐖱𐖳-𐖹𐖻-𐖼]*'
    THEN CHAR(UNICODE(rest) - 39) WHEN rest GLOB '[𞤢-𞥃]*' THEN CHAR(UNICODE(rest) - 34) ELSE
    COALESCE(NULLIF(SUBSTR('ΜŸISɃƇƋƑǶƘȽȠƧƬƯƸƼǷǄǄǇǇǊǊƎǱǱǴȻⱾⱿɁⱯⱭⱰƁƆƉƊƏƐꞫƓꞬƔꞍꞪƗƖꞮⱢꞭƜⱮƝƟⱤƦꟅƩꞱƮɄƱƲɅƷꞲꞰΙ'
    || 'ͶϽϾϿΆΈΉΊΣΎΏΒΘΦΠϏΚϹͿΕϷϺӀᏰᏱᏲᏳᏴᏵВДОСТТЪѢꙊꝽⱣꟆṠᾺΆῈΈῊΉῚΊῸΌῪΎῺΏΙῬℲↃⱠȺȾⱲⱵⳲꞋꟄꟐꟵ' || 'Ꭓ',
    INSTR('µÿıſƀƈƌƒƕƙƚƞƨƭưƹƽƿǅǆǈǉǋǌǝǲǳǵȼȿɀɂɐɑɒɓɔɖɗəɛɜɠɡɣɥɦɨɩɪɫɬɯɱɲɵɽʀʂʃʇʈʉʊʋʌʒʝʞͅ' ||
    'ͷͻͼͽάέήίςύώϐϑϕϖϗϰϲϳϵϸϻӏᏸᏹᏺᏻᏼᏽᲀᲁᲂᲃᲄᲅᲆᲇᲈᵹᵽᶎẛὰάὲέὴήὶίὸόὺύὼώιῥⅎↄⱡⱥⱦⱳⱶⳳꞌꞔꟑꟶ' || 'ꭓ', SUBSTR(rest, 1,
    1)), 1), ''), SUBSTR(rest, 1, 1)) END, SUBSTR(rest, 2) FROM letters WHERE rest GLOB '*[^ -~]*')
    SELECT done || rest FROM letters WHERE rest NOT GLOB '*[^ -~]*')
  format_moment: STRFTIME({1}, SUBSTR({0}, 1, 19))
  sqrt_or_null: SQRT({0})
  ln_or_null: LN({0})
  log10_or_null: LOG10({0})
  snap_microseconds: >-
    DATETIME(SUBSTR({0}, 1, 19), ((SUBSTR({0} || '000000', 21, 6) + {2}) / 1000000) || ' second')
    || RTRIM(FORMAT('.%06d', (SUBSTR({0} || '000000', 21, 6) + {2}) / {1} * {1} % 1000000), '.0')
  round_to_any of integer: CAST(ROUND({0} * POWER(10, {1})) / POWER(10, {1}) + SIGN({0}) * 0.1 AS INTEGER)
  cast.timestamp of text: >-
    DATETIME(SUBSTR({0}, 1, 19))
    || CASE WHEN SUBSTR({0}, 20, 1) = '.' THEN RTRIM(SUBSTR(FORMAT('%.6f', SUBSTR({0}, 20, 7) + 0), 2), '.0') ELSE '' END
  timestamp_in_session: >-
    DATETIME(SUBSTR({0}, 1, 19) || LTRIM(SUBSTR({0}, 20), '.0123456789'))
    || CASE WHEN SUBSTR({0}, 20, 1) = '.' THEN RTRIM(SUBSTR(FORMAT('%.6f', SUBSTR({0}, 20, 7) + 0), 2), '.0') ELSE '' END
  cbrt: SIGN({0}) * POWER(ABS({0}), 1.0 / 3)
  fifteen_digits: CASE WHEN {0} IS NOT NULL THEN CAST(FORMAT('%.15g', {0}) AS REAL) END
  infinity: "9e999"
  pi: PI()
  radians: RADIANS({0})
  degrees: DEGREES({0})
  bitwise_and: "{0} & {1}"
  bitwise_or: "{0} | {1}"
  bitwise_xor: ({0} | {1}) - ({0} & {1})
  hex: CASE WHEN {0} IS NOT NULL THEN LOWER(HEX({0})) END
  unhex: UNHEX({0})
  code_point: COALESCE(UNICODE({0}), LENGTH({0}))
  from_code_point: CHAR({0})
  epoch_seconds: UNIXEPOCH(SUBSTR({0}, 1, 19))
  epoch_microseconds: UNIXEPOCH(SUBSTR({0}, 1, 19)) * 1000000 + SUBSTR({0} || '000000', 21, 6)
  from_epoch_microseconds: >-
    DATETIME(({0} - ({0} % 1000000 + 1000000) % 1000000) / 1000000, 'unixepoch')
    || RTRIM(FORMAT('.%06d', ({0} % 1000000 + 1000000) % 1000000), '.0')
  utc_timestamp: DATETIME('now')
  fail: ""
  chr: CHAR({0})
  byte_length: OCTET_LENGTH({0})

function-synonyms:
  "{0} / {1}": divide_by_type_or_null
  "{0} % {1}": mod_integers_or_null
  MOD({0}, {1}): mod_or_null
  LOG({0}): log10_or_null
  IIF({0}, {1}, {2}): if
  MAX({0}): max
  MIN({0}): min
  CONCAT({0}, ...): concat_skipping_nulls
  LOWER({0}): lower_ascii
  UPPER({0}): upper_ascii
  "{0} LIKE {1}": like_ascii_case
  "{0} LIKE {1} ESCAPE {2}": like_ascii_case
  STRING_AGG({0}, {1}): string_agg
  STRFTIME({1}, {0}): format_moment
  SQRT({0}): sqrt_or_null
  LN({0}): ln_or_null
  LOG10({0}): log10_or_null
  ROUND({0}, {1}): round_to_or_whole
  GROUP_CONCAT({0}): string_agg({0}, ',')

paraphrases:
  ASIN({0}): CASE WHEN abs({0}) <= 1 THEN asin({0}) END
  ACOS({0}): CASE WHEN abs({0}) <= 1 THEN acos({0}) END
  TOTAL({0}): CAST(coalesce(sum({0}), 0) AS DOUBLE)
  # It counts milliseconds, and takes off an offset such as +02:00.
  JULIANDAY({0}): >-
    CAST(round(epoch_microseconds(CAST({0} AS TIMESTAMP)) / 1000) + 210866760000000
    - offset_minutes({0}) * 60000 AS DOUBLE) / 86400000

types:
  docs: https://www.sqlite.org/datatype3.html
  boolean: INTEGER
  tinyint: INTEGER
  smallint: INTEGER
  bigint: INTEGER
  double: REAL
  varchar: TEXT
  binary: BLOB
  uuid: TEXT
  json: TEXT
  timestamptz: ""

# A cast gives a value only its storage class, and any other name is taken for NUMERIC.
type-synonyms:
  INT: BIGINT
  INTEGER: BIGINT
  SMALLINT: BIGINT
  TINYINT: BIGINT
  REAL: DOUBLE
  BOOLEAN: ""
  DATE: ""
  DATETIME: ""
  TIME: ""
  TIMESTAMP: ""
  STRING: ""

result-types:
  avg: DOUBLE
  round: DOUBLE
  round_to_or_whole: DOUBLE
  mod_or_null: DOUBLE

jdbc:
  docs: https://www.sqlite.org/isolation.html
  schemes: sqlite
  temporary-words: TEMPORARY
  has: [transactional-ddl, dynamic-types, stores-utc]

column-types:
  varchar: TEXT
  binary: BLOB
  timestamptz: TIMESTAMPTZ
  uuid: TEXT
  json: TEXT
  struct: TEXT
