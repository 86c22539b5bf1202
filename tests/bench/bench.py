#!/usr/bin/env python3
"""Times ctsdiff beside grep on large logs made from data/: bench.py PROGRAM

Each figure is the median ratio of CPU times over alternating runs, so it holds on a busy machine.
"""
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, Sequence, Union

Command = Sequence[Union[str, Path]]
DATA = Path(__file__).resolve().parents[2] / "data"
MIB = 1 << 20
NAME_IN_HARNESS_LINE = r"(?=\.\.\.$| passed$| FAILED$| test not supported$| skipped \()"
HEADER_OR_SUMMARY = re.compile(r"PASSED|FAILED|Compute|Device|sizeof| Initializing|Requesting")
LONG_NUMBER = re.compile(r"(?<= )\d{2,}(?=[ ,)\n])")
PLAIN_NUMBER = re.compile(r"(?<![\w.+-])\d+(?![\w.])")
LINES_PER_TEST = 100


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def write_copies(logs: Sequence[Path], size: int, target: Path) -> Path:
    """Repeats the logs up to `size` bytes. Each copy has test names and numbers of its own, so that nothing repeats."""
    lines = []
    for log in logs:
        text = log.read_text()
        names = set(re.findall(r"^(\w+)\.\.\.$", text, re.M)) - {"Testing"}
        renamed = re.sub(rf"\b({'|'.join(names)}){NAME_IN_HARNESS_LINE}", "\\1_\0", text, flags=re.M)
        lines += renamed.splitlines(keepends=True)
    once = "".join(line if HEADER_OR_SUMMARY.match(line) else LONG_NUMBER.sub("1\0", line) for line in lines)
    with target.open("w") as out:
        for copy in range(max(1, size // len(once))):
            out.write(once.replace("\0", str(copy)))
    return target


def write_one_liners(count: int, target: Path) -> Path:
    """Failing tests full of one-line mismatches: the samples of the rules for values, each time with other numbers."""
    samples = re.findall(r"^#:sample (.*)$", (DATA / "rules/values.txt").read_text(), re.M)
    numbers = random.Random(1)
    with target.open("w") as out:
        out.write(" Initializing random seed to 0.\n")
        tests = count // LINES_PER_TEST
        for test in range(tests):
            out.write(f"t{test}...\n")
            for _ in range(LINES_PER_TEST):
                out.write(PLAIN_NUMBER.sub(lambda _: str(numbers.randrange(1 << 24)), samples[test % len(samples)]) + "\n")
            out.write(f"t{test} FAILED\n")
        out.write(f"FAILED {tests} of {tests} tests.\n")
    return target


def measure(command: Command, scratch: Path) -> Cost:
    # GNU time reports the command's own peak; a child of this script would inherit the script's.
    with (scratch / "out").open("wb") as out:
        child = subprocess.Popen(["time", "-q", "-f%M", "-o", scratch / "peak", *command],
                                 stdout=out, stderr=subprocess.DEVNULL, env={**os.environ, "LC_ALL": "C"})
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, int((scratch / "peak").read_text()) * 1024)


def compare(label: str, command: Command, yardstick: Command, scratch: Path, rounds: int = 5) -> None:
    runs = [(measure(command, scratch), measure(yardstick, scratch)) for _ in range(rounds)]
    ratio = statistics.median(ours.seconds / theirs.seconds for ours, theirs in runs)
    seconds = statistics.median(ours.seconds for ours, _ in runs)
    peak = max(ours.peak_bytes for ours, _ in runs)
    print(f"{label:<52} {ratio:6.1f} x {seconds:7.3f} s {peak / MIB:6.0f} MiB", flush=True)


def make_history(program: str, healthy: Sequence[Path], scratch: Path) -> Path:
    """A store of 500 baselines with about 1,600 tests each."""
    store = scratch / "history"
    log = write_copies(healthy, sum(path.stat().st_size for path in healthy) * 13 // 2, scratch / "run.log")
    subprocess.run([program, "baseline", "save", "acme@r0", log, "--baselines", store], check=True, capture_output=True)
    first = (store / "acme/r0.jsonl").read_text()
    for revision in range(1, 500):
        (store / f"acme/r{revision}.jsonl").write_text(first.replace('"r0"', f'"r{revision}"', 1))
    return store


def make_known_failures(program: str, count: int, scratch: Path) -> Command:
    """A gate on tests that each fail in a way of their own, with a `*` row for each cause."""
    log, rows = scratch / f"known-{count}.log", scratch / f"known-{count}.csv"
    calls = ("".join(chr(ord("g") + int(digit)) for digit in str(number)) for number in range(count))
    log.write_text("".join(f"t{call}...\nERROR: clGet{call} failed! (CL_INVALID_VALUE from a.c:1)\nt{call} FAILED\n"
                           for call in calls))
    report = subprocess.run([program, "parse", log, "--format", "json"], check=True, capture_output=True).stdout
    rows.write_text("test,expect,cause\n" + "".join(f"*,fail,{cause['id']}\n" for cause in json.loads(report)["causes"]))
    return [program, "diff", log, log, "--expectations", rows]


def main(program: str, scratch: Path) -> None:
    run = DATA / "runs/pocl-7.1"
    healthy = [path for path in sorted(run.glob("*.log")) if path.stem not in ("pipes", "image_streams")]
    broken = [DATA / "arginfo/unsigned-volatile.log"]
    passing = write_copies(healthy, 100 * MIB, scratch / "passing.log")
    dense = write_copies(broken, 60 * MIB, scratch / "dense.log")
    tenth = write_copies(broken, 6 * MIB, scratch / "tenth.log")
    varied = write_one_liners(300_000, scratch / "varied.log")
    quiet = scratch / "quiet.log"
    quiet.write_text((run / "api.log").read_text().replace("...\n", "...\n" + "Testing one more size\n" * 25000))
    store = ["--baselines", scratch / "store"]
    grep_passing: Command = ["grep", "-E", "FAILED|passed|ERROR|xpected", passing]
    grep_dense: Command = ["grep", "-A2", "Expected:", dense]
    subprocess.run([program, "baseline", "save", "pocl@7.1", run, *store], check=True, capture_output=True)

    compare("100 MiB passing / grep -E", [program, "parse", passing], grep_passing, scratch)
    compare("300,000 one-line mismatches / grep -E", [program, "parse", varied], [*grep_passing[:-1], varied], scratch, 3)
    compare("60 MiB dense, CSV / grep -A2", [program, "parse", dense, "--format", "csv"], grep_dense, scratch)
    compare("60 MiB dense, diff / grep -A2", [program, "diff", dense, dense], grep_dense, scratch)
    compare("that diff / the diff of a tenth", [program, "diff", dense, dense], [program, "diff", tenth, tenth], scratch)
    compare("60 MiB dense, JSON / grep -A2", [program, "parse", dense, "--format", "json"], grep_dense, scratch, 3)
    compare("60 MiB dense, baseline save / grep -A2",
            [program, "baseline", "save", "acme@1", dense, "--force", *store], grep_dense, scratch, 3)
    compare("60 MiB dense, baseline load / grep -A2", [program, "parse", "acme@1", *store], grep_dense, scratch, 3)
    compare("60 MiB dense, xlsx / CSV", [program, "parse", dense, "-o", scratch / "dense.xlsx"],
            [program, "parse", dense, "--format", "csv"], scratch, 1)
    compare("matrix of 20 runs of 6 MiB / parse of one", [program, "matrix", *[tenth] * 20], [program, "parse", tenth], scratch)
    compare("gate on pocl-7.1 / --version", [program, "diff", "pocl@7.1", run, *store], [program, "--version"], scratch, 51)
    compare("87 MiB that yield no records / grep -E", [program, "parse", quiet], [*grep_passing[:-1], quiet], scratch)
    compare("10,000 known issues and failures / 2,500", make_known_failures(program, 10_000, scratch),
            make_known_failures(program, 2_500, scratch), scratch)
    history = make_history(program, healthy, scratch)
    compare("history of 500 baselines / grep over them", [program, "history", "acme", "--baselines", history],
            ["grep", "-r", '"test"', history], scratch, 3)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not shutil.which("time"):
        sys.exit(f"{__doc__}It needs GNU time (Debian package: time).")
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
