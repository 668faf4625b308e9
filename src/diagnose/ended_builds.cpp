#include "diagnose/ended_builds.hpp"

#include <algorithm>
#include <utility>

namespace buildwhy {
namespace {

// Each holds its evidence beside the current build's.
constexpr std::size_t kMaxPending = 3;
constexpr std::size_t kMaxPendingLines = 5000;

std::size_t lines_held(const EndedBuild& build) {
  std::size_t lines = 0;
  const auto add = [&](const Message& message) { lines += message.lines.size() + message.after.size(); };
  for (const Incident* incident : build.incidents) {
    add(incident->message);
    lines += incident->before.size();
  }
  for (const Warnings::Kept& kept : build.evidence->warnings.kept()) add(kept.message);
  for (const auto& [rule, messages] : build.evidence->sightings) std::ranges::for_each(messages, add);
  return lines;
}

}  // namespace

void EndedBuilds::add(EndedBuild build) {
  const bool may_wait = second_thread_.running() && lines_held(build) <= kMaxPendingLines;
  Pending& pending = pending_.emplace_back(Pending{std::move(build)});
  pending.done = second_thread_.offer(SecondThread::Lane::long_jobs, [this, &pending] {
    Matcher matcher(knowledge_, shortcuts_);
    pending.conclusion = conclude(knowledge_, matcher, std::move(pending.build));
  });
  while (pending_.size() > (may_wait ? kMaxPending : 0)) take_oldest();
}

BuildList& EndedBuilds::list() {
  while (!pending_.empty()) take_oldest();
  return list_;
}

void EndedBuilds::take_oldest() {
  second_thread_.await(SecondThread::Lane::long_jobs, pending_.front().done);
  list_.add(std::move(pending_.front().conclusion));
  pending_.pop_front();
}

}  // namespace buildwhy
