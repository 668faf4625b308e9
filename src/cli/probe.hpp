// Asks this machine's tools for their versions: all at once, each for a few seconds at most, in an empty folder.
#pragma once

#include <string>
#include <vector>

#include "buildwhy/report.hpp"
#include "buildwhy/rule_set.hpp"

namespace buildwhy {

struct Probed {
  Environment facts;
  std::vector<std::string> notes;  // The tools that were absent, failed or hung.
};

// The facts that a log could have held.
Probed probe_toolchain(const RuleSet& rules);

// Those, and the facts that only matter before a build: other toolkits, the lack of a GPU, memory for each job.
Probed probe_machine(const RuleSet& rules);

}  // namespace buildwhy
