#include "rules/references.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "lines/text.hpp"
#include "rules/template.hpp"

namespace buildwhy {
namespace {

using Names = std::set<std::string, std::less<>>;

class Checker {
 public:
  Checker(Model& model, std::vector<std::string>& problems) : model_(model), problems_(problems) {
    common_ = {"file",    "line", "message", "unit",         "layout",
               "verdict", "word", "source",  "general_rule", "general_category"};
    common_.insert(model.fact_names.begin(), model.fact_names.end());
    for (const Text name : items_of(model.words, "probed")) common_.emplace(name);
    for (const Derived& derived : model.derived) common_.emplace(derived.name);
    for (Deferred<Rule>& each : model.rules) {
      Rule& rule = each.edit();
      const auto [first, fresh] = by_id_.emplace(rule.id, &rule);
      if (!fresh)
        problem(rule, fmt::format("the id is taken at {}:{}", first->second->origin.file, first->second->origin.line));
    }
  }

  void check(const Rule& rule) {
    if (!std::all_of(rule.id.begin(), rule.id.end(), [](char c) { return (is_name(c) && !is_upper(c)) || c == '/'; })) {
      problem(rule, "an id has only lower-case letters, digits and `/_.+-`");
    }
    own_.clear();
    add_captures(rule);
    for (const Text id : rule.because) {
      if (const auto cited = by_id_.find(id); cited == by_id_.end()) {
        problem(rule, fmt::format("`because` names `{}`, which is no rule", id));
      } else {
        cited->second->cited = true;
        add_captures(*cited->second);
      }
    }
    if (!rule.lookup.table.empty() && !columns_of(rule.lookup.table).contains(rule.lookup.column)) {
      problem(rule, fmt::format("no table `{}` has a column `{}`", rule.lookup.table, rule.lookup.column));
    }
    for (const auto& texts : {rule.texts->title, rule.texts->why, {rule.texts->check, rule.lookup.key}}) {
      for (const Text text : texts) check_text(rule, text);
    }
    check_conditions(rule, rule.when);
    fixes_left_ = kMaxFixesOfRule;
    check_fixes(rule, rule.texts->fixes, 0);
  }

 private:
  static constexpr int kMaxFixesOfRule = 400;
  static constexpr int kMaxAdviceDepth = 4;

  // Shared advice may name values that only some of its users have, so only a rule's own names are checked.
  void check_fixes(const Rule& rule, const std::vector<FixRule>& fixes, int depth) {
    for (const FixRule& fix : fixes) {
      if (--fixes_left_ < 0) return;
      if (fixes_left_ == 0 || depth > kMaxAdviceDepth) {
        fixes_left_ = -1;
        return problem(rule, fmt::format("its advice is over the limit of {} fixes, or of {} levels", kMaxFixesOfRule,
                                         kMaxAdviceDepth));
      }
      any_name_ = depth > 0;
      for (const auto& settings : {fix.env, fix.with}) {
        for (const Setting& setting : settings) check_text(rule, setting.value);
      }
      for (const Setting& setting : fix.with) own_.emplace(setting.name);
      check_text(rule, fix.text);
      check_text(rule, fix.command);
      check_conditions(rule, fix.when);
      any_name_ = false;
      if (fix.use.empty()) continue;
      const std::vector<FixRule>& advice = items_of(model_.advice, fix.use);
      if (advice.empty()) problem(rule, fmt::format("no advice is named `{}`", fix.use));
      check_fixes(rule, advice, depth + 1);
    }
  }

  const Names& columns_of(Text table) {
    const auto [entry, fresh] = columns_.try_emplace(table);
    if (!fresh) return entry->second;
    for (const Row& row : items_of(model_.tables, table)) {
      for (const Setting& cell : row) entry->second.emplace(cell.name);
    }
    return entry->second;
  }

  void problem(const Rule& rule, const std::string& message) {
    problems_.push_back(fmt::format("{}:{}: rule `{}`: {}", rule.origin.file, rule.origin.line, rule.id, message));
  }

  void add_captures(const Rule& rule) {
    for (const auto& patterns : {rule.match, rule.file, rule.context}) {
      for (std::string& name : capture_names(model_, patterns)) own_.insert(std::move(name));
    }
    const Names& columns = columns_of(rule.lookup.table);
    own_.insert(columns.begin(), columns.end());
  }

  void check_placeholder(const Rule& rule, Text placeholder) {
    const auto [name, filters] = split_placeholder(placeholder);
    if (!any_name_ && !own_.contains(name) && !common_.contains(name))
      problem(rule, fmt::format("unknown placeholder `{}`", name));
    if (!apply_filters("", filters)) problem(rule, fmt::format("unknown filter in `{}`", placeholder));
  }

  void check_text(const Rule& rule, Text text) {
    const auto ignore = [](Text) {};
    if (!parse_template(text, ignore, [&](Text placeholder) { check_placeholder(rule, placeholder); })) {
      problem(rule, fmt::format("a lone brace in `{}`; write `{{{{` or `}}}}`", text));
    }
  }

  void check_conditions(const Rule& rule, const std::vector<Condition>& conditions) {
    for (const Condition& condition : conditions) {
      check_placeholder(rule, condition.key);
      for (const Text test : condition.any) {
        check_text(rule, test);
        if (contains(test, "= ") || contains(test, "> ") || contains(test, "< "))
          problem(rule, fmt::format("write `{}` with no space before the version", test));
      }
    }
  }

  Model& model_;
  std::vector<std::string>& problems_;
  Names common_;
  Names own_;
  bool any_name_ = false;
  int fixes_left_ = 0;
  std::map<Text, Names> columns_;
  std::map<Text, Rule*> by_id_;
};

}  // namespace

std::vector<std::string> capture_names(const Model& model, const std::vector<PatternId>& patterns) {
  std::vector<std::string> names;
  for (const PatternId id : patterns) {
    for_each_piece(model.patterns[id]->names, '\n', [&](Text name) {
      if (!name.empty()) names.emplace_back(name);
    });
  }
  return names;
}

void resolve_references(Model& model, bool of_project, std::vector<std::string>& problems) {
  Checker checker(model, problems);
  for (const Rule& rule : model.rules) {
    if (rule.origin.from_project == of_project) checker.check(rule);
  }
}

}  // namespace buildwhy
