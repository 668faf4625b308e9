"""A scratch folder with its own home and package roots, and the shell that runs in it."""

import contextlib
import os
import signal
import subprocess
import sysconfig
import time
from dataclasses import dataclass
from pathlib import Path

from .toolchains import SYSTEM_PATH

SHIMS = Path(__file__).parent / "shims"
TIME_LIMIT_S = 900
NETWORK_SETTINGS = ("http_proxy", "https_proxy", "no_proxy", "ssl_cert_file", "curl_ca_bundle", "requests_ca_bundle")


@dataclass(frozen=True)
class Result:
    status: int
    log: str


class Scratch:
    def __init__(self, folder: Path, cache: Path) -> None:
        self.folder = folder
        self.project = folder / "demo"
        self._cache = cache
        (folder / "tmp").mkdir()

    def run(self, script: str, memory_mb: int | None = None) -> Result:
        """Runs bash in the project, stopping at the first failure. With `memory_mb`, acts as the OOM killer does."""
        output = self.folder / "output"
        with output.open("wb") as stream:
            shell = subprocess.Popen(
                ["bash", "-ec", script],
                cwd=self.project,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        deadline = time.monotonic() + TIME_LIMIT_S
        try:
            while shell.poll() is None and time.monotonic() < deadline:
                sizes = _resident_mb(shell.pid) if memory_mb else {}
                if memory_mb and sum(sizes.values()) > memory_mb:
                    _kill(max(sizes, key=sizes.__getitem__))
                time.sleep(0.05)
        finally:
            for process in _resident_mb(shell.pid):
                _kill(process)
        return Result(shell.wait(), output.read_bytes().decode(errors="replace"))

    def neutral(self, log: str) -> str:
        """The log as if the project were /home/dev/demo."""
        return log.replace(str(self.folder), "/home/dev").replace(str(self._cache), "/home/dev/tools")

    def _environment(self) -> dict[str, str]:
        """Nothing of the caller's toolchain, and every search path leads to what the shims install."""
        usr = self.folder / "root/usr"
        multiarch = sysconfig.get_config_var("MULTIARCH")
        return {name: value for name, value in os.environ.items() if name.lower() in NETWORK_SETTINGS} | {
            "HOME": str(self.folder),
            "TMPDIR": str(self.folder / "tmp"),
            "LANG": "C.UTF-8",
            "PATH": f"{SHIMS}:{usr}/bin:{SYSTEM_PATH}",
            "CPATH": f"{usr}/include:{usr}/include/{multiarch}",
            "LIBRARY_PATH": f"{usr}/lib/{multiarch}",
            "LD_LIBRARY_PATH": f"{usr}/lib/{multiarch}",
            "PKG_CONFIG_PATH": f"{usr}/lib/{multiarch}/pkgconfig",
            "CMAKE_PREFIX_PATH": str(usr),
            "GIT_CEILING_DIRECTORIES": str(self.folder),
            "PIP_REQUIRE_VIRTUALENV": "1",
            "PIP_NO_INDEX": "1",
            "UV_OFFLINE": "1",
            "LAB_ROOT": str(usr.parent),
            "LAB_CACHE": str(self._cache),
        }


def _resident_mb(session: int) -> dict[int, float]:
    """The processes of a session that `run` started, and the memory of each."""
    sizes = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            fields = stat.read_bytes().rpartition(b")")[2].split()
            if int(fields[3]) == session:
                sizes[int(stat.parent.name)] = int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    return sizes


def _kill(process: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(process, signal.SIGKILL)
