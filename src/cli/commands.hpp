// The program's commands. Each returns its exit status, and throws std::exception for a fault that ends it.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace buildwhy {

int diagnose_command(const CommonOptions& common, const DiagnoseOptions& options);
int run_command(const CommonOptions& common, const std::vector<std::string>& command);
int issue_command(const CommonOptions& common, const IssueCommandOptions& options);
int env_command(const CommonOptions& common);
int triage_command(const CommonOptions& common, const std::vector<std::string>& paths);
int explain_command(const CommonOptions& common, const std::string& id);
int rules_list_command(const CommonOptions& common);
int rules_check_command(const CommonOptions& common, const std::vector<std::string>& paths);

}  // namespace buildwhy
