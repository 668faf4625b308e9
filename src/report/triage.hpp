// Groups many logs by root cause.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "buildwhy/render.hpp"
#include "buildwhy/report.hpp"

namespace buildwhy {

struct TriageCounts {
  std::uint64_t failed = 0;
  std::uint64_t no_failure = 0;
  std::uint64_t incomplete = 0;  // Cancelled or cut off.
  std::uint64_t not_a_log = 0;
  std::uint64_t unreadable = 0;
};

// Memory is bounded whatever the number of logs, and below the bounds the result does not depend on the order in which
// they are added. The caller locks around it.
class Triage {
 public:
  Triage();
  ~Triage();

  void add(const Report& report);
  void add_unreadable(const std::string& source, const std::string& reason);

  [[nodiscard]] TriageCounts counts() const;

  // The groups, largest first. `json` is one object; the formats that annotate give one annotation for each group.
  [[nodiscard]] std::string render(Format format, const RenderOptions& options = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace buildwhy
