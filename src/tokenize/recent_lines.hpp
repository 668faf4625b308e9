// The last few lines of some kind, copied without allocating.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"

namespace buildwhy {

// Keeps the first `First` and the last `Last` lines since it was cleared, each cut to `Bytes`.
template <std::size_t First, std::size_t Last, std::size_t Bytes>
class RecentLines {
 public:
  void add(std::uint64_t number, std::string_view text) {
    Slot& slot = slots_[index(count_++)];
    slot.number = number;
    // Cut between words, so that no secret is left in part and unrecognisable.
    slot.size = text.size() <= Bytes ? text.size() : std::min(text.rfind(' ', Bytes), Bytes);
    std::memmove(slot.text.data(), text.data(), slot.size);
  }

  void clear() { count_ = 0; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] std::uint64_t last_number() const { return empty() ? 0 : slots_[index(count_ - 1)].number; }

  [[nodiscard]] std::string_view last() const {
    if (empty()) return {};
    const Slot& slot = slots_[index(count_ - 1)];
    return {slot.text.data(), slot.size};
  }

  // Appends the lines, oldest first, and forgets them.
  void move_to(std::vector<ExcerptLine>& lines) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (i == First && count_ > First + Last) i = count_ - Last;
      const Slot& slot = slots_[index(i)];
      lines.push_back({slot.number, std::string(slot.text.data(), slot.size)});
    }
    clear();
  }

 private:
  struct Slot {
    std::uint64_t number = 0;
    std::size_t size = 0;
    std::array<char, Bytes> text;
  };

  static std::size_t index(std::size_t nth) { return nth + 1 <= First ? nth : First + (nth - First) % Last; }

  std::array<Slot, First + Last> slots_;
  std::size_t count_ = 0;
};

}  // namespace buildwhy
