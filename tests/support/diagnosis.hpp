// Diagnoses a log that is held in a string.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "buildwhy/analyzer.hpp"

namespace buildwhy {

inline const RuleSet& built_in_rules() {
  static const RuleSet kRules;
  return kRules;
}

inline Report diagnose(std::string_view log, const RuleSet& rules = built_in_rules(), const Ending& ending = {}) {
  Analyzer analyzer(rules);
  analyzer.feed(log);
  return analyzer.finish(ending);
}

inline Report diagnose_in_chunks(std::string_view log, std::size_t chunk, Shortcuts shortcuts = Shortcuts::on) {
  Analyzer analyzer(built_in_rules(), {.shortcuts = shortcuts});
  for (std::size_t at = 0; at < log.size(); at += chunk) analyzer.feed(log.substr(at, chunk));
  return analyzer.finish();
}

// Each build's outcome and the lines of its root causes, such as `failed 3 7; no_failure`.
inline std::string verdict_of(const Report& report) {
  if (report.outcome == Outcome::not_a_log) return "not_a_log";
  std::string verdict;
  for (const Build& build : report.builds) {
    verdict.append(verdict.empty() ? "" : "; ").append(to_string(build.outcome));
    for (const Finding& finding : build.findings) {
      if (finding.role != Role::root_cause) continue;
      verdict += finding.category == "cause-not-in-log" ? " unseen" : " " + std::to_string(finding.log_line);
    }
  }
  return verdict;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace buildwhy
