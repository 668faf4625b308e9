#include "buildwhy/rule_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "buildwhy/analyzer.hpp"
#include "rules/knowledge.hpp"
#include "rules/loader.hpp"
#include "rules/packing.hpp"

namespace buildwhy {
namespace {

void list_fixes(const Model& model, const std::vector<FixRule>& rules, std::vector<Fix>& fixes) {
  for (const FixRule& rule : rules) {
    const std::size_t first = fixes.size();
    if (!rule.use.empty()) list_fixes(model, items_of(model.advice, rule.use), fixes);
    if (rule.use.empty()) {
      std::vector<std::string> words;
      words.reserve(rule.env.size() + 1);
      for (const Setting& setting : rule.env) words.push_back(fmt::format("{}={}", setting.name, setting.value));
      if (!rule.command.empty()) words.emplace_back(rule.command);
      fixes.push_back({std::string(rule.text),
                       words.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(words, " ")))});
    }
    for (const Setting& setting : rule.with) {
      const std::string placeholder = fmt::format("{{{}}}", setting.name);
      const auto fill = [&](std::string& text) {
        for (std::size_t at = text.find(placeholder); at != std::string::npos;
             at = text.find(placeholder, at + setting.value.size())) {
          text.replace(at, placeholder.size(), setting.value);
        }
      };
      for (std::size_t i = first; i < fixes.size(); ++i) {
        fill(fixes[i].text);
        if (fixes[i].command) fill(*fixes[i].command);
      }
    }
  }
}

RuleInfo info_of(const Model& model, const Rule& rule) {
  RuleInfo info{.id = std::string(rule.id),
                .category = std::string(rule.category),
                .level = std::string(kLevelNames.at(static_cast<std::size_t>(rule.level))),
                .owner = rule.owner,
                .confidence = rule.confidence,
                .retryable = rule.retryable,
                .title = std::string(rule.texts->title.empty() ? "" : rule.texts->title.back()),
                .why = std::string(rule.texts->why.empty() ? "" : rule.texts->why.back()),
                .examples = {rule.texts->matches.begin(), rule.texts->matches.end()},
                .link = std::string(rule.texts->link),
                .file = std::string(rule.origin.file),
                .from_project = rule.origin.from_project,
                .proven = rule.proven};
  if ((rule.scopes & kOnCause) != 0) info.level = "hint";
  if (info.level.empty())
    info.level = (rule.scopes & kOnError) != 0     ? "fatal"
                 : (rule.scopes & kOnWarning) != 0 ? "warning"
                 : (rule.scopes & kOnLine) != 0    ? "suspect"
                                                   : "context";
  list_fixes(model, rule.texts->fixes, info.fixes);
  return info;
}

}  // namespace

RuleSet::RuleSet(const std::vector<RuleFile>& project, const std::vector<std::string>& ignored) {
  Model model = unpack(packed_rules());
  std::vector<std::string> problems;
  if (!project.empty()) problems = load_rules(model, project, Source::project);
  for (const std::string& id : ignored) {
    if (!model.ignore(id)) problems.push_back(fmt::format("cannot ignore `{}`: no rule has that id", id));
  }
  if (!problems.empty()) throw RuleError(fmt::format("{}", fmt::join(problems, "\n")));
  knowledge_ = std::make_shared<const Knowledge>(std::move(model));
}

std::vector<RuleInfo> RuleSet::list() const {
  std::vector<RuleInfo> infos;
  infos.reserve(knowledge_->model.rules.size());
  for (const Rule& rule : knowledge_->model.rules) infos.push_back(info_of(knowledge_->model, rule));
  std::sort(infos.begin(), infos.end(), [](const RuleInfo& a, const RuleInfo& b) { return a.id < b.id; });
  return infos;
}

}  // namespace buildwhy
