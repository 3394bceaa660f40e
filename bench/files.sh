#!/usr/bin/env bash
# Times `tenon join` on generated files and prints each ratio beside its goal.
#   bench/files.sh [ports|tools|last-row|scale|spatial]...
# All need GNU time. tools needs Miller (mlr) and a PYTHON with pandas. scale needs
# 12 GB of disk. spatial needs psql, and the PG* variables of a database that has PostGIS.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
tenon=${TENON:-$root/tenon}
python=${PYTHON:-/usr/bin/python3}
runs=${RUNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$tenon" --version >/dev/null
classpath=${TENON_CLASSPATH:-$root/target/launcher/app/lib/core/*:$root/target/launcher/app/lib/*}
export TENON_JAVA_OPTS=-Xmx256m

# Runs the statements on its input in the DuckDB that Tenon uses.
cat >Duck.java <<'JAVA'
public class Duck {
  public static void main(String[] args) throws Exception {
    try (var duck = java.sql.DriverManager.getConnection("jdbc:duckdb:")) {
      duck.createStatement().execute(java.nio.file.Files.readString(java.nio.file.Path.of(args[0])));
    }
  }
}
JAVA
javac Duck.java
duck() { cat >duck.sql && java -cp ".:$classpath" Duck duck.sql; }

# measure COMMAND...: sets the median `seconds` and the peak `megabytes`.
measure() {
  : >times
  for _ in $(seq "$runs"); do
    rm -rf out && mkdir out
    /usr/bin/time -a -o times -f '%e %M' "$@" >printed
  done
  seconds=$(sort -n times | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }')
  megabytes=$(awk '$2 > most { most = $2 } END { print int(most / 1024) }' times)
}

# ratio LABEL FIRST SECOND UNIT GOAL
ratio() {
  awk -v label="$1" -v a="$2" -v b="$3" -v unit="$4" -v goal="$5" \
    'BEGIN { printf "%-46s %8.2f / %8.2f %-2s = %5.2f  (goal: %s)\n", label, a, b, unit, a / b, goal }'
}

same() { [ "$2" = "$3" ] || { echo "$1: $2 is not $3" >&2; exit 1; }; }
rows() { echo $(($(wc -l <"$1") - 1)); }

# orders N: N orders, of which 9% have no customer, and N/5 customers, of which 1% have no order.
orders() {
  [ ! -f "orders$1.csv" ] || return 0
  duck <<SQL
COPY (SELECT i AS order_id, (hash(i) % ($1 * 11::BIGINT // 50))::BIGINT AS customer_id,
    (hash(i + 7) % 100000 / 100)::DECIMAL(9,2) AS amount, DATE '2020-01-01' + (hash(i + 3) % 1500)::INT AS day,
    ['new', 'paid', 'sent', 'returned'][1 + i % 4] AS status FROM range($1) t(i)) TO 'orders$1.csv';
COPY (SELECT i + $1 // 100 AS customer_id, 'Customer ' || i AS name, ['north', 'south', 'east', 'west'][1 + i % 4] AS region
  FROM range($1 // 5) t(i) ORDER BY hash(i)) TO 'customers$1.csv';
SQL
}

# three_ports N [OPTION]...: times Tenon, and holds its files to the inputs.
three_ports() {
  local size=$1
  shift
  orders "$size"
  measure "$tenon" join "orders$size.csv" "customers$size.csv" --on customer_id --out out "$@"
  joined=$(rows out/out1.csv)
  unused=$(rows out/out2.csv)
  same "kept + rejected orders" $((joined + $(rows out/out0.csv))) "$size"
  same "kept + rejected customers" $(($(cut -d, -f2 out/out1.csv | LC_ALL=C sort -u | wc -l) - 1 + unused)) $((size / 5))
}

ports() {
  three_ports 5000000
  local ordered=$seconds
  three_ports 5000000 --any-order
  ratio "join / join --any-order" "$ordered" "$seconds" s "1.25 or less"
  local ours=$seconds from="'orders5000000.csv' l" to="'customers5000000.csv' r ON l.customer_id = r.customer_id"
  cat >outer.sql <<SQL
COPY (SELECT l.* FROM $from LEFT JOIN $to WHERE r.customer_id IS NULL) TO 'out/out0.csv';
COPY (SELECT * FROM $from FULL JOIN $to WHERE l.customer_id IS NOT NULL AND r.customer_id IS NOT NULL) TO 'out/out1.csv';
COPY (SELECT r.* FROM $from RIGHT JOIN $to WHERE l.customer_id IS NULL) TO 'out/out2.csv';
SQL
  measure java -cp ".:$classpath" Duck outer.sql
  same "joined rows" "$(rows out/out1.csv)" "$joined"
  ratio "three outer joins on DuckDB / join --any-order" "$seconds" "$ours" s "1.35 or more"
  cat >once.sql <<SQL
CREATE TABLE j AS SELECT l.*, r.customer_id AS r_id, name, region FROM $from FULL JOIN $to;
COPY (SELECT order_id, customer_id, amount, day, status FROM j WHERE r_id IS NULL) TO 'out/out0.csv';
COPY (FROM j WHERE order_id IS NOT NULL AND r_id IS NOT NULL) TO 'out/out1.csv';
COPY (SELECT r_id AS customer_id, name, region FROM j WHERE order_id IS NULL) TO 'out/out2.csv';
SQL
  measure java -cp ".:$classpath" Duck once.sql
  same "joined rows" "$(rows out/out1.csv)" "$joined"
  ratio "one FULL JOIN on DuckDB / join --any-order" "$seconds" "$ours" s "none"
}

tools() {
  three_ports 5000000
  local ours=$seconds memory=$megabytes
  cat >merge.py <<'PYTHON'
import pandas
left, right = (pandas.read_csv(f"{name}5000000.csv", dtype=str) for name in ("orders", "customers"))
both = left.merge(right, on="customer_id", how="outer", indicator=True)
both.loc[both._merge == "left_only", left.columns].to_csv("out/out0.csv", index=False)
both.loc[both._merge == "both"].drop(columns="_merge").to_csv("out/out1.csv", index=False)
both.loc[both._merge == "right_only", right.columns].to_csv("out/out2.csv", index=False)
PYTHON
  measure "$python" merge.py
  same "joined rows" "$(rows out/out1.csv)" "$joined"
  ratio "pandas / join" "$seconds" "$ours" s "3 or more"
  ratio "pandas / join, peak memory" "$megabytes" "$memory" MB "over 1"
  # Miller keeps its left file in memory, so that is the smaller one. Its ports come as one stream.
  measure mlr --icsv --onidx --ofs , join --ul --ur -j customer_id -f customers5000000.csv orders5000000.csv
  same "rows of all ports" "$(wc -l <printed)" $((5000000 + unused))
  ratio "Miller / join" "$seconds" "$ours" s "3 or more"
  ratio "Miller / join, peak memory" "$megabytes" "$memory" MB "over 1"
}

last-row() {
  { echo id; seq 999999; echo unknown; } >ids.csv
  { echo id; seq -f '%.1f' 999999; } >known.csv
  measure "$tenon" join ids.csv known.csv --on id --out out
  same "the rejected row" "$(tail -n +2 out/out0.csv)" unknown
  same "joined rows" "$(rows out/out1.csv)" 999999
  echo "text in the last of a million rows is the one reject ($seconds s)"
}

scale() {
  local runs=1
  three_ports 5000000 --memory-limit 2GB
  local tenth=$seconds
  three_ports 50000000 --memory-limit 2GB
  ratio "50 million rows / 5 million, in 2 GB" "$seconds" "$tenth" s "25 or less"
  echo "peak memory of the whole process: $megabytes MB"
  rm -rf out ./*50000000.csv
}

# 100,000 points against 1,000 star-shaped polygons of 40 corners, some of which overlap.
spatial() {
  awk 'BEGIN { srand(1); print "id,shape"; for (i = 0; i < 100000; i++) printf "%d,POINT (%.5f %.5f)\n", i, rand() * 1000, rand() * 1000 }' >points.csv
  awk 'BEGIN { srand(2); print "zone,area"; for (i = 0; i < 1000; i++) {
      x = rand() * 1000; y = rand() * 1000; ring = ""
      for (k = 0; k < 40; k++) { r = 8 + rand() * 12; p = sprintf("%.5f %.5f", x + r * cos(k * 0.15708), y + r * sin(k * 0.15708)); if (!k) first = p; ring = ring p "," }
      printf "%d,\"POLYGON ((%s%s))\"\n", i, ring, first } }' >zones.csv
  for test in "ST_Contains(in1.area, in0.shape)" "ST_Intersects(in0.shape, in1.area)" "ST_DWithin(in0.shape, in1.area, 3)"; do
    measure "$tenon" join points.csv zones.csv --on "$test" --out out
    local ours=$seconds
    cut -d, -f1,3 out/out1.csv | sort >pairs && cut -d, -f1 out/out0.csv | sort >outside
    cat >postgis.sql <<SQL
CREATE TEMPORARY TABLE in0 (id int, shape geometry);
CREATE TEMPORARY TABLE in1 (zone int, area geometry);
\copy in0 FROM points.csv CSV HEADER
\copy in1 FROM zones.csv CSV HEADER
CREATE INDEX ON in0 USING gist (shape); CREATE INDEX ON in1 USING gist (area); ANALYZE in0; ANALYZE in1;
\copy (SELECT id, ST_AsText(shape) FROM in0 WHERE NOT EXISTS (SELECT FROM in1 WHERE $test)) TO out/out0.csv CSV HEADER
\copy (SELECT id, ST_AsText(shape), zone, ST_AsText(area) FROM in0 JOIN in1 ON $test) TO out/out1.csv CSV HEADER
\copy (SELECT zone, ST_AsText(area) FROM in1 WHERE NOT EXISTS (SELECT FROM in0 WHERE $test)) TO out/out2.csv CSV HEADER
SQL
    measure psql -q -v ON_ERROR_STOP=1 -f postgis.sql
    cut -d, -f1,3 out/out1.csv | sort | cmp - pairs
    cut -d, -f1 out/out0.csv | sort | cmp - outside
    ratio "join / PostGIS, ${test%%(*}, same $(rows pairs) pairs" "$ours" "$seconds" s "1 or less"
  done
}

[ $# -gt 0 ] || set -- ports tools last-row scale spatial
for name in "$@"; do
  case $name in
    ports | tools | last-row | scale | spatial) "$name" ;;
    *) echo "no benchmark $name" >&2; exit 2 ;;
  esac
done
