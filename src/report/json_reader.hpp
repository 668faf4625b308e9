// Reads back what `--format json` wrote.
#pragma once

#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

// Whether input that starts so is a saved report, as written or pretty-printed. The first 256 bytes are enough.
bool looks_like_json_report(std::string_view start);

// The reports in `text`, one after another. Throws std::runtime_error, with a message for the user, for anything else.
std::vector<Report> read_json_reports(std::string_view text);

}  // namespace buildwhy
