version: 2
extends: spark

about:
  proof: stand-in

names:
  docs: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-identifiers
  max-length: 255
  reserved: >-
    stream

joins:
  docs: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-qry-select-join
  full: native

queries:
  docs: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-qry-select
  has: [qualify]

functions:
  docs: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-functions-builtin
  st_contains: ST_Contains({0}, {1})
  st_contains of geography: ""
  st_within: ST_Within({0}, {1})
  st_within of geography: ""
  st_intersects: ST_Intersects({0}, {1})
  st_intersects of geography: ""
  st_dwithin: ST_DWithin({0}, {1}, {2})
  st_dwithin of geography: ""
  st_x: ST_X({0})
  st_y: ST_Y({0})
  sphere_point: ST_Point({0}, {1})
  plane_distance: ST_Distance({0}, {1})

function-synonyms:
  "{0} : {1}": json_text_any_case
  GETDATE(): current_timestamp
  ST_POINT({0}, {1}): ""
  ST_DISTANCE({0}, {1}): st_distance

jdbc:
  docs: https://docs.databricks.com/aws/en/sql/language-manual/sql-ref-syntax-ddl-create-table
  schemes: databricks
