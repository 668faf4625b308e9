// Removes terminal codes from a line.
#pragma once

#include <string>
#include <string_view>

namespace buildwhy {

// Returns `text` without its escape sequences, written to `scratch`.
std::string_view strip_escapes(std::string_view text, std::string& scratch);

// Whether `text` starts with a colour code whose ESC a paste has lost or spelled out, such as `[91m` or `^[[0m`.
bool starts_with_dead_colour(std::string_view text);

// Returns `text` without such codes, written to `scratch`.
std::string_view strip_dead_colour(std::string_view text, std::string& scratch);

}  // namespace buildwhy
