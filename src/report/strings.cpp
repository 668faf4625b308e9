#include "report/strings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace buildwhy {

bool has_any(std::string_view text, std::string_view words) {
  return std::ranges::any_of(split(words, '|'), [&](std::string_view word) { return has(text, word); });
}

bool is_any(std::string_view text, std::string_view words) { return std::ranges::count(split(words, '|'), text) > 0; }

bool is_made_of(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char c) { return is_ascii_alnum(c) || is_one_of(c, others); });
}

std::string lower(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (is_ascii_upper(c)) c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string out;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos; text.remove_prefix(at + from.size())) {
    out.append(text.substr(0, at)).append(to);
  }
  return out += text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos; text.remove_prefix(at + 1)) {
    parts.push_back(text.substr(0, at));
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) out.append(&part == parts.data() ? "" : separator).append(part);
  return out;
}

std::string percent_encode(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (is_ascii_alnum(c) || is_one_of(c, "-._~/")) {
      out += c;
    } else {
      out += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return out;
}

}  // namespace buildwhy
