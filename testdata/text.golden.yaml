# Text compares by code point on every engine, and names and literals keep every character.
version: 1

tables:
  words:
    columns: {w: VARCHAR(20), kind: VARCHAR(20)}
    rows:
      - [a, same]
      - [A, case]
      - ["a ", blank]
      - [á, accent]
      - [null, none]
  wanted:
    columns: {w: VARCHAR(20)}
    rows:
      - [a]
  far:
    columns: {w: VARCHAR(20)}
    rows:
      - [ｚ]
      - [😀]
      - [Z]
      - [a]
  codes:
    columns: {code: CHAR(5)}
    rows:
      - [a]
  odd:
    columns: {order: INTEGER, Unit Price: INTEGER, 名前: VARCHAR(20)}
    rows:
      - [1, 10, 東京]
      - [2, 20, 'it''s a \']

cases:
  - name: case, accents and trailing blanks count
    spec: |
      version: 1
      inputs: [{table: words}, {table: wanted}]
      simple:
        type: inner
        match:
          - {left: w, right: w}
        output: [in0.kind]
    rows:
      out0:
        - [w, kind]
        - [A, case]
        - ["a ", blank]
        - [á, accent]
        - [null, none]
      out1:
        - [kind]
        - [same]
      out2:
        - [w]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          ANTI JOIN wanted AS in1 ON in0.w = in1.w
        h2, postgres, trino, bigquery: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE in0.w = in1.w
          )
        sqlite, snowflake: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.w
            FROM wanted AS in1
          ) AS in1 ON in0.w = in1.w
          WHERE in1.w IS NULL
        mariadb: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          LEFT JOIN (
            SELECT in1.w
            FROM wanted AS in1
            GROUP BY in1.w, CONVERT(in1.w USING utf8mb4) COLLATE utf8mb4_nopad_bin
          ) AS in1
            ON in0.w = in1.w
            AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_nopad_bin = in1.w
          WHERE in1.w IS NULL
        mysql: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE in0.w = in1.w
              AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_0900_bin = in1.w
          )
        spark, databricks: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          LEFT ANTI JOIN wanted AS in1 ON in0.w = in1.w
        redshift: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          LEFT JOIN (
            SELECT in1.w
            FROM wanted AS in1
            GROUP BY in1.w, in1.w || CHR(1)
          ) AS in1
            ON in0.w = in1.w
            AND in0.w || CHR(1) = in1.w || CHR(1)
          WHERE in1.w IS NULL
        sqlserver: |
          SELECT
            in0.w,
            in0.kind
          FROM words AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE in0.w = in1.w
              AND (in0.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
                = (in1.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
          )
        oracle: |
          SELECT
            in0.w,
            in0.kind
          FROM words in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM wanted in1
            WHERE in0.w = in1.w
          )
        clickhouse: |
          SELECT
            in0.w AS w,
            in0.kind AS kind
          FROM words AS in0
          LEFT ANTI JOIN wanted AS in1 ON in0.w = in1.w
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, h2, sqlite, postgres, spark, databricks, trino, bigquery, snowflake: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN wanted AS in1 ON in0.w = in1.w
        mariadb: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN wanted AS in1
            ON in0.w = in1.w
            AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_nopad_bin = in1.w
        mysql: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN wanted AS in1
            ON in0.w = in1.w
            AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_0900_bin = in1.w
        redshift: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN wanted AS in1
            ON in0.w = in1.w
            AND in0.w || CHR(1) = in1.w || CHR(1)
        sqlserver: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN wanted AS in1
            ON in0.w = in1.w
            AND (in0.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              = (in1.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
        oracle: |
          SELECT in0.kind
          FROM words in0
          INNER JOIN wanted in1 ON in0.w = in1.w
        clickhouse: |
          SELECT in0.kind AS kind
          FROM words AS in0
          INNER JOIN wanted AS in1 ON in0.w = in1.w
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT in1.w
          FROM wanted AS in1
          ANTI JOIN words AS in0 ON in0.w = in1.w
        h2, postgres, trino, bigquery: |
          SELECT in1.w
          FROM wanted AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM words AS in0
            WHERE in0.w = in1.w
          )
        sqlite, snowflake: |
          SELECT in1.w
          FROM wanted AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.w
            FROM words AS in0
          ) AS in0 ON in1.w = in0.w
          WHERE in0.w IS NULL
        mariadb: |
          SELECT in1.w
          FROM wanted AS in1
          LEFT JOIN (
            SELECT in0.w
            FROM words AS in0
            GROUP BY in0.w, CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_nopad_bin
          ) AS in0
            ON in1.w = in0.w
            AND CONVERT(in1.w USING utf8mb4) COLLATE utf8mb4_nopad_bin = in0.w
          WHERE in0.w IS NULL
        mysql: |
          SELECT in1.w
          FROM wanted AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM words AS in0
            WHERE in0.w = in1.w
              AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_0900_bin = in1.w
          )
        spark, databricks: |
          SELECT in1.w
          FROM wanted AS in1
          LEFT ANTI JOIN words AS in0 ON in0.w = in1.w
        redshift: |
          SELECT in1.w
          FROM wanted AS in1
          LEFT JOIN (
            SELECT in0.w
            FROM words AS in0
            GROUP BY in0.w, in0.w || CHR(1)
          ) AS in0
            ON in1.w = in0.w
            AND in1.w || CHR(1) = in0.w || CHR(1)
          WHERE in0.w IS NULL
        sqlserver: |
          SELECT in1.w
          FROM wanted AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM words AS in0
            WHERE in0.w = in1.w
              AND (in0.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
                = (in1.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
          )
        oracle: |
          SELECT in1.w
          FROM wanted in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM words in0
            WHERE in0.w = in1.w
          )
        clickhouse: |
          SELECT in1.w AS w
          FROM wanted AS in1
          LEFT ANTI JOIN words AS in0 ON in0.w = in1.w
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  # UTF-16 would put the emoji before the wide z, and a locale would put a before Z.
  - name: order is by code point
    query: |
      SELECT x.w FROM far AS x SEMI JOIN far AS y ON x.w > y.w AND y.w > 'Z'
    rows:
      out:
        - [w]
        - [ｚ]
        - [😀]
    sql:
      out:
        duckdb, sqlite, spark, databricks, trino, bigquery, snowflake: |
          SELECT x.w
          FROM far AS x
          WHERE x.w > (
            SELECT MIN(y.w)
            FROM far AS y
            WHERE y.w > 'Z'
          )
        h2: |
          SELECT x.w
          FROM far AS x
          WHERE STRINGTOUTF8(x.w) > STRINGTOUTF8((
            SELECT UTF8TOSTRING(MIN(STRINGTOUTF8(y.w)))
            FROM far AS y
            WHERE STRINGTOUTF8(y.w) > STRINGTOUTF8('Z')
          ))
        postgres: |
          SELECT x.w
          FROM far AS x
          WHERE x.w COLLATE "C" > (
            SELECT MIN(y.w COLLATE "C")
            FROM far AS y
            WHERE y.w > 'Z' COLLATE "C"
          )
        mariadb: |
          SELECT x.w
          FROM far AS x
          WHERE CONVERT(x.w USING utf8mb4) COLLATE utf8mb4_nopad_bin > (
            SELECT MIN(CONVERT(y.w USING utf8mb4) COLLATE utf8mb4_nopad_bin)
            FROM far AS y
            WHERE y.w > CONVERT('Z' USING utf8mb4) COLLATE utf8mb4_nopad_bin
          )
        mysql: |
          SELECT x.w
          FROM far AS x
          WHERE CONVERT(x.w USING utf8mb4) COLLATE utf8mb4_0900_bin > (
            SELECT MIN(CONVERT(y.w USING utf8mb4) COLLATE utf8mb4_0900_bin)
            FROM far AS y
            WHERE y.w > CONVERT('Z' USING utf8mb4) COLLATE utf8mb4_0900_bin
          )
        redshift: |
          SELECT x.w
          FROM far AS x
          WHERE x.w || CHR(1) > (
            SELECT RTRIM(MIN(y.w || CHR(1)), CHR(1))
            FROM far AS y
            WHERE y.w || CHR(1) > 'Z' || CHR(1)
          ) || CHR(1)
        sqlserver: |
          SELECT x.w
          FROM far AS x
          WHERE (x.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2 > ((
            SELECT REPLACE(MIN((y.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2), NCHAR(1), N'')
            FROM far AS y
            WHERE (y.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              > (N'Z' + NCHAR(1)) COLLATE Latin1_General_100_BIN2
          ) + NCHAR(1)) COLLATE Latin1_General_100_BIN2
        oracle: |
          SELECT x.w
          FROM far x
          WHERE x.w > (
            SELECT MIN(y.w)
            FROM far y
            WHERE y.w > 'Z'
          )
        clickhouse: |
          SELECT x.w
          FROM far AS x
          WHERE x.w > (
            SELECT MIN(y.w)
            FROM far AS y
            WHERE y.w > 'Z'
          )
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: CHAR padding is not part of the value
    spec: |
      version: 1
      inputs: [{table: words}, {table: codes}]
      advanced:
        joins: [{input: in1, type: inner, condition: in0.w = in1.code}]
        expressions: [in0.kind]
    rows:
      out:
        - [kind]
        - [same]
    sql:
      out:
        duckdb, sqlite, bigquery, snowflake: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1 ON in0.w = in1.code
        h2, spark, databricks: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1 ON in0.w = RTRIM(in1.code)
        postgres: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1 ON in0.w = CAST(in1.code AS TEXT)
        mariadb: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1
            ON in0.w = in1.code
            AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_nopad_bin = in1.code
        mysql: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1
            ON in0.w = in1.code
            AND CONVERT(in0.w USING utf8mb4) COLLATE utf8mb4_0900_bin = in1.code
        trino: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1 ON in0.w = RTRIM(CAST(in1.code AS VARCHAR))
        redshift: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1
            ON in0.w = RTRIM(in1.code)
            AND in0.w || CHR(1) = RTRIM(in1.code) || CHR(1)
        sqlserver: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN codes AS in1
            ON in0.w = RTRIM(in1.code)
            AND (in0.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              = (RTRIM(in1.code) + NCHAR(1)) COLLATE Latin1_General_100_BIN2
        oracle: |
          SELECT in0.kind
          FROM words in0
          INNER JOIN codes in1 ON in0.w = RTRIM(in1.code)
        clickhouse: |
          SELECT in0.kind AS kind
          FROM words AS in0
          INNER JOIN codes AS in1 ON in0.w = in1.code
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: ignoring blanks
    spec: |
      version: 1
      inputs: [{table: words}, {table: wanted}]
      advanced:
        joins: [{input: in1, type: semi, condition: ignore_blanks(in0.w) = in1.w}]
        expressions: [in0.kind]
    rows:
      out:
        - [kind]
        - [same]
        - [blank]
    sql:
      out:
        duckdb: |
          SELECT in0.kind
          FROM words AS in0
          SEMI JOIN wanted AS in1
            ON REGEXP_REPLACE(in0.w, '^[\pZ\t-\r\x85]+|[\pZ\t-\r\x85]+$', '', 'g') = in1.w
        h2, postgres: |
          SELECT in0.kind
          FROM words AS in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE BTRIM(
              in0.w,
              U&'\0020\1680\2000\2001\2002\2003\2004\2005\2006\2008\2009\200A\205F\3000\00A0\2007\202F\0009\000A\000B\000C\000D\2028\2029\0085'
            ) = in1.w
          )
        sqlite: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN (
            SELECT DISTINCT in1.w
            FROM wanted AS in1
          ) AS in1
            ON TRIM(
              in0.w,
              CHAR(
                32, 5760, 8192, 8193, 8194, 8195, 8196, 8197, 8198, 8200, 8201, 8202, 8287, 12288, 160, 8199,
                8239, 9, 10, 11, 12, 13, 8232, 8233, 133
              )
            ) = in1.w
        mariadb: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN (
            SELECT in1.w
            FROM wanted AS in1
            GROUP BY in1.w, CONVERT(in1.w USING utf8mb4) COLLATE utf8mb4_nopad_bin
          ) AS in1
            ON REGEXP_REPLACE(in0.w, '\\A[\\p{Z}\\t-\\r\\x85]+|[\\p{Z}\\t-\\r\\x85]+\\z', '') = in1.w
            AND CONVERT(
              REGEXP_REPLACE(in0.w, '\\A[\\p{Z}\\t-\\r\\x85]+|[\\p{Z}\\t-\\r\\x85]+\\z', '') USING utf8mb4
            ) COLLATE utf8mb4_nopad_bin
              = in1.w
        mysql: |
          SELECT in0.kind
          FROM words AS in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE REGEXP_REPLACE(in0.w, '\\A[\\p{Z}\\t-\\r\\x85]+|[\\p{Z}\\t-\\r\\x85]+\\z', '') = in1.w
              AND CONVERT(
                REGEXP_REPLACE(in0.w, '\\A[\\p{Z}\\t-\\r\\x85]+|[\\p{Z}\\t-\\r\\x85]+\\z', '') USING utf8mb4
              ) COLLATE utf8mb4_0900_bin
                = in1.w
          )
        spark, databricks: |
          SELECT in0.kind
          FROM words AS in0
          LEFT SEMI JOIN wanted AS in1
            ON TRIM(
              BOTH '\u0020\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F\u3000\u00A0\u2007\u202F\u0009\u000A\u000B\u000C\u000D\u2028\u2029\u0085'
              FROM in0.w
            ) = in1.w
        trino: |
          SELECT in0.kind
          FROM words AS in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE TRIM(
              in0.w,
              U&'\0020\1680\2000\2001\2002\2003\2004\2005\2006\2008\2009\200A\205F\3000\00A0\2007\202F\0009\000A\000B\000C\000D\2028\2029\0085'
            ) = in1.w
          )
        bigquery: |
          SELECT in0.kind
          FROM words AS in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE TRIM(in0.w) = in1.w
          )
        snowflake: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN (
            SELECT DISTINCT in1.w
            FROM wanted AS in1
          ) AS in1
            ON TRIM(
              in0.w,
              '\u0020\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u205F\u3000\u00A0\u2007\u202F\u0009\u000A\u000B\u000C\u000D\u2028\u2029\u0085'
            ) = in1.w
        redshift: |
          SELECT in0.kind
          FROM words AS in0
          INNER JOIN (
            SELECT in1.w
            FROM wanted AS in1
            GROUP BY in1.w, in1.w || CHR(1)
          ) AS in1
            ON BTRIM(
              in0.w,
              CHR(32) || CHR(5760) || CHR(8192) || CHR(8193) || CHR(8194) || CHR(8195) || CHR(8196)
                || CHR(8197) || CHR(8198) || CHR(8200) || CHR(8201) || CHR(8202) || CHR(8287) || CHR(12288)
                || CHR(160) || CHR(8199) || CHR(8239) || CHR(9) || CHR(10) || CHR(11) || CHR(12) || CHR(13)
                || CHR(8232) || CHR(8233) || CHR(133)
            ) = in1.w
            AND BTRIM(
              in0.w,
              CHR(32) || CHR(5760) || CHR(8192) || CHR(8193) || CHR(8194) || CHR(8195) || CHR(8196)
                || CHR(8197) || CHR(8198) || CHR(8200) || CHR(8201) || CHR(8202) || CHR(8287) || CHR(12288)
                || CHR(160) || CHR(8199) || CHR(8239) || CHR(9) || CHR(10) || CHR(11) || CHR(12) || CHR(13)
                || CHR(8232) || CHR(8233) || CHR(133)
            ) || CHR(1) = in1.w || CHR(1)
        sqlserver: |
          SELECT in0.kind
          FROM words AS in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted AS in1
            WHERE TRIM(
              (
                NCHAR(32) + NCHAR(5760) + NCHAR(8192) + NCHAR(8193) + NCHAR(8194) + NCHAR(8195) + NCHAR(8196)
                + NCHAR(8197) + NCHAR(8198) + NCHAR(8200) + NCHAR(8201) + NCHAR(8202) + NCHAR(8287)
                + NCHAR(12288) + NCHAR(160) + NCHAR(8199) + NCHAR(8239) + NCHAR(9) + NCHAR(10) + NCHAR(11)
                + NCHAR(12) + NCHAR(13) + NCHAR(8232) + NCHAR(8233) + NCHAR(133)
              )
              FROM in0.w COLLATE Latin1_General_100_BIN2
            ) COLLATE DATABASE_DEFAULT = in1.w
              AND (
                (
                  TRIM(
                    (
                      NCHAR(32) + NCHAR(5760) + NCHAR(8192) + NCHAR(8193) + NCHAR(8194) + NCHAR(8195)
                      + NCHAR(8196) + NCHAR(8197) + NCHAR(8198) + NCHAR(8200) + NCHAR(8201) + NCHAR(8202)
                      + NCHAR(8287) + NCHAR(12288) + NCHAR(160) + NCHAR(8199) + NCHAR(8239) + NCHAR(9)
                      + NCHAR(10) + NCHAR(11) + NCHAR(12) + NCHAR(13) + NCHAR(8232) + NCHAR(8233) + NCHAR(133)
                    )
                    FROM in0.w COLLATE Latin1_General_100_BIN2
                  ) COLLATE DATABASE_DEFAULT
                ) + NCHAR(1)
              ) COLLATE Latin1_General_100_BIN2
                = (in1.w + NCHAR(1)) COLLATE Latin1_General_100_BIN2
          )
        oracle: |
          SELECT in0.kind
          FROM words in0
          WHERE EXISTS (
            SELECT 1
            FROM wanted in1
            WHERE CASE
              WHEN in0.w IS NOT NULL
                THEN NVL(
                  REGEXP_REPLACE(
                    in0.w,
                    UNISTR(
                      '^[\0009-\000D \0085\00A0\1680\2000-\200A\2028\2029\202F\205F\3000]+|[\0009-\000D \0085\00A0\1680\2000-\200A\2028\2029\202F\205F\3000]+$'
                    )
                  ),
                  ' '
                )
            END = in1.w
          )
        clickhouse: |
          SELECT in0.kind AS kind
          FROM words AS in0
          LEFT SEMI JOIN wanted AS in1
            ON replaceRegexpAll(in0.w, '^[\\pZ\\t-\\r\\x85]+|[\\pZ\\t-\\r\\x85]+$', '') = in1.w
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: awkward names and literals
    query: |
      SELECT x."order", y."Unit Price", x.名前
      FROM odd AS x JOIN odd AS y ON x."order" = y."order"
      WHERE x.名前 IN ('東京', 'it''s a \')
    rows:
      out:
        - [order, Unit Price, 名前]
        - [1, 10, 東京]
        - [2, 20, 'it''s a \']
    sql:
      out:
        duckdb, postgres: |
          SELECT
            x."order",
            y."Unit Price",
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x."order" = y."order"
          WHERE x.名前 IN ('東京', 'it''s a \')
        h2: |
          SELECT
            x."ORDER",
            y."Unit Price",
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x."ORDER" = y."ORDER"
          WHERE x.名前 IN ('東京', 'it''s a \')
        sqlite: |
          SELECT
            x.`order`,
            y.`Unit Price`,
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x.`order` = y.`order`
          WHERE x.名前 IN ('東京', 'it''s a \')
        mariadb: |
          SELECT
            x.`order`,
            y.`Unit Price`,
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x.`order` = y.`order`
          WHERE x.名前 IN ('東京', 'it''s a \\')
            AND CONVERT(x.名前 USING utf8mb4) COLLATE utf8mb4_nopad_bin IN ('東京', 'it''s a \\')
        mysql: |
          SELECT
            x.`order`,
            y.`Unit Price`,
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x.`order` = y.`order`
          WHERE x.名前 IN ('東京', 'it''s a \\')
            AND CONVERT(x.名前 USING utf8mb4) COLLATE utf8mb4_0900_bin IN ('東京', 'it''s a \\')
        spark, databricks, bigquery: |
          SELECT
            x.`order`,
            y.`Unit Price`,
            x.`名前`
          FROM odd AS x
          INNER JOIN odd AS y ON x.`order` = y.`order`
          WHERE x.`名前` IN ('東京', 'it\'s a \\')
        trino: |
          SELECT
            x."order",
            y."Unit Price",
            x."名前"
          FROM odd AS x
          INNER JOIN odd AS y ON x."order" = y."order"
          WHERE x."名前" IN ('東京', 'it''s a \')
        snowflake: |
          SELECT
            x."ORDER",
            y."Unit Price",
            x."名前"
          FROM odd AS x
          INNER JOIN odd AS y ON x."ORDER" = y."ORDER"
          WHERE x."名前" IN ('東京', 'it''s a \\')
        redshift: |
          SELECT
            x."order",
            y."Unit Price",
            x."名前"
          FROM odd AS x
          INNER JOIN odd AS y ON x."order" = y."order"
          WHERE x."名前" IN ('東京', 'it''s a \\')
            AND x."名前" || CHR(1) IN ('東京' || CHR(1), 'it''s a \\' || CHR(1))
        sqlserver: |
          SELECT
            x.[order],
            y.[Unit Price],
            x.名前
          FROM odd AS x
          INNER JOIN odd AS y ON x.[order] = y.[order]
          WHERE x.名前 IN (N'東京', N'it''s a \')
            AND (x.名前 + NCHAR(1)) COLLATE Latin1_General_100_BIN2 IN (
              (N'東京' + NCHAR(1)) COLLATE Latin1_General_100_BIN2,
              (N'it''s a \' + NCHAR(1)) COLLATE Latin1_General_100_BIN2
            )
        oracle: |
          SELECT
            x."ORDER",
            y."Unit Price",
            x."名前"
          FROM odd x
          INNER JOIN odd y ON x."ORDER" = y."ORDER"
          WHERE x."名前" IN ('東京', 'it''s a \')
        clickhouse: |
          SELECT
            x."order" AS "order",
            y."Unit Price" AS "Unit Price",
            x."名前" AS "名前"
          FROM odd AS x
          INNER JOIN odd AS y ON x."order" = y."order"
          WHERE x."名前" IN ('東京', 'it''s a \\')
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
