#include "rules/matcher.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <bit>

namespace buildwhy {
namespace {

std::string translated(std::string_view text, std::vector<const Translation*> phrases) {
  // The longest goes first, since it may hold a shorter one.
  std::sort(phrases.begin(), phrases.end(), [](const Translation* a, const Translation* b) {
    return std::pair(b->other.size(), a) < std::pair(a->other.size(), b);
  });
  std::string english(text);
  for (const Translation* phrase : phrases) {
    const std::size_t at = english.find(phrase->other);
    if (at == kNowhere) continue;
    // Chinese and Japanese put no spaces between words.
    const std::string_view after = std::string_view(english).substr(at + phrase->other.size());
    const bool wordy = phrase->english.size() > 1;
    const bool space_after =
        wordy && !phrase->english.ends_with(' ') && (after.starts_with('\'') || after.starts_with('-'));
    english.replace(at, phrase->other.size(),
                    fmt::format("{}{}{}", wordy && at > 0 && english[at - 1] == '\'' ? " " : "", phrase->english,
                                space_after ? " " : ""));
  }
  // French puts a space before a colon.
  for (std::size_t at = english.find(" : "); at != kNowhere && english != text; at = english.find(" : ", at))
    english.erase(at, 1);
  return english;
}

}  // namespace

Matcher::Matcher(const Knowledge& knowledge, Shortcuts shortcuts)
    : knowledge_(knowledge),
      shortcuts_(shortcuts),
      candidate_for_(knowledge.model.no_pattern() + 1),
      muted_(candidate_for_.size()),
      users_((knowledge.model.rules.size() + knowledge.model.facts.size() + knowledge.model.markers.size()) / 64 + 1) {}

void Matcher::set_text(std::string_view text, Depth depth) {
  if (subject_ != 0 && !in_line_ && depth == depth_ && text == text_.text()) return;
  depth_ = depth;
  std::vector<const Translation*> phrases = scan(text);
  if (phrases.empty()) return adopt(text);
  const std::string english = translated(text, std::move(phrases));
  scan(english);
  adopt(english);
}

std::vector<const Translation*> Matcher::scan(std::string_view text) {
  next_subject(false);
  std::vector<const Translation*> phrases;
  const Model& model = knowledge_.model;
  const auto found = [&](PatternId id) {
    if (id <= model.no_pattern()) return hit(id);
    phrases.push_back(&model.translations[id - model.no_pattern() - 1]);
  };
  const MessageIndex& index = model.index.at(depth_);
  std::for_each(index.without_literals.begin(), index.without_literals.end(), found);
  index.short_literals.scan(text, found);
  index.long_literals.scan(text, found);
  return phrases;
}

void Matcher::adopt(std::string_view text) {
  text_.assign(text);
  matched_.clear();
  if (shortcuts_ == Shortcuts::off) {
    for (PatternId id = 0; id < candidate_for_.size(); ++id) {
      if (!in_line_ || !muted_[id]) hit(id);
    }
  }
  const Model& model = knowledge_.model;
  const auto& users = model.index.at(shortcuts_ == Shortcuts::on ? depth_ : Depth::explaining).users;
  for (const PatternId id : hits_) {
    users.for_each(id, [&](std::uint32_t user) { users_[user / 64] |= std::uint64_t{1} << (user % 64); });
  }
  rules_.clear();
  facts_.clear();
  markers_.clear();
  for (std::size_t word = 0; word < users_.size(); ++word) {
    for (std::uint64_t& bits = users_[word]; bits != 0; bits &= bits - 1) {
      const std::size_t user = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
      if (user < model.rules.size()) {
        rules_.push_back(&*model.rules[user]);
      } else if (const std::size_t fact = user - model.rules.size(); fact < model.facts.size()) {
        facts_.push_back(&*model.facts[fact]);
      } else {
        markers_.push_back(&model.markers[fact - model.facts.size()]);
      }
    }
  }
}

bool Matcher::match(const std::vector<PatternId>& patterns, Captures* captures) {
  for (const PatternId id : patterns) {
    if (candidate_for_[id] != subject_) continue;
    auto known = std::find_if(matched_.begin(), matched_.end(), [&](const auto& entry) { return entry.first == id; });
    if (known == matched_.end()) {
      Captures found;
      if (!fits(text_, id, true, captures == nullptr ? nullptr : &found)) {
        candidate_for_[id] = 0;
        continue;
      }
      if (captures == nullptr) return true;
      known = matched_.emplace(known, id, std::move(found));
    }
    if (captures != nullptr) captures->insert(captures->end(), known->second.begin(), known->second.end());
    return true;
  }
  return false;
}

bool Matcher::match_in(SiftedText& text, const std::vector<PatternId>& patterns, Captures* captures) const {
  return std::ranges::any_of(patterns, [&](PatternId id) { return fits(text, id, false, captures); });
}

bool Matcher::fits(SiftedText& text, PatternId id, bool known, Captures* captures) const {
  if (shortcuts_ == Shortcuts::on) {
    const Pattern& pattern = knowledge_.model.patterns[id];
    if (!pattern.whole.empty()) return contains(text.text(), pattern.whole);
    const auto needs = std::span(pattern.needs).subspan(known && !pattern.literals.empty() ? 1 : 0);
    if (!text.text().starts_with(pattern.start) || (pattern.start.empty() && !text.may_hold(needs))) return false;
  }
  return run(text.text(), id, captures);
}

bool Matcher::run(std::string_view text, PatternId id, Captures* captures) const {
  const RE2& regex = knowledge_.regex(id);
  const Text names = knowledge_.model.patterns[id]->names;
  const bool capturing = captures != nullptr && !names.empty();
  std::vector<re2::StringPiece> groups(capturing ? static_cast<std::size_t>(regex.NumberOfCapturingGroups()) + 1 : 0);
  if (!regex.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups.data(),
                   static_cast<int>(groups.size())))
    return false;
  if (!capturing) return true;
  auto group = groups.begin();
  for_each_piece(names, '\n', [&](Text name) {
    ++group;
    if (!name.empty() && !group->empty()) captures->emplace_back(name, std::string(group->data(), group->size()));
  });
  return true;
}

void Matcher::mute(const std::vector<PatternId>& patterns) {
  for (const PatternId id : patterns) muted_[id] = true;
}

void Matcher::unmute(const std::vector<PatternId>& patterns) {
  for (const PatternId id : patterns) muted_[id] = false;
}

void Matcher::unmute_all() { muted_.assign(muted_.size(), false); }

}  // namespace buildwhy
