// JUnit XML, which GitLab and Jenkins show as test results.
#pragma once

#include <span>
#include <string>

#include "buildwhy/render.hpp"

namespace buildwhy {

// A suite for each log. Each root cause is a failure; a log with none is one case, passed or skipped.
std::string render_junit(std::span<const Report> reports, const RenderOptions& options);

}  // namespace buildwhy
