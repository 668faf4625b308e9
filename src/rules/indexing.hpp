// Makes and reads a model's `Index`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rules/model.hpp"

namespace buildwhy {

// Call whenever rules, facts, markers, translations or tables have been added.
void build_index(Model& model);

// The numbers, in order, of the rows whose cell in the lookup's column may fit one of `words`.
std::vector<std::uint32_t> rows_to_try(const Model& model, const Lookup& lookup,
                                       const std::vector<std::string_view>& words);

}  // namespace buildwhy
