#include "rules/condition.hpp"

#include <compare>
#include <cstdint>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

// Compares as many parts as `bound` has.
std::strong_ordering compare_versions(std::string_view version, std::string_view bound) {
  Cursor have(version);
  Cursor want(bound);
  for (std::uint32_t wanted = 0; want.number(wanted); want.eat('.'), have.eat('.')) {
    std::uint32_t part = 0;
    have.number(part);
    if (part != wanted) return part <=> wanted;
  }
  return std::strong_ordering::equal;
}

bool in_range(std::string_view version, std::string_view range) {
  bool inside = !version.empty() && is_digit(version.front());
  for_each_piece(range, ' ', [&](std::string_view bound) {
    Cursor cursor(bound);
    const bool below = cursor.eat('<');
    const bool above = cursor.eat('>');
    const bool equal = cursor.eat('=');
    const auto order = compare_versions(version, cursor.rest());
    inside = inside && is_digit(cursor.peek()) && (std::is_lt(order) ? below : std::is_gt(order) ? above : equal);
  });
  return inside;
}

}  // namespace

bool glob_matches(std::string_view pattern, std::string_view text, bool fold_case) {
  // Most are a text with a star at its start, its end, both or neither.
  const bool open_start = pattern.starts_with('*');
  std::string_view core = pattern.substr(open_start ? 1 : 0);
  const bool open_end = core.ends_with('*');
  core.remove_suffix(open_end ? 1 : 0);
  if (!open_start && !core.empty() && (text.empty() || to_lower(text[0]) != to_lower(core[0]))) return false;
  if (!fold_case && core.find('*') == kNowhere) {
    if (open_start) return open_end ? contains(text, core) : text.ends_with(core);
    return open_end ? text.starts_with(core) : text == core;
  }
  std::size_t at = 0;
  std::size_t star = kNowhere;
  std::size_t resume = 0;
  for (std::size_t read = 0; read < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = ++at;
      resume = read;
    } else if (at < pattern.size() &&
               (fold_case ? to_lower(pattern[at]) == to_lower(text[read]) : pattern[at] == text[read])) {
      ++at;
      ++read;
    } else if (star == kNowhere) {
      return false;
    } else {
      at = star;
      read = ++resume;
    }
  }
  return pattern.find_first_not_of('*', at) == kNowhere;
}

bool passes(std::optional<std::string_view> value, std::string_view test) {
  if (test.starts_with('?')) return !value || passes(value, test.substr(1));
  if (test.starts_with('!')) return !value || !passes(value, test.substr(1));
  if (!value) return false;
  const bool range = test.starts_with('<') || test.starts_with('>') || test.starts_with('=');
  return range ? in_range(*value, test) : glob_matches(test, *value);
}

}  // namespace buildwhy
