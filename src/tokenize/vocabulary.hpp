// The words that tokenizers look for. They come from the `[words]` tables in rules/, so that no wording is in the code.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace buildwhy {

// What a line is, by how it starts.
enum class Start : std::uint8_t {
  none,
  progress,  // The build went on.
  chatter,   // The same, and nothing else in the line matters.
  fetch,     // The same, from an installer that has not begun to build.
  command,   // A command that the build ran.
  filler,    // Says nothing.
  error,
  labelled_error,  // An error where it follows `program: `.
  warning,
  note,         // Belongs to the message before it.
  lead,         // Belongs to the message after it.
  frame,        // Opens a traceback, or a frame of one.
  handled,      // The exception before it was caught.
  error_block,  // A heading whose body is indented below it.
  warning_block,
  usage,    // A program's help, with the lines indented below it.
  foreign,  // Source code or a diff.
};

// Whether nothing else in a line that starts so matters.
constexpr bool settles(Start start) {
  return start == Start::chatter || start == Start::command || start == Start::note || start == Start::lead ||
         start == Start::frame || start == Start::handled || start == Start::error_block ||
         start == Start::warning_block;
}

enum class Severity : std::uint8_t { none, note, warning, error };

// Finds the longest word of a list that a text starts with. Words have two bytes or more, and outlive the table.
template <class Meaning>
class WordTable {
 public:
  struct Entry {
    std::string_view word;
    Meaning meaning{};
  };

  void add(std::string_view word, Meaning meaning) { entries_.push_back({word, meaning}); }

  // Call once, after the last `add`.
  void seal() {
    std::stable_sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
      return bucket(a.word) != bucket(b.word) ? bucket(a.word) < bucket(b.word) : a.word.size() > b.word.size();
    });
    for (const Entry& entry : entries_) ++first_[bucket(entry.word) + 1];
    for (std::size_t i = 1; i < first_.size(); ++i) first_[i] += first_[i - 1];
  }

  // Returns an empty word if there is none.
  [[nodiscard]] Entry prefix_of(std::string_view text) const {
    if (text.size() < 2) return {};
    const std::size_t at = bucket(text);
    for (std::size_t i = first_[at]; i < first_[at + 1]; ++i) {
      const std::string_view word = entries_[i].word;
      if (word.size() <= text.size() && word.back() == text[word.size() - 1] && text.starts_with(word))
        return entries_[i];
    }
    return {};
  }

  [[nodiscard]] Meaning exactly(std::string_view text) const {
    const Entry entry = prefix_of(text);
    return entry.word.size() == text.size() ? entry.meaning : Meaning{};
  }

 private:
  static constexpr std::size_t kBuckets = 2048;

  static std::size_t bucket(std::string_view text) {
    return (static_cast<unsigned char>(text[0]) * std::size_t{67} + static_cast<unsigned char>(text[1])) % kBuckets;
  }

  std::vector<Entry> entries_;
  std::array<std::uint32_t, kBuckets + 1> first_{};
};

struct Vocabulary {
  WordTable<Start> starts;
  WordTable<Severity> severities;  // The word before a colon: `error`, `Warnung`.
  WordTable<bool> builders;        // Commands that start a build when typed at a prompt.
  std::vector<std::string_view> exception_suffixes;
  std::vector<std::string_view> warning_suffixes;
};

}  // namespace buildwhy
