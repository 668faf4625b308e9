// The rule format, through a project's own files.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "tests/support/diagnosis.hpp"

namespace buildwhy {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// Three lines.
const std::string kRule = "[[rule]]\nid = 'own/widget'\nmatch = 'bad widget (?P<name>.+)'\n";
const std::string kMissingHeader = "a.c:1:10: fatal error: zlib.h: No such file or directory\n";

RuleSet rules_of(const std::string& text) { return RuleSet({{"own.toml", text}}); }

std::string refusal(const std::string& text) {
  try {
    rules_of(text);
  } catch (const RuleError& error) {
    return error.what();
  }
  return "accepted";
}

Finding finding_of(const RuleSet& rules, const std::string& log) {
  return diagnose(log, rules).builds.at(0).findings.at(0);
}

Finding widget(const RuleSet& rules, const std::string& name) {
  return finding_of(rules, "frob: error: bad widget " + name);
}

TEST(Loader, NamesTheFileTheLineAndTheProblem) {
  const std::vector<std::tuple<std::string, int, std::string>> rows = {
      {"\n\n[[rule]\n", 3, ""},
      {"\nfrob = 1\n", 2, "unknown key `frob`"},
      {"\nrule = 1\n", 2, "`rule` must be a table"},
      {"\n[[rule]]\nmatch = 'text'\n", 2, "`id` is missing"},
      {"\n[[rule]]\nid = 'own/a'\n", 2, "`match` is missing"},
      {"[[rule]]\nid = 'own/a'\nmatch = 'open (group'\n", 3, "bad pattern"},
      {"[[rule]]\nid = 'own/a'\nmatch = 'look (?=ahead)'\n", 3, "bad pattern"},
      {"[[rule]]\nid = 'own/a'\nmatch = '@nothing'\n", 3, "`@nothing`"},
      {"[[rule]]\nid = 'own/a'\nmatch = 'short'\non = 'line'\n", 3, "11 literal characters"},
      {"[[rule]]\nid = 'Own A'\nmatch = 'text'\n", 1, "lower-case"},
      {kRule + "titel = 'a'\n", 4, "unknown key `titel`"},
      {kRule + "title = 3\n", 4, "must be a string"},
      {kRule + "retryable = 'yes'\n", 4, "true or false"},
      {kRule + "rank = -1\n", 4, "from 0 to 1000"},
      {kRule + "level = 'grave'\n", 4, "fatal, suspect"},
      {kRule + "category = 'odd'\n", 4, "missing-target"},
      {kRule + "[[rule.fix]]\ntext = 'a'\ncomand = 'b'\n", 6, "unknown key `comand`"},
      {kRule + "[[rule.fix]]\ncommand = 'b'\n", 4, "`text` is missing"},
      {kRule + "title = '{nmae}'\n", 1, "unknown placeholder `nmae`"},
      {kRule + "title = '{name:odd}'\n", 1, "unknown filter"},
      {kRule + "title = 'a { b'\n", 1, "lone brace"},
      {kRule + "when = { gxx = '>=9' }\n", 1, "`gxx`"},
      {kRule + "because = 'own/none'\n", 1, "`own/none`"},
      {kRule + "fix = [{ use = 'none' }]\n", 1, "no advice is named `none`"},
      {kRule + "lookup = { table = 'package', column = 'none', key = '{name}' }\n", 1, "column `none`"},
      {kRule + "when = { gcc = '>= 13' }\n", 1, "no space"},
      {"\n\nignore = ['own/none']\n", 3, "`own/none`"},
      {"\n" + std::string(20'000, '#'), 2, "16 KiB"},
      {kRule + kRule, 4, "taken at own.toml:1"},
      {"[[rule]]\nid = 'cascade/make'\nmatch = 'text'\n", 1, "taken at rules/"},
      {std::string(kMaxRuleFileBytes + 1, '#'), 1, "4 MiB"},
  };
  for (const auto& [text, line, problem] : rows) {
    EXPECT_THAT(refusal(text), AllOf(StartsWith(fmt::format("own.toml:{}: ", line)), HasSubstr(problem)))
        << text.substr(0, 200);
  }
}

TEST(Loader, RefusesWhatCouldNeverWork) {
  const std::string advised = kRule + "fix = [{ use = 'own' }]\n[[advice]]\nname = 'own'\n";
  for (const std::string& text :
       std::vector<std::string>{advised + "fix = [{ text = 'a { b' }]", advised + "fix = [{ use = 'none' }]",
                                "[[rule]]\nid = 'own/a'\nmatch = []", "[[rule]]\nid = 'own/a'\nmatch = ''",
                                "[[derived]]\nname = 'own'\ntable = 'none'\ntake = 'a'"}) {
    EXPECT_THAT(refusal(text), StartsWith("own.toml:")) << text;
  }
}

// A cloned project's settings are read unasked, so a file within the size limit must not crash or hang.
TEST(Loader, RefusesOrSurvivesFilesThatNestOrMultiply) {
  std::string derived = kRule + "title = '{d0}'\n[[derived]]\nname = 'd7'\nvalue = 'x'\n";
  for (int i = 0; i < 7; ++i)
    derived += fmt::format("[[derived]]\nname = 'd{}'\nvalue = '{}'\n", i, repeated(fmt::format("{{d{}}}", i + 1), 30));
  for (const std::string& text : {
           derived,
           "a" + repeated(".a", 1'000'000) + " = 1",
           kRule + "when = { name = '" + std::string(3'000'000, '!') + "b' }",
           kRule + "fix = [{ use = 'x' }]\n[[advice]]\nname = 'x'\nfix = [" + repeated("{ use = 'x' },", 300) + "]",
           "[[patterns]]\nname = 'p'\nmatch = 'text'\n" +
               repeated("[[patterns]]\nname = 'p'\nmatch = ['@p', '@p']\n", 25),
       }) {
    if (const std::string message = refusal(text); message != "accepted") {
      EXPECT_THAT(message, StartsWith("own.toml:"));
    } else {
      EXPECT_EQ(widget(rules_of(text), "a").role, Role::root_cause);
    }
  }
}

TEST(Loader, ListsEveryProblem) {
  EXPECT_THAT(refusal(kRule + "a = 1\nb = 2\n"), AllOf(HasSubstr("own.toml:4: "), HasSubstr("\nown.toml:5: ")));
}

TEST(Loader, AcceptsWhatEditorsSave) {
  for (const std::string& text : {std::string(), "\xEF\xBB\xBF" + kRule, std::string("# a\r\nignore = []\r\n"),
                                  std::string(kMaxRuleFileBytes, '\n')}) {
    EXPECT_EQ(refusal(text), "accepted");
  }
}

TEST(Loader, LetsAFileUseALaterFilesParts) {
  const RuleSet rules({RuleFile{"a.toml", "[[rule]]\nid = 'own/a'\nmatch = '@own'\nfix = [{ use = 'own' }]\n"},
                       {"b.toml",
                        "[[patterns]]\nname = 'own'\nmatch = 'bad widget'\n"
                        "[[advice]]\nname = 'own'\nfix = [{ text = 'turn it' }]\n"}});
  EXPECT_THAT(widget(rules, "a").fixes, ElementsAre(Fix{"turn it"}));
}

TEST(Examples, AreReportedWhenTheyGiveTheWrongAnswer) {
  const auto check = [](const std::string& keys) { return rules_of(kRule + keys).check_examples(); };
  EXPECT_THAT(check("matches = 'error: bad widget a'\nrejects = 'error: good widget'"), ElementsAre());
  EXPECT_THAT(check("matches = 'all is well'"),
              ElementsAre(AllOf(StartsWith("own.toml:1: "), HasSubstr("not matched"))));
  EXPECT_THAT(check("rejects = 'error: bad widget a'"), ElementsAre(HasSubstr("should reject")));
  EXPECT_THAT(check("matches = 'error: bad widget a'\n[[rule]]\nid = 'own/b'\nrank = 200\nmatch = 'widget'"),
              ElementsAre(HasSubstr("taken by `own/b`")));
}

TEST(ProjectRules, OutrankTheBuiltInOnes) {
  const std::string rule = "[[rule]]\nid = 'own/zlib'\nmatch = 'zlib\\.h'\nlink = 'https://example.org/faq'\n";
  const Finding finding = finding_of(rules_of(rule), kMissingHeader);
  EXPECT_EQ(finding.rule, "own/zlib");
  EXPECT_EQ(finding.link, "https://example.org/faq");
  EXPECT_TRUE(finding.from_project);
  EXPECT_FALSE(finding_of(rules_of(rule + "rank = 2\n"), kMissingHeader).from_project);
}

TEST(ProjectRules, SetWhatAMessageDoesToTheBuild) {
  const std::string progress = repeated("[100%] Linking app\n", 3);
  const std::vector<std::tuple<std::string, std::string, std::string>> rows = {
      {"level = 'harmless'", "a.c:1:1: error: bad widget a\n", "no_failure"},
      {"level = 'cascade'", "error: bad widget a\n", "failed unseen"},
      {"level = 'wrapper'", "error: bad widget a\n", "failed 1"},
      {"level = 'wrapper'", "error: bad widget a\n" + kMissingHeader, "failed 2"},
      {"on = 'line'\nlevel = 'fatal'", "a bad widget here\n" + progress, "failed 1"},
      {"on = 'line'", "a bad widget here\n", "failed 1"},
      {"on = 'line'", "a bad widget here\n" + progress, "no_failure"},
      {"on = 'line'\nlevel = 'context'", "a bad widget here\n", "no_failure"},
      {"on = 'warning'", "a.c:1:1: warning: bad widget a\n", "no_failure"},
      {"on = 'warning'\nlevel = 'fatal'", "a.c:1:1: warning: bad widget a\n", "failed 1"},
  };
  for (const auto& [keys, log, verdict] : rows)
    EXPECT_EQ(verdict_of(diagnose(log, rules_of(kRule + keys))), verdict) << keys << "\n" << log;
}

TEST(ProjectRules, AreNarrowedByFileContextAndUnless) {
  const std::string log = "In file included from main.c:1:\nsrc\\a.h:1:1: error: bad widget a\nb.h:2:1: note: old\n";
  for (const auto& [keys, applies] : std::vector<std::pair<std::string, bool>>{{"file = '^src/a\\.h'", true},
                                                                               {"file = 'main\\.c'", false},
                                                                               {"context = 'from main'", true},
                                                                               {"context = 'note: old'", true},
                                                                               {"context = 'note: new'", false},
                                                                               {"unless = 'note: old'", false},
                                                                               {"unless = 'note: new'", true}}) {
    EXPECT_EQ(finding_of(rules_of(kRule + keys), log).from_project, applies) << keys;
  }
}

TEST(ProjectRules, LookUpRowsAndCiteClues) {
  const RuleSet rules = rules_of(kRule + R"toml(
    lookup = { table = "own", column = "kind", key = "{name}", fold = true }
    because = "own/clue"
    title = "{maker} in {mode}"
    [[rule]]
    id = "own/clue"
    on = "line"
    level = "clue"
    match = 'the widget mode is (?P<mode>\w+)'
    [[table]]
    name = "own"
    rows = [{ kind = "g*", maker = "anyone" }, { kind = ["cog", "gear"], maker = "acme" }])toml");
  const std::string clue = "the widget mode is fast\n";
  const Finding finding = finding_of(rules, clue + "error: bad widget GEAR");
  EXPECT_EQ(finding.title, "acme in fast");
  EXPECT_THAT(finding.evidence, ElementsAre(ExcerptLine{1, "the widget mode is fast"}));
  EXPECT_EQ(finding_of(rules, clue + "error: bad widget gasket").title, "anyone in fast");
  EXPECT_FALSE(finding_of(rules, clue + "error: bad widget bolt").from_project);
  EXPECT_FALSE(widget(rules, "gear").from_project);
}

TEST(ProjectRules, StayMutedInAFloodWhenAnInstallersFactsLapse) {
  const RuleSet rules = rules_of("[[rule]]\nid = 'own/widget'\non = 'warning'\nmatch = 'warning: bad widget'");
  const auto flood = [](int first) {
    std::string text;
    for (int line = first; line < first + 40; ++line) text += fmt::format("a.c:{}:1: warning: bad widget a\n", line);
    return text;
  };
  const auto explained = [&](const std::string& between) {
    const Report report = diagnose(flood(1) + between + flood(100), rules);
    return std::ranges::count(report.builds.at(0).findings, "own/widget", &Finding::rule);
  };
  EXPECT_EQ(explained(""), 24);
  EXPECT_EQ(explained("Building wheel for frob (setup.py): finished with status 'error'\n"
                      "ERROR: Failed building wheel for frob\nSuccessfully installed frob-1.0\n"),
            24);
}

TEST(ProjectRules, AddRowsToABuiltInTable) {
  const RuleSet rules = rules_of("[[table]]\nname = 'package'\nrows = [{ header = 'own.h', apt = 'libown-dev' }]");
  const Finding finding = finding_of(rules, "a.c:1:10: fatal error: own.h: No such file or directory\n");
  EXPECT_THAT(finding.fixes.at(0).command.value_or(""), HasSubstr("libown-dev"));
}

// Each text fits only the last alternative, which a wrong reading of the first would hide.
TEST(ProjectRules, MatchWhateverTheirFirstAlternativeHolds) {
  for (const char* first : {R"(^dir[\\])", R"(^dir[](])", R"(^dir[^](])", R"(^dir[[:alpha:](])", R"(^dir\Q(\E)"}) {
    const RuleSet rules = rules_of(fmt::format("[[rule]]\nid = 'own/a'\nmatch = '{}|bad [wW]idget'", first));
    EXPECT_TRUE(widget(rules, "a").from_project) << first;
  }
}

TEST(Ignoring, SilencesARuleAndSaysSo) {
  const std::string id = finding_of(built_in_rules(), kMissingHeader).rule;
  for (const RuleSet& rules : {RuleSet({}, {id}), rules_of("ignore = ['" + id + "']")}) {
    const Report report = diagnose(kMissingHeader + "make: *** [all] Error 1\n", rules);
    EXPECT_EQ(report.outcome, Outcome::failed);
    EXPECT_THAT(report.notes, ElementsAre(HasSubstr(id)));
    for (const Finding& finding : report.builds.at(0).findings) EXPECT_NE(finding.rule, id);
  }
}

TEST(Conditions, HoldAsTheManualSays) {
  const std::vector<std::tuple<std::string, std::string, bool>> rows = {
      {"name = 'cmake'", "cmake", true},
      {"name = 'cmake'", "cmake3", false},
      {"name = 'lib*'", "libz", true},
      {"name = 'a*b*b'", "abab", true},
      {"name = 'a*b*b'", "ab", false},
      {"name = 'ab*ba'", "aba", false},
      {"name = ['a', 'b']", "b", true},
      {"name = '!a'", "a", false},
      {"name = '>=13'", "13.0.1", true},
      {"name = '>=13'", "9.4", false},
      {"name = '>=13'", "new", false},
      {"name = '<=12'", "12.4", true},
      {"name = '>12'", "12.4", false},
      {"name = '=12'", "12.4", true},
      {"name = '>=11.4 <11.6'", "11.5.2", true},
      {"name = '>=11.4 <11.6'", "11.10", false},
      {"name = '?>=13'", "12", false},
      {"'name:major' = '12'", "12.4", true},
      {"name = true, cuda = false", "a", true},
      {"cuda = true", "a", false},
      {"cuda = '<99'", "a", false},
      {"cuda = '!12'", "a", true},
      {"cuda = '?>=13'", "a", true},
      {"name = '<{cuda}'", "1", false},
      {"name = '?<{cuda}'", "1", true},
  };
  for (const auto& [condition, value, holds] : rows)
    EXPECT_EQ(widget(rules_of(fmt::format("{}when = {{ {} }}", kRule, condition)), value).from_project, holds)
        << condition;
}

TEST(Texts, AreFilledAndFiltered) {
  const std::vector<std::tuple<std::string, std::string, std::string>> rows = {
      {"'{name:major} {name:minor} {name:nodot}'", "12.4.1", "12 12.4 124"},
      {"'{name:base} {name:dir} {name:stem}'", "src/a.h", "a.h src a"},
      {"'{name:base} {name:stem}'", "C:\\src\\a.h", "a.h a"},
      {"'{name:lower} {name:upper}'", "Zlib", "zlib ZLIB"},
      {"'{name:demangled}'", "_ZN4demo4frobEi", "demo::frob(int)"},
      {"'{name:demangled}'", "_Znothing", "_Znothing"},
      {"'{{{name}}}'", "{cuda}", "{{cuda}}"},
      {"['{name} on {cuda}', 'only {name}']", "a", "only a"},
  };
  for (const auto& [title, value, text] : rows)
    EXPECT_EQ(widget(rules_of(fmt::format("{}title = {}", kRule, title)), value).title, text);
}

TEST(Fixes, AreTheFirstThreeThatApplyWithOneForEachSlot) {
  const RuleSet rules = rules_of(kRule + R"toml(fix = [
    { text = "unknown {cuda}" }, { text = "unmet", when = { name = "b" } }, { text = "one", slot = "s" },
    { text = "same slot", slot = "s" }, { text = "two" }, { text = "three" }, { text = "four" }])toml");
  EXPECT_THAT(widget(rules, "a").fixes, ElementsAre(Fix{"one"}, Fix{"two"}, Fix{"three"}));
}

TEST(Fixes, SetVariablesInTheLogsOwnShell) {
  const RuleSet rules = rules_of(kRule + "fix = [{ text = 'set it', env = { KIND = '{name}' }, command = 'make' }]");
  const auto command_on = [&](const char* os) {
    const Report report = diagnose("error: bad widget a", rules, {.probed = {{"os", {os}}}});
    return report.builds.at(0).findings.at(0).fixes.at(0).command;
  };
  EXPECT_EQ(command_on("linux"), "export KIND=a && make");
  EXPECT_EQ(command_on("windows"), "set \"KIND=a\" && make");
}

TEST(Fixes, NeverPutUnsafeLogTextInACommand) {
  const RuleSet rules = rules_of(kRule + R"toml(fix = [
    { text = "plain", command = "frob {name}" },
    { text = "variable", env = { KIND = "{name:lower}" } },
    { use = "own", with = { thing = "x{name}" } }]
    [[advice]]
    name = "own"
    fix = [{ text = "shared", command = "frob {thing}" }])toml");
  EXPECT_THAT(widget(rules, "src/a-1.2.h").fixes,
              ElementsAre(Fix{"plain", "frob src/a-1.2.h"}, Fix{"variable", "export KIND=src/a-1.2.h"},
                          Fix{"shared", "frob xsrc/a-1.2.h"}));
  for (const char* name : {"a;b", "a b", "$(a)", "`a`", "a|b", "a&b", "a>b",   "a'b",   "a\"b",          "a\\b",
                           "*",   "~",   "%A%",  "!a",  "{a}", "-rf", "--all", "make-", "a\xE2\x80\xAE", "a\x08"}) {
    EXPECT_THAT(widget(rules, name).fixes, ElementsAre(Fix{"plain"}, Fix{"variable"}, Fix{"shared"})) << name;
  }
}

}  // namespace
}  // namespace buildwhy
