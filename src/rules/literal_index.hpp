// Finds many literals in a text at once, ignoring case.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "lines/text.hpp"
#include "rules/model.hpp"

namespace buildwhy {

// Hashes a `Gram` of the text at every `Stride`th byte, and compares literals only where a bit map knows the hash. A
// literal is lower case, outlives the index, and has at least `sizeof(Gram) + Stride - 1` bytes, so that one of its
// grams is always met. A `Stride` of 0 looks only at the text's start.
template <class Gram, std::size_t Stride, unsigned HashBits>
class LiteralIndex {
 public:
  // Spares the copies of growing. Memory that is never used costs nothing.
  void reserve(std::size_t literals) {
    entries_.reserve(literals);
    links_.reserve(literals * kGrams);
  }

  void add(std::string_view literal, PatternId pattern) {
    // A literal's middle is less common than its ends, which are often a tool's boilerplate.
    const std::size_t first = Stride == 0 ? 0 : (literal.size() - (sizeof(Gram) + Stride - 1)) / 2;
    for (std::size_t offset = first; offset < first + kGrams; ++offset) {
      const std::uint32_t bit = hash(load(literal.data() + offset));
      bits_[bit / 64] |= std::uint64_t{1} << (bit % 64);
      links_.push_back(heads_[bit % kChains]);
      heads_[bit % kChains] = static_cast<std::uint32_t>(links_.size());
    }
    entries_.push_back({literal, static_cast<std::uint32_t>(first), pattern});
  }

  // Calls `found(pattern)` for each literal in `text`, perhaps more than once.
  template <class Found>
  void scan(std::string_view text, Found found) const {
    for (std::size_t at = 0; at + sizeof(Gram) <= text.size(); at += Stride) {
      const Gram gram = load(text.data() + at);
      const std::uint32_t bit = hash(gram);
      if ((bits_[bit / 64] >> (bit % 64) & 1) != 0) [[unlikely]] {
        for (std::uint32_t next = heads_[bit % kChains]; next != 0; next = links_[next - 1]) {
          const Entry& entry = entries_[(next - 1) / kGrams];
          const std::size_t offset = entry.first + (next - 1) % kGrams;
          if (load(entry.literal.data() + offset) == gram && offset <= at &&
              starts_with(text.substr(at - offset), entry.literal)) {
            found(entry.pattern);
          }
        }
      }
      if constexpr (Stride == 0) break;
    }
  }

 private:
  static constexpr std::size_t kChains = std::size_t{1} << (HashBits - 5);
  static constexpr std::size_t kGrams = Stride == 0 ? 1 : Stride;  // Of each literal.

  struct Entry {
    std::string_view literal;
    std::uint32_t first;  // Where its first gram starts.
    PatternId pattern;
  };

  static Gram load(const char* bytes) {
    Gram gram = 0;
    std::memcpy(&gram, bytes, sizeof gram);
    return gram | static_cast<Gram>(0x2020202020202020);
  }

  static std::uint32_t hash(Gram gram) {
    return static_cast<std::uint32_t>(gram * std::uint64_t{0x9E3779B97F4A7C15} >> (64 - HashBits));
  }

  static bool starts_with(std::string_view text, std::string_view literal) {
    return text.size() >= literal.size() &&
           std::equal(literal.begin(), literal.end(), text.begin(), [](char a, char b) { return a == to_lower(b); });
  }

  std::array<std::uint64_t, (std::size_t{1} << HashBits) / 64> bits_{};
  std::array<std::uint32_t, kChains> heads_{};
  std::vector<std::uint32_t> links_;  // For each gram: one more than the index of the next in its chain, or 0.
  std::vector<Entry> entries_;
};

}  // namespace buildwhy
