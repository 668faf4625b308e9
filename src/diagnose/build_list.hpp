// A log's builds, within a memory budget.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "buildwhy/report.hpp"
#include "diagnose/conclusion.hpp"

namespace buildwhy {

class BuildList {
 public:
  void add(Conclusion conclusion);
  [[nodiscard]] bool any_failed() const;
  Report take();

 private:
  void thin_out();

  Report report_;
  std::size_t bytes_ = 0;
  bool foreign_ = false;
  std::set<Text> silenced_;
};

}  // namespace buildwhy
