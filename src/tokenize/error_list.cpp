#include "tokenize/error_list.hpp"

#include <fmt/format.h>

#include <vector>

#include "lines/text.hpp"

namespace buildwhy {

std::string error_list_row(std::string_view text, const Vocabulary& vocabulary) {
  const auto [word, severity] = vocabulary.severities.prefix_of(text);
  if (severity < Severity::warning) return {};
  Cursor cursor(text.substr(word.size()));
  if (cursor.spaces() == 0) return {};
  const std::string_view start = cursor.rest();
  const bool coded = cursor.span(is_upper) > 0 && cursor.span(is_digit) == 4;
  const std::string_view code = start.substr(0, start.size() - cursor.rest().size());
  // A paste may have turned the tabs into spaces; then only a code shows the row for what it is.
  if (coded ? cursor.spaces() == 0 : text[word.size()] != '\t') return {};
  std::vector<std::string_view> cells;
  for_each_piece(coded ? cursor.rest() : start, '\t', [&](std::string_view cell) { cells.push_back(cell); });
  const bool placed = cells.size() >= 4 && Cursor(cells[3]).digits();
  return fmt::format("{}{} {}: {}", placed ? fmt::format("{}({}): ", cells[2], cells[3]) : "",
                     severity == Severity::error ? "error" : "warning", coded ? code : "", cells[0]);
}

}  // namespace buildwhy
