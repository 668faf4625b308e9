// A model made ready for matching. Immutable but for its cache of compiled patterns, which is safe between threads.
#pragma once

#include <vector>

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

  [[nodiscard]] bool ignores(const Rule& rule) const;

  const Model model;
  Vocabulary vocabulary;

 private:
  void read_vocabulary();

  std::vector<Lazy<re2::RE2>> compiled_;
};

}  // namespace buildwhy
