// What holds for every report, whatever the input.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "buildwhy/render.hpp"

namespace buildwhy {

inline void require(bool holds, const char* complaint) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", complaint);
  std::abort();
}

inline void check_report(const Report& report) {
  for (const Build& build : report.builds) {
    const bool has_cause = !build.findings.empty() && build.findings.front().role == Role::root_cause;
    require(has_cause == (build.outcome == Outcome::failed), "a build has a root cause if and only if it failed");
    require(build.first_line <= build.last_line && build.last_line <= report.line_count, "a build is outside the log");
    for (const Finding& finding : build.findings) {
      require(finding.log_line <= report.line_count, "a finding is outside the log");
      require(finding.fixes.size() <= 3, "a finding has more than three fixes");
    }
  }
  const RenderOptions full{
      .all = true, .width = 40, .resolve = [](std::string_view logged) { return std::optional<std::string>(logged); }};
  for (const Format format : {Format::text, Format::json, Format::markdown, Format::github, Format::azure,
                              Format::gitlab, Format::sarif, Format::junit}) {
    const std::string output = render(report, format, report.line_count % 2 == 0 ? full : RenderOptions());
    require(output.find_first_of(std::string_view("\x1b\0", 2)) == std::string::npos, "a control byte is written");
  }
}

}  // namespace buildwhy
