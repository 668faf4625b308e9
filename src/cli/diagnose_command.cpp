#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/log_reader.hpp"
#include "cli/messages.hpp"
#include "cli/probe.hpp"
#include "cli/project.hpp"
#include "cli/publisher.hpp"
#include "cli/tally.hpp"
#include "input/signals.hpp"
#include "report/baseline.hpp"

namespace buildwhy {
namespace {

constexpr std::string_view kShortUsage = R"(buildwhy says why a build failed, and how to fix it.

  buildwhy build.log        diagnose a log
  make 2>&1 | buildwhy      diagnose a build's output
  buildwhy run -- make      run a build, and diagnose it
  buildwhy env              check this machine before a build

`buildwhy --help` lists every command and option.
)";

class Diagnosis {
 public:
  Diagnosis(const CommonOptions& common, const std::vector<std::string>& logs, const InputOptions& input)
      : rules_(load_rules(common.project)),
        publisher_(common, input.tee ? File::standard_error() : File::standard_output(), logs),
        baseline_(read_baseline(common.baseline, rules_)),
        tally_(common.fail_on),
        reading_{.input = input,
                 .status_line = !input.tee,
                 .on_report = [this](Report report) { add(std::move(report)); },
                 .on_fault = [this](Fault, const std::string& message) { add_fault(message); }} {
    if (common.probe) reading_.ending = [this] { return Ending{.probed = probed()}; };
  }

  void read(const std::string& path) { read_logs(path, rules_, reading_); }

  int finish() {
    if (!reports_.empty() && !publisher_.publish(reports_, tally_.job())) tally_.add_fault();
    return tally_.exit_status();
  }

 private:
  // Asked late, so that a build that feeds a pipe never waits for it.
  const Environment& probed() {
    if (!probed_) probed_ = probe_toolchain(rules_).facts;
    return *probed_;
  }

  void add(Report report) {
    if (baseline_) apply_baseline(report, *baseline_);
    tally_.add(report);
    reports_.push_back(std::move(report));
    if (!publisher_.publish_early(reports_)) tally_.add_fault();
  }

  void add_fault(const std::string& message) {
    print_error(message);
    tally_.add_fault();
  }

  RuleSet rules_;
  Publisher publisher_;
  std::optional<Report> baseline_;
  std::optional<Environment> probed_;
  Tally tally_;
  ReadOptions reading_;
  std::vector<Report> reports_;
};

}  // namespace

int diagnose_command(const CommonOptions& common, const DiagnoseOptions& options) {
  if (options.logs.empty() && File::standard_input().is_terminal()) {
    File::standard_error().write(kShortUsage);
    return kExitCannotTell;
  }
  const std::vector<std::string> logs = options.logs.empty() ? std::vector<std::string>{"-"} : options.logs;
  const InputOptions input{.tee = options.tee, .save = common.save};
  if (options.tee && file_kind(logs.front()) == FileKind::missing && file_kind("-") == FileKind::pipe) {
    print_error("there is no log " + logs.front() + "; unlike tee, --tee takes no file name");
    drain_pipes({"-"}, input);
    return kExitCannotTell;
  }
  std::optional<Diagnosis> diagnosis;
  try {
    diagnosis.emplace(common, logs, input);
  } catch (const std::exception& error) {
    print_error(error);
    drain_pipes(logs, input);
    return kExitCannotTell;
  }
  for (const std::string& log : logs) {
    diagnosis->read(log);
    if (stop_signal() != 0) break;
  }
  return diagnosis->finish();
}

}  // namespace buildwhy
