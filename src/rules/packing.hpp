// The built-in rules as one string of bytes. It is made and read by the same build, so it has no version.
#pragma once

#include <string>
#include <string_view>

#include "rules/model.hpp"

namespace buildwhy {

std::string pack(Model& model);

// The model's texts point into `packed`.
Model unpack(std::string_view packed);

// Defined in the source file that tools/pack_rules.cpp writes.
std::string_view packed_rules();

}  // namespace buildwhy
