// Fills in a rule's texts and fixes.
#pragma once

#include "buildwhy/report.hpp"
#include "rules/model.hpp"
#include "rules/values.hpp"

namespace buildwhy {

inline constexpr std::size_t kMaxFixes = 3;

// A finding with all that the rule says. Its title is empty if none of the rule's can be filled.
Finding describe(const Model& model, const Rule& rule, const Values& values);

}  // namespace buildwhy
