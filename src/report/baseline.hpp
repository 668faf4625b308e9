// Compares a report with that of the last good build.
#pragma once

#include "buildwhy/report.hpp"

namespace buildwhy {

// Removes the warnings and harmless errors that `baseline` has too, lowers `warning_count` to match, and adds a context
// finding for what changed in the toolchain. Outcomes, root causes and consequences are never touched.
void apply_baseline(Report& report, const Report& baseline);

// For `--fail-on warning`: after `apply_baseline`, only new warnings count.
bool has_warnings(const Report& report);

}  // namespace buildwhy
