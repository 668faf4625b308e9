#include "tokenize/shape.hpp"

#include "lines/text.hpp"
#include "tokenize/shell.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kLongStepBytes = 200;

Quote quote_kind(std::string_view text) {
  const char first = text.front();
  if ((first == '^' || first == '~') && is_caret(text)) return Quote::caret;
  return (is_digit(first) || first == '+') && is_gutter(text) ? Quote::gutter : Quote::none;
}

}  // namespace

HeadingShape heading_shape(std::string_view text, const Vocabulary& vocabulary) {
  const Heading heading = parse_heading(text, vocabulary);
  return {heading.kind, heading.layout, heading.severity, !heading.origin.empty()};
}

bool find_shape(ShapedLine& line, const Vocabulary& vocabulary) {
  if (line.text.empty()) return false;
  line.start = vocabulary.starts.prefix_of(line.text).meaning;
  line.quote = quote_kind(line.text);
  if (line.quote != Quote::none || settles(line.start)) return false;
  line.heading = heading_shape(line.text, vocabulary);
  line.may_be_row = vocabulary.severities.prefix_of(line.text).meaning != Severity::none;
  if (line.heading.kind != Heading::Kind::none) return line.heading.severity == Severity::warning;
  if (line.text.front() == '[' && !parse_counter(line.text).text.empty()) {
    line.is_command = line.text.size() > kLongStepBytes;
  } else if (line.start == Start::none) {
    line.is_invocation = !parse_invocation(line.text, vocabulary).empty();
    line.is_command = is_command(line);
  }
  return !line.is_command && line.start != Start::filler && line.start != Start::error;
}

}  // namespace buildwhy
