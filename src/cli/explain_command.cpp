#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/project.hpp"
#include "cli/rule_text.hpp"
#include "input/file.hpp"

namespace buildwhy {
namespace {

constexpr std::size_t kMaxSuggestions = 5;

// A wrong topic is the likeliest slip, so only the name after it is sought.
std::string advice_for_unknown(const std::string& id, const std::vector<RuleInfo>& rules) {
  const std::string name = id.substr(id.find('/') + 1);
  std::string similar;
  std::size_t count = 0;
  for (const RuleInfo& rule : rules) {
    if (rule.id.find(name) != std::string::npos && count++ < kMaxSuggestions)
      similar += (count > 1 ? ", " : "") + rule.id;
  }
  return similar.empty() ? "`buildwhy rules list` lists them" : "similar: " + similar;
}

}  // namespace

int explain_command(const CommonOptions& common, const std::string& id) {
  const std::vector<RuleInfo> rules = load_rules(common.project).list();
  for (const RuleInfo& rule : rules) {
    if (rule.id != id) continue;
    File::standard_output().write(describe_rule(rule, common.output.format.value_or(Format::text)));
    return kExitOk;
  }
  throw std::runtime_error("there is no rule `" + id + "`; " + advice_for_unknown(id, rules));
}

}  // namespace buildwhy
