"""`buildwhy issue [LOG]`"""

import json
import os
import subprocess
import zipfile
from pathlib import Path

import pytest
from support import FAILED, PASSED, buildwhy, saved_logs, write

PRIVATE = "make: Entering directory '/home/alice/app'\nfetching https://bob:hunter2secret@example.org/x\n" + FAILED


def issue(*arguments, **options):
    return json.loads(buildwhy("issue", "--format=json", *arguments, **options).stdout)


def add_remote(name, url):
    subprocess.run(f"git init -q && git remote add {name} {url}", shell=True, check=True)


def test_the_verdict_goes_to_stderr_and_the_draft_to_stdout():
    done = buildwhy("issue", write("a.log", FAILED))
    drafted = issue("a.log")
    assert drafted["verdict"] in done.stderr
    assert "zlib.h" in done.stdout
    assert (done.returncode, done.stdout) == (0, drafted["body"])


def test_a_good_build_is_nothing_to_report():
    done = buildwhy("issue", pipe=PASSED)
    assert "nothing-to-report" in done.stderr
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    "arguments", [[], ["missing.log"], ["--repo=not a repo", "a.log"], ["--attach=a.log", "a.log"]]
)
def test_no_verdict_is_exit_2(arguments):
    write("a.log", FAILED)
    done = buildwhy("issue", *arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)


def test_with_no_log_it_takes_the_last_saved_one_and_says_which():
    buildwhy(pipe=PASSED)
    buildwhy(pipe=FAILED)
    done = buildwhy("issue")
    assert str(saved_logs()[1]) in done.stderr
    assert "zlib.h" in done.stdout


def test_after_run_it_knows_the_command_and_the_status():
    buildwhy("run", "--", "sh", "-c", "echo building; exit 3")
    drafted = issue()
    assert drafted["verdict"] != "nothing-to-report"
    assert "sh -c 'echo building; exit 3'" in drafted["body"]


def test_the_repository_is_the_options_then_the_logs_then_the_remotes():
    add_remote("origin", "git@github.com:from/remote.git")
    cloned = "$ git clone https://github.com/from/log.git\n" + FAILED
    assert "github.com/from/option/issues" in issue("--repo=from/option", pipe=cloned)["search_url"]
    assert "github.com/from/log/issues" in issue(pipe=cloned)["search_url"]
    assert "github.com/from/remote/issues" in issue(pipe=FAILED)["search_url"]


def test_two_remotes_give_no_repository():
    add_remote("origin", "https://github.com/fork/app")
    add_remote("upstream", "https://github.com/acme/app")
    assert "/app/" not in (issue(pipe=FAILED)["search_url"] or "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_attachment_is_redacted_and_keeps_its_line_numbers(encoding):
    done = buildwhy("issue", "--attach=out.log", pipe=PRIVATE.encode(encoding))
    attached = Path("out.log").read_text()
    assert attached.splitlines()[2:] == FAILED.splitlines()
    assert "alice" not in attached + done.stdout
    assert "hunter2" not in attached + done.stdout
    assert "redacted 1 " in done.stderr


def test_of_an_archive_the_failed_log_is_drafted_and_attached():
    with zipfile.ZipFile("logs.zip", "w") as archive:
        for name, log in (("a", PASSED), ("b", FAILED), ("c", PASSED)):
            archive.writestr(name, log)
    assert "zlib.h" in issue("--attach=out.log", "logs.zip")["body"]
    assert Path("out.log").read_text() == FAILED
    assert sorted(os.listdir()) == ["logs.zip", "out.log"]


def test_reply_comments_on_a_filed_issue():
    done = buildwhy("issue", "--reply", pipe=f"It does not build:\n\n```\n{FAILED}```\n")
    assert "zlib" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


def test_reply_is_silent_when_it_does_not_know():
    done = buildwhy("issue", "--reply", pipe="a.c:1:1: error: the frobnicator is askew\nmake: *** [all] Error 1\n")
    assert (done.returncode, done.stdout) == (0, "")


def test_reply_never_falls_back_on_a_saved_log():
    buildwhy(pipe=FAILED)
    assert buildwhy("issue", "--reply").stdout == ""
