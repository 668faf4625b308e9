// Runs the examples that rules and facts carry.
#include <fmt/format.h>

#include <algorithm>

#include "buildwhy/analyzer.hpp"
#include "buildwhy/rule_set.hpp"
#include "diagnose/subject.hpp"
#include "rules/knowledge.hpp"
#include "rules/references.hpp"
#include "tokenize/draft.hpp"

namespace buildwhy {
namespace {

Report diagnose(const RuleSet& rules, Text log) {
  Analyzer analyzer(rules);
  analyzer.feed(log);
  return analyzer.finish();
}

bool has(const std::vector<Finding>& findings, const Rule& rule) {
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) { return finding.rule == rule.id; });
}

// A clue is never shown by itself, so its patterns are tried on the whole example.
bool clue_fits(const RuleSet& rules, const Rule& rule, Text log) {
  Matcher matcher(rules.knowledge(), Shortcuts::on);
  bool fits = false;
  const auto attempt = [&](std::string_view text) {
    const Message message = single_line_message({.text = text}, {});
    fits = fits || Subject(matcher, message, message.text).fits(rule);
  };
  for_each_piece(log, '\n', attempt);
  std::string joined(log);
  std::replace(joined.begin(), joined.end(), '\n', ' ');
  attempt(joined);
  return fits;
}

// Returns the id of the rule that took the example, which may be empty.
std::string taker(const RuleSet& rules, const Rule& rule, Text log) {
  std::string own(rule.id);
  if (rule.level == Level::clue) return clue_fits(rules, rule, log) ? own : "";
  const Report report = diagnose(rules, log);
  const Build& build = report.builds.back();
  if ((rule.scopes & kOnFacts) != 0) return has(check_environment(rules, build.environment), rule) ? own : "";
  const Finding* cause = main_cause(report);
  if ((rule.scopes & kOnCause) != 0 && cause != nullptr &&
      std::find(cause->hints.begin(), cause->hints.end(), own) != cause->hints.end())
    return own;
  const bool names_failure = rule.level < Level::cascade && (rule.scopes & (kOnError | kOnLine)) != 0;
  const bool as_warning = cause == nullptr && (rule.scopes & kOnWarning) != 0;
  if ((!names_failure || as_warning) && has(build.findings, rule)) return own;
  // A cascade with nothing before it is the line that `cause-not-in-log` quotes.
  if (rule.level == Level::cascade && cause != nullptr && cause->category == "cause-not-in-log" &&
      clue_fits(rules, rule, cause->excerpt.empty() ? "" : log))
    return own;
  return cause == nullptr ? "" : cause->rule;
}

std::string quoted(Text example) { return fmt::format("{:.80}", trim(example.substr(0, example.find('\n', 1)))); }

void check_rule(const RuleSet& rules, const Rule& rule, std::vector<std::string>& problems) {
  const auto problem = [&](const std::string& text) {
    problems.push_back(fmt::format("{}:{}: rule `{}`: {}", rule.origin.file, rule.origin.line, rule.id, text));
  };
  // Some verdicts rest on an exit status or an option, which no log can show.
  if (rule.texts->matches.empty() && !rule.origin.from_project && (rule.scopes & kOnVerdict) == 0)
    problem("it has no example");
  for (const Text example : rule.texts->matches) {
    if (const std::string id = taker(rules, rule, example); id != rule.id) {
      problem(fmt::format("its example {}: {}", id.empty() ? "is not matched" : fmt::format("is taken by `{}`", id),
                          quoted(example)));
    }
  }
  for (const Text example : rule.texts->rejects) {
    if (taker(rules, rule, example) == rule.id)
      problem(fmt::format("it matches what it should reject: {}", quoted(example)));
  }
}

void check_fact(const RuleSet& rules, const FactRule& fact, std::vector<std::string>& problems) {
  std::vector<std::string> names = capture_names(rules.knowledge().model, fact.match);
  for (const Setting& setting : fact.set) names.emplace_back(setting.name);
  for (const Text example : fact.matches) {
    const Environment found = diagnose(rules, example).builds.back().environment;
    if (std::none_of(names.begin(), names.end(), [&](const std::string& name) { return found.contains(name); })) {
      problems.push_back(fmt::format("{}:{}: the fact is not found in its example: {}", fact.origin.file,
                                     fact.origin.line, quoted(example)));
    }
  }
}

}  // namespace

std::vector<std::string> RuleSet::check_examples() const {
  const Model& model = knowledge_->model;
  const auto from_project = [](const auto& item) { return item->origin.from_project; };
  const bool of_project = std::any_of(model.rules.begin(), model.rules.end(), from_project) ||
                          std::any_of(model.facts.begin(), model.facts.end(), from_project);
  std::vector<std::string> problems;
  for (const Rule& rule : model.rules) {
    if (rule.origin.from_project == of_project && !knowledge_->ignores(rule)) check_rule(*this, rule, problems);
  }
  for (const FactRule& fact : model.facts) {
    if (fact.origin.from_project == of_project) check_fact(*this, fact, problems);
  }
  std::sort(problems.begin(), problems.end());
  return problems;
}

}  // namespace buildwhy
