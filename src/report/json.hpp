// Writes JSON: the report, and the results of `triage` and `issue`.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "buildwhy/report.hpp"

namespace buildwhy {

struct TriageTable;

inline constexpr int kSchemaVersion = 1;

// One line, ending in LF, that holds no CI command.
std::string json_line(const nlohmann::ordered_json& value);

std::string render_json(const Report& report);
std::string render_json(const TriageTable& table);

}  // namespace buildwhy
