"""Builds small broken projects with real toolchains, and checks that buildwhy's first fix mends each."""

import argparse
import fnmatch
import os
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cases import ROOT, Case, real_projects, small_cases
from .scratch import Scratch
from .toolchains import Toolchains, Unavailable
from .trial import Failed, Trial


def parse_arguments() -> argparse.Namespace:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "buildwhy-lab"
    parser = argparse.ArgumentParser(prog="scripts/lab", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="CASE", help="names or globs; all cases if none is given")
    parser.add_argument("--ci", action="store_true", help="only the cases that need no toolchain from conda-forge")
    parser.add_argument("--real", action="store_true", help="the Debian source packages, in place of the small cases")
    parser.add_argument("--list", action="store_true", help="list the chosen cases, and run nothing")
    parser.add_argument("--jobs", type=int, default=2, help="cases to run at once (default: %(default)s)")
    parser.add_argument("--buildwhy", type=Path, default=os.environ.get("BUILDWHY", ROOT / "build/buildwhy"))
    parser.add_argument("--cache", type=Path, default=cache, help="for toolchains and logs (default: %(default)s)")
    return parser.parse_args()


def choose(arguments: argparse.Namespace, toolchains: Toolchains) -> list[Case]:
    cases = real_projects() if arguments.real else small_cases()
    names: set[str] = set()
    for pattern in arguments.patterns or ["*"]:
        found = fnmatch.filter((case.name for case in cases), pattern)
        if not found:
            raise SystemExit(f"lab: no case is named {pattern}")
        names.update(found)
    return [
        case
        for case in cases
        if case.name in names
        and not (arguments.ci and any(map(toolchains.is_downloaded, case.needs + (case.fix.needs or []))))
    ]


def run(case: Case, toolchains: Toolchains, buildwhy: Path, logs: Path) -> str:
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="lab-") as folder:
        try:
            scratch = Scratch(Path(folder).resolve(), toolchains.cache)
            verdict, detail = "passed", Trial(case, scratch, toolchains, buildwhy, logs).run()
        except Unavailable as reason:
            verdict, detail = "skipped", str(reason)
        except Failed as reason:
            verdict, detail = "FAILED", str(reason)
    print(f"{verdict:7} {case.name} ({time.monotonic() - start:.0f} s): {detail}", flush=True)
    return verdict


def main() -> int:
    arguments = parse_arguments()
    toolchains = Toolchains(arguments.cache.resolve())
    cases = choose(arguments, toolchains)
    if arguments.list:
        print("\n".join(f"{case.name:36} {case.rule or '-':40} {case.about}" for case in cases))
        return 0
    if not arguments.buildwhy.is_file():
        raise SystemExit(f"lab: {arguments.buildwhy} does not exist; build it, or pass --buildwhy")
    logs = toolchains.cache / "logs"
    logs.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        counts = Counter(pool.map(lambda case: run(case, toolchains, arguments.buildwhy.resolve(), logs), cases))
    tally = ", ".join(f"{counts[verdict]} {verdict.lower()}" for verdict in ("passed", "FAILED", "skipped"))
    print(f"{tally}; logs are in {logs}")
    return 1 if counts["FAILED"] else 0


raise SystemExit(main())
