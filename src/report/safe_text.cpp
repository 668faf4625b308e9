#include "report/safe_text.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "report/masker.hpp"
#include "report/strings.hpp"

namespace buildwhy {
namespace {

constexpr char kEscape = '\x1b';
constexpr std::string_view kEllipsis = "...";

// Moves `at` past one character. Negative for bytes that are not UTF-8.
UChar32 next_character(std::string_view text, std::size_t& at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  U8_NEXT(bytes, at, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
  return character;
}

bool is_plain(char c) { return c >= ' ' && c <= '~'; }

bool is_hidden(UChar32 character) {
  const auto type = u_charType(character);
  return type == U_CONTROL_CHAR || type == U_FORMAT_CHAR || type == U_LINE_SEPARATOR || type == U_PARAGRAPH_SEPARATOR ||
         U_IS_UNICODE_NONCHAR(character);
}

std::size_t width_of(UChar32 character) {
  if (character < 0x300) return 1;
  if (u_charType(character) == U_NON_SPACING_MARK) return 0;
  const auto width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

// The length of the sequence (ECMA-48) that starts with the ESC at the start of `text`.
std::size_t escape_length(std::string_view text) {
  if (text.size() < 2) return 1;
  if (is_one_of(text[1], "]P_^X")) {
    const std::size_t end = text.find_first_of("\a\x1b\n", 2);
    if (end == std::string_view::npos || text[end] == '\n') return 2;
    return text[end] == '\a' ? end + 1 : end;
  }
  const bool has_parameters = text[1] == '[';
  std::size_t at = has_parameters ? 2 : 1;
  while (at < text.size() && text[at] >= ' ' && text[at] <= (has_parameters ? '?' : '/')) ++at;
  return at < text.size() && is_plain(text[at]) ? at + 1 : at;
}

// GitHub's runner trims every kind of white space before it looks for `::`.
std::size_t indent_length(std::string_view line) {
  std::size_t length = 0;
  for (std::size_t at = 0; at < line.size() && u_isUWhiteSpace(next_character(line, at));) length = at;
  return length;
}

bool opens_command(std::string_view after_hashes) {
  const std::string start = lower(after_hashes.substr(0, 9));
  return start.starts_with('[') || start.starts_with("vso") || start == "teamcity[";
}

}  // namespace

std::string safe_line(std::string_view text, std::size_t columns) {
  const std::string line = defuse(Masker().mask(printable(text)));
  return columns == 0 ? line : cut_to_columns(line, columns);
}

std::string without_escapes(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (std::size_t at = 0; (at = text.find(kEscape)) != std::string_view::npos;) {
    out += text.substr(0, at);
    text.remove_prefix(at + escape_length(text.substr(at)));
  }
  return out += text;
}

std::string printable(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  const std::string plain = without_escapes(text);
  std::string out;
  for (std::size_t at = 0; at < plain.size();) {
    const std::size_t start = at;
    const UChar32 character = next_character(plain, at);
    if (character < 0) {
      out += "\xEF\xBF\xBD";
    } else if (character == '\t' || character == '\n') {
      out += ' ';
    } else if (is_plain(plain[start]) || !is_hidden(character)) {
      out.append(plain, start, at - start);
    }
  }
  return out;
}

std::string defuse(std::string_view text) {
  std::string out;
  for (std::string_view line : split(text, '\n')) {
    if (const std::size_t indent = indent_length(line); line.substr(indent).starts_with("::")) {
      out.append(line.substr(0, indent)) += '\\';
      line.remove_prefix(indent);
    }
    for (std::size_t at = 0; (at = line.find("##")) != std::string_view::npos; line.remove_prefix(at + 1)) {
      out += line.substr(0, at + 1);
      if (opens_command(line.substr(at + 2))) out += '\\';
    }
    out.append(line) += '\n';
  }
  out.pop_back();
  return out;
}

std::size_t count_columns(std::string_view text) {
  std::size_t columns = 0;
  for (std::size_t at = 0; at < text.size();) columns += width_of(next_character(text, at));
  return columns;
}

std::string_view first_columns(std::string_view text, std::size_t columns) {
  for (std::size_t at = 0, used = 0; at < text.size();) {
    const std::size_t start = at;
    used += width_of(next_character(text, at));
    if (used > columns) return text.substr(0, start);
  }
  return text;
}

std::string cut_to_columns(std::string_view text, std::size_t columns) {
  if (first_columns(text, columns).size() == text.size()) return std::string(text);
  const std::string_view mark = kEllipsis.substr(0, columns);
  return std::string(first_columns(text, columns - mark.size())).append(mark);
}

std::string cut_to_bytes(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  const std::string_view mark = kEllipsis.substr(0, bytes);
  std::size_t end = bytes - mark.size();
  while (end > 0 && U8_IS_TRAIL(text[end])) --end;
  return std::string(text.substr(0, end)).append(mark);
}

}  // namespace buildwhy
