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
  if (fold_case) return glob_matches(lowered(pattern), lowered(text), false);
  std::size_t star = pattern.find('*');
  if (star == kNowhere) return text == pattern;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  text.remove_prefix(star);
  for (pattern.remove_prefix(star + 1); (star = pattern.find('*')) != kNowhere; pattern.remove_prefix(star + 1)) {
    const std::size_t at = text.find(pattern.substr(0, star));
    if (at == kNowhere) return false;
    text.remove_prefix(at + star);
  }
  return text.ends_with(pattern);
}

bool passes(std::optional<std::string_view> value, std::string_view test) {
  if (test.starts_with('?')) return !value || passes(value, test.substr(1));
  if (test.starts_with('!')) return !value || !passes(value, test.substr(1));
  if (!value) return false;
  const bool range = test.starts_with('<') || test.starts_with('>') || test.starts_with('=');
  return range ? in_range(*value, test) : glob_matches(test, *value);
}

}  // namespace buildwhy
