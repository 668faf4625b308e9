// Cuts text into clean lines. The result does not depend on how the text is cut into blocks, nor on the threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <future>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lines/chunker.hpp"
#include "lines/cleaner.hpp"
#include "lines/powershell.hpp"
#include "lines/second_thread.hpp"

namespace buildwhy {

// `Prepare::Item` extends `Line` by what `prepare(item)` finds in the line's text alone. That may run on a second
// thread, and out of order. `sink.take(item)` runs on the caller's, in order; the text dies when it returns.
template <class Prepare, class Sink>
class LineReader {
 public:
  // `second_thread` is started when that pays, and must be stopped before this dies.
  LineReader(Prepare prepare, Sink& sink, SecondThread& second_thread)
      : sink_(sink), second_thread_(second_thread), own_{prepare} {}

  void feed(std::string_view block) {
    if (block.empty()) return;
    chunker_.feed(block);
    line_started_ = block.back() != '\n';
  }

  // Gives the sink every whole line that was fed.
  void flush() {
    if (ring_.empty()) return;
    if (!ring_[offered_ % kSlots].bytes.empty()) offer();
    while (delivered_ < offered_) deliver_oldest();
  }

  void finish() {
    chunker_.finish();
    flush();
    unwrapper_.finish();
  }

  // Up to date only after `flush`.
  [[nodiscard]] std::uint64_t line_count() const { return number_ - (line_started_ ? 0 : 1); }

 private:
  using Item = typename Prepare::Item;

  // In a smaller log, or one of longer lines, handing them over costs more than it saves.
  static constexpr std::uint64_t kAloneBytes = std::uint64_t{512} << 10;
  static constexpr std::uint64_t kLongLineBytes = 512;

  static constexpr std::size_t kSlots = 16;
  static constexpr std::size_t kBatchBytes = kChunkBytes + 4096;  // With the line that began in the chunk before.
  static constexpr std::size_t kLinesAhead = 4096;  // Of a batch. It bounds the memory where lines are tiny.
  static constexpr std::size_t kLinesAtOnce = 64;   // Otherwise: so few stay in the nearest cache.

  static constexpr std::size_t kFetchAhead = 16;  // Lines, which may be in the other core's cache.

  // No two share a cache line, since two threads write them.
  struct alignas(64) Batch {
    void fill(std::size_t lines) {
      for (items.clear(); items.size() < lines;) {
        Item& item = items.emplace_back();
        if (!cleaner.next(item)) return items.pop_back();
        prepare(item);
      }
    }

    Prepare prepare;
    std::string bytes;
    LineCleaner cleaner;
    std::vector<Item> items;
    std::future<void> filled;
  };

  void take_chunk(std::string_view chunk) {
    if (ring_.empty()) {
      own_.cleaner.start(chunk);
      deliver(own_);
      bytes_ += chunk.size();
      if (bytes_ > kAloneBytes && bytes_ / number_ < kLongLineBytes && second_thread_.start()) start_ring();
      return;
    }
    if (ring_[offered_ % kSlots].bytes.size() + chunk.size() > kBatchBytes) offer();
    ring_[offered_ % kSlots].bytes += chunk;
  }

  void start_ring() {
    ring_.reserve(kSlots);
    while (ring_.size() < kSlots) {
      Batch& batch = ring_.emplace_back(Batch{own_.prepare});
      batch.bytes.reserve(kBatchBytes);
      batch.items.reserve(kLinesAhead);
    }
  }

  void offer() {
    Batch& batch = ring_[offered_++ % kSlots];
    batch.filled = second_thread_.offer(SecondThread::Lane::short_jobs, [&batch] {
      batch.cleaner.start(batch.bytes);
      batch.fill(kLinesAhead);
    });
    if (offered_ - delivered_ == kSlots) deliver_oldest();
  }

  void deliver_oldest() {
    Batch& batch = ring_[delivered_++ % kSlots];
    second_thread_.await(SecondThread::Lane::short_jobs, batch.filled);
    deliver(batch);
    batch.bytes.clear();
  }

  void deliver(Batch& batch) {
    do {
      const std::span<Item> items(batch.items);
      for (std::size_t at = 0; at < items.size(); ++at) {
        if (at + kFetchAhead < items.size()) {
          __builtin_prefetch(&items[at + kFetchAhead]);
          __builtin_prefetch(items[at + kFetchAhead / 2].text.data());
        }
        deliver(items[at]);
      }
      batch.fill(kLinesAtOnce);
    } while (!batch.items.empty());
    number_ += batch.cleaner.line_feeds();
  }

  void deliver(Item& item) {
    item.number += number_;
    // What follows a lone CR is no blank line.
    if (item.blank() && item.number == last_number_) return;
    last_number_ = item.number;
    if (!unwrapper_.hold(item)) sink_.take(item);
  }

  void deliver_unwrapped(const Line& line) {
    Item item{line};
    own_.prepare(item);
    sink_.take(item);
  }

  Sink& sink_;
  SecondThread& second_thread_;
  std::uint64_t bytes_ = 0;
  std::uint64_t number_ = 1;  // Of the first line that has not been delivered.
  std::uint64_t last_number_ = 0;
  bool line_started_ = false;
  std::size_t offered_ = 0;
  std::size_t delivered_ = 0;
  Chunker chunker_{[this](std::string_view chunk) { take_chunk(chunk); }};
  PowerShellUnwrapper unwrapper_{[this](const Line& line) { deliver_unwrapped(line); }};
  Batch own_;
  std::vector<Batch> ring_;
};

}  // namespace buildwhy
