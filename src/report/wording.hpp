// The choices and phrases that the formats for people share, so that they tell the same story.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"

namespace buildwhy {

inline constexpr std::size_t kTitleColumns = 150;

// `1 warning`, `2 warnings`.
std::string counted(std::uint64_t count, std::string_view noun);

// `a, b and 3 more`, where `total` counts them all.
std::string first_few(const std::vector<std::string>& names, std::size_t shown, std::uint64_t total);

// `file:line:column`, as far as it is known.
std::string place(const Location& location);

// `731 | text` for each, with LF between them.
std::string numbered(std::span<const ExcerptLine> lines);

// `error`, `warning` or `note`.
std::string_view severity(const Finding& finding);

// `failed`, `shows no failure` and so on, to follow a subject.
std::string_view outcome_phrase(Outcome outcome);

// `Build 2 of 4 (lines 32-787) failed`; for several builds with one outcome, `Builds 2-3 of 4 ...`.
std::string build_heading(const Report& report, std::size_t first, std::size_t last);

// How the last of several builds ended, cleaned.
std::string closing_line(const Report& report);

// What qualifies a title, such as `low confidence, 3 times`; empty for most findings.
std::string caveat(const Finding& finding);

// `fix`, or `project's fix`.
std::string_view fix_label(const Finding& finding);

// The findings of a build that a report lists, in order. The rest are counted in its remarks.
std::vector<const Finding*> listed_findings(const Build& build, const RenderOptions& options);

// A labelled line under a finding or a build. Its text is cleaned.
struct Remark {
  std::string_view label;
  std::string text;
};

// What the failure led to, what was only counted, and the toolchain.
std::vector<Remark> build_remarks(const Build& build, const RenderOptions& options);
std::vector<Remark> report_remarks(const Report& report);

}  // namespace buildwhy
