#include "input/saved_log.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace buildwhy {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRoomForGapMarker = 100;

// By the time of the last write, so that a long build that is still running counts as new.
std::vector<fs::path> logs_newest_first(const fs::path& folder) {
  std::vector<std::pair<fs::file_time_type, fs::path>> dated;
  std::error_code ignored;  // Another buildwhy may be removing logs too.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == ".log") dated.emplace_back(entry.last_write_time(ignored), entry.path());
  }
  std::ranges::sort(dated, std::greater());
  std::vector<fs::path> logs;
  logs.reserve(dated.size());
  for (auto& [time, path] : dated) logs.push_back(std::move(path));
  return logs;
}

constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;

fs::path run_record_path(fs::path log) { return log.replace_extension(".run"); }

std::string new_log_name() {
  const auto now = std::chrono::system_clock::now();
  const auto microseconds = now.time_since_epoch() / std::chrono::microseconds(1) % 1'000'000;
  return fmt::format("{:%Y%m%d-%H%M%S}-{:06}.log", fmt::gmtime(std::chrono::system_clock::to_time_t(now)),
                     microseconds);
}

}  // namespace

fs::path saved_logs_folder() {
  if (const fs::path cache = environment_variable("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "buildwhy";
  const fs::path home = environment_variable("HOME");
  return home.empty() ? home : home / ".cache" / "buildwhy";
}

std::optional<fs::path> last_saved_log(const fs::path& folder) {
  const std::vector<fs::path> logs = logs_newest_first(folder);
  return logs.empty() ? std::nullopt : std::optional(logs.front());
}

RunRecord read_run_record(const fs::path& saved_log) {
  RunRecord run;
  if (saved_log.parent_path() != saved_logs_folder()) return run;
  std::ifstream text(run_record_path(saved_log));
  if (int status = 0; text >> status && text.ignore()) {
    run.exit_status = status;
    std::getline(text, run.command, '\0');
  }
  return run;
}

SavedLog::SavedLog(fs::path folder, const SaveLimits& limits) : folder_(std::move(folder)), limits_(limits) {}

void SavedLog::create() {
  if (folder_.empty()) throw std::runtime_error("neither HOME nor XDG_CACHE_HOME is set");
  std::error_code error;
  fs::create_directories(folder_, error);
  if (!error) fs::permissions(folder_, fs::perms::owner_all, error);
  if (error) throw std::system_error(error, "cannot write " + folder_.string());
  file_ = File::create(folder_ / new_log_name(), kPrivate);
}

void SavedLog::append(std::string_view bytes) {
  if (bytes.empty() || !fault_.empty()) return;
  try {
    if (start_size_ == 0) create();
    const std::size_t room = limits_.bytes - limits_.end_bytes - kRoomForGapMarker - start_size_;
    const std::string_view start = bytes.substr(0, room);
    file_.write(start);
    start_size_ += start.size();
    keep_for_end(bytes.substr(start.size()));
  } catch (const std::exception& error) {
    fault_ = error.what();
  }
}

void SavedLog::keep_for_end(std::string_view bytes) {
  while (!bytes.empty()) {
    end_ring_.resize(limits_.end_bytes);
    const std::size_t position = bytes_after_start_ % limits_.end_bytes;
    const std::size_t size = bytes.copy(end_ring_.data() + position, limits_.end_bytes - position);
    bytes.remove_prefix(size);
    bytes_after_start_ += size;
  }
}

std::uint64_t SavedLog::bytes_left_out() const {
  return bytes_after_start_ - std::min<std::uint64_t>(bytes_after_start_, limits_.end_bytes);
}

void SavedLog::write_end() {
  const std::string_view ring = end_ring_;
  if (bytes_left_out() == 0) {
    file_.write(ring.substr(0, bytes_after_start_));
    return;
  }
  const std::size_t oldest = bytes_after_start_ % limits_.end_bytes;
  file_.write(fmt::format("\n[buildwhy left out {} bytes here]\n", bytes_left_out()));
  file_.write(ring.substr(oldest));
  file_.write(ring.substr(0, oldest));
}

void SavedLog::finish(const RunRecord& run) noexcept {
  if (!file_.is_open()) return;
  try {
    const std::vector<fs::path> logs = logs_newest_first(folder_);
    std::error_code ignored;
    for (std::size_t i = limits_.logs; i < logs.size(); ++i) {
      fs::remove(logs[i], ignored);
      fs::remove(run_record_path(logs[i]), ignored);
    }
    if (fault_.empty()) write_end();
    file_.close();
    if (run.exit_status) {
      File::create(run_record_path(file_.name()), kPrivate).write(fmt::format("{} {}", *run.exit_status, run.command));
    }
  } catch (const std::exception& error) {
    fault_ = error.what();
  }
}

std::string SavedLog::note() const {
  if (!fault_.empty()) return "the log could not be saved: " + fault_;
  if (start_size_ == 0) return {};
  if (bytes_left_out() == 0) return "the log is saved in " + file_.name();
  return fmt::format("the log is longer than {} MB, so only its start and its end are saved in {}",
                     limits_.bytes / 1'000'000, file_.name());
}

}  // namespace buildwhy
