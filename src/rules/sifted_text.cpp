#include "rules/sifted_text.hpp"

#include <algorithm>

namespace buildwhy {
namespace {

constexpr std::size_t kMaxLiteralBytes = 40;  // Of a longer one, only the start is sought.

// The last three bytes, without their case.
std::uint32_t shift_in(std::uint32_t gram, char byte) {
  return (gram << 8 | static_cast<unsigned char>(byte) | 0x20) & 0xFFFFFF;
}

}  // namespace

// Each literal follows a byte with its size.
std::string pack_literals(const std::vector<std::string>& literals) {
  std::string packed;
  for (const std::string& literal : literals) {
    const std::size_t size = std::min(literal.size(), kMaxLiteralBytes);
    packed.append(1, static_cast<char>(size)).append(literal, 0, size);
  }
  return packed;
}

bool SiftedText::may_hold(std::span<const std::string_view> lists) {
  if (!lists.empty() && !std::exchange(sifted_, true)) sift();
  return std::ranges::all_of(lists, [&](std::string_view list) { return may_hold_one(list); });
}

void SiftedText::sift() {
  grams_.fill(false);
  std::uint32_t gram = 0;
  for (const char byte : text_) {
    gram = shift_in(gram, byte);
    grams_[hash(gram)] = true;
  }
}

bool SiftedText::may_hold_one(std::string_view list) const {
  while (!list.empty()) {
    const std::size_t size = static_cast<unsigned char>(list.front());
    if (may_hold_literal(list.substr(1, size))) return true;
    list.remove_prefix(1 + size);
  }
  return false;
}

inline bool SiftedText::may_hold_literal(std::string_view literal) const {
  std::uint32_t gram = shift_in(shift_in(0, literal[0]), literal[1]);
  if (literal.size() == kMinSiftedLiteral) {
    std::uint32_t own = 0;
    return std::ranges::any_of(text_, [&](char byte) { return ((own = shift_in(own, byte)) & 0xFFFF) == gram; });
  }
  return std::ranges::all_of(literal.substr(2), [&](char byte) { return grams_[hash(gram = shift_in(gram, byte))]; });
}

}  // namespace buildwhy
