// Child processes, and the pipes and pseudo-terminals that they write to.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "input/file.hpp"

namespace buildwhy {

struct Channel {
  File reader;
  File writer;
};

Channel open_pipe();

// A pseudo-terminal of `model`'s size that changes no byte, or nothing if the system has none to give. Once its writers
// have gone, reading it fails rather than ends.
std::optional<Channel> open_terminal_like(const File& model);
void copy_terminal_size(const File& from, const File& to);

// The indexes of those `files` that can be read at once. Closed files are passed over; a signal ends the wait early.
std::vector<std::size_t> wait_readable(std::span<const File* const> files, std::chrono::milliseconds limit);

struct ChildOptions {
  const File* input = nullptr;  // Each of the three is inherited if null.
  const File* output = nullptr;
  const File* error = nullptr;
  std::string folder;
  bool detached = false;  // In a session of its own: away from the terminal, and from signals to this job.
};

// The process is neither waited for nor killed when this goes away.
class Child {
 public:
  // Searches PATH. Throws std::system_error if the program cannot be started.
  Child(const std::vector<std::string>& command, const ChildOptions& options);

  // As a shell gives it: 128 plus the number of a signal that killed it. Nothing while it runs.
  std::optional<int> exit_status();

  // Kills a detached child and all that it started.
  void kill_session() const;

  [[nodiscard]] pid_t id() const { return id_; }

 private:
  pid_t id_ = 0;
  std::optional<int> exit_status_;
};

struct CaptureOptions {
  std::string folder;
  std::chrono::milliseconds limit{3000};
  bool with_errors = false;  // Whether stderr is part of the output.
};

inline constexpr int kStatusCannotRun = 126;
inline constexpr int kStatusNotFound = 127;

// The status that a shell gives when `error` kept a program from starting.
int status_for_start_error(const std::system_error& error);

struct Captured {
  std::string output;
  std::optional<int> exit_status;  // Nothing if it ran past its time, or wrote without end, and was killed.
};

// Runs a helper program with no input.
Captured capture(const std::vector<std::string>& command, const CaptureOptions& options);

}  // namespace buildwhy
