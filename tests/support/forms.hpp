// The forms that a log takes on its way to a user. None changes the number of lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/case_file.hpp"

namespace buildwhy {

// In `before`, {n} is the line's number.
struct Form {
  std::string_view name;
  std::string_view before;
  std::string_view after = "";

  [[nodiscard]] std::string apply(std::string_view log) const {
    std::string dressed;
    for (std::size_t number = 1; !log.empty(); ++number) {
      const std::string_view line = log.substr(0, log.find('\n'));
      dressed.append(replaced(std::string(before), "{n}", std::to_string(number))).append(line).append(after) += '\n';
      log.remove_prefix(std::min(line.size() + 1, log.size()));
    }
    return dressed;
  }
};

inline const std::vector<Form> kForms = {
    {"GitHub", "2026-03-04T10:11:12.1234567Z "},
    {"gh run view", "build (3.12)\tRun make\t2026-03-04T10:11:12.1234567Z "},
    {"GitLab", "2026-03-04T10:11:12.123456Z 01O "},
    {"GitLab's section", "section_start:1772619072:step_script\r\x1b[0K"},
    {"Jenkins", "[2026-03-04T10:11:12.123Z] "},
    {"Jenkins' page", "10:11:12 "},
    {"Travis", "travis_time:end:0a1b2c3d:start=1,finish=3,duration=2\r\x1b[0K"},
    {"Buildkite", "\x1b_bk;t=1772619072123\a"},
    {"Buildkite's other ending", "\x1b_bk;t=1772619072123\x1b\\"},
    {"BuildKit", "#14 {n}.477 "},
    {"pip's indent", "  "},
    {"uv's indent", "      "},
    {"pip's log", "2026-03-04T10:11:12,123   "},
    {"uv's debugging", "DEBUG "},
    {"colcon", "[{n}.005s] "},
    {"Nix", "demo> "},
    {"Nix's recap", "       > "},
    {"MSBuild", "12>"},
    {"padded MSBuild", "     3>"},
    {"nested MSBuild", "  3:2>"},
    {"mock", "DEBUG util.py:459:  "},
    {"pytest", "E           "},
    {"Compose", "web-1  | "},
    {"quotation", "> "},
    {"double quotation", ">> "},
    {"cat -n", "    {n}\t"},
    {"numbered paste", "{n}. "},
    {"colour", "\x1b[01;31m\x1b[K", "\x1b[m\x1b[K"},
    {"window title", "\x1b]0;user@host: ~\a"},
    {"CRLF", "", "\r"},
    {"trailing space", "", "  "},
};

}  // namespace buildwhy
