// Small operations on ASCII text that do not depend on the locale.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace buildwhy {

inline constexpr std::size_t kNowhere = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_lower(c) || is_upper(c); }

// A table, since these two are asked of every byte of a word, and a chain of tests is mispredicted.
enum class ByteKind : std::uint8_t { other, name, word };
inline constexpr std::array<ByteKind, 256> kByteKinds = [] {
  std::array<ByteKind, 256> table{};
  for (unsigned char byte = 0; byte < 0x80; ++byte) {
    const auto c = static_cast<char>(byte);
    if (is_letter(c) || is_digit(c) || c == '_') table[byte] = ByteKind::word;
    if (c == '.' || c == '-' || c == '+') table[byte] = ByteKind::name;
  }
  return table;
}();

constexpr bool is_word(char c) { return kByteKinds[static_cast<unsigned char>(c)] == ByteKind::word; }
constexpr bool is_name(char c) { return kByteKinds[static_cast<unsigned char>(c)] != ByteKind::other; }
constexpr bool is_space(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 32) : c; }

inline std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), to_lower);
  return result;
}

constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }

constexpr std::string_view trim_left(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

constexpr std::string_view trim_right(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_left(trim_right(text)); }

// What follows the last `separator`, or the whole text.
constexpr std::string_view after_last(std::string_view text, char separator) {
  return text.substr(text.rfind(separator) + 1);
}

constexpr std::string_view base_name(std::string_view path) {
  std::size_t at = path.size();
  while (at > 0 && path[at - 1] != '/' && path[at - 1] != '\\') --at;
  return path.substr(at);
}

// Calls `visit` with each piece of `text` between separators.
template <class Visit>
constexpr void for_each_piece(std::string_view text, char separator, Visit visit) {
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    visit(text.substr(start, end - start));
    start = end + 1;
  }
}

// `text` without what stands between angle brackets.
inline std::string without_template_arguments(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  std::size_t kept = 0;
  for (std::size_t at = text.find('<', 1); at != kNowhere; at = text.find('<', at + 1)) {
    if (!is_word(text[at - 1]) || text.substr(0, at).ends_with("operator")) continue;
    int depth = 1;
    std::size_t end = at;
    while (depth > 0 && ++end < text.size())
      depth += static_cast<int>(text[end] == '<') - static_cast<int>(text[end] == '>');
    if (depth > 0) break;
    result.append(text.substr(kept, at - kept)) += "<...>";
    kept = end + 1;
    at = end;
  }
  result += text.substr(kept);
  return result;
}

// Reads a text from its start. A call that returns false has read nothing; a chain of them may have, so parsers work on
// a copy.
class Cursor {
 public:
  explicit constexpr Cursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  [[nodiscard]] constexpr bool done() const { return at_ == end_; }
  [[nodiscard]] constexpr char peek() const { return done() ? '\0' : *at_; }
  [[nodiscard]] constexpr std::string_view rest() const { return {at_, end_}; }

  constexpr void skip(std::size_t count) { at_ += std::min(count, rest().size()); }

  constexpr bool eat(char c) {
    if (done() || *at_ != c) return false;
    ++at_;
    return true;
  }

  constexpr bool eat(std::string_view word) {
    if (!rest().starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  // Returns how many bytes it read.
  template <class Test>
  constexpr std::size_t span(Test test) {
    const char* const start = at_;
    while (at_ != end_ && test(*at_)) ++at_;
    return static_cast<std::size_t>(at_ - start);
  }

  constexpr bool digits() {
    return span([](char c) { return is_digit(c); }) > 0;
  }

  constexpr std::size_t spaces() {
    return span([](char c) { return is_space(c); });
  }

  constexpr bool number(std::uint32_t& value) {
    if (!is_digit(peek())) return false;
    for (value = 0; is_digit(peek()); ++at_) value = value * 10 + static_cast<std::uint32_t>(*at_ - '0');
    return true;
  }

  // The one space after a prefix, which editors trim from an empty line.
  constexpr bool gap() { return done() || eat(' '); }

  // Reads through the first `word` within `reach` bytes.
  constexpr bool past(std::string_view word, std::size_t reach) {
    const std::size_t found = rest().substr(0, reach).find(word);
    if (found == kNowhere) return false;
    at_ += found + word.size();
    return true;
  }

 private:
  const char* at_;
  const char* end_;
};

}  // namespace buildwhy
