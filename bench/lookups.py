#!/usr/bin/env python3
"""Times lookups on generated data, and prints each ratio beside its goal.

    bench/lookups.py [keys|once|similar|compare]...

Needs pandas and faker, and uses rapidfuzz if it is there. keys also runs on the PostgreSQL at the JDBC URL in POSTGRES, if
that is set. RUNS is the number of runs whose least time counts. Both sides of each ratio must find
the same number of rows.
"""

import importlib.util
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TENON = os.environ.get("TENON", str(ROOT / "tenon"))
CLASSPATH = os.environ.get("TENON_CLASSPATH", f"{ROOT}/target/launcher/app/lib/core/*:{ROOT}/target/launcher/app/lib/*")
RUNS = int(os.environ.get("RUNS", 3))
MILLION = 1_000_000

# Runs each statement on its input, and prints its seconds and the number of rows that it stored.
SQL_JAVA = """
public class Sql {
  public static void main(String[] args) throws Exception {
    try (var statement = java.sql.DriverManager.getConnection(args[0]).createStatement()) {
      for (String sql : new String(System.in.readAllBytes()).split(";\\n")) {
        long start = System.nanoTime();
        statement.execute(sql);
        System.out.println((System.nanoTime() - start) / 1e9 + " " + statement.getUpdateCount());
      }
    }
  }
}
"""

PANDAS_COMPARE = """
import pandas as pd
both = pd.read_csv('old.csv').merge(pd.read_csv('new.csv'), on='id', how='outer', suffixes=('', '_new'), indicator=True)
names = [name for name in both.columns[1:-1] if not name.endswith('_new')]
both.loc[both._merge == 'left_only', ['id', *names]].to_csv('out0.csv', index=False)
both.loc[both._merge == 'right_only', ['id', *(name + '_new' for name in names)]].to_csv('out2.csv', index=False)
pairs, changes = both[both._merge == 'both'], []
for name in names:
    old, new = pairs[name], pairs[name + '_new']
    differs = (old != new) & ~(old.isna() & new.isna())
    changes.append(pd.DataFrame({'id': pairs.id[differs], 'column': name, 'left': old[differs], 'right': new[differs]}))
changes = pd.concat(changes)
changes.to_csv('changes.csv', index=False)
print(len(changes))
"""


