// Counts every warning, and keeps the first distinct ones.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tokenize/message.hpp"

namespace buildwhy {

class Warnings {
 public:
  struct Kept {
    Message message;
    std::uint64_t count = 1;
    bool known = false;  // A rule's patterns fit it.
  };

  // Counts a warning by the hash of its line. Returns whether it repeats one that is kept.
  bool count(std::uint64_t hash) {
    ++total_;
    const Slot& slot = slots_[find(hash)];
    if (slot.kept == 0) return false;
    ++kept_[slot.kept - 1].count;
    return true;
  }

  // Those that a rule knows have room of their own.
  [[nodiscard]] bool has_room(bool known) const { return kept_.size() < (known ? 2 : 1) * kRoom; }

  // Keeps the warning last counted.
  void keep(std::uint64_t hash, Message message, bool known) {
    kept_.push_back({std::move(message), 1, known});
    slots_[find(hash)] = {hash, kept_.size()};
  }

  [[nodiscard]] const std::vector<Kept>& kept() const { return kept_; }
  [[nodiscard]] std::uint64_t total() const { return total_; }

 private:
  static constexpr std::size_t kRoom = 400;
  static constexpr std::size_t kSlots = 2048;

  struct Slot {
    std::uint64_t hash = 0;
    std::size_t kept = 0;  // One more than the index; 0 if the slot is free.
  };

  [[nodiscard]] std::size_t find(std::uint64_t hash) const {
    std::size_t at = hash % kSlots;
    while (slots_[at].kept != 0 && slots_[at].hash != hash) at = (at + 1) % kSlots;
    return at;
  }

  std::array<Slot, kSlots> slots_{};
  std::vector<Kept> kept_;
  std::uint64_t total_ = 0;
};

// The flag or code that names a warning's kind, or else its words without what they quote.
std::string warning_kind(const Message& message);

}  // namespace buildwhy
