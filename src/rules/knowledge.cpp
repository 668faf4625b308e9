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

struct Knowledge::LazyIndex {
  std::once_flag once;
  std::unique_ptr<MessageIndex> index;
};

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

template <class Visit>
void for_each_literal(Text list, Visit visit) {
  if (!list.empty()) for_each_piece(list, '\n', visit);
}

}  // namespace

Knowledge::Knowledge(Model loaded)
    : model(std::move(loaded)),
      compiled_(std::make_unique<Compiled[]>(model.patterns.size())),
      indexes_(std::make_unique<LazyIndex[]>(2)) {
  read_vocabulary();
  first_use_.resize(model.patterns.size() + 1);
  uses_.reserve(2 * model.patterns.size());
  in_lines.reserve(model.patterns.size());
  std::uint32_t user = 0;
  for (const Rule& rule : model.rules) add_user(rule.match, user++);
  for (const FactRule& fact : model.facts) add_user(fact.match, user++);
  for (const Marker& marker : model.markers) add_user(marker.match, user++);
  for (PatternId id = 0; id < model.patterns.size(); ++id) {
    for_each_literal(model.patterns[id].line_literals, [&](Text literal) { in_lines.add(literal, id); });
    for_each_literal(model.patterns[id].line_starts, [&](Text start) { at_line_starts.add(start, id); });
  }
}

const MessageIndex& Knowledge::index(Depth depth) const {
  LazyIndex& lazy = indexes_[static_cast<std::size_t>(depth)];
  std::call_once(lazy.once, [&] { fill(*(lazy.index = std::make_unique<MessageIndex>()), depth); });
  return *lazy.index;
}

void Knowledge::fill(MessageIndex& index, Depth depth) const {
  index.short_literals.reserve(model.patterns.size());
  index.long_literals.reserve(2 * model.patterns.size());
  const auto seek = [&](Text literal, PatternId id) {
    literal.size() < kMinLineLiteral ? index.short_literals.add(literal, id) : index.long_literals.add(literal, id);
  };
  for (PatternId i = 0; i < model.translations.size(); ++i) seek(model.translations[i].folded, first_translation() + i);
  // The patterns of `context`, `file` and `unless` have no users: they are only tried after a `match`.
  for (PatternId id = 0; id <= model.patterns.size(); ++id) {
    bool used = false;
    for_each_user(id, [&](std::size_t user) {
      used =
          used || depth == Depth::explaining || user >= model.rules.size() || model.rules[user].needed_while_reading();
    });
    if (!used) continue;
    const Text literals = id < model.patterns.size() ? model.patterns[id].literals : "";
    if (literals.empty()) index.without_literals.push_back(id);
    for_each_literal(literals, [&](Text literal) { seek(literal, id); });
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
  Compiled& compiled = compiled_[id];
  std::call_once(compiled.once,
                 [&] { compiled.regex = std::make_unique<RE2>(without_names(model.patterns[id]), pattern_options()); });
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
