"""Runs the steps of action.yml as a GitHub runner would, and lints the workflows in docs/ci.md."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from support import BUILDWHY, FAILED, PASSED, TIMEOUT, script, write

ROOT = Path(__file__).resolve().parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
RECIPES = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)
WORKFLOWS = [recipe for recipe in RECIPES if recipe.startswith("on:")]
ARCHIVE = f"buildwhy-1.2.3-linux-{platform.machine()}.tar.gz"
FAILING = "cat failed.log; exit 7"


class Runner:
    """The release server is a folder, and the action's own folder starts empty."""

    def __init__(self, folder):
        self.folder = folder
        self.release = folder / "server/acme/buildwhy/releases/download/v1"
        self.system = "Linux"
        for made in (self.release, folder / "action", folder / "temp"):
            made.mkdir(parents=True)
        # A buildwhy that is installed on this machine must not be found.
        self.path = [part for part in os.environ["PATH"].split(":") if not Path(part, "buildwhy").exists()]

    def install(self):
        self.path.insert(0, os.path.dirname(script(self.folder / "bin/buildwhy", f'exec "{BUILDWHY}" "$@"')))

    def publish(self, checksum=None):
        with tarfile.open(self.release / ARCHIVE, "w:gz") as archive:
            archive.add(script(self.folder / "packed", f'exec "{BUILDWHY}" "$@"'), "bin/buildwhy")
        checksum = checksum or hashlib.sha256((self.release / ARCHIVE).read_bytes()).hexdigest()
        write(self.release / "SHA256SUMS", f"{'0' * 64}  buildwhy-1.2.3-linux-other.tar.gz\n{checksum}  {ARCHIVE}\n")

    def run(self, **inputs):
        values = {f"inputs.{name}": inputs.get(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
        values |= {
            "github.server_url": (self.folder / "server").as_uri(),
            "github.action_repository": "acme/buildwhy",
            "github.action_ref": "v1",
            "github.action_path": str(self.folder / "action"),
        }
        conditions = {
            None: True,
            "always()": True,
            "inputs.command != '' || inputs.log != ''": values["inputs.command"] or values["inputs.log"],
        }
        result = SimpleNamespace(status=0, log="")
        summary = Path(write(self.folder / "summary", ""))
        for step in ACTION["runs"]["steps"]:
            if conditions[step.get("if")] and (result.status == 0 or step.get("if") == "always()"):
                done = self.run_step(step, values)
                result.status, result.log = result.status or done.returncode, result.log + done.stdout
        result.outputs = {name: expand(spec["value"], values) for name, spec in ACTION["outputs"].items()}
        result.summary = summary.read_text()
        return result

    def run_step(self, step, values):
        outputs, path = (Path(write(self.folder / name, "")) for name in ("outputs", "path"))
        environment = {
            **os.environ,
            **{name: expand(value, values) for name, value in step["env"].items()},
            "PATH": ":".join(self.path),
            "RUNNER_OS": self.system,
            "RUNNER_TEMP": str(self.folder / "temp"),
            "GITHUB_ACTIONS": "true",
            "GITHUB_WORKSPACE": os.getcwd(),
            "GITHUB_OUTPUT": str(outputs),
            "GITHUB_PATH": str(path),
            "GITHUB_STEP_SUMMARY": str(self.folder / "summary"),
        }
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", write(self.folder / "step.sh", step["run"])],
            cwd=expand(step.get("working-directory", "."), values),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=TIMEOUT,
            check=False,
        )
        self.path[:0] = path.read_text().splitlines()
        for line in outputs.read_text().splitlines():
            name, value = line.split("=", 1)
            values[f"steps.{step['id']}.outputs.{name}"] = value
        return done


def expand(text, values):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values.get(match[1], ""), text)


@pytest.fixture
def runner(tmp_path):
    write("failed.log", FAILED)
    write("src/io.c", "")
    return Runner(tmp_path / "runner")


def test_a_failed_command_keeps_its_status_and_is_annotated(runner):
    runner.install()
    result = runner.run(command=FAILING)
    assert result.status == 7
    assert "\n::error file=src/io.c,line=3," in result.log
    assert "zlib.h" in result.summary
    assert f'"rule":"{result.outputs.pop("rule")}"' in Path(result.outputs.pop("report")).read_text()
    assert result.outputs == {"outcome": "failed", "category": "missing-dependency", "retryable": "false"}


