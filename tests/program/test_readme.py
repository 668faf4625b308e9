"""Runs what the README and CONTRIBUTING.md tell people to run, and holds generated docs to the program's output."""

import os
import re
import shutil
import textwrap
from pathlib import Path

import pytest
from support import BUILDWHY, buildwhy, reports, shell, write

ROOT = Path(__file__).resolve().parents[2]
STALE = "out of date: run scripts/update-docs"


def blocks(page, language):
    found = re.findall(rf"^ *```{language}\n(.*?)^ *```$", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    return [textwrap.dedent(block) for block in found]


def commands(page, pattern):
    return [line for block in blocks(page, "sh") for line in block.splitlines() if re.search(pattern, line)]


@pytest.fixture(autouse=True)
def on_path(clean_room, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(BUILDWHY).parent), prepend=os.pathsep)


def test_the_readme_shows_the_real_report():
    (sample,) = blocks("README.md", "console")
    command, shown = sample.removeprefix("$ ").split("\n", 1)
    shutil.copytree(ROOT / "examples", "examples")
    done = shell(command)
    assert (done.returncode, done.stdout) == (1, shown), STALE
    assert "  fix: " in shown


def test_the_readmes_uses_diagnose_a_real_build():
    shutil.copytree(ROOT / "examples/old-standard", ".", dirs_exist_ok=True)
    statuses = []
    for command in commands("README.md", r"(^|[|;] )buildwhy"):
        done = shell(command)
        assert "needs C++17" in done.stdout + done.stderr, command
        statuses.append(done.returncode)
    assert statuses == [1, 1, 2, 2, 0]
    assert reports(Path("report.json").read_text())[0]["outcome"] == "failed"
    assert "std::filesystem" in Path("issue.md").read_text()


@pytest.mark.parametrize("page", ["README.md", "CONTRIBUTING.md", "docs/install.md"])
def test_the_scripts_that_a_page_names_exist(page):
    scripts = set(re.findall(r"scripts/[a-z-]+", (ROOT / page).read_text()))
    assert scripts
    assert [name for name in scripts if not os.access(ROOT / name, os.X_OK)] == []


def test_the_contributors_rule_explains_its_log():
    write("build.log", blocks("CONTRIBUTING.md", "text")[0])
    write("mkfont.toml", blocks("CONTRIBUTING.md", "toml")[0])
    assert "low confidence" in buildwhy("build.log").stdout
    checked, diagnosed = map(shell, commands("CONTRIBUTING.md", "^buildwhy"))
    assert (checked.returncode, diagnosed.returncode) == (0, 1)
    assert "mv .fontcache .fontcache.old" in diagnosed.stdout


def test_the_library_page_shows_the_example_that_is_built():
    assert blocks("docs/library.md", "cpp") == [(ROOT / "examples/library/main.cpp").read_text()]


def test_the_rule_list_is_current():
    # Comparing inside the assert would make pytest work out a diff of thousands of lines.
    current = buildwhy("rules", "list", "--format", "markdown").stdout == (ROOT / "docs/rules.md").read_text()
    assert current, STALE
