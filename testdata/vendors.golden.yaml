# Rules from the manuals of warehouses that cannot run here. The rows are what those manuals say.
version: 1

tables:
  moments:
    columns: {late: TIMESTAMP, early: TIMESTAMP, late_local: DATETIME, early_local: DATETIME}
    rows:
      - ["2024-01-02 01:00:00", "2024-01-01 23:00:00", "2024-01-02 01:00:00", "2024-01-01 23:00:00"]
  words:
    columns: {w: VARCHAR(20)}
    rows: [["1"], ["yes"], ["TRUE"], ["2024-01-02"], ["2024-01-02 10:00:00"]]
  amounts:
    columns: {k: INTEGER, d: "DECIMAL(8,2)"}
    rows: [[2, "0.20"], [null, "1.00"]]

cases:
  - name: in BigQuery the types decide what a difference counts
    from: bigquery
    query: >-
      SELECT DATE_DIFF(late, early, DAY) AS spans, TIMESTAMP_DIFF(late_local, early_local, DAY) AS midnights
      FROM moments
    rows:
      out: [[spans, midnights], [0, 1]]
    sql:
      out:
        duckdb: |
          SELECT
            DATE_SUB('day', early, late) AS spans,
            DATE_DIFF('day', early_local, late_local) AS midnights
          FROM moments
        h2, redshift: |
          SELECT
            (DATEDIFF(MICROSECOND, early, late) / 1000000) / 86400 AS spans,
            DATEDIFF(DAY, early_local, late_local) AS midnights
          FROM moments
        sqlite: |
          SELECT
            CAST(
              UNIXEPOCH(SUBSTR(late, 1, 19)) - UNIXEPOCH(SUBSTR(early, 1, 19))
              + (SUBSTR(late, 20) - SUBSTR(early, 20)) AS INTEGER
            ) / 86400 AS spans,
            CAST(
              JULIANDAY(SUBSTR(late_local, 1, 10)) - JULIANDAY(SUBSTR(early_local, 1, 10)) AS INTEGER
            ) AS midnights
          FROM moments
        postgres: |
          SELECT
            CAST(TRUNC(EXTRACT(EPOCH FROM late - early)) AS BIGINT) / 86400 AS spans,
            CAST(late_local AS DATE) - CAST(early_local AS DATE) AS midnights
          FROM moments
        mariadb, mysql, spark, databricks: |
          SELECT
            TIMESTAMPDIFF(DAY, early, late) AS spans,
            DATEDIFF(late_local, early_local) AS midnights
          FROM moments
        trino: |
          SELECT
            DATE_DIFF('day', early, late) AS spans,
            DATE_DIFF('day', CAST(early_local AS DATE), CAST(late_local AS DATE)) AS midnights
          FROM moments
        bigquery: |
          SELECT
            DATE_DIFF(late, early, DAY) AS spans,
            TIMESTAMP_DIFF(late_local, early_local, DAY) AS midnights
          FROM moments
        snowflake: |
          SELECT
            CAST(
              (
                TRUNC(DATEDIFF(MICROSECOND, early, late) / 1000000)
                - MOD(TRUNC(DATEDIFF(MICROSECOND, early, late) / 1000000), 86400)
              ) / 86400 AS BIGINT
            ) AS spans,
            DATEDIFF(DAY, early_local, late_local) AS midnights
          FROM moments
        sqlserver: |
          SELECT
            (DATEDIFF_BIG(MICROSECOND, early, late) / 1000000) / 86400 AS spans,
            DATEDIFF_BIG(DAY, early_local, late_local) AS midnights
          FROM moments
        oracle: |
          error[unsupported]: cannot translate DATE_DIFF(late, early, DAY) to oracle: it has no function with the same meaning
        clickhouse: |
          SELECT
            intDiv(intDiv(dateDiff('microsecond', early, late), 1000000), 86400) AS spans,
            dateDiff('day', early_local, late_local) AS midnights
          FROM moments
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: BigQuery converts only true and false
    from: bigquery
    query: SELECT w FROM words WHERE SAFE_CAST(w AS BOOL)
    rows:
      out: [[w], ["TRUE"]]
    sql:
      out:
        duckdb, h2, postgres, mariadb, mysql, spark, databricks, trino, snowflake, redshift: |
          SELECT w
          FROM words
          WHERE CASE
            WHEN LOWER(w) = 'true' THEN TRUE
            WHEN LOWER(w) = 'false' THEN FALSE
          END
        sqlite: |
          SELECT w
          FROM words
          WHERE CASE
            WHEN (
              WITH RECURSIVE letters(done, rest) AS (
                SELECT '', LOWER(w)
                UNION ALL
                SELECT done || CASE
                  WHEN rest GLOB '[À-ÖØ-ÞΑ-ΡΣ-ΫА-ЯＡ-Ｚ𑢠-𑢿𖹀-𖹟]*' THEN CHAR(UNICODE(rest) + 32)
                  WHEN rest GLOB '[Ā-ĮĲ-ĶŊ-ŶƂ-ƄƠ-ƤǞ-Ǯǲ-ǴǸ-ȞȢ-ȲɆ-ɎͰ-ͲϘ-ϮѠ-ҀҊ-ҾӐ-ԮḀ-ẔẠ-ỾⲀ-ⳢꙀ-ꙬꚀ-ꚚꜢ-ꜮꜲ-ꝮꝾ-Ꞇ'
                    || 'Ꞑ-ꞒꞖ-ꞨꞴ-ꟂꟖ-Ꟙ]*'
                    THEN CHAR(UNICODE(rest) | 1)
                  WHEN rest GLOB '[Ĺ-ŇŹ-ŽƳ-Ƶǋ-ǛӁ-ӍⱧ-ⱫⳫ-ⳭꝹ-ꝻꟇ-Ꟊ]*' THEN CHAR((UNICODE(rest) + 1) & ~1)
                  WHEN rest GLOB '[Ό𐲀-𐲲]*' THEN CHAR(UNICODE(rest) + 64)
                  WHEN rest GLOB '[Ѐ-Џ]*' THEN CHAR(UNICODE(rest) + 80)
                  WHEN rest GLOB '[Ա-ՖⰀ-Ⱟ]*' THEN CHAR(UNICODE(rest) + 48)
                  WHEN rest GLOB '[Ⴀ-ჅჇჍ]*' THEN CHAR(UNICODE(rest) + 7264)
                  WHEN rest GLOB '[Ꭰ-Ꮿ]*' THEN CHAR(UNICODE(rest) + 38864)
                  WHEN rest GLOB '[Ა-ᲺᲽ-Ჿ]*' THEN CHAR(UNICODE(rest) - 3008)
                  WHEN rest GLOB '[Ἀ-ἏἘ-ἝἨ-ἯἸ-ἿὈ-ὍὙὛὝὟὨ-Ὧᾈ-ᾏᾘ-ᾟᾨ-ᾯᾸ-ᾹῘ-ῙῨ-Ῡ]*' THEN CHAR(UNICODE(rest) - 8)
                  WHEN rest GLOB '[Ⅰ-Ⅿ]*' THEN CHAR(UNICODE(rest) + 16)
                  WHEN rest GLOB '[Ⓐ-Ⓩ]*' THEN CHAR(UNICODE(rest) + 26)
                  WHEN rest GLOB '[𐐀-𐐧𐒰-𐓓]*' THEN CHAR(UNICODE(rest) + 40)
                  WHEN rest GLOB '[𐕰-𐕺𐕼-𐖊𐖌-𐖒𐖔-𐖕]*' THEN CHAR(UNICODE(rest) + 39)
                  WHEN rest GLOB '[𞤀-𞤡]*' THEN CHAR(UNICODE(rest) + 34)
                  ELSE COALESCE(
                    NULLIF(
                      SUBSTR(
                        'iÿɓɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵʀƨʃƭʈưʊʋʒƹƽǆǆǉǉǌǳƕƿƞⱥȼƚⱦɂƀʉʌͷϳάέήίύώϗθϸϲϻͻͼͽӏᏸᏹᏺᏻᏼ'
                          || 'ᏽßὰάᾳὲέὴήῃὶίὺύῥὸόὼώῳωkåⅎↄⱡɫᵽɽɑɱɐɒⱳⱶȿɀⳳᵹꞌɥɦɜɡɬɪʞʇʝꭓꞔʂᶎꟑꟶ',
                        INSTR(
                          'İŸƁƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƦƧƩƬƮƯƱƲƷƸƼǄǅǇǈǊǱǶǷȠȺȻȽȾɁɃɄɅͶͿΆΈΉΊΎΏϏϴϷϹϺϽϾϿӀᏰᏱᏲᏳᏴ'
                            || 'ᏵẞᾺΆᾼῈΈῊΉῌῚΊῪΎῬῸΌῺΏῼΩKÅℲↃⱠⱢⱣⱤⱭⱮⱯⱰⱲⱵⱾⱿⳲꝽꞋꞍꞪꞫꞬꞭꞮꞰꞱꞲꞳꟄꟅꟆꟐꟵ',
                          SUBSTR(rest, 1, 1)
                        ),
                        1
                      ),
                      ''
                    ),
                    SUBSTR(rest, 1, 1)
                  )
                END,
                  SUBSTR(rest, 2)
                FROM letters
                WHERE rest GLOB '*[^ -~]*'
              )
              SELECT done || rest
              FROM letters
              WHERE rest NOT GLOB '*[^ -~]*'
            ) = 'true'
              THEN TRUE
            WHEN (
              WITH RECURSIVE letters(done, rest) AS (
                SELECT '', LOWER(w)
                UNION ALL
                SELECT done || CASE
                  WHEN rest GLOB '[À-ÖØ-ÞΑ-ΡΣ-ΫА-ЯＡ-Ｚ𑢠-𑢿𖹀-𖹟]*' THEN CHAR(UNICODE(rest) + 32)
                  WHEN rest GLOB '[Ā-ĮĲ-ĶŊ-ŶƂ-ƄƠ-ƤǞ-Ǯǲ-ǴǸ-ȞȢ-ȲɆ-ɎͰ-ͲϘ-ϮѠ-ҀҊ-ҾӐ-ԮḀ-ẔẠ-ỾⲀ-ⳢꙀ-ꙬꚀ-ꚚꜢ-ꜮꜲ-ꝮꝾ-Ꞇ'
                    || 'Ꞑ-ꞒꞖ-ꞨꞴ-ꟂꟖ-Ꟙ]*'
                    THEN CHAR(UNICODE(rest) | 1)
                  WHEN rest GLOB '[Ĺ-ŇŹ-ŽƳ-Ƶǋ-ǛӁ-ӍⱧ-ⱫⳫ-ⳭꝹ-ꝻꟇ-Ꟊ]*' THEN CHAR((UNICODE(rest) + 1) & ~1)
                  WHEN rest GLOB '[Ό𐲀-𐲲]*' THEN CHAR(UNICODE(rest) + 64)
                  WHEN rest GLOB '[Ѐ-Џ]*' THEN CHAR(UNICODE(rest) + 80)
                  WHEN rest GLOB '[Ա-ՖⰀ-Ⱟ]*' THEN CHAR(UNICODE(rest) + 48)
                  WHEN rest GLOB '[Ⴀ-ჅჇჍ]*' THEN CHAR(UNICODE(rest) + 7264)
                  WHEN rest GLOB '[Ꭰ-Ꮿ]*' THEN CHAR(UNICODE(rest) + 38864)
                  WHEN rest GLOB '[Ა-ᲺᲽ-Ჿ]*' THEN CHAR(UNICODE(rest) - 3008)
                  WHEN rest GLOB '[Ἀ-ἏἘ-ἝἨ-ἯἸ-ἿὈ-ὍὙὛὝὟὨ-Ὧᾈ-ᾏᾘ-ᾟᾨ-ᾯᾸ-ᾹῘ-ῙῨ-Ῡ]*' THEN CHAR(UNICODE(rest) - 8)
                  WHEN rest GLOB '[Ⅰ-Ⅿ]*' THEN CHAR(UNICODE(rest) + 16)
                  WHEN rest GLOB '[Ⓐ-Ⓩ]*' THEN CHAR(UNICODE(rest) + 26)
                  WHEN rest GLOB '[𐐀-𐐧𐒰-𐓓]*' THEN CHAR(UNICODE(rest) + 40)
                  WHEN rest GLOB '[𐕰-𐕺𐕼-𐖊𐖌-𐖒𐖔-𐖕]*' THEN CHAR(UNICODE(rest) + 39)
                  WHEN rest GLOB '[𞤀-𞤡]*' THEN CHAR(UNICODE(rest) + 34)
                  ELSE COALESCE(
                    NULLIF(
                      SUBSTR(
                        'iÿɓɔƈɖɗƌǝəɛƒɠɣɩɨƙɯɲɵʀƨʃƭʈưʊʋʒƹƽǆǆǉǉǌǳƕƿƞⱥȼƚⱦɂƀʉʌͷϳάέήίύώϗθϸϲϻͻͼͽӏᏸᏹᏺᏻᏼ'
                          || 'ᏽßὰάᾳὲέὴήῃὶίὺύῥὸόὼώῳωkåⅎↄⱡɫᵽɽɑɱɐɒⱳⱶȿɀⳳᵹꞌɥɦɜɡɬɪʞʇʝꭓꞔʂᶎꟑꟶ',
                        INSTR(
                          'İŸƁƆƇƉƊƋƎƏƐƑƓƔƖƗƘƜƝƟƦƧƩƬƮƯƱƲƷƸƼǄǅǇǈǊǱǶǷȠȺȻȽȾɁɃɄɅͶͿΆΈΉΊΎΏϏϴϷϹϺϽϾϿӀᏰᏱᏲᏳᏴ'
                            || 'ᏵẞᾺΆᾼῈΈῊΉῌῚΊῪΎῬῸΌῺΏῼΩKÅℲↃⱠⱢⱣⱤⱭⱮⱯⱰⱲⱵⱾⱿⳲꝽꞋꞍꞪꞫꞬꞭꞮꞰꞱꞲꞳꟄꟅꟆꟐꟵ',
                          SUBSTR(rest, 1, 1)
                        ),
                        1
                      ),
                      ''
                    ),
                    SUBSTR(rest, 1, 1)
                  )
                END,
                  SUBSTR(rest, 2)
                FROM letters
                WHERE rest GLOB '*[^ -~]*'
              )
              SELECT done || rest
              FROM letters
              WHERE rest NOT GLOB '*[^ -~]*'
            ) = 'false'
              THEN FALSE
          END
        bigquery: |
          SELECT w
          FROM words
          WHERE SAFE_CAST(w AS BOOL)
        sqlserver: |
          SELECT w
          FROM words
          WHERE CASE
            WHEN LOWER(w COLLATE Latin1_General_100_CS_AS_SC) COLLATE DATABASE_DEFAULT = N'true' THEN 1
            WHEN LOWER(w COLLATE Latin1_General_100_CS_AS_SC) COLLATE DATABASE_DEFAULT = N'false' THEN 0
          END = 1
        oracle: |
          SELECT w
          FROM words
          WHERE CASE
            WHEN LOWER(w) = 'true' THEN 1
            WHEN LOWER(w) = 'false' THEN 0
          END = 1
        clickhouse: |
          SELECT w
          FROM words
          WHERE CASE
            WHEN lowerUTF8(w) = 'true' THEN TRUE
            WHEN lowerUTF8(w) = 'false' THEN FALSE
          END
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: BigQuery converts only a date with no time
    from: bigquery
    query: SELECT w FROM words WHERE SAFE_CAST(w AS DATE) IS NOT NULL
    refused: [h2, sqlite, postgres, mariadb]
    rows:
      out: [[w], ["2024-01-02"]]
    sql:
      out:
        duckdb, spark, databricks, trino, snowflake: |
          SELECT w
          FROM words
          WHERE TRY_CAST(CASE WHEN LENGTH(w) <= 10 THEN w END AS DATE) IS NOT NULL
        h2: |
          error[unsupported]: cannot translate SAFE_CAST(w AS DATE) to h2: it has no function with the same meaning
        sqlite: |
          error[unsupported]: cannot translate SAFE_CAST(w AS DATE) to sqlite: it has no function with the same meaning
        postgres: |
          error[unsupported]: cannot translate SAFE_CAST(w AS DATE) to postgres: it has no function with the same meaning
        mariadb, mysql: |
          SELECT w
          FROM words
          WHERE CAST(CASE WHEN CHAR_LENGTH(w) <= 10 THEN w END AS DATE) IS NOT NULL
        bigquery: |
          SELECT w
          FROM words
          WHERE SAFE_CAST(w AS DATE) IS NOT NULL
        redshift: |
          SELECT w
          FROM words
          WHERE TRY_CAST(CASE WHEN LENGTH(w || '.') - 1 <= 10 THEN w END AS DATE) IS NOT NULL
        sqlserver: |
          SELECT w
          FROM words
          WHERE TRY_CAST(
            NULLIF(
              CASE WHEN LEN((w + N'.') COLLATE Latin1_General_100_CS_AS_SC) - 1 <= 10 THEN w END, N''
            ) AS DATE
          ) IS NOT NULL
        oracle: |
          SELECT w
          FROM words
          WHERE TO_DATE(CASE WHEN LENGTH(w) <= 10 THEN w END DEFAULT NULL ON CONVERSION ERROR, 'YYYY-MM-DD')
            IS NOT NULL
        clickhouse: |
          SELECT w
          FROM words
          WHERE accurateCastOrNull(CASE WHEN lengthUTF8(w) <= 10 THEN w END, 'Date32') IS NOT NULL
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: a timestamp constant fits both of BigQuery's types
    query: SELECT early FROM moments WHERE early >= TIMESTAMP '2024-01-01 00:00:00'
    rows:
      out: [[early], ["2024-01-01 23:00:00"]]
    sql:
      out:
        duckdb, h2, postgres, mariadb, mysql, trino, redshift, oracle: |
          SELECT early
          FROM moments
          WHERE early >= TIMESTAMP '2024-01-01 00:00:00'
        sqlite, bigquery: |
          SELECT early
          FROM moments
          WHERE early >= '2024-01-01 00:00:00'
        spark, databricks: |
          SELECT early
          FROM moments
          WHERE early >= TIMESTAMP_NTZ '2024-01-01 00:00:00'
        snowflake: |
          SELECT early
          FROM moments
          WHERE early >= CAST('2024-01-01 00:00:00' AS TIMESTAMP_NTZ)
        sqlserver: |
          SELECT early
          FROM moments
          WHERE early >= CAST(N'2024-01-01 00:00:00' AS DATETIME2)
        clickhouse: |
          SELECT early
          FROM moments
          WHERE early >= toDateTime64('2024-01-01 00:00:00', 6)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: decimal constants are exact in ClickHouse
    query: SELECT k FROM amounts WHERE d + 0.1 = 0.3
    rows:
      out: [[k], [2]]
    sql:
      out:
        duckdb, h2, postgres, mariadb, mysql, spark, databricks, trino, snowflake, redshift, sqlserver, oracle: |
          SELECT k
          FROM amounts
          WHERE d + 0.1 = 0.3
        sqlite: |
          SELECT k
          FROM amounts
          WHERE ROUND(d + 0.1, 2) = 0.3
        bigquery: |
          SELECT k
          FROM amounts
          WHERE d + NUMERIC '0.1' = NUMERIC '0.3'
        clickhouse: |
          SELECT k
          FROM amounts
          WHERE d + toDecimal128('0.1', 1) = toDecimal128('0.3', 1)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: NOT IN a list with a NULL keeps no row in ClickHouse
    query: SELECT k FROM amounts WHERE k NOT IN (1, NULL)
    rows:
      out: [[k]]
    sql:
      out:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver, oracle: |
          SELECT k
          FROM amounts
          WHERE k NOT IN (1, NULL)
        clickhouse: |
          SELECT k
          FROM amounts
          WHERE NOT (k = 1 OR k = NULL)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
  - name: NOT IN a subquery with a NULL keeps no row in ClickHouse
    query: SELECT k FROM amounts WHERE 1 NOT IN (SELECT k + 0 FROM amounts)
    rows:
      out: [[k]]
    sql:
      out:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver, oracle: |
          SELECT amounts.k
          FROM amounts
          WHERE 1 NOT IN (
            SELECT amounts.k + 0
            FROM amounts
          )
        clickhouse: |
          SELECT k
          FROM amounts
          WHERE NOT (1 IN (
            SELECT amounts.k + 0
            FROM amounts
          ) OR (
            SELECT CASE WHEN COUNT(*) > COUNT(members.member) THEN NULL ELSE FALSE END
            FROM (
              SELECT amounts.k + 0 AS member
              FROM amounts
            ) AS members
          ))
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
