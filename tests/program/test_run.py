"""`buildwhy run -- COMMAND...`"""

import fcntl
import json
import os
import signal
import subprocess
import termios
from pathlib import Path

import pytest
from support import FAILED, PASSED, WARNED, buildwhy, cause, filler, saved_logs, shell, start, wait_until, write


def run(command, *options, **streams):
    return buildwhy("run", "--output", "json=report.json", *options, "--", "sh", "-c", command, **streams)


def report():
    return json.loads(Path("report.json").read_text())


def start_run(command, **options):
    process = start("run", "--output", "json=report.json", "--", "sh", "-c", command, **options)
    wait_until(Path("ready").exists)
    return process


def test_output_passes_through_and_is_saved_and_diagnosed():
    write("a.log", FAILED)
    done = run("cat a.log; exit 7")
    assert (done.returncode, done.stdout) == (7, FAILED)
    assert "zlib.h" in done.stderr
    assert saved_logs()[0].read_text() == FAILED


@pytest.mark.parametrize(("log", "status", "outcome"), [(FAILED, 0, "no_failure"), (PASSED, 3, "failed")])
def test_the_status_decides_the_outcome(log, status, outcome):
    write("a.log", log)
    assert run(f"cat a.log; exit {status}").returncode == status
    assert report()["outcome"] == outcome


def test_a_killed_build_gives_128_plus_the_signal():
    assert run("kill -KILL $$").returncode == 137


@pytest.mark.parametrize(("program", "status"), [("no-such-program", 127), ("./data", 126)])
def test_a_build_that_cannot_start(program, status):
    write("data", "")
    done = buildwhy("run", "--", program)
    assert f"cannot run {program}" in done.stderr
    assert done.returncode == status


def test_a_script_needs_no_interpreter_line():
    os.chmod(write("build.sh", 'echo "$1"'), 0o755)
    assert buildwhy("run", "--", "./build.sh", "a b").stdout == "a b\n"


def test_the_build_reads_stdin():
    assert run("cat", pipe="yes\n").stdout == "yes\n"


def test_one_destination_keeps_the_order():
    done = run("for i in $(seq 500); do echo out $i; echo err $i >&2; done", stderr=subprocess.STDOUT)
    assert done.stdout.startswith("".join(f"out {i}\nerr {i}\n" for i in range(1, 501)))


def test_two_destinations_stay_apart_and_share_no_line_of_the_log():
    write("a.log", FAILED)
    done = run("printf checking...; sleep 0.1; cat a.log >&2; sleep 0.1; echo no; exit 1")
    assert done.stdout == "checking...no\n"
    assert done.stderr.startswith(FAILED)
    assert saved_logs()[0].read_text() == FAILED + "checking...no\n"


def test_output_is_not_held_back():
    with start("run", "--", "sh", "-c", "printf x; read line") as process:
        assert process.stdout.read(1) == b"x"
        process.communicate(b"\n")


def test_on_a_terminal_the_build_sees_one_of_the_same_size(terminal):
    run("test -t 1 && test -t 2 && stty size <&2", stdout=terminal.device, stderr=terminal.device)
    assert terminal.screen().startswith("24 100\r\n")
    assert saved_logs()[0].read_bytes() == b"24 100\n"


def test_a_signal_is_forwarded_and_the_build_keeps_its_status():
    write("a.log", FAILED)
    with start_run("trap 'exit 9' TERM; cat a.log; touch ready; while :; do sleep 0.05; done") as process:
        process.terminate()
        assert process.wait(10) == 9
    assert cause(report())["log_line"] == 2


def test_a_cancelled_build_is_incomplete():
    with start_run("echo '[1/9] Building a.o'; touch ready; exec sleep 60") as process:
        process.terminate()
        assert process.wait(10) == -signal.SIGTERM
    assert report()["outcome"] == "incomplete"


def test_the_report_does_not_wait_for_a_build_that_is_slow_to_stop():
    with start_run("trap '' TERM; touch ready; read line; echo late; exit 4") as process:
        process.terminate()
        wait_until(Path("report.json").exists)
        assert process.communicate(b"\n")[0] == b"late\n"
        assert process.returncode == 4


def test_a_cancelled_run_ends_even_if_its_reader_is_stuck():
    with start("run", "--", "yes") as process:
        process.stdout.read(1)
        process.terminate()
        assert process.wait(10) == -signal.SIGTERM


def test_ctrl_c_reaches_the_build_once(terminal):
    def take_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    build = "trap 'echo interrupted' INT; touch ready; for i in $(seq 10); do sleep 0.05; done; exit 5"
    with start_run(build, stdin=terminal.device, start_new_session=True, preexec_fn=take_terminal) as process:
        os.write(terminal.keyboard, b"\x03")
        assert process.communicate()[0] == b"interrupted\n"


def test_nohup_still_protects_the_build():
    assert shell("nohup \"$BUILDWHY\" run -- sh -c 'kill -HUP $$ $PPID; echo alive'").stdout == "alive\n"


def test_the_build_gets_the_usual_sigpipe():
    assert "Broken pipe" not in run("yes | head -1").stderr


def test_a_daemon_is_neither_waited_for_nor_killed():
    daemon = "for i in $(seq 600); do test -e go && break; sleep 0.1; done; echo a; sleep 0.1; echo b >&2; touch alive"
    assert run(f"({daemon}) & echo built").stdout == "built\n"
    assert not Path("alive").exists()
    write("go", "")
    wait_until(Path("alive").exists)


@pytest.mark.parametrize(
    "fault",
    [
        "--output json=/dev/full -- ./build",
        "--output json=missing/a -- ./build",
        "-- ./build >/dev/full",
        "-- ./build >&-",
    ],
)
def test_a_fault_in_buildwhy_does_not_change_the_status(fault):
    write("a.log", filler(3 << 20))
    os.chmod(write("build", "cat a.log"), 0o755)
    assert shell(f'"$BUILDWHY" run {fault}').returncode == 0


def test_a_reader_that_leaves_does_not_stop_the_build():
    write("a.log", filler(3 << 20))
    assert shell('"$BUILDWHY" run -- cat a.log 2>&1 | head -c1 >/dev/null; echo "${PIPESTATUS[0]}"').stdout == "0\n"


def test_a_bad_rule_file_is_refused_before_the_build_starts():
    assert run("touch started", "--rules", write("bad.toml", "[[rule")).returncode == 2
    assert not Path("started").exists()


def test_fail_on_can_fail_a_build_but_cannot_pass_one():
    write("a.log", WARNED)
    assert run("cat a.log", "--fail-on", "warning").returncode == 1
    assert run("exit 3", "--fail-on", "never").returncode == 3
