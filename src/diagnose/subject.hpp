// A message as the subject of rules' patterns.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/matcher.hpp"
#include "tokenize/message.hpp"

namespace buildwhy {

// The message's text and all that surrounds it, a line each.
std::string context_of(const Message& message);

class Subject {
 public:
  // `text` is the message's or its start. It stays the matcher's subject while this is used.
  Subject(Matcher& matcher, const Message& message, std::string_view text, Depth depth = Depth::explaining)
      : matcher_(matcher), message_(message) {
    matcher.set_text(text, depth);
  }

  // Whether the rule's patterns accept the message; its conditions are not tested.
  bool fits(const Rule& rule, Captures* captures = nullptr) {
    return (rule.match.empty() || matcher_.match(rule.match, captures)) && fits_surroundings(rule, captures);
  }

 private:
  bool fits_surroundings(const Rule& rule, Captures* captures);

  Matcher& matcher_;
  const Message& message_;
  std::optional<SiftedText> file_;
  std::optional<SiftedText> context_;
};

}  // namespace buildwhy
