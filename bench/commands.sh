#!/usr/bin/env bash
# Times whole commands and prints each ratio beside its goal. Every time is a median.
# Needs hyperfine, curl, and a Python with sqlglot:
#   micromamba create -y -p /tmp/sqlglot -c conda-forge sqlglot
#   PYTHON=/tmp/sqlglot/bin/python bench/commands.sh [folder|cold|analyze|convert|import|verify|doctor|range|asof|chain|ctes|keys|xlsx|editor]...
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tenon=${TENON:-$root/tenon}
python=${PYTHON:-python3}
runs=${RUNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
ln -s "$tenon" tenon

# seconds RUNS COMMAND: hyperfine stops the script if the command fails.
seconds() {
  hyperfine --style none --runs "$1" --prepare 'rm -rf out' --export-csv times.csv -n timed "$2" 2>hyperfine.log ||
    { echo "failed: $2" >&2; return 1; }
  awk -F, 'NR == 2 { print $4 }' times.csv
}

# ratio LABEL GOAL RUNS FIRST SECOND
ratio() {
  local first second
  first=$(seconds "$3" "$4")
  second=$(seconds "$3" "$5")
  awk -v label="$1" -v goal="$2" -v a="$first" -v b="$second" \
    'BEGIN { printf "%-50s %7.3f s / %7.3f s = %5.2f  (goal: %s)\n", label, a, b, a / b, goal }'
}

# growth LABEL COMMAND SIZE: SIZE in the command stands for the size, then for a tenth of it.
growth() {
  ratio "$1, $3 / $(($3 / 10))" "15 or less" "$runs" "${2//SIZE/$3}" "${2//SIZE/$(($3 / 10))}"
}

# Models of 2 to 5 staging CTEs, a join of them all, and a total; names and shapes vary.
models() {
  [ ! -d "models$1" ] || return 0
  mkdir "models$1"
  awk -v count="$1" 'function pick(list,  all) { return all[1 + int(rand() * split(list, all, "|"))] }
  BEGIN {
    srand(1)
    for (m = 0; m < count; m++) {
      file = "models" count "/model_" m ".sql"
      inputs = 2 + int(rand() * 4)
      printf "-- Model %d\nwith\n", m > file
      for (i = 0; i < inputs; i++) {
        name[i] = pick("orders|customers|payments|visits|products|refunds") "_" i
        printf "%s as (\n  select\n    id,\n    parent_id,\n", name[i] > file
        for (c = int(rand() * 6); c >= 0; c--) printf "    %s_%d as field_%d_%d,\n", pick("code|label|flag|note"), m, i, c > file
        printf "    coalesce(amount, 0) as amount,\n    created_at\n  from %s.stg_%s_%d\n", pick("shop|crm|finance"), name[i], m > file
        printf "  where %s\n),\n", pick("deleted_at is null|version > " m "|region_id in (1, 2, 3)|quantity between 1 and 99") > file
      }
      printf "joined as (\n  select\n    %s.id,\n    %s.created_at,\n", name[0], name[0] > file
      for (i = 0; i < inputs; i++) printf "    %s.field_%d_0,\n", name[i], i > file
      printf "    case when %s.amount > 100 then \047large\047 else \047small\047 end as size_band,\n", name[1] > file
      printf "    %s.amount - %s.amount as balance\n  from %s\n", name[0], name[1], name[0] > file
      for (i = 1; i < inputs; i++) printf "  %s join %s on %s.id = %s.parent_id\n", pick("left|left|inner"), name[i], name[int(rand() * i)], name[i] > file
      printf ")\nselect id, size_band, count(*) as row_count, sum(balance) as balance, max(created_at) as latest\n" > file
      printf "from joined\ngroup by id, size_band\n" > file
      close(file)
    }
  }'
}

specs() {
  mkdir "specs$1"
  for ((i = 0; i < $1; i++)); do
    printf '%s\n' 'version: 1' 'inputs:' \
      "  - {table: a$i, columns: {id: INT, day: DATE, x$i: VARCHAR}}" \
      "  - {table: b$i, columns: {id: INT, day: DATE, y$i: VARCHAR}}" \
      'simple:' '  match: [{left: id, right: id}, {left: day, op: ">=", right: day}]' >"specs$1/join_$i.join.yaml"
  done
}

# One Alteryx workflow with that many joins, each of two text inputs.
workflow() {
  awk -v count="$1" 'function node(id, tool, settings) {
    printf "<Node ToolID=\"%d\"><GuiSettings Plugin=\"AlteryxBasePluginsGui.%s.%s\"/>", id, tool, tool
    printf "<Properties><Configuration>%s</Configuration></Properties></Node>\n", settings
  }
  function wire(from, to, side) {
    printf "<Connection><Origin ToolID=\"%d\" Connection=\"Output\"/><Destination ToolID=\"%d\" Connection=\"%s\"/></Connection>\n", from, to, side
  }
  BEGIN {
    print "<?xml version=\"1.0\"?>\n<AlteryxDocument yxmdVer=\"2023.1\"><Nodes>"
    for (i = 1; i <= 3 * count; i += 3) {
      for (s = 0; s < 2; s++) node(i + s, "TextInput", "<Fields><Field name=\"k\"/><Field name=\"v" s "\"/></Fields><Data><r><c>a</c><c>b</c></r></Data>")
      node(i + 2, "Join", "<JoinInfo connection=\"Left\"><Field field=\"k\"/></JoinInfo><JoinInfo connection=\"Right\"><Field field=\"k\"/></JoinInfo>")
    }
    print "</Nodes><Connections>"
    for (i = 1; i <= 3 * count; i += 3) { wire(i, i + 2, "Left"); wire(i + 1, i + 2, "Right") }
    print "</Connections></AlteryxDocument>"
  }' >"flow$1.yxmd"
}

