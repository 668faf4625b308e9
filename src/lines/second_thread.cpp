#include "lines/second_thread.hpp"

#include <chrono>
#include <system_error>
#include <utility>

namespace buildwhy {
namespace {

// Waking a thread costs a good part of a short job, so it is woken for several.
constexpr std::size_t kShortJobsWorthWaking = 4;

}  // namespace

bool SecondThread::start() {
  try {
    if (std::exchange(may_start_, false)) thread_ = std::thread([this] { work(); });
  } catch (const std::system_error&) {
    return false;
  }
  return running();
}

void SecondThread::stop() {
  if (!running()) return;
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

std::future<void> SecondThread::offer(Lane lane, std::function<void()> job) {
  std::unique_lock lock(mutex_);
  std::future<void> done = jobs(lane).emplace_back(std::move(job)).get_future();
  const bool worth_waking = lane == Lane::long_jobs || jobs(lane).size() == kShortJobsWorthWaking;
  lock.unlock();
  if (worth_waking) wake_.notify_one();
  return done;
}

void SecondThread::await(Lane lane, std::future<void>& job) {
  while (job.wait_for(std::chrono::seconds(0)) != std::future_status::ready && do_next(lane)) {
  }
  job.get();
}

bool SecondThread::do_next(Lane lane) {
  std::unique_lock lock(mutex_);
  if (jobs(lane).empty()) return false;
  std::packaged_task<void()> job = std::move(jobs(lane).front());
  jobs(lane).pop_front();
  lock.unlock();
  job();
  return true;
}

void SecondThread::work() {
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || !jobs(Lane::short_jobs).empty() || !jobs(Lane::long_jobs).empty(); });
    if (stopping_) return;
    lock.unlock();
    if (!do_next(Lane::short_jobs)) do_next(Lane::long_jobs);
  }
}

}  // namespace buildwhy
