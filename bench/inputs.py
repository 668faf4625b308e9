"""Makes the benchmark's logs from a seed. No two lines are alike where a real build's would differ."""

import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path

SYLLABLES = [
    "ten",
    "sor",
    "graph",
    "mat",
    "vec",
    "ops",
    "core",
    "net",
    "io",
    "util",
    "sparse",
    "conv",
    "ker",
    "nel",
    "pool",
]
ENDING = (
    "/src/demo/ops/last.cpp:3:10: fatal error: zlib.h: No such file or directory\n"
    "make[2]: *** [CMakeFiles/demo.dir/build.make:76: CMakeFiles/demo.dir/ops/last.cpp.o] Error 1\n"
    "make: *** [Makefile:91: all] Error 2\n"
)

Generator = Callable[[random.Random], Iterator[str]]


def names(rng: random.Random) -> Callable[[], str]:
    pool = ["".join(rng.choices(SYLLABLES, k=rng.randint(2, 3))) + str(rng.randrange(100)) for _ in range(50_000)]
    return lambda: pool[rng.getrandbits(20) % len(pool)]


def commands(rng: random.Random) -> Iterator[str]:
    """A verbose build that is mostly long compiler commands."""
    name = names(rng)
    while True:
        flags = " ".join(
            [f"-D{name().upper()}=1" for _ in range(12)]
            + [f"-I/src/demo/third_party/{name()}/include" for _ in range(14)]
        )
        for _ in range(20):
            source = f"{name()}/{name()}.cpp"
            yield f"[{rng.randrange(100):3}%] Building CXX object CMakeFiles/demo.dir/{source}.o\n"
            yield (
                f"cd /src/demo/build && /usr/bin/c++ {flags} -O3 -std=gnu++17 -fPIC -Wall -Wextra -Werror=return-type "
                f"-o CMakeFiles/demo.dir/{source}.o -c /src/demo/{source}\n"
            )


def warnings(rng: random.Random) -> Iterator[str]:
    """A flood of template warnings."""
    name = names(rng)
    while True:
        header, source, variable = f"/src/demo/include/{name()}/{name()}.h", f"/src/demo/{name()}/{name()}.cpp", name()
        kind = f"demo::{name()}<std::vector<demo::{name()}<float, 4>, std::allocator<demo::{name()}<float, 4> > >, int>"
        line = rng.randrange(100, 999)
        yield (
            f"In file included from /src/demo/include/{name()}.h:{rng.randrange(50)},\n"
            f"                 from {source}:{rng.randrange(50)}:\n"
            f"{header}: In instantiation of ‘void {kind}::{name()}(const T&) [with T = {kind}]’:\n"
            f"{source}:{rng.randrange(900)}:21:   required from here\n"
            f"{header}:{line}:23: warning: comparison of integer expressions of different signedness: ‘int’ and "
            f"‘{kind}::size_type’ {{aka ‘long unsigned int’}} [-Wsign-compare]\n"
            f"  {line} |     for (int i = 0; i < {variable}.size(); ++i) {{\n"
            f"      |                     ~~^~{'~' * len(variable)}~~~~~~~\n"
        )


def short_lines(rng: random.Random) -> Iterator[str]:
    """A configure and install log."""
    name = names(rng)
    while True:
        yield (
            f"checking for {name()}.h... {rng.choice(['yes', 'no'])}\n"
            f"checking whether {name()} is declared... yes\n"
            f"-- Looking for {name()} - {rng.choice(['found', 'not found'])}\n"
            f"-- Performing Test HAVE_{name().upper()} - {rng.choice(['Success', 'Failed'])}\n"
            f"  CC       lib/{name()}_{name()}.lo\n"
            f"copying demo/{name()}.py -> build/lib/demo\n"
            f"-- Installing: /opt/demo/include/{name()}/{name()}.h\n"
            f"{name()}: {name()} {rng.randrange(1000)} bytes\n"
        )


def as_in_ci(generator: Generator) -> Generator:
    """The same with GitHub's timestamps and GCC's colour."""
    coloured = re.compile(r"^(\S+:)( warning: | In |   required)|(Building .*)|(‘[^’]*’)", re.MULTILINE)

    def colour(match: re.Match[str]) -> str:
        return "".join(f"\x1b[01;35m\x1b[K{part}\x1b[m\x1b[K" for part in match.groups() if part)

    def generate(rng: random.Random) -> Iterator[str]:
        for text in generator(rng):
            stamp = f"2026-03-04T10:{rng.randrange(60):02}:{rng.randrange(60):02}.{rng.randrange(10**7):07}Z "
            yield "".join(stamp + line for line in coloured.sub(colour, text).splitlines(keepends=True))

    return generate


PLAIN: dict[str, Generator] = {"commands": commands, "warnings": warnings, "short-lines": short_lines}
GENERATORS = PLAIN | {f"{name}-ci": as_in_ci(generator) for name, generator in PLAIN.items()}


def make(kind: str, size: int, seed: int, folder: Path) -> Path:
    """Returns a failed build's log of about `size` bytes, made unless it is there already."""
    path = folder / f"{kind}-{size}-{seed}.log"
    if not path.exists():
        partial = path.with_suffix(".partial")
        with partial.open("wb") as log:
            written = 0
            for text in GENERATORS[kind](random.Random(seed)):
                written += log.write(text.encode())
                if written >= size:
                    break
            log.write(ENDING.encode())
        partial.rename(path)
    return path
