// Checks what rules say of each other, of tables and of values, once every file is read.
#pragma once

#include <string>
#include <vector>

#include "rules/model.hpp"

namespace buildwhy {

std::vector<std::string> capture_names(const Model& model, const std::vector<PatternId>& patterns);

// Checks the project's rules or the built-in ones, and marks the rules that they cite.
void resolve_references(Model& model, bool of_project, std::vector<std::string>& problems);

}  // namespace buildwhy
