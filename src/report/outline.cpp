#include "report/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "report/masker.hpp"

namespace buildwhy {
namespace {

// In a log of many attempts, the earlier failures get only their titles.
constexpr std::ptrdiff_t kFailuresInFull = 4;

bool is_quiet(const Build& build, const RenderOptions& options) {
  return build.outcome == Outcome::no_failure && listed_findings(build, options).empty();
}

void write_builds(Page& page, const Report& report, const RenderOptions& options) {
  auto failures_left = std::ranges::count(report.builds, Outcome::failed, &Build::outcome);
  std::map<std::string_view, std::size_t> explained;  // A cause's fingerprint, to the build that showed it in full.
  for (std::size_t first = 0, last = 0; first < report.builds.size(); first = ++last) {
    const Build& build = report.builds[first];
    const bool quiet = !options.all && is_quiet(build, options);
    while (quiet && last + 1 < report.builds.size() && is_quiet(report.builds[last + 1], options)) ++last;
    const std::string heading = build_heading(report, first, last);

    if (options.all || build.outcome != Outcome::failed || build.findings.empty()) {
      page.heading(heading);
      if (!quiet) write_build(page, build, options);
      continue;
    }
    const Finding& cause = build.findings.front();
    const bool early = failures_left-- > kFailuresInFull;
    const auto same = explained.find(cause.fingerprint);
    page.heading(same == explained.end() ? heading : fmt::format("{}, as build {} did", heading, same->second + 1));
    if (early || same != explained.end()) {
      page.finding(cleaned(cause), Detail::title);
    } else {
      write_build(page, build, options);
      if (!cause.fingerprint.empty()) explained.emplace(cause.fingerprint, first);
    }
  }
  page.heading(closing_line(report));
}

}  // namespace

void write_reports(Page& page, std::span<const Report> reports, const RenderOptions& options) {
  for (const Report& report : reports) {
    if (reports.size() > 1) {
      page.heading(fmt::format("{} {}", cleaned(report.source), outcome_phrase(report.outcome)));
    } else if (report.outcome == Outcome::no_failure && report.builds.size() < 2) {
      page.heading(report.line_count == 0 ? "No failure found"
                                          : "No failure found in " + counted(report.line_count, "line"));
    } else if (report.outcome != Outcome::failed && report.builds.size() < 2) {
      page.heading(fmt::format("Cannot tell whether a build failed: the input {}", outcome_phrase(report.outcome)));
    }
    if (report.builds.size() == 1) write_build(page, report.builds.front(), options);
    if (report.builds.size() > 1) write_builds(page, report, options);
    page.remarks(report_remarks(report));
  }
}

void write_build(Page& page, const Build& build, const RenderOptions& options) {
  std::size_t shown = 0;
  std::set<std::string_view> advised;
  for (const Finding* finding : listed_findings(build, options)) {
    const bool full = shown == 0 || options.all || build.outcome == Outcome::no_failure;
    const bool third_cause = shown >= 2 && finding->role == Role::root_cause;
    Finding shown_part = cleaned(*finding);
    // The same warning in another place needs no second explanation.
    if (!options.all && finding->role == Role::warning && !advised.insert(finding->rule).second) {
      shown_part.why.clear();
      shown_part.fixes.clear();
    }
    page.finding(shown_part, full ? Detail::full : third_cause ? Detail::title : Detail::brief);
    ++shown;
  }
  page.remarks(build_remarks(build, options));
}

}  // namespace buildwhy
