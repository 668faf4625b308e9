#include "rules/loader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <list>

#include "lines/text.hpp"
#include "rules/indexing.hpp"
#include "rules/literals.hpp"
#include "rules/references.hpp"
#include "rules/section.hpp"

namespace buildwhy {
namespace {

constexpr std::array<Text, 6> kLayers = {"step", "build", "script", "installer", "package", "job"};
constexpr std::array<Text, 6> kScopes = {"error", "warning", "line", "facts", "verdict", "cause"};
constexpr std::array<Text, 3> kOwners = {"environment", "project", "either"};
constexpr std::array<Text, 3> kConfidences = {"high", "medium", "low"};
constexpr std::array<Text, 5> kMarkerKinds = {"success", "failure", "unfinished", "probe", "start"};
constexpr std::uint32_t kBuiltInRank = 50;
constexpr std::uint32_t kProjectRank = 150;

// The TOML parser recurses once for each dot of a key.
constexpr std::size_t kMaxLineBytes = 16384;
constexpr std::size_t kMaxPatternsOfKey = 1000;

std::size_t first_overlong_line(std::string_view text) {
  std::size_t number = 0;
  std::size_t found = 0;
  for_each_piece(text, '\n', [&](std::string_view line) {
    ++number;
    if (found == 0 && line.size() > kMaxLineBytes) found = number;
  });
  return found;
}

template <class Item>
void extend(std::vector<Named<Item>>& lists, Text name, std::vector<Item> items) {
  auto list = std::find_if(lists.begin(), lists.end(), [&](const Named<Item>& each) { return each.name == name; });
  if (list == lists.end()) list = lists.insert(list, {name, {}});
  std::ranges::move(items, std::back_inserter(list->items.edit()));
}

template <class Item>
void define(std::vector<Named<Item>>& lists, Section& section, const std::vector<Item>& items) {
  const Text name = section.required_text("name");
  if (!items_of(lists, name).empty()) section.problem("name", fmt::format("the name `{}` is taken", name));
  extend(lists, name, items);
}

class Loader {
 public:
  explicit Loader(Model& model) : model_(model) {}

  // What other files may refer to.
  void read_shared(Section& file) {
    file.each("patterns",
              [&](Section& section) { define(model_.shared_patterns, section, patterns(section, "match")); });
    file.each("advice", [&](Section& section) { define(model_.advice, section, fixes(section)); });
    file.each("table", [&](Section& section) {
      std::vector<Deferred<Row>> rows;
      section.each("rows", [&](Section& row) { rows.emplace_back(row.all_settings()); });
      extend(model_.tables, section.required_text("name"), std::move(rows));
    });
    for (const Condition& list : file.conditions("words")) extend(model_.words, list.key, list.any);
  }

  void read_rest(Section& file) {
    file.each("fact", [&](Section& section) { read_fact(section); });
    file.each("marker", [&](Section& section) {
      model_.markers.push_back({section.choice("kind", kMarkerKinds, Marker::Kind::success),
                                section.choice("layer", kLayers, Layer::step), patterns(section, "match")});
      if (!model_.markers.back().on_errors()) seek_in_lines(section, model_.markers.back().match);
    });
    file.each("derived", [&](Section& section) {
      model_.derived.push_back({section.required_text("name"), section.conditions("when"), section.text("value"),
                                section.text("table"), section.conditions("where"), section.text("take"),
                                section.flag("last")});
      const Text table = model_.derived.back().table;
      if (!table.empty() && items_of(model_.tables, table).empty())
        section.problem("table", fmt::format("no table is named `{}`", table));
    });
    file.each("translation", [&](Section& section) {
      const Text english = section.required_text("english");
      for (const Text other : section.texts("others")) {
        if (other.size() < kMinLiteral) return section.problem("others", fmt::format("`{}` is too short", other));
        model_.translations.push_back({english, other});
      }
    });
    file.each("rule", [&](Section& section) { read_rule(section); });
  }

