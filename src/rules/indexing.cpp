#include "rules/indexing.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "lines/text.hpp"
#include "rules/condition.hpp"
#include "rules/literals.hpp"

namespace buildwhy {
namespace {

constexpr std::uint32_t kGlobHash = 0;

std::uint32_t folded_hash(std::string_view text) {
  std::uint32_t hash = 0;
  for (const char c : text) hash = hash * 31 + static_cast<unsigned char>(to_lower(c));
  return hash | 1;
}

std::string column_name(const Lookup& lookup) { return std::string(lookup.table).append("\n").append(lookup.column); }

void add_literals(Literals& literals, Text list, std::uint32_t id) {
  if (!list.empty()) for_each_piece(list, '\n', [&](Text literal) { literals.emplace_back(literal, id); });
}

// Each pattern of a `match` with its user. Those of `context`, `file` and `unless` are only tried after one.
std::vector<std::pair<PatternId, std::uint32_t>> uses_at(Depth depth, const Model& model) {
  std::vector<std::pair<PatternId, std::uint32_t>> uses;
  std::uint32_t user = 0;
  const auto add = [&](const std::vector<PatternId>& match, bool needed) {
    if (needed && match.empty()) uses.emplace_back(model.no_pattern(), user);
    for (const PatternId id : match) {
      if (needed) uses.emplace_back(id, user);
    }
    ++user;
  };
  for (const Rule& rule : model.rules) add(rule.match, rule.needed_at(depth));
  for (const FactRule& fact : model.facts) add(fact.match, depth != Depth::outranking);
  for (const Marker& marker : model.markers) add(marker.match, depth != Depth::outranking);
  return uses;
}

void index_for_lines(Model& model) {
  Literals anywhere;
  Literals starts;
  for (PatternId id = 0; id < model.patterns.size(); ++id) {
    add_literals(anywhere, model.patterns[id]->line_literals, id);
    add_literals(starts, model.patterns[id]->line_starts, id);
  }
  model.index.in_lines = {std::move(anywhere), model.store};
  model.index.at_line_starts = {std::move(starts), model.store};
}

MessageIndex index_for_messages(Depth depth, Model& model) {
  MessageIndex index{.users =
                         FlatLists<std::uint32_t>::from(uses_at(depth, model), model.no_pattern() + 1, model.store)};
  Literals all;
  for (PatternId id = 0; id <= model.no_pattern(); ++id) {
    if (index.users.empty(id)) continue;
    const Text literals = id == model.no_pattern() ? "" : model.patterns[id]->literals;
    if (literals.empty()) index.without_literals.push_back(id);
    add_literals(all, literals, id);
  }
  PatternId id = model.no_pattern();
  for (const Translation& translation : model.translations) all.emplace_back(translation.other, ++id);
  const auto first_long =
      std::partition(all.begin(), all.end(), [](const auto& each) { return each.first.size() < kMinLineLiteral; });
  index.short_literals = {{all.begin(), first_long}, model.store};
  index.long_literals = {{first_long, all.end()}, model.store};
  return index;
}

void index_column(Model& model, const Lookup& lookup) {
  std::vector<Named<Key>>& columns = model.index.columns;
  const std::string name = column_name(lookup);
  if (lookup.table.empty() || !items_of(columns, name).empty()) return;
  std::vector<Key>& keys = columns.emplace_back(Named<Key>{model.keep(name), {}}).items.edit();
  std::uint32_t number = 0;
  for (const Row& row : items_of(model.tables, lookup.table)) {
    for (const Setting& cell : row) {
      if (cell.name != lookup.column) continue;
      const bool glob = contains(cell.value, "*");
      keys.push_back({glob ? kGlobHash : folded_hash(cell.value), number, glob ? cell.value : ""});
    }
    ++number;
  }
  std::ranges::stable_sort(keys, {}, &Key::hash);
}

}  // namespace

void build_index(Model& model) {
  model.index = {};
  index_for_lines(model);
  model.index.by_depth = {index_for_messages(Depth::reading, model), index_for_messages(Depth::outranking, model),
                          index_for_messages(Depth::explaining, model)};
  for (std::uint32_t number = 0; number < model.rules.size(); ++number) {
    const Rule& rule = model.rules[number];
    if ((rule.scopes & kOnFacts) != 0) model.index.on_facts.push_back(number);
    if ((rule.scopes & kOnVerdict) != 0) model.index.on_verdicts.push_back(number);
    index_column(model, rule.lookup);
  }
}

std::vector<std::uint32_t> rows_to_try(const Model& model, const Lookup& lookup,
                                       const std::vector<std::string_view>& words) {
  const std::vector<Key>& keys = items_of(model.index.columns, column_name(lookup));
  std::vector<std::uint32_t> rows;
  for (const std::string_view word : words) {
    for (const Key& key : std::ranges::equal_range(keys, folded_hash(word), {}, &Key::hash)) rows.push_back(key.row);
    for (const Key& key : std::ranges::equal_range(keys, kGlobHash, {}, &Key::hash)) {
      if (glob_matches(key.glob, word, lookup.fold)) rows.push_back(key.row);
    }
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace buildwhy
