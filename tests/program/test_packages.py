"""Installs each package, and the library, outside the checkout and gives it the main job."""

import gzip
import hashlib
import io
import json
import lzma
import os
import platform
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import BUILDWHY, FAILED, write

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(BUILDWHY).parent
VERSION = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1]
TARBALL = f"buildwhy-{VERSION}-linux-{platform.machine()}"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def assert_diagnoses(*command, log):
    done = subprocess.run([*command, "--no-save", "--format=json"], input=log, stdout=subprocess.PIPE, check=False)
    assert done.returncode == 1
    finding = json.loads(done.stdout)["builds"][0]["findings"][0]
    assert (finding["log_line"], "zlib.h" in finding["title"]) == (2, True)


def assert_installed(prefix):
    assert run(f"{prefix}/bin/buildwhy", "--version") == f"buildwhy {VERSION}\n"
    assert_diagnoses(f"{prefix}/bin/buildwhy", log=FAILED.encode())
    assert list(Path(prefix).glob("share/man/man1/buildwhy.1*"))
    assert Path(prefix, "share/buildwhy/report.schema.json").is_file()


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("übersetzen.log", data)
    return packed.getvalue()


def tarred(data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        member = tarfile.TarInfo("build.log")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "packaging/assemble", BUILD, folder)
    return folder


@pytest.fixture
def unpacked(dist):
    run("tar", "-xf", dist / f"{TARBALL}.tar.gz")
    return TARBALL


def test_each_package_has_its_checksum(dist):
    listed = dict(reversed(line.split()) for line in (dist / "SHA256SUMS").read_text().splitlines())
    assert listed == {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in dist.glob("buildwhy*")}
    assert sorted(Path(name).suffix for name in listed) == [".deb", ".gz", ".whl"]


def test_the_tarball(unpacked):
    assert_installed(unpacked)
    assert Path(unpacked, "bin/buildwhy").stat().st_size < 20e6, "ICU's data is in the program"


@pytest.mark.skipif(os.geteuid() != 0, reason="chroot needs root")
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress, zipped, tarred])
def test_the_program_needs_no_other_file(unpacked, encoding, pack):
    assert_diagnoses("chroot", f"{unpacked}/bin", "/buildwhy", log=pack(f"\ufeff{FAILED}".encode(encoding)))


def test_the_wheel(dist):
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--no-index", "--no-cache-dir", "--find-links", dist, "buildwhy")
    assert_installed("venv")


def test_the_deb(dist):
    (deb,) = dist.glob("*.deb")
    assert run("dpkg-deb", "--field", deb, "Version") == f"{VERSION}\n"
    run("dpkg-deb", "--extract", deb, "root")
    assert_installed("root/usr")


def test_the_man_page_has_every_command_and_option():
    page = (BUILD / "buildwhy.1").read_text().replace("\\-", "-")
    for command in ("run", "issue", "env", "triage", "explain", "rules list", "rules check"):
        section = page.split(f".SH buildwhy {command}\n")[1].split(".SH")[0]
        options = re.findall(r"^  (-\S+)", run(BUILDWHY, *command.split(), "--help"), re.MULTILINE)
        assert re.findall(r"^\.TP\n\\fB(-[\w,-]+)", section, re.MULTILINE) == options


def test_the_example_builds_against_the_installed_library():
    run("cmake", "--install", BUILD, "--prefix", "first")
    prefix = Path("first").rename("moved").resolve()
    assert_installed(prefix)
    run("cmake", "-S", ROOT / "examples/library", "-B", "example", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "example")
    with open(write("build.log", FAILED)) as log:
        done = subprocess.run(["example/first_cause"], stdin=log, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert re.match(r"line 2: .*zlib\.h.*\nfix: ", done.stdout)
