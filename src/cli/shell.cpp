#include "cli/shell.hpp"

#include <algorithm>
#include <cctype>
#include <string_view>

namespace buildwhy {
namespace {

bool is_plain(unsigned char byte) {
  return std::isalnum(byte) != 0 ||
         std::string_view("_-+=/.,:@%").find(static_cast<char>(byte)) != std::string_view::npos;
}

std::string quoted(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string text = "'";
  for (const char byte : word) text += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  return text + "'";
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + quoted(word);
  return text;
}

}  // namespace buildwhy
