"""The descriptions in lab/, as data. docs/lab.md explains each key."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LAB = ROOT / "lab"


@dataclass(frozen=True)
class Change:
    """What the first fix asks for in words, beside any command that it prints."""

    says: str = ""
    edit: list[list[str]] = field(default_factory=list)
    run: str = ""
    needs: list[str] | None = None
    build: str = ""

    def __post_init__(self) -> None:
        if bool(self.says) != bool(self.edit or self.run or self.needs or self.build):
            raise ValueError("[fix] needs both a change and `says`, the words of the fix that ask for it")


@dataclass(frozen=True)
class Case:
    name: str
    about: str
    build: str
    needs: list[str] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    prepare: str = ""
    memory_mb: int | None = None
    rule: str = ""
    place: str = ""
    quote: str = ""
    noise: list[str] = field(default_factory=list)
    fix: Change = Change()
    source: str = ""
    fault: str = ""

    def __post_init__(self) -> None:
        if bool(self.rule) == bool(self.noise):
            raise ValueError("give either `rule` or `noise`")
        if self.rule and not (self.place or self.quote):
            raise ValueError("give `place` or `quote`")


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def parse(name: str, keys: dict[str, Any]) -> Case:
    try:
        return Case(name=name, **{**keys, "fix": Change(**keys.get("fix", {}))})
    except (TypeError, ValueError) as error:
        raise SystemExit(f"lab: {name}: {error}") from error


def small_cases() -> list[Case]:
    return [parse(path.parent.name, read_toml(path)) for path in sorted(LAB.glob("*/case.toml"))]


def real_projects() -> list[Case]:
    return [parse(name, keys) for name, keys in read_toml(LAB / "real-projects.toml").items()]
