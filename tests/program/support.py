"""Runs the program that $BUILDWHY names, as a user would."""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

BUILDWHY = os.path.abspath(os.environ["BUILDWHY"])
TIMEOUT = 60

ERROR = "src/io.c:3:10: fatal error: zlib.h: No such file or directory"
FAILED = f"gcc -c src/io.c -o io.o\n{ERROR}\ncompilation terminated.\nmake: *** [Makefile:4: io.o] Error 1\n"
PASSED = "[ 50%] Building C object io.o\n[100%] Linking C executable app\n[100%] Built target app\n"
WARNED = "src/io.c:7:9: warning: unused variable 'size' [-Wunused-variable]\n" + PASSED


def filler(size):
    line = "-- Installing: /usr/local/include/library/header.h\n"
    return line * (size // len(line))


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def script(name, body):
    write(name, f"#!/bin/sh\n{body}\n")
    os.chmod(name, 0o755)
    return os.path.abspath(name)


def buildwhy(*arguments, pipe=None, **options):
    """`pipe` is text or bytes for stdin. Output is text."""
    if pipe is None:
        options.setdefault("stdin", subprocess.DEVNULL)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    data = pipe.encode() if isinstance(pipe, str) else pipe
    done = subprocess.run([BUILDWHY, *arguments], input=data, timeout=TIMEOUT, check=False, **options)
    done.stdout, done.stderr = ((stream or b"").decode() for stream in (done.stdout, done.stderr))
    return done


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([BUILDWHY, *arguments], **{**pipes, **options})


def shell(command):
    return subprocess.run(["bash", "-c", command], capture_output=True, text=True, timeout=TIMEOUT, check=False)


def reports(text):
    return [json.loads(line) for line in text.splitlines()]


def diagnose(*arguments, **options):
    (report,) = reports(buildwhy("--format", "json", *arguments, **options).stdout)
    return report


def cause(report):
    return report["builds"][-1]["findings"][0]


def saved_logs():
    return sorted(Path(os.environ["XDG_CACHE_HOME"]).glob("buildwhy/*.log"))


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Terminal:
    """A pseudo-terminal: give `device` to the program, and read `screen`."""

    def __init__(self, columns=100):
        self.keyboard, self.device = pty.openpty()
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
        self.received = b""

    def screen(self):
        while select.select([self.keyboard], [], [], 0.05)[0]:
            self.received += os.read(self.keyboard, 65536)
        return self.received.decode()

    def close(self):
        os.close(self.keyboard)
        os.close(self.device)
