#include "lines/escapes.hpp"

#include <array>
#include <cstring>

#include "lines/text.hpp"

namespace buildwhy {
namespace {

constexpr char kEscape = '\x1b';

// `at` is just past an ESC. Returns the end of its sequence.
const char* skip_sequence(const char* at, const char* end) {
  if (at == end) return at;
  const char kind = *at++;
  if (kind == '[') {
    while (at != end && *at >= ' ' && *at < '@') ++at;
    return at == end ? at : at + 1;
  }
  if (kind == ']' || kind == '_' || kind == 'P') {  // A title, a link or a time stamp, up to BEL or `ESC \`.
    while (at != end && *at != '\a' && *at != kEscape) ++at;
    return at != end && *at == '\a' ? at + 1 : at;
  }
  return (kind == '(' || kind == ')') && at != end ? at + 1 : at;
}

bool eat_dead_colour(Cursor& cursor) {
  static constexpr std::array<std::string_view, 5> kSpellings = {"^[", "\xEF\xBF\xBD", "←", "␛", "\\x1b"};
  Cursor trial = cursor;
  for (const std::string_view spelling : kSpellings) {
    if (trial.eat(spelling)) break;
  }
  if (!trial.eat('[')) return false;
  const std::size_t parameters = trial.span([](char c) { return is_digit(c) || c == ';'; });
  if (!trial.eat('m') && !trial.eat('K')) return false;
  // `[main]` and `[Kernel]` are words. A bare reset is only taken between codes.
  if (parameters == 0 && trial.rest().substr(0, 24).find(']') < trial.rest().substr(0, 24).find_first_of("[ "))
    return false;
  cursor = trial;
  return true;
}

}  // namespace

std::string_view strip_escapes(std::string_view text, std::string& scratch) {
  if (scratch.size() < text.size()) scratch.resize(text.size());
  char* out = scratch.data();
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end) {
    if (*at == kEscape) {
      at = skip_sequence(at + 1, end);
      continue;
    }
    const auto* next = static_cast<const char*>(std::memchr(at, kEscape, static_cast<std::size_t>(end - at)));
    const auto size = static_cast<std::size_t>((next != nullptr ? next : end) - at);
    std::memcpy(out, at, size);
    out += size;
    at += size;
  }
  return {scratch.data(), out};
}

bool starts_with_dead_colour(std::string_view text) {
  Cursor cursor(text);
  return eat_dead_colour(cursor) && is_digit(text[text.size() - cursor.rest().size() - 2]);
}

std::string_view strip_dead_colour(std::string_view text, std::string& scratch) {
  scratch.clear();
  for (Cursor cursor(text); !cursor.done();) {
    if (eat_dead_colour(cursor)) continue;
    scratch += cursor.peek();
    cursor.skip(1);
  }
  return scratch;
}

}  // namespace buildwhy
