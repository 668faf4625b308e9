// The `{name:filter}` syntax of a rule's texts.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace buildwhy {

// Calls `literal` and `placeholder` with the pieces of `text`, in order. Returns false at a lone brace.
template <class Literal, class Placeholder>
bool parse_template(std::string_view text, Literal literal, Placeholder placeholder) {
  for (std::size_t brace = text.find_first_of("{}"); brace != std::string_view::npos;
       brace = text.find_first_of("{}")) {
    const bool doubled = brace + 1 < text.size() && text[brace + 1] == text[brace];
    literal(text.substr(0, brace + (doubled ? 1 : 0)));
    const std::size_t end = doubled ? brace + 1 : text.find('}', brace);
    if (end == std::string_view::npos || end == brace) return false;
    if (!doubled) placeholder(text.substr(brace + 1, end - brace - 1));
    text.remove_prefix(end + 1);
  }
  literal(text);
  return true;
}

// The name, and the filters after it.
std::pair<std::string_view, std::string_view> split_placeholder(std::string_view placeholder);

// Applies `filter[:filter...]`. Returns nullopt for a filter that does not exist.
std::optional<std::string> apply_filters(std::string value, std::string_view filters);

}  // namespace buildwhy
