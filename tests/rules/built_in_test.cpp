// What holds for all the built-in rules.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "rules/knowledge.hpp"
#include "rules/template.hpp"
#include "tests/support/diagnosis.hpp"

namespace buildwhy {
namespace {

TEST(BuiltInRules, GetTheirExamplesRight) {
  for (const std::string& problem : built_in_rules().check_examples()) ADD_FAILURE() << problem;
}

TEST(BuiltInRules, GetTheSameReportsWithShortcutsOff) {
  for (const RuleInfo& rule : built_in_rules().list()) {
    for (const std::string& log : rule.examples)
      EXPECT_TRUE(diagnose_in_chunks(log, 4096, Shortcuts::off) == diagnose(log)) << rule.id << ": " << log;
  }
}

// Follows a rule's values into its fixes, and lists the install commands whose package a log could choose.
class InstallAudit {
 public:
  using Names = std::set<std::string, std::less<>>;

  explicit InstallAudit(const RuleSet& rules) : model_(rules.knowledge().model) {
    for (const Rule& rule : model_.rules) {
      Names from_log = {"file", "message", "unit"};
      add_captures(rule, from_log);
      for (const Text id : rule.because)
        add_captures(*std::ranges::find(model_.rules, id, [](const Rule& each) { return each.id; }), from_log);
      for (const FactRule& fact : model_.facts) add_captures(fact.match, from_log);
      for (const Derived& derived : model_.derived) {
        if (uses(derived.value, from_log)) from_log.emplace(derived.name);
      }
      audit(rule, rule.texts->fixes, from_log);
    }
  }

  std::set<std::string> unsafe;

 private:
  void add_captures(const Rule& rule, Names& names) const {
    for (const auto& patterns : {rule.match, rule.file, rule.context}) add_captures(patterns, names);
  }

  // A capture that starts with a digit is a version, and names no other package.
  void add_captures(const std::vector<PatternId>& patterns, Names& names) const {
    static const RE2 kWordCapture(R"(\(\?P<(\w+)>(\\d|\[\\d|\[0-9|\[1-9|\d)?)");
    for (const PatternId id : patterns) {
      re2::StringPiece source(model_.patterns[id]->source.data(), model_.patterns[id]->source.size());
      for (std::string name, digit; RE2::FindAndConsume(&source, kWordCapture, &name, &digit);) {
        if (digit.empty()) names.insert(name);
      }
    }
  }

  static bool uses(Text text, const Names& names) {
    bool found = false;
    parse_template(
        text, [](Text) {},
        [&](Text placeholder) {
          const auto [name, filters] = split_placeholder(placeholder);
          found = found || (names.contains(name) && filters != "major" && filters != "minor" && filters != "nodot");
        });
    return found;
  }

  void audit(const Rule& rule, const std::vector<FixRule>& fixes, const Names& outer) {
    static const RE2 kInstall(
        R"(\b(?:(?:apt|apt-get|dnf|yum|zypper|brew|conda|mamba|vcpkg|port|choco|winget) (?:re)?install|apk add|pacman -S)([^&|;]*))");
    for (const FixRule& fix : fixes) {
      Names from_log = outer;
      for (const Setting& setting : fix.with) {
        from_log.erase(std::string(setting.name));
        if (uses(setting.value, outer)) from_log.emplace(setting.name);
      }
      if (!fix.use.empty()) audit(rule, items_of(model_.advice, fix.use), from_log);
      re2::StringPiece command(fix.command.data(), fix.command.size());
      for (std::string packages; RE2::FindAndConsume(&command, kInstall, &packages);) {
        if (uses(packages, from_log)) unsafe.insert(fmt::format("{}: {}", rule.id, fix.command));
      }
    }
  }

  const Model& model_;
};

TEST(BuiltInRules, InstallNoSystemPackageThatTheLogNames) {
  for (const std::string& command : InstallAudit(built_in_rules()).unsafe) ADD_FAILURE() << command;
}

TEST(InstallAudit, SeesANameThatReachesSharedAdvice) {
  const RuleSet rules({RuleFile{"own.toml", R"toml(
    [[rule]]
    id = "own/unsafe"
    match = 'needs the tool (?P<tool>\S+)'
    fix = [{ use = "install-package", with = { apt = "{tool}" } }])toml"}});
  EXPECT_TRUE(InstallAudit(rules).unsafe.contains("own/unsafe: {sudo}apt-get install {apt}"));
}

}  // namespace
}  // namespace buildwhy
