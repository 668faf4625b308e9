// Removes what CI systems, containers, package managers and people put before a line.
#pragma once

#include "lines/line.hpp"

namespace buildwhy {

// Strips every prefix and the indent from `line.text`, in any order, and fills in the rest of `line` but its number.
// `may_have_tab` only saves a search.
void strip_prefixes(Line& line, bool may_have_tab);

}  // namespace buildwhy
