#!/usr/bin/env python3
"""Measures how `ctsdiff run` splits its work, and how it and `check` grow: runner.py PROGRAM

timings.tsv has the times of the real CTS on PoCL 3.1. Stand-ins take the suites' place.
"""
import csv
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Dict, Sequence, Tuple

HERE = Path(__file__).resolve().parent
Timings = Dict[Tuple[str, str], float]

# Its cost does not depend on how many tests it has, so that the growth is ctsdiff's own.
CRASHING_SUITE = """#!/bin/sh
[ "$1" = --list ] && exec cat tests
echo "Compute Device Name = Acme G1, Compute Device Vendor = Acme, Compute Device Version = OpenCL 3.0"
echo "${1:-t0}..."
kill -s SEGV $$
"""


def run(command: Sequence[str], folder: Path) -> float:
    """Returns the CPU time of the command and all that it starts."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    if subprocess.run(command, cwd=folder, capture_output=True).returncode not in (0, 1):
        sys.exit(f"failed: {command}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def record_run(program: str, timings: Timings, scratch: Path) -> None:
    """Leaves list.csv, and a run of it in `timed` whose tests took the recorded times."""
    suites = list(dict.fromkeys(suite for suite, _ in timings))
    for suite in suites:
        shutil.copyfile(HERE.parent / "support/fake-suite.sh", scratch / f"test_{suite}")
        (scratch / f"test_{suite}").chmod(0o755)
        (scratch / f"test_{suite}.tests").write_text("".join(f"{test} pass\n" for of, test in timings if of == suite))
    (scratch / "list.csv").write_text("".join(f"{suite},test_{suite}\n" for suite in suites))
    run([program, "run", "list.csv", "--logs", "timed"], scratch)
    journal = scratch / "timed/run.journal"
    events = [json.loads(line) for line in journal.read_text().splitlines()]
    for event in events:
        if event.get("event") == "test":
            event["seconds"] = timings[suites[event["row"] - 1], event["test"]]
    journal.write_text("".join(json.dumps(event) + "\n" for event in events))
    run([program, "baseline", "save", "acme@main", "timed"], scratch)


def longest_shard(program: str, timings: Timings, shards: int, options: Sequence[str], scratch: Path) -> float:
    """As a ratio to what no split can beat: an equal share, or the longest test."""
    loads = []
    for shard in range(1, shards + 1):
        shutil.rmtree(scratch / "shard", ignore_errors=True)
        run([program, "run", "list.csv", "--logs", "shard", "--shard", f"{shard}/{shards}", *options], scratch)
        head = json.loads((scratch / "shard/run.journal").read_text().partition("\n")[0])
        loads.append(sum(timings[row["suite"], test] for row in head["rows"] for test in row["tests"]))
    return max(loads) / max(sum(loads) / shards, max(timings.values()))


def cost_of_crashes(program: str, tests: int, scratch: Path) -> float:
    (scratch / "test_crashing").write_text(CRASHING_SUITE)
    (scratch / "test_crashing").chmod(0o755)
    (scratch / "tests").write_text("".join(f"\tt{test}\n" for test in range(tests)))
    (scratch / "crashing.csv").write_text("Crashing,test_crashing\n")
    return run([program, "run", "crashing.csv", "--logs", f"crashes-{tests}"], scratch)


def cost_of_check(program: str, rows: int, scratch: Path) -> float:
    results = scratch / f"results-{rows}"
    results.mkdir()
    for row in range(rows):
        (results / f"{row}.json").write_text(json.dumps({"cmd": f"test_own{row}", "args": "", "results": {"smoke": "pass"}}))
    (scratch / "rows.csv").write_text("".join(f"Row {row},own/test_own{row}\n" for row in range(rows)))
    return run([program, "check", "rows.csv", results.name], scratch)


def show(label: str, ratio: float) -> None:
    print(f"{label:<52} {ratio:6.2f} x", flush=True)


def main(program: str, scratch: Path) -> None:
    with (HERE / "timings.tsv").open() as table:
        timings = {(row["suite"], row["test"]): float(row["seconds"]) for row in csv.DictReader(table, delimiter="\t")}
    record_run(program, timings, scratch)
    for shards in (4, 8):
        for label, options in (("a baseline's times", ["--timings", "acme@main"]), ("no times", [])):
            show(f"longest of {shards} shards, {label} / the best", longest_shard(program, timings, shards, options, scratch))
    show("run of 2,000 crashing tests / of 500", cost_of_crashes(program, 2000, scratch) / cost_of_crashes(program, 500, scratch))
    show("check of 8,000 rows / of 2,000", cost_of_check(program, 8000, scratch) / cost_of_check(program, 2000, scratch))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(str(Path(sys.argv[1]).resolve()), Path(folder))
