// Removes secrets and personal details from text that is about to be published.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace buildwhy {

// What was removed: a kind, such as `token` or `e-mail address`, to how often.
using RedactionCounts = std::map<std::string, std::uint64_t, std::less<>>;

// Such as `2 tokens, 1 user name`; empty for none.
std::string describe(const RedactionCounts& counts);

// Redacts a whole log in flat memory. Every LF stays, so line numbers do too; colour codes go.
class LogRedactor {
 public:
  // Takes the log's next bytes (not UTF-16), cut anywhere, and returns the redacted text that is ready.
  std::string feed(std::string_view bytes);
  // Returns the rest. Call once.
  std::string finish();

  [[nodiscard]] const RedactionCounts& counts() const { return counts_; }

 private:
  std::string pending_;
  RedactionCounts counts_;
};

}  // namespace buildwhy
