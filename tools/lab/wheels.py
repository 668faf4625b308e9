"""Packs the Python packages of a conda environment as wheels.

They stand in for a package index, so that isolated builds and a printed `pip install` work offline.
"""

import json
import re
import zipfile
from pathlib import Path

# The wheels never leave this machine and its one Python, so even those with compiled code may claim any platform.
TAG = "py3-none-any"
REPLACED_FILES = ("INSTALLER", "REQUESTED", "direct_url.json", "RECORD", "WHEEL")


def pack(prefix: Path, name: str) -> None:
    """Writes `prefix`/wheels/NAME-VERSION-TAG.whl."""
    package = json.loads(next(prefix.glob(f"conda-meta/{name}-[0-9]*.json")).read_bytes())
    release = f"{name}-{package['version']}"
    (prefix / "wheels").mkdir(exist_ok=True)
    with zipfile.ZipFile(prefix / f"wheels/{release}-{TAG}.whl", "w", strict_timestamps=False) as wheel:
        for file in package["files"]:
            member = file.partition("site-packages/")[2]
            if member and not member.endswith(".pyc") and Path(member).name not in REPLACED_FILES:
                member = re.sub(r"^[^/]+\.(egg|dist)-info/", f"{release}.dist-info/", member)
                wheel.write(prefix / file, member.replace(".dist-info/PKG-INFO", ".dist-info/METADATA"))
        wheel.writestr(f"{release}.dist-info/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {TAG}\n")
        record = f"{release}.dist-info/RECORD"
        wheel.writestr(record, "".join(f'"{member}",,\n' for member in [*wheel.namelist(), record]))
