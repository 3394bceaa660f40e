# Spatial joins, which run on DuckDB and on PostGIS.
version: 1
dialects: [postgres, trino, bigquery, snowflake, databricks]

tables:
  shops:
    columns: {shop: INTEGER, spot: GEOMETRY}
    rows:
      - [1, POINT (1 1)]
      - [2, POINT (2 1)]
      - [3, POINT (5 5)]
      - [4, null]
  zones:
    columns: {zone: INTEGER, area: GEOMETRY}
    rows:
      - [7, "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))"]

cases:
  - name: a point on the edge is not contained
    spec: |
      version: 1
      inputs: [{table: shops}, {table: zones}]
      advanced:
        joins:
          - {input: in1, type: inner, condition: "ST_Contains(in1.area, in0.spot)"}
        expressions: [in0.shop, in1.zone]
    rows:
      out:
        - [shop, zone]
        - [1, 7]
      out0:
        - [shop, spot]
        - [2, POINT (2 1)]
        - [3, POINT (5 5)]
        - [4, null]
    sql:
      out:
        postgres, trino, databricks: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_Contains(in1.area, in0.spot)
        bigquery: |
          error[unsupported]: cannot translate ST_Contains(in1.area, in0.spot) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_CONTAINS(in1.area, in0.spot)
      out0:
        postgres, trino: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM zones AS in1
            WHERE ST_Contains(in1.area, in0.spot)
          )
        bigquery: |
          error[unsupported]: cannot translate ST_Contains(in1.area, in0.spot) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT JOIN (
            SELECT
              in1.area,
              1 AS found
            FROM zones AS in1
          ) AS in1 ON ST_CONTAINS(in1.area, in0.spot)
          WHERE in1.found IS NULL
        databricks: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT ANTI JOIN zones AS in1 ON ST_Contains(in1.area, in0.spot)

  - name: a point on the edge intersects
    spec: |
      version: 1
      inputs: [{table: shops}, {table: zones}]
      advanced:
        joins:
          - {input: in1, type: inner, condition: "ST_Intersects(in1.area, in0.spot)"}
        expressions: [in0.shop, in1.zone]
    rows:
      out:
        - [shop, zone]
        - [1, 7]
        - [2, 7]
      out0:
        - [shop, spot]
        - [3, POINT (5 5)]
        - [4, null]
    sql:
      out:
        postgres, trino, databricks: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_Intersects(in1.area, in0.spot)
        bigquery: |
          error[unsupported]: cannot translate ST_Intersects(in1.area, in0.spot) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_INTERSECTS(in1.area, in0.spot)
      out0:
        postgres, trino: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM zones AS in1
            WHERE ST_Intersects(in1.area, in0.spot)
          )
        bigquery: |
          error[unsupported]: cannot translate ST_Intersects(in1.area, in0.spot) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT JOIN (
            SELECT
              in1.area,
              1 AS found
            FROM zones AS in1
          ) AS in1 ON ST_INTERSECTS(in1.area, in0.spot)
          WHERE in1.found IS NULL
        databricks: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT ANTI JOIN zones AS in1 ON ST_Intersects(in1.area, in0.spot)

  - name: within a distance
    spec: |
      version: 1
      inputs: [{table: shops}, {table: zones}]
      advanced:
        joins:
          - {input: in1, type: inner, condition: "ST_DWithin(in0.spot, in1.area, 4.3)"}
        expressions: [in0.shop, in1.zone]
    rows:
      out:
        - [shop, zone]
        - [1, 7]
        - [2, 7]
        - [3, 7]
      out0:
        - [shop, spot]
        - [4, null]
    sql:
      out:
        postgres, databricks: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_DWithin(in0.spot, in1.area, 4.3)
        trino: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_Distance(in0.spot, in1.area) <= 4.3
        bigquery: |
          error[unsupported]: cannot translate ST_DWithin(in0.spot, in1.area, 4.3) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in1.zone
          FROM shops AS in0
          INNER JOIN zones AS in1 ON ST_DISTANCE(in0.spot, in1.area) <= 4.3
      out0:
        postgres: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM zones AS in1
            WHERE ST_DWithin(in0.spot, in1.area, 4.3)
          )
        trino: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          WHERE NOT EXISTS (
            SELECT 1
            FROM zones AS in1
            WHERE ST_Distance(in0.spot, in1.area) <= 4.3
          )
        bigquery: |
          error[unsupported]: cannot translate ST_DWithin(in0.spot, in1.area, 4.3) to bigquery: it cannot do that with a value of type GEOMETRY
        snowflake: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT JOIN (
            SELECT
              in1.area,
              1 AS found
            FROM zones AS in1
          ) AS in1 ON ST_DISTANCE(in0.spot, in1.area) <= 4.3
          WHERE in1.found IS NULL
        databricks: |
          SELECT
            in0.shop,
            in0.spot
          FROM shops AS in0
          LEFT ANTI JOIN zones AS in1 ON ST_DWithin(in0.spot, in1.area, 4.3)
