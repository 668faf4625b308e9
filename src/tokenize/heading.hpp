// The first line of a diagnostic: `origin: severity: words`. Compilers, linkers, MSBuild, make, pip and Python all
// print some form of it.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"
#include "tokenize/message.hpp"
#include "tokenize/vocabulary.hpp"

namespace buildwhy {

struct Heading {
  enum class Kind : std::uint8_t {
    none,
    diagnostic,
    lead,        // `file: In function 'f':`, `file:1:2:   required from here`
    place_only,  // `file:1:2:`, whose message is on a later line
  };

  Kind kind = Kind::none;
  Layout layout = Layout::plain;
  Severity severity = Severity::none;
  std::string_view origin;  // The place, for the layouts that have one.
  std::string_view words;
};

Heading parse_heading(std::string_view text, const Vocabulary& vocabulary);

// `file:line[:column]` or `file(line[,column])` at the end of `origin`.
std::optional<Location> parse_place(std::string_view origin);

// The place that a line of an include chain, a template backtrace or a traceback names.
std::optional<Location> parse_frame(std::string_view text);

// A compiler's `  12 | source`, `+++ | fix` or `^~~~`.
bool is_gutter(std::string_view text);
bool is_caret(std::string_view text);

}  // namespace buildwhy
