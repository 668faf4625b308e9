#include <fmt/core.h>

#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/log_reader.hpp"
#include "cli/messages.hpp"
#include "cli/probe.hpp"
#include "cli/project.hpp"
#include "cli/publisher.hpp"
#include "cli/running_build.hpp"
#include "cli/shell.hpp"
#include "cli/tally.hpp"
#include "input/saved_log.hpp"
#include "input/signals.hpp"
#include "report/baseline.hpp"

namespace buildwhy {
namespace {

// Diagnoses the build on the side. Only its constructor throws: later faults are reported, and the build goes on.
class Watcher {
 public:
  Watcher(const CommonOptions& options, const std::string& command)
      : options_(options),
        command_(command),
        rules_(load_rules(options.project)),
        publisher_(options, File::standard_error(), {}),
        baseline_(read_baseline(options.baseline, rules_)),
        analyzer_(std::in_place, rules_, AnalyzerOptions{.source = command, .command = command}),
        tally_(options.fail_on) {
    if (options.save) saved_.emplace(saved_logs_folder());
  }

  void watch(std::string_view output) {
    if (saved_) saved_->append(output);
    guarded([&] { analyzer_->feed(output); });
  }

  // Without a status, the build was cancelled. Output that comes later is not watched.
  void report(std::optional<int> status) {
    if (saved_) saved_->finish({command_, status});
    guarded([&] {
      Ending ending{.exit_status = status};
      if (status && (*status != 0 || options_.probe)) ending.probed = probe_toolchain(rules_).facts;
      Report report = analyzer_->finish(ending);
      if (!status) mark_cut_short(report, fmt::format("the build was cancelled by signal {}", stop_signal()));
      if (saved_ && !saved_->note().empty()) report.notes.push_back(saved_->note());
      if (baseline_) apply_baseline(report, *baseline_);
      tally_.add(report);
      std::ignore = publisher_.publish({&report, 1}, tally_.job());
    });
    analyzer_.reset();
    saved_.reset();
  }

  [[nodiscard]] bool is_red() const { return tally_.job() == Job::red; }

 private:
  template <typename Work>
  void guarded(Work work) {
    try {
      if (analyzer_) work();
    } catch (const std::exception& error) {
      analyzer_.reset();
      print_error(std::string("cannot diagnose this build: ") + error.what());
    }
  }

  const CommonOptions& options_;
  std::string command_;
  RuleSet rules_;
  Publisher publisher_;
  std::optional<Report> baseline_;
  std::optional<Analyzer> analyzer_;
  std::optional<SavedLog> saved_;
  Tally tally_;
};

// Diagnosed as a shell's complaint would be, so that the report can name the package to install.
int report_failure_to_start(Watcher& watcher, const std::string& program, const std::system_error& error) {
  const int status = status_for_start_error(error);
  print_error(error);
  watcher.watch(fmt::format("bash: {}: {}\n", program,
                            status == kStatusNotFound && program.find('/') == std::string::npos
                                ? "command not found"
                                : error.code().message()));
  watcher.report(status);
  return status;
}

}  // namespace

int run_command(const CommonOptions& common, const std::vector<std::string>& command) {
  Watcher watcher(common, shell_command(command));
  std::optional<RunningBuild> build;
  try {
    build.emplace(command, [&](std::string_view output) { watcher.watch(output); });
  } catch (const std::system_error& error) {
    return report_failure_to_start(watcher, command.front(), error);
  }

  // A cancelled job is soon killed, so its report cannot wait for a build that is slow to end.
  std::optional<int> status = build->follow(must_stop_reading);
  if (build->left_line_open()) PassThrough(File::standard_error()).write("\n");
  for (const std::string& fault : build->faults()) print_error(fault);
  watcher.report(stop_signal() == 0 || status == 0 ? status : std::nullopt);
  if (!status) status = build->follow([] { return false; });

  // Only `--fail-on warning` makes a build that passed red.
  return *status == 0 && watcher.is_red() ? kExitFailure : *status;
}

}  // namespace buildwhy
