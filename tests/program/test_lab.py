"""The lab's descriptions fit the built-in rules, and its runner passes only what it has shown."""

import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from support import buildwhy

ROOT = Path(__file__).resolve().parents[2]


def test_each_rule_that_a_case_names_is_proven():
    rules = {tomllib.loads(path.read_text()).get("rule") for path in ROOT.glob("lab/*/case.toml")} - {None}
    assert rules
    for rule in rules:
        assert "proven on a real build" in buildwhy("explain", rule).stdout, rule


@pytest.mark.parametrize(
    ("old", "new", "start", "status"),
    [
        ("", "", "passed", 0),
        ('"make", ', '"make", "absent-tool", ', "skipped", 0),
        ("link/system-library", "link/vtable", "FAILED", 1),
        ('quote = "cos"', 'place = "main.c:99"', "FAILED", 1),
        ("`-lm`", "`-lz`", "FAILED", 1),
        ("LDLIBS = -lm", "LDLIBS =", "FAILED", 1),
    ],
    ids=["sound", "tool-absent", "other-rule", "other-place", "other-fix", "fix-does-not-work"],
)
def test_verdict(old, new, start, status):
    for folder in ("tools/lab", "lab/link-math"):
        shutil.copytree(ROOT / folder, folder)
    for file in ("scripts/lab", "lab/toolchains.toml"):
        Path(file).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / file, file)
    description = Path("lab/link-math/case.toml")
    assert old in description.read_text()
    description.write_text(description.read_text().replace(old, new))
    done = subprocess.run(["scripts/lab"], capture_output=True, text=True, check=False)
    assert (done.stdout.split()[0], done.returncode) == (start, status)
