#include "diagnose/subject.hpp"

#include <algorithm>

#include "diagnose/places.hpp"
#include "tokenize/draft.hpp"

namespace buildwhy {

std::string context_of(const Message& message) {
  std::string context = message.text;
  const auto add = [&](std::string_view text) {
    if (!text.empty()) append_normalised(context += '\n', text);
  };
  for (const ExcerptLine& line : message.lines) {
    if (line.log_line != message.line) add(line.text);
  }
  for (const ExcerptLine& line : message.after) add(line.text);
  add(message.enclosing);
  add(message.command);
  return context;
}

bool Subject::fits_surroundings(const Rule& rule, Captures* captures) {
  if (!rule.file.empty()) {
    if (!file_) {
      std::string file = place_of(message_).value_or(Location()).file;
      std::replace(file.begin(), file.end(), '\\', '/');
      file_.emplace(std::move(file));
    }
    if (file_->text().empty() || !matcher_.match_in(*file_, rule.file, captures)) return false;
  }
  if (rule.context.empty() && rule.unless.empty()) return true;
  if (!context_) context_.emplace(context_of(message_));
  return (rule.context.empty() || matcher_.match_in(*context_, rule.context, captures)) &&
         !matcher_.match_in(*context_, rule.unless, nullptr);
}

}  // namespace buildwhy
