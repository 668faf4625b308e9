// Everything in the rule files, as plain data. docs/writing-rules.md says what each key means.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "buildwhy/report.hpp"
#include "rules/deferred.hpp"
#include "rules/flat.hpp"
#include "rules/literal_index.hpp"

namespace buildwhy {

// Points into the packed rules or into `Model::store`.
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
  Text start;          // Every text that it matches starts so.
  Text literals;       // Every match holds one. If there are none, it is always tried.
  Text line_literals;  // Like `literals`, for raw lines, where it is sought in every line.
  Text line_starts;    // Or else: every match starts with one.
  // For `SiftedText`: every match holds a literal of each list. `literals`, if there are any, are the first.
  std::vector<Text> needs;
  auto fields() { return std::tie(source, names, whole, start, literals, line_literals, line_starts, needs); }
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

// How many of the rules a message is tried on.
enum class Depth : std::uint8_t {
  reading,     // Those that set a level, are cited or are sought in lines; and the facts and markers.
  outranking,  // Those that can explain an error with no regard to the rest of the build.
  explaining,  // All.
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
  bool captures = false;
  Deferred<RuleTexts> texts;
  auto fields() {
    return std::tie(id, origin, scopes, level, layer, rank, match, file, context, unless, when, lookup, because,
                    category, owner, confidence, retryable, overrides, proven, cited, captures, texts);
  }

  [[nodiscard]] bool needed_at(Depth depth) const {
    const bool on_error = (scopes & kOnError) != 0;
    if (depth == Depth::explaining) return true;
    if (depth == Depth::outranking) return on_error && !conditional() && !aside();
    return (scopes & (kOnLine | kOnWarning)) != 0 || (on_error && (level != Level::by_layout || cited));
  }

  // Whether it only notes a message, and explains none.
  [[nodiscard]] bool aside() const { return level == Level::context || level == Level::clue; }

  // Whether it can only be decided once the whole build is known.
  [[nodiscard]] bool conditional() const { return !when.empty() || !lookup.table.empty() || !because.empty(); }
};

// The order of `Model::rules`: highest rank first, then by id.
struct ByRank {
  bool operator()(const Rule* a, const Rule* b) const { return std::tie(b->rank, a->id) < std::tie(a->rank, b->id); }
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
  auto fields() { return std::tie(english, other); }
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

// A cell of a column that a rule looks things up in.
struct Key {
  std::uint32_t hash = 0;
  std::uint32_t row = 0;
  Text glob;  // The cell, if it has a `*`.
  auto fields() { return std::tie(hash, row, glob); }
};

struct MessageIndex {
  // These also find the translations, which are numbered on from `Model::no_pattern`.
  LiteralIndex<std::uint32_t, 1> short_literals;
  LiteralIndex<std::uint64_t, 4> long_literals;
  std::vector<PatternId> without_literals;
  // For each pattern, whose `match` holds it. Users are numbered through the rules, then the facts, then the markers.
  FlatLists<std::uint32_t> users;
  auto fields() { return std::tie(short_literals, long_literals, without_literals, users); }
};

// Leads from a text to the few patterns, rules and rows that may fit it. It is packed too, so that none is built at
// start-up.
struct Index {
  LiteralIndex<std::uint64_t, 4> in_lines;
  LiteralIndex<std::uint32_t, 0> at_line_starts;
  std::array<MessageIndex, 3> by_depth;
  std::vector<std::uint32_t> on_facts;  // Rules.
  std::vector<std::uint32_t> on_verdicts;
  std::vector<Named<Key>> columns;
  auto fields() { return std::tie(in_lines, at_line_starts, by_depth, on_facts, on_verdicts, columns); }

  [[nodiscard]] const MessageIndex& at(Depth depth) const { return by_depth[static_cast<std::size_t>(depth)]; }
};

struct Model {
  std::vector<Deferred<Pattern>> patterns;
  std::vector<Deferred<Rule>> rules;
  std::vector<Deferred<FactRule>> facts;
  std::vector<Marker> markers;
  std::vector<Translation> translations;
  std::vector<Derived> derived;
  std::vector<Named<Deferred<Row>>> tables;
  std::vector<Named<PatternId>> shared_patterns;
  std::vector<Named<FixRule>> advice;
  std::vector<Named<Text>> words;
  std::vector<Text> fact_names;
  std::vector<Text> ignored;
  Index index;
  auto fields() {
    return std::tie(patterns, rules, facts, markers, translations, derived, tables, shared_patterns, advice, words,
                    fact_names, ignored, index);
  }

  // Stands for an empty `match`, which any text fits.
  [[nodiscard]] PatternId no_pattern() const { return static_cast<PatternId>(patterns.size()); }

  // Returns false if no rule has that id.
  bool ignore(std::string_view id) {
    const auto rule = std::find_if(rules.begin(), rules.end(), [&](const Rule& each) { return each.id == id; });
    if (rule != rules.end()) ignored.push_back((*rule)->id);
    return rule != rules.end();
  }

  Store store;
  Text keep(std::string_view text) { return store.emplace_back(text); }
};

// The names that rule files use, in the order of the enumerations.
inline constexpr std::array<Text, 8> kLevelNames = {"",        "fatal",    "suspect", "wrapper",
                                                    "cascade", "harmless", "context", "clue"};

}  // namespace buildwhy
