// What a line is by its own text, whatever stands around it.
#pragma once

#include <cstdint>

#include "lines/line.hpp"
#include "tokenize/heading.hpp"
#include "tokenize/vocabulary.hpp"

namespace buildwhy {

// A compiler's `^~~~` or `12 | source`.
enum class Quote : std::uint8_t { none, caret, gutter };

// A `Heading` without its texts, which few lines need.
struct HeadingShape {
  Heading::Kind kind = Heading::Kind::none;
  Layout layout = Layout::plain;
  Severity severity = Severity::none;
  bool has_origin = false;
};

HeadingShape heading_shape(std::string_view text, const Vocabulary& vocabulary);

// It fills one cache line, since it is handed from core to core.
struct ShapedLine : Line {
  Start start = Start::none;
  Quote quote = Quote::none;
  // The rest is sought only until something settles what the line is.
  bool may_be_row = false;     // Of Visual Studio's Error List.
  bool is_invocation = false;  // A build command after a prompt.
  bool is_command = false;     // A program with its options, or a counter with so long a text.
  HeadingShape heading;
  LiteralHits hits;
};

// Fills in all but `hits`. Returns whether the tokenizer is likely to show the line to the rules.
bool find_shape(ShapedLine& line, const Vocabulary& vocabulary);

}  // namespace buildwhy
