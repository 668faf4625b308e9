#include "input/blocks.hpp"

#include <array>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>

namespace buildwhy {
namespace {

// Below this, starting a thread costs more than it saves.
constexpr std::size_t kReadAheadAfterBytes = std::size_t{2} << 20;

// A ring of buffers between a thread that fills them and the consumer.
class Prefetcher {
 public:
  explicit Prefetcher(ByteSource& source) : source_(source), thread_([this] { fill(); }) {}

  ~Prefetcher() {
    update([this] { abandoned_ = true; });
    thread_.join();
  }

  void consume_all(const std::function<void(std::string_view)>& consume) {
    for (;;) {
      wait_until([this] { return consumed_ < filled_; });
      const Slot& slot = slots_[consumed_ % kSlots];
      if (slot.size == 0) break;
      consume({slot.bytes.get(), slot.size});
      update([this] { ++consumed_; });
    }
    if (fault_) std::rethrow_exception(fault_);
  }

 private:
  static constexpr std::size_t kSlots = 8;

  struct Slot {
    std::unique_ptr<char[]> bytes = std::make_unique_for_overwrite<char[]>(kBlockBytes);
    std::size_t size = 0;  // 0 ends the stream.
  };

  void fill() {
    for (bool more = true; more;) {
      wait_until([&] {
        more = !abandoned_;
        return abandoned_ || filled_ - consumed_ < kSlots;
      });
      if (!more) return;
      Slot& slot = slots_[filled_ % kSlots];
      slot.size = 0;
      try {
        slot.size = source_.read({slot.bytes.get(), kBlockBytes});
      } catch (...) {
        fault_ = std::current_exception();
      }
      more = slot.size != 0;
      update([this] { ++filled_; });
    }
  }

  template <typename Condition>
  void wait_until(Condition condition) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, condition);
  }

  template <typename Change>
  void update(Change change) {
    {
      const std::lock_guard lock(mutex_);
      change();
    }
    changed_.notify_one();
  }

  ByteSource& source_;
  std::array<Slot, kSlots> slots_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t filled_ = 0;
  std::size_t consumed_ = 0;
  bool abandoned_ = false;
  std::exception_ptr fault_;
  std::thread thread_;  // Last, so that it starts when the rest is ready.
};

// Null where the user may start no more threads, as under a busy build.
std::unique_ptr<Prefetcher> start_prefetcher(ByteSource& source) {
  try {
    return std::make_unique<Prefetcher>(source);
  } catch (const std::system_error&) {
    return nullptr;
  }
}

}  // namespace

void for_each_block(ByteSource& source, ReadAhead read_ahead, const std::function<void(std::string_view)>& consume) {
  const auto buffer = std::make_unique_for_overwrite<char[]>(kBlockBytes);
  std::size_t total = 0;
  while (const std::size_t size = source.read({buffer.get(), kBlockBytes})) {
    consume({buffer.get(), size});
    total += size;
    if (read_ahead == ReadAhead::on && total >= kReadAheadAfterBytes && !source.is_cheap()) {
      if (const auto prefetcher = start_prefetcher(source)) return prefetcher->consume_all(consume);
      read_ahead = ReadAhead::off;
    }
  }
}

}  // namespace buildwhy
