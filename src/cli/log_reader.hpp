// From a path to the reports of the logs behind it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "cli/machine.hpp"
#include "input/input.hpp"

namespace buildwhy {

enum class Fault { unreadable, binary };

struct ReadOptions {
  InputOptions input;
  std::size_t cores = usable_cores();  // For this log.
  bool status_line = false;            // For a pipe.
  std::string command;                 // What wrote the log, if that is known.

  std::function<Ending()> ending;                 // Optional. Asked when a log has been read.
  std::function<void(std::string_view)> on_text;  // Optional. Sees each log's bytes, before its report.
  std::function<void(Report)> on_report;
  std::function<void(Fault, const std::string& message)> on_fault;
};

// Reads a log, an archive of logs or saved JSON reports; `-` is stdin. A log that is cut short by damage, a limit or a
// signal still gets its report. Nothing is thrown, and a pipe is always read to its end.
void read_logs(const std::string& path, const RuleSet& rules, const ReadOptions& options);

// Reads the pipes among `paths` to their end, after a fault that leaves nothing to do with them.
void drain_pipes(const std::vector<std::string>& paths, const InputOptions& options);

// For a log whose end was not seen: it cannot show that the build passed.
void mark_cut_short(Report& report, std::string note);

// The one report for `--baseline`, with the builds of every log at `path`; nothing for an empty path. Throws
// std::runtime_error.
std::optional<Report> read_baseline(const std::string& path, const RuleSet& rules);

}  // namespace buildwhy
