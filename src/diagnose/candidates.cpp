#include "diagnose/candidates.hpp"

#include <algorithm>
#include <utility>

#include "diagnose/identity.hpp"
#include "tokenize/draft.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxCandidates = 28;
constexpr std::size_t kMaxOfStep = 12;
constexpr std::size_t kMaxPlainLines = 120;

}  // namespace

Message message_of(const ExcerptLine& line) {
  return single_line_message({.text = line.text, .number = line.log_line}, {});
}

void Candidates::add(const Incident& incident, bool among_last) {
  add_lines(incident.before, incident);
  const bool first_strong = incident.strong() && !incident.message.handled && !std::exchange(found_strong_, true);
  in_step_ = incident.step == std::exchange(step_, incident.step) ? in_step_ + 1 : 1;
  if (incident.level == Level::cascade) return;
  // The same words in many places are one error.
  if (incident.message.layout == Layout::compiler) {
    if (const auto same = by_words_.find(words_key(incident.message)); same != by_words_.end())
      return list_[same->second].twins.push_back(&incident);
  }
  // A flood of doubtful lines must not crowd out a real error after it.
  if (first_strong || among_last || (list_.size() < kMaxCandidates && in_step_ <= kMaxOfStep)) {
    consider(incident);
  } else {
    ++omitted_;
  }
}

void Candidates::add_lines(const std::vector<ExcerptLine>& lines, const Incident& position) {
  // No plain line can have a better claim than a sure error before it.
  if (found_strong_ || lines_read_ > kMaxPlainLines) return;
  lines_read_ += lines.size();
  const auto add = [&](Message message) {
    consider(from_lines_.emplace_back(Incident{.message = std::move(message),
                                               .level = Level::suspect,
                                               .state = position.state,
                                               .order = position.order,
                                               .step = position.step,
                                               .episode = position.episode}));
  };
  const auto known = [&](std::size_t first) {
    return std::any_of(list_.begin() + static_cast<std::ptrdiff_t>(first), list_.end(),
                       [](const Candidate& each) { return each.explanation.rank() >= kGeneralRank; });
  };
  const std::size_t first = list_.size();
  for (const ExcerptLine& line : lines) add(message_of(line));
  // A message that was pasted without its heading is wrapped over several.
  for (auto line = lines.begin(); line != lines.end() && !known(first);) {
    Message paragraph = message_of(*line);
    for (++line; line != lines.end() && line->log_line == paragraph.last_line + 1; ++line) {
      append_normalised(paragraph.text += ' ', line->text);
      paragraph.lines.push_back(*line);
      paragraph.last_line = line->log_line;
    }
    const std::size_t size = list_.size();
    if (paragraph.lines.size() > 1) add(std::move(paragraph));
    if (!known(size) && list_.size() > size) list_.pop_back();
  }
}

void Candidates::consider(const Incident& incident) {
  const Message& message = incident.message;
  const unsigned own_scope = message.severity == Severity::warning ? kOnWarning
                             : message.severity == Severity::none  ? kOnLine
                                                                   : 0;
  Explanation explanation = explainer_.explain(message, kOnError | own_scope);
  const Rule* rule = explanation.rule;
  if (rule == nullptr ? message.layout == Layout::plain : rule->level >= Level::cascade) return;
  if (rule != nullptr && knowledge_.ignores(*rule)) {
    silenced_.insert(rule->id);
  } else {
    if (message.layout == Layout::compiler) by_words_.emplace(words_key(message), list_.size());
    list_.push_back({&incident, std::move(explanation)});
  }
}

}  // namespace buildwhy
