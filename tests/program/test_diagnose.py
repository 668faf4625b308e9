"""`buildwhy [LOG...]`: exit statuses, faults, colour, baselines."""

import os

import pytest
from support import FAILED, PASSED, WARNED, buildwhy, cause, diagnose, reports, write


def test_a_failed_build_exits_1_with_its_cause_on_stdout():
    done = buildwhy(write("a.log", FAILED))
    assert (done.returncode, done.stderr) == (1, "")
    assert "zlib.h" in done.stdout


def test_a_good_build_exits_0():
    assert buildwhy(write("a.log", PASSED)).returncode == 0


def test_json_has_a_line_for_each_log_in_order():
    done = buildwhy("--format", "json", write("a.log", PASSED), write("b.log", FAILED))
    found = reports(done.stdout)
    assert [(each["source"], each["outcome"]) for each in found] == [("a.log", "no_failure"), ("b.log", "failed")]
    assert cause(found[1])["log_line"] == 2
    assert done.returncode == 1


@pytest.mark.parametrize("form", ["text", "json"])
def test_many_logs_print_the_same_early_as_at_the_end(form):
    logs = [write(f"{number}.log", log) for number, log in enumerate([FAILED, PASSED, ""] * 3)]
    assert buildwhy("--format", form, *logs).stdout == buildwhy("--format", form, "--output=json=a.json", *logs).stdout


def test_empty_input_is_incomplete_and_mentions_stderr():
    done = buildwhy(pipe="")
    assert done.returncode == 2
    assert "2>&1" in done.stdout


def test_a_failure_outranks_an_incomplete_log():
    assert buildwhy(write("a.log", ""), write("b.log", FAILED)).returncode == 1


@pytest.mark.parametrize(("path", "reason"), [("missing.log", "No such file"), (".", "is a folder")])
def test_an_unreadable_log_gives_one_line_and_the_others_are_still_read(path, reason):
    done = buildwhy(path, write("a.log", FAILED))
    (line,) = done.stderr.splitlines()
    assert reason in line
    assert "zlib.h" in done.stdout
    assert done.returncode == 2


@pytest.mark.parametrize("option", ["--bogus", "--format=yaml", "--ignore=no/such-rule", "--root=missing"])
def test_a_bad_option_gives_one_line(option):
    done = buildwhy(option, write("a.log", FAILED))
    (line,) = done.stderr.splitlines()
    assert option.split("=")[-1] in line
    assert (done.returncode, done.stdout) == (2, "")


def test_a_file_name_cannot_act_on_the_terminal():
    done = buildwhy("\x1b[2J\n::error::x")
    assert "\x1b" not in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_no_log_and_a_terminal_gives_a_short_usage(terminal):
    done = buildwhy(stdin=terminal.device)
    assert "make 2>&1 | buildwhy" in done.stderr
    assert done.returncode == 2


@pytest.mark.parametrize("command", ["", "run", "issue", "env", "triage", "explain", "rules", "rules check"])
def test_every_command_has_help(command):
    done = buildwhy(*command.split(), "--help")
    assert f"Usage: buildwhy {command}" in done.stdout
    assert done.returncode == 0


def test_version():
    assert buildwhy("--version").stdout.startswith("buildwhy 0.")


def test_verbose_messages_go_to_stderr():
    done = buildwhy("-v", "--format", "json", write("a.log", PASSED))
    assert "reading a.log" in done.stderr
    assert len(reports(done.stdout)) == 1


@pytest.mark.parametrize(
    ("arguments", "variables", "coloured"),
    [([], {}, True), ([], {"NO_COLOR": "1"}, False), ([], {"TERM": "dumb"}, False), (["--color=never"], {}, False)],
)
def test_colour_on_a_terminal(terminal, arguments, variables, coloured):
    buildwhy(*arguments, write("a.log", FAILED), stdout=terminal.device, env={**os.environ, **variables})
    assert ("\x1b[" in terminal.screen()) == coloured


def test_colour_in_a_pipe_only_when_asked():
    assert "\x1b[" not in buildwhy(write("a.log", FAILED)).stdout
    assert "\x1b[" in buildwhy("--color", "always", "a.log").stdout


@pytest.mark.parametrize(
    ("level", "log", "status"),
    [("never", FAILED, 0), ("failure", WARNED, 0), ("warning", WARNED, 1), ("warning", PASSED, 0)],
)
def test_fail_on(level, log, status):
    assert buildwhy("--fail-on", level, write("a.log", log)).returncode == status


@pytest.mark.parametrize("baseline", ["good.log", "good.json"])
def test_with_a_baseline_only_new_warnings_fail(baseline):
    buildwhy("--output", "json=good.json", write("good.log", WARNED))
    newer = "src/net.c:1:5: warning: unused parameter 'port' [-Wunused-parameter]\n" + WARNED
    options = ("--fail-on", "warning", "--baseline", baseline)
    assert buildwhy(*options, write("same.log", WARNED)).returncode == 0
    assert buildwhy(*options, write("newer.log", newer)).returncode == 1


def test_a_baseline_never_hides_a_failure():
    assert diagnose("--baseline", write("a.log", FAILED), "a.log")["outcome"] == "failed"


def test_a_missing_baseline_is_a_fault():
    done = buildwhy("--baseline", "missing.log", write("a.log", PASSED))
    assert "missing.log" in done.stderr
    assert done.returncode == 2


def test_a_saved_report_can_be_printed_again():
    first = buildwhy("--output", "json=a.json", write("a.log", FAILED))
    again = buildwhy("a.json")
    assert (again.returncode, again.stdout) == (1, first.stdout)
