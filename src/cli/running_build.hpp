// A build as a child process, whose output passes through this program unchanged.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/child.hpp"
#include "input/pass_through.hpp"

namespace buildwhy {

// Where stdout and stderr are the same file the build gets one channel for both, so that their order is kept. A channel
// to a terminal is a pseudo-terminal, so that colours and progress are. The build stays in this job: it reads the same
// stdin, and gets Ctrl-C and Ctrl-Z from the terminal.
class RunningBuild {
 public:
  // `on_output` sees the output as one log, in which the two streams never share a line. It must not throw.
  // Throws std::system_error if the build cannot be started.
  RunningBuild(const std::vector<std::string>& command, std::function<void(std::string_view)> on_output);

  // Passes output on until the build ends, and returns its exit status; or until `give_up`, and returns nothing.
  std::optional<int> follow(const std::function<bool()>& give_up);

  // Whether the last byte that went to stderr's file left a line open.
  [[nodiscard]] bool left_line_open() const { return streams_.back().line_open; }

  // Why some output could not be passed on.
  [[nodiscard]] std::vector<std::string> faults() const;

 private:
  struct Stream {
    const File* target;
    PassThrough pass_through;
    File reader;
    bool is_terminal = false;
    bool line_open = false;
    std::string unfinished_line;
  };

  File add_stream(const File& target);
  std::size_t pump(std::chrono::milliseconds wait);
  std::size_t pump(Stream& stream);
  void record(Stream& stream, std::string_view bytes);
  void record_unfinished_lines();
  void read_last_output();
  void hand_over_to_daemons();

  std::function<void(std::string_view)> on_output_;
  std::unique_ptr<char[]> buffer_;
  std::vector<Stream> streams_;
  std::optional<Child> child_;
};

}  // namespace buildwhy
