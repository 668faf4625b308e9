"""A project's own rules, `explain` and `rules`."""

import os

import pytest
from support import FAILED, buildwhy, cause, diagnose, reports, write

RULE = """
[[rule]]
id = "acme/no-zlib"
match = 'fatal error: zlib\\.h'
title = "the bundled <zlib> is missing"
why = "The bootstrap script fetches it."
link = "https://example.org/faq"
matches = ["a.c:1:10: fatal error: zlib.h: No such file or directory"]

[[rule.fix]]
text = "run the bootstrap script"
command = "./bootstrap"
"""


@pytest.mark.parametrize("path", ["rules/acme.toml", "rules"])
def test_rules_come_from_a_file_or_a_folder(path):
    write("rules/acme.toml", RULE)
    assert cause(diagnose("--rules", path, pipe=FAILED))["rule"] == "acme/no-zlib"


def test_the_settings_at_the_git_root_hold_in_its_folders():
    write(".buildwhy.toml", RULE)
    os.makedirs("build/debug")
    assert cause(diagnose(pipe=FAILED, cwd="build/debug"))["rule"] != "acme/no-zlib"
    os.mkdir(".git")
    assert cause(diagnose(pipe=FAILED, cwd="build/debug"))["rule"] == "acme/no-zlib"


def test_settings_that_are_also_named_are_read_once():
    assert cause(diagnose("--rules", write(".buildwhy.toml", RULE), pipe=FAILED))["rule"] == "acme/no-zlib"


def test_an_ignored_rule_is_silent_and_the_report_says_so():
    write(".buildwhy.toml", RULE)
    output = buildwhy("--ignore", "acme/no-zlib", pipe=FAILED).stdout
    assert "bootstrap" not in output
    assert "acme/no-zlib" in output


def test_the_limit_on_a_rule_file():
    done = buildwhy("--rules", write("big.toml", "#" * (4 << 20) + "\n"), pipe=FAILED)
    assert "limit of 4 MiB" in done.stderr
    assert done.returncode == 2


def test_explain_prints_the_reason_the_fixes_and_an_example():
    output = buildwhy("explain", "acme/no-zlib", "--rules", write("a.toml", RULE)).stdout
    for part in ("The bootstrap script fetches it.", "./bootstrap", "a.c:1:10", "https://example.org/faq", "project's"):
        assert part in output


def test_explain_suggests_a_rule_for_a_wrong_id():
    done = buildwhy("explain", "no-gpu")
    assert "machine/no-gpu" in done.stderr
    assert done.returncode == 2


def test_every_format_lists_the_same_rules():
    write(".buildwhy.toml", RULE)
    ids = [rule["rule"] for rule in reports(buildwhy("rules", "list", "--format=json").stdout)]
    page = buildwhy("rules", "list", "--format=markdown").stdout
    assert "acme/no-zlib" in ids
    assert [line.split()[0] for line in buildwhy("rules", "list").stdout.splitlines()] == ids
    assert [line[4:] for line in page.splitlines() if line.startswith("### ")] == ids
    assert r"the bundled \<zlib> is missing" in page


def test_check_passes_a_good_file():
    done = buildwhy("rules", "check", write("a.toml", RULE))
    assert (done.returncode, done.stdout) == (0, "no problems in 1 rule\n")


@pytest.mark.parametrize(
    "text",
    [
        RULE.replace("zlib\\.h", "zlib("),
        RULE.replace("link =", "lnik ="),
        RULE.replace("<zlib>", "{nonsense}"),
        RULE.replace("error: zlib.h", "error: png.h"),
        RULE + RULE,
    ],
    ids=["pattern", "key", "placeholder", "example", "repeated-id"],
)
def test_check_names_the_file_and_line_of_a_problem(text):
    write(".buildwhy.toml", text)
    done = buildwhy("rules", "check")
    name, line, _ = done.stdout.split(":", 2)
    assert (done.returncode, name, line.isdigit()) == (1, ".buildwhy.toml", True)
