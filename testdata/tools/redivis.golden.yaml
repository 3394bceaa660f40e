# The worked examples of Redivis's page on its Join step, with the page's tables and rows.
version: 1
dialects: [duckdb, bigquery]

tables:
  absences:
    columns: {student: VARCHAR(20), absences: INTEGER}
    rows:
      - [jane, 0]
      - [sam, 6]
      - [pat, 1]
  scores:
    columns: {student: VARCHAR(20), score: INTEGER}
    rows:
      - [jane, 85]
      - [sam, 64]
      - [pat, 88]
  more_absences:
    columns: {student: VARCHAR(20), absences: INTEGER}
    rows:
      - [jane, 0]
      - [sam, 6]
      - [pat, 1]
      - [zay, 2]
  more_scores:
    columns: {student: VARCHAR(20), score: INTEGER}
    rows:
      - [jane, 85]
      - [sam, 64]
      - [pat, 88]
      - [toni, 30]
  two_absences:
    columns: {student: VARCHAR(20), absences: INTEGER}
    rows:
      - [jane, 0]
      - [sam, 6]
  two_scores:
    columns: {student: VARCHAR(20), score: INTEGER}
    rows:
      - [jane, 85]
      - [sam, 64]
  repeated_absences:
    columns: {student: VARCHAR(20), absences: INTEGER}
    rows:
      - [jane, 0]
      - [sam, 6]
      - [pat, 1]
      - [pat, 3]
  repeated_scores:
    columns: {student: VARCHAR(20), score: INTEGER}
    rows:
      - [jane, 85]
      - [sam, 64]
      - [pat, 88]
      - [pat, 86]
  attendance:
    columns: {student: VARCHAR(20), date: DATE, on_time: BOOLEAN}
    rows:
      - [jane, 2020-01-01, true]
      - [sam, 2020-01-01, false]
      - [jane, 2020-02-01, false]
  tests:
    columns: {student: VARCHAR(20), date: DATE, score: INTEGER}
    rows:
      - [jane, 2020-01-01, 85]
      - [sam, 2020-01-01, 65]
  absences_by_id:
    columns: {student_id: INTEGER, absences: INTEGER}
    rows:
      - [1, 0]
      - [2, 6]
      - [3, 1]
  scores_by_id:
    columns: {student_id: VARCHAR(20), score: INTEGER}
    rows:
      - ["01", 85]
      - ["02", 64]
      - ["03", 88]

