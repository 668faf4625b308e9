// Findings as CI systems take them: merged, causes first, each on a file of the project where that is certain.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"

namespace buildwhy {

struct CiFinding {
  Finding finding;                // Cleaned.
  std::optional<Location> place;  // From the project's root.
  std::string source;             // The first log that has it, cleaned.
};

// `notable` is the causes and what the text report lists. `with_warnings` adds every warning in the project's files,
// for the systems that track them from one build to the next.
enum class Selection { notable, with_warnings };

std::vector<CiFinding> collect_for_ci(std::span<const Report> reports, Selection selection,
                                      const RenderOptions& options);

// The title on one line, within the 255 characters that GitHub allows.
std::string ci_title(const CiFinding& item);

// The message, why and the fixes as lines of plain text, within the 4096 characters that GitHub allows.
std::string ci_body(const CiFinding& item);

// For the formats that demand a file: the place in the project, or else the line of the log.
Location place_or_log(const CiFinding& item);

}  // namespace buildwhy
