#include "rules/matcher.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace buildwhy {

Matcher::Matcher(const Knowledge& knowledge, Shortcuts shortcuts)
    : knowledge_(knowledge), shortcuts_(shortcuts), states_(knowledge.model.patterns.size()) {
  for (PatternId id = 0; id < states_.size(); ++id) {
    if (knowledge.model.patterns[id].literals.empty()) without_literals_.push_back(id);
  }
}

void Matcher::set_text(std::string_view text) {
  next_subject();
  text_ = text;
  in_line_ = false;
  const auto found = [&](PatternId id) { states_[id].seen = subject_; };
  std::for_each(without_literals_.begin(), without_literals_.end(), found);
  knowledge_.in_messages.scan(text, found);
}

bool Matcher::run(PatternId id, Captures* captures) {
  State& state = states_[id];
  if (state.failed == subject_ || (in_line_ && state.muted)) return false;
  if (run_on(text_, id, captures)) return true;
  state.failed = subject_;
  return false;
}

bool Matcher::match_in(std::string_view text, const std::vector<PatternId>& patterns, Captures* captures) const {
  return std::any_of(patterns.begin(), patterns.end(), [&](PatternId id) { return run_on(text, id, captures); });
}

bool Matcher::run_on(std::string_view text, PatternId id, Captures* captures) const {
  const RE2& regex = knowledge_.regex(id);
  std::vector<re2::StringPiece> groups(captures == nullptr || regex.NamedCapturingGroups().empty()
                                           ? 0
                                           : static_cast<std::size_t>(regex.NumberOfCapturingGroups()) + 1);
  if (!regex.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups.data(),
                   static_cast<int>(groups.size())))
    return false;
  if (groups.empty()) return true;
  for (const auto& [index, name] : regex.CapturingGroupNames()) {
    const re2::StringPiece& group = groups[static_cast<std::size_t>(index)];
    if (!group.empty()) captures->emplace_back(name, std::string(group.data(), group.size()));
  }
  return true;
}

void Matcher::mute(const std::vector<PatternId>& patterns) {
  for (const PatternId id : patterns) {
    if (!std::exchange(states_[id].muted, true)) muted_.push_back(id);
  }
}

void Matcher::unmute_all() {
  for (const PatternId id : muted_) states_[id].muted = false;
  muted_.clear();
}

}  // namespace buildwhy
