#include "diagnose/facts.hpp"

#include <algorithm>
#include <utility>

#include "tokenize/draft.hpp"

namespace buildwhy {

void Facts::read_line(std::uint64_t line) {
  for (const FactRule* rule : matcher_.facts()) {
    if (!rule->weak) read(*rule, line);
  }
}

void Facts::read_text(std::string_view text, std::uint64_t line) {
  text_.clear();
  append_normalised(text_, text);
  matcher_.set_text(text_, Depth::reading);
  for (const FactRule* rule : matcher_.facts()) read(*rule, line);
}

inline void Facts::read(const FactRule& rule, std::uint64_t line) {
  Captures found;
  const auto known = [&](const Setting& setting) { return environment_.contains(setting.name); };
  const bool redundant = rule.weak && !rule.captures && std::all_of(rule.set.begin(), rule.set.end(), known);
  if (redundant || matcher_.muted(rule.match) || !matcher_.match(rule.match, &found)) return;
  for (const Setting& setting : rule.set) found.emplace_back(setting.name, setting.value);
  for (auto& [name, value] : found) {
    if (environment_.contains(name) && (rule.weak || weak_.erase(name) == 0)) continue;
    if (rule.weak) weak_.insert(name);
    environment_[name] = {std::move(value), line};
  }
  // It has said all that it can, and may be on thousands of lines to come.
  matcher_.mute(rule.match);
  muted_.push_back(&rule);
}

void Facts::forget(const std::vector<Text>& names) {
  for (const Text name : names) {
    weak_.erase(std::string(name));
    if (environment_.erase(std::string(name)) == 0) continue;
    for (const FactRule* rule : std::exchange(muted_, {})) matcher_.unmute(rule->match);
  }
}

void Facts::fill_in(const Environment& others) { environment_.insert(others.begin(), others.end()); }

}  // namespace buildwhy
