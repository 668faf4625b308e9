// Picks the root causes among the messages that stand. It knows structure and levels, and names no tool.
#pragma once

#include <cstdint>
#include <vector>

#include "diagnose/explainer.hpp"
#include "diagnose/ledger.hpp"

namespace buildwhy {

// The ranks from which a rule says something about a message, and from which it knows this very message.
inline constexpr std::uint32_t kGeneralRank = 20;
inline constexpr std::uint32_t kSpecificRank = 45;

struct Candidate {
  const Incident* incident;
  Explanation explanation;
  std::vector<const Incident*> twins;  // Later ones with the same words.
};

// `candidates` are in log order. Returns the main cause, then the other independent failures; empty if there are no
// candidates.
std::vector<const Candidate*> rank_causes(const std::vector<Candidate>& candidates);

}  // namespace buildwhy
