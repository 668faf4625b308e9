#include "rules/knowledge.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "rules/literals.hpp"

namespace buildwhy {

struct Knowledge::Compiled {
  std::once_flag once;
  std::unique_ptr<RE2> regex;
};

Knowledge::Knowledge(Model loaded)
    : model(std::move(loaded)), compiled_(std::make_unique<Compiled[]>(model.patterns.size())) {
  read_vocabulary();
  first_use_.resize(model.patterns.size() + 1);
  uses_.reserve(2 * model.patterns.size());
  std::uint32_t user = 0;
  for (const Rule& rule : model.rules) add_user(rule.match, user++);
  for (const FactRule& fact : model.facts) add_user(fact.match, user++);
  for (const Marker& marker : model.markers) add_user(marker.match, user++);
  const auto seek_in_messages = [&](Text literal, PatternId id) {
    literal.size() < kMinLineLiteral ? short_in_messages.add(literal, id) : long_in_messages.add(literal, id);
  };
  for (PatternId i = 0; i < model.translations.size(); ++i)
    seek_in_messages(model.translations[i].folded, first_translation() + i);
  without_literals.push_back(static_cast<PatternId>(model.patterns.size()));
  for (PatternId id = 0; id < model.patterns.size(); ++id) {
    // The patterns of `context`, `file` and `unless` are only tried after a `match`.
    if (first_use_[id] == 0) continue;
    const Pattern& pattern = model.patterns[id];
    const auto each = [](Text list, auto add) {
      if (!list.empty()) for_each_piece(list, '\n', add);
    };
    if (pattern.literals.empty()) without_literals.push_back(id);
    each(pattern.literals, [&](Text literal) { seek_in_messages(literal, id); });
    each(pattern.line_literals, [&](Text literal) { in_lines.add(literal, id); });
    each(pattern.line_starts, [&](Text start) { at_line_starts.add(start, id); });
  }
}

void Knowledge::add_user(const std::vector<PatternId>& patterns, std::uint32_t user) {
  const auto add = [&](std::size_t id) {
    uses_.push_back({user, first_use_[id]});
    first_use_[id] = static_cast<std::uint32_t>(uses_.size());
  };
  std::for_each(patterns.begin(), patterns.end(), add);
  if (patterns.empty()) add(model.patterns.size());
}

Knowledge::~Knowledge() = default;

void Knowledge::read_vocabulary() {
  const auto fill = [&]<class Meaning>(WordTable<Meaning>& table,
                                       std::initializer_list<std::pair<Text, Meaning>> lists) {
    for (const auto& [name, meaning] : lists) {
      for (const Text word : items_of(model.words, name)) {
        if (word.size() >= 2) table.add(word, meaning);
      }
    }
    table.seal();
  };
  fill(vocabulary.starts, {{"progress", Start::progress},
                           {"chatter", Start::chatter},
                           {"fetch", Start::fetch},
                           {"command", Start::command},
                           {"filler", Start::filler},
                           {"error", Start::error},
                           {"labelled_error", Start::labelled_error},
                           {"warning", Start::warning},
                           {"note", Start::note},
                           {"lead", Start::lead},
                           {"frame", Start::frame},
                           {"handled", Start::handled},
                           {"error_block", Start::error_block},
                           {"warning_block", Start::warning_block},
                           {"foreign", Start::foreign}});
  fill(vocabulary.severities, {{"error_severity", Severity::error},
                               {"warning_severity", Severity::warning},
                               {"note_severity", Severity::note}});
  fill(vocabulary.builders, {{"builders", true}});
  vocabulary.exception_suffixes = items_of(model.words, "exception_suffixes");
  vocabulary.warning_suffixes = items_of(model.words, "warning_suffixes");
}

const RE2& Knowledge::regex(PatternId id) const {
  Compiled& compiled = compiled_[id];
  std::call_once(compiled.once, [&] {
    compiled.regex = std::make_unique<RE2>(std::string(model.patterns[id].source), pattern_options());
  });
  return *compiled.regex;
}

const Rule* Knowledge::find_rule(Text id) const {
  const auto rule =
      std::find_if(model.rules.begin(), model.rules.end(), [&](const Rule& each) { return each.id == id; });
  return rule == model.rules.end() ? nullptr : &*rule;
}

bool Knowledge::ignores(const Rule& rule) const {
  return std::find(model.ignored.begin(), model.ignored.end(), rule.id) != model.ignored.end();
}

}  // namespace buildwhy
