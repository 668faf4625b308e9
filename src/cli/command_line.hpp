// Turns the program's arguments into options.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace buildwhy {

enum class Command { diagnose, run, issue, env, triage, explain, rules_list, rules_check };

struct CommandLine {
  Command command = Command::diagnose;
  CommonOptions common;
  DiagnoseOptions diagnose;
  IssueCommandOptions issue;
  std::vector<std::string> operands;  // Of the other commands: paths, a rule's id, or the build's command.

  std::string answer;  // For `--help` and `--version`: print it, and do nothing else.
  // One line. `command`, the logs, `tee` and `save` are still a best guess, so that a pipe can be drained.
  std::string error;
};

// `arguments` are those after the program's name.
CommandLine parse_command_line(std::vector<std::string> arguments);

}  // namespace buildwhy
