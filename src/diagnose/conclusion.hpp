// Decides how a build ended, and lists its findings.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "buildwhy/analyzer.hpp"
#include "diagnose/evidence.hpp"
#include "rules/matcher.hpp"

namespace buildwhy {

// What the input reads as.
enum class Input : std::uint8_t { log, blank, foreign };

// A build whose evidence is complete. Its conclusion needs nothing else.
struct EndedBuild {
  std::unique_ptr<Evidence> evidence;
  std::vector<const Incident*> incidents;  // The evidence's, decided and in order.
  std::uint64_t last_line = 0;
  Input input = Input::log;
  std::optional<int> exit_status;
};

struct Conclusion {
  Build build;
  bool foreign = false;     // The input is no log.
  bool aftermath = false;   // It failed at once, with no cause of its own.
  std::set<Text> silenced;  // The ignored rules that matched.
};

Conclusion conclude(const Knowledge& knowledge, Matcher& matcher, EndedBuild ended);

}  // namespace buildwhy
