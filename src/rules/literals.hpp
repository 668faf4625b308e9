// Finds the literal text that a pattern needs, so that it is compiled and run only where that text appears.
#pragma once

#include <re2/re2.h>

#include <cstddef>

#include "rules/model.hpp"

namespace buildwhy {

inline constexpr std::size_t kMinLiteral = 4;
inline constexpr std::size_t kMinLineLiteral = 11;

// Patterns match bytes, since logs are not always UTF-8.
RE2::Options pattern_options();

// Both keep their texts in `model`.
Pattern analyse_pattern(Text source, const RE2& regex, Model& model);
// Leaves `line_literals` and `line_starts` empty if the pattern has no literal that is fit for them.
void analyse_for_lines(Pattern& pattern, Model& model);

}  // namespace buildwhy
