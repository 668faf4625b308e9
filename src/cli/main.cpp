#include <algorithm>
#include <exception>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/log_reader.hpp"
#include "cli/messages.hpp"
#include "input/file.hpp"
#include "input/signals.hpp"

namespace buildwhy {
namespace {

// The build that feeds a wrong command line must still run to its end.
void drain_after_bad_arguments(const CommandLine& line) {
  if (line.command != Command::diagnose && line.command != Command::issue) return;
  std::vector<std::string> logs = line.command == Command::issue ? std::vector{line.issue.log} : line.diagnose.logs;
  // A word that names no file may be the value of a mistyped option.
  std::erase_if(logs, [](const std::string& log) { return file_kind(log) == FileKind::missing; });
  if (logs.empty()) logs.emplace_back("-");
  drain_pipes(logs, {.tee = line.diagnose.tee, .save = line.common.save});
}

int dispatch(const CommandLine& line) {
  if (!line.answer.empty()) {
    File::standard_output().write(line.answer);
    return kExitOk;
  }
  if (!line.error.empty()) {
    print_error(line.error);
    drain_after_bad_arguments(line);
    return kExitCannotTell;
  }
  switch (line.command) {
    case Command::diagnose:
      return diagnose_command(line.common, line.diagnose);
    case Command::run:
      return run_command(line.common, line.operands);
    case Command::issue:
      return issue_command(line.common, line.issue);
    case Command::env:
      return env_command(line.common);
    case Command::triage:
      return triage_command(line.common, line.operands);
    case Command::explain:
      return explain_command(line.common, line.operands.front());
    case Command::rules_list:
      return rules_list_command(line.common);
    case Command::rules_check:
      return rules_check_command(line.common, line.operands);
  }
  return kExitCannotTell;
}

}  // namespace
}  // namespace buildwhy

int main(int argc, char** argv) {
  using namespace buildwhy;
  reserve_standard_streams();
  survive_failed_writes();
  defer_stop_signals();

  int status = kExitCannotTell;
  bool status_is_the_builds = false;
  try {
    const CommandLine line = parse_command_line({argv + 1, argv + argc});
    status_is_the_builds = line.command == Command::run;
    status = dispatch(line);
  } catch (const std::exception& error) {
    print_error(error);
  }
  // A build that caught the signal keeps the status that it chose.
  if (const int number = stop_signal(); number != 0 && (!status_is_the_builds || status == 128 + number)) {
    end_by_signal(number);
  }
  return status;
}
