// Writes rules for people to read. `Format` is `text`, `markdown` or `json`.
#pragma once

#include <span>
#include <string>

#include "buildwhy/render.hpp"
#include "buildwhy/rule_set.hpp"

namespace buildwhy {

// The reason, the fixes and an example.
std::string describe_rule(const RuleInfo& rule, Format format);

// `text` has a line for each rule, `json` an object on each line, and `markdown` is the reference page.
std::string describe_rules(std::span<const RuleInfo> rules, Format format);

}  // namespace buildwhy
