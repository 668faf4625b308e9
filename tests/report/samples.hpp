// Small reports for the tests of the formats.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

inline Finding missing_header() {
  return {.rule = "native/missing-header",
          .category = "missing-dependency",
          .role = Role::root_cause,
          .confidence = Confidence::high,
          .owner = Owner::environment,
          .title = "cannot find header `zlib.h`",
          .why = "its development package is not installed",
          .fixes = {{"install `zlib1g-dev`", "sudo apt-get install zlib1g-dev"}, {"or add its folder with `-I`", {}}},
          .log_line = 12,
          .location = Location{"src/io.c", 3, 10},
          .excerpt = {{12, "src/io.c:3:10: fatal error: zlib.h: No such file or directory"},
                      {13, "    3 | #include <zlib.h>"},
                      {14, "      |          ^~~~~~~~"}},
          .fingerprint = "f1",
          .message = "zlib.h: No such file or directory"};
}

// An error that no rule explains, whose text is `text`.
inline Finding error_saying(const std::string& text) {
  return {.rule = "core/error",
          .role = Role::root_cause,
          .title = text,
          .log_line = 5,
          .excerpt = {{5, text}},
          .fingerprint = std::to_string(std::hash<std::string>{}(text)),
          .message = text};
}

inline Finding warning_at(const std::string& file, std::uint32_t line, const std::string& fingerprint) {
  return {.rule = "core/warning",
          .title = "unused variable",
          .log_line = line,
          .location = Location{file, line, 1},
          .fingerprint = fingerprint,
          .minor = true};
}

inline Build build_of(Outcome outcome, std::vector<Finding> findings) {
  Build build{.first_line = 1, .last_line = 20, .outcome = outcome, .findings = std::move(findings)};
  for (const Finding& finding : build.findings)
    build.warning_count += finding.role == Role::warning ? finding.count : 0;
  return build;
}

inline Report report_of(Outcome outcome, std::vector<Finding> findings) {
  return {"build.log", outcome, {build_of(outcome, std::move(findings))}, 20};
}

inline Report failure(Finding cause) { return report_of(Outcome::failed, {std::move(cause)}); }

// Made here, so that no scanner takes this file for a leak.
inline std::string random_text(std::size_t size, const std::string& alphabet = "aB3dE7gH1kL9mN5pQ2sT8vW4yZ6cF0") {
  std::string text;
  for (std::size_t i = 0; i < size; ++i) text += alphabet[(i + i / alphabet.size() * 7) % alphabet.size()];
  return text;
}

}  // namespace buildwhy
