// A text that can tell quickly which literals it lacks, so that patterns which need them are not compiled or run.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace buildwhy {

inline constexpr std::size_t kMinSiftedLiteral = 2;

// A list of literals in the form that `SiftedText` reads.
std::string pack_literals(const std::vector<std::string>& literals);

class SiftedText {
 public:
  explicit SiftedText(std::string text = {}) : text_(std::move(text)) {}

  void assign(std::string_view text) {
    text_ = text;
    sifted_ = false;
  }

  [[nodiscard]] std::string_view text() const { return text_; }

  // False only if the text holds no literal of some list, in any case.
  bool may_hold(std::span<const std::string_view> lists);

 private:
  static constexpr unsigned kHashBits = 12;

  static std::size_t hash(std::uint32_t gram) { return gram * 0x9E3779B1U >> (32 - kHashBits); }

  void sift();
  [[nodiscard]] bool may_hold_one(std::string_view list) const;
  [[nodiscard]] bool may_hold_literal(std::string_view literal) const;

  std::string text_;
  bool sifted_ = false;
  std::array<bool, std::size_t{1} << kHashBits> grams_;  // By the hashes of its runs of three bytes.
};

}  // namespace buildwhy