def test_a_green_job_gets_no_annotation_or_summary(runner):
    runner.install()
    result = runner.run(command=f"cat {write('passed.log', PASSED)}\necho 'two  words'")
    assert (result.status, result.summary, result.outputs["outcome"], result.outputs["rule"]) == (
        0,
        "",
        "no_failure",
        "",
    )
    assert "two  words" in result.log
    assert "::" not in result.log


def test_annotate_false_leaves_the_text_report_and_the_outputs(runner):
    runner.install()
    result = runner.run(command=FAILING, annotate="false")
    assert (result.status, result.summary, result.outputs["outcome"]) == (7, "", "failed")
    assert "error[" in result.log
    assert "::error" not in result.log


def test_a_log_with_options_in_another_folder(runner):
    runner.install()
    write("sub/-a b.log", "curl: (6) Could not resolve host: example.com\nmake: *** [all] Error 6\n")
    result = runner.run(log="-a b.log", args="--fail-on never\n--all", **{"working-directory": "sub"})
    assert (result.status, result.outputs["category"], result.outputs["retryable"]) == (0, "network", "true")


def test_a_command_and_a_log_together_are_refused(runner):
    runner.install()
    assert runner.run(command="true", log="failed.log").status == 2


def test_it_takes_the_release_and_puts_it_on_the_path(runner):
    runner.publish()
    assert runner.run().status == 0
    shutil.rmtree(runner.release)
    assert runner.run(command=FAILING).outputs["outcome"] == "failed"


def test_without_a_release_it_builds_its_own_folder(runner, monkeypatch):
    monkeypatch.setenv("CMAKE_GENERATOR", "meant for the job's own build")
    script(runner.folder / "action/scripts/install-deps", "echo installing packages")
    write(
        runner.folder / "action/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.22)\nproject(stand_in NONE)\n"
        f'add_custom_target(buildwhy_program cp "{BUILDWHY}" buildwhy)\n',
    )
    result = runner.run(command=FAILING)
    assert "installing packages" in result.log
    assert (result.status, result.outputs["outcome"]) == (7, "failed")


@pytest.mark.parametrize(("system", "checksum"), [("Windows", None), ("Linux", "1" * 64)])
def test_where_buildwhy_cannot_be_had_the_command_still_runs(runner, system, checksum):
    runner.system = system
    runner.publish(checksum)
    result = runner.run(command=FAILING)
    assert FAILED in result.log
    assert (result.status, result.outputs["outcome"], result.outputs["retryable"]) == (7, "", "false")
    assert runner.run(log="failed.log").status == 0


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
@pytest.mark.parametrize("step", ACTION["runs"]["steps"], ids=lambda step: step["name"])
def test_the_steps_pass_shellcheck(step):
    subprocess.run(["shellcheck", "--shell=bash", write("step.sh", step["run"])], check=True)


def test_no_script_has_an_expression_pasted_into_it():
    steps = list(ACTION["runs"]["steps"])
    steps += [step for text in WORKFLOWS for job in yaml.safe_load(text)["jobs"].values() for step in job["steps"]]
    assert [step for step in steps if "${{" in step.get("run", "")] == []


def test_the_reply_workflow_keeps_the_issue_out_of_the_shell(runner):
    runner.install()
    steps = yaml.safe_load(WORKFLOWS[-1])["jobs"]["reply"]["steps"]
    runner.run_step(steps[1], {"github.event.issue.body": f"It fails: $(touch ran)\n```\n{FAILED}```"})
    assert "zlib" in Path("reply.md").read_text()
    assert not Path("ran").exists()


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_the_action_and_the_recipes_pass_actionlint():
    subprocess.run(["git", "init", "-q"], check=True)
    shutil.copy(ROOT / "action.yml", ".")
    for number, workflow in enumerate(WORKFLOWS):
        write(f".github/workflows/{number}.yml", workflow.replace("OWNER/buildwhy@REF", "./"))
    subprocess.run(["actionlint"], check=True)
