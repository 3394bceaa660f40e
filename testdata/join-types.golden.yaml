# Each join type and kind of key, with NULL keys and duplicate rows, in every dialect.
version: 1

tables:
  l:
    columns: {k: INTEGER, a: VARCHAR(20)}
    rows:
      - [1, one]
      - [2, two]
      - [2, two]
      - [null, lost]
  r:
    columns: {k: INTEGER, b: VARCHAR(20)}
    rows:
      - [2, deux]
      - [2, zwei]
      - [3, trois]
      - [null, perdu]

cases:
  - name: inner
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: inner
        match:
          - {left: k, right: k}
        output: [in0.a, in1.b]
    verdict: simple
    rows:
      out0:
        - [k, a]
        - [1, one]
        - [null, lost]
      out1:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
      out2:
        - [k, b]
        - [3, trois]
        - [null, perdu]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          ANTI JOIN r AS in1 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.k
            FROM r AS in1
          ) AS in1 ON in0.k = in1.k
          WHERE in1.k IS NULL
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r in1
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM l in0
          INNER JOIN r in1 ON in0.k = in1.k
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          ANTI JOIN l AS in0 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.k
            FROM l AS in0
          ) AS in0 ON in1.k = in0.k
          WHERE in0.k IS NULL
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l in0
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: left
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: left
        match:
          - {left: k, right: k}
        output: [in0.a, in1.b]
    rows:
      out0:
        - [k, a]
      out1:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [one, null]
        - [lost, null]
      out2:
        - [k, b]
        - [3, trois]
        - [null, perdu]
    sql:
      out0:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE FALSE
        sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE 0 = 1
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE 0 = 1
        clickhouse: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE FALSE
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          LEFT JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM l in0
          LEFT JOIN r in1 ON in0.k = in1.k
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM l AS in0
          LEFT JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          ANTI JOIN l AS in0 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.k
            FROM l AS in0
          ) AS in0 ON in1.k = in0.k
          WHERE in0.k IS NULL
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l in0
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: full
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: full
        match:
          - {left: k, right: k}
        output: [in0.a, in1.b]
    verdict: recognized
    rows:
      out0:
        - [k, a]
      out1:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [one, null]
        - [lost, null]
        - [null, trois]
        - [null, perdu]
      out2:
        - [k, b]
    sql:
      out0:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE FALSE
        sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE 0 = 1
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE 0 = 1
        clickhouse: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE FALSE
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, sqlite, postgres, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          FULL JOIN r AS in1 ON in0.k = in1.k
        h2, mysql: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          LEFT JOIN r AS in1 ON in0.k = in1.k
          UNION ALL
          SELECT
            NULL,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k = in1.k
          )
        mariadb: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          LEFT JOIN r AS in1 ON in0.k = in1.k
          UNION ALL
          SELECT
            NULL,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.k
            FROM l AS in0
          ) AS in0 ON in1.k = in0.k
          WHERE in0.k IS NULL
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM l in0
          FULL JOIN r in1 ON in0.k = in1.k
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM l AS in0
          FULL JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE FALSE
        sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE 0 = 1
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE 0 = 1
        clickhouse: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE FALSE
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: semi
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: semi
        match:
          - {left: k, right: k}
    rows:
      out0:
        - [k, a]
        - [1, one]
        - [null, lost]
      out1:
        - [k, a]
        - [2, two]
        - [2, two]
      out2:
        - [k, b]
        - [3, trois]
        - [null, perdu]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          ANTI JOIN r AS in1 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.k
            FROM r AS in1
          ) AS in1 ON in0.k = in1.k
          WHERE in1.k IS NULL
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r in1
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          SEMI JOIN r AS in1 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          INNER JOIN (
            SELECT DISTINCT in1.k
            FROM r AS in1
          ) AS in1 ON in0.k = in1.k
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT SEMI JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE EXISTS (
            SELECT 1
            FROM r in1
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT SEMI JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          ANTI JOIN l AS in0 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.k
            FROM l AS in0
          ) AS in0 ON in1.k = in0.k
          WHERE in0.k IS NULL
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l in0
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: anti
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: anti
        match:
          - {left: k, right: k}
    rows:
      out0:
        - [k, a]
        - [2, two]
        - [2, two]
      out1:
        - [k, a]
        - [1, one]
        - [null, lost]
      out2:
        - [k, b]
        - [3, trois]
        - [null, perdu]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          SEMI JOIN r AS in1 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          INNER JOIN (
            SELECT DISTINCT in1.k
            FROM r AS in1
          ) AS in1 ON in0.k = in1.k
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT SEMI JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE EXISTS (
            SELECT 1
            FROM r in1
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT SEMI JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          ANTI JOIN r AS in1 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.k
            FROM r AS in1
          ) AS in1 ON in0.k = in1.k
          WHERE in1.k IS NULL
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r in1
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          ANTI JOIN l AS in0 ON in0.k = in1.k
        h2, postgres, mysql, trino, bigquery, sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k = in1.k
          )
        sqlite, mariadb, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.k
            FROM l AS in0
          ) AS in0 ON in1.k = in0.k
          WHERE in0.k IS NULL
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l in0
            WHERE in0.k = in1.k
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k = in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: a null-safe key
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: inner
        match:
          - {left: k, op: "<=>", right: k}
        output: [in0.a, in1.b]
    rows:
      out0:
        - [k, a]
        - [1, one]
      out1:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [lost, perdu]
      out2:
        - [k, b]
        - [3, trois]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          ANTI JOIN r AS in1 ON in0.k IS NOT DISTINCT FROM in1.k
        h2: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k IS NOT DISTINCT FROM in1.k
          )
        sqlite: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT
              in1.k,
              1 AS found
            FROM r AS in1
          ) AS in1 ON in0.k IS in1.k
          WHERE in1.found IS NULL
        postgres, trino, bigquery: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND (in0.k IS NULL) = (in1.k IS NULL)
          )
        mariadb: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT
              in1.k,
              1 AS found
            FROM r AS in1
          ) AS in1 ON in0.k <=> in1.k
          WHERE in1.found IS NULL
        mysql: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE in0.k <=> in1.k
          )
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1 ON in0.k <=> in1.k
        snowflake: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT
              in1.k,
              1 AS found
            FROM r AS in1
          ) AS in1 ON in0.k IS NOT DISTINCT FROM in1.k
          WHERE in1.found IS NULL
        redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          LEFT JOIN (
            SELECT DISTINCT
              in1.k,
              1 AS found
            FROM r AS in1
          ) AS in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND (in0.k IS NULL) = (in1.k IS NULL)
          WHERE in1.found IS NULL
        sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r AS in1
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
          )
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM r in1
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM l AS in0
          LEFT ANTI JOIN r AS in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND (in0.k IS NULL) = (in1.k IS NULL)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, h2, snowflake: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k IS NOT DISTINCT FROM in1.k
        sqlite: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k IS in1.k
        postgres, trino, bigquery, redshift: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND (in0.k IS NULL) = (in1.k IS NULL)
        mariadb, mysql, spark, databricks: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k <=> in1.k
        sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM l in0
          INNER JOIN r in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM l AS in0
          INNER JOIN r AS in1
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND (in0.k IS NULL) = (in1.k IS NULL)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          ANTI JOIN l AS in0 ON in0.k IS NOT DISTINCT FROM in1.k
        h2: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k IS NOT DISTINCT FROM in1.k
          )
        sqlite: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT
              in0.k,
              1 AS found
            FROM l AS in0
          ) AS in0 ON in1.k IS in0.k
          WHERE in0.found IS NULL
        postgres, trino, bigquery: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND (in0.k IS NULL) = (in1.k IS NULL)
          )
        mariadb: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT
              in0.k,
              1 AS found
            FROM l AS in0
          ) AS in0 ON in1.k <=> in0.k
          WHERE in0.found IS NULL
        mysql: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE in0.k <=> in1.k
          )
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0 ON in0.k <=> in1.k
        snowflake: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT
              in0.k,
              1 AS found
            FROM l AS in0
          ) AS in0 ON in1.k IS NOT DISTINCT FROM in0.k
          WHERE in0.found IS NULL
        redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          LEFT JOIN (
            SELECT DISTINCT
              in0.k,
              1 AS found
            FROM l AS in0
          ) AS in0
            ON COALESCE(in1.k, 0) = COALESCE(in0.k, 0)
            AND (in1.k IS NULL) = (in0.k IS NULL)
          WHERE in0.found IS NULL
        sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l AS in0
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
          )
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM l in0
            WHERE COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
              AND CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END = CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM r AS in1
          LEFT ANTI JOIN l AS in0
            ON COALESCE(in0.k, 0) = COALESCE(in1.k, 0)
            AND (in0.k IS NULL) = (in1.k IS NULL)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: a full join on a null-safe key
    query: |
      SELECT l.a, r.b FROM l FULL JOIN r ON l.k IS NOT DISTINCT FROM r.k
    rows:
      out:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [lost, perdu]
        - [one, null]
        - [null, trois]
    sql:
      out:
        duckdb, snowflake: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r ON l.k IS NOT DISTINCT FROM r.k
        h2: |
          SELECT
            l.a,
            r.b
          FROM l
          LEFT JOIN r ON l.k IS NOT DISTINCT FROM r.k
          UNION ALL
          SELECT
            NULL,
            r.b
          FROM r
          WHERE NOT EXISTS (
            SELECT 1
            FROM l
            WHERE l.k IS NOT DISTINCT FROM r.k
          )
        sqlite: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r ON l.k IS r.k
        postgres, trino, bigquery, redshift: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r
            ON COALESCE(l.k, 0) = COALESCE(r.k, 0)
            AND (l.k IS NULL) = (r.k IS NULL)
        mariadb: |
          SELECT
            l.a,
            r.b
          FROM l
          LEFT JOIN r ON l.k <=> r.k
          UNION ALL
          SELECT
            NULL,
            r.b
          FROM r
          LEFT JOIN (
            SELECT DISTINCT
              k,
              1 AS found
            FROM l
          ) AS l ON r.k <=> l.k
          WHERE l.found IS NULL
        mysql: |
          SELECT
            l.a,
            r.b
          FROM l
          LEFT JOIN r ON l.k <=> r.k
          UNION ALL
          SELECT
            NULL,
            r.b
          FROM r
          WHERE NOT EXISTS (
            SELECT 1
            FROM l
            WHERE l.k <=> r.k
          )
        spark, databricks: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r ON l.k <=> r.k
        sqlserver, oracle: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r
            ON COALESCE(l.k, 0) = COALESCE(r.k, 0)
            AND CASE WHEN l.k IS NULL THEN 1 ELSE 0 END = CASE WHEN r.k IS NULL THEN 1 ELSE 0 END
        clickhouse: |
          SELECT
            l.a AS a,
            r.b AS b
          FROM l
          FULL JOIN r
            ON COALESCE(l.k, 0) = COALESCE(r.k, 0)
            AND (l.k IS NULL) = (r.k IS NULL)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: one inequality
    spec: |
      version: 1
      inputs: [{table: l}, {table: r}]
      simple:
        type: inner
        match:
          - {left: k, op: ">=", right: k}
        output: [in0.a, in1.b]
    rows:
      out0:
        - [k, a]
        - [1, one]
        - [null, lost]
      out1:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
      out2:
        - [k, b]
        - [3, trois]
        - [null, perdu]
    sql:
      out0:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT COALESCE(in0.k >= (
            SELECT MIN(in1.k)
            FROM r AS in1
          ), FALSE)
        sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE CASE WHEN in0.k >= (
              SELECT MIN(in1.k)
              FROM r AS in1
            ) THEN 1 ELSE 0 END = 0
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM l in0
          WHERE CASE WHEN in0.k >= (
              SELECT MIN(in1.k)
              FROM r in1
            ) THEN 1 ELSE 0 END = 0
        clickhouse: |
          SELECT
            in0.k,
            in0.a
          FROM l AS in0
          WHERE NOT COALESCE(in0.k >= (
            SELECT MIN(in1.k)
            FROM r AS in1
          ), FALSE)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift, sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k >= in1.k
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM l in0
          INNER JOIN r in1 ON in0.k >= in1.k
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM l AS in0
          INNER JOIN r AS in1 ON in0.k >= in1.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, bigquery, snowflake, redshift: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT COALESCE(in1.k <= (
            SELECT MAX(in0.k)
            FROM l AS in0
          ), FALSE)
        sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE CASE WHEN in1.k <= (
              SELECT MAX(in0.k)
              FROM l AS in0
            ) THEN 1 ELSE 0 END = 0
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM r in1
          WHERE CASE WHEN in1.k <= (
              SELECT MAX(in0.k)
              FROM l in0
            ) THEN 1 ELSE 0 END = 0
        clickhouse: |
          SELECT
            in1.k,
            in1.b
          FROM r AS in1
          WHERE NOT COALESCE(in1.k <= (
            SELECT MAX(in0.k)
            FROM l AS in0
          ), FALSE)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: a full join on an inequality
    query: |
      SELECT l.a, r.b FROM l FULL JOIN r ON l.k >= r.k
    rows:
      out:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [one, null]
        - [lost, null]
        - [null, trois]
        - [null, perdu]
    sql:
      out:
        duckdb, sqlite, databricks, trino, snowflake, sqlserver, oracle: |
          SELECT
            l.a,
            r.b
          FROM l
          FULL JOIN r ON l.k >= r.k
        h2, postgres, mariadb, mysql, spark, redshift: |
          SELECT
            l.a,
            r.b
          FROM l
          LEFT JOIN r ON l.k >= r.k
          UNION ALL
          SELECT
            NULL,
            b
          FROM r
          WHERE NOT COALESCE(k <= (
            SELECT MAX(l.k)
            FROM l
          ), FALSE)
        bigquery: |
          SELECT
            l.a,
            r.b
          FROM l
          INNER JOIN r ON l.k >= r.k
          UNION ALL
          SELECT
            a,
            NULL
          FROM l
          WHERE NOT COALESCE(k >= (
            SELECT MIN(r.k)
            FROM r
          ), FALSE)
          UNION ALL
          SELECT
            NULL,
            b
          FROM r
          WHERE NOT COALESCE(k <= (
            SELECT MAX(l.k)
            FROM l
          ), FALSE)
        clickhouse: |
          SELECT
            l.a AS a,
            r.b AS b
          FROM l
          INNER JOIN r ON l.k >= r.k
          UNION ALL
          SELECT
            a,
            NULL
          FROM l
          WHERE NOT COALESCE(k >= (
            SELECT MIN(r.k)
            FROM r
          ), FALSE)
          UNION ALL
          SELECT
            NULL,
            b
          FROM r
          WHERE NOT COALESCE(k <= (
            SELECT MAX(l.k)
            FROM l
          ), FALSE)
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: an anti join on a range
    query: |
      SELECT l.a FROM l ANTI JOIN r ON r.k BETWEEN l.k + 2 AND l.k + 3
    rows:
      out:
        - [a]
        - [two]
        - [two]
        - [lost]
    sql:
      out:
        duckdb, snowflake, redshift: |
          SELECT l.a
          FROM l
          LEFT JOIN r ON r.k BETWEEN l.k + 2 AND l.k + 3
          WHERE r.k IS NULL
        h2, sqlite, postgres, mariadb, mysql, trino, sqlserver, oracle: |
          SELECT l.a
          FROM l
          WHERE NOT EXISTS (
            SELECT 1
            FROM r
            WHERE r.k BETWEEN l.k + 2 AND l.k + 3
          )
        spark, databricks: |
          SELECT l.a
          FROM l
          LEFT ANTI JOIN r ON r.k BETWEEN l.k + 2 AND l.k + 3
        bigquery: |
          SELECT l.a
          FROM l
          LEFT JOIN (
            SELECT DISTINCT l.k
            FROM l
            CROSS JOIN r
            WHERE r.k BETWEEN l.k + 2 AND l.k + 3
          ) AS matched ON l.k = matched.k
          WHERE matched.k IS NULL
        clickhouse: |
          SELECT l.a AS a
          FROM l
          LEFT JOIN (
            SELECT DISTINCT l.k AS k
            FROM l
            CROSS JOIN r
            WHERE r.k BETWEEN l.k + 2 AND l.k + 3
          ) AS matched ON l.k = matched.k
          WHERE matched.k IS NULL
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: a left join on OR
    query: |
      SELECT l.a, r.b FROM l LEFT JOIN r ON l.k = r.k OR l.k + 2 = r.k
    verdict: advanced
    rows:
      out:
        - [a, b]
        - [two, deux]
        - [two, deux]
        - [two, zwei]
        - [two, zwei]
        - [one, trois]
        - [lost, null]
    sql:
      out:
        duckdb, h2, sqlite, postgres, mariadb, mysql, spark, databricks, trino, snowflake, redshift, sqlserver, oracle: |
          SELECT
            l.a,
            r.b
          FROM l
          LEFT JOIN r ON l.k = r.k OR l.k + 2 = r.k
        bigquery: |
          SELECT
            l.a,
            r.b
          FROM l
          INNER JOIN r ON l.k = r.k OR l.k + 2 = r.k
          UNION ALL
          SELECT
            l.a,
            NULL
          FROM l
          WHERE NOT EXISTS (
            SELECT 1
            FROM r
            WHERE l.k = r.k
          )
            AND NOT EXISTS (
              SELECT 1
              FROM r AS r_2
              WHERE l.k + 2 = r_2.k
            )
        clickhouse: |
          SELECT
            l.a AS a,
            r.b AS b
          FROM l
          INNER JOIN r ON l.k = r.k OR l.k + 2 = r.k
          UNION ALL
          SELECT
            l.a AS a,
            NULL
          FROM l
          LEFT ANTI JOIN r ON l.k = r.k
          LEFT ANTI JOIN r AS r_2 ON l.k + 2 = r_2.k
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: as-of, whose tie breaks on the other columns
    query: |
      SELECT l.a, r.b FROM l ASOF LEFT JOIN r ON l.k <= r.k
    rows:
      out:
        - [a, b]
        - [one, deux]
        - [two, deux]
        - [two, deux]
        - [lost, null]
    sql:
      out:
        duckdb: |
          SELECT
            l.a,
            r.b
          FROM l
          ASOF LEFT JOIN (
            SELECT
              k,
              b
            FROM (
              SELECT
                k,
                b,
                ROW_NUMBER() OVER (PARTITION BY k ORDER BY b) AS tie_rank
              FROM r
              WHERE k IS NOT NULL
            ) AS r
            WHERE tie_rank = 1
          ) AS r ON l.k <= r.k
        h2: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC, is_left, STRINGTOUTF8(b) DESC NULLS FIRST
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        sqlite, spark, databricks, bigquery: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC, is_left, b DESC NULLS FIRST
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        postgres: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC, is_left, b COLLATE "C" DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        mariadb: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC,
                          is_left,
                          CASE WHEN b IS NOT NULL THEN 1 ELSE 0 END,
                          CONVERT(b USING utf8mb4) COLLATE utf8mb4_nopad_bin DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        mysql: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC,
                          is_left,
                          CASE WHEN b IS NOT NULL THEN 1 ELSE 0 END,
                          CONVERT(b USING utf8mb4) COLLATE utf8mb4_0900_bin DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        trino: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC NULLS FIRST, is_left, b DESC NULLS FIRST
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        snowflake: |
          SELECT
            l.a,
            r.b
          FROM l
          ASOF JOIN (
            SELECT
              k,
              b
            FROM (
              SELECT
                k,
                b,
                ROW_NUMBER() OVER (PARTITION BY k ORDER BY b) AS tie_rank
              FROM r
              WHERE k IS NOT NULL
            ) AS r
            WHERE tie_rank = 1
          ) AS r MATCH_CONDITION (l.k <= r.k)
        redshift: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC, is_left, b || CHR(1) DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        sqlserver: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT_BIG(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC,
                          is_left,
                          CASE WHEN b IS NOT NULL THEN 1 ELSE 0 END,
                          (b + NCHAR(1)) COLLATE Latin1_General_100_BIN2 DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
        oracle: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                FIRST_VALUE(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC, is_left, b DESC
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) timeline
              ) timeline
            ) timeline
            WHERE is_left = 1
          ) joined
        clickhouse: |
          SELECT
            a,
            b
          FROM (
            SELECT
              a,
              b
            FROM (
              SELECT
                a,
                first_value_respect_nulls(timeline.b) OVER (
                  PARTITION BY partner ORDER BY is_left ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                ) AS b,
                is_left
              FROM (
                SELECT
                  a,
                  b,
                  is_left,
                  CASE
                    WHEN asof_time IS NOT NULL
                      THEN COUNT(CASE WHEN is_left = 0 THEN is_left END) OVER (
                        ORDER BY asof_time DESC NULLS FIRST, is_left, b DESC NULLS FIRST
                        ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW
                      )
                    ELSE 0
                  END AS partner
                FROM (
                  SELECT
                    NULL AS a,
                    b,
                    k AS asof_time,
                    0 AS is_left
                  FROM r
                  WHERE k IS NOT NULL
                  UNION ALL
                  SELECT
                    a,
                    NULL,
                    k,
                    1
                  FROM l
                ) AS timeline
              ) AS timeline
            ) AS timeline
            WHERE is_left = 1
          ) AS joined
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1

  - name: by position
    spec: |
      version: 1
      inputs:
        - {table: l, order_by: [k]}
        - {table: r, order_by: [k]}
      simple: {by: position, output: [in0.a, in1.b]}
    rows:
      out1:
        - [a, b]
        - [one, deux]
        - [two, zwei]
        - [two, trois]
        - [lost, perdu]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          ANTI JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        h2: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, STRINGTOUTF8(in0.a) NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, STRINGTOUTF8(in1.b) NULLS LAST) AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        sqlite: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
              FROM r AS in1
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          WHERE in1.row_num IS NULL
        postgres: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a COLLATE "C") AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k, in1.b COLLATE "C") AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        mariadb: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_nopad_bin
              ) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                  in1.k,
                  CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                  CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_nopad_bin
                ) AS row_num
              FROM r AS in1
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          WHERE in1.row_num IS NULL
        mysql: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_0900_bin
              ) AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                  in1.k,
                  CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                  CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_0900_bin
                ) AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        spark, databricks: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT ANTI JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        trino: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        bigquery: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        snowflake: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
              FROM r AS in1
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          WHERE in1.row_num IS NULL
        redshift: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a || CHR(1)) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k, in1.b || CHR(1)) AS row_num
              FROM r AS in1
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          WHERE in1.row_num IS NULL
        sqlserver: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                (in0.a + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              ) AS row_num
            FROM l AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                  in1.k,
                  CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                  (in1.b + NCHAR(1)) COLLATE Latin1_General_100_BIN2
                ) AS row_num
              FROM r AS in1
            ) AS in1
            WHERE in0.row_num = in1.row_num
          )
        oracle: |
          SELECT
            in0.k,
            in0.a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l in0
          ) in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in1.k,
                in1.b,
                ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
              FROM r in1
            ) in1
            WHERE in0.row_num = in1.row_num
          )
        clickhouse: |
          SELECT
            in0.k AS k,
            in0.a AS a
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          LEFT ANTI JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out1:
        duckdb, trino, snowflake: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        h2: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, STRINGTOUTF8(in0.a) NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, STRINGTOUTF8(in1.b) NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        sqlite, spark, databricks, bigquery: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        postgres: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a COLLATE "C") AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b COLLATE "C") AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        mariadb: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_nopad_bin
              ) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_nopad_bin
              ) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        mysql: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_0900_bin
              ) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_0900_bin
              ) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        redshift: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a || CHR(1)) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b || CHR(1)) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        sqlserver: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                in0.k,
                CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                (in0.a + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              ) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                (in1.b + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              ) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        oracle: |
          SELECT
            in0.a,
            in1.b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l in0
          ) in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r in1
          ) in1 ON in0.row_num = in1.row_num
        clickhouse: |
          SELECT
            in0.a AS a,
            in1.b AS b
          FROM (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1 ON in0.row_num = in1.row_num
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
      out2:
        duckdb: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1
          ANTI JOIN (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0 ON in0.row_num = in1.row_num
        h2: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, STRINGTOUTF8(in1.b) NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, STRINGTOUTF8(in0.a) NULLS LAST) AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        sqlite: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
              FROM l AS in0
            ) AS in0
          ) AS in0 ON in1.row_num = in0.row_num
          WHERE in0.row_num IS NULL
        postgres: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b COLLATE "C") AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k, in0.a COLLATE "C") AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        mariadb: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_nopad_bin
              ) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                  in0.k,
                  CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                  CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_nopad_bin
                ) AS row_num
              FROM l AS in0
            ) AS in0
          ) AS in0 ON in1.row_num = in0.row_num
          WHERE in0.row_num IS NULL
        mysql: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                CONVERT(in1.b USING utf8mb4) COLLATE utf8mb4_0900_bin
              ) AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                  in0.k,
                  CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                  CONVERT(in0.a USING utf8mb4) COLLATE utf8mb4_0900_bin
                ) AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        spark, databricks: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT ANTI JOIN (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
            FROM l AS in0
          ) AS in0 ON in0.row_num = in1.row_num
        trino: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        bigquery: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k NULLS LAST, in1.b NULLS LAST) AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k NULLS LAST, in0.a NULLS LAST) AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        snowflake: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
              FROM l AS in0
            ) AS in0
          ) AS in0 ON in1.row_num = in0.row_num
          WHERE in0.row_num IS NULL
        redshift: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b || CHR(1)) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT JOIN (
            SELECT DISTINCT row_num
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k, in0.a || CHR(1)) AS row_num
              FROM l AS in0
            ) AS in0
          ) AS in0 ON in1.row_num = in0.row_num
          WHERE in0.row_num IS NULL
        sqlserver: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (
                ORDER BY CASE WHEN in1.k IS NULL THEN 1 ELSE 0 END,
                in1.k,
                CASE WHEN in1.b IS NULL THEN 1 ELSE 0 END,
                (in1.b + NCHAR(1)) COLLATE Latin1_General_100_BIN2
              ) AS row_num
            FROM r AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (
                  ORDER BY CASE WHEN in0.k IS NULL THEN 1 ELSE 0 END,
                  in0.k,
                  CASE WHEN in0.a IS NULL THEN 1 ELSE 0 END,
                  (in0.a + NCHAR(1)) COLLATE Latin1_General_100_BIN2
                ) AS row_num
              FROM l AS in0
            ) AS in0
            WHERE in0.row_num = in1.row_num
          )
        oracle: |
          SELECT
            in1.k,
            in1.b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r in1
          ) in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM (
              SELECT
                in0.k,
                in0.a,
                ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
              FROM l in0
            ) in0
            WHERE in0.row_num = in1.row_num
          )
        clickhouse: |
          SELECT
            in1.k AS k,
            in1.b AS b
          FROM (
            SELECT
              in1.k,
              in1.b,
              ROW_NUMBER() OVER (ORDER BY in1.k, in1.b) AS row_num
            FROM r AS in1
          ) AS in1
          LEFT ANTI JOIN (
            SELECT
              in0.k,
              in0.a,
              ROW_NUMBER() OVER (ORDER BY in0.k, in0.a) AS row_num
            FROM l AS in0
          ) AS in0 ON in0.row_num = in1.row_num
          SETTINGS join_use_nulls = 1,
            join_default_strictness = 'ALL',
            group_by_use_nulls = 1,
            aggregate_functions_null_for_empty = 1
