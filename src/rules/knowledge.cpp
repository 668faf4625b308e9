#include "rules/knowledge.hpp"

#include <algorithm>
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
  for (const Rule& rule : model.rules) {
    if ((rule.scopes & kOnError) != 0) error_rules.push_back(&rule);
    if ((rule.scopes & kOnError) != 0 && (rule.level != Level::by_layout || rule.cited)) telling_rules.push_back(&rule);
    if ((rule.scopes & (kOnLine | kOnWarning)) != 0) line_rules.push_back(&rule);
  }
  for (PatternId id = 0; id < model.patterns.size(); ++id) {
    const Pattern& pattern = model.patterns[id];
    for (const Text literal : pattern.literals) in_messages.add(literal, id);
    for (const Text literal : pattern.line_literals) in_lines.add(literal, id);
    for (const Text start : pattern.line_starts) at_line_starts.add(start, id);
  }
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
