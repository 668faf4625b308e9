"""Runs one case and judges buildwhy's answers."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from .cases import LAB, Case
from .scratch import Result, Scratch
from .toolchains import Toolchains, Unavailable


class Failed(Exception):
    """The case ran, and did not go as it describes."""


class Trial:
    def __init__(self, case: Case, scratch: Scratch, toolchains: Toolchains, buildwhy: Path, logs: Path) -> None:
        self._case = case
        self._scratch = scratch
        self._buildwhy = buildwhy
        self._logs = logs
        for package in case.absent:
            if _is_installed(package):
                raise Unavailable(f"{package} is installed, and the case needs it absent")
        self._tools = toolchains.activation(case.needs)
        self._fixed_tools = toolchains.activation(case.fix.needs or case.needs)

    def run(self) -> str:
        """Returns what was shown. Raises Failed or Unavailable."""
        if self._case.source:
            return self._run_real_project()
        shutil.copytree(LAB / self._case.name, self._scratch.project, ignore=shutil.ignore_patterns("case.toml"))
        self._set_up(self._tools + self._case.prepare)
        if self._case.noise:
            log = self._expect_success("build", self._tools + self._case.build)
            for text in self._case.noise:
                if text not in log:
                    raise Failed(f"the build did not print {text!r}")
            return "no alarm"
        self._apply_first_fix(self._expect_cause(self._tools + self._case.build))
        return self._case.rule

    def _run_real_project(self) -> str:
        case = self._case
        self._scratch.project.mkdir()
        self._set_up(f"cd ..; apt-get source {case.source}; mv {case.source}-*/ original")
        fresh_copy = "find . -mindepth 1 -delete; cp -a ../original/. .\n"
        self._set_up(self._tools + fresh_copy + case.prepare)
        clean = self._expect_success("clean", self._tools + case.build)
        self._set_up(fresh_copy)
        self._expect_cause(f"{self._tools}{case.fault}\n{case.build}")
        return f"no alarm in {len(clean.splitlines())} lines; with the fault, {case.rule}"

    def _set_up(self, script: str) -> None:
        result = self._scratch.run(script)
        if result.status:
            raise Failed(f"the set-up failed: {result.log[-400:]}")

    def _build(self, stage: str, script: str) -> tuple[Result, dict[str, Any]]:
        """Builds, saves the log and diagnoses it. buildwhy sees the log alone: no exit status, and no probe."""
        result = self._scratch.run(script, self._case.memory_mb)
        path = self._logs / f"{self._case.name}.{stage}.log"
        path.write_bytes(self._scratch.neutral(result.log).encode())
        done = subprocess.run(
            [self._buildwhy, "--format", "json", "--no-save"],
            input=result.log.encode(),
            cwd=self._scratch.folder,
            capture_output=True,
            check=False,
        )
        if not done.stdout:
            raise Failed(f"buildwhy gave no report: {done.stderr.decode()}")
        return result, json.loads(done.stdout)

    def _expect_success(self, stage: str, script: str) -> str:
        result, report = self._build(stage, script)
        if result.status:
            raise Failed(f"the {stage} stage failed: {result.log[-400:]}")
        if result.log and report["outcome"] != "no_failure":
            raise Failed(f"false alarm at the {stage} stage: {report['outcome']}, {report['cause']}")
        return result.log

    def _expect_cause(self, script: str) -> dict[str, Any]:
        case = self._case
        result, report = self._build("broken", script)
        if not result.status:
            raise Failed("the broken build passed")
        if report["outcome"] != "failed":
            raise Failed(f"the outcome is {report['outcome']}")
        cause: dict[str, Any] = [build for build in report["builds"] if build["outcome"] == "failed"][-1]["findings"][0]
        line = result.log.split("\n")[cause["log_line"] - 1]
        if cause["rule"] != case.rule:
            raise Failed(f"the rule is {cause['rule']}, for: {line}")
        places = [f"/{place['file']}:{place['line']}" for place in (cause["location"], cause["user_location"]) if place]
        if case.place and not any(place.endswith(f"/{case.place}") for place in places):
            raise Failed(f"the place is not {case.place}, for: {line}")
        if case.quote not in line:
            raise Failed(f"the cause's line is: {line}")
        return cause

    def _apply_first_fix(self, cause: dict[str, Any]) -> None:
        change = self._case.fix
        if not cause["fixes"]:
            raise Failed("there is no fix")
        fix = cause["fixes"][0]
        if change.says not in fix["text"] or not (change.says or fix["command"]):
            raise Failed(f"the case does not do what the first fix says: {fix['text']}")
        for name, old, new in change.edit:
            path = self._scratch.project / name
            text = path.read_text(encoding="utf-8")
            if old not in text:
                raise Failed(f"{name} has no {old!r}")
            path.write_text(text.replace(old, new), encoding="utf-8")
        # One shell, so that what the command exports reaches the build. Only the build's output is diagnosed.
        steps = f"{{\n:\n{fix['command'] or ''}\n{change.run}\n}} > ../fix.log 2>&1\n"
        show_steps_on_failure = "trap 'test $? = 0 || cat ~/fix.log' EXIT\n"
        self._expect_success(
            "fixed", self._fixed_tools + show_steps_on_failure + steps + (change.build or self._case.build)
        )


def _is_installed(package: str) -> bool:
    if not shutil.which("dpkg-query"):
        raise Unavailable("needs a system with Debian's packages")
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, check=False).stdout.startswith(b"installed")
