# A function has one meaning on every engine.
version: 1

tables:
  numbers:
    columns: {n: INTEGER}
    rows: [[27], [-8], [0], [null]]

cases:
  - name: a cube root keeps its sign
    query: SELECT n, CAST(round(cbrt(n)) AS INTEGER) AS root FROM numbers
    rows:
      out:
        - [n, root]
        - [27, 3]
        - [-8, -2]
        - [0, 0]
        - [null, null]
    sql:
      out:
        duckdb: |
          SELECT
            n,
            CAST(ROUND(CBRT(n)) AS INTEGER) AS root
          FROM numbers
        h2: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(SIGN(n) * POWER(ABS(n), CAST(1 AS DOUBLE PRECISION) / 3))
                  - FLOOR(ROUND(SIGN(n) * POWER(ABS(n), CAST(1 AS DOUBLE PRECISION) / 3)))
                  = 0.5
                  THEN 2 * FLOOR(ROUND(SIGN(n) * POWER(ABS(n), CAST(1 AS DOUBLE PRECISION) / 3)) * 0.5 + 0.5)
                ELSE ROUND(ROUND(SIGN(n) * POWER(ABS(n), CAST(1 AS DOUBLE PRECISION) / 3)), 0)
              END AS INTEGER
            ) AS root
          FROM numbers
        sqlite: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(SIGN(n) * POWER(ABS(n), 1.0 / 3)) - FLOOR(ROUND(SIGN(n) * POWER(ABS(n), 1.0 / 3)))
                  = 0.5
                  THEN 2 * FLOOR(ROUND(SIGN(n) * POWER(ABS(n), 1.0 / 3)) / 2 + 0.5)
                ELSE ROUND(ROUND(SIGN(n) * POWER(ABS(n), 1.0 / 3)), 0)
              END AS INTEGER
            ) AS root
          FROM numbers
        postgres: |
          SELECT
            n,
            CAST(ROUND(CAST(CBRT(n) AS NUMERIC)) AS INTEGER) AS root
          FROM numbers
        mariadb, mysql: |
          SELECT
            n,
            CAST(
              CAST(ROUND(CAST(SIGN(n) * POWER(ABS(n), 1e0 / 3) AS DECIMAL(65, 20))) AS DOUBLE) AS SIGNED
            ) AS root
          FROM numbers
        spark, databricks: |
          SELECT
            n,
            CAST(RINT(ROUND(CBRT(n))) AS INT) AS root
          FROM numbers
        trino, snowflake, redshift: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(CBRT(n)) - FLOOR(ROUND(CBRT(n))) = 0.5 THEN 2 * FLOOR(ROUND(CBRT(n)) / 2 + 0.5)
                ELSE ROUND(ROUND(CBRT(n)), 0)
              END AS INTEGER
            ) AS root
          FROM numbers
        bigquery: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(CBRT(n)) - FLOOR(ROUND(CBRT(n))) = 0.5 THEN 2 * FLOOR(ROUND(CBRT(n)) / 2 + 0.5)
                ELSE ROUND(ROUND(CBRT(n)), 0)
              END AS INT64
            ) AS root
          FROM numbers
        sqlserver: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(SIGN(n) * POWER(ABS(CAST(n AS FLOAT)), 1e0 / 3), 0)
                  - FLOOR(ROUND(SIGN(n) * POWER(ABS(CAST(n AS FLOAT)), 1e0 / 3), 0))
                  = 0.5
                  THEN 2 * FLOOR(ROUND(SIGN(n) * POWER(ABS(CAST(n AS FLOAT)), 1e0 / 3), 0) / 2 + 0.5)
                ELSE ROUND(ROUND(SIGN(n) * POWER(ABS(CAST(n AS FLOAT)), 1e0 / 3), 0), 0)
              END AS INT
            ) AS root
          FROM numbers
        oracle: |
          SELECT
            n,
            CAST(
              CASE
                WHEN ROUND(CAST(SIGN(n) * POWER(ABS(CAST(n AS BINARY_DOUBLE)), 1d / 3) AS NUMBER))
                  - FLOOR(ROUND(CAST(SIGN(n) * POWER(ABS(CAST(n AS BINARY_DOUBLE)), 1d / 3) AS NUMBER)))
                  = 0.5
                  THEN 2
                    * FLOOR(
                      ROUND(CAST(SIGN(n) * POWER(ABS(CAST(n AS BINARY_DOUBLE)), 1d / 3) AS NUMBER)) / 2 + 0.5
                    )
                ELSE ROUND(ROUND(CAST(SIGN(n) * POWER(ABS(CAST(n AS BINARY_DOUBLE)), 1d / 3) AS NUMBER)), 0)
              END AS NUMBER(10)
            ) AS root
          FROM numbers
        clickhouse: |
          SELECT
            n,
            CAST(roundBankers(round(toDecimal256(CBRT(n), 20))) AS Nullable(Int32)) AS root
          FROM numbers
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