# That many orders and a fifth as many customers, with rejects on both sides, and their spec.
data() {
  awk -v rows="$1" 'BEGIN {
    srand(2)
    print "order_id,customer,amount" > ("orders" rows ".csv")
    for (i = 0; i < rows; i++) printf "%d,C%d,%.2f\n", i, rand() * rows / 5, rand() * 500 > ("orders" rows ".csv")
    print "customer,name" > ("customers" rows ".csv")
    for (i = 0; i < rows / 5; i++) printf "C%d,Name %d\n", i + rows / 50, i > ("customers" rows ".csv")
  }'
  printf '%s\n' 'version: 1' "inputs: [{file: orders$1.csv}, {file: customers$1.csv}]" \
    'simple: {match: [{left: customer, right: customer}]}' >"data$1.join.yaml"
}

# Asks the editor what its page asks after each change of a join of a million rows by 900,000.
editor() {
  data 1000000
  tail -n +100000 orders1000000.csv | cat <(head -n 1 orders1000000.csv) - >orders.csv
  ./tenon edit --no-open >address &
  local server=$! address
  until address=$(grep -o 'http://[^ ]*' address); do sleep 0.2; done
  for change in "inner customer =" "left customer =" "right order_id =" "inner amount =" "full order_id <=>"; do
    read -r type key op <<<"$change"
    printf '%-22s' "editor, $type $key"
    for question in outline sql counts; do
      curl -fsS -o /dev/null -w " $question %{time_total} s" "${address/\?/api/$question?}" -d '{
        "dialect": "snowflake", "port": "out0", "spec": {"version": 1,
        "inputs": [{"file": "orders1000000.csv"}, {"file": "orders.csv"}],
        "simple": {"type": "'"$type"'", "match": [{"left": "'"$key"'", "op": "'"$op"'", "right": "'"$key"'"}]}}}'
    done
    echo "  (goal: counts within 1 s, once the files are read)"
  done
  kill "$server"
}

cat >transpile.py <<'PY'
import pathlib, sys, sqlglot
out = pathlib.Path("out")
out.mkdir()
for model in sorted(pathlib.Path(sys.argv[1]).glob("*.sql")):
    (out / model.name).write_text(sqlglot.transpile(model.read_text(), read="databricks", write="snowflake", pretty=True)[0])
PY

# Points, and spans that each hold about one of them.
ranges() {
  awk -v n="$1" 'BEGIN { srand(1); print "id,t"; for (i = 0; i < n; i++) print i "," int(rand() * n * 10) }' >"points$1.csv"
  awk -v n="$1" 'BEGIN { srand(2); print "lo,hi"; for (i = 0; i < n; i++) { lo = int(rand() * n * 10); print lo "," lo + 9 } }' >"spans$1.csv"
  printf '%s\n' 'version: 1' "inputs: [{file: points$1.csv}, {file: spans$1.csv}]" \
    'simple: {match: [{left: t, op: ">=", right: lo}, {left: t, op: "<=", right: hi}]}' >"range$1.join.yaml"
}

# Sales and prices of 100 products.
prices() {
  awk -v n="$1" 'BEGIN { srand(1); print "k,t"; for (i = 0; i < n; i++) print int(rand() * 100) "," int(rand() * n * 10) }' >"sales$1.csv"
  awk -v n="$1" 'BEGIN { print "k,t,price"; for (i = 0; i < n; i++) print i % 100 "," i * 10 "," i }' >"prices$1.csv"
  echo 'SELECT s.k, s.t, p.price FROM sales s ASOF JOIN prices p ON s.k = p.k AND s.t >= p.t' >asof.sql
}

