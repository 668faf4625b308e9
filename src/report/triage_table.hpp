// The result of grouping logs, as its formats take it. Its sources and causes are cleaned.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"
#include "report/triage.hpp"

namespace buildwhy {

struct LogList {
  std::uint64_t count = 0;
  std::vector<std::string> sources;  // The first by name, where there are many.
};

struct TriageGroup {
  LogList logs;
  Finding cause;            // As the first of the logs shows it.
  Environment environment;  // The facts that all of the logs share.
};

struct TriageTable {
  TriageCounts counts;
  std::vector<TriageGroup> groups;  // Largest first.
  LogList incomplete;
  LogList not_a_log;
  LogList unreadable;  // Each with its reason.
};

std::string render(const TriageTable& table, Format format, const RenderOptions& options);

}  // namespace buildwhy
