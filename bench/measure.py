"""Times shell commands side by side."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float


def run_once(command: str | list[str], folder: Path) -> Cost:
    """Output goes to a file, since grep stops early when it writes to /dev/null."""
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "LC_ALL": "C.UTF-8"}
    with (folder / "output").open("wb") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, shell=isinstance(command, str), stdout=output, stderr=output, env=environment, cwd=folder
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 2):
        raise RuntimeError(f"{command} ended with status {process.returncode}")
    return Cost(wall, usage.ru_utime + usage.ru_stime)


def side_by_side(commands: list[str | list[str]], folder: Path, runs: int) -> list[Cost]:
    """The median cost of each command, run in turns after one turn to warm up."""
    turns = [[run_once(command, folder) for command in commands] for _ in range(runs + 1)][1:]
    return [Cost(median(c.wall for c in costs), median(c.cpu for c in costs)) for costs in zip(*turns, strict=True)]


def peak_megabytes(command: str, folder: Path) -> int:
    """Runs `command` with GNU time in place of `{time}`."""
    run_once(command.replace("{time}", "/usr/bin/time -q -f %M -o peak"), folder)
    return round(int((folder / "peak").read_text()) / 1024)