# A chain of so many files that each lack a few ids, and so many CTEs that each read the one before.
chain() {
  local i inputs='' joins='' ctes='s0 AS (SELECT id, v FROM t)'
  for ((i = 0; i < $1; i++)); do
    awk -v seed="$i" 'BEGIN { srand(seed); print "id,v"; for (k = 0; k < 1000; k++) if (rand() > 0.002) print k "," k * seed }' >"link$i.csv"
    inputs+="{file: link$i.csv},"
    ((i == 0)) || joins+="{input: in$i, type: inner, condition: in$((i - 1)).id = in$i.id},"
    ((i == 0)) || ctes+=", s$i AS (SELECT a.id, a.v + 1 AS v FROM s$((i - 1)) a JOIN u ON a.id = u.id)"
  done
  printf '%s\n' 'version: 1' "inputs: [$inputs]" "advanced: {joins: [$joins]}" >"chain$1.join.yaml"
  echo "WITH $ctes SELECT a.id, a.v FROM s$(($1 - 1)) a JOIN u ON a.id = u.id" >"ctes$1.sql"
}

# Two files of 200 rows whose columns share no name. The eighth of each is the key.
wide() {
  for side in a b; do
    awk -v n="$1" -v side=$side 'BEGIN { srand(side == "a" ? 1 : 2)
      for (row = -1; row < 200; row++) for (c = 0; c < n; c++)
        printf "%s%s", (row < 0 ? side c : c == 7 ? row : int(rand() * (50 + c))), (c < n - 1 ? "," : "\n") }' >"wide_$side$1.csv"
  done
}

# The first run builds Tenon and its start-up archive.
models 200
./tenon compile models200/model_0.sql --from databricks --to snowflake --assume-types >/dev/null

[ $# -gt 0 ] || set -- folder cold analyze convert import verify doctor range asof chain ctes keys xlsx editor
for row in "$@"; do
  case $row in
    folder)
      models 2000
      ratio "compile 2,000 models, sqlglot / Tenon" "10 or more" "$runs" "$python transpile.py models2000" \
        "./tenon compile models2000 --from databricks --to snowflake --assume-types --out out"
      ;;
    cold)
      ratio "compile one file, Tenon / python -m sqlglot" "1.5 or less" $((7 * runs)) \
        "./tenon compile models200/model_0.sql --from databricks --to snowflake --assume-types" \
        "$python -m sqlglot --read databricks --write snowflake - <models200/model_0.sql"
      ;;
    analyze)
      models 2000 && models 20000
      growth "analyze, models" "./tenon analyze modelsSIZE --from databricks" 20000
      ;;
    convert)
      specs 1000 && specs 10000
      growth "convert, specs" "./tenon convert specsSIZE --to advanced --out out" 10000
      ;;
    import)
      workflow 500 && workflow 5000
      growth "import, joins" "./tenon import flowSIZE.yxmd --out out" 5000
      ;;
    verify)
      data 5000 && data 50000
      growth "verify, rows" "./tenon verify dataSIZE.join.yaml" 50000
      ;;
    doctor)
      data 200000 && data 2000000
      growth "doctor, rows" "./tenon doctor dataSIZE.join.yaml" 2000000
      ratio "doctor / run, 2000000 rows" "3 or less" "$runs" \
        "./tenon doctor data2000000.join.yaml" "./tenon run data2000000.join.yaml --out out"
      ;;
    range)
      ranges 10000 && ranges 100000
      growth "doctor, range join, rows" "./tenon doctor rangeSIZE.join.yaml" 100000
      growth "summary, range join, rows" "./tenon run rangeSIZE.join.yaml --port summary" 100000
      ;;
    asof)
      prices 5000 && prices 50000
      for engine in h2 sqlite; do
        growth "run, as-of on $engine, rows" \
          "./tenon run asof.sql --input sales=salesSIZE.csv --input prices=pricesSIZE.csv --engine $engine --out out" 50000
      done
      ;;
    chain)
      chain 10 && chain 100
      growth "run with all rejects, inputs" "./tenon run chainSIZE.join.yaml" 100
      ;;
    ctes)
      chain 20 && chain 200
      growth "run, CTEs" "./tenon run ctesSIZE.sql --input t=link0.csv --input u=link1.csv" 200
      ;;
    keys)
      wide 200 && wide 2000
      growth "likely keys, columns" "./tenon join wide_aSIZE.csv wide_bSIZE.csv" 2000
      ;;
    xlsx)
      for rows in 30000 300000; do
        data $rows
        printf '%s\n' 'version: 1' "inputs: [{file: orders$rows.csv}]" >one.join.yaml
        ./tenon run one.join.yaml --format xlsx --out "book$rows" >/dev/null
        mv "book$rows"/*.xlsx "orders$rows.xlsx"
      done
      growth "write xlsx, rows" "./tenon run dataSIZE.join.yaml --format xlsx --out out" 300000
      growth "read xlsx, rows" "./tenon join ordersSIZE.xlsx customersSIZE.csv --left-sheet Result --on customer" 300000
      ;;
    editor) editor ;;
    *)
      echo "no benchmark $row" >&2
      exit 2
      ;;
  esac
done
