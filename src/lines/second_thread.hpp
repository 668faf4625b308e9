// Jobs that a second thread does while the first goes on. Where it has not got to one in time, the first does it.
#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace buildwhy {

class SecondThread {
 public:
  // Short jobs go first, and whoever waits for one takes on no long one.
  enum class Lane : std::uint8_t { short_jobs, long_jobs };

  explicit SecondThread(bool allowed) : may_start_(allowed) {}
  ~SecondThread() { stop(); }

  // Starts it, at most once, and returns whether it runs. Under a busy build the user may be allowed no more threads.
  bool start();
  // Returns once the thread has ended. The jobs that it left can still be awaited.
  void stop();
  [[nodiscard]] bool running() const { return thread_.joinable(); }

  std::future<void> offer(Lane lane, std::function<void()> job);

  // Does the lane's jobs until this one is done. Throws what it threw.
  void await(Lane lane, std::future<void>& job);

 private:
  using Jobs = std::deque<std::packaged_task<void()>>;

  Jobs& jobs(Lane lane) { return lanes_[static_cast<std::size_t>(lane)]; }
  // Returns false if the lane is empty.
  bool do_next(Lane lane);
  void work();

  std::mutex mutex_;
  std::condition_variable wake_;
  std::array<Jobs, 2> lanes_;
  bool may_start_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace buildwhy
