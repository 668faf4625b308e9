#include "buildwhy/report.hpp"

#include <array>
#include <cstddef>

namespace buildwhy {

std::string_view to_string(Outcome outcome) {
  constexpr std::array kNames{"failed", "no_failure", "incomplete", "not_a_log"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view to_string(Role role) {
  constexpr std::array kNames{"root_cause", "context", "consequence", "warning"};
  return kNames.at(static_cast<std::size_t>(role));
}

std::string_view to_string(Confidence confidence) {
  constexpr std::array kNames{"high", "medium", "low"};
  return kNames.at(static_cast<std::size_t>(confidence));
}

std::string_view to_string(Owner owner) {
  constexpr std::array kNames{"environment", "project", "either"};
  return kNames.at(static_cast<std::size_t>(owner));
}

const Finding* main_cause(const Report& report) {
  for (auto build = report.builds.rbegin(); build != report.builds.rend(); ++build) {
    if (build->outcome != Outcome::failed) continue;
    for (const Finding& finding : build->findings) {
      if (finding.role == Role::root_cause) return &finding;
    }
  }
  return nullptr;
}

}  // namespace buildwhy
