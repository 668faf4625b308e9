"""Measures buildwhy beside the tools that people use today, and prints the ratios as Markdown tables."""

import argparse
import shlex
import shutil
import subprocess
from pathlib import Path

import inputs
from measure import Cost, peak_megabytes, side_by_side

WORDS = "error|warning"
GREP = f"grep -niE '{WORDS}'"
FORMATS = ("json", "markdown", "github", "azure", "gitlab", "sarif", "junit")
SECTIONS = ("large", "compressed", "small", "live", "triage", "formats", "scaling")


def ratio(ours: Cost, theirs: Cost) -> str:
    return f"{ours.wall / theirs.wall:.2f} ({ours.cpu / theirs.cpu:.2f})"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.folder: Path = options.folder.resolve()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.build: Path = options.build.resolve()
        self.path = str(self.build / "buildwhy")
        self.program = shlex.quote(self.path)
        self.size: int = options.megabytes * 1_000_000
        self.seed: int = options.seed
        self.runs: int = options.runs
        self.given: list[Path] = [log.resolve() for log in options.logs]

    def log(self, kind: str, size: int | None = None) -> Path:
        return inputs.make(kind, size or self.size, self.seed, self.folder)

    def time(self, *commands: str | list[str], runs: int = 0) -> list[Cost]:
        return side_by_side(list(commands), self.folder, runs or self.runs)

    def compare(self, work: str, beside: str, ours: str | list[str], theirs: str | list[str], runs: int = 0) -> None:
        mine, other = self.time(ours, theirs, runs=runs)
        row(work, beside, f"{mine.wall * 1000:.1f}", f"{other.wall * 1000:.1f}", ratio(mine, other))

    def large(self) -> None:
        table("Log", "MB", "grep, ms", "File", "Pipe", "Pipe, `--no-save`", "`rg`", "Bare read", "Peak MB, file / pipe")
        for name, path in [(kind, self.log(kind)) for kind in inputs.GENERATORS] + [(p.name, p) for p in self.given]:
            log = shlex.quote(str(path))
            grep, file, grep_pipe, pipe, unsaved, rg, read = self.time(
                f"{GREP} {log}",
                f"{self.program} {log}",
                f"cat {log} | {GREP}",
                f"cat {log} | {self.program}",
                f"cat {log} | {self.program} --no-save",
                f"rg -ani '{WORDS}' {log}",
                f"dd if={log} of=/dev/null bs=256K",
            )
            peaks = [f"{{time}} {self.program} {log}", f"cat {log} | {{time}} {self.program}"]
            row(
                name,
                round(path.stat().st_size / 1e6),
                round(grep.wall * 1000),
                ratio(file, grep),
                ratio(pipe, grep_pipe),
                ratio(unsaved, grep_pipe),
                ratio(rg, grep),
                ratio(read, grep),
                " / ".join(str(peak_megabytes(command, self.folder)) for command in peaks),
            )

    def compressed(self) -> None:
        log = self.log("warnings")
        for tool in ("gzip", "zstd"):
            packed = log.with_suffix(f".{tool}")
            if not packed.exists():
                packed.write_bytes(subprocess.run([tool, "-c", log], capture_output=True, check=True).stdout)
            theirs = f"{tool} -dc {packed.name} | {GREP}"
            self.compare(f"{tool} log", f"`{tool} -dc` piped to grep", f"{self.program} {packed.name}", theirs)

    def small(self) -> None:
        log = str(self.log("warnings", 50_000))
        if shutil.which("analyse-build-log") is None:
            print("skipped the 50 KB log: python3-buildlog-consultant is not installed")
            return
        self.compare("50 KB log", "`analyse-build-log`", [self.path, log], ["analyse-build-log", log], runs=21)

    def live(self) -> None:
        functions = "".join(f"int f{n}(int a, unsigned b) {{ int unused; return a < b; }}\n" for n in range(1500))
        (self.folder / "noisy.c").write_text(functions)
        build = "sh -c 'for n in 1 2 3 4; do cc -Wall -Wextra -c noisy.c; done'"
        piped = f"{build} 2>&1 | cat"
        self.compare("`run`, noisy build", "the build piped through `cat`", f"{self.program} run -- {build}", piped)
        self.compare("`--tee`, noisy build", "the same", f"{build} 2>&1 | {self.program} --tee", piped)

    def triage(self) -> None:
        logs = self.folder / f"many-{self.seed}"
        if not logs.exists():
            logs.mkdir()
            sources = [self.log(kind).open("rb") for kind in inputs.GENERATORS]
            for number in range(10_000):
                text = b"".join(sources[number % len(sources)].readlines(min(50_000, self.size // 2000)))
                (logs / f"{number}.log").write_bytes(text + (inputs.ENDING.encode() if number % 2 else b""))
        theirs = f"grep -rniE '{WORDS}' {logs.name}"
        self.compare("`triage`, 10,000 logs of 50 KB", "`grep -rniE`", f"{self.program} triage {logs.name}", theirs)

    def formats(self) -> None:
        log = self.log("warnings").name
        text = f"{self.program} {log}"
        for name in FORMATS:
            self.compare(f"`--format {name}`", "the text report", f"{text} --format {name}", text)
        self.compare("`issue`", "the same", f"{self.program} issue {log}", text)
        self.compare("`Analyzer`", "the same", f"{shlex.quote(str(self.build / 'bench/bench_library'))} < {log}", text)

    def scaling(self) -> None:
        tenfold = shlex.quote(str(self.build / "bench/bench_tenfold"))
        log, tenth = self.log("warnings").name, self.log("warnings", self.size // 10).name
        self.compare("Ten times the input", "a tenth", f"{self.program} {log}", f"{self.program} {tenth}")
        self.compare("Ten times the rules", "the built-in rules", f"{tenfold} {log}", f"{self.program} {log}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("logs", nargs="*", type=Path, help="logs to measure beside the generated ones")
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run only this section")
    parser.add_argument("--megabytes", type=int, default=250, help="the size of each generated log")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=7, help="runs of each command; the median counts")
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--folder", type=Path, required=True, help="where the generated logs are kept")
    options = parser.parse_args()
    bench = Bench(options)
    sections = [section for section in SECTIONS if section in (options.only or SECTIONS)]
    print("Ratios are buildwhy's wall time over the other's, with CPU time in brackets.")
    if "large" in sections:
        sections.remove("large")
        bench.large()
    if sections:
        table("Work", "Beside", "buildwhy, ms", "The other, ms", "Ratio")
    for section in sections:
        getattr(bench, section)()


if __name__ == "__main__":
    main()
