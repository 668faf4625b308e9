// Reads rule files.
#pragma once

#include <string>
#include <vector>

#include "buildwhy/rule_set.hpp"
#include "rules/model.hpp"

namespace buildwhy {

enum class Source : std::uint8_t { built_in, project };

// Adds the files to `model`. Returns a `FILE:LINE: problem` for each problem; the model is then not fit for use.
std::vector<std::string> load_rules(Model& model, const std::vector<RuleFile>& files, Source source);

// Marks as proven the rule that a lab case's description names.
void load_proof(Model& model, const RuleFile& lab_case);

}  // namespace buildwhy
