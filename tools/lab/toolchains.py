"""Finds or installs what a case names in `needs`: an entry of lab/toolchains.toml, or else a system program."""

import os
import re
import shlex
import shutil
import subprocess
import threading
from dataclasses import dataclass, field
from pathlib import Path

from .cases import LAB, read_toml
from .wheels import pack

SYSTEM_PATH = "/usr/bin:/bin"


class Unavailable(Exception):
    """A case cannot run on this machine. The text says why."""


@dataclass(frozen=True)
class Toolchain:
    activate: str
    conda: list[str] = field(default_factory=list)
    conda_env: dict[str, str] = field(default_factory=dict)
    wheels: list[str] = field(default_factory=list)
    check: str = ""
    wants: str = ""


class Toolchains:
    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self._known = {name: Toolchain(**keys) for name, keys in read_toml(LAB / "toolchains.toml").items()}
        self._installing = threading.Lock()

    def is_downloaded(self, name: str) -> bool:
        return name in self._known and bool(self._known[name].conda)

    def activation(self, names: list[str]) -> str:
        """Shell code that puts these toolchains to use, later ones first on PATH. Raises Unavailable."""
        return "".join(self._activation(name) for name in names)

    def _activation(self, name: str) -> str:
        toolchain = self._known.get(name)
        if toolchain is None:
            if not shutil.which(name, path=SYSTEM_PATH):
                raise Unavailable(f"{name} is not installed")
            return ""
        prefix = self._install(name, toolchain) if toolchain.conda else _cuda_toolkit()
        setting = f"prefix={shlex.quote(str(prefix))}\n"
        if subprocess.run(["sh", "-c", setting + toolchain.check], capture_output=True, check=False).returncode:
            raise Unavailable(f"needs {toolchain.wants}")
        return f"{setting}{toolchain.activate}\n"

    def _install(self, name: str, toolchain: Toolchain) -> Path:
        prefix = self.cache / name
        stamp = prefix / ".complete"
        contents = " ".join(toolchain.conda + toolchain.wheels)
        with self._installing:
            if stamp.exists() and stamp.read_text() == contents:
                return prefix
            if not shutil.which("micromamba"):
                raise Unavailable(f"micromamba is needed to install {name}")
            print(f"installing {name} into {prefix}", flush=True)
            shutil.rmtree(prefix, ignore_errors=True)
            command = ["micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", *toolchain.conda]
            environment = os.environ | toolchain.conda_env
            done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
            if done.returncode:
                raise Unavailable(f"cannot install {name}: {done.stderr.strip()[-300:]}")
            for package in toolchain.wheels:
                pack(prefix, package)
            stamp.write_text(contents)
        return prefix


def _cuda_toolkit() -> Path:
    """nvcc is asked where it is, since the one on PATH may be a script that starts it."""
    if not shutil.which("nvcc"):
        raise Unavailable("nvcc is not on PATH")
    plan = subprocess.run(
        ["nvcc", "--dryrun", "-E", "-x", "cu", os.devnull], capture_output=True, text=True, check=False
    )
    here = re.search(r"^#\$ _HERE_=(.+)", plan.stderr, re.MULTILINE)
    if not here:
        raise Unavailable("nvcc does not say where its toolkit is")
    return Path(here[1]).parent
