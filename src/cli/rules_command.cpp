#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "cli/commands.hpp"
#include "cli/project.hpp"
#include "cli/rule_text.hpp"
#include "input/file.hpp"
#include "report/safe_text.hpp"

namespace buildwhy {
namespace {

int print_problems(const std::vector<std::string>& problems) {
  for (const std::string& problem : problems) File::standard_output().write(safe_line(problem) + "\n");
  return kExitFailure;
}

}  // namespace

int rules_list_command(const CommonOptions& common) {
  const Format format = common.output.format.value_or(Format::text);
  File::standard_output().write(describe_rules(load_rules(common.project).list(), format));
  return kExitOk;
}

int rules_check_command(const CommonOptions& common, const std::vector<std::string>& paths) {
  const std::vector<RuleFile> files = read_rule_files(paths.empty() ? project_rule_paths(common.project) : paths);
  try {
    const RuleSet rules(files, common.project.ignored_rules);
    if (const auto problems = rules.check_examples(); !problems.empty()) return print_problems(problems);
    const std::vector<RuleInfo> all = rules.list();
    const auto own = std::ranges::count(all, true, &RuleInfo::from_project);
    File::standard_output().write(own == 0 ? fmt::format("no problems in the {} built-in rules\n", all.size())
                                           : fmt::format("no problems in {} rule{}\n", own, own == 1 ? "" : "s"));
    return kExitOk;
  } catch (const RuleError& error) {
    std::vector<std::string> problems;
    std::istringstream lines(error.what());
    for (std::string line; std::getline(lines, line);) problems.push_back(line);
    return print_problems(problems);
  }
}

}  // namespace buildwhy
