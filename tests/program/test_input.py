"""Compressed logs, archives, binary files and the limits."""

import gzip
import io
import lzma
import os
import tarfile
import zipfile

import pytest
from support import BUILDWHY, FAILED, PASSED, buildwhy, cause, diagnose, filler, reports, write


def zstd(data):
    """A frame of one stored block."""
    return b"\x28\xb5\x2f\xfd\x00\x58" + (len(data) << 3 | 1).to_bytes(3, "little") + data


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, zstd])
def test_a_compressed_log_gives_the_plain_logs_answer(compress):
    expected = diagnose(write("plain", FAILED))["builds"]
    assert diagnose(write("packed", compress(FAILED.encode())))["builds"] == expected
    assert diagnose(pipe=compress(FAILED.encode()))["builds"] == expected


def test_each_member_of_a_zip_is_a_log():
    members = {"linux/": "", "linux/1_Set up.txt": PASSED, "macos/2_Übersetzen.txt.gz": gzip.compress(FAILED.encode())}
    done = buildwhy("--format", "json", write("logs.zip", zipped(members)))
    assert [(report["source"], report["outcome"]) for report in reports(done.stdout)] == [
        ("logs.zip/linux/1_Set up.txt", "no_failure"),
        ("logs.zip/macos/2_Übersetzen.txt.gz", "failed"),
    ]
    assert (done.returncode, os.listdir()) == (1, ["logs.zip"])


def test_a_tar_is_read_from_a_pipe_without_its_links_and_programs():
    buffer = io.BytesIO()
    os.symlink(write("a.log", FAILED), "link.log")
    with tarfile.open(fileobj=buffer, mode="w:xz") as archive:
        for name in (write("app", b"\x7fELF\2\1\1"), "link.log", "a.log"):
            archive.add(name)
    done = buildwhy("--format", "json", pipe=buffer.getvalue())
    assert [report["source"] for report in reports(done.stdout)] == ["stdin/a.log"]
    assert "stdin/app is a program" in done.stderr
    assert done.returncode == 1


@pytest.mark.parametrize(("log", "outcome"), [(FAILED, "failed"), (PASSED, "incomplete")])
def test_a_cut_off_log_reports_what_was_read(log, outcome):
    done = buildwhy("--format", "json", write("a.gz", gzip.compress(log.encode())[:-6]))
    assert reports(done.stdout)[0]["outcome"] == outcome
    assert "a.gz is cut off or damaged" in done.stderr
    assert done.returncode == 2


def test_a_zip_member_with_a_wrong_checksum_does_not_stop_the_rest():
    data = bytearray(zipped({"a": PASSED, "b": FAILED}))
    data[14] ^= 1
    done = buildwhy("--format", "json", write("logs.zip", data))
    assert [report["outcome"] for report in reports(done.stdout)] == ["incomplete", "failed"]
    assert "logs.zip/a is cut off or damaged" in done.stderr


@pytest.mark.parametrize(
    "log",
    [
        b"\0" * 8192 + b"\n" + FAILED.encode(),
        b"Gr\xf6\xdfe \x81\xfe\n" + FAILED.encode(),
        f"\n{FAILED}".encode("utf-16"),
    ],
    ids=["nul", "code-page", "utf-16"],
)
def test_odd_bytes_are_no_binary_file(log):
    assert cause(diagnose(write("a.log", log)))["log_line"] == 3


def test_a_program_is_refused_as_such():
    done = buildwhy(BUILDWHY)
    assert "is a program" in done.stderr
    assert (done.returncode, done.stdout) == (2, "")


def test_line_numbers_hold_when_a_large_log_is_read_ahead():
    start = filler(8 << 20)
    report = diagnose(write("a.gz", gzip.compress((start + FAILED).encode(), 1)))
    assert cause(report)["log_line"] == start.count("\n") + 2


def test_the_limit_on_members():
    done = buildwhy(write("many.zip", zipped({f"{number}/": "" for number in range(10_001)})))
    assert "limit of 10000 archive members" in done.stderr
    assert done.returncode == 2


def test_the_limit_on_decompressed_size():
    member = tarfile.TarInfo("huge.log")
    member.size = 17 << 30
    done = buildwhy(write("huge.tgz", gzip.compress(member.tobuf() + filler(1 << 20).encode())))
    assert "limit of 16 GiB" in done.stderr
    assert done.returncode == 2
