// Small operations on ASCII text that the formats share.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace buildwhy {

constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
constexpr bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_ascii_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_ascii_alnum(char c) { return is_ascii_digit(c) || is_ascii_lower(c) || is_ascii_upper(c); }
constexpr bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Whether `text` holds, or is, one of the `|`-separated `words`.
bool has_any(std::string_view text, std::string_view words);
bool is_any(std::string_view text, std::string_view words);

// Whether `text` has only letters, digits and the characters in `others`.
bool is_made_of(std::string_view text, std::string_view others);

std::string lower(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Empty parts are kept, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

// Encodes all but letters, digits, `-._~` and `/`.
std::string percent_encode(std::string_view text);

}  // namespace buildwhy
