// Turns what was found into an exit status.
#pragma once

#include "buildwhy/report.hpp"
#include "cli/options.hpp"
#include "cli/publisher.hpp"
#include "report/baseline.hpp"

namespace buildwhy {

class Tally {
 public:
  explicit Tally(FailOn fail_on) : fail_on_(fail_on) {}

  void add(const Report& report) {
    red_ |= report.outcome == Outcome::failed || (fail_on_ == FailOn::warning && has_warnings(report));
    unclear_ |= report.outcome == Outcome::incomplete || report.outcome == Outcome::not_a_log;
  }

  // buildwhy could not do all of its job.
  void add_fault() { fault_ = true; }

  [[nodiscard]] Job job() const { return red_ ? Job::red : Job::green; }

  [[nodiscard]] int exit_status() const {
    if (fault_) return kExitCannotTell;
    if (fail_on_ == FailOn::never) return kExitOk;
    if (red_) return kExitFailure;
    return unclear_ ? kExitCannotTell : kExitOk;
  }

 private:
  FailOn fail_on_;
  bool red_ = false;
  bool unclear_ = false;
  bool fault_ = false;
};

}  // namespace buildwhy
