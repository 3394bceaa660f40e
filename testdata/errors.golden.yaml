# Each refusal, with its place, its cause and its fix.
version: 1
dialects: [h2]

tables:
  orders:
    columns: {id: BIGINT, customer_id: BIGINT, code: VARCHAR(20), weight: DOUBLE, placed: TIMESTAMP}
    rows: []
  customers:
    columns: {id: BIGINT, name: VARCHAR(20), seen: TIMESTAMPTZ}
    rows: []

cases:
  - name: a misspelt column
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: custmer_id, right: id}
    error: |
      spec:6:14: error[unknown-column]: no column custmer_id in in0; did you mean customer_id?
        6 |     - {left: custmer_id, right: id}
          |              ^^^^^^^^^^

  - name: a column of both inputs
    query: |
      SELECT id FROM orders JOIN customers ON customer_id = customers.id
    error: |
      query:1:8: error[ambiguous-column]: both orders and customers have a column id; write orders.id or customers.id
        1 | SELECT id FROM orders JOIN customers ON customer_id = customers.id
          |        ^^

  - name: text against a number
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: code, right: id}
    error: |
      spec:6:7: error[type-mismatch]: in0.code is VARCHAR(20) and in1.id is BIGINT, which engines compare differently; write CAST(in0.code AS BIGINT)
        6 |     - {left: code, right: id}
          |       ^^^^^^^^^^^^^^^^^^^^^^^

  - name: BIGINT against a float
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: weight, right: id}
    error: |
      spec:6:7: error[type-mismatch]: in1.id is BIGINT and in0.weight is DOUBLE, which engines compare differently; write CAST(in1.id AS DOUBLE)
        6 |     - {left: weight, right: id}
          |       ^^^^^^^^^^^^^^^^^^^^^^^^^

  - name: zoned against unzoned time
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: placed, op: "<", right: seen}
    error: |
      spec:6:7: error[type-mismatch]: in0.placed is TIMESTAMP and in1.seen is TIMESTAMPTZ, which engines compare differently; write CAST(in0.placed AS TIMESTAMPTZ)
        6 |     - {left: placed, op: "<", right: seen}
          |       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^

  - name: an operator without quotes
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        match:
          - left: id
            op: >
            right: id
    error: |
      spec:6:11: error[invalid-spec]: op is empty, which is what a bare > or != becomes in YAML; put it in quotes: op: ">"
        6 |       op: >
          |           ^

  - name: an unknown key
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        typ: left
        match: [{left: id, right: id}]
    error: |
      spec:4:3: error[invalid-spec]: unknown key typ; did you mean type?
        4 |   typ: left
          |   ^^^

  - name: two outputs of one name
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple:
        type: inner
        match:
          - {left: id, right: id}
        output: [{column: in0.code, as: x}, {column: in1.name, as: X}]
    error: |
      spec:7:39: error[duplicate-name]: two outputs are named X; rename one with as
        7 |   output: [{column: in0.code, as: x}, {column: in1.name, as: X}]
          |                                       ^^^^^^^^^^^^^^^^^^^^^^^^^

  - name: a condition is one expression
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      advanced:
        joins:
          - {input: in1, type: inner, condition: "1 = 1; DROP TABLE orders"}
    error: |
      spec:5:50: error[syntax]: this must be exactly one expression, but more follows; remove it, or check for a missing operator
        5 |     - {input: in1, type: inner, condition: "1 = 1; DROP TABLE orders"}
          |                                                  ^

  - name: a join with no condition after ON
    query: |
      SELECT * FROM orders AS o JOIN customers AS c ON WHERE o.id = 1
    error: |
      query:1:50: error[syntax]: expected an expression but found WHERE; check for a missing comma, operator or bracket
        1 | SELECT * FROM orders AS o JOIN customers AS c ON WHERE o.id = 1
          |                                                  ^^^^^

  - name: a table by position needs an order
    spec: |
      version: 1
      inputs: [{table: orders}, {table: customers}]
      simple: {by: position}
    error: |
      spec:2:10: error[unstable-rows]: orders has no row order; a lookup or a join by position needs order_by on this input
        2 | inputs: [{table: orders}, {table: customers}]
          |          ^^^^^^^^^^^^^^^
      spec:2:27: error[unstable-rows]: customers has no row order; a lookup or a join by position needs order_by on this input
        2 | inputs: [{table: orders}, {table: customers}]
          |                           ^^^^^^^^^^^^^^^^^^
