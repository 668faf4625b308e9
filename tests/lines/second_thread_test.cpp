#include "lines/second_thread.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace buildwhy {
namespace {

using Lane = SecondThread::Lane;

TEST(SecondThread, DoesEachJobOnceWhetherOrNotItRuns) {
  for (const bool allowed : {false, true}) {
    std::vector<int> runs(500);
    SecondThread thread(allowed);
    EXPECT_EQ(thread.start(), allowed);
    std::vector<std::future<void>> jobs;
    jobs.reserve(runs.size());
    const auto lane = [](std::size_t job) { return job % 7 == 0 ? Lane::long_jobs : Lane::short_jobs; };
    for (int& count : runs) jobs.push_back(thread.offer(lane(jobs.size()), [&count] { ++count; }));
    for (std::size_t job = 0; job < jobs.size(); ++job) thread.await(lane(job), jobs[job]);
    EXPECT_EQ(std::ranges::count(runs, 1), 500);
  }
}

TEST(SecondThread, WorksUnasked) {
  std::thread::id worker;
  SecondThread thread(true);
  thread.start();
  thread.offer(Lane::long_jobs, [&] { worker = std::this_thread::get_id(); }).get();
  EXPECT_NE(worker, std::thread::id());
  EXPECT_NE(worker, std::this_thread::get_id());
}

TEST(SecondThread, PassesAFaultToWhoeverWaits) {
  SecondThread thread(true);
  thread.start();
  std::future<void> job = thread.offer(Lane::long_jobs, [] { throw std::runtime_error("no"); });
  job.wait();
  EXPECT_THROW(thread.await(Lane::long_jobs, job), std::runtime_error);
}

}  // namespace
}  // namespace buildwhy