  // Once every rule is known.
  void read_ignored(Section& file) {
    for (const Text id : file.texts("ignore")) {
      if (!model_.ignore(id)) file.problem("ignore", fmt::format("cannot ignore `{}`: no rule has that id", id));
    }
    file.report_unknown_keys();
  }

 private:
  std::vector<Text> keep_all(const std::vector<std::string>& texts) {
    std::vector<Text> kept;
    kept.reserve(texts.size());
    for (const std::string& text : texts) kept.push_back(model_.keep(text));
    return kept;
  }

  std::vector<PatternId> patterns(Section& section, Text key) {
    std::vector<PatternId> ids;
    const std::vector<Text> sources = section.texts(key);
    for (const Text source : sources) {
      if (source.empty() || ids.size() > kMaxPatternsOfKey) {
        section.problem(key, source.empty()
                                 ? "a pattern is empty"
                                 : fmt::format("`{}` is over the limit of {} patterns", key, kMaxPatternsOfKey));
        return {};
      }
      if (source.starts_with('@') &&
          source.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-", 1) == Text::npos) {
        const std::vector<PatternId>& shared = items_of(model_.shared_patterns, source.substr(1));
        if (shared.empty()) section.problem(key, fmt::format("no shared patterns are named `{}`", source));
        ids.insert(ids.end(), shared.begin(), shared.end());
      } else if (const RE2 regex(std::string(source), pattern_options()); !regex.ok()) {
        section.problem(key, fmt::format("bad pattern: {}", regex.error()));
      } else {
        ids.push_back(static_cast<PatternId>(model_.patterns.size()));
        model_.patterns.emplace_back(analyse_pattern(source, regex, model_));
      }
    }
    if (section.has(key) && sources.empty()) section.problem(key, fmt::format("`{}` has no pattern", key));
    return ids;
  }

  void seek_in_lines(Section& section, const std::vector<PatternId>& ids) {
    for (const PatternId id : ids) {
      Pattern& pattern = model_.patterns[id].edit();
      analyse_for_lines(pattern, model_);
      if (pattern.line_literals.empty() && pattern.line_starts.empty()) {
        section.problem("match",
                        fmt::format("`{}` is sought in every line, so each alternative needs {} literal characters "
                                    "with no `'` among them, or `^` and {}",
                                    pattern.source, kMinLineLiteral, kMinLiteral));
      }
    }
  }

  static std::vector<FixRule> fixes(Section& owner) {
    std::vector<FixRule> found;
    owner.each("fix", [&](Section& fix) {
      found.push_back({fix.conditions("when"), fix.has("use") ? Text() : fix.required_text("text"), fix.text("command"),
                       fix.text("slot"), fix.text("use"), fix.settings("env"), fix.settings("with")});
    });
    return found;
  }

  void read_fact(Section& section) {
    FactRule fact{section.origin(), patterns(section, "match"), section.settings("set"), section.flag("weak"),
                  section.texts("matches")};
    if (!fact.weak) seek_in_lines(section, fact.match);
    std::vector<Text> names = keep_all(capture_names(model_, fact.match));
    fact.captures = !names.empty();
    for (const Setting& setting : fact.set) names.push_back(setting.name);
    for (const Text name : names) {
      if (std::find(model_.fact_names.begin(), model_.fact_names.end(), name) == model_.fact_names.end())
        model_.fact_names.push_back(name);
    }
    model_.facts.emplace_back(std::move(fact));
  }

  static std::uint8_t scopes(Section& section) {
    unsigned bits = 0;
    for (const Text scope : section.texts("on")) bits |= 1U << section.index_of("on", scope, kScopes);
    return static_cast<std::uint8_t>(bits == 0 ? unsigned{kOnError} : bits);
  }

