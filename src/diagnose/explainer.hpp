// Chooses the rule that explains a message, once the whole build is known, and makes the finding.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "buildwhy/report.hpp"
#include "diagnose/evidence.hpp"
#include "rules/matcher.hpp"
#include "rules/values.hpp"

namespace buildwhy {

struct Explanation {
  const Rule* rule = nullptr;  // Null if none fits.
  Values values;
  const Message* cited = nullptr;

  [[nodiscard]] std::uint32_t rank() const { return rule == nullptr ? 0 : rule->rank; }
};

class Explainer {
 public:
  Explainer(const Knowledge& knowledge, Matcher& matcher, const Evidence& evidence)
      : knowledge_(knowledge), matcher_(matcher), evidence_(evidence) {}

  // By the best rule for any of `scopes`. Context and clues explain nothing.
  Explanation explain(const Message& message, unsigned scopes);
  Explanation explain_by(const Rule& rule, const Message& message);
  // By the best rule for this verdict, such as `cause-missing`.
  Explanation explain_verdict(const char* verdict, const Message& message);
  Explanation unexplained(const Message& message) const;

  // Adds to a cause's finding what the rules with `on = "cause"` see in its surroundings.
  void add_hints(Finding& finding, const Message& message, const Explanation& general);

  // The findings of the rules that need only facts.
  std::vector<Finding> conflicts();

  // Adds to `unknown`, if given, the values that its texts lacked.
  Finding finding(const Message& message, Explanation explanation, Role role,
                  std::vector<std::string>* unknown = nullptr) const;

 private:
  std::vector<Explanation> hints(const Message& message, const Explanation& general);
  [[nodiscard]] Values values_of(const Message& message, const Captures& captures) const;
  [[nodiscard]] const Rule* find_sighted(Text id) const;
  std::optional<Explanation> apply(const Rule& rule, const Message& message, const Values& values);
  std::optional<Explanation> apply_citing(const Rule& rule, const Message& message, const Values& values,
                                          const Rule& cited);

  const Knowledge& knowledge_;
  Matcher& matcher_;
  const Evidence& evidence_;
};

}  // namespace buildwhy
