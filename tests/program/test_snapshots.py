"""Each log in testdata/ gives the report beside it. BUILDWHY_UPDATE_SNAPSHOTS=1 rewrites the reports."""

import os
from pathlib import Path

import pytest
from support import buildwhy

LOGS = sorted((Path(__file__).resolve().parents[2] / "testdata").glob("*.log"))
UPDATE = os.environ.get("BUILDWHY_UPDATE_SNAPSHOTS") == "1"


def test_there_are_logs():
    assert LOGS


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_report(log):
    done = buildwhy("--no-save", pipe=log.read_bytes())
    # The outcome follows from the name, so that no rewrite can accept a false alarm or a missed failure.
    assert done.returncode == (0 if log.name.startswith("noisy-") else 1)
    expected = log.with_suffix(".txt")
    if UPDATE:
        expected.write_text(done.stdout, encoding="utf-8")
    assert done.stdout == expected.read_text(encoding="utf-8")