def output(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    if done.returncode not in (0, 3):
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def timed(*command):
    """The least time of the command, and what it printed."""
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        printed = output(*command)
        times.append(time.perf_counter() - start)
    return min(times), printed


def tenon(port, *arguments):
    """The seconds of a whole command, and the rows on one port."""
    seconds, printed = timed(TENON, *arguments, "--json", "--out", "out")
    return seconds, json.loads(printed)["ports"][port]


def sql(url, setup, queries, runs=RUNS):
    """The seconds and the rows of each query, whose result is stored."""
    Path("Sql.java").write_text(SQL_JAVA)
    rounds = [step for query in queries for step in (f"CREATE TEMPORARY TABLE found AS {query}", "SELECT 1", "DROP TABLE found")]
    if "duckdb" in url:  # It reports no count for CREATE TABLE.
        rounds[1::3] = ["DELETE FROM found"] * len(queries)
    lines = output("java", "-cp", CLASSPATH, "Sql.java", url, text=";\n".join(setup + rounds * runs)).splitlines()[len(setup):]
    seconds, counts = zip(*((float(line.split()[0]), int(line.split()[1])) for line in lines))
    return [(min(seconds[3 * i::len(rounds)]), max(counts[3 * i:3 * i + 2])) for i in range(len(queries))]


def ratio(label, first, second, goal):
    print(f"{label:<52} {first:8.2f} / {second:8.2f} s = {first / second:6.2f}  (goal: {goal})", flush=True)


def same(label, one, other):
    if one != other or one <= 0:
        sys.exit(f"{label}: {one} rows against {other}")


def keys():
    columns = {"seq": "INTEGER", "k": "INTEGER", "amount": "DECIMAL(9,2)"}
    ranked = "(SELECT *, row_number() OVER (PARTITION BY k ORDER BY seq, amount) n FROM {0}) {0}"
    listed = "SELECT a.seq, a.k, a.amount, b.seq seq2, b.k k2, b.amount amount2 FROM "
    by_hand = {
        "take: first": [listed + f"a JOIN {ranked.format('b')} ON a.k = b.k AND n = 1",
                        listed + "a JOIN (SELECT DISTINCT ON (k) * FROM b ORDER BY k, seq, amount) b ON a.k = b.k"],
        "once: true": [listed + f"{ranked.format('a')} JOIN {ranked.format('b')} ON a.k = b.k AND a.n = b.n"]}
    setup = [f"CREATE TEMPORARY TABLE {name} AS SELECT CAST(i AS INTEGER) seq, CAST(i % {prime} * 7919 % 400000 AS INTEGER) k, "
             f"CAST(i % 9973 / 100.0 AS DECIMAL(9,2)) amount FROM generate_series(CAST(1 AS BIGINT), {MILLION}) t (i)"
             for name, prime in (("a", 499979), ("b", 350377))] + ["ANALYZE a", "ANALYZE b"]
    inputs = json.dumps([{"table": name, "columns": columns, "order_by": ["seq"]} for name in "ab"])
    for dialect, url in (("duckdb", "jdbc:duckdb:"), ("postgres", os.environ.get("POSTGRES"))):
        for pick, queries in by_hand.items() if url else ():
            Path("keys.join.yaml").write_text(f"inputs: {inputs}\nsimple: {{match: k, {pick}}}")
            compiled = json.loads(output(TENON, "compile", "keys.join.yaml", "--to", dialect, "--port", "out1", "--json"))["sql"]
            ours, *theirs = sql(url, setup, [compiled, *queries])
            same(pick, ours[1], theirs[0][1])
            ratio(f"{pick} on {dialect}, against the best by hand", ours[0], min(theirs)[0], "1.5 at most")


def once():
    """Ten rows an account. Four payments in five are in the ledger, and nearly all are a little off."""
    seconds = {}
    for rows in (MILLION // 10, MILLION):
        rng = random.Random(1)
        bank = [(rng.randrange(rows // 10), rng.randrange(100, 500_000), rng.randrange(4, 25)) for _ in range(rows)]
        ledger = [(a, c + rng.randint(-5, 5) + 1000 * (rng.random() < 0.2), d + rng.randint(-3, 3)) for a, c, d in bank]
        rng.shuffle(ledger)
        for name, table in (("bank", bank), ("ledger", ledger)):
            Path(f"{name}.csv").write_text("account,amount,day\n" + "".join(f"{a},{c / 100:.2f},2024-03-{d:02}\n" for a, c, d in table))
        join = ["join", "bank.csv", "ledger.csv", "--on", "account", "--within", "amount=0.05", "--within", "day=3 days"]
        seconds[rows], pairs = tenon("out1", *join, "--once")
    plain, all_pairs = tenon("out1", *join)
    same("once, to a hundredth", round(pairs / all_pairs, 2), 1)
    ratio("once with two tolerances, against the plain join", seconds[MILLION], plain, "3 at most")
    ratio("the same, against a tenth of the rows", seconds[MILLION], seconds[MILLION // 10], "15 at most")


def similar():
    """Half of the right names are left names with a typo. The peers get a part, and are scaled."""
    from faker.providers.person.en_US import Provider
    rng, firsts, lasts = random.Random(1), list(Provider.first_names), list(Provider.last_names)

    def name():
        return f"{rng.choice(firsts)} {rng.choice(lasts)}"

    def typo(text):
        at = rng.randrange(1, len(text))
        return text[:at] + rng.choice("abcdefghijklmnopqrstuvwxyz") + text[at + rng.randrange(2):]

    left = [name() for _ in range(100_000)]
    right = rng.sample([typo(text) if rng.random() < 0.5 else name() for text in left], len(left))
    for file, names in (("l", left), ("r", right), ("l10", left[:10_000]), ("r10", right[:10_000])):
        Path(f"{file}.csv").write_text("name\n" + "\n".join(names) + "\n")
    ours, _ = tenon("out1", "join", "l.csv", "r.csv", "--similar", "name=0.8")
    # Small row groups let every core work.
    setup = ["ATTACH 'names.db' (ROW_GROUP_SIZE 2048)"] + [f"CREATE TABLE names.{t} AS FROM '{t}10.csv'" for t in "lr"]
    [(cross, pairs)] = sql("jdbc:duckdb:", setup, ["SELECT 1 FROM names.l, names.r WHERE "
                                                   "5 * levenshtein(l.name, r.name) <= greatest(length(l.name), length(r.name))"], 1)
    same("similar", json.loads(output(TENON, "join", "l10.csv", "r10.csv", "--similar", "name=0.8", "--json"))["ports"]["out1"], pairs)
    ratio("a cross join with levenshtein, against similar", 100 * cross, ours, "20 at least")
    if importlib.util.find_spec("rapidfuzz") is None:
        return
    from rapidfuzz import distance, process
    start = time.perf_counter()
    process.cdist(left[:5000], right, scorer=distance.Levenshtein.normalized_similarity, score_cutoff=0.79, workers=-1)
    ratio("RapidFuzz's cdist, against similar", 20 * (time.perf_counter() - start), ours, "over 1")


def compare():
    """One row in a hundred has a changed cell, and one in a thousand is on each side alone."""
    rng = random.Random(1)
    kinds = [[str(n) for n in range(5000)], [f"{n / 100:.2f}" for n in range(5000)], [f"name {n}" for n in range(5000)],
             [f"2024-{m:02}-{d:02}" for m in range(1, 13) for d in range(1, 29)]]
    rows = list(zip(map(str, range(MILLION)), *(rng.choices(kinds[i % 4], k=MILLION) for i in range(19))))
    header = ",".join(["id", *(f"c{i}" for i in range(19))]) + "\n"
    Path("old.csv").write_text(header + "".join(",".join(row) + "\n" for row in rows[1000:]))
    for at in range(0, MILLION, 100):
        i = rng.randrange(19)
        rows[at] = (*rows[at][:i + 1], rng.choice(kinds[i % 4]), *rows[at][i + 2:])
    Path("new.csv").write_text(header + "".join(",".join(row) + "\n" for row in rows[:-1000]))
    del rows
    ours, changes = tenon("changes", "compare", "old.csv", "new.csv", "--on", "id")
    theirs, printed = timed(sys.executable, "-c", PANDAS_COMPARE)
    same("compare", changes, int(printed))
    ratio("pandas, against compare", theirs, ours, "2 at least")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (keys, once, similar, compare)}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(dir=os.environ.get("WORK")) as work:
        os.chdir(work)
        output(TENON, "--version")
        for wanted in sys.argv[1:] or parts:
            parts[wanted]()
