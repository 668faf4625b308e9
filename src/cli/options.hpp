// What the command line can ask for, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "buildwhy/render.hpp"

namespace buildwhy {

inline constexpr int kExitOk = 0;
inline constexpr int kExitFailure = 1;     // A build failed, or a check found a problem.
inline constexpr int kExitCannotTell = 2;  // Also: buildwhy could not do its job.

struct ProjectOptions {
  std::string root;
  std::vector<std::string> rule_paths;
  std::vector<std::string> ignored_rules;
};

enum class Colour { automatic, always, never };

struct ExtraOutput {
  Format format = Format::text;
  std::string path;
};

struct OutputOptions {
  std::optional<Format> format;  // Without one: text, and annotations under CI.
  std::vector<ExtraOutput> extra;
  bool all = false;
  Colour colour = Colour::automatic;
};

enum class FailOn { failure, warning, never };

struct CommonOptions {
  ProjectOptions project;
  OutputOptions output;
  std::string baseline;
  FailOn fail_on = FailOn::failure;
  bool probe = false;
  bool save = true;
};

struct DiagnoseOptions {
  std::vector<std::string> logs;  // None means stdin.
  bool tee = false;
};

struct IssueCommandOptions {
  std::string log;
  std::string repo;
  std::string attachment;
  bool reply = false;
  bool redact = true;
};

}  // namespace buildwhy
