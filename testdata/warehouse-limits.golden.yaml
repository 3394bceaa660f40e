# Forms that Redshift, SQL Server or Oracle documents as an error, or as giving other rows.
version: 1
dialects: [redshift, sqlserver, oracle]

tables:
  t:
    columns: {id: INTEGER, k: INTEGER, s: VARCHAR(9), d: "DECIMAL(5,2)", dt: DATE}
    rows:
      - [1, 5, a, 1.00, 2016-02-29]
      - [2, 5, "", 1.00, 2016-03-31]
      - [3, 7, b, null, null]
  u:
    columns: {id: INTEGER, k: INTEGER}
    rows: [[10, 7]]

cases:
  - name: a running sum takes in the rows that tie
    query: SELECT id, SUM(id) OVER (ORDER BY k) AS total, FIRST_VALUE(k) OVER (ORDER BY k) AS low FROM t
    rows:
      out: [[id, total, low], [1, 3, 5], [2, 3, 5], [3, 6, 5]]
    sql:
      out:
        redshift: |
          SELECT
            id,
            LAST_VALUE(running) OVER (
              PARTITION BY k ORDER BY seen ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
            ) AS total,
            FIRST_VALUE(k) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS low
          FROM (
            SELECT
              COUNT(*) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS seen,
              SUM(id) OVER (ORDER BY k ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS running,
              id,
              k
            FROM t
          ) AS staged
        sqlserver: |
          SELECT
            id,
            SUM(CAST(id AS BIGINT)) OVER (ORDER BY CASE WHEN k IS NULL THEN 1 ELSE 0 END, k) AS total,
            FIRST_VALUE(k) OVER (ORDER BY CASE WHEN k IS NULL THEN 1 ELSE 0 END, k) AS low
          FROM t
        oracle: |
          SELECT
            id,
            SUM(id) OVER (ORDER BY k) AS total,
            FIRST_VALUE(k) OVER (ORDER BY k) AS low
          FROM t
  - name: a range with an offset is refused where frames only count rows
    query: SELECT id, SUM(k) OVER (ORDER BY id RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) AS total FROM t
    rows:
      out: [[id, total], [1, 5], [2, 10], [3, 12]]
    sql:
      out:
        redshift: |
          error[unsupported]: redshift has no RANGE or GROUPS frame with an offset; join each row to its neighbours
        sqlserver: |
          error[unsupported]: sqlserver has no RANGE or GROUPS frame with an offset; join each row to its neighbours
        oracle: |
          SELECT
            id,
            SUM(k) OVER (ORDER BY id RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) AS total
          FROM t
  - name: the default of LAG is only for a row past the edge
    query: SELECT id, LAG(k, 1, 0) OVER (ORDER BY id) AS before FROM t
    rows:
      out: [[id, before], [1, 0], [2, 5], [3, 5]]
    sql:
      out:
        redshift: |
          SELECT
            id,
            CASE
              WHEN LAG(1, 1) OVER (ORDER BY id) IS NULL THEN 0 ELSE LAG(k, 1) OVER (ORDER BY id)
            END AS before
          FROM t
        sqlserver: |
          SELECT
            id,
            LAG(k, 1, 0) OVER (ORDER BY CASE WHEN id IS NULL THEN 1 ELSE 0 END, id) AS before
          FROM t
        oracle: |
          SELECT
            id,
            LAG(k, 1, 0) OVER (ORDER BY id) AS before
          FROM t
  - name: a window counts distinct values
    query: SELECT id, COUNT(DISTINCT k) OVER () AS kinds FROM t
    rows:
      out: [[id, kinds], [1, 2], [2, 2], [3, 2]]
    sql:
      out:
        redshift: |
          SELECT
            id,
            COUNT(CASE WHEN copy_number = 1 THEN k END) OVER () AS kinds
          FROM (
            SELECT
              ROW_NUMBER() OVER (PARTITION BY k ORDER BY k) AS copy_number,
              id,
              k
            FROM t
          ) AS staged
        sqlserver: |
          SELECT
            id,
            COUNT_BIG(CASE WHEN copy_number = 1 THEN k END) OVER () AS kinds
          FROM (
            SELECT
              ROW_NUMBER() OVER (
                PARTITION BY k ORDER BY CASE WHEN k IS NULL THEN 1 ELSE 0 END, k
              ) AS copy_number,
              id,
              k
            FROM t
          ) AS staged
        oracle: |
          SELECT
            id,
            COUNT(DISTINCT k) OVER () AS kinds
          FROM t
  - name: a logarithm takes a decimal column
    query: SELECT LN(d) AS zero FROM t WHERE id = 1
    rows:
      out: [[zero], [0]]
    sql:
      out:
        redshift: |
          SELECT LN(CAST(d AS DOUBLE PRECISION)) AS zero
          FROM t
          WHERE id = 1
        sqlserver: |
          SELECT LOG(d) AS zero
          FROM t
          WHERE id = 1
        oracle: |
          SELECT LN(d) AS zero
          FROM t
          WHERE id = 1
  - name: a year after a leap day is the last of February
    from: postgres
    query: SELECT CAST(dt + INTERVAL '1' YEAR AS DATE) AS later FROM t WHERE id = 1
    rows:
      out: [[later], [2017-02-28]]
    sql:
      out:
        redshift: |
          SELECT CAST(DATEADD(MONTH, 12 * 1, dt) AS DATE) AS later
          FROM t
          WHERE id = 1
        sqlserver: |
          SELECT CAST(CAST(DATEADD(YEAR, 1, dt) AS DATETIME2) AS DATE) AS later
          FROM t
          WHERE id = 1
        oracle: |
          SELECT TRUNC(
            CAST(
              dt + NUMTODSINTERVAL(
                LEAST(
                  ADD_MONTHS(TRUNC(dt), 12 * 1),
                  ADD_MONTHS(TRUNC(dt, 'MM'), 12 * 1) + EXTRACT(DAY FROM dt) - 1
                ) - TRUNC(dt),
                'day'
              ) AS TIMESTAMP
            )
          ) AS later
          FROM t
          WHERE id = 1
  - name: a list keeps empty text
    query: SELECT STRING_AGG(s, ',' ORDER BY id) AS list FROM t
    rows:
      out: [[list], ["a,,b"]]
    sql:
      out:
        redshift: |
          SELECT SUBSTRING(LISTAGG(',' || s, '') WITHIN GROUP (ORDER BY id), 2) AS list
          FROM t
        sqlserver: |
          SELECT STRING_AGG(CAST(s AS NVARCHAR(MAX)), N',') WITHIN GROUP (
            ORDER BY CASE WHEN id IS NULL THEN 1 ELSE 0 END, id
          ) AS list
          FROM t
        oracle: |
          SELECT LISTAGG(s, ',') WITHIN GROUP (ORDER BY id) AS list
          FROM t
  - name: two lists with their own orders are refused where they must share one
    query: SELECT STRING_AGG(s, ',' ORDER BY id) AS up, STRING_AGG(s, ',' ORDER BY id DESC) AS down FROM t WHERE id <> 2
    rows:
      out: [[up, down], ["a,b", "b,a"]]
    sql:
      out:
        redshift: |
          error[unsupported]: redshift has no way to give two lists of one select different orders; build each in a subquery, and join them
        sqlserver: |
          SELECT
            STRING_AGG(CAST(s AS NVARCHAR(MAX)), N',') WITHIN GROUP (
              ORDER BY CASE WHEN id IS NULL THEN 1 ELSE 0 END, id
            ) AS up,
            STRING_AGG(CAST(s AS NVARCHAR(MAX)), N',') WITHIN GROUP (ORDER BY id DESC) AS down
          FROM t
          WHERE id <> 2
        oracle: |
          SELECT
            LISTAGG(s, ',') WITHIN GROUP (ORDER BY id) AS up,
            LISTAGG(s, ',') WITHIN GROUP (ORDER BY id DESC NULLS LAST) AS down
          FROM t
          WHERE id <> 2
  - name: a constant key makes no group of no rows
    query: SELECT 'all' AS g, COUNT(*) AS n FROM t WHERE id > 9 GROUP BY 1
    rows:
      out: [[g, n]]
    sql:
      out:
        redshift: |
          SELECT
            'all' AS g,
            COUNT(*) AS n
          FROM t
          WHERE id > 9
          GROUP BY 1
        sqlserver: |
          SELECT
            N'all' AS g,
            COUNT_BIG(*) AS n
          FROM t
          WHERE id > 9
          HAVING COUNT_BIG(*) > 0
        oracle: |
          SELECT
            'all' AS g,
            COUNT(*) AS n
          FROM t
          WHERE id > 9
          HAVING COUNT(*) > 0
  - name: a constant key beside a column changes nothing
    query: SELECT k, COUNT(*) AS n FROM t GROUP BY k, 1 + 0
    rows:
      out: [[k, n], [5, 2], [7, 1]]
    sql:
      out:
        redshift: |
          SELECT
            k,
            COUNT(*) AS n
          FROM t
          GROUP BY k, 1 + 0
        sqlserver: |
          SELECT
            k,
            COUNT_BIG(*) AS n
          FROM t
          GROUP BY k
        oracle: |
          SELECT
            k,
            COUNT(*) AS n
          FROM t
          GROUP BY k
  - name: an aggregate takes a subquery
    query: SELECT SUM((SELECT MAX(id) FROM u)) AS total FROM t
    rows:
      out: [[total], [30]]
    sql:
      out:
        redshift: |
          SELECT SUM((
            SELECT MAX(u.id)
            FROM u
          )) AS total
          FROM t
        sqlserver: |
          SELECT SUM(CAST(value AS BIGINT)) AS total
          FROM (
            SELECT (
              SELECT MAX(u.id)
              FROM u
            ) AS value
            FROM t
          ) AS staged
        oracle: |
          SELECT SUM(value) AS total
          FROM (
            SELECT (
              SELECT MAX(u.id)
              FROM u
            ) AS value
            FROM t
          ) staged
  - name: two outputs of one name stand under a limit
    query: SELECT t.id, u.id FROM t JOIN u ON t.k = u.k ORDER BY t.k LIMIT 5
    rows:
      out: [[id, id], [3, 10]]
    sql:
      out:
        redshift: |
          SELECT
            t.id,
            u.id
          FROM t
          INNER JOIN u ON t.k = u.k
          ORDER BY t.k
          LIMIT 5
        sqlserver: |
          SELECT
            t.id,
            u.id
          FROM t
          INNER JOIN u ON t.k = u.k
          ORDER BY CASE WHEN t.k IS NULL THEN 1 ELSE 0 END, t.k
          OFFSET 0 ROWS FETCH NEXT 5 ROWS ONLY
        oracle: |
          SELECT
            t.id,
            u.id AS id_2
          FROM t
          INNER JOIN u ON t.k = u.k
          ORDER BY t.k
          FETCH FIRST 5 ROWS ONLY
  - name: a star over a join stands under a limit, with no schema
    schema: false
    query: SELECT * FROM u CROSS JOIN u AS v LIMIT 5
    rows:
      out: [[id, k, id, k], [10, 7, 10, 7]]
    sql:
      out:
        redshift: |
          SELECT *
          FROM u
          CROSS JOIN u AS v
          LIMIT 5
        sqlserver: |
          SELECT *
          FROM u
          CROSS JOIN u AS v
          ORDER BY 1
          OFFSET 0 ROWS FETCH NEXT 5 ROWS ONLY
        oracle: |
          SELECT *
          FROM u
          CROSS JOIN u v
          WHERE ROWNUM <= 5
  - name: trailing blanks count in NULLIF
    query: SELECT id, NULLIF(s, 'a ') AS kept FROM t WHERE id = 1
    rows:
      out: [[id, kept], [1, a]]
    sql:
      out:
        redshift: |
          SELECT
            id,
            RTRIM(NULLIF(s || CHR(1), 'a ' || CHR(1)), CHR(1)) AS kept
          FROM t
          WHERE id = 1
        sqlserver: |
          SELECT
            id,
            REPLACE(
              NULLIF(
                (s + NCHAR(1)) COLLATE Latin1_General_100_BIN2,
                (N'a ' + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              ),
              NCHAR(1),
              N''
            ) AS kept
          FROM t
          WHERE id = 1
        oracle: |
          SELECT
            id,
            NULLIF(s, 'a ') AS kept
          FROM t
          WHERE id = 1
  - name: a key with a subquery is written twice
    query: SELECT k + (SELECT MAX(id) FROM u) AS n FROM t GROUP BY k + (SELECT MAX(id) FROM u)
    rows:
      out: [[n], [15], [17]]
    sql:
      out:
        redshift: |
          SELECT k + (
            SELECT MAX(u.id)
            FROM u
          ) AS n
          FROM t
          GROUP BY k + (
            SELECT MAX(u.id)
            FROM u
          )
        sqlserver: |
          error[unsupported]: sqlserver has no key with a subquery that is written twice; group by the output's position, or work the key out in a CTE
        oracle: |
          error[unsupported]: oracle has no key with a subquery that is written twice; group by the output's position, or work the key out in a CTE
