#include "rules/knowledge.hpp"

#include <algorithm>
#include <utility>

#include "lines/text.hpp"
#include "rules/literals.hpp"

namespace buildwhy {

namespace {

// To check a group's name RE2 builds a Unicode table, which a small log's diagnosis would feel.
std::string without_names(const Pattern& pattern) {
  std::string source(pattern.source);
  for_each_piece(pattern.names, '\n', [&](Text name) {
    const std::string label = std::string("(?P<").append(name) + '>';
    if (const std::size_t at = source.find(label); at != kNowhere) source.replace(at, label.size(), "(");
  });
  return source;
}

}  // namespace

Knowledge::Knowledge(Model loaded) : model(std::move(loaded)), compiled_(model.patterns.size()) { read_vocabulary(); }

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
                           {"usage", Start::usage},
                           {"foreign", Start::foreign}});
  fill(vocabulary.severities, {{"error_severity", Severity::error},
                               {"warning_severity", Severity::warning},
                               {"note_severity", Severity::note}});
  fill(vocabulary.builders, {{"builders", true}});
  vocabulary.exception_suffixes = items_of(model.words, "exception_suffixes");
  vocabulary.warning_suffixes = items_of(model.words, "warning_suffixes");
}

const RE2& Knowledge::regex(PatternId id) const {
  return compiled_[id].get([&] { return std::make_unique<RE2>(without_names(model.patterns[id]), pattern_options()); });
}

bool Knowledge::ignores(const Rule& rule) const {
  return std::find(model.ignored.begin(), model.ignored.end(), rule.id) != model.ignored.end();
}

}  // namespace buildwhy
