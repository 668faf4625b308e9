// How the program meets signals: a request to stop leaves it a moment to read on and report.
#pragma once

#include <sys/types.h>

#include <chrono>

namespace buildwhy {

// How often a wait must look at `must_stop_reading`.
inline constexpr std::chrono::milliseconds kSignalCheckInterval{50};

// Makes a closed reader or a file size limit fail the write, instead of ending the program. Children are unaffected.
void survive_failed_writes();

// From now on SIGINT, SIGTERM and SIGHUP are only recorded. If the program has not ended a few seconds after one,
// perhaps because its reader is stuck, the signal ends it. A signal that was ignored at the start stays ignored.
void defer_stop_signals();

// Also passes signals on to `child`, and lets the program live as long as the child does. 0 ends that.
void forward_signals_to(pid_t child);

// Makes a child's exit end a wait for input, and keeps its status even if this program's parent ignored SIGCHLD.
void notice_child_exits();

// The first signal that asked the program to stop, or 0.
int stop_signal();

// Whether the time to read on after that signal is over.
bool must_stop_reading();

// Ends the program as if it had not caught the signal, so that a shell loop around it stops too.
[[noreturn]] void end_by_signal(int number);

}  // namespace buildwhy
