// Whether a log shows a failed build, where no exit status says.
#pragma once

#include <vector>

#include "diagnose/conclusion.hpp"
#include "diagnose/evidence.hpp"
#include "diagnose/ranker.hpp"

namespace buildwhy {

bool shows_failure(const Evidence& evidence, Input input, const std::vector<const Incident*>& incidents,
                   const std::vector<Candidate>& candidates);

}  // namespace buildwhy
