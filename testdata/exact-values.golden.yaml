# No value or literal loses a digit on the way.
version: 1
dialects: [duckdb, h2, postgres, mariadb, spark, trino, bigquery, snowflake]

tables:
  ledger:
    columns: {amount: "DECIMAL(38,2)"}
    rows:
      - [123456789012345678901234567890123456.78]
      - [123456789012345678901234567890123456.79]
  events:
    columns: {seen: TIMESTAMP, place: VARCHAR(20)}
    rows:
      - [2024-02-29 10:00:00.123456, 東京]
      - [2024-02-29 10:00:00.123457, 大阪]
      - [2024-02-29 00:00:00, 京都]
  days:
    columns: {opened: DATE}
    rows:
      - [2024-02-29]
  ids:
    columns: {id: BIGINT}
    rows:
      - [9007199254740992]
      - [9007199254740993]
  readings:
    columns: {x: DOUBLE}
    rows:
      - [NaN]
      - [0.0]
      - [-0.0]
      - [1.5]
  instants:
    columns: {seen: TIMESTAMPTZ, n: INTEGER}
    rows:
      - [2024-02-29 10:00:00+01:00, 1]
      - [2024-02-29 09:00:00+00:00, 2]
      - [2024-02-29 10:00:00+00:00, 3]

cases:
  - name: 38 digits
    query: |
      SELECT a.amount FROM ledger AS a JOIN ledger AS b ON a.amount = b.amount
      WHERE b.amount > 123456789012345678901234567890123456.78
    rows:
      out:
        - [amount]
        - [123456789012345678901234567890123456.79]
    sql:
      out:
        duckdb, h2, postgres, mariadb, spark, snowflake: |
          SELECT a.amount
          FROM ledger AS a
          INNER JOIN ledger AS b ON a.amount = b.amount
          WHERE b.amount > 123456789012345678901234567890123456.78
        trino: |
          SELECT a.amount
          FROM ledger AS a
          INNER JOIN ledger AS b ON a.amount = b.amount
          WHERE b.amount > DECIMAL '123456789012345678901234567890123456.78'
        bigquery: |
          SELECT a.amount
          FROM ledger AS a
          INNER JOIN ledger AS b ON a.amount = b.amount
          WHERE b.amount > BIGNUMERIC '123456789012345678901234567890123456.78'

  - name: microseconds and Japanese
    query: |
      SELECT a.seen, b.place FROM events AS a JOIN events AS b ON a.seen < b.seen
      WHERE a.seen = TIMESTAMP '2024-02-29 10:00:00.123456'
    rows:
      out:
        - [seen, place]
        - [2024-02-29 10:00:00.123456, 大阪]
    sql:
      out:
        duckdb, h2, postgres, mariadb, trino: |
          SELECT
            a.seen,
            b.place
          FROM events AS a
          INNER JOIN events AS b ON a.seen < b.seen
          WHERE a.seen = TIMESTAMP '2024-02-29 10:00:00.123456'
        spark: |
          SELECT
            a.seen,
            b.place
          FROM events AS a
          INNER JOIN events AS b ON a.seen < b.seen
          WHERE a.seen = TIMESTAMP_NTZ '2024-02-29 10:00:00.123456'
        bigquery: |
          SELECT
            a.seen,
            b.place
          FROM events AS a
          INNER JOIN events AS b ON a.seen < b.seen
          WHERE a.seen = '2024-02-29 10:00:00.123456'
        snowflake: |
          SELECT
            a.seen,
            b.place
          FROM events AS a
          INNER JOIN events AS b ON a.seen < b.seen
          WHERE a.seen = CAST('2024-02-29 10:00:00.123456' AS TIMESTAMP_NTZ)

  - name: integers past 2^53
    query: |
      SELECT a.id FROM ids AS a JOIN ids AS b ON a.id > b.id
    rows:
      out:
        - [id]
        - [9007199254740993]
    sql:
      out:
        duckdb, h2, postgres, mariadb, spark, trino, bigquery, snowflake: |
          SELECT a.id
          FROM ids AS a
          INNER JOIN ids AS b ON a.id > b.id

  - name: a date is its midnight
    query: |
      SELECT e.place FROM events AS e JOIN days AS d ON e.seen = d.opened
    rows:
      out:
        - [place]
        - [京都]
    sql:
      out:
        duckdb, h2, postgres, mariadb, spark, trino, bigquery, snowflake: |
          SELECT e.place
          FROM events AS e
          INNER JOIN days AS d ON e.seen = d.opened

  - name: NaN matches NaN, and zero has no sign
    query: |
      SELECT COUNT(*) AS n FROM readings AS a JOIN readings AS b ON a.x = b.x
    rows:
      out:
        - [n]
        - [6]
    sql:
      out:
        duckdb, h2, postgres, mariadb, spark, snowflake: |
          SELECT COUNT(*) AS n
          FROM readings AS a
          INNER JOIN readings AS b ON a.x = b.x
        trino, bigquery: |
          SELECT COUNT(*) AS n
          FROM readings AS a
          INNER JOIN readings AS b
            ON CASE WHEN IS_NAN(a.x) THEN 0 ELSE a.x END = CASE WHEN IS_NAN(b.x) THEN 0 ELSE b.x END
            AND IS_NAN(a.x) = IS_NAN(b.x)

  - name: zoned times compare as instants
    query: |
      SELECT a.n FROM instants AS a JOIN instants AS b ON a.seen = b.seen AND a.n < b.n
    rows:
      out:
        - [n]
        - [1]
    sql:
      out:
        duckdb, h2, postgres, mariadb, spark, trino, bigquery, snowflake: |
          SELECT a.n
          FROM instants AS a
          INNER JOIN instants AS b
            ON a.seen = b.seen
            AND a.n < b.n
