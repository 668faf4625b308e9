#include "cli/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "input/signals.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxCapturedBytes = std::size_t{32} << 20;

// Unlike libuv's spawn, this leaves ignored signals ignored, which `nohup` depends on. Returns an `errno` value.
int spawn(pid_t& id, std::vector<std::string> command, const ChildOptions& options) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int standard_descriptor = STDIN_FILENO;
  for (const File* file : {options.input, options.output, options.error}) {
    if (file != nullptr) posix_spawn_file_actions_adddup2(&actions, file->descriptor(), standard_descriptor);
    ++standard_descriptor;
  }
  if (!options.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (options.detached) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  const int error = posix_spawnp(&id, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

Captured collect(Child& child, File reader, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Captured result;
  std::array<char, 16384> buffer;
  while (std::chrono::steady_clock::now() < deadline && result.output.size() < kMaxCapturedBytes &&
         !must_stop_reading()) {
    const std::optional<int> status = child.exit_status();
    if (reader.wait_readable(std::chrono::milliseconds(status ? 0 : reader.is_open() ? 20 : 1))) {
      const std::size_t size = reader.read(buffer);
      result.output.append(buffer.data(), size);
      if (size == 0) reader.close();
    } else if (status) {
      result.exit_status = status;
      return result;
    }
  }
  child.kill_session();
  return result;
}

}  // namespace

Channel open_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot open a pipe");
  return {File(ends[0], "a pipe"), File(ends[1], "a pipe")};
}

std::optional<Channel> open_terminal_like(const File& model) {
  constexpr int kFlags = O_RDWR | O_NOCTTY | O_CLOEXEC;
  File reader(::posix_openpt(kFlags), "a pseudo-terminal");
  if (!reader.is_open() || ::grantpt(reader.descriptor()) != 0 || ::unlockpt(reader.descriptor()) != 0) return {};
  File writer(::open(::ptsname(reader.descriptor()), kFlags), reader.name());
  termios settings{};
  if (!writer.is_open() || ::tcgetattr(writer.descriptor(), &settings) != 0) return {};
  settings.c_oflag &= ~static_cast<tcflag_t>(OPOST);  // The real terminal adds the CRs.
  ::tcsetattr(writer.descriptor(), TCSANOW, &settings);
  copy_terminal_size(model, reader);
  return Channel{std::move(reader), std::move(writer)};
}

void copy_terminal_size(const File& from, const File& to) {
  winsize size{};
  if (::ioctl(from.descriptor(), TIOCGWINSZ, &size) == 0) ::ioctl(to.descriptor(), TIOCSWINSZ, &size);
}

std::vector<std::size_t> wait_readable(std::span<const File* const> files, std::chrono::milliseconds limit) {
  std::vector<pollfd> requests;
  for (const File* file : files) requests.push_back({file->descriptor(), POLLIN, 0});
  ::poll(requests.data(), requests.size(), static_cast<int>(limit.count()));
  std::vector<std::size_t> ready;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (requests[i].revents != 0) ready.push_back(i);
  }
  return ready;
}

Child::Child(const std::vector<std::string>& command, const ChildOptions& options) {
  notice_child_exits();
  int error = spawn(id_, command, options);
  if (error == ENOEXEC) {  // A script with no `#!` line, which a shell would run.
    std::vector<std::string> in_shell{"/bin/sh", "-c", "exec \"$@\"", "sh"};
    in_shell.insert(in_shell.end(), command.begin(), command.end());
    error = spawn(id_, in_shell, options);
  }
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.front());
}

std::optional<int> Child::exit_status() {
  if (int status = 0; !exit_status_ && ::waitpid(id_, &status, WNOHANG) == id_) {
    exit_status_ = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return exit_status_;
}

void Child::kill_session() const { ::kill(-id_, SIGKILL); }

int status_for_start_error(const std::system_error& error) {
  return error.code() == std::errc::no_such_file_or_directory ? kStatusNotFound : kStatusCannotRun;
}

Captured capture(const std::vector<std::string>& command, const CaptureOptions& options) {
  try {
    Channel pipe = open_pipe();
    const File no_input = File::open("/dev/null");
    const File no_output = File::open_to_append("/dev/null");
    Child child(command, {.input = &no_input,
                          .output = &pipe.writer,
                          .error = options.with_errors ? &pipe.writer : &no_output,
                          .folder = options.folder,
                          .detached = true});
    pipe.writer.close();
    return collect(child, std::move(pipe.reader), options.limit);
  } catch (const std::system_error& error) {
    return {.output = error.what(), .exit_status = status_for_start_error(error)};
  }
}

}  // namespace buildwhy
