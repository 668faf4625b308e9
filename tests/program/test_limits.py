"""Memory stays flat, and the cause is found, however large a log is and in whatever way."""

import itertools
import json
import subprocess
from pathlib import Path

import pytest
from floods import CASCADE, ERROR, flood
from support import BUILDWHY, TIMEOUT

LIMIT_KIB = 64 * 1024
FAILURE = (ERROR + CASCADE).encode()

# Either the text or a record for each repeat would be over the limit, or else over a budget of the engine's.
REPEATS = {
    "progress": 600_000,
    "one line": 5_000_000,
    "progress bar": 200_000,
    "warnings": 1_000_000,
    "long warnings": 20_000,
    "builds": 20_000,
    "failed builds": 2_000,
    "backtrace": 1_000_000,
    "notes": 600_000,
    "frames": 200_000,
    "errors": 20_000,
    "long errors": 1_000,
    "cascades": 20_000,
    "successes": 20_000,
    "passed errors": 10_000,
    "steps": 50_000,
    "cmake warnings": 20_000,
}

# A sanitizer's own memory would be counted too.
SANITIZED = b"__asan_init" in Path(BUILDWHY).read_bytes()


def diagnose_stream(blocks):
    """Returns the report, having checked the peak of the program's memory."""
    # A child of Python itself would start with the peak of Python's memory.
    arguments = ["/usr/bin/time", "--quiet", "--format=%M", "--output=peak", BUILDWHY, "--no-save", "--format", "json"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.writelines(blocks)
        output, _ = process.communicate(timeout=TIMEOUT)
    assert SANITIZED or int(Path("peak").read_text()) < LIMIT_KIB
    return json.loads(output)


def causes(report):
    return {f["log_line"]: f for build in report["builds"] for f in build["findings"] if f["role"] == "root_cause"}


@pytest.mark.parametrize("name", REPEATS)
def test_a_cause_before_a_flood_is_found(name):
    report = diagnose_stream(itertools.chain([FAILURE], flood(name, REPEATS[name])))
    assert "zlib.h" in causes(report)[1]["title"]


@pytest.mark.parametrize("name", REPEATS)
def test_a_cause_after_a_flood_is_found(name):
    lines = sum(block.count(b"\n") for block in flood(name, REPEATS[name]))
    report = diagnose_stream(itertools.chain(flood(name, REPEATS[name]), [FAILURE]))
    assert "zlib.h" in causes(report)[lines + 1]["title"]


@pytest.mark.parametrize("errors", [80, 470])
def test_several_builds_full_of_long_messages_fit(errors):
    build = [b"$ make\n", *flood("long warnings", 500), *flood("long errors", errors)]
    report = diagnose_stream(build * 6)
    assert report["builds"][-1]["outcome"] == "failed"


def test_warnings_that_are_left_out_are_counted():
    (build,) = diagnose_stream(flood("warnings", 50_000))["builds"]
    assert build["outcome"] == "no_failure"
    assert len(build["findings"]) + build["omitted_findings"] == 50_000


def test_builds_that_are_left_out_are_counted():
    report = diagnose_stream(flood("builds", 5_000))
    assert len(report["builds"]) + report["omitted_builds"] == 5_000
