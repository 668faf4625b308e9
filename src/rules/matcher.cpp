#include "rules/matcher.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <bit>

namespace buildwhy {
namespace {

void fold(FoldedText& text) {
  text.folded.resize(text.text.size());
  std::transform(text.text.begin(), text.text.end(), text.folded.begin(), [](char c) { return to_lower(c); });
}

// Whether `folded` holds a literal of each list.
bool holds_literals(std::string_view folded, Text lists) {
  bool all = true;
  for_each_piece(lists, '\0', [&](Text list) {
    bool any = !all || list.empty();
    for_each_piece(list, '\n', [&](Text literal) { any = any || contains(folded, literal); });
    all = all && any;
  });
  return all;
}

}  // namespace

FoldedText::FoldedText(std::string original) : text(std::move(original)) { fold(*this); }

Matcher::Matcher(const Knowledge& knowledge, Shortcuts shortcuts)
    : knowledge_(knowledge),
      shortcuts_(shortcuts),
      states_(knowledge.model.patterns.size() + 1),
      users_((knowledge.model.rules.size() + knowledge.model.facts.size() + knowledge.model.markers.size()) / 64 + 1) {}

void Matcher::set_text(std::string_view text, Depth depth) {
  if (subject_ != 0 && !in_line_ && depth == depth_ && text == text_.text) return;
  depth_ = depth;
  std::vector<const Translation*> phrases = scan(text);
  if (phrases.empty()) return adopt(text);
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
  scan(english);
  adopt(english);
}

std::vector<const Translation*> Matcher::scan(std::string_view text) {
  next_subject(false);
  std::vector<const Translation*> phrases;
  const PatternId first_translation = knowledge_.first_translation();
  const auto found = [&](PatternId id) {
    if (id < first_translation) return hit(id);
    phrases.push_back(&knowledge_.model.translations[id - first_translation]);
  };
  const MessageIndex& index = knowledge_.index(depth_);
  std::for_each(index.without_literals.begin(), index.without_literals.end(), found);
  index.short_literals.scan(text, found);
  index.long_literals.scan(text, found);
  return phrases;
}

void Matcher::adopt(std::string_view text) {
  text_.text = text;
  text_.folded.clear();
  matched_.clear();
  if (shortcuts_ == Shortcuts::off) {
    for (PatternId id = 0; id < states_.size(); ++id) {
      if (!in_line_ || !states_[id].muted) hit(id);
    }
  }
  for (const PatternId id : hits_) {
    knowledge_.for_each_user(id, [&](std::uint32_t user) { users_[user / 64] |= std::uint64_t{1} << (user % 64); });
  }
  rules_.clear();
  facts_.clear();
  markers_.clear();
  const Model& model = knowledge_.model;
  for (std::size_t word = 0; word < users_.size(); ++word) {
    for (std::uint64_t& bits = users_[word]; bits != 0; bits &= bits - 1) {
      const std::size_t user = word * 64 + static_cast<std::size_t>(std::countr_zero(bits));
      if (user < model.rules.size()) {
        rules_.push_back(&model.rules[user]);
      } else if (const std::size_t fact = user - model.rules.size(); fact < model.facts.size()) {
        facts_.push_back(&model.facts[fact]);
      } else {
        markers_.push_back(&model.markers[fact - model.facts.size()]);
      }
    }
  }
}

bool Matcher::match(const std::vector<PatternId>& patterns, Captures* captures) {
  for (const PatternId id : patterns) {
    if (states_[id].candidate != subject_) continue;
    auto known = std::find_if(matched_.begin(), matched_.end(), [&](const auto& entry) { return entry.first == id; });
    if (known == matched_.end()) {
      const Text more = shortcuts_ == Shortcuts::on ? knowledge_.model.patterns[id].more_literals : "";
      if (!more.empty() && text_.folded.empty()) fold(text_);
      Captures found;
      if (!holds_literals(text_.folded, more) || !run(text_.text, id, captures == nullptr ? nullptr : &found)) {
        states_[id].candidate = 0;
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

bool Matcher::match_in(const FoldedText& text, const std::vector<PatternId>& patterns, Captures* captures) const {
  return std::any_of(patterns.begin(), patterns.end(), [&](PatternId id) {
    const Pattern& pattern = knowledge_.model.patterns[id];
    const bool possible = shortcuts_ == Shortcuts::off || (holds_literals(text.folded, pattern.literals) &&
                                                           holds_literals(text.folded, pattern.more_literals));
    return possible && run(text.text, id, captures);
  });
}

bool Matcher::run(std::string_view text, PatternId id, Captures* captures) const {
  if (const Text whole = knowledge_.model.patterns[id].whole; !whole.empty() && shortcuts_ == Shortcuts::on)
    return contains(text, whole);
  const RE2& regex = knowledge_.regex(id);
  const Text names = knowledge_.model.patterns[id].names;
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
  for (const PatternId id : patterns) {
    if (!std::exchange(states_[id].muted, true)) muted_.push_back(id);
  }
}

void Matcher::unmute_all() {
  for (const PatternId id : muted_) states_[id].muted = false;
  muted_.clear();
}

}  // namespace buildwhy
