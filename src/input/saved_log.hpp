// Keeps a copy of output that exists nowhere else, in a folder that only the user can read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "input/file.hpp"

namespace buildwhy {

struct SaveLimits {
  std::size_t logs = 10;
  std::size_t bytes = 64'000'000;
  std::size_t end_bytes = 8'000'000;  // The part of `bytes` that is kept for a longer log's end. It waits in memory.
};

// Under $XDG_CACHE_HOME or ~/.cache. Empty if the user has neither.
std::filesystem::path saved_logs_folder();

std::optional<std::filesystem::path> last_saved_log(const std::filesystem::path& folder);

// What `buildwhy run` knows and the build's output does not say. It is kept beside the log.
struct RunRecord {
  std::string command;
  std::optional<int> exit_status;
};

// Empty for a log that came from a pipe, and for any path outside `saved_logs_folder`.
RunRecord read_run_record(const std::filesystem::path& saved_log);

// A failure to save is never thrown: `note` tells of it. No bytes make no file.
class SavedLog {
 public:
  explicit SavedLog(std::filesystem::path folder, const SaveLimits& limits = {});
  SavedLog(const SavedLog&) = delete;
  SavedLog& operator=(const SavedLog&) = delete;
  ~SavedLog() { finish(); }

  void append(std::string_view bytes);

  // Writes the log's end, and removes the oldest logs.
  void finish(const RunRecord& run = {}) noexcept;

  // For the report: where the log is, or why it is not. Empty if there was nothing to save.
  [[nodiscard]] std::string note() const;

 private:
  void create();
  void keep_for_end(std::string_view bytes);
  void write_end();
  [[nodiscard]] std::uint64_t bytes_left_out() const;

  std::filesystem::path folder_;
  SaveLimits limits_;
  File file_;
  std::string fault_;
  std::size_t start_size_ = 0;
  std::string end_ring_;
  std::uint64_t bytes_after_start_ = 0;
};

}  // namespace buildwhy