  void read_rule(Section& section) {
    Rule rule{.id = section.required_text("id"), .origin = section.origin()};
    rule.scopes = scopes(section);
    rule.level = section.choice("level", kLevelNames, Level::by_layout);
    rule.layer = section.choice("layer", kLayers, Layer::step);
    rule.rank = section.number("rank", rule.origin.from_project ? kProjectRank : kBuiltInRank);
    rule.match = patterns(section, "match");
    rule.file = patterns(section, "file");
    rule.context = patterns(section, "context");
    rule.unless = patterns(section, "unless");
    rule.captures = std::ranges::any_of(std::array{&rule.match, &rule.file, &rule.context},
                                        [&](const auto* ids) { return !capture_names(model_, *ids).empty(); });
    rule.when = section.conditions("when");
    section.each("lookup", [&](Section& lookup) {
      rule.lookup = {lookup.required_text("table"), lookup.required_text("column"), lookup.required_text("key"),
                     lookup.flag("fold"), lookup.flag("words")};
    });
    rule.because = section.texts("because");
    rule.category = section.text("category");
    if (!rule.category.empty()) section.index_of("category", rule.category, items_of(model_.words, "categories"));
    rule.owner = section.choice("owner", kOwners, Owner::either);
    rule.confidence = section.choice("confidence", kConfidences, Confidence::high);
    rule.retryable = section.flag("retryable");
    rule.overrides = section.flag("overrides");
    RuleTexts& texts = rule.texts.edit();
    texts.title = section.texts("title");
    texts.why = section.texts("why");
    texts.check = section.text("check");
    texts.link = section.text("link");
    texts.fixes = fixes(section);
    texts.matches = section.texts("matches");
    texts.rejects = section.texts("rejects");

    const bool in_lines = (rule.scopes & (kOnLine | kOnWarning)) != 0;
    if (in_lines) seek_in_lines(section, rule.match);
    if (!section.has("match") && (in_lines || (!rule.conditional() && rule.file.empty() && rule.context.empty())))
      section.problem("match", "`match` is missing");
    model_.rules.emplace_back(std::move(rule));
  }

  Model& model_;
};

}  // namespace

std::vector<std::string> load_rules(Model& model, const std::vector<RuleFile>& files, Source source) {
  std::vector<std::string> problems;
  std::list<toml::table> documents;
  std::vector<Section> sections;
  for (const RuleFile& file : files) {
    if (file.text.size() > kMaxRuleFileBytes) {
      problems.push_back(fmt::format("{}:1: the file is over the limit of {} MiB", file.name, kMaxRuleFileBytes >> 20));
      continue;
    }
    if (const std::size_t line = first_overlong_line(file.text); line != 0) {
      problems.push_back(
          fmt::format("{}:{}: the line is over the limit of {} KiB", file.name, line, kMaxLineBytes >> 10));
      continue;
    }
    try {
      documents.push_back(toml::parse(file.text));
      sections.emplace_back(documents.back(), Origin{model.keep(file.name), 0, source == Source::project}, model,
                            problems);
    } catch (const toml::parse_error& error) {
      problems.push_back(fmt::format("{}:{}: {}", file.name, error.source().begin.line, error.description()));
    }
  }
  Loader loader(model);
  for (Section& section : sections) loader.read_shared(section);
  for (Section& section : sections) loader.read_rest(section);
  for (Section& section : sections) loader.read_ignored(section);
  // A project's settings often only ignore rules, and the built-in ones are checked and indexed already.
  if (std::ranges::all_of(documents, [](const toml::table& file) {
        return file.empty() || (file.size() == 1 && file.contains("ignore"));
      }))
    return problems;
  resolve_references(model, source == Source::project, problems);
  std::ranges::sort(model.rules, ByRank(), [](const Rule& rule) { return &rule; });
  if (problems.empty()) build_index(model);
  return problems;
}

void load_proof(Model& model, const RuleFile& lab_case) {
  const toml::table description = toml::parse(lab_case.text, lab_case.name);
  for (Deferred<Rule>& rule : model.rules) {
    if (description["rule"].value<std::string>() == rule->id) rule.edit().proven = true;
  }
}

}  // namespace buildwhy
