// Collects what a log says about the machine that ran the build.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"
#include "rules/matcher.hpp"

namespace buildwhy {

class Facts {
 public:
  explicit Facts(Matcher& matcher) : matcher_(matcher) {}

  // Reads the matcher's subject, a line, for the facts that are not weak.
  void read_line(std::uint64_t line);

  // Reads `text` for all facts. It becomes the matcher's subject, and dies.
  void read_text(std::string_view text, std::uint64_t line);

  // Makes these unknown, so that a later line can state them.
  void forget(const std::vector<Text>& names);

  // Adds the facts that are still unknown.
  void fill_in(const Environment& others);

  [[nodiscard]] const Environment& environment() const { return environment_; }

 private:
  void read(const FactRule& rule, std::uint64_t line);

  Matcher& matcher_;
  Environment environment_;
  std::set<std::string, std::less<>> weak_;
  std::vector<const FactRule*> muted_;
  std::string text_;
};

}  // namespace buildwhy
