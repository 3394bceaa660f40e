# The examples of Prophecy's page on moving from Alteryx's Join tool. The page names the tables and
# keys and gives no rows, so these rows are made up.
version: 1
dialects: [duckdb, databricks]

tables:
  sales:
    columns: {RepID: INTEGER, Month: DATE, Amount: INTEGER}
    rows:
      - [1, 2024-01-01, 500]
      - [1, 2024-02-01, 650]
      - [2, 2024-01-01, 300]
      - [null, 2024-01-01, 25]
  quota:
    columns: {RepID: INTEGER, Month: DATE, Quota: INTEGER}
    rows:
      - [1, 2024-01-01, 450]
      - [2, 2024-01-01, 400]
      - [3, 2024-01-01, 200]
      - [null, 2024-01-01, 0]

cases:
  - name: L, J and R, in which NULL keys match
    spec: |
      version: 1
      like: alteryx
      inputs: [{table: sales}, {table: quota}]
      simple:
        type: inner
        match:
          - {left: RepID, right: RepID}
          - {left: Month, right: Month}
    verdict: recognized
    rows:
      out0:
        - [RepID, Month, Amount]
        - [1, 2024-02-01, 650]
      out1:
        - [RepID, Month, Amount, Right_RepID, Right_Month, Quota]
        - [1, 2024-01-01, 500, 1, 2024-01-01, 450]
        - [2, 2024-01-01, 300, 2, 2024-01-01, 400]
        - [null, 2024-01-01, 25, null, 2024-01-01, 0]
      out2:
        - [RepID, Month, Quota]
        - [3, 2024-01-01, 200]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount
          FROM sales AS in0
          ANTI JOIN quota AS in1
            ON in0.RepID IS NOT DISTINCT FROM in1.RepID
            AND in0.Month IS NOT DISTINCT FROM in1.Month
        databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount
          FROM sales AS in0
          LEFT ANTI JOIN quota AS in1
            ON in0.RepID <=> in1.RepID
            AND in0.Month <=> in1.Month
      out1:
        duckdb: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount,
            in1.RepID AS Right_RepID,
            in1.Month AS Right_Month,
            in1.Quota
          FROM sales AS in0
          INNER JOIN quota AS in1
            ON in0.RepID IS NOT DISTINCT FROM in1.RepID
            AND in0.Month IS NOT DISTINCT FROM in1.Month
        databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount,
            in1.RepID AS Right_RepID,
            in1.Month AS Right_Month,
            in1.Quota
          FROM sales AS in0
          INNER JOIN quota AS in1
            ON in0.RepID <=> in1.RepID
            AND in0.Month <=> in1.Month
      out2:
        duckdb: |
          SELECT
            in1.RepID,
            in1.Month,
            in1.Quota
          FROM quota AS in1
          ANTI JOIN sales AS in0
            ON in0.RepID IS NOT DISTINCT FROM in1.RepID
            AND in0.Month IS NOT DISTINCT FROM in1.Month
        databricks: |
          SELECT
            in1.RepID,
            in1.Month,
            in1.Quota
          FROM quota AS in1
          LEFT ANTI JOIN sales AS in0
            ON in0.RepID <=> in1.RepID
            AND in0.Month <=> in1.Month

  - name: J as an inner join with stars
    spec: |
      version: 1
      inputs: [{table: sales}, {table: quota}]
      advanced:
        dialect: databricks
        joins:
          - {input: in1, type: inner, condition: in0.RepID = in1.RepID AND in0.Month = in1.Month}
        expressions:
          - in0.*
          - in1.* EXCEPT (RepID, Month)
    rows:
      out:
        - [RepID, Month, Amount, Quota]
        - [1, 2024-01-01, 500, 450]
        - [2, 2024-01-01, 300, 400]
    sql:
      out:
        duckdb, databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount,
            in1.Quota
          FROM sales AS in0
          INNER JOIN quota AS in1
            ON in0.RepID = in1.RepID
            AND in0.Month = in1.Month

  - name: a renamed right key
    spec: |
      version: 1
      inputs: [{table: sales}, {table: quota}]
      advanced:
        dialect: databricks
        joins:
          - {input: in1, type: inner, condition: in0.RepID = in1.RepID AND in0.Month = in1.Month}
        expressions:
          - in0.Amount
          - in1.RepID AS Right_RepID
    rows:
      out:
        - [Amount, Right_RepID]
        - [500, 1]
        - [300, 2]
    sql:
      out:
        duckdb, databricks: |
          SELECT
            in0.Amount,
            in1.RepID AS Right_RepID
          FROM sales AS in0
          INNER JOIN quota AS in1
            ON in0.RepID = in1.RepID
            AND in0.Month = in1.Month

  - name: L as a left join and a filter
    spec: |
      version: 1
      inputs: [{table: sales}, {table: quota}]
      advanced:
        dialect: databricks
        joins:
          - {input: in1, type: left outer, condition: in0.RepID = in1.RepID AND in0.Month = in1.Month}
        where: in1.RepID IS NULL
        expressions:
          - in0.*
    rows:
      out:
        - [RepID, Month, Amount]
        - [1, 2024-02-01, 650]
        - [null, 2024-01-01, 25]
    sql:
      out:
        duckdb, databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount
          FROM sales AS in0
          LEFT JOIN quota AS in1
            ON in0.RepID = in1.RepID
            AND in0.Month = in1.Month
          WHERE in1.RepID IS NULL

  - name: R as a right join and a filter
    spec: |
      version: 1
      inputs: [{table: sales}, {table: quota}]
      advanced:
        dialect: databricks
        joins:
          - {input: in1, type: right outer, condition: in0.RepID = in1.RepID AND in0.Month = in1.Month}
        where: in0.RepID IS NULL
        expressions:
          - in1.*
    rows:
      out:
        - [RepID, Month, Quota]
        - [3, 2024-01-01, 200]
        - [null, 2024-01-01, 0]
    sql:
      out:
        duckdb, databricks: |
          SELECT
            in1.RepID,
            in1.Month,
            in1.Quota
          FROM sales AS in0
          RIGHT JOIN quota AS in1
            ON in0.RepID = in1.RepID
            AND in0.Month = in1.Month
          WHERE in0.RepID IS NULL

  - name: by record position, with no helper column left
    spec: |
      version: 1
      like: alteryx
      inputs:
        - {table: sales, order_by: [Amount]}
        - {query: SELECT Quota FROM quota WHERE Quota > 0, order_by: [Quota]}
      simple: {by: position}
    rows:
      out0:
        - [RepID, Month, Amount]
        - [1, 2024-02-01, 650]
      out1:
        - [RepID, Month, Amount, Quota]
        - [null, 2024-01-01, 25, 200]
        - [2, 2024-01-01, 300, 400]
        - [1, 2024-01-01, 500, 450]
      out2:
        - [Quota]
    sql:
      out0:
        duckdb: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount
          FROM (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (ORDER BY in0.Amount, in0.RepID, in0.Month) AS row_num
            FROM sales AS in0
          ) AS in0
          ANTI JOIN (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount
          FROM (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (
                ORDER BY in0.Amount NULLS LAST, in0.RepID NULLS LAST, in0.Month NULLS LAST
              ) AS row_num
            FROM sales AS in0
          ) AS in0
          LEFT ANTI JOIN (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota NULLS LAST) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
      out1:
        duckdb: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount,
            in1.Quota
          FROM (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (ORDER BY in0.Amount, in0.RepID, in0.Month) AS row_num
            FROM sales AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
        databricks: |
          SELECT
            in0.RepID,
            in0.Month,
            in0.Amount,
            in1.Quota
          FROM (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (
                ORDER BY in0.Amount NULLS LAST, in0.RepID NULLS LAST, in0.Month NULLS LAST
              ) AS row_num
            FROM sales AS in0
          ) AS in0
          INNER JOIN (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota NULLS LAST) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1 ON in0.row_num = in1.row_num
      out2:
        duckdb: |
          SELECT in1.Quota
          FROM (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1
          ANTI JOIN (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (ORDER BY in0.Amount, in0.RepID, in0.Month) AS row_num
            FROM sales AS in0
          ) AS in0 ON in0.row_num = in1.row_num
        databricks: |
          SELECT in1.Quota
          FROM (
            SELECT
              Quota,
              ROW_NUMBER() OVER (ORDER BY Quota NULLS LAST) AS row_num
            FROM (
              SELECT quota.Quota
              FROM quota
              WHERE quota.Quota > 0
            ) AS in1
          ) AS in1
          LEFT ANTI JOIN (
            SELECT
              in0.RepID,
              in0.Month,
              in0.Amount,
              ROW_NUMBER() OVER (
                ORDER BY in0.Amount NULLS LAST, in0.RepID NULLS LAST, in0.Month NULLS LAST
              ) AS row_num
            FROM sales AS in0
          ) AS in0 ON in0.row_num = in1.row_num
