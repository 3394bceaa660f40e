#!/usr/bin/env python3
"""Scores Tenon, sqlglot and jOOQ on suites of queries whose rows their own engine gave.

    bench/conformance.py CHECKS_FOLDER SUITE.json...

The folder holds differential.py, which runs the SQL. This needs sqlglot, and the class path that
bench/run builds. H2 is left out, since sqlglot does not write it.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import sqlglot

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import differential  # noqa: E402

BUILD = Path(__file__).resolve().parent.parent / "target/bench"
TARGETS = ["duckdb", "sqlite", "postgres", "mariadb"]
REFUSED = {"error": {"message": "refused"}}


def by_sqlglot(suite, targets, _typed, _work):
    def translate(case, target):
        read, write = (name.replace("mariadb", "mysql") for name in (case["from"], target))
        try:
            [sql] = sqlglot.transpile(case["sql"], read, write, unsupported_level=sqlglot.ErrorLevel.RAISE)
            return {"sql": sql}
        except Exception:  # A crash gives no SQL either.
            return REFUSED

    return {(case["name"], target): translate(case, target) for case in suite["cases"] for target in targets}


def by_jooq(suite, targets, _typed, work):
    classpath = f"{BUILD}/test-classes:{(BUILD / 'classpath').read_text()}"
    work.mkdir()
    files = [work / case["name"] for case in suite["cases"]]
    for file, case in zip(files, suite["cases"]):
        file.write_text(case["sql"], encoding="utf-8")
    answers = {}
    for target in targets:
        (work / target).mkdir()
        subprocess.run(["java", "-Dfile.encoding=UTF-8", "-cp", classpath, "dev.tenon.bench.JooqTranslate",
                        target.upper(), work / target, *files], check=True, stderr=subprocess.DEVNULL)
        for file in files:
            written = work / target / file.name
            answers[file.name, target] = {"sql": written.read_text(encoding="utf-8")} if written.exists() else REFUSED
    return answers


def main():
    tools = {"Tenon": differential.tenon, f"sqlglot {sqlglot.__version__}": by_sqlglot, "jOOQ": by_jooq}
    for path in map(Path, sys.argv[2:]):
        suite = json.loads(path.read_text(encoding="utf-8"))
        for name, translate in tools.items():
            differential.tenon = translate
            with tempfile.TemporaryDirectory() as folder:
                judged = differential.score(suite, TARGETS, True, Path(folder) / "work")
            print(f"{path.name}, {name}: {differential.tally([outcome for _, _, outcome, _ in judged])}", flush=True)


main()
