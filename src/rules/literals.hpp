// Finds the literal text that a pattern needs, so that it is compiled and run only where that text appears.
#pragma once

#include <re2/re2.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace buildwhy {

inline constexpr std::size_t kMinLiteral = 4;
inline constexpr std::size_t kMinLineLiteral = 11;

// Patterns match bytes, since logs are not always UTF-8.
RE2::Options pattern_options();

// Lower-case texts, as long as can be, of which every match holds one. Empty if there are none.
std::vector<std::string> required_literals(std::string_view pattern);

// The same for a line whose quotes and spaces are not yet normalised. Empty if one would be too short.
std::vector<std::string> line_literals(const std::vector<std::string>& literals);

// For `^text` or `^(?:text|text)`: lower-case texts with one of which every match starts. Else empty.
std::vector<std::string> line_starts(std::string_view pattern);

}  // namespace buildwhy
