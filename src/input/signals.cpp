#include "input/signals.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace buildwhy {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTimeToReadOn{800};
constexpr unsigned kSecondsToEnd = 3;

std::atomic<int> first_signal{0};
std::atomic<Clock::time_point> reading_deadline{};
std::atomic<pid_t> forwarding_target{0};

using Handler = void (*)(int, siginfo_t*, void*);

void catch_unless_ignored(int number, Handler handler) {
  struct sigaction action{};
  ::sigaction(number, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  ::sigaction(number, &action, nullptr);
}

void do_nothing(int, siginfo_t*, void*) {}

bool is_running(pid_t child) {
  siginfo_t info{};
  return child != 0 && ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0;
}

void on_overdue(int, siginfo_t*, void*) {
  if (first_signal == 0) end_by_signal(SIGALRM);
  if (!is_running(forwarding_target)) end_by_signal(first_signal);
  ::alarm(kSecondsToEnd);
}

void forward(int number, siginfo_t* info, void*) {
  // The terminal sends Ctrl-C and Ctrl-\ to the whole job, and a second one would cut the build's clean-up short.
  const bool from_keyboard = (number == SIGINT || number == SIGQUIT) && info->si_pid == 0;
  const pid_t child = forwarding_target;
  if (child == 0 || from_keyboard) return;
  const int saved_errno = errno;
  ::kill(child, number);
  errno = saved_errno;
}

void on_stop(int number, siginfo_t* info, void* context) {
  if (first_signal == 0) {
    reading_deadline = Clock::now() + kTimeToReadOn;
    first_signal = number;
    ::alarm(kSecondsToEnd);
  }
  forward(number, info, context);
}

}  // namespace

void survive_failed_writes() {
  // A handler, unlike SIG_IGN, is not inherited by the programs that this one starts.
  for (const int number : {SIGPIPE, SIGXFSZ}) catch_unless_ignored(number, do_nothing);
}

void defer_stop_signals() {
  catch_unless_ignored(SIGALRM, on_overdue);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) catch_unless_ignored(number, on_stop);
}

void forward_signals_to(pid_t child) {
  forwarding_target = child;
  if (first_signal != 0) ::alarm(kSecondsToEnd);
  if (child == 0) return;
  for (const int number : {SIGQUIT, SIGUSR1, SIGUSR2}) catch_unless_ignored(number, forward);
  if (first_signal != 0) ::kill(child, first_signal);  // It came while the child was starting.
}

void notice_child_exits() {
  std::signal(SIGCHLD, SIG_DFL);
  catch_unless_ignored(SIGCHLD, do_nothing);
}

int stop_signal() { return first_signal; }

bool must_stop_reading() { return first_signal != 0 && Clock::now() >= reading_deadline.load(); }

void end_by_signal(int number) {
  std::signal(number, SIG_DFL);
  std::raise(number);
  ::_exit(128 + number);  // Process 1 of a container cannot be ended by its own signal.
}

}  // namespace buildwhy
