"""`--output`, `--root`, and what happens under a CI system."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import FAILED, PASSED, buildwhy, shell, write

IN_CONTAINER = FAILED.replace("src/io.c", "/container/app/src/io.c")


def test_several_formats_come_from_one_pass_over_a_pipe():
    done = buildwhy("--output=json=a.json", "--output=junit=a.xml", "--output=text=a.txt", pipe=FAILED)
    assert json.loads(Path("a.json").read_text())["outcome"] == "failed"
    assert ElementTree.parse("a.xml").find(".//failure") is not None
    assert Path("a.txt").read_text() == done.stdout


def test_a_failed_write_leaves_the_earlier_file_whole():
    write("a.json", "earlier")
    write("a.log", FAILED)
    done = shell('ulimit -f 0; "$BUILDWHY" --output json=a.json a.log')
    assert "cannot write a.json" in done.stderr
    assert (done.returncode, Path("a.json").read_text()) == (2, "earlier")
    assert sorted(os.listdir()) == ["a.json", "a.log"]


def test_one_bad_path_does_not_stop_the_other_outputs():
    done = buildwhy("--output=json=missing/a.json", "--output=json=b.json", write("a.log", PASSED))
    assert "cannot write missing/a.json" in done.stderr
    assert done.returncode == 2
    assert Path("b.json").exists()


@pytest.mark.parametrize("source", ["a.log", "link.log", "< a.log", "--baseline a.log /dev/null", "triage ."])
def test_an_input_is_never_overwritten(source):
    os.symlink(write("a.log", FAILED), "link.log")
    done = shell(f'"$BUILDWHY" {source} --output json=a.log')
    assert "is an input" in done.stderr
    assert (done.returncode, Path("a.log").read_text()) == (2, FAILED)


def test_dev_stdout_is_written_in_place_even_when_it_is_a_file():
    write("a.log", FAILED)
    shell('"$BUILDWHY" --output json=/dev/stdout a.log > both.txt')
    *text, last = Path("both.txt").read_text().splitlines()
    assert "zlib.h" in "".join(text)
    assert json.loads(last)["outcome"] == "failed"


def test_a_replaced_file_keeps_its_link_and_its_privacy():
    os.chmod(write("real.json", ""), 0o600)
    os.symlink("real.json", "link.json")
    buildwhy("--output", "json=link.json", write("a.log", FAILED))
    assert json.loads(Path("real.json").read_text())["outcome"] == "failed"
    assert os.stat("real.json").st_mode & 0o777 == 0o600


def test_annotations_land_under_root():
    write("checkout/src/io.c", "")
    assert "file=src/io.c," in buildwhy("--format=github", "--root=checkout", pipe=IN_CONTAINER).stdout


def test_the_default_root_is_the_git_root_and_only_tracked_files_count():
    write("src/io.c", "")
    write("build/src/io.c", "")
    subprocess.run("git init -q && git add src", shell=True, check=True)
    assert "file=src/io.c," in buildwhy("--format=github", pipe=IN_CONTAINER, cwd="build").stdout


@pytest.fixture
def github_summary(monkeypatch):
    write("workspace/src/io.c", "")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", os.path.abspath("workspace"))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", write("summary.md", "earlier\n"))
    return Path("summary.md")


def test_github_gets_annotations_after_the_report_and_a_summary(github_summary):
    text, annotation = buildwhy(pipe=IN_CONTAINER).stdout.split("\n::error ")
    assert "zlib.h" in text
    assert "file=src/io.c," in annotation
    assert github_summary.read_text().startswith("earlier\n")
    assert "zlib.h" in github_summary.read_text()


@pytest.mark.parametrize(("arguments", "log"), [([], PASSED), (["--format=text"], FAILED)])
def test_github_gets_neither_for_a_green_job_or_with_a_format(github_summary, arguments, log):
    assert "::" not in buildwhy(*arguments, pipe=log).stdout
    assert github_summary.read_text() == "earlier\n"


def test_run_annotates_on_stderr(github_summary):
    done = buildwhy("run", "--", "sh", "-c", f"cat {write('a.log', FAILED)}; exit 1")
    assert done.stdout == FAILED
    assert "\n::error " in done.stderr
    assert "zlib.h" in github_summary.read_text()


def test_a_full_summary_is_not_pushed_past_its_limit(github_summary):
    github_summary.write_text("x" * (2**20 - 10))
    assert buildwhy(pipe=FAILED).returncode == 1
    assert github_summary.stat().st_size <= 2**20


def test_azure_gets_annotations_and_a_summary(monkeypatch):
    monkeypatch.setenv("TF_BUILD", "True")
    monkeypatch.setenv("AGENT_TEMPDIRECTORY", os.getcwd())
    output = buildwhy(pipe=FAILED).stdout
    assert "\n##vso[task.logissue type=error" in output
    assert "zlib.h" in Path(output.split("##vso[task.uploadsummary]")[1].strip()).read_text()
