// The logging commands of GitHub Actions and Azure Pipelines.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/ci_finding.hpp"

namespace buildwhy {

// A line for each, up to the ten of each level that a step may have.
std::string render_github(std::span<const CiFinding> findings);
std::string render_azure(std::span<const CiFinding> findings);

// The line that makes Azure Pipelines show the Markdown file at `path` as the job's summary.
std::string azure_summary_command(std::string_view path);

}  // namespace buildwhy
