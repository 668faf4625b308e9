// Any bytes, as a project's rule file: it is refused with a message, or else its rules can be listed and used.
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "rules/loader.hpp"
#include "tests/fuzz/checks.hpp"
#include "tests/support/diagnosis.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace buildwhy;
  const std::string text(reinterpret_cast<const char*>(data), size);

  // Joining the built-in rules costs a hundred times what a file does, so only one input in sixteen goes on to that.
  Model alone;
  const RuleFile base{"base.toml", "[words]\ncategories = ['link', 'flags']\nprobed = ['gcc', 'cuda', 'os']\n"};
  for (const std::string& problem : load_rules(alone, {base, {"fuzz.toml", text}}, Source::project))
    require(problem.starts_with("fuzz.toml:"), "a problem does not name its file");
  if (std::hash<std::string>()(text) % 16 != 0) return 0;

  try {
    const RuleSet rules({{"fuzz.toml", text}});
    check_report(diagnose(text, rules));
    check_environment(rules, {{"gcc", {"13.2.0"}}, {"cuda", {"11.8"}}});
    bool has_own_rules = false;
    for (const RuleInfo& rule : rules.list()) {
      if (!rule.from_project) continue;
      has_own_rules = true;
      for (const std::string& example : rule.examples) check_report(diagnose(example, rules));
    }
    // With none, it would run all the built-in examples.
    if (has_own_rules) static_cast<void>(rules.check_examples());
  } catch (const RuleError& error) {
    require(*error.what() != '\0', "a refusal has no message");
  }
  return 0;
}
