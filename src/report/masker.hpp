// Replaces the secrets in text, and for an issue the personal details too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "buildwhy/report.hpp"
#include "report/sensitive_search.hpp"

namespace buildwhy {

// What was removed: a kind, such as `token` or `e-mail address`, to the number of different values.
using RedactionCounts = std::map<std::string, std::uint64_t, std::less<>>;

class Masker {
 public:
  explicit Masker(MaskScope scope = MaskScope::secrets) : scope_(scope) {}

  // `text` has no escape sequences. Every LF stays.
  std::string mask(std::string_view text);
  std::string replace(std::string_view text, std::span<const SensitiveSpan> spans);

  // These make text printable and mask it. A format shortens and escapes only what has been through one of them.
  std::string clean(std::string_view text);
  // A secret seen in one field goes from the others too, where a rule may have put it alone or cut short. A command
  // that held one is dropped, since it could not be pasted.
  Finding clean(Finding finding);

  [[nodiscard]] const RedactionCounts& counts() const { return counts_; }

 private:
  void count(std::string_view value, const SensitiveKind& kind);
  void remember(std::string_view value);
  void mask_remembered(std::string& text) const;
  void clean(std::vector<ExcerptLine>& lines);

  MaskScope scope_;
  RedactionCounts counts_;
  std::set<std::size_t> counted_;  // Hashes of values.
  std::vector<std::string> secrets_;
};

// With secrets masked.
std::string cleaned(std::string_view text);
Finding cleaned(const Finding& finding);

}  // namespace buildwhy
