// A model made ready for matching. Immutable but for its cache of compiled patterns, which is safe between threads.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "rules/literal_index.hpp"
#include "rules/model.hpp"
#include "tokenize/vocabulary.hpp"

namespace re2 {
class RE2;
}

namespace buildwhy {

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

  // Each list is in the model's order.
  std::vector<const Rule*> error_rules;
  std::vector<const Rule*> telling_rules;  // The error rules that set a level or are cited: needed as the log is read.
  std::vector<const Rule*> line_rules;     // For lines or warnings.

  LiteralIndex<std::uint32_t, 1, 17> in_messages;
  LiteralIndex<std::uint64_t, 4, 18> in_lines;
  LiteralIndex<std::uint32_t, 0, 13> at_line_starts;

 private:
  struct Compiled;

  void read_vocabulary();

  std::unique_ptr<Compiled[]> compiled_;
};

}  // namespace buildwhy
