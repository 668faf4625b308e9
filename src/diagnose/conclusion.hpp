// Decides how a build ended, and lists its findings.
#pragma once

#include <set>

#include "buildwhy/analyzer.hpp"
#include "diagnose/evidence.hpp"
#include "rules/matcher.hpp"

namespace buildwhy {

// What the input reads as.
enum class Input : std::uint8_t { log, blank, foreign };

struct Circumstances {
  Input input;
  const Ending& ending;
  const Environment& earlier_versions;  // Those of the log's earlier builds.
};

struct Conclusion {
  Build build;              // All but its first and last line.
  bool foreign = false;     // The input is no log.
  bool aftermath = false;   // It failed at once, with no cause of its own.
  std::set<Text> silenced;  // The ignored rules that matched.
};

Conclusion conclude(const Knowledge& knowledge, Matcher& matcher, Evidence& evidence,
                    const Circumstances& circumstances);

}  // namespace buildwhy
