// The knowledge that a diagnosis uses: the built-in rules, and any that a project adds.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

class Knowledge;

// The largest rule or settings file that is accepted.
inline constexpr std::size_t kMaxRuleFileBytes = std::size_t{4} << 20;

// The text of a rule file or of `.buildwhy.toml`, and the name that messages give it.
struct RuleFile {
  std::string name;
  std::string text;
};

// `what()` holds one `FILE:LINE: problem` line for each problem.
class RuleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A rule as people read it: texts keep their `{placeholders}`.
struct RuleInfo {
  std::string id;
  std::string category;  // Empty if it has none.
  std::string level;
  Owner owner = Owner::either;
  Confidence confidence = Confidence::high;
  bool retryable = false;
  std::string title;
  std::string why;
  std::vector<Fix> fixes;
  std::vector<std::string> examples;
  std::string link;
  std::string file;
  bool from_project = false;
  bool proven = false;  // A case in the lab applies its first fix to a real build, which then passes.
};

// Immutable, cheap to copy, and safe to share between threads.
class RuleSet {
 public:
  // The built-in rules and those of `project`. The rules named in `ignored`, or in a file's `ignore` list, are
  // silenced. Throws RuleError for a bad file or an unknown id.
  explicit RuleSet(const std::vector<RuleFile>& project = {}, const std::vector<std::string>& ignored = {});

  // Every rule, ordered by id.
  [[nodiscard]] std::vector<RuleInfo> list() const;

  // Runs the examples of the project's rules, or of the built-in ones if there are none of those. Returns one
  // `FILE:LINE: problem` for each example that gives the wrong answer.
  [[nodiscard]] std::vector<std::string> check_examples() const;

  [[nodiscard]] const Knowledge& knowledge() const { return *knowledge_; }

 private:
  std::shared_ptr<const Knowledge> knowledge_;
};

}  // namespace buildwhy
