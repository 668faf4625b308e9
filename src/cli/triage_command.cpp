#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "cli/commands.hpp"
#include "cli/folder.hpp"
#include "cli/log_reader.hpp"
#include "cli/machine.hpp"
#include "cli/messages.hpp"
#include "cli/project.hpp"
#include "cli/publisher.hpp"
#include "cli/status_line.hpp"
#include "cli/tally.hpp"
#include "input/signals.hpp"
#include "report/triage.hpp"

namespace buildwhy {
namespace {

std::string progress_bar(std::size_t done, std::size_t total, std::uint64_t failed) {
  constexpr std::size_t kWidth = 30;
  return fmt::format("[{:.<{}}] {}/{} files, {} failed", std::string(done * kWidth / total, '#'), kWidth, done, total,
                     failed);
}

// Runs `work` on up to `count` threads, this one among them.
void run_on_threads(std::size_t count, const std::function<void()>& work) {
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < count) helpers.emplace_back(work);
  } catch (const std::system_error& error) {
    print_debug(std::string("cannot start another thread: ") + error.what());
  }
  work();
  for (std::thread& helper : helpers) helper.join();
}

class TriageRun {
 public:
  TriageRun(const CommonOptions& options, const std::vector<std::string>& paths)
      : options_(options), rules_(load_rules(options.project)), tally_(options.fail_on) {
    for (const std::string& path : paths) add_path(path);
  }

  int run() {
    const Publisher publisher(options_, File::standard_output(), files_);
    read_all();
    const auto render_as = [&](Format format, const RenderOptions& options) { return triage_.render(format, options); };
    if (!publisher.publish(render_as, tally_.job())) tally_.add_fault();
    return tally_.exit_status();
  }

 private:
  void add_path(const std::string& path) {
    if (file_kind(path) != FileKind::folder) {
      if (named_.insert(path).second) files_.push_back(path);
      return;
    }
    const FolderListing listing = list_folder(path);
    files_.insert(files_.end(), listing.files.begin(), listing.files.end());
    for (const auto& error : listing.unreadable_folders) {
      add_fault(error.path1(), fmt::format("cannot read {}: {}", error.path1().string(), error.code().message()));
    }
    if (listing.files.empty() && listing.unreadable_folders.empty()) add_fault(path, path + " holds no log");
  }

  void read_all() {
    StatusLine status(true);
    std::atomic<std::size_t> next = 0;
    std::size_t done = 0;
    const std::size_t cores = usable_cores();
    const std::size_t threads = std::min(cores, files_.size());
    run_on_threads(threads, [&] {
      for (std::size_t index = next++; index < files_.size() && stop_signal() == 0; index = next++) {
        read(files_[index], cores / threads);
        if (!status.is_live()) continue;
        const std::lock_guard lock(mutex_);
        status.show(progress_bar(++done, files_.size(), triage_.counts().failed));
      }
    });
  }

  void read(const std::string& path, std::size_t cores) {
    const auto on_report = [&](const Report& report) {
      const std::lock_guard lock(mutex_);
      triage_.add(report);
      tally_.add(report);
    };
    const auto on_fault = [&](Fault fault, const std::string& message) {
      // A folder of build artifacts holds more than logs.
      if (fault == Fault::binary && !named_.contains(path)) return print_debug("skipped: " + message);
      add_fault(path, message);
    };
    read_logs(path, rules_,
              {.input = {.save = options_.save}, .cores = cores, .on_report = on_report, .on_fault = on_fault});
  }

  void add_fault(const std::string& path, const std::string& message) {
    print_error(message);
    const std::lock_guard lock(mutex_);
    triage_.add_unreadable(path, message);
    tally_.add_fault();
  }

  const CommonOptions& options_;
  RuleSet rules_;
  std::vector<std::string> files_;
  std::set<std::string> named_;  // The files that were named, not found in a folder.
  std::mutex mutex_;             // For the two below.
  Triage triage_;
  Tally tally_;
};

}  // namespace

int triage_command(const CommonOptions& common, const std::vector<std::string>& paths) {
  try {
    return TriageRun(common, paths).run();
  } catch (const std::exception& error) {
    print_error(error);
    drain_pipes(paths, {.save = common.save});
    return kExitCannotTell;
  }
}

}  // namespace buildwhy
