"""Writes nine new rules for each built-in one, with patterns made of the real rules' words.

Usage: more_rules.py RULES_FOLDER OUTPUT
"""

import random
import re
import sys
import tomllib
from pathlib import Path


def main(folder: Path, output: Path) -> None:
    rules = [
        rule for path in sorted(folder.rglob("*.toml")) for rule in tomllib.loads(path.read_text()).get("rule", [])
    ]
    words = [word for rule in rules for word in re.findall(r"\b[a-z]{3,}\b", str(rule.get("matches", "")))]
    rng = random.Random(1)
    with output.open("w") as out:
        for number, rule in enumerate(rules * 9):
            scopes = rule.get("on", "error")
            scope = scopes if scopes not in ("facts", "verdict") else "error"
            pattern = " ".join(rng.choices(words, k=5))
            out.write(f"[[rule]]\nid = 'more/{number}'\non = {scope!r}\nmatch = '{pattern} (?P<name>\\w+)'\n")
            out.write("title = 'about `{name}`'\n\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
