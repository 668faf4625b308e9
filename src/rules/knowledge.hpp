// A model made ready for matching. Immutable but for its cache of compiled patterns, which is safe between threads.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "rules/literal_index.hpp"
#include "rules/model.hpp"
#include "tokenize/vocabulary.hpp"

namespace re2 {
class RE2;
}

namespace buildwhy {

// While a log is read, only the facts, the markers and the rules that set a level or are cited are needed.
enum class Depth : std::uint8_t { reading, explaining };

// The literals of the patterns that are used at some depth, and of the translations.
struct MessageIndex {
  std::vector<PatternId> without_literals;  // Any text may match these. One stands for having no pattern.
  LiteralIndex<std::uint32_t, 1, 16> short_literals;
  LiteralIndex<std::uint64_t, 4, 17> long_literals;
};

class Knowledge {
 public:
  explicit Knowledge(Model loaded);
  ~Knowledge();

  // Compiles it at the first call.
  [[nodiscard]] const re2::RE2& regex(PatternId id) const;

  [[nodiscard]] const Rule* find_rule(Text id) const;
  [[nodiscard]] bool ignores(const Rule& rule) const;

  const Model model;
  Vocabulary vocabulary;

  // Calls `visit` with each user of a pattern. Users are numbered through the model's rules, then its facts, then its
  // markers. `patterns.size()` stands for having no pattern.
  template <class Visit>
  void for_each_user(PatternId id, Visit visit) const {
    for (std::uint32_t next = first_use_[id]; next != 0; next = uses_[next - 1].next) visit(uses_[next - 1].user);
  }

  // In the indexes for messages, the translations are numbered after the patterns and the one that stands for none.
  [[nodiscard]] PatternId first_translation() const { return static_cast<PatternId>(model.patterns.size() + 1); }

  // Built at its first use.
  [[nodiscard]] const MessageIndex& index(Depth depth) const;

  LiteralIndex<std::uint64_t, 4, 18> in_lines;
  LiteralIndex<std::uint32_t, 0, 13> at_line_starts;

 private:
  struct Compiled;

  struct Use {
    std::uint32_t user;
    std::uint32_t next;  // One more than the index; 0 ends the chain.
  };

  struct LazyIndex;

  void fill(MessageIndex& index, Depth depth) const;
  void read_vocabulary();
  void add_user(const std::vector<PatternId>& patterns, std::uint32_t user);

  std::unique_ptr<Compiled[]> compiled_;
  std::unique_ptr<LazyIndex[]> indexes_;
  std::vector<std::uint32_t> first_use_;
  std::vector<Use> uses_;
};

}  // namespace buildwhy
