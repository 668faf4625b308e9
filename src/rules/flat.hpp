#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace buildwhy {

// Holds the bytes that texts and arrays point into, where they are not packed.
using Store = std::deque<std::string>;

// An array that is read where it lies in the packed rules, at any alignment, and so costs nothing at start-up.
template <class Item>
struct Flat {
  static_assert(std::has_unique_object_representations_v<Item>);

  static Flat from(const std::vector<Item>& items, Store& store) {
    const std::string_view copied(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
    return {store.emplace_back(copied)};
  }

  Item operator[](std::size_t at) const {
    Item item;
    std::memcpy(&item, bytes.data() + at * sizeof item, sizeof item);
    return item;
  }

  std::string_view bytes;
  auto fields() { return std::tie(bytes); }
};

// Numbered lists of items, in one array.
template <class Item>
struct FlatLists {
  // Each item comes with the number of its list.
  static FlatLists from(const std::vector<std::pair<std::uint32_t, Item>>& numbered, std::size_t lists, Store& store) {
    std::vector<std::uint32_t> starts(lists + 2);
    for (const auto& [list, item] : numbered) ++starts[list + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Item> items(numbered.size());
    for (const auto& [list, item] : numbered) items[starts[list + 1]++] = item;
    return {Flat<std::uint32_t>::from(starts, store), Flat<Item>::from(items, store)};
  }

  [[nodiscard]] bool empty(std::size_t list) const { return starts[list] == starts[list + 1]; }

  template <class Visit>
  void for_each(std::size_t list, Visit visit) const {
    for (std::size_t at = starts[list], end = starts[list + 1]; at != end; ++at) visit(items[at]);
  }

  Flat<std::uint32_t> starts;
  Flat<Item> items;
  auto fields() { return std::tie(starts, items); }
};

}  // namespace buildwhy
