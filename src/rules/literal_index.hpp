// Finds many literals in a text at once. It ignores case, and so also confuses a few signs, such as `[` and `{`.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "rules/flat.hpp"

namespace buildwhy {

// Each literal with what to report for it.
using Literals = std::vector<std::pair<std::string_view, std::uint32_t>>;

// Three bits of a word for each byte, which is quicker to look up than to shift into place.
inline constexpr std::array<std::uint64_t, 256> kBloomBits = [] {
  std::array<std::uint64_t, 256> table{};
  std::uint64_t random = 1;
  for (std::uint64_t& bits : table) {
    while (std::popcount(bits) < 3) bits |= std::uint64_t{1} << ((random *= 0xD1342543DE82EF95) >> 58);
  }
  return table;
}();

// Hashes a `Gram` of the text at every `Stride`th byte, and compares literals only where a Bloom filter knows the hash.
// A literal has at least `sizeof(Gram) + Stride - 1` bytes, so that one of its grams is always met. A `Stride` of 0
// looks only at the text's start.
template <class Gram, std::size_t Stride>
class LiteralIndex {
 public:
  LiteralIndex() = default;

  LiteralIndex(Literals literals, Store& store) {
    std::sort(literals.begin(), literals.end());
    slot_bits_ = static_cast<std::uint32_t>(std::bit_width(literals.size() * kGrams / 2 + 1));
    const std::vector<std::uint16_t> counts = count_grams(literals);
    std::vector<std::uint64_t> filter(std::size_t{1} << slot_bits_);
    std::vector<std::pair<std::uint32_t, Entry>> entries;
    entries.reserve(literals.size() * kGrams);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ids;
    ids.reserve(literals.size());
    std::string texts;
    std::uint32_t number = 0;
    for (auto each = literals.begin(); each != literals.end(); ++number) {
      const std::string_view literal = each->first;
      for (; each != literals.end() && each->first == literal; ++each) ids.emplace_back(number, each->second);
      const std::size_t first = rarest_part(literal, counts);
      for (std::size_t offset = first; offset < first + kGrams; ++offset) {
        const std::uint64_t hash = hash_at(literal.data() + offset);
        filter[slot_of(hash, slot_bits_)] |= bits_of(hash);
        entries.push_back(
            {slot_of(hash, slot_bits_),
             {tag_of(hash), static_cast<std::uint32_t>(texts.size()), number,
              static_cast<std::uint16_t>(std::min(literal.size(), kMaxBytes)), static_cast<std::uint16_t>(offset)}});
      }
      texts += literal;
    }
    filter_ = Flat<std::uint64_t>::from(filter, store);
    entries_ = FlatLists<Entry>::from(entries, filter.size(), store);
    ids_ = FlatLists<std::uint32_t>::from(ids, number, store);
    texts_ = store.emplace_back(std::move(texts));
  }

  // Calls `found(id)` for each literal in `text`, perhaps more than once.
  template <class Found>
  void scan(std::string_view text, Found found) const {
    const Flat<std::uint64_t> filter = filter_;
    const std::uint32_t slot_bits = slot_bits_;
    for (std::size_t at = 0; at + sizeof(Gram) <= text.size(); at += Stride) {
      const std::uint64_t hash = hash_at(text.data() + at);
      if ((~filter[slot_of(hash, slot_bits)] & bits_of(hash)) == 0) [[unlikely]]
        compare(text, at, found);
      if constexpr (Stride == 0) break;
    }
  }

  auto fields() { return std::tie(slot_bits_, filter_, entries_, ids_, texts_); }

 private:
  static constexpr std::size_t kGrams = Stride == 0 ? 1 : Stride;  // Of each literal.
  static constexpr std::size_t kMaxBytes = 4096;                   // Of a longer literal, only the start is sought.
  static constexpr std::uint32_t kCountBits = 16;

  // One gram of a literal.
  struct Entry {
    std::uint32_t tag;
    std::uint32_t start;   // Of the literal, in `texts_`.
    std::uint32_t number;  // Of its list in `ids_`.
    std::uint16_t size;
    std::uint16_t offset;  // Of the gram in the literal.
  };

  static Gram load(const char* bytes) {
    Gram gram = 0;
    std::memcpy(&gram, bytes, sizeof gram);
    return gram | static_cast<Gram>(0x2020202020202020);
  }

  static std::uint64_t hash_at(const char* bytes) { return load(bytes) * std::uint64_t{0x9E3779B97F4A7C15}; }
  static std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }
  static std::uint32_t slot_of(std::uint64_t hash, std::uint32_t bits) {
    return static_cast<std::uint32_t>(hash >> (64 - bits));
  }
  static std::uint64_t bits_of(std::uint64_t hash) { return kBloomBits[hash >> 40 & 0xFF]; }

  static std::vector<std::uint16_t> count_grams(const Literals& literals) {
    std::vector<std::uint16_t> counts(std::size_t{1} << kCountBits);
    for (const auto& [literal, id] : literals) {
      for (std::size_t at = 0; at + sizeof(Gram) <= literal.size(); ++at)
        ++counts[slot_of(hash_at(literal.data() + at), kCountBits)];
    }
    return counts;
  }

  // What many literals hold is a tool's boilerplate, which many lines hold too. Of equal parts the middle one wins.
  static std::size_t rarest_part(std::string_view literal, const std::vector<std::uint16_t>& counts) {
    const std::size_t last = Stride == 0 ? 0 : std::min(literal.size(), kMaxBytes) - (sizeof(Gram) + kGrams - 1);
    std::tuple<std::size_t, std::size_t, std::size_t> best(SIZE_MAX, 0, 0);
    const auto count_at = [&](std::size_t at) { return counts[slot_of(hash_at(literal.data() + at), kCountBits)]; };
    std::size_t count = 0;
    for (std::size_t at = 0; at + 1 < kGrams; ++at) count += count_at(at);
    for (std::size_t first = 0; first <= last; count -= count_at(first++)) {
      count += count_at(first + kGrams - 1);
      if (count <= std::get<0>(best)) best = std::min(best, {count, std::max(first, last - first), first});
    }
    return std::get<2>(best);
  }

  template <class Found>
  [[gnu::noinline]] void compare(std::string_view text, std::size_t at, Found found) const {
    const std::uint64_t hash = hash_at(text.data() + at);
    entries_.for_each(slot_of(hash, slot_bits_), [&](const Entry& entry) {
      if (entry.tag == tag_of(hash) && entry.offset <= at && at - entry.offset + entry.size <= text.size() &&
          same(text.data() + at - entry.offset, texts_.data() + entry.start, entry.size)) {
        ids_.for_each(entry.number, found);
      }
    });
  }

  static bool same(const char* a, const char* b, std::size_t size) {
    const std::size_t last = size - sizeof(Gram);
    for (std::size_t at = 0; at < last; at += sizeof(Gram)) {
      if (load(a + at) != load(b + at)) return false;
    }
    return load(a + last) == load(b + last);
  }

  std::uint32_t slot_bits_ = 0;
  Flat<std::uint64_t> filter_;
  FlatLists<Entry> entries_;  // By slot.
  FlatLists<std::uint32_t> ids_;
  std::string_view texts_;
};

}  // namespace buildwhy
