#include "diagnose/build_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace buildwhy {
namespace {

constexpr std::size_t kMaxBytes = std::size_t{6} << 20;
constexpr std::size_t kMaxBuilds = 200;

std::size_t rough_size(const Build& build) {
  std::size_t bytes = sizeof build;
  for (const Finding& finding : build.findings) {
    bytes += sizeof finding + finding.title.size() + finding.message.size() + finding.failing_command.size();
    for (const ExcerptLine& line : finding.excerpt) bytes += sizeof line + line.text.size();
  }
  return bytes;
}

bool failed(const Build& build) { return build.outcome == Outcome::failed; }

}  // namespace

void BuildList::add(Conclusion conclusion) {
  std::vector<Build>& builds = report_.builds;
  foreign_ = conclusion.foreign;
  silenced_.insert(conclusion.silenced.begin(), conclusion.silenced.end());
  // `make` after a failed `cmake` is the same attempt.
  if (conclusion.aftermath && !builds.empty() && failed(builds.back())) {
    builds.back().last_line = conclusion.build.last_line;
    return;
  }
  bytes_ += rough_size(conclusion.build);
  builds.push_back(std::move(conclusion.build));
  if (bytes_ > kMaxBytes || builds.size() > kMaxBuilds) thin_out();
}

// Halves the budget in use. Minor findings go first, then builds that did not fail, then the middle of the rest.
void BuildList::thin_out() {
  std::vector<Build>& builds = report_.builds;
  bytes_ = 0;
  for (Build& build : builds) {
    if (&build != &builds.back())
      build.omitted_findings += std::erase_if(build.findings, [](const Finding& finding) { return finding.minor; });
    bytes_ += rough_size(build);
  }
  while (builds.size() > 3 && (bytes_ > kMaxBytes / 2 || builds.size() > kMaxBuilds / 2)) {
    auto victim = std::find_if_not(builds.begin(), builds.end() - 1, failed);
    if (victim == builds.end() - 1)
      victim = builds.begin() + static_cast<std::ptrdiff_t>(std::min(builds.size() / 2 - 1, kMaxBuilds / 4));
    bytes_ -= rough_size(*victim);
    builds.erase(victim);
    ++report_.omitted_builds;
  }
}

bool BuildList::any_failed() const { return std::any_of(report_.builds.begin(), report_.builds.end(), failed); }

Report BuildList::take() {
  report_.outcome = foreign_ ? Outcome::not_a_log : report_.builds.back().outcome;
  if (any_failed()) report_.outcome = Outcome::failed;
  for (const Text id : silenced_)
    report_.notes.push_back(fmt::format("the rule {} matched, and was ignored as asked", id));
  return std::move(report_);
}

}  // namespace buildwhy
