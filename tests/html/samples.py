"""Logs and stores that are too large or too odd to keep as files."""

import datetime
import json

SKIP, CRASH = object(), object()


def write_log(path, values=(), name="get_kernel_arg_info"):
    """One test, which fails with these (expected, actual) pairs or passes without any."""
    blocks = "".join(f"Arg Type: Expected: {expected}\t Actual: {actual}\n"
                     f"Argument in Kernel Source Reported as:\nglobal  t{index}*  argument1\n"
                     for index, (expected, actual) in enumerate(values))
    ending = "FAILED\nFAILED sub-test.\nFAILED test." if values else "passed\nPASSED sub-test.\nPASSED test."
    path.write_text(f" Initializing random seed to 0.\n{name}...\n{blocks}{name} {ending}\n", "utf-8")
    return path


def wrong_values(count, flipped=0x1004):
    return "".join(f"Error at {index}: expected 0x{value:08x}, got 0x{value ^ flipped:08x}\n"
                   for index in range(count) for value in [0x9E3779B1 * (index + 1) % 2**32])


def failed_call(code):
    return f"ERROR: Unable to map buffer! ({code} from /src/map.cpp:8)\n"


def wrong_output(expected, actual):
    """As the printf suite reports it."""
    return (f'0)testing printf("%s",text)\nverifyOutputBuffer failed with kernel: \n__kernel void test0(void)\n{{\n}}\n\n'
            f" expected: {expected}\n got:      {actual}\n")


def write_suite(path, device="Acme G1", **tests):
    """A test passes if its output is None, and else fails with it. SKIP and CRASH do as they say."""
    text = f" Initializing random seed to 0.\nCompute Device Name = {device}, Compute Device Vendor = Acme\n"
    for name, output in tests.items():
        text += f"{name}...\n"
        if output is CRASH:
            break
        text += {None: f"{name} passed\n", SKIP: f"{name} test not supported\n"}.get(output, f"{output}{name} FAILED\n")
    else:
        failed = sum(output not in (None, SKIP) for output in tests.values())
        text += "FAILED sub-test.\n" if failed else "PASSED sub-test.\n"
        text += f"FAILED {failed} of {len(tests)} tests.\n" if failed else f"PASSED {len(tests)} of {len(tests)} tests.\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def status_at(test, revision):
    """Every fourth test breaks, flickers, is fixed, or crashes for a while."""
    turn = 1 + test * 37 % 480
    return ["fail" if revision >= turn else "pass",
            "fail" if (revision + test) % 97 == 0 else "pass",
            "pass" if revision >= turn else "fail",
            "crash" if turn <= revision < turn + 9 else "pass"][test % 4]


def write_store(folder, revisions, tests):
    """Baselines of the driver `acme`. Saving this many one by one would be slow."""
    (folder / "acme").mkdir(parents=True)
    for revision in range(revisions):
        statuses = [status_at(test, revision) for test in range(tests)]
        day = datetime.date(2024, 1, 1) + datetime.timedelta(revision)
        header = {"format": "ctsdiff-baseline", "version": 1, "driver": "acme",
                  "revision": f"r{revision}", "date": f"{day}T00:00:00.000000Z", "mismatches": 0,
                  **{status: statuses.count(status) for status in ("skip", "pass", "fail", "crash")}}
        records = ['{"suite": "basic"}']
        records += [f'{{"test": "t{test:04}", "status": "{status}"}}' for test, status in enumerate(statuses)]
        lines = [json.dumps(header), *records, json.dumps({"end": len(records)})]
        (folder / "acme" / f"r{revision}.jsonl").write_text("\n".join(lines) + "\n")
    return folder
