// Makes clean lines of one chunk. It needs nothing from the chunks before, so any thread can do it.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "lines/line.hpp"

namespace buildwhy {

class LineCleaner {
 public:
  // `chunk` comes from a Chunker. The lines' texts live as long as it does, and until the next `start`.
  void start(std::string_view chunk);

  // Fills in a fresh `line`, numbered from 0 in the chunk. Returns false at the chunk's end.
  bool next(Line& line);

  [[nodiscard]] std::uint64_t line_feeds() const { return line_feeds_; }

 private:
  // Finds a byte in a chunk that is read forwards. One search serves every line up to the hit.
  class NextByte {
   public:
    NextByte() = default;
    NextByte(char byte, const char* start, const char* end) : byte_(byte), end_(end), next_(search(start)) {}

    // The first at or after `start`, or the chunk's end.
    const char* from(const char* start) {
      if (next_ < start) next_ = search(start);
      return next_;
    }

   private:
    [[nodiscard]] const char* search(const char* start) const {
      const void* found = std::memchr(start, byte_, static_cast<std::size_t>(end_ - start));
      return found != nullptr ? static_cast<const char*>(found) : end_;
    }

    char byte_ = 0;
    const char* end_ = nullptr;
    const char* next_ = nullptr;
  };

  void clean(std::string_view piece, Line& line);

  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::uint64_t line_feeds_ = 0;
  NextByte line_feed_, carriage_return_, escape_, nul_, latin_, tab_;
  std::string shortened_;
  std::string without_strays_;
  std::string without_escapes_;
  std::string without_colour_;
  std::string rewritten_;  // The texts that are not the chunk's own bytes. It has room for all, so they never move.
};

}  // namespace buildwhy
