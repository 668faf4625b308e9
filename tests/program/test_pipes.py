"""A build that feeds a pipe is never harmed, and its output is never lost."""

import os
import signal
import stat
import time

import pytest
from support import ERROR, FAILED, PASSED, buildwhy, filler, reports, saved_logs, shell, start, wait_until, write


def feed(process, text):
    process.stdin.write(text.encode())
    process.stdin.flush()


def test_piped_input_is_saved_for_the_user_alone():
    done = buildwhy(pipe=FAILED)
    (log,) = saved_logs()
    assert log.read_text() == FAILED
    assert str(log) in done.stdout
    assert [stat.S_IMODE(path.stat().st_mode) for path in (log, log.parent)] == [0o600, 0o700]


def test_files_and_no_save_leave_no_copy():
    with open(write("a.log", FAILED)) as file:
        buildwhy(stdin=file)
    buildwhy("a.log")
    buildwhy("--no-save", pipe=FAILED)
    assert saved_logs() == []


def test_the_last_ten_logs_are_kept():
    for number in range(12):
        buildwhy(pipe=str(number))
    assert [int(log.read_text()) for log in saved_logs()] == list(range(2, 12))


def test_a_long_log_keeps_its_start_and_its_end():
    done = buildwhy(pipe="first line\n" + filler(70_000_000) + FAILED)
    saved = saved_logs()[0].read_text()
    assert saved.startswith("first line\n")
    assert saved.endswith(FAILED)
    assert len(saved) <= 64_000_000
    assert "only its start and its end" in done.stdout


@pytest.mark.parametrize("obstacle", ["export XDG_CACHE_HOME=/dev/null", "unset XDG_CACHE_HOME", "ulimit -f 1"])
def test_a_failure_to_save_does_not_stop_the_diagnosis(obstacle):
    write("a.log", filler(10_000) + FAILED)
    done = shell(f'{obstacle}; cat a.log | "$BUILDWHY"')
    assert "could not be saved" in done.stdout
    assert done.returncode == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "--bogus",
        "--bogus value",
        "--format yaml",
        "--rules bad.toml",
        "--rules missing.toml",
        "--baseline missing.log",
        "--output json=/dev/null/x",
        ">/dev/full",
        "issue --repo bad",
        "issue --bogus",
        "triage - --rules bad.toml",
    ],
)
def test_the_pipe_is_drained_and_saved_after_a_fault(arguments):
    write("bad.toml", "[[rule")
    log = filler(3 << 20)
    write("a.log", log)
    assert shell(f'cat a.log | "$BUILDWHY" {arguments}; echo "${{PIPESTATUS[@]}}" >&2').stderr.endswith("0 2\n")
    assert saved_logs()[0].read_text() == log


def test_a_refused_binary_is_drained_too():
    write("app", b"\x7fELF" + bytes(3 << 20))
    assert shell('cat app | "$BUILDWHY"; echo "${PIPESTATUS[@]}"').stdout == "0 2\n"


def test_a_bad_option_does_not_wait_for_a_pipe_that_is_not_the_input():
    with start("--bogus", write("a.log", FAILED)) as process:
        assert process.wait(10) == 2


@pytest.mark.parametrize("arguments", ["", "--bogus", "--rules missing.toml", "out.log"])
def test_tee_passes_raw_bytes_through_whatever_happens(arguments):
    write("a.log", b"\x1b[1m\xff\r\0\n" + filler(3 << 20).encode() + FAILED.encode() + b"no newline")
    done = shell(f'cat a.log | "$BUILDWHY" {arguments} --tee | cmp - a.log')
    assert done.returncode == 0
    assert ("zlib.h" in done.stderr) == (arguments == "")


def test_tee_holds_nothing_back():
    with start("--tee") as process:
        feed(process, "x")
        assert process.stdout.read(1) == b"x"
        process.communicate()


def test_tee_reads_on_when_its_reader_leaves():
    write("a.log", filler(3 << 20) + FAILED)
    done = shell('cat a.log | "$BUILDWHY" --tee | head -c1 >/dev/null; echo "${PIPESTATUS[@]}"')
    assert done.stdout == "0 1 0\n"
    assert "zlib.h" in done.stderr
    assert "buildwhy: " not in done.stderr


def test_a_reader_that_has_left_gives_no_message():
    reader, writer = os.pipe()
    os.close(reader)
    done = buildwhy(write("a.log", FAILED), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_slow_reader_of_a_non_blocking_pipe_gets_everything():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    log = filler(1 << 20)
    with start("--tee", write("a.log", log), stdout=writer), open(reader) as output:
        os.close(writer)
        time.sleep(0.3)
        assert output.read() == log


def test_a_closed_stdout_does_not_spoil_the_saved_log():
    write("a.log", FAILED)
    shell('cat a.log | "$BUILDWHY" --tee >&-')
    assert saved_logs()[0].read_text() == FAILED


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("log", "outcome"), [(FAILED, "failed"), (PASSED, "incomplete")])
def test_a_signal_gives_a_report_and_then_ends_the_program(number, log, outcome):
    with start("--format", "json", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
        feed(process, "make all\n")
        wait_until(saved_logs)
        process.send_signal(number)
        feed(process, log)
        assert process.wait(5) == -number
        assert reports(process.stdout.read())[0]["outcome"] == outcome


def test_a_signal_ends_the_program_even_if_its_reader_is_stuck():
    with start("--tee", write("a.log", filler(1 << 20))) as process:
        process.stdout.read(1)
        process.terminate()
        assert process.wait(10) == -signal.SIGTERM


def test_a_terminal_shows_the_first_error_while_the_build_goes_on(terminal):
    with start(stderr=terminal.device) as process:
        feed(process, f"[1/9] Building C object io.o\n{ERROR}\n[2/9] Building C object net.o\n")
        wait_until(lambda: "zlib.h" in terminal.screen())
        assert "[2/9] 3 lines" in terminal.screen()
        process.communicate()
    assert "\n" not in terminal.screen()
    assert terminal.screen().endswith("\r\x1b[K\r")
