// Decides whose fault a failure is.
#pragma once

#include "buildwhy/report.hpp"
#include "report/issue.hpp"

namespace buildwhy {

// An issue with only its verdict, reason and next steps.
Issue judge_failure(const Report& report);

// The build that holds `main_cause`, or else the last; null for a report with none.
const Build* main_build(const Report& report);

// The main cause, or else the finding that says why the log cannot tell; null for neither.
const Finding* leading_finding(const Report& report);

}  // namespace buildwhy
