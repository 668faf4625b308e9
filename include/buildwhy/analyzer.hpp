// Diagnoses one log. It opens no file and prints nothing, and its memory does not grow with the log.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "buildwhy/report.hpp"
#include "buildwhy/rule_set.hpp"

namespace buildwhy {

// With shortcuts off, every pattern is tried on every line: the same report, far more slowly. Tests compare the two.
enum class Shortcuts { on, off };

struct AnalyzerOptions {
  std::string source;   // The report's name for the log.
  std::string command;  // What was run, where the caller ran it. The log is then one build.
  Shortcuts shortcuts = Shortcuts::on;
  bool second_thread = true;  // Whether a large log may use one. The report is the same.
};

// What the caller knows and the log may not say.
struct Ending {
  std::optional<int> exit_status;  // Decides the outcome.
  Environment probed;              // Fills in the facts that the log lacks.
};

// For a live status line.
struct Progress {
  std::uint64_t lines = 0;
  std::string step;         // The build's own last counter, such as `[43/200]`.
  std::string first_error;  // Empty until there is one that the build has not got past.
};

class Analyzer {
 public:
  explicit Analyzer(const RuleSet& rules, AnalyzerOptions options = {});
  Analyzer(Analyzer&&) noexcept;
  Analyzer& operator=(Analyzer&&) noexcept;
  ~Analyzer();

  // Takes the log's next bytes, cut anywhere: UTF-8, or UTF-16 with a byte-order mark.
  void feed(std::string_view bytes);

  // Waits for the second thread, so a call after every `feed` costs some speed.
  [[nodiscard]] Progress progress() const;

  // Call once, after the last `feed`.
  Report finish(const Ending& ending = {});

 private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

// The conflicts among a machine's versions, by the rules that have `on = "facts"`: one root cause for each that would
// fail a build, then what is only worth knowing.
std::vector<Finding> check_environment(const RuleSet& rules, const Environment& environment);

}  // namespace buildwhy
