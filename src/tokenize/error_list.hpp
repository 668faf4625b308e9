// Rows copied from Visual Studio's Error List: severity, code, description, project, file and line, between tabs.
#pragma once

#include <string>
#include <string_view>

#include "tokenize/vocabulary.hpp"

namespace buildwhy {

// The row as the compiler printed it, or empty if `text` is no such row.
std::string error_list_row(std::string_view text, const Vocabulary& vocabulary);

}  // namespace buildwhy