cases:
  # The overview, the inner join, the 1-to-1 join and example 1 are all this join.
  - name: inner join, one to one
    spec: |
      version: 1
      like: redivis
      inputs: [{table: absences}, {table: scores}]
      simple:
        type: inner
        match:
          - {left: student, right: student}
    rows:
      out1:
        - [student, absences, score]
        - [jane, 0, 85]
        - [sam, 6, 64]
        - [pat, 1, 88]
    sql:
      out0:
        duckdb: |
          SELECT
            t0.student,
            t0.absences
          FROM absences AS t0
          ANTI JOIN scores AS t1 ON t0.student = t1.student
        bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM absences AS t0
          WHERE NOT EXISTS (
            SELECT 1
            FROM scores AS t1
            WHERE t0.student = t1.student
          )
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.score
          FROM absences AS t0
          INNER JOIN scores AS t1 ON t0.student = t1.student
      out2:
        duckdb: |
          SELECT
            t1.student,
            t1.score
          FROM scores AS t1
          ANTI JOIN absences AS t0 ON t0.student = t1.student
        bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM scores AS t1
          WHERE NOT EXISTS (
            SELECT 1
            FROM absences AS t0
            WHERE t0.student = t1.student
          )

  - name: left join
    spec: |
      version: 1
      like: redivis
      inputs: [{table: more_absences}, {table: more_scores}]
      simple:
        type: left
        match:
          - {left: student, right: student}
    rows:
      out1:
        - [student, absences, score]
        - [jane, 0, 85]
        - [sam, 6, 64]
        - [pat, 1, 88]
        - [zay, 2, null]
      out2:
        - [student, score]
        - [toni, 30]
    sql:
      out0:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM more_absences AS t0
          WHERE FALSE
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.score
          FROM more_absences AS t0
          LEFT JOIN more_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb: |
          SELECT
            t1.student,
            t1.score
          FROM more_scores AS t1
          ANTI JOIN more_absences AS t0 ON t0.student = t1.student
        bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM more_scores AS t1
          WHERE NOT EXISTS (
            SELECT 1
            FROM more_absences AS t0
            WHERE t0.student = t1.student
          )

  - name: right join
    spec: |
      version: 1
      like: redivis
      inputs: [{table: more_absences}, {table: more_scores}]
      simple:
        type: right
        match:
          - {left: student, right: student}
    rows:
      out0:
        - [student, absences]
        - [zay, 2]
      out1:
        - [student, absences, score]
        - [jane, 0, 85]
        - [sam, 6, 64]
        - [pat, 1, 88]
        - [toni, null, 30]
    sql:
      out0:
        duckdb: |
          SELECT
            t0.student,
            t0.absences
          FROM more_absences AS t0
          ANTI JOIN more_scores AS t1 ON t0.student = t1.student
        bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM more_absences AS t0
          WHERE NOT EXISTS (
            SELECT 1
            FROM more_scores AS t1
            WHERE t0.student = t1.student
          )
      out1:
        duckdb, bigquery: |
          SELECT
            t1.student,
            t0.absences,
            t1.score
          FROM more_absences AS t0
          RIGHT JOIN more_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb, bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM more_scores AS t1
          WHERE FALSE

  - name: a full join keeps both keys
    spec: |
      version: 1
      like: redivis
      inputs: [{table: more_absences}, {table: more_scores}]
      simple:
        type: full
        match:
          - {left: student, right: student}
        output:
          - {column: t0.student, as: student_A}
          - {column: t1.student, as: student_B}
          - t0.absences
          - t1.score
    rows:
      out1:
        - [student_A, student_B, absences, score]
        - [jane, jane, 0, 85]
        - [sam, sam, 6, 64]
        - [pat, pat, 1, 88]
        - [zay, null, 2, null]
        - [null, toni, null, 30]
    sql:
      out0:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM more_absences AS t0
          WHERE FALSE
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student AS student_A,
            t1.student AS student_B,
            t0.absences,
            t1.score
          FROM more_absences AS t0
          FULL JOIN more_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb, bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM more_scores AS t1
          WHERE FALSE

  - name: a full join keeps both keys by default
    spec: |
      version: 1
      like: redivis
      inputs: [{table: more_absences}, {table: more_scores}]
      simple:
        type: full
        match:
          - {left: student, right: student}
    rows:
      out1:
        - [student, absences, t1_student, score]
        - [jane, 0, jane, 85]
        - [sam, 6, sam, 64]
        - [pat, 1, pat, 88]
        - [zay, 2, null, null]
        - [null, null, toni, 30]
    sql:
      out0:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM more_absences AS t0
          WHERE FALSE
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.student AS t1_student,
            t1.score
          FROM more_absences AS t0
          FULL JOIN more_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb, bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM more_scores AS t1
          WHERE FALSE

  - name: cross join
    spec: |
      version: 1
      like: redivis
      inputs: [{table: two_absences}, {table: two_scores}]
      advanced:
        joins: [{input: t1, type: cross}]
    rows:
      out:
        - [student, absences, t1_student, score]
        - [jane, 0, jane, 85]
        - [jane, 0, sam, 64]
        - [sam, 6, jane, 85]
        - [sam, 6, sam, 64]
    sql:
      out:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.student AS t1_student,
            t1.score
          FROM two_absences AS t0
          CROSS JOIN two_scores AS t1

  - name: one to many
    spec: |
      version: 1
      like: redivis
      inputs: [{table: absences}, {table: repeated_scores}]
      simple:
        type: inner
        match:
          - {left: student, right: student}
    rows:
      out1:
        - [student, absences, score]
        - [jane, 0, 85]
        - [sam, 6, 64]
        - [pat, 1, 88]
        - [pat, 1, 86]
    sql:
      out0:
        duckdb: |
          SELECT
            t0.student,
            t0.absences
          FROM absences AS t0
          ANTI JOIN repeated_scores AS t1 ON t0.student = t1.student
        bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM absences AS t0
          WHERE NOT EXISTS (
            SELECT 1
            FROM repeated_scores AS t1
            WHERE t0.student = t1.student
          )
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.score
          FROM absences AS t0
          INNER JOIN repeated_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb: |
          SELECT
            t1.student,
            t1.score
          FROM repeated_scores AS t1
          ANTI JOIN absences AS t0 ON t0.student = t1.student
        bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM repeated_scores AS t1
          WHERE NOT EXISTS (
            SELECT 1
            FROM absences AS t0
            WHERE t0.student = t1.student
          )

  # The page's second table has 68 where its result has 86; the result is followed here.
  - name: many to many
    spec: |
      version: 1
      like: redivis
      inputs: [{table: repeated_absences}, {table: repeated_scores}]
      simple:
        type: inner
        match:
          - {left: student, right: student}
    rows:
      out1:
        - [student, absences, score]
        - [jane, 0, 85]
        - [sam, 6, 64]
        - [pat, 1, 88]
        - [pat, 1, 86]
        - [pat, 3, 88]
        - [pat, 3, 86]
    sql:
      out0:
        duckdb: |
          SELECT
            t0.student,
            t0.absences
          FROM repeated_absences AS t0
          ANTI JOIN repeated_scores AS t1 ON t0.student = t1.student
        bigquery: |
          SELECT
            t0.student,
            t0.absences
          FROM repeated_absences AS t0
          WHERE NOT EXISTS (
            SELECT 1
            FROM repeated_scores AS t1
            WHERE t0.student = t1.student
          )
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.score
          FROM repeated_absences AS t0
          INNER JOIN repeated_scores AS t1 ON t0.student = t1.student
      out2:
        duckdb: |
          SELECT
            t1.student,
            t1.score
          FROM repeated_scores AS t1
          ANTI JOIN repeated_absences AS t0 ON t0.student = t1.student
        bigquery: |
          SELECT
            t1.student,
            t1.score
          FROM repeated_scores AS t1
          WHERE NOT EXISTS (
            SELECT 1
            FROM repeated_absences AS t0
            WHERE t0.student = t1.student
          )

  - name: two keys
    spec: |
      version: 1
      like: redivis
      inputs: [{table: attendance}, {table: tests}]
      simple:
        type: left
        match:
          - {left: student, right: student}
          - {left: date, right: date}
    rows:
      out1:
        - [student, date, on_time, score]
        - [jane, 2020-01-01, true, 85]
        - [sam, 2020-01-01, false, 65]
        - [jane, 2020-02-01, false, null]
    sql:
      out0:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.date,
            t0.on_time
          FROM attendance AS t0
          WHERE FALSE
      out1:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.date,
            t0.on_time,
            t1.score
          FROM attendance AS t0
          LEFT JOIN tests AS t1
            ON t0.student = t1.student
            AND t0.date = t1.date
      out2:
        duckdb: |
          SELECT
            t1.student,
            t1.date,
            t1.score
          FROM tests AS t1
          ANTI JOIN attendance AS t0
            ON t0.student = t1.student
            AND t0.date = t1.date
        bigquery: |
          SELECT
            t1.student,
            t1.date,
            t1.score
          FROM tests AS t1
          WHERE NOT EXISTS (
            SELECT 1
            FROM attendance AS t0
            WHERE t0.student = t1.student
              AND t0.date = t1.date
          )

  # The page's result has names under student_id, which neither input holds; these are the ids.
  - name: a cross join, a retype and a filter
    spec: |
      version: 1
      like: redivis
      inputs: [{table: absences_by_id}, {table: scores_by_id}]
      advanced:
        joins: [{input: t1, type: cross}]
        where: t0.student_id = CAST(t1.student_id AS INTEGER)
        expressions: [t0.student_id, t0.absences, t1.score]
    rows:
      out:
        - [student_id, absences, score]
        - [1, 0, 85]
        - [2, 6, 64]
        - [3, 1, 88]
    sql:
      out:
        duckdb: |
          SELECT
            t0.student_id,
            t0.absences,
            t1.score
          FROM absences_by_id AS t0
          INNER JOIN scores_by_id AS t1 ON t0.student_id = CAST(t1.student_id AS INTEGER)
        bigquery: |
          SELECT
            t0.student_id,
            t0.absences,
            t1.score
          FROM absences_by_id AS t0
          INNER JOIN scores_by_id AS t1
            ON t0.student_id = CAST(ROUND(CAST(t1.student_id AS BIGNUMERIC)) AS INT64)

  # The page describes this with no example.
  - name: blocks in sequence
    spec: |
      version: 1
      like: redivis
      inputs: [{table: more_absences}, {table: more_scores}, {table: two_scores}]
      advanced:
        joins:
          - {input: t1, type: inner, condition: t0.student = t1.student}
          - {input: t2, type: left, condition: t0.student = t2.student}
    rows:
      out:
        - [student, absences, score, t2_score]
        - [jane, 0, 85, 85]
        - [sam, 6, 64, 64]
        - [pat, 1, 88, null]
    sql:
      out:
        duckdb, bigquery: |
          SELECT
            t0.student,
            t0.absences,
            t1.score,
            t2.score AS t2_score
          FROM more_absences AS t0
          INNER JOIN more_scores AS t1 ON t0.student = t1.student
          LEFT JOIN two_scores AS t2 ON t0.student = t2.student
