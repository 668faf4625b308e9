// The logging commands of GitHub Actions and Azure Pipelines.
#pragma once

#include <string>
#include <string_view>

namespace buildwhy {

// The line that makes Azure Pipelines show the Markdown file at `path` as the job's summary.
std::string azure_summary_command(std::string_view path);

}  // namespace buildwhy
