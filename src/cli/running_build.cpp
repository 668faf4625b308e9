#include "cli/running_build.hpp"

#include <algorithm>
#include <utility>

#include "cli/messages.hpp"
#include "input/byte_source.hpp"
#include "input/signals.hpp"

namespace buildwhy {
namespace {

using Clock = std::chrono::steady_clock;

// A filter such as `make > >(tee log)` writes its last lines just after the build's end.
constexpr std::chrono::milliseconds kTimeForStragglers{100};
// The most that can be waiting in the channels when the build ends.
constexpr std::size_t kChannelBytes = std::size_t{2} << 20;

}  // namespace

RunningBuild::RunningBuild(const std::vector<std::string>& command, std::function<void(std::string_view)> on_output)
    : on_output_(std::move(on_output)), buffer_(std::make_unique_for_overwrite<char[]>(kBlockBytes)) {
  const File output = add_stream(File::standard_output());
  const File error =
      File::standard_output().is_same_as(File::standard_error()) ? File() : add_stream(File::standard_error());
  child_.emplace(command, ChildOptions{.output = &output, .error = error.is_open() ? &error : &output});
  forward_signals_to(child_->id());
}

File RunningBuild::add_stream(const File& target) {
  std::optional<Channel> terminal = target.is_terminal() ? open_terminal_like(target) : std::nullopt;
  Channel channel = terminal ? std::move(*terminal) : open_pipe();
  channel.reader.enlarge_pipe();
  streams_.push_back({&target, PassThrough(target), std::move(channel.reader), terminal.has_value()});
  return std::move(channel.writer);
}

std::optional<int> RunningBuild::follow(const std::function<bool()>& give_up) {
  while (!child_->exit_status()) {
    if (give_up()) {
      record_unfinished_lines();
      return std::nullopt;
    }
    pump(kSignalCheckInterval);
  }
  forward_signals_to(0);
  read_last_output();
  record_unfinished_lines();
  hand_over_to_daemons();
  return child_->exit_status();
}

std::size_t RunningBuild::pump(std::chrono::milliseconds wait) {
  std::vector<const File*> readers;
  readers.reserve(streams_.size());
  for (const Stream& stream : streams_) {
    readers.push_back(&stream.reader);
    if (stream.is_terminal) copy_terminal_size(*stream.target, stream.reader);
  }
  std::size_t total = 0;
  for (const std::size_t index : wait_readable(readers, wait)) total += pump(streams_[index]);
  return total;
}

std::size_t RunningBuild::pump(Stream& stream) {
  std::string_view bytes;
  try {
    bytes = {buffer_.get(), stream.reader.read({buffer_.get(), kBlockBytes})};
  } catch (const std::system_error&) {
    bytes = {};  // How a pseudo-terminal ends.
  }
  if (bytes.empty()) {
    stream.reader = File();
    return 0;
  }
  stream.pass_through.write(bytes);
  stream.line_open = bytes.back() != '\n';
  record(stream, bytes);
  return bytes.size();
}

void RunningBuild::record(Stream& stream, std::string_view bytes) {
  if (streams_.size() == 1) return on_output_(bytes);
  std::size_t ready = bytes.rfind('\n') + 1;
  if (ready == 0 && stream.unfinished_line.size() >= kBlockBytes) ready = bytes.size();
  if (ready != 0) {
    if (!stream.unfinished_line.empty()) on_output_(std::exchange(stream.unfinished_line, {}));
    on_output_(bytes.substr(0, ready));
  }
  stream.unfinished_line += bytes.substr(ready);
}

void RunningBuild::record_unfinished_lines() {
  for (Stream& stream : streams_) {
    if (!stream.unfinished_line.empty()) on_output_(std::exchange(stream.unfinished_line, {}) + '\n');
  }
}

void RunningBuild::read_last_output() {
  const auto deadline = Clock::now() + kTimeForStragglers;
  std::size_t total = 0;
  while (std::ranges::any_of(streams_, [](const Stream& stream) { return stream.reader.is_open(); })) {
    const auto time_left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    const std::size_t size = pump(std::max(time_left, std::chrono::milliseconds(0)));
    total += size;
    if (time_left.count() <= 0 && (size == 0 || total > kChannelBytes)) return;
  }
}

// A channel that is still open belongs to a daemon, whose next write would kill it if nobody read.
void RunningBuild::hand_over_to_daemons() {
  for (Stream& stream : streams_) {
    if (!stream.reader.is_open()) continue;
    try {
      const File nowhere = File::open_to_append("/dev/null");
      Child({"/bin/sh", "-c", "command -p cat"},
            {.input = &stream.reader, .output = &nowhere, .error = &nowhere, .folder = "/", .detached = true});
    } catch (const std::system_error& error) {
      print_debug(error.what());
    }
    stream.reader = File();
  }
}

std::vector<std::string> RunningBuild::faults() const {
  std::vector<std::string> faults;
  for (const Stream& stream : streams_) {
    if (!stream.pass_through.fault().empty()) faults.push_back(stream.pass_through.fault());
  }
  return faults;
}

}  // namespace buildwhy
