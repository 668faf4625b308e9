import os

import pytest
from support import BUILDWHY, Terminal

KEPT_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "ASAN_", "UBSAN_", "LSAN_", "TSAN_", "PYTEST_")


@pytest.fixture(autouse=True)
def clean_room(tmp_path, monkeypatch):
    """Each test has an empty folder and cache, and sees nothing of the CI system that runs it."""
    for name in list(os.environ):
        if not name.startswith(KEPT_VARIABLES):
            monkeypatch.delenv(name)
    monkeypatch.setenv("BUILDWHY", BUILDWHY)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TERM", "xterm")
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


@pytest.fixture
def terminal():
    opened = Terminal()
    yield opened
    opened.close()


def pytest_make_parametrize_id(val):
    """A whole log is too long for a test's name."""
    return val.splitlines()[0][:20] if isinstance(val, str) and "\n" in val else None
