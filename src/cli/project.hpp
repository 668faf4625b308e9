// The project that is being built: its root, its files and its own rules.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "buildwhy/rule_set.hpp"
#include "cli/options.hpp"

namespace buildwhy {

// `--root`, else the CI system's workspace, else the git root, else the current folder. Absolute.
std::filesystem::path project_root(const ProjectOptions& options);

// The files that git tracks or, outside git, those that are not in a hidden or a build folder. From `root`, with `/`.
std::vector<std::string> list_project_files(const std::filesystem::path& root);

// Each path is a file, or a folder of `*.toml` files. A file that is named twice is read once.
std::vector<RuleFile> read_rule_files(const std::vector<std::string>& paths);

// `.buildwhy.toml`, if there is one, and the paths of `--rules`.
std::vector<std::string> project_rule_paths(const ProjectOptions& options);

RuleSet load_rules(const ProjectOptions& options);

}  // namespace buildwhy
