// Removes secrets and personal details from a log that is about to be published.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "report/masker.hpp"

namespace buildwhy {

// Such as `2 tokens, 1 user name`; empty for none.
std::string describe(const RedactionCounts& counts);

// Redacts a whole log in flat memory. Every LF stays, so line numbers do too; colour codes go.
class LogRedactor {
 public:
  // Takes the log's next bytes (not UTF-16), cut anywhere, and returns the redacted text that is ready.
  std::string feed(std::string_view bytes);
  // Returns the rest. Call once.
  std::string finish();

  [[nodiscard]] const RedactionCounts& counts() const { return masker_.counts(); }

 private:
  std::string release();

  std::string pending_;
  Masker masker_{MaskScope::secrets_and_personal};
};

}  // namespace buildwhy
