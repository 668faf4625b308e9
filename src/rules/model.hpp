// Everything in the rule files, as plain data. docs/writing-rules.md says what each key means.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "buildwhy/report.hpp"
#include "rules/deferred.hpp"

namespace buildwhy {

// Points into the packed rules or into `Model::texts`.
using Text = std::string_view;
using PatternId = std::uint32_t;

enum class Level : std::uint8_t { by_layout, fatal, suspect, wrapper, cascade, harmless, context, clue };

// Tools nest in this order. A tool's success undoes the failures of the layers below it.
enum class Layer : std::uint8_t { step, build, script, installer, package, job };

// Bits of `Rule::scopes`. The engine raises a `verdict` by itself, such as that the cause is not in the log.
enum Scope : std::uint8_t { kOnError = 1, kOnWarning = 2, kOnLine = 4, kOnFacts = 8, kOnVerdict = 16, kOnCause = 32 };

// Each struct lists its fields once more, for packing.

// Its literals are in lower case, a line each.
struct Pattern {
  Text source;
  Text names;          // A line for each group, empty if it has no name.
  Text whole;          // The text that it matches, if it is nothing but text.
  Text literals;       // Every match holds one. If there are none, it is always tried.
  Text more_literals;  // Every match holds one of each of these lists too. A NUL separates them.
  Text line_literals;  // Like `literals`, for raw lines, where it is sought in every line.
  Text line_starts;    // Or else: every match starts with one.
  auto fields() { return std::tie(source, names, whole, literals, more_literals, line_literals, line_starts); }
};

struct Setting {
  Text name;
  Text value;
  auto fields() { return std::tie(name, value); }
};

struct Condition {
  Text key;
  std::vector<Text> any;
  auto fields() { return std::tie(key, any); }
};

struct FixRule {
  std::vector<Condition> when;
  Text text;
  Text command;
  Text slot;
  Text use;
  std::vector<Setting> env;
  std::vector<Setting> with;
  auto fields() { return std::tie(when, text, command, slot, use, env, with); }
};

struct Lookup {
  Text table;  // Empty if the rule has no lookup.
  Text column;
  Text key;
  bool fold = false;
  bool words = false;
  auto fields() { return std::tie(table, column, key, fold, words); }
};

struct Origin {
  Text file;
  std::uint32_t line = 0;
  bool from_project = false;
  auto fields() { return std::tie(file, line, from_project); }
};

struct RuleTexts {
  std::vector<Text> title;
  std::vector<Text> why;
  Text check;
  Text link;
  std::vector<FixRule> fixes;
  std::vector<Text> matches;
  std::vector<Text> rejects;
  auto fields() { return std::tie(title, why, check, link, fixes, matches, rejects); }
};

struct Rule {
  Text id;
  Origin origin;
  std::uint8_t scopes = kOnError;
  Level level = Level::by_layout;
  Layer layer = Layer::step;
  std::uint32_t rank = 0;
  std::vector<PatternId> match;
  std::vector<PatternId> file;
  std::vector<PatternId> context;
  std::vector<PatternId> unless;
  std::vector<Condition> when;
  Lookup lookup;
  std::vector<Text> because;
  Text category;
  Owner owner = Owner::either;
  Confidence confidence = Confidence::high;
  bool retryable = false;
  bool overrides = false;
  bool proven = false;
  bool cited = false;  // Another rule names it in `because`.
  Deferred<RuleTexts> texts;
  auto fields() {
    return std::tie(id, origin, scopes, level, layer, rank, match, file, context, unless, when, lookup, because,
                    category, owner, confidence, retryable, overrides, proven, cited, texts);
  }

  [[nodiscard]] bool needed_while_reading() const {
    return (scopes & (kOnLine | kOnWarning)) != 0 || ((scopes & kOnError) != 0 && (level != Level::by_layout || cited));
  }

  // Whether it can only be decided once the whole build is known.
  [[nodiscard]] bool conditional() const { return !when.empty() || !lookup.table.empty() || !because.empty(); }
};

struct FactRule {
  Origin origin;
  std::vector<PatternId> match;
  std::vector<Setting> set;
  bool weak = false;
  std::vector<Text> matches;
  bool captures = false;
  auto fields() { return std::tie(origin, match, set, weak, matches, captures); }
};

// A line that says how a step stands.
struct Marker {
  enum class Kind : std::uint8_t { success, failure, unfinished, probe, start };
  Kind kind = Kind::success;
  Layer layer = Layer::step;
  std::vector<PatternId> match;
  auto fields() { return std::tie(kind, layer, match); }

  [[nodiscard]] bool on_errors() const { return kind == Kind::failure || kind == Kind::probe; }
};

// A tool's phrase in other languages, which patterns see in English.
struct Translation {
  Text english;
  Text other;
  Text folded;  // `other` in lower case.
  auto fields() { return std::tie(english, other, folded); }
};

struct Derived {
  Text name;
  std::vector<Condition> when;
  Text value;
  Text table;
  std::vector<Condition> where;
  Text take;
  bool last = false;
  auto fields() { return std::tie(name, when, value, table, where, take, last); }
};

// A cell that holds a list is one setting for each item.
using Row = std::vector<Setting>;

template <class Item>
struct Named {
  Text name;
  Deferred<std::vector<Item>> items;
  auto fields() { return std::tie(name, items); }
};

// The items of that name, or none.
template <class Item>
const std::vector<Item>& items_of(const std::vector<Named<Item>>& lists, Text name) {
  static const std::vector<Item> kNone;
  for (const Named<Item>& list : lists) {
    if (list.name == name) return *list.items;
  }
  return kNone;
}

struct Model {
  std::vector<Pattern> patterns;
  std::vector<Rule> rules;  // Highest rank first, then by id.
  std::vector<FactRule> facts;
  std::vector<Marker> markers;
  std::vector<Translation> translations;
  std::vector<Derived> derived;
  std::vector<Named<Row>> tables;
  std::vector<Named<PatternId>> shared_patterns;
  std::vector<Named<FixRule>> advice;
  std::vector<Named<Text>> words;
  std::vector<Text> fact_names;
  std::vector<Text> ignored;
  auto fields() {
    return std::tie(patterns, rules, facts, markers, translations, derived, tables, shared_patterns, advice, words,
                    fact_names, ignored);
  }

  // Returns false if no rule has that id.
  bool ignore(std::string_view id) {
    const auto rule = std::find_if(rules.begin(), rules.end(), [&](const Rule& each) { return each.id == id; });
    if (rule != rules.end()) ignored.push_back(rule->id);
    return rule != rules.end();
  }

  std::deque<std::string> texts;
  Text keep(std::string_view text) { return texts.emplace_back(text); }
};

// The names that rule files use, in the order of the enumerations.
inline constexpr std::array<Text, 8> kLevelNames = {"",        "fatal",    "suspect", "wrapper",
                                                    "cascade", "harmless", "context", "clue"};

}  // namespace buildwhy
