// The JSON formats that code review tools import.
#pragma once

#include <span>
#include <string>

#include "report/ci_finding.hpp"

namespace buildwhy {

// SARIF 2.1.0, with the members that GitHub code scanning demands beyond the standard.
std::string render_sarif(std::span<const CiFinding> findings);

// GitLab's Code Quality report.
std::string render_gitlab(std::span<const CiFinding> findings);

}  // namespace buildwhy
