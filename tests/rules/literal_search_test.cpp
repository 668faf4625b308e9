// The quick searches for literals, beside a plain one, on random texts.
#include <gtest/gtest.h>

#include <random>
#include <set>
#include <string>
#include <vector>

#include "lines/text.hpp"
#include "rules/literal_index.hpp"
#include "rules/sifted_text.hpp"

namespace buildwhy {
namespace {

// Few letters, so that literals repeat, overlap and share their grams.
std::string random_text(std::mt19937& random, std::size_t size) {
  std::string text(size, ' ');
  for (char& c : text) c = "abAB\xC3"[random() % 5];
  return text;
}

template <class Gram, std::size_t Stride>
void compare_with_plain_search(std::size_t shortest) {
  std::mt19937 random(1);
  std::vector<std::string> words(300);
  Literals literals;
  for (std::string& word : words) {
    word = lowered(random_text(random, shortest + random() % 6));
    literals.emplace_back(word, literals.size());
  }
  Store store;
  const LiteralIndex<Gram, Stride> index(literals, store);
  for (int round = 0; round < 500; ++round) {
    const std::string text =
        random_text(random, random() % 6) + words[random() % words.size()] + random_text(random, random() % 6);
    std::set<std::uint32_t> expected;
    for (const auto& [literal, id] : literals) {
      if (Stride == 0 ? lowered(text).starts_with(literal) : contains(lowered(text), literal)) expected.insert(id);
    }
    std::set<std::uint32_t> found;
    index.scan(text, [&](std::uint32_t id) { found.insert(id); });
    ASSERT_EQ(found, expected) << text;
  }
}

TEST(LiteralIndex, FindsWhatAPlainSearchFinds) {
  compare_with_plain_search<std::uint32_t, 0>(4);
  compare_with_plain_search<std::uint32_t, 1>(4);
  compare_with_plain_search<std::uint64_t, 4>(11);
}

bool may_hold(SiftedText& text, const std::vector<std::vector<std::string>>& lists) {
  std::vector<std::string> packed(lists.size());
  std::ranges::transform(lists, packed.begin(), pack_literals);
  return text.may_hold(std::vector<std::string_view>(packed.begin(), packed.end()));
}

TEST(SiftedText, NeverDeniesAPartOfItself) {
  std::mt19937 random(2);
  SiftedText text;
  for (int round = 0; round < 500; ++round) {
    text.assign(random_text(random, 60));
    const std::string part = lowered(text.text().substr(random() % 59, 2 + random() % 58));
    ASSERT_TRUE(may_hold(text, {{"absent", part}})) << part;
  }
}

TEST(SiftedText, NeedsALiteralOfEveryList) {
  SiftedText text("Error: no such file");
  EXPECT_TRUE(may_hold(text, {{"error"}, {"folder", "no"}}));
  EXPECT_FALSE(may_hold(text, {{"error"}, {"folder", "ok"}}));
}

}  // namespace
}  // namespace buildwhy
