#include "rules/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace buildwhy {
namespace {

std::string first_filled(const std::vector<Text>& texts, const Values& values) {
  for (const Text text : texts) {
    if (std::optional<Value> filled = values.fill(text)) return std::move(filled->text);
  }
  return {};
}

// The fix's variables and command, as one line for the log's shell. The syntax is in the rules' derived values.
std::optional<Value> command_line(const FixRule& fix, const Values& values) {
  std::vector<std::string> parts;
  bool pasteable = true;
  const auto add = [&](const std::optional<Value>& part) {
    if (part) parts.push_back(part->text);
    pasteable = pasteable && part && part->pasteable;
    return part.has_value();
  };
  for (const Setting& setting : fix.env) {
    const std::optional<Value> value = values.fill(setting.value);
    if (!value) return std::nullopt;
    Values assignment = values;
    assignment.put_first("variable", {std::string(setting.name)});
    assignment.put_first("variable_value", *value);
    if (!add(assignment.get("set_variable"))) return std::nullopt;
  }
  if (!fix.command.empty() && !add(values.fill(fix.command))) return std::nullopt;
  return Value{fmt::format("{}", fmt::join(parts, parts.size() > 1 ? first_filled({"{and_then}"}, values) : "")),
               pasteable};
}

class FixList {
 public:
  FixList(const Model& model, std::vector<Fix>& fixes) : model_(model), fixes_(fixes) {}

  void add_all(const std::vector<FixRule>& rules, const Values& values) {
    for (const FixRule& rule : rules) {
      if (fixes_.size() == kMaxFixes) return;
      if (std::find(slots_.begin(), slots_.end(), rule.slot) != slots_.end()) continue;
      const std::size_t before = fixes_.size();
      if (values.hold(rule.when)) add_with_settings(rule, values);
      if (fixes_.size() > before && !rule.slot.empty()) slots_.push_back(rule.slot);
    }
  }

 private:
  void add_with_settings(const FixRule& rule, const Values& outer) {
    if (rule.with.empty()) return add(rule, outer);
    Values values = outer;
    for (const Setting& setting : rule.with) {
      if (std::optional<Value> value = values.fill(setting.value)) values.put_first(setting.name, std::move(*value));
    }
    add(rule, values);
  }

  void add(const FixRule& rule, const Values& values) {
    if (!rule.use.empty()) {
      // An advice's slots are its own, so that a rule can use it twice.
      FixList(model_, fixes_).add_all(items_of(model_.advice, rule.use), values);
      return;
    }
    const std::optional<Value> text = values.fill(rule.text);
    const std::optional<Value> command = command_line(rule, values);
    if (!text || !command) return;
    Fix fix{text->text};
    if (command->pasteable && !command->text.empty()) fix.command = command->text;
    if (std::find(fixes_.begin(), fixes_.end(), fix) == fixes_.end()) fixes_.push_back(std::move(fix));
  }

  const Model& model_;
  std::vector<Fix>& fixes_;
  std::vector<Text> slots_;
};

}  // namespace

Finding describe(const Model& model, const Rule& rule, const Values& values) {
  Finding finding;
  finding.rule = rule.id;
  if (!rule.category.empty()) finding.category = rule.category;
  finding.confidence = rule.confidence;
  finding.owner = rule.owner;
  finding.retryable = rule.retryable;
  finding.title = first_filled(rule.texts->title, values);
  finding.why = first_filled(rule.texts->why, values);
  finding.check = first_filled({rule.texts->check}, values);
  finding.link = rule.texts->link;
  finding.from_project = rule.origin.from_project;
  FixList(model, finding.fixes).add_all(rule.texts->fixes, values);
  return finding;
}

}  // namespace buildwhy
