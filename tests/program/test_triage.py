"""`buildwhy triage PATH...`"""

import gzip
import json
import os

import pytest
from support import FAILED, PASSED, buildwhy, start, wait_until, write

LINK_ERROR = "main.c:(.text+0x9): undefined reference to `frobnicate'\ncollect2: error: ld returned 1 exit status\n"


@pytest.fixture(autouse=True)
def matrix():
    write("logs/a-link.log", LINK_ERROR)
    write("logs/linux/header.log", FAILED)
    write("logs/macos/header.log.gz", gzip.compress(FAILED.encode()))
    write("logs/good.log", PASSED)
    write("logs/cancelled.log", "[42/200] Building C object a.o\n[43/200] Building C object b.o\n")


def test_the_largest_group_comes_first_and_cancelled_jobs_apart():
    done = buildwhy("triage", "logs")
    assert done.stdout.index("zlib") < done.stdout.index("frobnicate") < done.stdout.index("cancelled.log")
    assert (done.returncode, done.stderr) == (1, "")


def test_an_unreadable_log_does_not_stop_the_rest():
    done = buildwhy("triage", "missing.log", "logs")
    assert "missing.log" in done.stderr
    assert "zlib" in done.stdout
    assert done.returncode == 2


def test_binary_files_and_hidden_folders_are_passed_over():
    expected = buildwhy("triage", "logs").stdout
    write("logs/app", b"\x7fELF\2\1\1")
    write("logs/.git/old.log", FAILED)
    done = buildwhy("triage", "logs")
    assert (done.stdout, done.stderr) == (expected, "")


@pytest.mark.parametrize("indent", [None, 2])
def test_saved_reports_give_the_same_table(indent):
    logs = [os.path.join(folder, name) for folder, _, names in os.walk("logs") for name in names]
    lines = buildwhy("--format=json", *logs).stdout.splitlines()
    write("all.json", "\n".join(json.dumps(json.loads(line), indent=indent) for line in lines))
    assert buildwhy("triage", "all.json").stdout == buildwhy("triage", "logs").stdout


def test_a_matrix_is_annotated_once_for_each_cause():
    assert buildwhy("triage", "--format=github", "logs").stdout.count("::error ") == 2


def test_every_log_is_counted_once_on_all_cores():
    for number in range(777):
        write(f"many/{number}.log", FAILED)
    assert "777" in buildwhy("triage", "many").stdout


def test_a_terminal_shows_a_progress_bar(terminal):
    with start("triage", "logs", "-", stderr=terminal.device) as process:
        wait_until(lambda: "5/6 files" in terminal.screen())
        process.communicate(PASSED.encode())
    assert terminal.screen().endswith("\r\x1b[K\r")
