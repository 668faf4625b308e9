// A build's findings beside its causes.
#pragma once

#include <vector>

#include "diagnose/conclusion.hpp"
#include "diagnose/explainer.hpp"

namespace buildwhy {

// Adds context, cascades, warnings and the errors that the build got past to a build whose outcome and causes are set.
void add_side_findings(Conclusion& conclusion, const Knowledge& knowledge, const Evidence& evidence,
                       Explainer& explainer, const std::vector<const Incident*>& incidents);

}  // namespace buildwhy
