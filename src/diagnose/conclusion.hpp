// Decides how a build ended, and lists its findings.
#pragma once

#include <set>

#include "buildwhy/analyzer.hpp"
#include "diagnose/evidence.hpp"
#include "rules/matcher.hpp"
#include "tokenize/census.hpp"

namespace buildwhy {

struct Circumstances {
  const Census* census;  // Given if this build is the whole input.
  const Ending& ending;
  const Environment& earlier_versions;  // Those of the log's earlier builds.
};

struct Conclusion {
  Build build;              // All but its first and last line.
  bool foreign = false;     // The input is no log.
  bool aftermath = false;   // It failed with no cause of its own.
  std::set<Text> silenced;  // The ignored rules that matched.
};

Conclusion conclude(const Knowledge& knowledge, Matcher& matcher, Evidence& evidence,
                    const Circumstances& circumstances);

}  // namespace buildwhy
