# A join that is written with (+) has the rows, the rejects and the verdict of an outer join.
version: 1
dialects: [duckdb, oracle]

tables:
  shelves:
    columns: {id: INTEGER}
    rows: [[1], [2], [3]]
  boxes:
    columns: {shelf: INTEGER, qty: INTEGER}
    rows: [[1, 9], [2, 4], [7, 8]]

cases:
  - name: the marked side is the optional one
    from: oracle
    schema: false
    refused: [mariadb]
    query: SELECT s.id, b.qty FROM shelves s, boxes b WHERE s.id = b.shelf(+)
    verdict: simple
    rows:
      out: [[id, qty], [1, 9], [2, 4], [3, null]]
      out0: [[id]]
      out2: [[shelf, qty], [7, 8]]
    sql:
      out:
        duckdb: |
          SELECT
            s.id,
            b.qty
          FROM shelves AS s
          LEFT JOIN boxes AS b ON s.id = b.shelf
        oracle: |
          SELECT
            s.id,
            b.qty
          FROM shelves s
          LEFT JOIN boxes b ON s.id = b.shelf
      out0:
        duckdb: |
          SELECT s.*
          FROM shelves AS s
          WHERE FALSE
        oracle: |
          SELECT s.*
          FROM shelves s
          WHERE 0 = 1
      out2:
        duckdb: |
          SELECT b.*
          FROM boxes AS b
          ANTI JOIN shelves AS s ON s.id = b.shelf
        oracle: |
          SELECT b.*
          FROM boxes b
          WHERE NOT EXISTS (
            SELECT 1
            FROM shelves s
            WHERE s.id = b.shelf
          )
  - name: a marked filter belongs to the join, and so rejects rows
    from: oracle
    query: SELECT s.id, b.qty FROM boxes b, shelves s WHERE s.id = b.shelf(+) AND b.qty(+) > 5
    verdict: advanced
    rows:
      out: [[id, qty], [1, 9], [2, null], [3, null]]
      out0: [[shelf, qty], [2, 4], [7, 8]]
    sql:
      out:
        duckdb: |
          SELECT
            s.id,
            b.qty
          FROM boxes AS b
          RIGHT JOIN shelves AS s
            ON s.id = b.shelf
            AND b.qty > 5
        oracle: |
          SELECT
            s.id,
            b.qty
          FROM boxes b
          RIGHT JOIN shelves s
            ON s.id = b.shelf
            AND b.qty > 5
      out0:
        duckdb: |
          SELECT
            b.shelf,
            b.qty
          FROM boxes AS b
          ANTI JOIN shelves AS s
            ON s.id = b.shelf
            AND b.qty > 5
        oracle: |
          SELECT
            b.shelf,
            b.qty
          FROM boxes b
          WHERE NOT EXISTS (
            SELECT 1
            FROM shelves s
            WHERE s.id = b.shelf
              AND b.qty > 5
          )
  - name: one comparison without the mark makes the join an inner one
    from: redshift
    query: SELECT s.id, b.qty FROM shelves s, boxes b WHERE s.id = b.shelf(+) AND s.id < b.qty
    verdict: simple
    rows:
      out: [[id, qty], [1, 9], [2, 4]]
      out0: [[id], [3]]
    sql:
      out:
        duckdb: |
          SELECT
            s.id,
            b.qty
          FROM shelves AS s
          INNER JOIN boxes AS b
            ON s.id = b.shelf
            AND s.id < b.qty
        oracle: |
          SELECT
            s.id,
            b.qty
          FROM shelves s
          INNER JOIN boxes b
            ON s.id = b.shelf
            AND s.id < b.qty
      out0:
        duckdb: |
          SELECT s.id
          FROM shelves AS s
          ANTI JOIN boxes AS b
            ON s.id = b.shelf
            AND s.id < b.qty
        oracle: |
          SELECT s.id
          FROM shelves s
          WHERE NOT EXISTS (
            SELECT 1
            FROM boxes b
            WHERE s.id = b.shelf
              AND s.id < b.qty
          )
