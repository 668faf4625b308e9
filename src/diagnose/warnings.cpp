#include "diagnose/warnings.hpp"

#include "lines/text.hpp"

namespace buildwhy {

std::string warning_kind(const Message& message) {
  const std::string_view words = message.words();
  if (const std::size_t flag = words.rfind("[-W"); flag != kNowhere) return std::string(words.substr(flag));
  const std::string_view label = trim_right(message.first_line().substr(0, message.words_at));
  if (const std::string_view code = after_last(label, ' ');
      code.size() > 4 && !is_digit(code[0]) && (is_digit(code[code.size() - 2]) || code.ends_with("-D:"))) {
    return std::string(code);
  }
  return std::string(words.substr(0, std::min<std::size_t>(words.find_first_of("'\"`(0123456789", 1), 40)));
}

}  // namespace buildwhy
