# The four join types of Talend's page on its Join processor, both settings of Merge input records,
# and a key path. The page has no rows, so these are made up.
version: 1
dialects: [duckdb, postgres, spark, bigquery, snowflake]

tables:
  orders:
    columns: {order_id: INTEGER, customer: INTEGER}
    rows:
      - [1, 7]
      - [2, 9]
  customers:
    columns: {id: INTEGER, city: VARCHAR(20)}
    rows:
      - [7, Oslo]
      - [8, Lima]
  nested_orders:
    columns: {order_id: INTEGER, customer: "STRUCT<id INTEGER>"}
    rows:
      - [1, {id: 7}]
      - [2, {id: 9}]
      - [3, null]

cases:
  - name: inner join
    spec: |
      version: 1
      like: talend
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: customer, right: id}
    rows:
      out1:
        - [left, right]
        - [{order_id: 1, customer: 7}, {id: 7, city: Oslo}]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          ANTI JOIN customers AS in1 ON in0.customer = in1.id
        postgres, bigquery: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM customers AS in1
            WHERE in0.customer = in1.id
          )
        spark: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          LEFT ANTI JOIN customers AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.id
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
          WHERE in1.id IS NULL
      out1:
        duckdb: |
          SELECT
            STRUCT_PACK(order_id := in0.order_id, customer := in0.customer) AS "left",
            STRUCT_PACK(id := in1.id, city := in1.city) AS "right"
          FROM orders AS in0
          INNER JOIN customers AS in1 ON in0.customer = in1.id
        postgres: |
          SELECT
            JSONB_BUILD_OBJECT('order_id', in0.order_id, 'customer', in0.customer) AS "left",
            JSONB_BUILD_OBJECT('id', in1.id, 'city', in1.city) AS "right"
          FROM orders AS in0
          INNER JOIN customers AS in1 ON in0.customer = in1.id
        spark: |
          SELECT
            NAMED_STRUCT('order_id', in0.order_id, 'customer', in0.customer) AS `left`,
            NAMED_STRUCT('id', in1.id, 'city', in1.city) AS `right`
          FROM orders AS in0
          INNER JOIN customers AS in1 ON in0.customer = in1.id
        bigquery: |
          SELECT
            STRUCT(in0.order_id AS order_id, in0.customer AS customer) AS `left`,
            STRUCT(in1.id AS id, in1.city AS city) AS `right`
          FROM orders AS in0
          INNER JOIN customers AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            OBJECT_CONSTRUCT_KEEP_NULL('order_id', in0.order_id, 'customer', in0.customer) AS "LEFT",
            OBJECT_CONSTRUCT_KEEP_NULL('id', in1.id, 'city', in1.city) AS "RIGHT"
          FROM orders AS in0
          INNER JOIN customers AS in1 ON in0.customer = in1.id
      out2:
        duckdb: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          ANTI JOIN orders AS in0 ON in0.customer = in1.id
        postgres, bigquery: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM orders AS in0
            WHERE in0.customer = in1.id
          )
        spark: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          LEFT ANTI JOIN orders AS in0 ON in0.customer = in1.id
        snowflake: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.customer
            FROM orders AS in0
          ) AS in0 ON in1.id = in0.customer
          WHERE in0.customer IS NULL

  - name: left outer join
    spec: |
      version: 1
      like: talend
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: left outer
        match:
          - {left: customer, right: id}
    rows:
      out1:
        - [left, right]
        - [{order_id: 1, customer: 7}, {id: 7, city: Oslo}]
        - [{order_id: 2, customer: 9}, null]
    sql:
      out0:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          WHERE FALSE
      out1:
        duckdb: |
          SELECT
            STRUCT_PACK(order_id := in0.order_id, customer := in0.customer) AS "left",
            CASE WHEN in1.present IS NOT NULL THEN STRUCT_PACK(id := in1.id, city := in1.city) END AS "right"
          FROM orders AS in0
          LEFT JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        postgres: |
          SELECT
            JSONB_BUILD_OBJECT('order_id', in0.order_id, 'customer', in0.customer) AS "left",
            CASE
              WHEN in1.present IS NOT NULL THEN JSONB_BUILD_OBJECT('id', in1.id, 'city', in1.city)
            END AS "right"
          FROM orders AS in0
          LEFT JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        spark: |
          SELECT
            NAMED_STRUCT('order_id', in0.order_id, 'customer', in0.customer) AS `left`,
            CASE WHEN in1.present IS NOT NULL THEN NAMED_STRUCT('id', in1.id, 'city', in1.city) END AS `right`
          FROM orders AS in0
          LEFT JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        bigquery: |
          SELECT
            STRUCT(in0.order_id AS order_id, in0.customer AS customer) AS `left`,
            CASE WHEN in1.present IS NOT NULL THEN STRUCT(in1.id AS id, in1.city AS city) END AS `right`
          FROM orders AS in0
          LEFT JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            OBJECT_CONSTRUCT_KEEP_NULL('order_id', in0.order_id, 'customer', in0.customer) AS "LEFT",
            CASE
              WHEN in1.present IS NOT NULL THEN OBJECT_CONSTRUCT_KEEP_NULL('id', in1.id, 'city', in1.city)
            END AS "RIGHT"
          FROM orders AS in0
          LEFT JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
      out2:
        duckdb: |
          SELECT
            in1.id,
            in1.city
          FROM (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1
          ANTI JOIN orders AS in0 ON in0.customer = in1.id
        postgres, bigquery: |
          SELECT
            in1.id,
            in1.city
          FROM (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM orders AS in0
            WHERE in0.customer = in1.id
          )
        spark: |
          SELECT
            in1.id,
            in1.city
          FROM (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1
          LEFT ANTI JOIN orders AS in0 ON in0.customer = in1.id
        snowflake: |
          SELECT
            in1.id,
            in1.city
          FROM (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1
          LEFT JOIN (
            SELECT DISTINCT in0.customer
            FROM orders AS in0
          ) AS in0 ON in1.id = in0.customer
          WHERE in0.customer IS NULL

  - name: right outer join
    spec: |
      version: 1
      like: talend
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: right outer
        match:
          - {left: customer, right: id}
    rows:
      out1:
        - [left, right]
        - [{order_id: 1, customer: 7}, {id: 7, city: Oslo}]
        - [null, {id: 8, city: Lima}]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.order_id,
            in0.customer
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          ANTI JOIN customers AS in1 ON in0.customer = in1.id
        postgres, bigquery: |
          SELECT
            in0.order_id,
            in0.customer
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM customers AS in1
            WHERE in0.customer = in1.id
          )
        spark: |
          SELECT
            in0.order_id,
            in0.customer
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          LEFT ANTI JOIN customers AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            in0.order_id,
            in0.customer
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.id
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
          WHERE in1.id IS NULL
      out1:
        duckdb: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN STRUCT_PACK(order_id := in0.order_id, customer := in0.customer)
            END AS "left",
            STRUCT_PACK(id := in1.id, city := in1.city) AS "right"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          RIGHT JOIN customers AS in1 ON in0.customer = in1.id
        postgres: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN JSONB_BUILD_OBJECT('order_id', in0.order_id, 'customer', in0.customer)
            END AS "left",
            JSONB_BUILD_OBJECT('id', in1.id, 'city', in1.city) AS "right"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          RIGHT JOIN customers AS in1 ON in0.customer = in1.id
        spark: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN NAMED_STRUCT('order_id', in0.order_id, 'customer', in0.customer)
            END AS `left`,
            NAMED_STRUCT('id', in1.id, 'city', in1.city) AS `right`
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          RIGHT JOIN customers AS in1 ON in0.customer = in1.id
        bigquery: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL THEN STRUCT(in0.order_id AS order_id, in0.customer AS customer)
            END AS `left`,
            STRUCT(in1.id AS id, in1.city AS city) AS `right`
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          RIGHT JOIN customers AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN OBJECT_CONSTRUCT_KEEP_NULL('order_id', in0.order_id, 'customer', in0.customer)
            END AS "LEFT",
            OBJECT_CONSTRUCT_KEEP_NULL('id', in1.id, 'city', in1.city) AS "RIGHT"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          RIGHT JOIN customers AS in1 ON in0.customer = in1.id
      out2:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          WHERE FALSE

  - name: full outer join
    spec: |
      version: 1
      like: talend
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: full outer
        match:
          - {left: customer, right: id}
    rows:
      out1:
        - [left, right]
        - [{order_id: 1, customer: 7}, {id: 7, city: Oslo}]
        - [{order_id: 2, customer: 9}, null]
        - [null, {id: 8, city: Lima}]
    sql:
      out0:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            order_id,
            customer
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          WHERE FALSE
      out1:
        duckdb: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN STRUCT_PACK(order_id := in0.order_id, customer := in0.customer)
            END AS "left",
            CASE WHEN in1.present IS NOT NULL THEN STRUCT_PACK(id := in1.id, city := in1.city) END AS "right"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          FULL JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        postgres: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN JSONB_BUILD_OBJECT('order_id', in0.order_id, 'customer', in0.customer)
            END AS "left",
            CASE
              WHEN in1.present IS NOT NULL THEN JSONB_BUILD_OBJECT('id', in1.id, 'city', in1.city)
            END AS "right"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          FULL JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        spark: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN NAMED_STRUCT('order_id', in0.order_id, 'customer', in0.customer)
            END AS `left`,
            CASE WHEN in1.present IS NOT NULL THEN NAMED_STRUCT('id', in1.id, 'city', in1.city) END AS `right`
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          FULL JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        bigquery: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL THEN STRUCT(in0.order_id AS order_id, in0.customer AS customer)
            END AS `left`,
            CASE WHEN in1.present IS NOT NULL THEN STRUCT(in1.id AS id, in1.city AS city) END AS `right`
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          FULL JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
        snowflake: |
          SELECT
            CASE
              WHEN in0.present IS NOT NULL
                THEN OBJECT_CONSTRUCT_KEEP_NULL('order_id', in0.order_id, 'customer', in0.customer)
            END AS "LEFT",
            CASE
              WHEN in1.present IS NOT NULL THEN OBJECT_CONSTRUCT_KEEP_NULL('id', in1.id, 'city', in1.city)
            END AS "RIGHT"
          FROM (
            SELECT
              in0.order_id,
              in0.customer,
              1 AS present
            FROM orders AS in0
          ) AS in0
          FULL JOIN (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1 ON in0.customer = in1.id
      out2:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            id,
            city
          FROM (
            SELECT
              in1.id,
              in1.city,
              1 AS present
            FROM customers AS in1
          ) AS in1
          WHERE FALSE

  - name: merged input records
    spec: |
      version: 1
      like: talend
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: full outer
        match:
          - {left: customer, right: id}
      naming: {shape: flat}
    rows:
      out1:
        - [order_id, customer, id, city]
        - [1, 7, 7, Oslo]
        - [2, 9, null, null]
        - [null, null, 8, Lima]
    sql:
      out0:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            in0.order_id,
            in0.customer
          FROM orders AS in0
          WHERE FALSE
      out1:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            in0.order_id,
            in0.customer,
            in1.id,
            in1.city
          FROM orders AS in0
          FULL JOIN customers AS in1 ON in0.customer = in1.id
      out2:
        duckdb, postgres, spark, bigquery, snowflake: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          WHERE FALSE

  - name: a key path
    spec: |
      version: 1
      like: talend
      inputs: [{table: nested_orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: .customer.id, right: id}
        output: [in0.order_id, in1.city]
      naming: {shape: flat}
    verdict: recognized
    rows:
      out0:
        - [order_id, customer]
        - [2, {id: 9}]
        - [3, null]
      out1:
        - [order_id, city]
        - [1, Oslo]
      out2:
        - [id, city]
        - [8, Lima]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.order_id,
            in0.customer
          FROM nested_orders AS in0
          ANTI JOIN customers AS in1 ON in0.customer.id = in1.id
        postgres: |
          SELECT
            in0.order_id,
            in0.customer
          FROM nested_orders AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM customers AS in1
            WHERE CAST(in0.customer #>> '{id}' AS INTEGER) = in1.id
          )
        spark: |
          SELECT
            in0.order_id,
            in0.customer
          FROM nested_orders AS in0
          LEFT ANTI JOIN customers AS in1 ON in0.customer.id = in1.id
        bigquery: |
          SELECT
            in0.order_id,
            in0.customer
          FROM nested_orders AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM customers AS in1
            WHERE in0.customer.id = in1.id
          )
        snowflake: |
          SELECT
            in0.order_id,
            in0.customer
          FROM nested_orders AS in0
          LEFT JOIN (
            SELECT DISTINCT in1.id
            FROM customers AS in1
          ) AS in1 ON CAST(CAST(GET_PATH(in0.customer, 'id') AS VARCHAR) AS INTEGER) = in1.id
          WHERE in1.id IS NULL
      out1:
        duckdb, spark, bigquery: |
          SELECT
            in0.order_id,
            in1.city
          FROM nested_orders AS in0
          INNER JOIN customers AS in1 ON in0.customer.id = in1.id
        postgres: |
          SELECT
            in0.order_id,
            in1.city
          FROM nested_orders AS in0
          INNER JOIN customers AS in1 ON CAST(in0.customer #>> '{id}' AS INTEGER) = in1.id
        snowflake: |
          SELECT
            in0.order_id,
            in1.city
          FROM nested_orders AS in0
          INNER JOIN customers AS in1
            ON CAST(CAST(GET_PATH(in0.customer, 'id') AS VARCHAR) AS INTEGER) = in1.id
      out2:
        duckdb: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          ANTI JOIN nested_orders AS in0 ON in0.customer.id = in1.id
        postgres: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM nested_orders AS in0
            WHERE CAST(in0.customer #>> '{id}' AS INTEGER) = in1.id
          )
        spark: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          LEFT ANTI JOIN nested_orders AS in0 ON in0.customer.id = in1.id
        bigquery: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          WHERE NOT EXISTS (
            SELECT 1
            FROM nested_orders AS in0
            WHERE in0.customer.id = in1.id
          )
        snowflake: |
          SELECT
            in1.id,
            in1.city
          FROM customers AS in1
          LEFT JOIN (
            SELECT DISTINCT CAST(CAST(GET_PATH(in0.customer, 'id') AS VARCHAR) AS INTEGER) AS key_value
            FROM nested_orders AS in0
          ) AS in0 ON in1.id = in0.key_value
          WHERE in0.key_value IS NULL
